//! Trials made harder than they were recorded, so that no threshold can be fitted to them.

use glam::{Quat, Vec3};
use tiltoy_core::Sample;

use crate::{DT_S, Trial};

/// The ranges that the toys set.
const ACCEL_RANGE_G: f32 = 8.0;
const GYRO_RANGE_DPS: f32 = 2000.0;

/// The same turning, with the shake so many times as strong.
pub fn stronger(trial: &Trial, factor: f32) -> Trial {
    let mut up = Vec3::Z;
    let row = |&(sample, truth): &(Sample, Option<Vec3>)| {
        let turn_rad = sample.gyro_rad_s.unwrap() * sample.dt_s;
        // Where the cameras lost track, the gyro carries the truth on.
        up = truth.unwrap_or(Quat::from_scaled_axis(-turn_rad) * up);
        (Sample { accel_g: up + (sample.accel_g - up) * factor, ..sample }, truth)
    };
    trial.iter().map(row).collect()
}

/// The same forces, each lasting so many times as long. The hand then goes further and faster.
pub fn slower(trial: &Trial, factor: f32) -> Trial {
    let slow = |(sample, truth): (Sample, _)| {
        let gyro_rad_s = sample.gyro_rad_s.map(|gyro| gyro / factor);
        (Sample { gyro_rad_s, dt_s: DT_S, ..sample }, truth)
    };
    resampled(trial, factor).into_iter().map(slow).collect()
}

/// The same, with the toy gripped another way.
pub fn turned(trial: &Trial, turn: Quat) -> Trial {
    let row = |&(sample, truth): &(Sample, Option<Vec3>)| {
        let gyro_rad_s = sample.gyro_rad_s.map(|gyro| turn * gyro);
        let sample = Sample { accel_g: turn * sample.accel_g, gyro_rad_s, ..sample };
        (sample, truth.map(|up| turn * up))
    };
    trial.iter().map(row).collect()
}

/// The companion's sensor gives 200 clipped samples a second, and the shell merges each two.
pub fn as_on_the_toy(trial: &Trial) -> Trial {
    let clip = |vector: Vec3, range: f32| vector.clamp(Vec3::splat(-range), Vec3::splat(range));
    let sense = |sample: &Sample| Sample {
        accel_g: clip(sample.accel_g, ACCEL_RANGE_G),
        gyro_rad_s: sample.gyro_rad_s.map(|gyro| clip(gyro, GYRO_RANGE_DPS.to_radians())),
        dt_s: sample.dt_s,
    };
    let fast = resampled(trial, 2.0);
    let (pairs, _) = fast.as_chunks();
    let merge =
        |[(first, _), (next, truth)]: &[_; 2]| (sense(first).merged_with(&sense(next)), *truth);
    pairs.iter().map(merge).collect()
}

/// So many rows in place of each. A row's readings are means over the time up to its truth.
fn resampled(trial: &Trial, factor: f32) -> Trial {
    let around = |place: f32| {
        let index = (place.max(0.0) as usize).min(trial.len() - 2);
        (trial[index], trial[index + 1], place - index as f32)
    };
    let row = |row: usize| {
        let end = (row + 1) as f32 / factor - 1.0;
        let ((before, _), (after, _), share) = around(end + 0.5 - 0.5 / factor);
        let gyros = before.gyro_rad_s.zip(after.gyro_rad_s);
        let sample = Sample {
            accel_g: before.accel_g.lerp(after.accel_g, share),
            gyro_rad_s: gyros.map(|(from, to)| from.lerp(to, share)),
            dt_s: before.dt_s / factor,
        };
        let ((_, before), (_, after), share) = around(end);
        (sample, before.zip(after).map(|(from, to)| from.lerp(to, share).normalize()))
    };
    (0..(trial.len() as f32 * factor) as usize).map(row).collect()
}
