//! Whether the balls lie in the top row, so that what is drawn there can make way for them.

use crate::widgets::Hud;

/// The balls are looked at this often.
const LOOK_EVERY_S: f32 = 0.1;
/// A ball must stay for this many looks, so that one which only bounces up changes nothing.
const LOOKS_TO_TAKE: u8 = 4;
/// The row must stay free for this many, so that nothing flickers over a pile that is being rocked.
const LOOKS_TO_FREE: u8 = 10;

pub struct Headroom {
    pub is_row_taken: bool,
    /// Looks in a row that have found otherwise.
    contrary_looks: u8,
    since_look_s: f32,
}

impl Headroom {
    pub const fn new() -> Self {
        Self { is_row_taken: false, contrary_looks: 0, since_look_s: 0.0 }
    }

    pub fn update(&mut self, dt_s: f32, hud: &Hud, measure_px: impl FnOnce() -> f32) {
        self.since_look_s += dt_s;
        if self.since_look_s < LOOK_EVERY_S {
            return;
        }
        self.since_look_s = 0.0;
        let is_row_taken = measure_px() < hud.row_bottom_px;
        let is_contrary = is_row_taken != self.is_row_taken;
        self.contrary_looks = if is_contrary { self.contrary_looks + 1 } else { 0 };
        if self.contrary_looks == if is_row_taken { LOOKS_TO_TAKE } else { LOOKS_TO_FREE } {
            *self = Self { is_row_taken, ..Self::new() };
        }
    }
}
