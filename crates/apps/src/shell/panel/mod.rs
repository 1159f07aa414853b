//! The companion's shell: which screen is up, and what goes on around the app.

mod app_host;
mod button;
mod check;
mod choices;
mod controls;
mod dimmer;
mod draw;
mod icons;
mod menu;
mod navigation;
mod orient;
mod presses;
mod question;
mod remote;
mod remote_input;
mod requests;
mod status_bar;
mod touch;

pub use remote::{Remote, RemoteState};
use tiltoy_core::{Contact, Micros, Sample, Surface, Tone};
use tiltoy_face::Stimulus;
use tiltoy_motion::Reading;
use tiltoy_paint::Scene;
pub use touch::{Calibration, TouchEvent};

use self::{
    app_host::AppHost,
    controls::Controls,
    dimmer::Dimmer,
    question::Question,
    remote_input::RemoteInput,
    status_bar::VitalsText,
    touch::{Calibrator, TouchInput},
};
use super::{
    BoardMounting, Event, Notice, Refusal, Request, Saved, Sender, Shell, State, Summary, Vitals,
    event::Events,
    orientation::{Orientation, PoseStep, Poses},
    senses::Senses,
    status::Notices,
};
use crate::{Limits, Mode, RunningApp, sound::Cue};

/// Just under 60 frames a second.
const FRAME_PERIOD: Micros = Micros(16_667);
/// In the dark, the touch screen is polled often enough to catch a quick tap.
const DARK_PERIOD: Micros = Micros::millis(50);
/// How long the warning of an empty cell stays up.
const WARNING_FOR: Micros = Micros::secs(3);
/// Under this charge the face shows it, now and then.
const LOW_CHARGE_PERCENT: u8 = 10;
const SHOW_LOW_CHARGE_EVERY: Micros = Micros::secs(45);

/// What the shell must know of its board.
#[derive(Clone, Copy, Debug)]
pub struct PanelConfig {
    /// The picture.
    pub surface: Surface,
    /// How much the processor can move.
    pub limits: Limits,
    /// Whether there is a touch screen.
    pub has_touch: bool,
    /// How touch readings map to pixels until the user has calibrated. `None` for a touch screen
    /// that reports the picture's own pixels, and so is never calibrated.
    pub nominal_calibration: Option<Calibration>,
    /// Whether there is a button.
    pub has_button: bool,
    /// Whether there is a buzzer.
    pub has_buzzer: bool,
    /// How the motion sensor is mounted.
    pub sensor: BoardMounting,
    /// Whether to start on the test card.
    pub is_checking: bool,
}

/// How a run begins.
#[derive(Clone, Copy, Debug, Default)]
pub struct Start {
    /// Every random number follows from it.
    pub seed: u64,
    /// If it does not fit the surface, the usual mode is played.
    pub mode: Mode,
    /// Whether the mode that the toy was left in goes ahead of that.
    pub resumes: bool,
    /// Balls in the sandbox, in place of the saved number until that is changed.
    pub balls: Option<u8>,
}

enum Screen {
    App,
    /// The marked item says which page is up.
    Menu {
        marked: menu::Item,
    },
    Asking {
        question: Question,
        since: Micros,
    },
    Calibrate(Calibrator),
    Orient(Poses),
    Check,
    LowBattery {
        since: Micros,
    },
}

impl Screen {
    fn at_start(config: &PanelConfig, saved: &Saved) -> Self {
        if config.is_checking {
            Self::Check
        } else if config.sensor.is_sure || saved.was_mounting_offered {
            Self::App
        } else {
            Self::Asking { question: Question::LearnMounting, since: Micros::ZERO }
        }
    }
}

/// The companion, apart from its hardware.
pub struct PanelShell<'a> {
    host: AppHost<'a>,
    app_started: Micros,
    screen: Screen,
    /// The question of the last frame, and the answer that a hold or a shake would give to it.
    last_question: Option<Question>,
    is_yes_marked: bool,
    now: Micros,
    vitals: Vitals,
    vitals_text: VitalsText,
    config: PanelConfig,
    /// Whether the user has answered the offer to learn which way is up.
    was_mounting_offered: bool,
    wants_erase: bool,
    notices: Notices,
    senses: Senses,
    /// As the last frame felt it, for the test card.
    motion: Reading,
    touch: TouchInput,
    controls: Controls,
    remote: Remote,
    remote_input: RemoteInput,
    dimmer: Dimmer,
    events: Events,
    /// Which way the menu next steps the brightness.
    is_brightening: bool,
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
        let controls = Controls::new(config);
        let mut host = AppHost::new(config, running, saved, start);
        host.context.control = controls.in_use();
        host.context.sounds.play(Cue::Hello);
        Self {
            host,
            app_started: Micros::ZERO,
            screen: Screen::at_start(config, saved),
            last_question: None,
            is_yes_marked: false,
            now: Micros::ZERO,
            vitals: Vitals::default(),
            vitals_text: VitalsText::default(),
            config: *config,
            was_mounting_offered: saved.was_mounting_offered,
            wants_erase: false,
            notices: Notices::new(),
            senses: Senses::new(Orientation::new(config.sensor, saved.mounting), saved.offsets),
            motion: Reading::UPRIGHT,
            touch: TouchInput::new(config, saved.calibration),
            controls,
            remote: Remote::new(saved),
            remote_input: RemoteInput::default(),
            dimmer: Dimmer::default(),
            events: Events::new(),
            is_brightening: false,
            next_low_charge_look: Micros::ZERO,
        }
    }

    /// The app that is being played.
    pub fn running(&self) -> &RunningApp {
        self.host.running()
    }

    /// What it was last told of the hardware.
    pub fn vitals(&self) -> &Vitals {
        &self.vitals
    }

    /// The backlight's duty in percent; 0 when the panel should sleep.
    pub fn backlight_percent(&self) -> u8 {
        self.dimmer.backlight_percent(self.host.context.settings.brightness)
    }

    /// Whether playing a frame takes about half of the frame's time.
    pub fn is_cpu_bound(&self) -> bool {
        self.host.app().is_cpu_bound()
    }

    /// The question that is up. A remote's goes ahead of any other.
    fn question(&self) -> Option<Question> {
        match (&self.screen, self.remote.code()) {
            (Screen::LowBattery { .. }, _) => None,
            (_, Some(code)) => Some(Question::Pair { code }),
            (&Screen::Asking { question, .. }, None) => Some(question),
            (Screen::Orient(poses), None) => {
                matches!(poses.step(), PoseStep::CheckArrow(_)).then_some(Question::KeepMounting)
            }
            _ => None,
        }
    }

    fn update_battery_warning(&mut self) {
        let is_warning = matches!(self.screen, Screen::LowBattery { .. });
        match (self.vitals.cell_is_empty, is_warning) {
            (true, false) => self.screen = Screen::LowBattery { since: self.now },
            (false, true) => self.screen = Screen::App,
            _ => {}
        }
        let is_low = self.vitals.charge.is_some_and(|charge| charge.percent < LOW_CHARGE_PERCENT);
        if is_low && self.now >= self.next_low_charge_look {
            self.next_low_charge_look = self.now + SHOW_LOW_CHARGE_EVERY;
            self.host.context.face.notice(Stimulus::LowBattery);
        }
    }

    fn update_dimmer(&mut self) {
        // A toy that serves as a robot's face or as a sensor is in use, however still it stands.
        let is_needed = self.host.is_scripted()
            || self.vitals.is_streaming
            || self.question().is_some()
            || matches!(self.screen, Screen::LowBattery { .. });
        let may_stay_lit = self.vitals.has_host
            || self.vitals.charge.is_none()
            || self.host.context.settings.stays_awake;
        self.host.context.stays_lit = may_stay_lit;
        let is_on_show = matches!(self.screen, Screen::App) && self.host.app().plays_by_itself();
        if is_needed || (is_on_show && may_stay_lit) {
            self.dimmer.note_use();
        }
        let was_dark = self.dimmer.is_dark();
        self.dimmer.update(self.now, self.host.app().dark_after());
        if was_dark && !self.dimmer.is_dark() {
            self.host.context.face.notice(Stimulus::Woken);
        }
    }
}

impl Shell for PanelShell<'_> {
    type Picture = Scene;

    fn set_vitals(&mut self, vitals: Vitals) {
        self.vitals = vitals;
        self.vitals_text.update(&vitals);
    }

    fn set_button(&mut self, is_down: bool) {
        self.controls.button.is_down = is_down;
    }

    fn correct_axes(&self, samples: &mut [Sample]) {
        self.senses.orientation.correct(samples);
    }

    fn handle(&mut self, request: Request, sender: Sender) -> Result<(), Refusal> {
        self.carry_out(request)?;
        let can_choose = matches!(request, Request::Touch { .. } | Request::Shake(_));
        self.remote_input.is_from_radio |= can_choose && sender == Sender::Radio;
        self.dimmer.note_use();
        Ok(())
    }

    fn update(&mut self, now: Micros, samples: &mut [Sample], contact: Contact) {
        let dt_s = (now - self.now).as_secs_f32();
        // The first frame comes long after the boot, and its sound has not been heard yet.
        if self.now > Micros::ZERO {
            self.host.context.sounds.advance(now - self.now);
        }
        self.now = now;
        let mut felt = self.senses.feel(now, samples);
        if felt.has_moved {
            self.dimmer.note_use();
        }
        self.remote_input.add_motion(now, &mut felt);
        self.motion = felt.motion;
        self.events.clear();
        self.events.extend(felt.gestures.iter().copied().map(Event::Gesture));
        self.update_marked_answer();
        let stroke = self.follow_finger(dt_s, contact);
        self.follow_controls(dt_s, &felt);
        self.remote_input.is_from_radio = false;
        self.update_orienting(samples);
        self.update_battery_warning();
        self.remote.update(now);
        self.update_dimmer();

        let is_playing = matches!(self.state(), State::Play | State::GameOver);
        if is_playing {
            self.host.update(&felt.frame(dt_s, samples, stroke));
        }
        if self.host.shows_face() {
            self.host.context.face.update(dt_s, &felt.motion);
        }
    }

    fn draw(&self, scene: &mut Scene) {
        self.draw_screen(scene);
    }

    fn state(&self) -> State {
        match self.screen {
            Screen::LowBattery { since } if self.now - since >= WARNING_FOR => State::DeepSleep,
            Screen::LowBattery { .. } => State::LowBattery,
            _ if self.dimmer.is_dark() => State::Idle,
            _ if self.question().is_some() => State::Menu,
            Screen::Check => State::SelfTest,
            Screen::App if self.host.app().is_over() => State::GameOver,
            Screen::App => State::Play,
            Screen::Menu { .. }
            | Screen::Asking { .. }
            | Screen::Calibrate(_)
            | Screen::Orient(_) => State::Menu,
        }
    }

    fn frame_period(&self) -> Micros {
        if self.dimmer.is_dark() { DARK_PERIOD } else { FRAME_PERIOD }
    }

    fn needs_gyro(&self) -> bool {
        !self.dimmer.is_dark()
    }

    fn summary(&self) -> Summary {
        let context = &self.host.context;
        let app = self.host.app();
        Summary {
            mode: self.host.mode(),
            score: Some(app.score()),
            record: Some(context.record),
            expression: Some(app.expression().unwrap_or(context.face.expression())),
            settings: Some(context.settings),
            has_stuck_press: self.touch.long_press.is_stuck(),
        }
    }

    fn take_notice(&mut self) -> Option<Notice> {
        self.touch.event.take().map(Notice::Touch).or_else(|| self.notices.pop_front())
    }

    fn events(&self) -> &[Event] {
        &self.events
    }

    fn tone(&self) -> Option<Tone> {
        let context = &self.host.context;
        let can_sound = self.config.has_buzzer && !self.dimmer.is_dark();
        can_sound.then(|| context.sounds.tone(context.settings.volume))?
    }

    fn saved(&self) -> Option<Saved> {
        Some(Saved {
            record: self.host.context.record,
            bests: self.host.context.bests,
            mode: self.host.chosen_mode,
            calibration: self.touch.calibration,
            settings: self.host.settings_to_save(),
            offsets: self.senses.offsets(),
            mounting: self.senses.orientation.learned,
            was_mounting_offered: self.was_mounting_offered,
            is_radio_on: self.remote.is_radio_on(),
            bonds: *self.remote.bonds(),
        })
    }

    fn take_erase_request(&mut self) -> bool {
        core::mem::take(&mut self.wants_erase)
    }

    #[cold]
    fn forget_everything(&mut self) {
        let blank = Saved::default();
        self.senses = Senses::new(Orientation::new(self.config.sensor, None), blank.offsets);
        self.touch.calibration = None;
        self.was_mounting_offered = false;
        self.remote.forget_all();
        self.remote.switch_radio(self.now, false);
        self.host.load(&blank, None);
        self.host.chosen_mode = None;
        self.host.start(Mode::usual_on(&self.host.glass));
        self.host.context.sounds.play(Cue::Hello);
        self.app_started = self.now;
        self.screen = Screen::App;
    }

    fn is_quiet(&self) -> bool {
        let is_paused = matches!(self.state(), State::Menu | State::GameOver | State::Idle);
        let is_measuring = matches!(self.screen, Screen::Calibrate(_) | Screen::Orient(_));
        let is_pressed = self.touch.is_down() || self.controls.button.is_in_use();
        let is_sounding = self.config.has_buzzer && self.host.context.sounds.is_playing();
        is_paused && !is_measuring && !is_pressed && !is_sounding
    }

    fn remote(&mut self) -> Option<&mut Remote> {
        Some(&mut self.remote)
    }
}
