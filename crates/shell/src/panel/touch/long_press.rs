//! Presses that are not play: one held through power-on, and one that never lifts.
//!
//! The first is the way to calibration when touch is too wrong to reach the menu, since no game can
//! lead to it. The second is a case or a screw that presses on the film.

use core::fmt;

use glam::Vec2;
use tiltoy_core::{Contact, Micros};

/// A press at power-on asks for calibration if it lasts this long, and then lifts. By taste.
const DELIBERATE_AFTER: Micros = Micros::millis(500);
/// A press is stuck after this long: one from power-on, or a still one in play. By taste.
const STUCK_AT_POWER_ON_AFTER: Micros = Micros::secs(10);
const STUCK_AFTER: Micros = Micros::secs(30);
/// A press that stays this near to one place is still. By taste.
const STILL_PX: f32 = 12.0;
/// A press has lifted after this long with no contact, so that a flickering one stays one press.
const LIFTED_AFTER: Micros = Micros::millis(100);

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    NotPolled,
    Released,
    FromPowerOn {
        since: Micros,
    },
    InPlay {
        at: Vec2,
        since: Micros,
    },
    Stuck,
}

/// A change that the toy acts on, and logs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TouchEvent {
    /// A press that was there at power-on has lifted.
    CalibrationAsked,
    /// The press at this pixel is ignored from now on.
    Stuck(Vec2),
    /// That press has lifted.
    Freed,
}

impl fmt::Display for TouchEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CalibrationAsked => write!(f, "touch: held at power-on, so calibrating"),
            Self::Stuck(at) => write!(
                f,
                "touch: a stuck press at {}, {} is ignored; check that the case does not press \
                 on the screen",
                at.x as u16, at.y as u16
            ),
            Self::Freed => write!(f, "touch: the stuck press has lifted"),
        }
    }
}

#[derive(Default)]
pub struct LongPress {
    state: State,
    last_contact: Micros,
}

impl LongPress {
    /// Whether the film's press is to be kept from the game and the buttons.
    pub fn is_ignored(&self) -> bool {
        matches!(self.state, State::FromPowerOn { .. } | State::Stuck)
    }

    pub fn is_stuck(&self) -> bool {
        self.state == State::Stuck
    }

    /// Whether lifting the finger now would start calibration.
    pub fn is_asking(&self) -> bool {
        let State::FromPowerOn { since } = self.state else { return false };
        self.last_contact - since >= DELIBERATE_AFTER
    }

    /// Takes a poll, with the pixel of a press.
    pub fn update(
        &mut self,
        now: Micros,
        contact: Contact,
        at: Option<Vec2>,
    ) -> Option<TouchEvent> {
        match (at, contact) {
            (Some(at), _) => self.pressed(now, at),
            (None, Contact::Released) => self.released(now),
            (None, Contact::Silent) if !self.is_stuck() => {
                self.state = State::Released;
                None
            }
            (None, _) => None,
        }
    }

    fn pressed(&mut self, now: Micros, here: Vec2) -> Option<TouchEvent> {
        self.last_contact = now;
        let was_stuck = self.is_stuck();
        self.state = match self.state {
            State::NotPolled => State::FromPowerOn { since: now },
            State::Released => State::InPlay { at: here, since: now },
            State::InPlay { at, .. } if at.distance(here) > STILL_PX => {
                State::InPlay { at: here, since: now }
            }
            State::InPlay { since, .. } if now - since >= STUCK_AFTER => State::Stuck,
            State::FromPowerOn { since } if now - since >= STUCK_AT_POWER_ON_AFTER => State::Stuck,
            unchanged => unchanged,
        };
        (self.is_stuck() && !was_stuck).then_some(TouchEvent::Stuck(here))
    }

    fn released(&mut self, now: Micros) -> Option<TouchEvent> {
        if self.is_ignored() && now - self.last_contact < LIFTED_AFTER {
            return None;
        }
        let asked = self.is_asking().then_some(TouchEvent::CalibrationAsked);
        let freed = self.is_stuck().then_some(TouchEvent::Freed);
        self.state = State::Released;
        asked.or(freed)
    }
}
