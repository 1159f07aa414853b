//! Splits samples into gravity and shake.
//!
//! With a gyro, [`Fusion`] finds up, and this module restarts it after a gap, and when a rest
//! shows it wrong, since its own correction takes many seconds. Without one, a tilt and a push
//! differ only in that a push changes the reading's length, so that decides how much of a change
//! counts as shake.

use glam::Vec3;
use tiltoy_core::Sample;

use crate::Reading;
use crate::fusion::Fusion;
use crate::signal::{Steady, approach, bounded, could_be_gravity, exceeds, ramp};

/// Shake starts above this, clear of sensor noise and of the error in up. Measured.
const SHAKE_FLOOR_G: f32 = 0.05;
/// How slowly the resting length is learned while moving. Taste.
const WEIGHT_MEMORY_S: f32 = 2.0;

/// The accelerometer and the gyro stay this close to their means at rest, and not in a hand.
const REST_G: f32 = 0.04;
const REST_RAD_S: f32 = 0.04;
/// Rest this short is enough to correct a gross error in up (9°), and to rule out shake.
const BRIEF_REST_S: f32 = 0.12;
const GROSS_ERROR_RAD: f32 = 0.15;
/// Rest this long shows a fine error in up (1°), and the gyro's offset.
const LONG_REST_S: f32 = 1.0;
const FINE_ERROR_RAD: f32 = 0.02;
/// A tilt too slow to break the rest still takes the recent reading this far from the mean.
const CREEP_G: f32 = 0.005;
const RECENT_S: f32 = 0.1;
/// An offset that was further off than this has already spoilt up.
const OFFSET_ERROR_RAD_S: f32 = 0.015;
/// How well a rest shows the offset (0.06 °/s), and how well one from an earlier day holds, given
/// that it follows the temperature (5 °/s).
const OFFSET_AT_REST_RAD_S: f32 = 0.001;
const REMEMBERED_OFFSET_RAD_S: f32 = 0.087;
/// An offset that is known this well is worth remembering (0.5 °/s).
const KNOWN_OFFSET_RAD_S: f32 = 0.009;
/// 20 °/s on each axis (MPU6050 datasheet, section 6.1); a faster steady rate is a real spin.
const MAX_OFFSET_RAD_S: f32 = 0.35;

/// Across a longer gap, the gyro says little about the turn made.
const MAX_GAP_S: f32 = 0.25;
/// Just under ±2000 °/s, the range that the toys set.
const GYRO_CLIP_RAD_S: f32 = 34.7;

/// Without a gyro: the change in length over which a tilt turns into a shake. Taste.
const AGITATED_G: (f32, f32) = (0.15, 0.4);
const AGITATION_MEMORY_S: f32 = 0.3;
const STRAIN_MEMORY_S: f32 = 0.04;
const MAX_STRAIN_G: f32 = 2.0;
/// Without a gyro: how fast up follows the accelerometer when calm, and when shaken, and the
/// change in length between the two. Tuned on the BROAD trials.
const CALM_LAG_S: f32 = 0.02;
const SHAKEN_LAG_S: f32 = 1.0;
const SHAKEN_G: (f32, f32) = (0.4, 1.2);

/// Follows gravity and shake through a stream of samples.
pub struct Tracker {
    reading: Reading,
    started: bool,
    /// The length that this sensor reads at rest.
    weight_g: f32,
    accel: Steady,
    gyro: Steady,
    fusion: Fusion,
    /// Whether `fusion` has seen every turn since it was last started.
    fusion_in_step: bool,
    /// The change in the reading's length, smoothed enough to blunt a tap, and its recent peak.
    strain_g: f32,
    agitation_g: f32,
    /// The accelerometer, smoothed. Without a gyro, this is up.
    recent_accel_g: Vec3,
}

impl Tracker {
    /// Upright and still, until the first sample.
    pub fn new() -> Self {
        Self {
            reading: Reading::UPRIGHT,
            started: false,
            weight_g: 1.0,
            accel: Steady::new(),
            gyro: Steady::new(),
            fusion: Fusion::new(),
            fusion_in_step: false,
            strain_g: 0.0,
            agitation_g: 0.0,
            recent_accel_g: Vec3::Y,
        }
    }

    /// The state after the latest sample.
    pub fn reading(&self) -> Reading {
        self.reading
    }

    /// Starts from what the gyro read at rest on an earlier day. It need not still be right.
    pub fn recall_gyro_offset(&mut self, offset_rad_s: Vec3) {
        self.fusion.set_offset(offset_rad_s, REMEMBERED_OFFSET_RAD_S);
    }

    /// What the gyro reads at rest, once that is well known.
    pub fn gyro_offset_rad_s(&self) -> Option<Vec3> {
        self.fusion.knows_offset_within(KNOWN_OFFSET_RAD_S).then(|| self.fusion.offset_rad_s())
    }

    /// Takes the next sample.
    pub fn update(&mut self, sample: &Sample) {
        let Some(Sample { accel_g, gyro_rad_s, mut dt_s }) = bounded(sample) else {
            return;
        };
        let length_g = accel_g.length();
        if !self.started || dt_s > MAX_GAP_S {
            self.start_over(accel_g, length_g);
            dt_s = 0.0;
        }
        self.accel.update(accel_g, REST_G, dt_s);
        self.gyro.update(gyro_rad_s.unwrap_or_default(), REST_RAD_S, dt_s);
        let rest_s = if could_be_gravity(length_g) { self.accel.for_s } else { 0.0 };
        let resting = rest_s >= BRIEF_REST_S;

        let shake_share = if let Some(gyro_rad_s) = gyro_rad_s {
            self.follow_gyro(accel_g, gyro_rad_s, dt_s, rest_s.min(self.gyro.for_s));
            1.0
        } else {
            self.follow_accel(accel_g, length_g, dt_s)
        };

        if resting {
            self.weight_g = self.accel.mean.length();
            self.reading.shake_g = Vec3::ZERO;
        } else {
            let along_up_g = accel_g.dot(self.reading.up);
            if could_be_gravity(along_up_g) {
                self.weight_g += (along_up_g - self.weight_g) * approach(dt_s, WEIGHT_MEMORY_S);
            }
            let shake_g = (accel_g - self.reading.up * self.weight_g) * shake_share;
            self.reading.shake_g = shake_g - shake_g.clamp_length_max(SHAKE_FLOOR_G);
        }
    }

    /// With no history to go by, the accelerometer is the best guess of up.
    fn start_over(&mut self, accel_g: Vec3, length_g: f32) {
        self.started = true;
        self.reading.up = accel_g.normalize_or(self.reading.up);
        self.recent_accel_g = self.reading.up;
        self.fusion_in_step = false;
        if could_be_gravity(length_g) {
            self.weight_g = length_g;
        }
    }

    fn follow_gyro(&mut self, accel_g: Vec3, gyro_rad_s: Vec3, dt_s: f32, rest_s: f32) {
        if !self.fusion_in_step {
            self.restart_fusion(self.reading.up);
        }
        self.fusion.update(accel_g, gyro_rad_s, dt_s);
        self.reading.up = self.fusion.up();
        self.recent_accel_g += (accel_g - self.recent_accel_g) * approach(dt_s, RECENT_S);
        self.check_at_rest(rest_s);
        self.fusion_in_step = gyro_rad_s.abs().max_element() < GYRO_CLIP_RAD_S;
        self.reading.gyro_rad_s = gyro_rad_s - self.fusion.offset_rad_s();
    }

    /// At rest the accelerometer reads up, and the gyro its own offset.
    fn check_at_rest(&mut self, rest_s: f32) {
        let (accel_g, allowed_rad) = match rest_s {
            LONG_REST_S.. => (self.recent_accel_g, FINE_ERROR_RAD),
            BRIEF_REST_S.. => (self.accel.mean, GROSS_ERROR_RAD),
            _ => return,
        };
        let shows_offset = rest_s >= LONG_REST_S
            && !exceeds(self.recent_accel_g - self.accel.mean, CREEP_G)
            && self.gyro.mean.abs().max_element() < MAX_OFFSET_RAD_S;
        let offset_was_wrong = shows_offset
            && exceeds(self.gyro.mean - self.fusion.offset_rad_s(), OFFSET_ERROR_RAD_S);
        if shows_offset {
            self.fusion.set_offset(self.gyro.mean, OFFSET_AT_REST_RAD_S);
        }
        let true_up = accel_g.normalize_or(self.reading.up);
        if offset_was_wrong || exceeds(true_up - self.reading.up, allowed_rad) {
            self.restart_fusion(true_up);
        }
    }

    fn restart_fusion(&mut self, up: Vec3) {
        self.fusion.restart(up);
        self.reading.up = up;
    }

    /// Returns the share of the remaining acceleration that counts as shake.
    fn follow_accel(&mut self, accel_g: Vec3, length_g: f32, dt_s: f32) -> f32 {
        self.fusion_in_step = false;
        self.agitation_g -= self.agitation_g * approach(dt_s, AGITATION_MEMORY_S);
        let strain_g = (length_g - self.weight_g).abs().min(MAX_STRAIN_G);
        self.strain_g += (strain_g - self.strain_g) * approach(dt_s, STRAIN_MEMORY_S);
        self.agitation_g = self.agitation_g.max(self.strain_g);
        let shaken = ramp(self.agitation_g, SHAKEN_G.0, SHAKEN_G.1);
        let lag_s = CALM_LAG_S + (SHAKEN_LAG_S - CALM_LAG_S) * shaken;
        self.recent_accel_g += (accel_g - self.recent_accel_g) * approach(dt_s, lag_s);
        self.reading.up = self.recent_accel_g.normalize_or(self.reading.up);
        self.reading.gyro_rad_s = Vec3::ZERO;
        ramp(self.agitation_g.max(strain_g), AGITATED_G.0, AGITATED_G.1)
    }
}

impl Default for Tracker {
    fn default() -> Self {
        Self::new()
    }
}
