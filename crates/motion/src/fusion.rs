//! Gravity from gyro and accelerometer together, by VQF (Laidig and Seel, Information Fusion 91).
//!
//! VQF needs an even rate, and its `f64` filters are slow on the toys' processors. So the gyro is
//! integrated here at every sample, which leaves no lag, and VQF corrects the drift at a low, fixed
//! rate from the mean of the samples between.

use glam::{Quat, Vec3};
use tiltoy_base::{Effort, STANDARD_GRAVITY_MS2};
use vqf_rs::{Params, Quaternion, VQF};

/// Drift is corrected over seconds, so 25 Hz is as accurate as 100 Hz. Measured.
const STEP_S: f32 = 0.04;
/// Tighter than VQF's 0.5, since means are less noisy than samples: a slow tilt is then not
/// mistaken for gyro bias.
const REST_TOLERANCE_MS2: f32 = 0.2;
/// One correction: 17 biquads and a 3x3 inverse in software `f64`, and the `f32` Kalman update
/// (counted).
const STEP_EFFORT: Effort = Effort(34_000);

pub(crate) struct Fusion {
    vqf: VQF,
    /// From the sensor's axes to a frame that is fixed but for gyro drift.
    attitude: Quat,
    /// Up in that frame.
    fixed_up: Vec3,
    /// The part of the gyro's bias that is taken off before VQF, which learns at most 2 °/s.
    trim_rad_s: Vec3,
    batch: Batch,
    /// Time that no correction has covered yet.
    owed_s: f32,
}

/// Integrals over the samples since the last correction.
#[derive(Default)]
struct Batch {
    fixed_accel: Vec3,
    gyro: Vec3,
    seconds: f32,
}

impl Fusion {
    pub fn new() -> Self {
        let params = Params { rest_th_acc: REST_TOLERANCE_MS2, ..Params::default() };
        Self {
            vqf: VQF::new(STEP_S, None, None, Some(params)),
            attitude: Quat::IDENTITY,
            fixed_up: Vec3::Z,
            trim_rad_s: Vec3::ZERO,
            batch: Batch::default(),
            owed_s: 0.0,
        }
    }

    /// Forgets the orientation, but not the gyro's bias.
    pub fn restart(&mut self, up: Vec3) {
        let vqf_rs::State { bias, bias_p, .. } = *self.vqf.state();
        self.vqf.reset_state();
        self.vqf.state_mut().bias = bias;
        self.vqf.state_mut().bias_p = bias_p;
        self.attitude = Quat::from_rotation_arc(up, Vec3::Z);
        self.fixed_up = Vec3::Z;
        self.batch = Batch::default();
        self.owed_s = 0.0;
    }

    pub fn up(&self) -> Vec3 {
        (self.attitude.conjugate() * self.fixed_up).normalize_or(Vec3::Y)
    }

    pub fn bias_rad_s(&self) -> Vec3 {
        self.trim_rad_s + Vec3::from(self.vqf.state().bias)
    }

    pub fn set_bias(&mut self, bias_rad_s: Vec3) {
        self.trim_rad_s = bias_rad_s;
        self.vqf.set_bias_estimate([0.0; 3], None);
    }

    /// A vector of the sensor's axes as seen from the frame that does not turn.
    pub fn fixed(&self, vector: Vec3) -> Vec3 {
        self.attitude * vector
    }

    pub fn update(&mut self, accel_g: Vec3, gyro_rad_s: Vec3, dt_s: f32) -> Effort {
        let turn = Quat::from_scaled_axis((gyro_rad_s - self.bias_rad_s()) * dt_s);
        self.attitude = (self.attitude * turn).normalize();
        self.batch.fixed_accel += self.fixed(accel_g) * dt_s;
        self.batch.gyro += (gyro_rad_s - self.trim_rad_s) * dt_s;
        self.batch.seconds += dt_s;
        self.owed_s += dt_s;
        if self.owed_s < STEP_S { Effort(0) } else { self.correct_drift() }
    }

    fn correct_drift(&mut self) -> Effort {
        let Batch { fixed_accel, gyro, seconds } = core::mem::take(&mut self.batch);
        let accel_ms2 = self.attitude.conjugate() * fixed_accel * (STANDARD_GRAVITY_MS2 / seconds);
        let [x, y, z, w] = self.attitude.to_array();
        self.vqf.state_mut().gyr_quat = Quaternion(w, x, y, z);
        let mut effort = Effort(0);
        while self.owed_s >= STEP_S {
            self.owed_s -= STEP_S;
            // With no time step, VQF only watches the gyro for rest.
            self.vqf.update_gyr_with_ts((gyro / seconds).into(), 0.0);
            self.vqf.update_acc(accel_ms2.into());
            effort += STEP_EFFORT;
        }
        let Quaternion(w, x, y, z) = self.vqf.state().acc_quat;
        self.fixed_up = Quat::from_xyzw(x, y, z, w).conjugate() * Vec3::Z;
        effort
    }
}
