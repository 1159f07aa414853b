//! Whether the toy moved at all: the test for going idle and for waking.

use tiltoy_core::Sample;

use crate::signal::{Steady, bounded};

/// A 3° tilt or a slow lift. The noisiest part, an unfiltered MPU6050 (400 µg/√Hz, datasheet
/// section 6.2), stays six standard deviations under it.
const MOVED_G: f32 = 0.05;

/// Compares the accelerometer with its own recent mean, so offset and gain errors do not matter.
#[derive(Clone, Debug, Default)]
pub struct Stillness {
    accel: Option<Steady>,
}

impl Stillness {
    /// Before any sample.
    pub const fn new() -> Self {
        Self { accel: None }
    }

    /// Takes a sample, and returns whether it shows a lift, a tap or a tilt. The first never does.
    pub fn update(&mut self, sample: &Sample) -> bool {
        bounded(sample).is_some_and(|Sample { accel_g, dt_s, .. }| {
            self.accel.get_or_insert(Steady::starting_at(accel_g)).update(accel_g, MOVED_G, dt_s)
        })
    }
}
