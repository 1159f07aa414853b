//! The matrix's shell: its self-test, its idling and its battery warning, around the tank or the
//! hourglass.
//!
//! ```text
//! boot -> self-test -> fill -> play <-> idle
//!                                \       /
//!                               low-battery -> deep-sleep
//! ```
//!
//! A charger or a USB host that comes during the low-battery warning starts the self-test again.
//! Check mode and the poses of `orient` are longer self-tests.

mod button;
mod drawing;
mod menu;
mod orient;
mod pictures;
mod rest;
mod self_test;

use core::ops::Range;

use tiltoy_apps::{Mode, Setting, Toys, hourglass::Hourglass, tank::LedTank};
use tiltoy_core::{Contact, Micros, Pixmap, Rng, Sample, Surface};
use tiltoy_motion::Reading;

use self::{button::Press, drawing::Drawing, menu::Menu, rest::Rest, self_test::Posing};
use crate::{
    BoardMounting, Button, Event, Health, Notice, Refusal, Request, Saved, Sender, Shell, State,
    Summary, Vitals, event::Events, injected::InjectedInput, orientation::Orientation,
    script_link::ScriptLink, senses::Senses, status::Notices, workload::WorkloadRun,
};

// As Particle Matrix is described.
const PLAY_PERIOD: Micros = Micros::millis(20);
const IDLE_PERIOD: Micros = Micros::millis(100);
const FULL_INTENSITY: u64 = 15;

// By taste, and so that play begins within 2 s.
const BOOT_FOR: Micros = Micros::millis(60);
const BLINK: Micros = Micros::millis(300);
const BLINKS: u32 = 5;
/// The warning is dim, since a bright one would pull an empty cell down further.
const WARNING_INTENSITY: u8 = 3;
/// Check mode shows the letter and the arrow in turn.
const CHECK_TURN: Micros = Micros::secs(2);
/// While the sensor is lost, a sign takes the liquid's place for this part of each period.
const NO_SENSOR_PERIOD: Micros = Micros::secs(5);
const NO_SENSOR_SIGN: Range<Micros> = Micros::millis(3100)..Micros::millis(3700);

/// What the matrix's shell needs to know of its board.
#[derive(Clone, Copy, Debug)]
pub struct LedConfig {
    /// The grid of LEDs.
    pub surface: Surface,
    /// Whether they can take any colour.
    pub has_colour: bool,
    /// Whether it starts in check mode.
    pub is_checking: bool,
    /// Whether it was bought whole.
    pub is_ready_made: bool,
    /// How the sensor is mounted. If that is not sure, the toy asks for the poses until it knows.
    pub sensor: BoardMounting,
}

impl LedConfig {
    /// LEDs that are on or off, on a board with nothing to set up.
    pub fn plain(surface: Surface) -> Self {
        Self {
            surface,
            has_colour: false,
            is_checking: false,
            is_ready_made: false,
            sensor: BoardMounting::ALIGNED,
        }
    }
}

/// The matrix, apart from its hardware.
pub struct LedShell {
    config: LedConfig,
    tank: LedTank,
    /// While it is the mode.
    hourglass: Option<Hourglass>,
    /// Only its settings change here. The rest is as it was loaded.
    saved: Saved,
    senses: Senses,
    vitals: Vitals,
    state: State,
    entered: Micros,
    now: Micros,
    rest: Rest,
    is_dark: bool,
    menu: Menu,
    button: Button,
    press: Press,
    is_button_down: bool,
    is_checking: bool,
    posing: Posing,
    injected: InjectedInput,
    workload: Option<WorkloadRun>,
    drawing: Option<Drawing>,
    script_link: ScriptLink,
    events: Events,
    notices: Notices,
}

impl LedShell {
    /// At boot. In check mode it stays in the self-test.
    pub fn new(config: LedConfig, saved: &Saved, seed: u64) -> Self {
        let senses = new_senses(&config, saved);
        let knows_up = config.sensor.is_sure || senses.orientation.learned.is_some();
        let mut shell = Self {
            config,
            tank: LedTank::new(&config.surface, config.has_colour, Rng::new(seed)),
            hourglass: None,
            saved: *saved,
            senses,
            vitals: Vitals::default(),
            state: State::Boot,
            entered: Micros::ZERO,
            now: Micros::ZERO,
            rest: Rest::default(),
            is_dark: false,
            menu: Menu::default(),
            button: Button::default(),
            press: Press::Nothing,
            is_button_down: false,
            is_checking: false,
            posing: if knows_up { Posing::No } else { Posing::Due },
            injected: InjectedInput::default(),
            workload: None,
            drawing: None,
            script_link: ScriptLink::NONE,
            events: Events::new(),
            notices: Notices::new(),
        };
        shell.follow_setting(Setting::LedMode);
        if config.is_checking {
            shell.set_checking(true);
        }
        shell
    }

    /// Its liquid.
    pub fn tank(&self) -> &LedTank {
        &self.tank
    }

    /// How the hardware is doing, as it was last told.
    pub fn vitals(&self) -> &Vitals {
        &self.vitals
    }

    /// Whether every LED is off, to save power.
    pub fn is_dark(&self) -> bool {
        self.is_dark
    }

    /// How bright the LEDs are, from 0 to 15. Idle ramps down by one step a frame.
    pub fn intensity(&self) -> u8 {
        let least = *Setting::Brightness.row().values.range().start();
        let above_least = self.saved.settings.get(Setting::Brightness) - least;
        let chosen = u64::from(above_least) * FULL_INTENSITY / u64::from(100 - least);
        let idle_frames = self.time_in_state().0 / IDLE_PERIOD.0;
        match self.state {
            State::Idle => chosen.saturating_sub(idle_frames) as u8,
            State::LowBattery => WARNING_INTENSITY,
            _ => chosen as u8,
        }
    }

    /// Whether the picture is the liquid or the hourglass, and no sign, test, menu or drawing.
    pub fn shows_its_mode(&self) -> bool {
        let in_period = Micros(self.now.0 % NO_SENSOR_PERIOD.0);
        let shows_sign = self.vitals.imu == Health::Fault && NO_SENSOR_SIGN.contains(&in_period);
        let is_covered = shows_sign || self.drawing.is_some() || self.menu.page.is_some();
        self.is_playing() && !is_covered && !self.is_dark
    }

    /// A change of mode or of minutes starts the hourglass afresh.
    fn follow_setting(&mut self, setting: Setting) {
        let settings = &self.saved.settings;
        if matches!(setting, Setting::LedMode | Setting::Minutes) {
            let minutes = settings.get(Setting::Minutes);
            let is_hourglass = settings.pick(Setting::LedMode, &[false, true]);
            self.hourglass =
                is_hourglass.then(|| Hourglass::new(self.config.surface.size, minutes));
        }
        self.rest.note_handling(self.now);
    }

    /// The hourglass keeps its time under whatever covers it.
    fn play(&mut self, span: Micros, samples: &[Sample], motion: &Reading) {
        self.tank.push_samples(samples);
        if self.is_playing()
            && !self.is_dark
            && (self.hourglass.is_none() || self.tank.is_filling())
        {
            self.tank.step(span);
        }
        let has_started = self.is_playing();
        if let Some(hourglass) = self.hourglass.as_mut().filter(|_| has_started) {
            hourglass.step(span, motion.gravity());
        }
    }

    fn next_state(&self) -> State {
        let lasted = self.time_in_state();
        let is_still = self.rest.is_dim(self.now) || self.is_dark;
        let is_held = self.is_checking || matches!(self.posing, Posing::Now(..));
        match self.state {
            State::Boot if lasted >= BOOT_FOR => State::SelfTest,
            State::SelfTest | State::Play | State::Idle if self.vitals.cell_is_empty => {
                State::LowBattery
            }
            State::SelfTest if lasted >= self.letter_lasts() && !is_held => State::Fill,
            State::Fill if !self.tank.is_filling() => State::Play,
            State::Play if is_still => State::Idle,
            State::Idle if !is_still => State::Play,
            State::LowBattery if !self.vitals.cell_is_empty => State::SelfTest,
            State::LowBattery if lasted >= BLINK * 2 * BLINKS => State::DeepSleep,
            state => state,
        }
    }

    fn enter(&mut self, state: State) {
        self.state = state;
        self.entered = self.now;
        if let Posing::Now(..) = self.posing {
            self.posing = Posing::No;
        }
        if state == State::Fill {
            self.tank.refill();
        }
    }

    fn is_playing(&self) -> bool {
        matches!(self.state, State::Fill | State::Play | State::Idle)
    }

    fn log(&mut self, notice: Notice) {
        self.notices.push_back(notice).ok();
    }

    fn time_in_state(&self) -> Micros {
        self.now - self.entered
    }
}

fn new_senses(config: &LedConfig, saved: &Saved) -> Senses {
    Senses::new(Orientation::new(config.sensor, saved.mounting), saved.offsets)
}

impl Shell for LedShell {
    type Picture = Pixmap;

    fn toy(&self) -> Toys {
        if self.config.has_colour { Toys::ColourMatrix } else { Toys::PlainMatrix }
    }

    fn set_vitals(&mut self, vitals: Vitals) {
        self.vitals = vitals;
    }

    fn set_buttons(&mut self, levels: crate::ButtonLevels) {
        self.is_button_down = levels.main;
    }

    fn correct_axes(&self, samples: &mut [Sample]) {
        self.senses.orientation.correct(samples);
    }

    fn handle(&mut self, request: Request, sender: Sender) -> Result<(), Refusal> {
        match request {
            Request::Check(on) => self.set_checking(on),
            Request::Orient => self.start_poses()?,
            Request::AnswerOrient(yes) => self.answer_poses(yes)?,
            Request::Tilt(fall_g) => self.injected.tilt(self.now, fall_g),
            Request::Set(setting, value) => {
                self.saved.settings.set(setting, value);
                self.follow_setting(setting);
            }
            Request::Workload(_) => {
                self.workload = Some(WorkloadRun::new(self.now));
                self.hourglass = None;
                self.drawing = None;
            }
            Request::Draw(hex) => {
                let size = self.config.surface.size;
                self.drawing = hex.map(|hex| Drawing::parse(hex, size)).transpose()?;
                self.script_link.note_command(self.now, sender, &self.vitals);
                // The poses must not cover a script's picture.
                self.posing = Posing::No;
            }
            _ => return Err(Refusal::NotOnTheMatrix),
        }
        Ok(())
    }

    fn update(&mut self, now: Micros, samples: &mut [Sample], _contact: Contact) {
        let span = now - self.now;
        self.now = now;
        let sensed = self.senses.push_samples(now, samples);
        self.events.clear();
        self.events.extend(sensed.gestures.iter().copied().map(Event::Gesture));
        if let Some(result) = self.workload.as_mut().and_then(|it| it.step(now, &mut self.injected))
        {
            self.workload = None;
            self.follow_setting(Setting::LedMode);
            self.log(result);
        }
        let injected_up = self.injected.up(now);
        if let Some(up) = injected_up {
            samples.iter_mut().for_each(|sample| sample.accel_g = up);
        }
        let motion = Reading { up: injected_up.unwrap_or(sensed.motion.up), ..sensed.motion };
        self.rest.note_gestures(now, &sensed.gestures);
        if sensed.has_moved
            || injected_up.is_some()
            || !matches!(self.state, State::Play | State::Idle)
        {
            self.rest.note_handling(now);
        }
        // A drawing keeps the LEDs bright, which would empty a cell.
        self.drawing.take_if(|_| self.script_link.has_ended(now, &self.vitals, false));
        if self.drawing.is_some() || self.hourglass.as_ref().is_some_and(Hourglass::is_running) {
            self.rest.note_need(now);
        }
        self.update_button();
        self.update_poses(samples, &sensed.gestures);
        // With no sensor, nothing could wake it.
        let may_go_dark = self.config.has_colour && self.vitals.imu == Health::Ok;
        self.is_dark = may_go_dark && self.rest.is_dark(now, self.vitals.has_host);
        self.play(span, samples, &motion);
        let next = self.next_state();
        if next != self.state {
            self.enter(next);
        }
    }

    fn draw(&self, picture: &mut Pixmap) {
        *picture = Pixmap::dark(self.config.surface.size);
        let motion = self.senses.reading();
        if let Posing::Now(poses, _) = &self.posing {
            return orient::draw(poses, &motion, picture);
        }
        let is_odd_turn = |turn: Micros| self.time_in_state().0 / turn.0 % 2 == 1;
        match self.state {
            State::SelfTest if is_odd_turn(CHECK_TURN) => {
                pictures::draw_arrow(-motion.gravity(), picture);
            }
            State::SelfTest if self.is_checking || self.letter_lasts() > Micros::ZERO => {
                pictures::draw(pictures::LETTER_F, picture);
            }
            State::LowBattery if !is_odd_turn(BLINK) => {
                pictures::draw(pictures::EMPTY_BATTERY, picture);
            }
            _ if !self.is_playing() || self.is_dark => {}
            _ if let Some(drawing) = &self.drawing => drawing.draw(picture),
            _ if let Some(page) = self.menu.page => menu::draw(page, &self.saved.settings, picture),
            _ if !self.shows_its_mode() => pictures::draw(pictures::NO_SENSOR, picture),
            _ if let Some(hourglass) = &self.hourglass => hourglass.draw(picture),
            _ => self.tank.draw(&self.saved.settings, picture),
        }
    }

    fn state(&self) -> State {
        self.state
    }

    fn frame_period(&self) -> Micros {
        if self.state == State::Idle { IDLE_PERIOD } else { PLAY_PERIOD }
    }

    fn needs_gyro(&self) -> bool {
        false
    }

    fn summary(&self) -> Summary {
        Summary {
            mode: Mode::OF_MATRIX,
            score: None,
            best: None,
            expression: None,
            settings: self.saved.settings,
            hourglass_left_s: self.hourglass.as_ref().map(|it| it.time_left().as_secs_f32()),
            has_stuck_press: false,
        }
    }

    fn forget_everything(&mut self) {
        self.saved = Saved::default();
        self.senses = new_senses(&self.config, &self.saved);
        self.follow_setting(Setting::LedMode);
        self.posing = Posing::No;
    }

    fn saved(&self) -> Option<Saved> {
        let (offsets, mounting) = (self.senses.offsets(), self.senses.orientation.learned);
        self.config.has_colour.then_some(Saved { offsets, mounting, ..self.saved })
    }

    fn is_quiet(&self) -> bool {
        self.state == State::Idle
    }

    fn events(&self) -> &[Event] {
        &self.events
    }

    fn sensor(&self) -> crate::SensorReport {
        self.senses.report()
    }

    fn take_notice(&mut self) -> Option<Notice> {
        self.notices.pop_front()
    }
}
