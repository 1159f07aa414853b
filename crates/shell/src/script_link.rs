//! The cable or the Bluetooth link that a script's commands come by.

use tiltoy_core::Micros;

use crate::{Sender, Vitals};

/// Behind a USB bridge a link cannot be sensed. It is taken to have ended after this silence
/// (taste), unless the cell shows that a cable feeds the toy: it has gained, or is this full.
const SILENCE: Micros = Micros::secs(600);
const FULL_PERCENT: u8 = 90;

pub struct ScriptLink {
    sender: Sender,
    last_command: Micros,
    percent_then: u8,
    was_up: bool,
}

impl ScriptLink {
    pub const NONE: Self =
        Self { sender: Sender::Usb, last_command: Micros::ZERO, percent_then: 0, was_up: false };

    pub fn note_command(&mut self, now: Micros, sender: Sender, vitals: &Vitals) {
        let percent_then = vitals.charge.map_or(0, |charge| charge.percent);
        *self = Self { sender, last_command: now, percent_then, was_up: false };
    }

    /// Whether it has left the toy alone on its cell. Call it in each frame that a script holds.
    pub fn has_ended(&mut self, now: Micros, vitals: &Vitals, has_remote: bool) -> bool {
        let is_up = if self.sender == Sender::Usb { vitals.has_host } else { has_remote };
        self.was_up |= is_up;
        let Some(charge) = vitals.charge.filter(|_| !is_up && !vitals.has_host) else {
            return false;
        };
        let is_fed = charge.percent > self.percent_then || charge.percent >= FULL_PERCENT;
        self.was_up || (now - self.last_command >= SILENCE && !is_fed)
    }
}
