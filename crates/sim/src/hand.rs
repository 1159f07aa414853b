//! The hand that holds the toy. Whatever it does, accelerometer and gyro agree.

use std::{f32::consts::TAU, f64::consts::TAU as TAU_F64, rc::Rc};

use glam::{Quat, Vec3};
use tiltoy_chips::{MILLISECOND, Motion, Nanos};
use tiltoy_recording::Recording;

use crate::seconds;

const SHAKE_HZ: f64 = 5.0;
/// Turns this short are the pieces of a drag, and run at a steady rate so that they join up.
const STEADY_TURN: Nanos = 100 * MILLISECOND;
/// A recording without a gyro is taken to turn as its smoothed accelerometer does.
const GUESSED_TURN_S: f32 = 0.15;

/// Something that goes on at one size for a while.
#[derive(Clone, Copy, Default)]
struct Spell {
    size: f32,
    start: Nanos,
    span: Nanos,
}

impl Spell {
    fn elapsed_s(&self, at: Nanos) -> f64 {
        seconds(at.saturating_sub(self.start).min(self.span))
    }

    fn size_at(&self, at: Nanos) -> f32 {
        if at.saturating_sub(self.start) < self.span { self.size } else { 0.0 }
    }
}

struct Replay {
    recording: Rc<Recording>,
    start: Nanos,
    smoothed_g: Vec3,
    last: Nanos,
}

/// Turns, spins, shakes and replays. Moments must not go back.
pub struct Hand {
    /// Up before the present turn and spin.
    up: Vec3,
    axis: Vec3,
    /// Radians about `axis`.
    turn: Spell,
    /// Radians a second about z.
    spin: Spell,
    /// Peak g.
    shake: Spell,
    replay: Option<Replay>,
}

impl Default for Hand {
    fn default() -> Self {
        let none = Spell::default();
        Self { up: Vec3::Y, axis: Vec3::Z, turn: none, spin: none, shake: none, replay: None }
    }
}

impl Hand {
    /// Turns by the shortest way until `up` is up. A half turn is made in the picture's plane if it can be.
    pub fn turn(&mut self, now: Nanos, up: Vec3, span: Nanos) {
        self.take_back(now);
        self.up = self.pose(now).0;
        self.spin = Spell {
            start: now,
            span: (self.spin.start + self.spin.span).saturating_sub(now),
            ..self.spin
        };
        let across = self.up.cross(up);
        let half_turn_axis = Vec3::Z.reject_from_normalized(self.up).normalize_or(Vec3::X);
        self.axis = if across.length() > 1e-4 { across.normalize() } else { half_turn_axis };
        self.turn =
            Spell { size: libm::atan2f(across.length(), self.up.dot(up)), start: now, span };
    }

    /// Spins about z.
    pub fn spin(&mut self, now: Nanos, degrees_a_second: f32, span: Nanos) {
        self.take_back(now);
        let spun = self.spun(now);
        (self.up, self.axis) = (spun * self.up, spun * self.axis);
        self.spin = Spell { size: degrees_a_second / 360.0 * TAU, start: now, span };
    }

    /// Shakes along up.
    pub fn shake(&mut self, now: Nanos, peak_g: f32, span: Nanos) {
        self.take_back(now);
        self.shake = Spell { size: peak_g, start: now, span };
    }

    /// Follows a recording until it ends, or until told to do something else.
    pub fn replay(&mut self, now: Nanos, recording: Rc<Recording>) {
        let smoothed_g = recording.at(0.0).accel_g;
        self.replay = Some(Replay { recording, start: now, smoothed_g, last: now });
    }

    /// Which way is up, without the shake. During a recording it is the smoothed accelerometer.
    pub fn up(&self, at: Nanos) -> Vec3 {
        self.replay
            .as_ref()
            .map_or_else(|| self.pose(at).0, |replay| replay.smoothed_g.normalize_or(Vec3::Y))
    }

    /// The toy's motion.
    pub fn motion(&mut self, at: Nanos) -> Motion {
        if let Some(replay) = &mut self.replay {
            match replay.motion(at) {
                Some(motion) => return motion,
                None => self.take_back(at),
            }
        }
        let (up, gyro_rad_s) = self.pose(at);
        let shake_g = match self.shake.size_at(at) {
            0.0 => 0.0,
            peak_g => peak_g * libm::sin(TAU_F64 * SHAKE_HZ * self.shake.elapsed_s(at)) as f32,
        };
        Motion { accel_g: up * (1.0 + shake_g), gyro_rad_s }
    }

    fn take_back(&mut self, now: Nanos) {
        if self.replay.is_some() {
            *self = Self { up: self.up(now), ..Self::default() };
        }
    }

    /// The toy turns one way, so the world, as the toy sees it, turns the other.
    fn spun(&self, at: Nanos) -> Quat {
        Quat::from_rotation_z(
            -(f64::from(self.spin.size) * self.spin.elapsed_s(at) % TAU_F64) as f32,
        )
    }

    /// Up, and the angular rate.
    fn pose(&self, at: Nanos) -> (Vec3, Vec3) {
        let span_s = seconds(self.turn.span.max(1));
        let done =
            if self.turn.span == 0 { 1.0 } else { (self.turn.elapsed_s(at) / span_s) as f32 };
        let (share, pace) = match self.turn.span {
            ..=STEADY_TURN => (done, 1.0),
            _ => (done * done * (3.0 - 2.0 * done), 6.0 * done * (1.0 - done)),
        };
        let spun = self.spun(at);
        let up = spun * (Quat::from_axis_angle(self.axis, self.turn.size * share) * self.up);
        let turning = spun * self.axis * (-self.turn.size_at(at) * pace / span_s as f32);
        (up.normalize(), turning + Vec3::Z * self.spin.size_at(at))
    }
}

impl Replay {
    fn motion(&mut self, at: Nanos) -> Option<Motion> {
        let t_s = Some(seconds(at.saturating_sub(self.start)))
            .filter(|&t_s| t_s <= self.recording.duration_s())?;
        let row = self.recording.at(t_s);
        let dt_s = seconds(at.saturating_sub(std::mem::replace(&mut self.last, at)).max(1)) as f32;
        let before = self.smoothed_g.normalize_or_zero();
        self.smoothed_g = self.smoothed_g.lerp(row.accel_g, dt_s / (dt_s + GUESSED_TURN_S));
        let guess = || self.smoothed_g.normalize_or_zero().cross(before) / dt_s;
        Some(Motion { accel_g: row.accel_g, gyro_rad_s: row.gyro_rad_s.unwrap_or_else(guess) })
    }
}
