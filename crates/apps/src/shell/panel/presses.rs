//! Who gets the finger: a question first, then the screen that is up, then the gear, then the app.

use glam::Vec2;
use tiltoy_core::Contact;

use super::{
    PanelShell, Screen,
    menu::Item,
    question, status_bar,
    touch::{Calibrator, Progress, TouchEvent},
};
use crate::{Stroke, shell::Event, widgets::Area};

impl PanelShell<'_> {
    /// Returns whatever is left for the app.
    pub(super) fn follow_finger(&mut self, dt_s: f32, contact: Contact) -> Stroke {
        let remote_finger = self.remote_input.finger(self.now);
        self.touch.update(self.now, contact, remote_finger);
        if self.touch.event == Some(TouchEvent::CalibrationAsked) {
            self.start_calibration();
        }
        if self.touch.stroke != Stroke::None {
            self.dimmer.note_use();
        }
        if let Stroke::Press(at) = self.touch.stroke {
            self.controls.note_touch(self.now);
            self.events.push(Event::Touch(at)).ok();
            self.route_press(at);
        }
        self.update_calibration(dt_s);
        self.touch.stroke
    }

    pub(super) fn start_calibration(&mut self) {
        self.screen = Screen::Calibrate(Calibrator::new(&Area::of(&self.host.context.surface)));
        self.touch.ignore_rest_of_press();
    }

    fn route_press(&mut self, at: Vec2) {
        // A press in the dark only wakes the toy.
        if self.dimmer.is_dark() || self.touch.is_debouncing(self.now) {
            return self.touch.ignore_rest_of_press();
        }
        let was_on_button = self.press_button(at);
        if was_on_button {
            self.touch.debounce(self.now);
        }
    }

    fn update_calibration(&mut self, dt_s: f32) {
        let Screen::Calibrate(calibrator) = &mut self.screen else { return };
        match calibrator.update(dt_s, self.touch.stroke, self.touch.raw) {
            Progress::Waiting => {}
            Progress::Solved(calibration) => {
                self.touch.calibration = Some(calibration);
                self.screen = Screen::App;
            }
            Progress::Abandoned => self.screen = Screen::App,
        }
    }

    /// Whether the press was a button's.
    fn press_button(&mut self, at: Vec2) -> bool {
        let hud = &self.host.context.hud;
        if let Some(question) = self.question() {
            if let Some(yes) = question::answer_at(hud, at) {
                self.answer(question, yes);
            }
            return true;
        }
        let is_on_gear = status_bar::is_on_gear(hud, at);
        match self.screen {
            Screen::App if is_on_gear => self.open_menu(),
            Screen::App => return self.host.press_button(at),
            Screen::Menu { .. } | Screen::Check | Screen::Orient(_) if is_on_gear => {
                self.screen = Screen::App;
            }
            Screen::Menu { marked } => self.press_menu(marked, at),
            Screen::Orient(_) => _ = self.answer_poses(true),
            _ => return false,
        }
        true
    }

    fn press_menu(&mut self, marked: Item, at: Vec2) {
        let menu = self.menu();
        let hud = &self.host.context.hud;
        if menu.is_on_pager(hud, at) {
            self.screen = Screen::Menu { marked: menu.first_on_next_page(hud, marked) };
        } else if let Some(item) = menu.item_at(hud, marked, at) {
            self.screen = Screen::Menu { marked: item };
            self.choose(item);
        }
    }
}
