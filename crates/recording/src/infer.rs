//! Units that a file leaves out, worked out from physics.
//!
//! Gravity gives the accelerometer's unit, and the way that gravity turns gives the gyro's. Where
//! the data proves nothing, the reader either says what it took or asks.

use std::ops::RangeInclusive;

use glam::Vec3;

use crate::Problem;
use crate::column::Quantity;
use crate::track::{Track, mean};
use crate::unit::{G_PER_MS2, RAD_PER_DEG};

/// Gravity as a cheap sensor in a moving hand reads it, averaged over a second.
const GRAVITY_G: RangeInclusive<f32> = 0.8..=1.25;
/// With a stated unit: a lower average has no gravity in it, and a higher one is in another unit.
const WEAKEST_GRAVITY_G: f32 = 0.5;
const STRONGEST_GRAVITY_G: f32 = 5.0;
/// 2000 °/s, the widest usual range. A larger value is not in rad/s.
const FASTEST_RAD_S: f32 = 35.0;
/// Below this, a gyro shows no turn in either unit.
const IDLE_GYRO: f32 = 0.05;
/// Short averages follow a fast turn; long ones see through shaking.
const FIT_BLOCKS_S: [f64; 3] = [0.1, 0.5, 2.0];

/// The seconds in one unit of a time column: the unit that gives 2 to 2000 samples a second.
pub(crate) fn time_scale(track: &Track, notices: &mut Vec<String>) -> Result<f64, Problem> {
    let step = typical_step(track);
    let (scale, name) = match step {
        ..0.5 => return Ok(1.0),
        ..500.0 => (1e-3, "milliseconds"),
        ..500e3 => (1e-6, "microseconds"),
        _ => (1e-9, "nanoseconds"),
    };
    // From 2001 to 2096: a Unix time, whose size shows its unit.
    let is_unix = |scale: f64| (1e9..4e9).contains(&(track.times[0] * scale));
    if is_unix(scale) {
        return Ok(scale);
    }
    if step < 2.0 {
        return if is_unix(1.0) { Ok(1.0) } else { Err(Problem::UnknownTimeUnit(step)) };
    }
    notices.push(format!("{}: times taken as {name}; --time-unit overrides this", track.source));
    Ok(scale)
}

/// Xsens MT products tick at 10 kHz and sample at 10 Hz or more. The DOT ticks at 1 MHz and samples
/// at 800 Hz or less.
pub(crate) fn tick_scale(track: &Track) -> f64 {
    if typical_step(track) < 1100.0 { 1e-4 } else { 1e-6 }
}

/// Gaps stretch the mean step and repeated times the median one, so the smaller is right.
fn typical_step(track: &Track) -> f64 {
    let steps = track.times.windows(2).map(|pair| pair[1] - pair[0]).filter(|step| *step > 0.0);
    median(steps).min(track.span() / (track.times.len() - 1).max(1) as f64)
}

/// The g in one unit of an acceleration, and whether gravity is in it.
pub(crate) fn accel_scale(track: &Track, given: Option<f64>) -> Result<(f64, bool), Problem> {
    let averages = track.blocks(1.0).map(|block| mean(&track.values[block]).length().into());
    let level = median(averages) as f32;
    let lengths = || track.values.iter().map(|value| value.length());
    let is_linear = track.quantity == Quantity::LinearAccel;
    let shows_gravity = |scale: f64| {
        let is_gravity = |length: &f32| GRAVITY_G.contains(&(length * scale as f32));
        // Gravity that spins averages to nothing, but keeps its length.
        is_gravity(&level)
            || !is_linear && 2 * lengths().filter(is_gravity).count() > lengths().len()
    };
    if let Some(scale) = given.or(track.scale) {
        let level_g = level * scale.abs() as f32;
        if level_g > STRONGEST_GRAVITY_G {
            return Err(Problem::UnknownAccelUnit(level));
        }
        return Ok((
            scale,
            shows_gravity(scale.abs()) || !is_linear && level_g > WEAKEST_GRAVITY_G,
        ));
    }
    if let Some(scale) = [G_PER_MS2, 1.0].into_iter().find(|&scale| shows_gravity(scale)) {
        return Ok((scale, true));
    }
    let averages_out = f64::from(level) < median(lengths().map(f64::from)) / 2.0;
    let has_no_gravity = is_linear || level < WEAKEST_GRAVITY_G || averages_out;
    if has_no_gravity && !looks_like_counts(track) {
        // Every app that removes gravity writes m/s², and such a file is never played.
        Ok((G_PER_MS2, false))
    } else {
        Err(Problem::UnknownAccelUnit(level))
    }
}

/// The rad/s in one unit of a gyro that has the same times as `accel`, which is in g.
pub(crate) fn gyro_scale(
    gyro: &Track,
    accel: &Track,
    notices: &mut Vec<String>,
) -> Result<f64, Problem> {
    // The bounds lie midway, by ratio, between radians, degrees and the coarsest raw counts.
    let fitted = FIT_BLOCKS_S.iter().find_map(|&block_s| fitted_gyro_scale(gyro, accel, block_s));
    let in_radians = match fitted {
        Some(0.13..) if gyro.peak() < FASTEST_RAD_S => true,
        Some(0.005..) => false,
        Some(_) => return Err(Problem::UnknownGyroUnit),
        None if looks_like_counts(gyro) => return Err(Problem::UnknownGyroUnit),
        // No hand shakes a sensor while turning it by less than 35 °/s.
        None if is_shaken(accel) => gyro.peak() < FASTEST_RAD_S,
        None => {
            // Loggers keep to one family of units: m/s² with radians, or g with degrees.
            let in_radians = gyro.peak() < FASTEST_RAD_S && accel.scale != Some(1.0);
            if gyro.peak() > IDLE_GYRO {
                let (source, name) = (&gyro.source, if in_radians { "rad/s" } else { "deg/s" });
                notices.push(format!("{source}: gyro taken as {name}; --gyro-unit overrides this"));
            }
            in_radians
        }
    };
    Ok(if in_radians { 1.0 } else { RAD_PER_DEG })
}

/// The least-squares scale at which the gyro explains how gravity turns, if it does explain it.
fn fitted_gyro_scale(gyro: &Track, accel: &Track, block_s: f64) -> Option<f32> {
    const MIN_CORRELATION: f32 = 0.5;
    /// The sum of the squared turns of gravity, in rad², that stands clear of noise.
    const MIN_TURNING: f32 = 0.02;
    let blocks: Vec<(f64, Vec3, Vec3)> = (accel.blocks(block_s))
        .map(|at| (accel.times[at.start], mean(&accel.values[at.clone()]), mean(&gyro.values[at])))
        .collect();
    let (mut product, mut predicted, mut seen) = (0.0, 0.0, 0.0);
    for &[(t0, up0, rate0), (t1, up1, rate1)] in blocks.array_windows() {
        let is_unshaken = |up: Vec3| (up.length() - 1.0).abs() < 0.1;
        if is_unshaken(up0) && is_unshaken(up1) && t1 - t0 < 3.0 * block_s {
            let turn = up0.midpoint(up1).cross(rate0.midpoint(rate1)) * (t1 - t0) as f32;
            product += turn.dot(up1 - up0);
            predicted += turn.length_squared();
            seen += up1.distance_squared(up0);
        }
    }
    let fits = seen > MIN_TURNING && product > MIN_CORRELATION * (predicted * seen).sqrt();
    fits.then(|| product / predicted)
}

/// Whether a twentieth of the samples are over half a g from rest.
fn is_shaken(accel: &Track) -> bool {
    let jolts = accel.values.iter().filter(|value| (value.length() - 1.0).abs() > 0.5);
    20 * jolts.count() > accel.values.len()
}

fn looks_like_counts(track: &Track) -> bool {
    track.peak() > FASTEST_RAD_S && track.values.iter().all(|value| value.round() == *value)
}

/// Zero if there are no values.
fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    let middle = values.len() / 2;
    if values.is_empty() { 0.0 } else { *values.select_nth_unstable_by(middle, f64::total_cmp).1 }
}
