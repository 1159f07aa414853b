//! Names the way that the toy is being handled.
//!
//! Thresholds are taste, checked against the BROAD hand-held trials (`tests/trials.rs`). Those that
//! startle the face are quick enough for it to react within 100 ms.

use glam::Vec3;
use tiltoy_core::Sample;

use crate::rocking::Rocking;
use crate::signal::{Stopwatch, approach, bounded, exceeds};
use crate::{Reading, Stillness};

/// Weightless for 70 ms is a fall of 2.4 cm; a 5 Hz shake passes through zero g in less.
const WEIGHTLESS_G: f32 = 0.25;
const FALL_S: f32 = 0.07;
/// A slower, harder shake is weightless for longer, so just after one it takes a real throw.
const THROW_S: f32 = 0.25;
/// One push this hard and long is a shake; a tap can be harder, but is over sooner.
const HARD_PUSH_G: f32 = 1.2;
const HARD_PUSH_S: f32 = 0.04;
/// So is this much mean shake.
const MEAN_SHAKE_G: f32 = 0.5;
const MEAN_SHAKE_MEMORY_S: f32 = 0.5;
/// The landing after a fall, or the last wobble of a shake, is no gesture of its own.
const AFTERMATH_S: f32 = 0.4;
/// A tap leaps this far from the reading of a moment before,
const TAP_G: f32 = 0.3;
const TAP_MEMORY_S: f32 = 0.01;
/// while not turning so fast that the wrist's own jerks do the same,
const TAP_MAX_RAD_S: f32 = 4.0;
/// and by this time has left less than this shake behind. It may ring for a while after.
const TAP_OVER_S: f32 = 0.06;
const TAP_OVER_G: f32 = 0.6;
const TAP_RINGS_S: f32 = 0.15;
/// The original's threshold for dizziness, kept up for over half a turn.
const SPIN_RAD_S: f32 = 4.0;
const SPIN_RAD: f32 = 3.5;
/// Within 40° of upside down, or 30° of face down, for longer than a turn passes through them.
const UPSIDE_DOWN_COS: f32 = 0.77;
const FACE_DOWN_COS: f32 = 0.87;
const POSE_S: f32 = 0.6;
/// A hand never holds the toy within 2 °/s.
const HELD_RAD_S: f32 = 0.035;
/// Movement with no pause longer than the first time, lasting the second, is more than a knock.
const LIFT_PAUSE_S: f32 = 0.15;
const LIFT_S: f32 = 0.2;
const PUT_DOWN_S: f32 = 1.0;
/// A gyro's bias is not known until the toy has rested this long.
const BIAS_KNOWN_S: f32 = 1.5;

/// A way of handling the toy. Those that last are reported again every [`Gesture::REPEAT_S`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Gesture {
    /// In free fall. Lasts.
    Dropped,
    /// Shaken hard. Lasts.
    Shaken,
    /// Turned fast, for over half a turn. Lasts.
    Spun,
    /// Knocked once.
    Tapped,
    /// Moved after a rest.
    PickedUp,
    /// At rest after being moved.
    PutDown,
    /// Swung gently to and fro. Lasts.
    Rocked,
    /// Held with the top of the picture down. Lasts.
    UpsideDown,
    /// Lying on its screen. Lasts.
    FaceDown,
}

impl Gesture {
    /// The time between reports of a gesture that lasts.
    pub const REPEAT_S: f32 = 0.25;
    /// How many gestures there are. Each, cast to `usize`, is below this.
    pub const COUNT: usize = Self::FaceDown as usize + 1;
}

/// Watches samples, and the tracker's readings of them, for gestures.
#[derive(Clone, Debug)]
pub struct Gestures {
    /// For each gesture, the time until it may be reported again.
    hushed_s: [f32; Gesture::COUNT],
    weightless: Stopwatch,
    pushed: Stopwatch,
    mean_shake_g: f32,
    since_fall_s: f32,
    since_shake_s: f32,
    recent_accel_g: Option<Vec3>,
    since_knock_s: f32,
    spun_rad: Vec3,
    upside_down: Stopwatch,
    face_down: Stopwatch,
    rocking: Rocking,
    stillness: Stillness,
    still: Stopwatch,
    unmoved: Stopwatch,
    moving: Stopwatch,
    bias_known: bool,
    in_hand: bool,
}

impl Gestures {
    /// At rest.
    pub const fn new() -> Self {
        Self {
            hushed_s: [0.0; Gesture::COUNT],
            weightless: Stopwatch::new(),
            pushed: Stopwatch::new(),
            mean_shake_g: 0.0,
            since_fall_s: AFTERMATH_S,
            since_shake_s: AFTERMATH_S,
            recent_accel_g: None,
            since_knock_s: TAP_RINGS_S,
            spun_rad: Vec3::ZERO,
            upside_down: Stopwatch::new(),
            face_down: Stopwatch::new(),
            rocking: Rocking::new(),
            stillness: Stillness::new(),
            still: Stopwatch::new(),
            unmoved: Stopwatch::new(),
            moving: Stopwatch::new(),
            bias_known: false,
            in_hand: false,
        }
    }

    /// Takes a sample and the reading that it led to, and returns the gestures that it completes.
    pub fn update(
        &mut self,
        sample: &Sample,
        reading: &Reading,
    ) -> impl Iterator<Item = Gesture> + use<> {
        bounded(sample)
            .map(|sample| self.recognise(&sample, reading))
            .into_iter()
            .flatten()
            .flatten()
    }

    fn recognise(&mut self, sample: &Sample, reading: &Reading) -> [Option<Gesture>; 8] {
        let dt_s = sample.dt_s;
        self.hushed_s.iter_mut().for_each(|hushed_s| *hushed_s -= dt_s);
        let (dropped, shaken) = self.fall_or_shake(sample, reading);
        let gentle = self.since_fall_s.min(self.since_shake_s) >= AFTERMATH_S;
        let tapped = self.tap(sample, reading) && gentle;
        let spun = self.spin(reading.gyro_rad_s, dt_s);
        let rocked = self.rocking.update(reading.up, gentle, dt_s);
        let upside_down = self.upside_down.update(-reading.up.y > UPSIDE_DOWN_COS, dt_s) > POSE_S;
        let face_down = self.face_down.update(-reading.up.z > FACE_DOWN_COS, dt_s) > POSE_S;
        [
            self.lasting(Gesture::Dropped, dropped),
            self.lasting(Gesture::Shaken, shaken),
            self.lasting(Gesture::Spun, spun),
            tapped.then_some(Gesture::Tapped),
            self.lift_or_rest(sample, reading),
            self.lasting(Gesture::Rocked, rocked),
            self.lasting(Gesture::UpsideDown, upside_down),
            self.lasting(Gesture::FaceDown, face_down),
        ]
    }

    fn lasting(&mut self, gesture: Gesture, holds: bool) -> Option<Gesture> {
        let hushed_s = &mut self.hushed_s[gesture as usize];
        (holds && *hushed_s <= 0.0).then(|| {
            *hushed_s = Gesture::REPEAT_S;
            gesture
        })
    }

    fn fall_or_shake(&mut self, sample: &Sample, reading: &Reading) -> (bool, bool) {
        let dt_s = sample.dt_s;
        let weightless = !exceeds(sample.accel_g, WEIGHTLESS_G);
        let needed_s = if self.since_shake_s < AFTERMATH_S { THROW_S } else { FALL_S };
        let dropped = self.weightless.update(weightless, dt_s) >= needed_s;
        self.since_fall_s = if dropped { 0.0 } else { self.since_fall_s + dt_s };

        let shake_g = if self.since_fall_s < AFTERMATH_S { 0.0 } else { reading.shake_g.length() };
        self.mean_shake_g += (shake_g - self.mean_shake_g) * approach(dt_s, MEAN_SHAKE_MEMORY_S);
        let shaken = self.pushed.update(shake_g > HARD_PUSH_G, dt_s) >= HARD_PUSH_S
            || self.mean_shake_g.min(shake_g) > MEAN_SHAKE_G;
        self.since_shake_s = if shaken { 0.0 } else { self.since_shake_s + dt_s };
        (dropped, shaken)
    }

    fn tap(&mut self, sample: &Sample, reading: &Reading) -> bool {
        let recent_g = self.recent_accel_g.get_or_insert(sample.accel_g);
        let leap_g = sample.accel_g - *recent_g;
        *recent_g += leap_g * approach(sample.dt_s, TAP_MEMORY_S);

        let was_open = self.since_knock_s < TAP_OVER_S;
        self.since_knock_s += sample.dt_s;
        let knock = exceeds(leap_g, TAP_G) && !exceeds(reading.gyro_rad_s, TAP_MAX_RAD_S);
        if knock && self.since_knock_s >= TAP_RINGS_S {
            self.since_knock_s = 0.0;
        }
        was_open && self.since_knock_s >= TAP_OVER_S && !exceeds(reading.shake_g, TAP_OVER_G)
    }

    fn spin(&mut self, gyro_rad_s: Vec3, dt_s: f32) -> bool {
        let fast = exceeds(gyro_rad_s, SPIN_RAD_S);
        self.spun_rad = if fast { self.spun_rad + gyro_rad_s * dt_s } else { Vec3::ZERO };
        exceeds(self.spun_rad, SPIN_RAD)
    }

    fn lift_or_rest(&mut self, sample: &Sample, reading: &Reading) -> Option<Gesture> {
        let dt_s = sample.dt_s;
        let displaced = self.stillness.update(sample);
        self.bias_known |= self.still.update(!displaced, dt_s) > BIAS_KNOWN_S;
        let turning = self.bias_known && exceeds(reading.gyro_rad_s, HELD_RAD_S);
        let moved = displaced || turning;
        let unmoved_s = self.unmoved.update(!moved, dt_s);
        let moving_s = self.moving.update(unmoved_s < LIFT_PAUSE_S, dt_s);
        if !self.in_hand && moved && moving_s > LIFT_S {
            self.in_hand = true;
            Some(Gesture::PickedUp)
        } else if self.in_hand && unmoved_s > PUT_DOWN_S {
            self.in_hand = false;
            Some(Gesture::PutDown)
        } else {
            None
        }
    }
}

impl Default for Gestures {
    fn default() -> Self {
        Self::new()
    }
}
