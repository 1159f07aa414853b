//! Small filters that measure time in seconds, never in samples.

use glam::Vec3;
use tiltoy_core::Sample;

/// Twice the widest range of the supported accelerometers (±16 g).
const MAX_ACCEL_G: f32 = 32.0;
/// Twice the widest range of the supported gyros (±2000 °/s).
const MAX_GYRO_RAD_S: f32 = 70.0;
/// How far from 1 g a cheap sensor may read at rest: the BMI160's offset is up to 0.15 g.
const WEIGHT_TOLERANCE_G: f32 = 0.2;
/// Longer gaps mean nothing more to any filter here, and would cost precision.
const MAX_DT_S: f32 = 60.0;

/// The share of the way to its target that a low-pass filter goes in `dt_s`.
///
/// This backward-Euler form never overshoots, whatever the step, and needs no exponential.
pub fn approach(dt_s: f32, time_constant_s: f32) -> f32 {
    dt_s / (time_constant_s + dt_s)
}

/// 0 at `from`, 1 at `to`, linear between them and level outside.
pub fn ramp(value: f32, from: f32, to: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

/// The sample within limits that keep all arithmetic finite, or `None` if it is not numbers.
pub(crate) fn bounded(sample: &Sample) -> Option<Sample> {
    // On a chip with no FPU this is far quicker than comparing floats.
    let is_usual = is_within(sample.accel_g, MAX_ACCEL_G)
        && sample.gyro_rad_s.is_none_or(|gyro| is_within(gyro, MAX_GYRO_RAD_S))
        && sample.dt_s.to_bits() <= MAX_DT_S.to_bits();
    if is_usual { Some(*sample) } else { clamped(sample) }
}

/// Positive floats sort as their bits do, with NaN after all others.
pub(crate) fn is_within(vector: Vec3, max: f32) -> bool {
    vector.abs().to_array().iter().all(|axis| axis.to_bits() <= max.to_bits())
}

#[cold]
fn clamped(sample: &Sample) -> Option<Sample> {
    let limit =
        |v: Vec3, max: f32| v.is_finite().then(|| v.clamp(Vec3::splat(-max), Vec3::splat(max)));
    Some(Sample {
        accel_g: limit(sample.accel_g, MAX_ACCEL_G)?,
        gyro_rad_s: sample.gyro_rad_s.and_then(|gyro| limit(gyro, MAX_GYRO_RAD_S)),
        dt_s: (!sample.dt_s.is_nan()).then(|| sample.dt_s.clamp(0.0, MAX_DT_S))?,
    })
}

/// Whether `vector` is longer than `length`, without a square root.
pub(crate) fn exceeds(vector: Vec3, length: f32) -> bool {
    vector.length_squared().to_bits() > (length * length).to_bits()
}

pub(crate) fn could_be_gravity(length_g: f32) -> bool {
    (length_g - 1.0).abs() < WEIGHT_TOLERANCE_G
}

/// Times how long a vector has stayed near its own mean.
#[derive(Clone, Debug)]
pub(crate) struct Steady {
    pub mean: Vec3,
    pub for_s: f32,
}

impl Steady {
    /// The mean forgets over this time, so drift with temperature is never a change. Taste.
    const MEMORY_S: f32 = 8.0;

    pub const fn new() -> Self {
        Self::starting_at(Vec3::ZERO)
    }

    pub const fn starting_at(mean: Vec3) -> Self {
        Self { mean, for_s: 0.0 }
    }

    /// Takes a value, and returns whether it broke away from the mean.
    pub fn update(&mut self, value: Vec3, tolerance: f32, dt_s: f32) -> bool {
        let change = value - self.mean;
        let broke_away = exceeds(change, tolerance);
        if broke_away {
            *self = Self::starting_at(value);
        } else if dt_s > 0.0 {
            self.for_s = (self.for_s + dt_s).min(Self::MEMORY_S);
            self.mean += change * approach(dt_s, self.for_s);
        }
        broke_away
    }
}

/// Times how long a condition has held without a break.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stopwatch(f32);

impl Stopwatch {
    pub const fn new() -> Self {
        Self(0.0)
    }

    /// Returns the seconds for which `holds` has been true.
    pub fn update(&mut self, holds: bool, dt_s: f32) -> f32 {
        self.0 = if holds { self.0 + dt_s } else { 0.0 };
        self.0
    }
}
