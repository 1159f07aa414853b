//! What the menu's items and the answers to questions do, however they were chosen.

use tiltoy_core::Micros;

use super::{
    PanelShell, Screen,
    menu::{Fitted, Item, Menu},
    question::Question,
};
use crate::{Control, sound::Cue, widgets::Form};

/// A question that pops up in mid-game must not be answered by a tap meant for a ball.
const QUESTION_READ_IN: Micros = Micros::millis(700);

impl PanelShell<'_> {
    pub(super) fn menu(&self) -> Menu {
        let fitted = Fitted {
            film: self.touch.can_be_calibrated(),
            radio: self.vitals.has_radio,
            paired_remote: self.vitals.has_radio && self.remote.bonds().count() > 0,
            buzzer: self.config.has_buzzer,
        };
        Menu::new(&self.host.glass, fitted)
    }

    pub(super) fn open_menu(&mut self) {
        self.screen = Screen::Menu { marked: Item::Mode(self.host.mode()) };
    }

    pub(super) fn choose(&mut self, item: Item) {
        if self.remote_input.is_from_radio && item.needs_owner() {
            return;
        }
        self.host.context.sounds.play(Cue::Click);
        let app = self.host.app();
        let has_points_at_stake = app.score() > 0 && !app.is_over();
        match item {
            Item::Mode(mode) if mode != self.host.mode() && has_points_at_stake => {
                self.ask(Question::EndGame { chosen: mode });
            }
            Item::Mode(mode) => self.choose_mode(mode),
            Item::Setting(setting) => {
                let next = setting.next_value(&self.host.context, &mut self.is_brightening);
                // The menu offers only values that are allowed.
                self.host.set(next).ok();
            }
            Item::Radio if self.vitals.has_radio => {
                self.remote.switch_radio(self.now, !self.remote.is_radio_on());
            }
            Item::Radio => {}
            Item::ForgetRemotes => self.ask(Question::ForgetRemotes),
            Item::Calibrate => self.start_calibration(),
            Item::Orient => self.start_orienting(),
            Item::Check => self.screen = Screen::Check,
            Item::ResetRecord => self.ask(Question::ResetRecord),
            Item::Erase => self.ask(Question::Erase),
            Item::Close => self.screen = Screen::App,
        }
    }

    pub(super) fn answer(&mut self, question: Question, yes: bool) {
        let is_forbidden = yes && self.remote_input.is_from_radio && question.needs_owner();
        if is_forbidden || !self.can_answer(question) {
            return;
        }
        match question {
            Question::ResetRecord => {
                if yes {
                    self.host.reset_record();
                }
                self.screen = Screen::Menu { marked: Item::ResetRecord };
            }
            Question::Pair { .. } => self.remote.answer(yes),
            Question::ForgetRemotes if yes => {
                self.remote.forget_all();
                self.screen = Screen::Menu { marked: Item::Radio };
            }
            Question::ForgetRemotes => self.screen = Screen::Menu { marked: Item::ForgetRemotes },
            Question::EndGame { chosen } if yes => self.choose_mode(chosen),
            Question::EndGame { .. } => self.screen = Screen::App,
            Question::Erase if yes => self.wants_erase = true,
            Question::Erase => self.screen = Screen::Menu { marked: Item::Erase },
            Question::KeepMounting => _ = self.answer_poses(yes),
            Question::LearnMounting if yes => self.start_orienting(),
            Question::LearnMounting => {
                self.was_mounting_offered = true;
                self.screen = Screen::App;
            }
        }
    }

    /// A remote's question can come over any other, and must not inherit its marked answer.
    pub(super) fn update_marked_answer(&mut self) {
        let question = self.question();
        if question != self.last_question {
            self.last_question = question;
            self.is_yes_marked = question == Some(Question::LearnMounting);
        }
    }

    fn ask(&mut self, question: Question) {
        self.screen = Screen::Asking { question, since: self.now };
    }

    fn can_answer(&self, question: Question) -> bool {
        let since = match (self.remote.asking_since(), &self.screen) {
            (Some(since), _) | (None, &Screen::Asking { since, .. }) => since,
            _ => return question == Question::KeepMounting,
        };
        // On wide glass no answer lies under the item that asks, so a double tap cannot give one.
        let context = &self.host.context;
        let is_safe_at_once = question == Question::ResetRecord
            && (context.hud.form == Form::Wide || context.control != Control::Touch);
        is_safe_at_once || self.now - since >= QUESTION_READ_IN
    }
}
