//! The button and the gestures, and which of them or touch the player is using.

mod motion;
mod push_button;

use tiltoy_core::Micros;

use self::{motion::MotionControls, push_button::PushButton};
use super::PanelConfig;
use crate::{Control, shell::senses::Felt};

/// Something that the player did, other than touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// A short press of the button.
    Tap,
    /// A long one.
    Hold,
    Knock,
    Shake,
    LeanLeft,
    LeanRight,
    /// Face down and back, twice. Nothing in play asks for that.
    DoubleFlip,
}

pub struct Controls {
    pub button: PushButton,
    motion: MotionControls,
    has_button: bool,
    /// Whether there is a touch screen, and it works.
    can_touch: bool,
    last_used: Control,
    /// The last moment at which someone was known to be working the toy on purpose.
    attended_at: Micros,
}

impl Controls {
    pub fn new(config: &PanelConfig) -> Self {
        Self {
            button: PushButton::default(),
            motion: MotionControls::new(!config.has_button && !config.has_touch),
            has_button: config.has_button,
            can_touch: config.has_touch,
            last_used: Control::Touch,
            attended_at: Micros::ZERO,
        }
    }

    pub fn can_touch(&self) -> bool {
        self.can_touch
    }

    /// The one that was used last if it still works, and otherwise the best that does.
    pub fn in_use(&self) -> Control {
        let can_press = self.has_button && !self.button.is_stuck();
        match self.last_used {
            Control::Button if can_press => Control::Button,
            _ if self.can_touch => Control::Touch,
            Control::Touch if can_press => Control::Button,
            _ => Control::Motion,
        }
    }

    /// For how long a toy that is worked by gestures has had none.
    pub fn unattended_for(&self, now: Micros) -> Micros {
        now - self.attended_at
    }

    pub fn note_touch(&mut self, now: Micros) {
        self.attended_at = now;
        self.last_used = Control::Touch;
    }

    pub fn update(
        &mut self,
        now: Micros,
        dt_s: f32,
        felt: &Felt,
        can_touch: bool,
    ) -> Option<Input> {
        self.can_touch = can_touch;
        let pressed = if self.has_button { self.button.update(now) } else { None };
        if pressed.is_some() {
            self.last_used = Control::Button;
        }
        let moved = if can_touch { None } else { self.motion.update(now, dt_s, felt) };
        // A case can hide the button, so a board that has one takes the flips too.
        if moved == Some(Input::DoubleFlip) {
            self.last_used = Control::Motion;
        }
        let uses_motion = self.in_use() == Control::Motion;
        if !uses_motion || moved.is_some() {
            self.attended_at = now;
        }
        pressed.or(moved.filter(|_| uses_motion))
    }
}
