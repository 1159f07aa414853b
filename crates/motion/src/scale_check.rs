//! Catches a sensor that answers, but is not what its ID says.

use core::fmt;

use tiltoy_core::Sample;

use crate::{Stillness, accel_offset::MAX_ERROR_G, signal::Stopwatch};

/// No hand keeps up a steady push for this long.
const AT_REST_S: f32 = 2.0;

/// What a sensor read at rest, in place of 1 g.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WrongScale(f32);

impl fmt::Display for WrongScale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let milli_g = (self.0 * 1e3) as u32;
        write!(
            f,
            "IMU: reads {milli_g} mg at rest, not 1000; it is faulty, or not the part that it \
             claims"
        )
    }
}

/// Looks at the first rest after boot.
#[derive(Clone, Debug, Default)]
pub struct ScaleCheck {
    stillness: Stillness,
    rest: Stopwatch,
    is_done: bool,
}

impl ScaleCheck {
    /// Takes a sample. It complains at most once.
    pub fn update(&mut self, sample: &Sample) -> Option<WrongScale> {
        if self.is_done {
            return None;
        }
        let has_moved = self.stillness.update(sample);
        let rest_s = self.rest.update(!has_moved, sample.dt_s);
        self.is_done = rest_s >= AT_REST_S;
        let length_g = sample.accel_g.length();
        (self.is_done && (length_g - 1.0).abs() > MAX_ERROR_G).then_some(WrongScale(length_g))
    }
}
