//! Tells taps, strokes and pokes apart.

use glam::Vec2;

use crate::mind::Touch;

/// A finger that has gone this far is stroking, and counts again each time. Taste.
const STROKE_PX: f32 = 40.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct Finger {
    press: Option<Press>,
}

#[derive(Clone, Debug)]
struct Press {
    /// Where the press began, or last counted as a stroke. Jitter never adds up to leave it.
    anchor: Vec2,
    eye: Option<usize>,
    stroked: bool,
}

impl Finger {
    /// `eye_at` says which eye, if either, is at a point.
    pub fn update(
        &mut self,
        point: Option<Vec2>,
        eye_at: impl FnOnce(Vec2) -> Option<usize>,
    ) -> Option<Touch> {
        match (point, &mut self.press) {
            (Some(anchor), None) => {
                let eye = eye_at(anchor);
                self.press = Some(Press { anchor, eye, stroked: false });
                // The eye flinches at once, but the face takes offence only if no stroke follows.
                eye.map(Touch::Flinch)
            }
            (Some(point), Some(press)) => (point.distance(press.anchor) > STROKE_PX).then(|| {
                (press.anchor, press.stroked) = (point, true);
                Touch::Stroke
            }),
            (None, press) => {
                let press = press.take().filter(|press| !press.stroked)?;
                Some(press.eye.map_or(Touch::Tap, Touch::Poke))
            }
        }
    }
}
