//! The companion's shell. It reads the controls, hands them to the screen that is up, and changes
//! the screen when that says so.

mod app_host;
mod config;
mod controls;
mod dimmer;
mod greeting;
mod hints;
mod icons;
mod overlays;
mod pairing;
mod requests;
mod result;
mod screens;
mod start_pose;
mod status_bar;
mod tile;
mod touch;
mod toy_state;

pub use config::{PanelConfig, Start};
pub use pairing::{Pairing, RemoteState};
pub use screens::MenuMove;
use tiltoy_apps::{App, Mode, RunningApp, Setting, Stroke, Toys, sound::Sound, widgets::theme};
use tiltoy_core::{Contact, Micros, Sample, Turn};
use tiltoy_face::Stimulus;
use tiltoy_paint::Scene;
pub use touch::{Calibration, TouchEvent};

use self::{
    dimmer::Dimmer,
    screens::{
        AnyScreen, CalibrateScreen, CheckScreen, Input, LowBatteryScreen, Next, PlayScreen,
        Question, QuestionScreen,
    },
    toy_state::ToyState,
};
use crate::{
    ButtonLevels, Event, Notice, Refusal, Request, Saved, Sender, Shell, State, Summary, Vitals,
    event::Events, injected::InjectedInput, script_link::ScriptLink,
};

/// Just under 60 frames a second.
const FRAME_PERIOD: Micros = Micros(16_667);
/// In the dark, the touch screen is polled often enough to catch a quick tap.
const DARK_PERIOD: Micros = Micros::millis(50);
/// The face shows a low charge this often.
const SHOW_LOW_CHARGE_EVERY: Micros = Micros::secs(45);

/// The companion, apart from its hardware.
pub struct PanelShell<'a> {
    toy: ToyState<'a>,
    screen: AnyScreen,
    /// A remote's question comes over the screen, and leaves it as it was.
    pairing_question: Option<AnyScreen>,
    injected: InjectedInput,
    script_link: ScriptLink,
    dimmer: Dimmer,
    events: Events,
    next_low_charge_look: Micros,
}

impl<'a> PanelShell<'a> {
    /// A toy that is already playing. Its apps run in `running`.
    pub fn new(
        config: &PanelConfig,
        running: &'a mut RunningApp,
        saved: &Saved,
        start: Start,
    ) -> Self {
        let screen = if config.is_checking {
            CheckScreen.into()
        } else if config.sensor.is_sure || saved.was_mounting_offered {
            PlayScreen.into()
        } else {
            QuestionScreen::new(Question::LearnMounting, Micros::ZERO).into()
        };
        Self {
            toy: ToyState::new(config, running, saved, start),
            screen,
            pairing_question: None,
            injected: InjectedInput::default(),
            script_link: ScriptLink::NONE,
            dimmer: Dimmer::default(),
            events: Events::new(),
            next_low_charge_look: Micros::ZERO,
        }
    }

    /// The app that is on show. It may be a script's face.
    pub fn app(&self) -> &dyn App {
        self.toy.host.app()
    }

    /// Whether it is.
    pub fn is_scripted(&self) -> bool {
        self.toy.host.is_scripted()
    }

    /// The app that is being played, or that waits behind a script's face.
    pub fn running(&self) -> &RunningApp {
        self.toy.host.running()
    }

    /// What it was last told of the hardware.
    pub fn vitals(&self) -> &Vitals {
        &self.toy.vitals
    }

    /// The backlight's duty in percent; 0 when the panel should sleep.
    pub fn backlight_percent(&self) -> u8 {
        self.dimmer.backlight_percent(self.toy.context().settings().get(Setting::Brightness))
    }

    /// A word for the screen that is up, such as `menu` or `reset-record`.
    pub fn screen_name(&self) -> &'static str {
        self.top().screen().name()
    }

    /// The hint that is over the app.
    pub fn hint(&self) -> Option<&'static str> {
        self.toy.hints.text()
    }

    /// What a user would do next to choose the entry or the answer that has this caption.
    pub fn next_move_to(&self, caption: &str) -> MenuMove {
        let mut next_move = if self.dimmer.is_dark() {
            MenuMove::to_gear(&self.toy)
        } else {
            self.top().screen().next_move_to(caption, &self.toy)
        };
        if let MenuMove::Tap { at, .. } = &mut next_move {
            *at = self.turn().to_glass(*at, &self.toy.config.surface);
        }
        next_move
    }

    /// How far the picture is turned on the glass.
    pub fn turn(&self) -> Turn {
        self.toy.host.turn()
    }

    fn top(&self) -> &AnyScreen {
        self.pairing_question.as_ref().unwrap_or(&self.screen)
    }

    fn is_playing(&self) -> bool {
        matches!(self.top(), AnyScreen::Play(_))
    }

    /// The one place where the screen changes.
    fn go(&mut self, next: Next) {
        self.screen = match next {
            Next::Stay => return,
            Next::Back if matches!(self.screen, AnyScreen::Play(_)) => return,
            Next::Back => PlayScreen.into(),
            Next::Open(screen) => screen,
        };
        self.toy.touch.ignore_rest_of_press();
    }

    /// Puts up, or takes down, the screens that nobody chose.
    fn follow_interruptions(&mut self) {
        let toy = &mut self.toy;
        toy.pairing.update(toy.now);
        self.pairing_question = match toy.pairing.state() {
            RemoteState::Asking { since, code } if !toy.vitals.cell_is_empty => {
                let new = || QuestionScreen::new(Question::Pair { code }, since).into();
                Some(self.pairing_question.take().unwrap_or_else(new))
            }
            _ => None,
        };
        if toy.is_charge_low() && toy.now >= self.next_low_charge_look {
            self.next_low_charge_look = toy.now + SHOW_LOW_CHARGE_EVERY;
            toy.host.context_mut().face.notice(Stimulus::LowBattery);
        }
        let is_warning = matches!(self.screen, AnyScreen::LowBattery(_));
        if toy.vitals.cell_is_empty && !is_warning {
            self.go(Next::open(LowBatteryScreen::new(self.toy.now)));
        } else if toy.touch.event == Some(TouchEvent::CalibrationAsked) {
            self.go(Next::open(CalibrateScreen::default()));
        }
    }

    /// On a cell, nothing that a script holds outlasts its link.
    fn follow_script_link(&mut self) {
        let has_remote = self.toy.pairing.state() == RemoteState::Admitted;
        if self.script_link.has_ended(self.toy.now, &self.toy.vitals, has_remote) {
            self.toy.host.end_script();
        }
    }

    fn update_dimmer(&mut self, is_handled: bool) {
        let Vitals { has_host, charge, is_streaming, .. } = self.toy.vitals;
        let stays_lit =
            has_host || charge.is_none() || self.toy.context().settings().is_on(Setting::KeepLit);
        self.toy.host.context_mut().stays_lit = stays_lit;
        let app = self.toy.host.app();
        // A toy that serves as a robot's face or as a sensor is in use, however still it stands.
        let is_needed = self.is_scripted() || is_streaming || self.top().screen().keeps_lit();
        let is_on_show = stays_lit && self.is_playing() && app.plays_by_itself();
        if is_handled || is_needed || is_on_show {
            self.dimmer.note_use();
        }
        let was_dark = self.dimmer.is_dark();
        self.dimmer.update(self.toy.now, app.dark_after());
        if was_dark && !self.dimmer.is_dark() {
            self.toy.host.context_mut().face.notice(Stimulus::Woken);
        }
    }
}

impl Shell for PanelShell<'_> {
    type Picture = Scene;

    fn toy(&self) -> Toys {
        Toys::Companion
    }

    fn set_vitals(&mut self, vitals: Vitals) {
        self.toy.vitals = vitals;
        self.toy.vitals_text.update(&vitals);
    }

    fn set_buttons(&mut self, levels: ButtonLevels) {
        self.toy.controls.levels = levels;
    }

    fn correct_axes(&self, samples: &mut [Sample]) {
        self.toy.senses.orientation.correct(samples);
    }

    fn handle(&mut self, request: Request, sender: Sender) -> Result<(), Refusal> {
        let next = requests::handle(request, &mut self.toy, &mut self.screen, &mut self.injected)?;
        self.go(next);
        if matches!(request, Request::Face(_)) {
            self.script_link.note_command(self.toy.now, sender, &self.toy.vitals);
        }
        self.toy.greeting = None;
        let can_choose = matches!(request, Request::Touch { .. } | Request::Shake(_));
        self.injected.is_from_radio |= can_choose && sender == Sender::Radio;
        self.dimmer.note_use();
        Ok(())
    }

    fn update(&mut self, now: Micros, samples: &mut [Sample], contact: Contact) {
        let has_mark = self.top().screen().has_mark();
        let toy = &mut self.toy;
        let dt_s = toy.advance_to(now);
        let mut sensed = toy.senses.push_samples(now, samples);
        if let Some(result) = toy.host.step_workload(now, &mut self.injected) {
            toy.notices.push_back(result).ok();
        }
        self.injected.add_motion(now, &mut sensed);
        toy.motion = sensed.motion;
        self.events.clear();
        self.events.extend(sensed.gestures.iter().copied().map(Event::Gesture));
        toy.touch.update(now, contact, self.injected.finger(now));
        let mut action = toy.read_controls(dt_s, &sensed, has_mark, &mut self.events);
        let is_pressed = toy.touch.stroke != Stroke::None || toy.controls.is_button_in_use();
        // In the dark, a press or a knock only wakes the toy.
        if self.dimmer.is_dark() {
            toy.touch.ignore_rest_of_press();
            toy.controls.ignore_rest_of_presses();
            action = None;
        }
        self.follow_interruptions();
        if self.is_scripted() {
            self.follow_script_link();
        }
        self.update_dimmer(sensed.has_moved || is_pressed);

        let is_from_radio = core::mem::take(&mut self.injected.is_from_radio);
        if !self.dimmer.is_dark() {
            let frame = sensed.frame(dt_s, samples, self.toy.touch.stroke);
            let top = self.pairing_question.as_mut().unwrap_or(&mut self.screen);
            let input = Input { frame, action, is_from_radio };
            let next = top.screen_mut().update(&input, &mut self.toy);
            self.go(next);
        }
        if self.toy.host.take_end_of_speech() {
            self.events.push(Event::Said).ok();
        }
        if self.toy.host.shows_face() {
            self.toy.host.context_mut().face.update(dt_s, &sensed.motion);
        }
        // Only now, since this frame's samples were read in the axes of the turn before.
        self.toy.follow_turn();
    }

    fn draw(&self, scene: &mut Scene) {
        scene.begin(&self.toy.host.surface(), theme::BACKGROUND);
        if overlays::is_switching_off(&self.toy) {
            return overlays::draw_switching_off(&self.toy, scene);
        }
        if self.toy.touch.asks_for_calibration() {
            return overlays::draw_calibration_advice(&self.toy, scene);
        }
        self.top().screen().draw(&self.toy, scene);
        if !self.top().screen().names_faults() {
            overlays::draw_fault(&self.toy, scene);
        }
    }

    fn state(&self) -> State {
        if self.dimmer.is_dark() { State::Idle } else { self.top().screen().state(&self.toy) }
    }

    fn frame_period(&self) -> Micros {
        if self.dimmer.is_dark() { DARK_PERIOD } else { FRAME_PERIOD }
    }

    fn needs_gyro(&self) -> bool {
        !self.dimmer.is_dark()
    }

    fn summary(&self) -> Summary {
        let (host, context) = (&self.toy.host, self.toy.context());
        Summary {
            mode: if host.is_scripted() { Mode::FOR_SCRIPTS } else { host.mode() },
            score: Some(host.running().app().score()),
            best: Some(host.bests[host.scored_mode()]),
            expression: Some(host.app().expression().unwrap_or(context.face.expression())),
            settings: *context.settings(),
            hourglass_left_s: None,
            has_stuck_press: self.toy.touch.long_press.is_stuck(),
        }
    }

    fn sensor(&self) -> crate::SensorReport {
        self.toy.senses.report()
    }

    fn take_notice(&mut self) -> Option<Notice> {
        self.toy.touch.event.take().map(Notice::Touch).or_else(|| self.toy.notices.pop_front())
    }

    fn events(&self) -> &[Event] {
        &self.events
    }

    fn take_sound(&mut self) -> Option<Sound> {
        self.toy.host.context_mut().take_sound().filter(|_| !self.dimmer.is_dark())
    }

    fn saved(&self) -> Option<Saved> {
        Some(self.toy.saved())
    }

    fn take_erase_request(&mut self) -> bool {
        core::mem::take(&mut self.toy.wants_erase)
    }

    #[cold]
    fn forget_everything(&mut self) {
        self.toy.forget_everything();
        self.go(Next::Back);
    }

    fn is_quiet(&self) -> bool {
        let toy = &self.toy;
        if !matches!(self.state(), State::Menu | State::GameOver | State::Idle) {
            return false;
        }
        let is_measuring = matches!(self.screen, AnyScreen::Calibrate(_) | AnyScreen::Orient(_));
        let is_pressed = toy.touch.is_down() || toy.controls.is_button_in_use();
        !is_measuring && !is_pressed
    }

    fn pairing(&mut self) -> Option<&mut Pairing> {
        Some(&mut self.toy.pairing)
    }
}
