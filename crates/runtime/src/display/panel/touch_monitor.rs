//! Keeps track of whether the touch controller answers.

use tiltoy_board::TouchController;
use tiltoy_core::{Contact, Micros};
use tiltoy_shell::Health;

use crate::Log;

/// Health changes only after this long, so that a loose wire is one line in the log.
const DEBOUNCE: Micros = Micros::millis(200);

pub struct TouchMonitor {
    pub health: Health,
    controller: Option<TouchController>,
    /// When a poll last agreed with `health`.
    last_agreed: Micros,
}

impl TouchMonitor {
    pub fn new(controller: Option<TouchController>) -> Self {
        let health = if controller.is_some() { Health::Unknown } else { Health::None };
        Self { health, controller, last_agreed: Micros::ZERO }
    }

    /// Takes a poll, and returns it. A controller that was silent is not believed at once.
    pub fn update(&mut self, now: Micros, contact: Contact, log: &mut impl Log) -> Contact {
        let Some(controller) = self.controller else { return contact };
        let health = if contact == Contact::Silent { Health::Fault } else { Health::Ok };
        if health != self.health && now - self.last_agreed < DEBOUNCE {
            return if self.health == Health::Fault { Contact::Silent } else { contact };
        }
        if self.health == Health::Unknown && health == Health::Ok {
            log.log(format_args!("touch: {controller} answers"));
        }
        self.health = health;
        self.last_agreed = now;
        contact
    }
}
