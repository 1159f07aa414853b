//! Notices that up is plainly wrong while the toy is moving.
//!
//! A toy in a hand goes nowhere, so the mean of its accelerometer is gravity. If that mean stays
//! far from the gravity that is believed in, the belief is wrong. How far is too far grows with the
//! shake, since part of every swing is left in a mean.

use glam::Vec3;

use crate::signal::{Stopwatch, approach};

/// The mean forgets over this time, and the strength of the shake over that. Taste.
const MEAN_MEMORY_S: f32 = 0.5;
const SWING_MEMORY_S: f32 = 1.0;
/// What a steady hand, or a car, can add to the mean. It is an error in up of 23°.
const STEADY_PUSH_G: f32 = 0.4;
/// The share of a swing that the mean keeps at 0.5 Hz, which is as slowly as an arm can swing
/// hard: at 1 g, that swing is 2 m long.
const SWING_KEPT: f32 = 0.54;
/// Longer than that swing pushes one way at over half of its strength.
const LASTS_S: f32 = 0.7;

/// Watches the accelerometer in a frame that does not turn.
pub(crate) struct LastingPush {
    mean_g: Vec3,
    /// The mean square of the readings about their mean.
    swing_g2: f32,
    too_far: Stopwatch,
}

impl LastingPush {
    pub const fn new(gravity_g: Vec3) -> Self {
        Self { mean_g: gravity_g, swing_g2: 0.0, too_far: Stopwatch::new() }
    }

    /// Takes the mean reading of a step. If `gravity_g` cannot be right, it returns a better one.
    pub fn update(&mut self, accel_g: Vec3, gravity_g: Vec3, step_s: f32) -> Option<Vec3> {
        self.mean_g += (accel_g - self.mean_g) * approach(step_s, MEAN_MEMORY_S);
        let swing_g2 = accel_g.distance_squared(self.mean_g);
        self.swing_g2 += (swing_g2 - self.swing_g2) * approach(step_s, SWING_MEMORY_S);
        let allowed_g2 = STEADY_PUSH_G * STEADY_PUSH_G + SWING_KEPT * SWING_KEPT * self.swing_g2;
        let is_too_far = self.mean_g.distance_squared(gravity_g) > allowed_g2;
        (self.too_far.update(is_too_far, step_s) > LASTS_S).then_some(self.mean_g)
    }
}
