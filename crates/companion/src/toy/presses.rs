//! Who gets the finger: a question first, then the screen that is up, then the gear, then the mode.

use glam::{Vec2, vec2};
use tiltoy_base::Micros;
use tiltoy_console::Mode;
use tiltoy_drivers::Contact;
use tiltoy_face::{EyeColour, Laser};

use super::{Remote, Screen, Toy};
use crate::{
    Wakefulness,
    touch::{Calibrator, Progress, Stroke},
    ui::{
        menu::{self, Item},
        question::{self, Question},
        top_bar,
    },
};

/// Presses are ignored for this long after one on a button (description).
const DEBOUNCE: Micros = Micros::millis(200);
/// A finger held still for this long starts calibration, wherever the toy thinks that it is.
pub const HOLD_TO_CALIBRATE: Micros = Micros::secs(6);
/// A question that pops up in mid-game must not be answered by a tap meant for a ball.
const QUESTION_READ_IN: Micros = Micros::millis(700);
/// A remote that nobody accepts is turned away (taste).
const QUESTION_STANDS_FOR: Micros = Micros::secs(30);

impl Toy<'_> {
    /// Sets `self.stroke` to whatever is left for the mode.
    pub(super) fn follow_finger(&mut self, dt_s: f32, contact: Contact) {
        let calibration = self.saved.calibration.unwrap_or(self.nominal_calibration);
        let raw = match contact {
            Contact::Pressed { x, y } => Some(vec2(x.into(), y.into())),
            _ => None,
        };
        let at = self.puppet.finger(self.now).or(raw.map(|raw| calibration.pixel(raw)));
        let mut stroke = self.finger.follow(self.now, at, contact);
        self.is_disturbed |= stroke != Stroke::None;

        if let Stroke::Press(at) = stroke {
            let is_deaf = self.wakefulness == Wakefulness::Dark || self.now < self.deaf_until;
            if is_deaf || self.press_button(at) {
                self.deaf_until = if is_deaf { self.deaf_until } else { self.now + DEBOUNCE };
                self.finger.ignore_rest();
                stroke = Stroke::None;
            }
        }
        self.stroke = stroke;

        match &mut self.screen {
            Screen::Calibrate(calibrator) => match calibrator.update(dt_s, stroke, raw) {
                Progress::Waiting => {}
                Progress::Solved(solved) => {
                    (self.saved.calibration, self.screen) = (Some(solved), Screen::Play)
                }
                Progress::Abandoned => self.screen = Screen::Play,
            },
            Screen::LowBattery { .. } => {}
            _ if self.finger.still_for(self.now) >= HOLD_TO_CALIBRATE => self.start_calibration(),
            _ => {}
        }
    }

    pub(super) fn start_calibration(&mut self) {
        self.screen = Screen::Calibrate(Calibrator::default());
        self.finger.ignore_rest();
    }

    /// Whether the press was a button's, and so is not the mode's.
    fn press_button(&mut self, at: Vec2) -> bool {
        if let Some(question) = self.question() {
            question::answer_at(at).into_iter().for_each(|yes| self.answer(question, yes));
            return true;
        }
        match self.screen {
            Screen::Play if top_bar::is_on_gear(at) => self.screen = Screen::Menu,
            Screen::Menu | Screen::Check if top_bar::is_on_gear(at) => self.screen = Screen::Play,
            Screen::Menu => menu::item_at(at).into_iter().for_each(|item| self.choose(item)),
            Screen::Play if self.is_game_over() => {
                if self.game.can_restart() {
                    self.begin(Mode::Game);
                }
            }
            Screen::Play if self.mode == Mode::Eyes && top_bar::is_on_laser(at) => {
                self.laser = self.laser.is_none().then(|| Laser::new(self.rng.fork()));
            }
            _ => return false,
        }
        true
    }

    fn choose(&mut self, item: Item) {
        let settings = self.saved.settings;
        match item {
            Item::Mode(mode) => self.switch_to(mode),
            Item::Brightness => {
                self.saved.settings.brightness = menu::next_brightness(settings.brightness)
            }
            Item::Eyes => {
                self.saved.settings.eyes =
                    (settings.eyes.saturating_add(1)) % EyeColour::ALL.len() as u8
            }
            Item::Balls => {
                self.set_ball_count(menu::next_ball_count(self.ball_count(), self.limits.balls))
            }
            Item::Size => self.set_ball_size(menu::next_size(settings.size)),
            Item::Radio => self.radio_on = self.vitals.has_radio && !self.radio_on,
            Item::Calibrate => self.start_calibration(),
            Item::Check => self.screen = Screen::Check,
            Item::ResetRecord => self.screen = Screen::ConfirmReset,
        }
    }

    fn answer(&mut self, question: Question, yes: bool) {
        match (question, self.remote) {
            (Question::AdmitRemote, Remote::Asking { since })
                if self.now - since >= QUESTION_READ_IN =>
            {
                self.remote = if yes { Remote::Admitted } else { Remote::Rejected };
            }
            (Question::AdmitRemote, _) => {}
            (Question::ResetRecord, _) => {
                if yes {
                    self.saved.record = 0;
                    // The game in hand would set the record again at once.
                    if self.mode == Mode::Game {
                        self.begin(Mode::Game);
                    }
                }
                self.screen = Screen::Menu;
            }
        }
    }

    pub(super) fn mind_the_remote(&mut self) {
        if matches!(self.remote, Remote::Asking { since } if self.now - since >= QUESTION_STANDS_FOR)
        {
            self.remote = Remote::Rejected;
        }
    }
}
