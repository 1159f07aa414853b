//! Hynitron's CST816S, T and D capacitive touch controllers.
//!
//! Sources: the CST816S and CST816T register sheets. Its faults are those that InfiniTime, ESPHome,
//! Espruino and PebbleOS report.

use tiltoy_core::Rng;

use crate::{MILLISECOND, Nanos, Parts, SECOND, protocol::ErrorLog, time::from_millis};

const ADDRESS: u8 = 0x15;
const MAX_CLOCK_HZ: u32 = 400_000;

// Registers.
const FINGERS: u8 = 0x02;
const X_HIGH: u8 = 0x03;
const X_LOW: u8 = 0x04;
const Y_HIGH: u8 = 0x05;
const Y_LOW: u8 = 0x06;
const SLEEP: u8 = 0xA5;
const CHIP_ID: u8 = 0xA7;
const T_SLEEP: u8 = 0xE5;
const T_SELF_RESET: u8 = 0xEA;
const RESET_WITHOUT_GESTURE: u8 = 0xFB;
const RESET_WHEN_HELD: u8 = 0xFC;
const DISABLE_STANDBY: u8 = 0xFE;

const T_ID: u8 = 0xB5;
const DEEP_SLEEP: u8 = 0x03;
/// The T takes only values below this as a ban on standby.
const T_STANDBY_LIMIT: u8 = 0xF0;
// The top of X_HIGH.
const EVENT_UP: u8 = 0x40;
const EVENT_HELD: u8 = 0x80;
const LARGEST_COORDINATE: u32 = 0xFFF;

const SHORTEST_RESET: Nanos = 5 * MILLISECOND;
const START_UP: Nanos = 100 * MILLISECOND;
/// From a touch in standby to the first answer (estimate).
const WAKE_UP: Nanos = 20 * MILLISECOND;
/// The share of good reports that are followed by a dropout, on a unit that has them (estimate).
const DROPOUT_CHANCE: f32 = 0.2;
const AWAKE_MA: f32 = 1.6;
const STANDBY_MA: f32 = 0.006;

/// What a reset restores.
#[derive(Clone, Copy)]
struct Settings {
    /// Each is in seconds, and 0 turns it off.
    reset_without_gesture: u8,
    reset_when_held: u8,
    disable_standby: u8,
    reads_all_ones: bool,
    is_in_deep_sleep: bool,
    is_hung: bool,
}

const AFTER_RESET: Settings = Settings {
    reset_without_gesture: 5,
    reset_when_held: 10,
    disable_standby: 0,
    reads_all_ones: false,
    is_in_deep_sleep: false,
    is_hung: false,
};

pub struct Cst816 {
    id: u8,
    standby_after: Nanos,
    needs_standby: bool,
    all_ones_rate: f32,
    longest_dropout_ms: f32,
    overshoot_px: u16,
    settings: Settings,
    in_reset_since: Option<Nanos>,
    answers_from: Nanos,
    /// The last start-up or lift of the finger, from which standby is counted.
    idle_since: Nanos,
    /// When the finger landed.
    pressed_at: Option<Nanos>,
    /// A finger that is down during a reset becomes part of the baseline.
    ignores_finger: bool,
    /// It is `Some` from a dropout's first report until the next good one.
    dropout_ends: Option<Nanos>,
    point: [u16; 2],
    /// What the next report has in place of the truth.
    wild_point: Option<[u16; 2]>,
    size: [u16; 2],
    register: u8,
    rng: Rng,
    errors: ErrorLog,
}

impl Cst816 {
    /// `size` is that of its glass, in its own axes.
    pub fn new(size: [u16; 2], parts: &Parts, rng: Rng, errors: ErrorLog) -> Self {
        Self {
            id: parts.cst816_id,
            standby_after: from_millis(parts.cst816_standby_ms),
            needs_standby: parts.cst816_needs_standby,
            all_ones_rate: parts.cst816_all_ones_rate,
            longest_dropout_ms: parts.cst816_dropout_ms,
            overshoot_px: parts.cst816_overshoot_px as u16,
            settings: AFTER_RESET,
            in_reset_since: None,
            answers_from: START_UP,
            idle_since: START_UP,
            pressed_at: None,
            ignores_finger: false,
            dropout_ends: None,
            point: [0, 0],
            wild_point: None,
            size,
            register: 0,
            rng,
            errors,
        }
    }

    pub fn reset(&mut self, now: Nanos) {
        self.settings = AFTER_RESET;
        self.answers_from = now + START_UP;
        self.idle_since = self.answers_from;
        self.ignores_finger = self.pressed_at.is_some();
    }

    pub fn set_reset_pin(&mut self, now: Nanos, high: bool) {
        match (self.in_reset_since, high) {
            (None, false) => self.in_reset_since = Some(now),
            (Some(since), true) => {
                self.in_reset_since = None;
                // A pin that has been low since power-up is no pulse.
                if now < since + SHORTEST_RESET && since > self.answers_from {
                    self.errors.report(now, "reset pulse under 5 ms");
                } else {
                    self.reset(now);
                }
            }
            _ => {}
        }
    }

    /// Static has stopped it until its next reset.
    pub fn hang(&mut self) {
        self.settings.is_hung = true;
    }

    /// The next report is of a ghost: a point on the glass, or one far off it.
    pub fn spike(&mut self) {
        let is_on_glass = self.rng.chance(0.5);
        let limits = if is_on_glass { self.size.map(u32::from) } else { [LARGEST_COORDINATE; 2] };
        self.wild_point = Some(limits.map(|limit| self.rng.below(limit) as u16));
    }

    /// Presses at these shares of its own axes, or lifts the finger.
    pub fn press(&mut self, now: Nanos, shares: Option<[f32; 2]>) {
        self.catch_up(now);
        let Some(shares) = shares else {
            if self.senses_finger() {
                self.idle_since = now;
            }
            self.pressed_at = None;
            self.ignores_finger = false;
            return;
        };
        if self.is_in_standby(now) {
            self.answers_from = self.answers_from.max(now + WAKE_UP);
        }
        self.pressed_at.get_or_insert(now);
        self.point = [0, 1].map(|axis| {
            let pixel = (shares[axis] * f32::from(self.size[axis])).round() as u16;
            let last = self.size[axis] - 1;
            if pixel < last { pixel } else { last + self.overshoot_px }
        });
    }

    /// Whether it acknowledges a message.
    pub fn answers(&mut self, now: Nanos, address: u8, clock_hz: u32) -> bool {
        self.catch_up(now);
        let Settings { is_in_deep_sleep, is_hung, .. } = self.settings;
        let is_running = self.in_reset_since.is_none() && !is_in_deep_sleep && !is_hung;
        let is_awake = is_running && now >= self.answers_from && !self.is_in_standby(now);
        address == ADDRESS && clock_hz <= MAX_CLOCK_HZ && is_awake
    }

    pub fn write(&mut self, now: Nanos, bytes: &[u8]) {
        match *bytes {
            [] => {}
            [register] => self.register = register,
            [register, value] => self.set_register(register, value),
            _ => self.errors.report(now, "its sheets show only one register in each write"),
        }
    }

    pub fn read(&mut self, now: Nanos, bytes: &mut [u8]) {
        let is_stray = self.all_ones_rate > 0.0 && self.rng.chance(self.all_ones_rate);
        let reports_finger = self.senses_finger() && !self.drops_finger(now);
        let wild_point = self.wild_point.take();
        let is_touched = wild_point.is_some() || reports_finger;
        let [[x_high, x_low], [y_high, y_low]] =
            wild_point.unwrap_or(self.point).map(u16::to_be_bytes);
        for byte in bytes {
            *byte = match self.register {
                _ if self.settings.reads_all_ones || is_stray => 0xFF,
                FINGERS => is_touched.into(),
                X_HIGH => x_high | if is_touched { EVENT_HELD } else { EVENT_UP },
                X_LOW => x_low,
                Y_HIGH => y_high,
                Y_LOW => y_low,
                CHIP_ID => self.id,
                DISABLE_STANDBY => self.settings.disable_standby,
                _ => 0,
            };
            self.register = self.register.wrapping_add(1);
        }
    }

    /// The short time between a touch and standby is left out.
    pub fn draw_ma(&self) -> f32 {
        if self.may_stand_by() || self.settings.is_in_deep_sleep { STANDBY_MA } else { AWAKE_MA }
    }

    fn set_register(&mut self, register: u8, value: u8) {
        let settings = &mut self.settings;
        match (register, self.id == T_ID) {
            (DISABLE_STANDBY, _) => {
                settings.disable_standby = value;
                settings.reads_all_ones |= self.needs_standby && value != 0;
            }
            (SLEEP, false) | (T_SLEEP, true) => settings.is_in_deep_sleep = value == DEEP_SLEEP,
            (RESET_WITHOUT_GESTURE, false) => settings.reset_without_gesture = value,
            (RESET_WHEN_HELD, false) => settings.reset_when_held = value,
            (T_SELF_RESET, true) if value == 0 => {
                settings.reset_without_gesture = 0;
                settings.reset_when_held = 0;
            }
            _ => {}
        }
    }

    /// Carries out the reset that a held finger has earned.
    fn catch_up(&mut self, now: Nanos) {
        let Settings { reset_without_gesture, reset_when_held, is_hung, .. } = self.settings;
        let limits_s = [reset_without_gesture, reset_when_held];
        let shortest_s = limits_s.into_iter().filter(|&limit| limit > 0).min();
        let (Some(pressed_at), Some(limit_s)) = (self.pressed_at, shortest_s) else { return };
        let due = pressed_at + Nanos::from(limit_s) * SECOND;
        if now >= due && !self.ignores_finger && !is_hung {
            self.reset(due);
        }
    }

    /// Whether this report falls in a dropout, which it may also begin.
    fn drops_finger(&mut self, now: Nanos) -> bool {
        let has_just_ended = self.dropout_ends.take_if(|ends| now >= *ends).is_some();
        let may_begin = self.dropout_ends.is_none() && !has_just_ended;
        if may_begin && self.longest_dropout_ms > 0.0 && self.rng.chance(DROPOUT_CHANCE) {
            let span_ms = self.rng.between(0.0, self.longest_dropout_ms);
            self.dropout_ends = Some(now + from_millis(span_ms));
        }
        self.dropout_ends.is_some()
    }

    fn senses_finger(&self) -> bool {
        self.pressed_at.is_some() && !self.ignores_finger
    }

    fn may_stand_by(&self) -> bool {
        let value = self.settings.disable_standby;
        value == 0 || (self.id == T_ID && value >= T_STANDBY_LIMIT)
    }

    fn is_in_standby(&self, now: Nanos) -> bool {
        self.may_stand_by() && !self.senses_finger() && now >= self.idle_since + self.standby_after
    }
}
