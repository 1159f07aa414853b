//! The gestures that work a toy with no touch screen. All figures are by taste.

use glam::Vec3;
use tiltoy_core::Micros;
use tiltoy_motion::{DoubleFlip, Gesture};

use super::Action;
use crate::senses::MotionFrame;

/// The screen faces the floor from this far off it.
const FACE_DOWN_DEG: f32 = 45.0;
/// With a wrong mounting, the screen may face any of these ways. A toy that has only gestures
/// allows for that just after power-on, so that its menu can always be reached. Such a flip must go
/// further, since in the right mounting it is a tilt of play.
const OTHER_FRONTS: [Vec3; 5] = [Vec3::NEG_Z, Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y];
const ANY_FRONT_FOR: Micros = Micros::secs(10);
const OTHER_FACE_DOWN_DEG: f32 = 25.0;
/// A lean starts at 24°, and the toy is level again at 12°.
const LEAN_G: f32 = 0.4;
const LEVEL_G: f32 = 0.2;
/// A lean counts after the first time, and again after each of the second.
const LEAN_FOR: Micros = Micros::millis(150);
const LEAN_REPEATS_EVERY: Micros = Micros::millis(700);
/// A shake has ended after this long. Until then nothing else counts.
const SHAKE_ENDS_AFTER: Micros = Micros::millis(600);

pub struct MotionControls {
    flip: DoubleFlip,
    other_flips: Option<[DoubleFlip; OTHER_FRONTS.len()]>,
    /// When a lean would next count. `None` until the toy has been level.
    next_lean: Option<Micros>,
    shaking_until: Micros,
}

impl MotionControls {
    pub fn new(are_only_controls: bool) -> Self {
        let other_flip = |front| DoubleFlip::new(front, OTHER_FACE_DOWN_DEG);
        Self {
            flip: DoubleFlip::new(Vec3::Z, FACE_DOWN_DEG),
            other_flips: are_only_controls.then(|| OTHER_FRONTS.map(other_flip)),
            next_lean: None,
            shaking_until: Micros::ZERO,
        }
    }

    pub fn update(&mut self, now: Micros, dt_s: f32, sensed: &MotionFrame) -> Option<Action> {
        let was_shaking = now < self.shaking_until;
        let is_shaken = sensed.gestures.contains(&Gesture::Shaken);
        if is_shaken || sensed.gestures.contains(&Gesture::Dropped) {
            self.start_over(now);
            return (is_shaken && !was_shaking).then_some(Action::Shake);
        }
        if was_shaking {
            return None;
        }
        let up = sensed.motion.up;
        self.other_flips.take_if(|_| now >= ANY_FRONT_FOR);
        if self.flips().any(|flip| flip.update(up, dt_s)) {
            self.flips().for_each(DoubleFlip::cancel);
            self.next_lean = None;
            return Some(Action::DoubleFlip);
        }
        let lean = self.follow_lean(now, sensed.motion.gravity().x);
        if sensed.gestures.contains(&Gesture::Tapped) { Some(Action::Knock) } else { lean }
    }

    /// Forgets any gesture under way, and waits for the hand to settle.
    fn start_over(&mut self, now: Micros) {
        self.flips().for_each(DoubleFlip::cancel);
        self.next_lean = None;
        self.shaking_until = now + SHAKE_ENDS_AFTER;
    }

    fn flips(&mut self) -> impl Iterator<Item = &mut DoubleFlip> {
        self.other_flips.iter_mut().flatten().chain([&mut self.flip])
    }

    fn follow_lean(&mut self, now: Micros, right_g: f32) -> Option<Action> {
        let lean_g = right_g.abs();
        if lean_g < LEVEL_G {
            self.next_lean = Some(now + LEAN_FOR);
        }
        if now < self.next_lean? || lean_g < LEAN_G {
            return None;
        }
        self.next_lean = Some(now + LEAN_REPEATS_EVERY);
        Some(if right_g > 0.0 { Action::LeanRight } else { Action::LeanLeft })
    }
}
