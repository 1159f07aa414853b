//! The matrix's shell: its self-test, its idling and its battery warning, around the tank.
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
mod orient;
mod pictures;
mod script;

use core::ops::Range;

use button::{Button, Press};
use script::Script;
use tiltoy_core::{Contact, Micros, Pixmap, Rng, Sample, Surface};
use tiltoy_motion::{Gesture, Reading};

use super::{
    BoardMounting, Event, Health, Notice, Refusal, Request, Sender, SensorOffsets, Shell, State,
    Summary, Vitals,
    event::Events,
    orientation::{Orientation, PoseStep, Poses},
    senses::Senses,
    status::Notices,
};
use crate::{App, Context, Limits, Mode, Stroke, tank::Tank};

// As Particle Matrix is described.
const PLAY_PERIOD: Micros = Micros::millis(20);
const IDLE_PERIOD: Micros = Micros::millis(100);
const IDLE_AFTER: Micros = Micros::secs(30);
const FULL_INTENSITY: u8 = 15;

// By taste, and so that play begins within 2 s.
const BOOT_FOR: Micros = Micros::millis(60);
const SELF_TEST_FOR: Micros = Micros::millis(640);
const BLINK: Micros = Micros::millis(300);
const BLINKS: u32 = 5;
/// The warning is dim, since a bright one would pull an empty cell down further.
const WARNING_INTENSITY: u8 = 3;
/// Check mode shows the letter and the arrow in turn.
const CHECK_TURN: Micros = Micros::secs(2);
/// After showing each twice, it asks once for the poses.
const CHECK_POSES_AFTER: Micros = Micros::secs(8);
/// While the sensor is lost, a sign takes the liquid's place for this part of each period.
const NO_SENSOR_PERIOD: Micros = Micros::secs(5);
const NO_SENSOR_SIGN: Range<Micros> = Micros::millis(3100)..Micros::millis(3700);

const CHECK_ADVICE: &[&str] = &[
    "the F must read right; if not, change leds.swap_xy, mirror_x and mirror_y",
    "then the arrow must point to the sky; if not, change imu.x and imu.y",
    "battery_mv in `status` must match a meter; if not, change battery.trim",
];

const COLOUR_CHECK_ADVICE: &[&str] = &[
    "if every second row of the F is backwards, change leds.snaking",
    "its top must be red, its middle bar green and its stem blue; if not, change leds.order",
];

/// What the matrix's shell needs to know of its board.
#[derive(Clone, Copy, Debug)]
pub struct LedConfig {
    /// The grid of LEDs.
    pub surface: Surface,
    /// Whether they can take any colour.
    pub has_colour: bool,
    /// Whether it starts in check mode.
    pub is_checking: bool,
    /// How the sensor is mounted. If that is not sure, the toy asks for the poses at each start.
    pub sensor: BoardMounting,
}

impl LedConfig {
    /// LEDs that are on or off, on a board with nothing to set up.
    pub fn plain(surface: Surface) -> Self {
        Self { surface, has_colour: false, is_checking: false, sensor: BoardMounting::ALIGNED }
    }
}

/// The matrix, apart from its hardware.
pub struct LedShell {
    tank: Tank,
    context: Context,
    senses: Senses,
    state: State,
    entered: Micros,
    now: Micros,
    last_moved: Micros,
    cell_is_empty: bool,
    is_sensor_lost: bool,
    button: Button,
    is_button_down: bool,
    config: LedConfig,
    is_checking: bool,
    /// Whether the self-test is yet to lead to the poses.
    are_poses_due: bool,
    poses: Option<Poses>,
    /// What the log last said of them.
    pose_advice: &'static str,
    /// As the last frame felt it, for the arrow.
    motion: Reading,
    script: Script,
    events: Events,
    notices: Notices,
}

impl LedShell {
    /// At boot. In check mode it stays in the self-test.
    pub fn new(config: LedConfig, seed: u64) -> Self {
        let mut shell = Self {
            tank: Tank::new(&config.surface, config.has_colour, Rng::new(seed)),
            context: Context::new(config.surface, Limits::default(), seed),
            senses: new_senses(&config),
            state: State::Boot,
            entered: Micros::ZERO,
            now: Micros::ZERO,
            last_moved: Micros::ZERO,
            cell_is_empty: false,
            is_sensor_lost: false,
            button: Button::new(),
            is_button_down: false,
            config,
            is_checking: false,
            are_poses_due: !config.sensor.is_sure,
            poses: None,
            pose_advice: "",
            motion: Reading::UPRIGHT,
            script: Script::default(),
            events: Events::new(),
            notices: Notices::new(),
        };
        if config.is_checking {
            shell.set_checking(true);
        }
        shell
    }

    /// Its app.
    pub fn tank(&self) -> &Tank {
        &self.tank
    }

    /// How bright the LEDs are, from 0 to 15. Idle ramps down by one step a frame.
    pub fn intensity(&self) -> u8 {
        let idle_frames = self.time_in_state().0 / IDLE_PERIOD.0;
        match self.state {
            State::Idle => u64::from(FULL_INTENSITY).saturating_sub(idle_frames) as u8,
            State::LowBattery => WARNING_INTENSITY,
            _ => FULL_INTENSITY,
        }
    }

    /// Whether the picture is the liquid, and no sign, test or drawing.
    pub fn shows_liquid(&self) -> bool {
        let in_period = Micros(self.now.0 % NO_SENSOR_PERIOD.0);
        let shows_sign = self.is_sensor_lost && NO_SENSOR_SIGN.contains(&in_period);
        self.runs_tank() && !shows_sign && !self.script.is_drawing()
    }

    fn next_state(&self) -> State {
        let lasted = self.time_in_state();
        let is_still = self.now - self.last_moved >= IDLE_AFTER;
        let is_held = self.is_checking || self.poses.is_some();
        match self.state {
            State::Boot if lasted >= BOOT_FOR => State::SelfTest,
            State::SelfTest | State::Play | State::Idle if self.cell_is_empty => State::LowBattery,
            State::SelfTest if lasted >= SELF_TEST_FOR && !is_held => State::Fill,
            State::Fill if !self.tank.is_filling() => State::Play,
            State::Play if is_still => State::Idle,
            State::Idle if !is_still => State::Play,
            State::LowBattery if !self.cell_is_empty => State::SelfTest,
            State::LowBattery if lasted >= BLINK * 2 * BLINKS => State::DeepSleep,
            state => state,
        }
    }

    fn enter(&mut self, state: State) {
        self.state = state;
        self.entered = self.now;
        self.poses = None;
        if state == State::Fill {
            self.tank.start(&mut self.context);
        }
    }

    fn runs_tank(&self) -> bool {
        matches!(self.state, State::Fill | State::Play | State::Idle)
    }

    fn set_checking(&mut self, is_checking: bool) {
        self.is_checking = is_checking;
        self.are_poses_due = is_checking;
        self.poses = None;
        if !is_checking {
            return;
        }
        let colour_advice = if self.config.has_colour { COLOUR_CHECK_ADVICE } else { &[] };
        for advice in colour_advice.iter().chain(CHECK_ADVICE) {
            self.log(Notice::Advice(advice));
        }
        if self.runs_tank() {
            self.enter(State::SelfTest);
        }
    }

    fn start_orienting(&mut self) -> Result<(), Refusal> {
        if self.cell_is_empty {
            return Err(Refusal::BatteryEmpty);
        }
        self.enter(State::SelfTest);
        self.are_poses_due = false;
        self.poses = Some(self.senses.orientation.ask_for_poses(self.now));
        self.pose_advice = "";
        Ok(())
    }

    fn update_orienting(&mut self, samples: &[Sample], gestures: &[Gesture]) {
        let wait = if self.is_checking { CHECK_POSES_AFTER } else { SELF_TEST_FOR };
        let has_waited = self.state == State::SelfTest && self.time_in_state() >= wait;
        if self.are_poses_due && has_waited && !self.is_sensor_lost {
            self.start_orienting().ok();
        }
        let Some(poses) = &mut self.poses else { return };
        poses.update(self.now, samples);
        let says_yes = match poses.step() {
            PoseStep::Hold(_) => Gesture::Tapped,
            PoseStep::CheckArrow(_) => Gesture::Shaken,
        };
        let advice = orient::advice(poses);
        if poses.has_given_up(self.now) {
            self.answer_poses(false).ok();
        } else if gestures.contains(&says_yes) {
            self.answer_poses(true).ok();
        } else if advice != self.pose_advice {
            self.pose_advice = advice;
            self.log(Notice::Orienting(advice));
        }
    }

    fn answer_poses(&mut self, yes: bool) -> Result<(), Refusal> {
        let poses = self.poses.as_mut().ok_or(Refusal::NotOrienting)?;
        if !yes {
            self.poses = None;
            self.log(Notice::Orienting(orient::GIVEN_UP_ADVICE));
        } else if let Some(correction) = poses.confirm() {
            self.poses = None;
            for line in self.senses.learn(correction) {
                self.log(line);
            }
        }
        Ok(())
    }

    fn update_button(&mut self) {
        let Some(press) = self.button.update(self.now, self.is_button_down) else { return };
        self.last_moved = self.now;
        if press == Press::Begun && self.runs_tank() {
            self.tank.press_button();
        } else if let (Press::Begun, Some(poses)) = (press, &self.poses) {
            self.answer_poses(matches!(poses.step(), PoseStep::CheckArrow(_))).ok();
        } else if press == Press::Long || self.is_checking {
            self.start_orienting().ok();
        }
    }

    fn log(&mut self, notice: Notice) {
        self.notices.push_back(notice).ok();
    }

    fn time_in_state(&self) -> Micros {
        self.now - self.entered
    }
}

fn new_senses(config: &LedConfig) -> Senses {
    Senses::new(Orientation::new(config.sensor, None), SensorOffsets::default())
}

impl Shell for LedShell {
    type Picture = Pixmap;

    fn set_vitals(&mut self, vitals: Vitals) {
        self.cell_is_empty = vitals.cell_is_empty;
        self.is_sensor_lost = vitals.imu == Health::Fault;
    }

    fn set_button(&mut self, is_down: bool) {
        self.is_button_down = is_down;
    }

    fn correct_axes(&self, samples: &mut [Sample]) {
        self.senses.orientation.correct(samples);
    }

    fn handle(&mut self, request: Request, _sender: Sender) -> Result<(), Refusal> {
        match request {
            Request::Check(on) => self.set_checking(on),
            Request::Orient => self.start_orienting()?,
            Request::AnswerOrient(yes) => self.answer_poses(yes)?,
            Request::Tilt(fall_g) => self.script.tilt(self.now, fall_g),
            Request::Draw(hex) => {
                self.script.set_drawing(hex, self.config.surface.size)?;
                // The poses must not cover a script's picture.
                self.are_poses_due = false;
                self.poses = None;
            }
            _ => return Err(Refusal::NotOnTheMatrix),
        }
        Ok(())
    }

    fn update(&mut self, now: Micros, samples: &mut [Sample], _contact: Contact) {
        let dt_s = (now - self.now).as_secs_f32();
        self.now = now;
        let felt = self.senses.feel(now, samples);
        self.motion = felt.motion;
        self.events.clear();
        self.events.extend(felt.gestures.iter().copied().map(Event::Gesture));
        self.script.overrule(now, samples);
        if felt.has_moved || self.state == State::Fill || self.script.is_active(now) {
            self.last_moved = now;
        }
        self.update_button();
        self.update_orienting(samples, &felt.gestures);
        if self.runs_tank() {
            self.tank.update(&felt.frame(dt_s, samples, Stroke::None), &mut self.context);
        } else {
            self.tank.feel(samples);
        }
        let next = self.next_state();
        if next != self.state {
            self.enter(next);
        }
    }

    fn draw(&self, picture: &mut Pixmap) {
        *picture = Pixmap::dark(self.config.surface.size);
        if let Some(poses) = &self.poses {
            return orient::draw(poses, &self.motion, picture);
        }
        let is_odd_turn = |turn: Micros| self.time_in_state().0 / turn.0 % 2 == 1;
        match self.state {
            State::SelfTest if is_odd_turn(CHECK_TURN) => {
                pictures::draw_arrow(-self.motion.gravity(), picture);
            }
            State::SelfTest => pictures::draw(pictures::LETTER_F, picture),
            State::LowBattery if !is_odd_turn(BLINK) => {
                pictures::draw(pictures::EMPTY_BATTERY, picture);
            }
            _ if self.runs_tank() && self.script.is_drawing() => self.script.draw(picture),
            _ if self.shows_liquid() => self.tank.draw(&self.context, picture),
            _ if self.runs_tank() => pictures::draw(pictures::NO_SENSOR, picture),
            _ => {}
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
            mode: Mode::Liquid,
            score: None,
            record: None,
            expression: None,
            settings: None,
            has_stuck_press: false,
        }
    }

    fn forget_everything(&mut self) {
        self.senses = new_senses(&self.config);
        self.poses = None;
    }

    fn events(&self) -> &[Event] {
        &self.events
    }

    fn take_notice(&mut self) -> Option<Notice> {
        self.notices.pop_front()
    }
}
