//! Gravity from gyro and accelerometer together, by a Kalman filter that learns the gyro's offset.
//!
//! The gyro is integrated at every sample, which leaves no lag, and gives a frame that is fixed but
//! for drift. In that frame, the accelerometer less gravity adds up to the toy's speed. A toy in a
//! hand goes nowhere, so any lasting speed must come from an error in gravity, and a gravity that
//! keeps moving must come from an error in the offset. The filter needs no rest to find either.

use glam::{Mat3, Quat, Vec3};

use crate::{
    lasting_push::LastingPush,
    signal::{could_be_gravity, is_within},
};

/// Drift is corrected over seconds, so 12 Hz is as accurate as 100 Hz (computed on the trials).
const STEP_S: f32 = 0.079;
/// Up to this angle, two terms of a series give a turn to a part in 100,000.
const SMALL_TURN_RAD: f32 = 0.25;

// Standard deviations. The noise densities are tuned on the BROAD trials, and the error changes by
// little when any of them is halved or doubled.
/// Drift from the gyro's noise, in rad/√s.
const DRIFT_NOISE: f32 = 0.001;
/// More drift for each rad/s of turning, from the gyro's errors of scale.
const TURN_NOISE: f32 = 0.001;
/// The offset's wander with temperature, in rad/s/√s.
const OFFSET_NOISE: f32 = 0.000_17;
/// The speed of a hand, in g·s·√s.
const SPEED_NOISE: f32 = 0.015;
/// At a restart: one reading of the accelerometer as up, and the speed in g·s.
const FIRST_GRAVITY_G: f32 = 0.3;
const FIRST_SPEED: f32 = 0.1;
/// Just under ±8 g, the range that the toys set. A landing goes past it, and so hides a change of
/// speed: that of a fall from a table, in g·s.
const ACCEL_CLIP_G: f32 = 7.9;
const HIDDEN_SPEED: f32 = 0.4;
/// An offset that nothing is known of: half the ±20 °/s of the MPU6050's datasheet.
const UNKNOWN_OFFSET_RAD_S: f32 = 0.175;

// The parts of the state, each a vector.
const GRAVITY: usize = 0;
const SPEED: usize = 1;
const OFFSET: usize = 2;

pub(crate) struct Fusion {
    /// From the sensor's axes to the fixed frame.
    attitude: Quat,
    /// What the accelerometer reads at rest, in that frame.
    gravity_g: Vec3,
    /// In that frame, in g·s.
    speed: Vec3,
    /// In the sensor's axes.
    offset_rad_s: Vec3,
    /// The covariance of those three, in blocks.
    covariance: [[Mat3; 3]; 3],
    since_correction_s: f32,
    /// The sum of the accelerometer's readings since then, in the fixed frame and in g·s.
    gained_speed: Vec3,
    lasting_push: LastingPush,
}

fn variance(deviation: f32) -> Mat3 {
    Mat3::from_diagonal(Vec3::splat(deviation * deviation))
}

/// The rotation about a vector, by its length in radians.
fn turn(angle_rad: Vec3) -> Quat {
    let squared = angle_rad.length_squared();
    if squared > SMALL_TURN_RAD * SMALL_TURN_RAD {
        return large_turn(angle_rad);
    }
    // The series for sin(x / 2) / x and cos(x / 2) spare a root, and a sine in double precision.
    let vector = angle_rad * (0.5 - squared * (1.0 / 48.0));
    Quat::from_xyzw(vector.x, vector.y, vector.z, 1.0 - squared * 0.125)
}

#[cold]
fn large_turn(angle_rad: Vec3) -> Quat {
    Quat::from_scaled_axis(angle_rad)
}

/// Brings a length that is nearly 1 back to it, by one step of Newton's method.
fn renormalised(attitude: Quat) -> Quat {
    attitude * (1.5 - 0.5 * attitude.length_squared())
}

impl Fusion {
    pub fn new() -> Self {
        let mut fusion = Self {
            attitude: Quat::IDENTITY,
            gravity_g: Vec3::Z,
            speed: Vec3::ZERO,
            offset_rad_s: Vec3::ZERO,
            covariance: [[Mat3::ZERO; 3]; 3],
            since_correction_s: 0.0,
            gained_speed: Vec3::ZERO,
            lasting_push: LastingPush::new(Vec3::Z),
        };
        fusion.set_offset(Vec3::ZERO, UNKNOWN_OFFSET_RAD_S);
        fusion
    }

    /// Forgets the orientation, but not the gyro's offset.
    pub fn restart(&mut self, up: Vec3) {
        self.attitude = Quat::from_rotation_arc(up, Vec3::Z);
        self.gravity_g = Vec3::Z;
        self.speed = Vec3::ZERO;
        self.since_correction_s = 0.0;
        self.gained_speed = Vec3::ZERO;
        self.lasting_push = LastingPush::new(Vec3::Z);
        self.set_variance(GRAVITY, variance(FIRST_GRAVITY_G));
        self.set_variance(SPEED, variance(FIRST_SPEED));
    }

    pub fn up(&self) -> Vec3 {
        (self.attitude.conjugate() * self.gravity_g).normalize_or(Vec3::Y)
    }

    pub fn offset_rad_s(&self) -> Vec3 {
        self.offset_rad_s
    }

    /// Whether the offset is known this well on every axis.
    pub fn knows_offset_within(&self, deviation_rad_s: f32) -> bool {
        let variances = self.covariance[OFFSET][OFFSET].diagonal();
        variances.max_element() < deviation_rad_s * deviation_rad_s
    }

    pub fn set_offset(&mut self, offset_rad_s: Vec3, deviation_rad_s: f32) {
        self.offset_rad_s = offset_rad_s;
        self.set_variance(OFFSET, variance(deviation_rad_s));
    }

    pub fn update(&mut self, accel_g: Vec3, gyro_rad_s: Vec3, dt_s: f32) {
        let rate_rad_s = gyro_rad_s - self.offset_rad_s;
        self.attitude = renormalised(self.attitude * turn(rate_rad_s * dt_s));
        self.gained_speed += self.attitude * accel_g * dt_s;
        if !is_within(accel_g, ACCEL_CLIP_G) {
            self.covariance[SPEED][SPEED] += variance(HIDDEN_SPEED);
        }
        self.since_correction_s += dt_s;
        if self.since_correction_s < STEP_S {
            return;
        }
        let step_s = core::mem::take(&mut self.since_correction_s);
        let gained_speed = core::mem::take(&mut self.gained_speed);
        self.speed += gained_speed - self.gravity_g * step_s;
        self.predict(step_s, rate_rad_s.length());
        self.correct(step_s);
        let better_g = self.lasting_push.update(gained_speed / step_s, self.gravity_g, step_s);
        // A long fall is a lasting push too, but then the accelerometer has no up to offer.
        if let Some(better_g) = better_g.filter(|mean_g| could_be_gravity(mean_g.length())) {
            self.restart((self.attitude.conjugate() * better_g).normalize());
        }
    }

    /// Makes one part of the state independent of the others.
    fn set_variance(&mut self, part: usize, variance: Mat3) {
        for other in [GRAVITY, SPEED, OFFSET] {
            self.covariance[part][other] = Mat3::ZERO;
            self.covariance[other][part] = Mat3::ZERO;
        }
        self.covariance[part][part] = variance;
    }

    /// Lets the errors grow: that of the offset turns gravity, and that of gravity adds speed.
    #[inline(never)]
    fn predict(&mut self, step_s: f32, rate_rad_s: f32) {
        let axes = Mat3::from_quat(self.attitude);
        let turned = |axis: Vec3| axis.cross(self.gravity_g) * step_s;
        let drift = Mat3::from_cols(turned(axes.x_axis), turned(axes.y_axis), turned(axes.z_axis));

        let [gravity_row, speed_row, offset_row] = &mut self.covariance;
        for column in [GRAVITY, SPEED, OFFSET] {
            speed_row[column] -= gravity_row[column] * step_s;
            gravity_row[column] += drift * offset_row[column];
        }
        for [gravity, speed, offset] in &mut self.covariance {
            *speed -= *gravity * step_s;
            *gravity += *offset * drift.transpose();
        }
        let drift_noise = variance(DRIFT_NOISE) + variance(TURN_NOISE * rate_rad_s);
        self.covariance[GRAVITY][GRAVITY] += drift_noise * step_s;
        self.covariance[OFFSET][OFFSET] += variance(OFFSET_NOISE) * step_s;
    }

    /// Takes it as measured that the speed is zero.
    #[inline(never)]
    fn correct(&mut self, step_s: f32) {
        let speed_row = self.covariance[SPEED];
        let weight = (speed_row[SPEED] + variance(SPEED_NOISE) * (1.0 / step_s)).inverse();
        let gains = self.covariance.map(|row| row[SPEED] * weight);
        for (row, gain) in gains.into_iter().enumerate() {
            for (column, with_speed) in speed_row.into_iter().enumerate().skip(row) {
                let block = self.covariance[row][column] - gain * with_speed;
                // Mirroring keeps rounding errors from making it lopsided.
                self.covariance[column][row] = block.transpose();
                self.covariance[row][column] = block;
            }
            let diagonal = &mut self.covariance[row][row];
            *diagonal = (*diagonal + diagonal.transpose()) * 0.5;
        }
        let error = -self.speed;
        self.gravity_g += gains[GRAVITY] * error;
        self.speed += gains[SPEED] * error;
        self.offset_rad_s += gains[OFFSET] * error;
    }
}
