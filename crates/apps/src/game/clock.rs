//! The time that the player has in which to score.

use tiltoy_motion::ramp;

/// What it costs to remove a ball, and that as the player reads it.
const BIN_COST_S: f32 = 5.0;
pub const BIN_COST_TEXT: &str = "-5 s";
/// The bin never takes the last second, so it alone cannot end a game.
const LEFT_BY_BIN_S: f32 = 1.0;
/// As in ImpulsePlay, where it is 6 s of 15.
const PATIENT_SHARE: f32 = 0.4;
/// The clock ticks with this many seconds left, and at each second after.
const FIRST_TICK_S: f32 = 3.0;

pub struct Clock {
    /// Negative once the game is over.
    left_s: f32,
    impatient_from_s: f32,
    next_tick_s: f32,
    /// After power-on, time stands until the player has added or dragged a ball.
    pub is_waiting: bool,
}

impl Clock {
    pub const fn new(limit_s: u8) -> Self {
        let left_s = limit_s as f32;
        let impatient_from_s = left_s * (1.0 - PATIENT_SHARE);
        Self { left_s, impatient_from_s, next_tick_s: FIRST_TICK_S, is_waiting: false }
    }

    pub fn advance(&mut self, dt_s: f32) {
        if !self.is_waiting {
            self.left_s -= dt_s;
        }
    }

    /// The whole seconds left, if one of the last few has just begun.
    pub fn take_tick(&mut self) -> Option<u8> {
        if self.left_s > self.next_tick_s || self.has_run_out() {
            return None;
        }
        let seconds = libm::ceilf(self.left_s);
        self.next_tick_s = seconds - 1.0;
        Some(seconds as u8)
    }

    pub fn charge_for_bin(&mut self) {
        self.left_s = (self.left_s - BIN_COST_S).max(LEFT_BY_BIN_S).min(self.left_s);
    }

    pub fn left_s(&self) -> f32 {
        self.left_s.max(0.0)
    }

    pub fn has_run_out(&self) -> bool {
        self.left_s <= 0.0
    }

    /// From 0 to 1.
    pub fn impatience(&self) -> f32 {
        ramp(self.left_s, self.impatient_from_s, 0.0)
    }
}
