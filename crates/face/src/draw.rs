//! Draws a pose. Lengths are design pixels, those of the full-screen face, and all are taste.

mod eye;
mod lozenge;
mod mouth;
mod pen;
mod signs;

use glam::{Vec2, vec2};
use tiltoy_paint::{Colour, Scene};

pub(crate) use self::pen::Pen;
use crate::layers::Life;
use crate::layout::{EYE_HALF, inward};
use crate::palette::{COLD, SHADOW, SICK, heated};
use crate::pose::{Features, Pose};
use crate::{Expression, Layout};

/// The head follows the gaze by this much, the original's 22 px across less the pupils' part.
const HEAD_FOLLOW: Vec2 = vec2(11.0, 6.0);
const LEAN_PX: f32 = 9.0;
const MOUTH_BELOW_EYES_PX: f32 = 84.0;

/// Draws an expression at rest, as on the sheet of expressions.
pub fn draw_expression(scene: &mut Scene, expression: Expression, layout: &Layout, colour: Colour) {
    // A moment at which every looping sign shows well.
    let life = Life { clock_s: 1.7, ..Life::default() };
    Figure::new(expression.pose(), &life, layout).draw(scene, colour);
}

/// A pose with its layers, put in its place.
pub(crate) struct Figure<'a> {
    pose: &'a Pose,
    life: &'a Life,
    layout: &'a Layout,
    gaze: Vec2,
    lean: f32,
    /// The middle of each eye in the picture.
    pub eyes: [Vec2; 2],
    /// How each eye is squashed and stretched.
    stretches: [Vec2; 2],
}

impl<'a> Figure<'a> {
    pub fn new(pose: &'a Pose, life: &'a Life, layout: &'a Layout) -> Self {
        let features = &pose.features;
        let gaze = (vec2(features.look_x, features.look_y) + life.gaze).clamp_length_max(1.15);
        let lean = features.lean + life.lean;
        let shift = life.slide * layout.roam + life.shift + gaze * HEAD_FOLLOW;
        let [left, right] = [0, 1].map(|side| {
            let outward = -inward(side);
            // The eye on the side that it turns to narrows, and the one that it looks to grows.
            let leading = life.turn * outward;
            let mut stretch = vec2(1.0 - 0.22 * leading, 1.0 + 0.14 * leading)
                * vec2(1.0 - life.stretch, 1.0 + life.stretch)
                * (1.0 + 0.05 * gaze.x * outward);
            let mut shift = shift + vec2(-0.22 * EYE_HALF.x * life.turn, lean * LEAN_PX * outward);

            let half_width = EYE_HALF.x * pose.eyes[side].width.max(1.0);
            let edge = shift.x * outward + half_width * stretch.x;
            let overlap = (edge - EYE_HALF.x - layout.roam.x.max(8.0)).clamp(0.0, half_width);
            let squash = overlap / (2.0 * half_width);
            stretch += vec2(-squash, 0.45 * squash);
            shift.x -= 0.5 * overlap * outward;
            (layout.eye(side) + shift * layout.scale, stretch)
        });
        Self {
            pose,
            life,
            layout,
            gaze,
            lean,
            eyes: [left.0, right.0],
            stretches: [left.1, right.1],
        }
    }

    pub fn draw(&self, scene: &mut Scene, colour: Colour) {
        let Self { pose, layout, life, .. } = *self;
        let colour = if layout.trimmings { tinted(colour, &pose.features) } else { colour };
        for side in 0..2 {
            let pen = &mut Pen::new(scene, self.eyes[side], layout.scale);
            let eye =
                eye::Drawing::new(&pose.eyes[side], inward(side), self.stretches[side], life.blink);
            if layout.trimmings {
                signs::under_eye(pen, &pose.features, inward(side), life);
                eye.draw_brow(pen, colour);
            }
            eye.draw(pen, self.gaze, life, colour);
        }
        if layout.mouth {
            let below = vec2(self.gaze.x * 4.0 - self.lean * 10.0, MOUTH_BELOW_EYES_PX);
            let middle = self.eyes[0].midpoint(self.eyes[1]);
            let mut pen = Pen::new(scene, middle, layout.scale);
            mouth::draw(&mut pen.moved(below, 1.0), &pose.features, self.lean, colour);
        }
        if layout.trimmings {
            // Signs keep their place while the face slides, so that they stay in the picture.
            let mut pen = Pen::new(scene, layout.eye(1), layout.scale);
            signs::beside_face(&mut pen.moved(layout.sign_offset, 1.0), &pose.features, life);
        }
    }
}

fn tinted(colour: Colour, features: &Features) -> Colour {
    let Features { cold, sick, red, dim, .. } = *features;
    heated(colour, red).mix(COLD, cold).mix(SICK, sick).mix(SHADOW, dim)
}
