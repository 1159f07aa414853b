//! A round of the laser game: its sounds and its end.

use tiltoy_face::{Expression, Laser, LaserEvent, Layout};
use tiltoy_paint::{Oval, Point, Scene, point};

use crate::{Context, Frame, Stroke, sound::Cue, widgets::theme};

/// After this long, the result gives way to the face.
const RESULT_ENDS_S: f32 = 15.0;
/// Each hit sounds this much higher, and the scale starts again with each ten.
const PITCH_STEP_PERCENT: u32 = 5;

pub struct Round {
    pub laser: Laser,
    /// For how long the result has been up.
    result_s: Option<f32>,
}

impl Round {
    pub fn new(context: &mut Context) -> Self {
        let laser = Laser::new(context.rng.fork());
        Self { laser, result_s: None }
    }

    pub fn is_over(&self) -> bool {
        self.result_s.is_some()
    }

    /// Whether the result has been up for so long that nobody wants another round.
    pub fn is_abandoned(&self) -> bool {
        self.result_s >= Some(RESULT_ENDS_S)
    }

    pub fn update(&mut self, frame: &Frame, context: &mut Context, layout: &Layout) {
        if let Some(result_s) = &mut self.result_s {
            *result_s += frame.dt_s;
            return;
        }
        if matches!(frame.touch, Stroke::Press(_)) {
            self.laser.trigger();
        }
        let event = self.laser.update(frame.dt_s, &frame.motion, &mut context.face, layout);
        let sounds = &mut context.sounds;
        match event {
            None => {}
            Some(LaserEvent::Fired) => sounds.play(Cue::Zap),
            Some(LaserEvent::Hit) => {
                let pitch_percent = 100 + PITCH_STEP_PERCENT * (self.laser.hits() % 10);
                sounds.play_varied(Cue::Pop, pitch_percent as u16, 100);
            }
            Some(LaserEvent::Missed) => sounds.play(Cue::Chirp(Expression::Annoyed)),
            Some(LaserEvent::Tick) => sounds.play(Cue::Tick),
            Some(LaserEvent::TimeUp) => self.result_s = Some(0.0),
        }
    }
}

/// A target, which starts a round, or a cross, which ends one.
pub fn draw_button(scene: &mut Scene, centre: Point, is_playing: bool) {
    if is_playing {
        for arm in [point(7.0, 7.0), point(7.0, -7.0)] {
            scene.line(centre - arm, centre + arm, 3.5.into(), theme::DANGER);
        }
        return;
    }
    let rings =
        [(12.0, theme::DANGER), (9.0, theme::TEXT), (6.0, theme::DANGER), (2.5, theme::TEXT)];
    for (radius_px, colour) in rings {
        scene.oval(Oval::circle(centre, radius_px), colour);
    }
}
