//! What the button and the gestures do on each screen.

use tiltoy_core::Micros;

use super::{PanelShell, Screen, controls::Input, menu::Item, question::Question};
use crate::shell::senses::Felt;

/// Gestures can open the menu by chance, so with no more of them it closes again. By taste.
const MENU_CLOSES_AFTER: Micros = Micros::secs(30);

impl PanelShell<'_> {
    pub(super) fn follow_controls(&mut self, dt_s: f32, felt: &Felt) {
        let can_touch = self.touch.is_usable(self.vitals.touch);
        let input = self.controls.update(self.now, dt_s, felt, can_touch);
        self.host.context.control = self.controls.in_use();
        if self.controls.button.is_in_use() {
            self.dimmer.note_use();
        }
        let is_in_menu = matches!(self.screen, Screen::Menu { .. } | Screen::Asking { .. });
        if is_in_menu && self.controls.unattended_for(self.now) >= MENU_CLOSES_AFTER {
            self.screen = Screen::App;
        }
        // In the dark, a press or a knock only wakes the toy.
        if self.dimmer.is_dark() {
            return self.controls.button.ignore_rest_of_press();
        }
        if let Some(input) = input {
            self.route_input(input);
        }
    }

    fn route_input(&mut self, input: Input) {
        if let Some(question) = self.question() {
            return match input {
                Input::Tap | Input::Knock => self.is_yes_marked = !self.is_yes_marked,
                Input::LeanLeft | Input::LeanRight if question == Question::KeepMounting => {}
                Input::LeanLeft => self.is_yes_marked = false,
                Input::LeanRight => self.is_yes_marked = true,
                Input::Hold | Input::Shake => self.answer(question, self.is_yes_marked),
                Input::DoubleFlip => {}
            };
        }
        match (&self.screen, input) {
            (Screen::App, Input::Tap | Input::Knock) => self.host.act(),
            (Screen::App, Input::Hold | Input::DoubleFlip) => self.open_menu(),
            (&Screen::Menu { marked }, _) => self.work_menu(marked, input),
            (
                Screen::Check | Screen::Calibrate(_),
                Input::Tap | Input::Hold | Input::DoubleFlip,
            )
            | (Screen::Orient(_), Input::Hold) => self.screen = Screen::App,
            (Screen::Orient(_), Input::Tap | Input::Knock) => _ = self.answer_poses(true),
            _ => {}
        }
    }

    /// A knock moves the mark too, since a toy with a wrong mounting may not feel a lean.
    fn work_menu(&mut self, marked: Item, input: Input) {
        let menu = self.menu();
        match input {
            Input::Tap | Input::Knock | Input::LeanRight => {
                self.screen = Screen::Menu { marked: menu.after(marked) };
            }
            Input::LeanLeft => self.screen = Screen::Menu { marked: menu.before(marked) },
            Input::Hold | Input::Shake => self.choose(marked),
            Input::DoubleFlip => self.screen = Screen::App,
        }
    }
}
