//! The companion, apart from its chips: which screen is up, and what is played on it.

mod commands;
mod look;
mod playthings;
mod presses;

use glam::{Vec2, vec2};
use tiltoy_base::{Effort, Micros, Rng, Sample};
use tiltoy_console::{Health, Mode, State};
use tiltoy_drivers::Contact;
use tiltoy_face::{Expression, Face, Laser, Layout, Stimulus};
use tiltoy_motion::{Gesture, Gestures, Reading, Stillness, Tracker};
use tiltoy_physics::Ball;
use tiltoy_power::Charge;
use tiltoy_wiring::{PanelKind, Wiring};

use self::playthings::InPlay;
pub use self::playthings::{Limits, Playthings};
use crate::{
    Calibration, Kind, Wakefulness,
    balls::Balls,
    game::Game,
    puppet::Puppet,
    sandbox,
    saved::{Moment, Saved},
    touch::{Calibrator, Finger, Stroke},
    ui::question::Question,
};

/// With no sample for this long, the last one's shake and spin are no longer believed.
const STALE_AFTER: Micros = Micros::millis(100);
/// How long the warning of an empty cell stays up (taste).
const WARNING_FOR: Micros = Micros::secs(3);
/// Under this charge the face shows it, now and then (taste).
const HUNGRY_PERCENT: u8 = 10;
const HUNGRY_EVERY: Micros = Micros::secs(45);

/// More balls than this take over a quarter of a frame to step (modelled).
const HEAVY_BALLS: usize = 75;

const MOOD_EYES: Layout = Layout::mood_eyes(vec2(275.0, 70.0));
const RESULT_FACE: Layout = Layout::face_at(vec2(160.0, 128.0), 60.0);

/// Reading gestures from one sample, and one frame's touch, timers and moods.
const SAMPLE_EFFORT: Effort = Effort(600);
const FRAME_EFFORT: Effort = Effort(8_500);

/// How a run begins.
#[derive(Clone, Copy, Debug, Default)]
pub struct Start {
    /// All chance follows from it.
    pub seed: u64,
    /// Round panels show the eyes whatever this is.
    pub mode: Mode,
    /// Balls in the sandbox, in place of the saved number until that is changed.
    pub balls: Option<u8>,
}

/// What the run loop knows of the hardware.
#[derive(Clone, Copy, Debug, Default)]
pub struct Vitals {
    /// `None` without a cell.
    pub charge: Option<Charge>,
    /// The gauge's verdict.
    pub cell_is_empty: bool,
    /// Frames in the last second.
    pub fps: u8,
    /// The motion sensor.
    pub imu: Health,
    /// The panel.
    pub display: Health,
    /// The touch controller.
    pub touch: Health,
    /// The saved-data partition.
    pub storage: Health,
    /// Whether this build has a radio.
    pub has_radio: bool,
    /// Whether someone is reading the motion stream, which needs the gyro.
    pub is_streaming: bool,
}

enum Screen {
    Play,
    Menu,
    ConfirmReset,
    Calibrate(Calibrator),
    Check,
    LowBattery { since: Micros },
}

/// A Bluetooth remote, and whether it may play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Remote {
    Absent,
    Asking { since: Micros },
    Admitted,
    Rejected,
}

/// The whole companion. In each frame: [`Toy::feel`] each sample, [`Toy::update`], [`Toy::draw`].
pub struct Toy<'a> {
    /// Kept up to date by the run loop.
    pub vitals: Vitals,
    things: &'a mut Playthings,
    saved: Saved,
    rng: Rng,
    is_round: bool,
    limits: Limits,
    nominal_calibration: Calibration,
    starting_balls: Option<u8>,

    now: Micros,
    mode: Mode,
    screen: Screen,
    game: Game,
    face: Face,
    held_expression: Option<Expression>,
    laser: Option<Laser>,
    next_hunger: Micros,

    tracker: Tracker,
    gestures: Gestures,
    stillness: Stillness,
    last_sample: Micros,
    reading: Reading,
    finger: Finger,
    stroke: Stroke,
    deaf_until: Micros,
    puppet: Puppet,
    is_disturbed: bool,
    last_disturbed: Micros,
    wakefulness: Wakefulness,

    pub(crate) radio_on: bool,
    pub(crate) remote: Remote,
}

impl<'a> Toy<'a> {
    /// A toy that is already playing.
    pub fn new(wiring: &Wiring, things: &'a mut Playthings, saved: Saved, start: Start) -> Self {
        let mut rng = Rng::new(start.seed);
        let film = wiring.panel().and_then(|panel| panel.touch);
        let is_round = wiring.panel().is_some_and(|panel| panel.kind == PanelKind::Gc9a01Pair);
        let mut toy = Self {
            vitals: Vitals::default(),
            things,
            saved,
            is_round,
            limits: Limits::of(wiring.chip),
            nominal_calibration: Calibration::nominal(
                film.map(|film| film.orientation).unwrap_or_default(),
            ),
            starting_balls: start.balls,
            now: Micros::ZERO,
            mode: start.mode,
            screen: if wiring.check { Screen::Check } else { Screen::Play },
            game: Game::new(rng.fork()),
            face: Face::new(rng.fork()),
            held_expression: None,
            laser: None,
            next_hunger: Micros::ZERO,
            tracker: Tracker::new(),
            gestures: Gestures::new(),
            stillness: Stillness::new(),
            last_sample: Micros::ZERO,
            reading: Reading::UPRIGHT,
            finger: Finger::default(),
            stroke: Stroke::None,
            deaf_until: Micros::ZERO,
            puppet: Puppet::default(),
            is_disturbed: false,
            last_disturbed: Micros::ZERO,
            wakefulness: Wakefulness::Bright,
            radio_on: false,
            remote: Remote::Absent,
            rng,
        };
        toy.begin(if is_round { Mode::Eyes } else { start.mode });
        toy
    }

    /// Takes one sample of the sensor.
    pub fn feel(&mut self, sample: &Sample) -> Effort {
        self.last_sample = self.now;
        self.is_disturbed |= self.stillness.feel(sample);
        let effort = self.tracker.update(sample);
        self.gestures
            .update(sample, &self.tracker.reading())
            .for_each(|gesture| self.notice(gesture));
        effort + SAMPLE_EFFORT
    }

    /// Plays up to `now`, with this frame's poll of the touch controller.
    pub fn update(&mut self, now: Micros, contact: Contact) -> Effort {
        let dt_s = (now - core::mem::replace(&mut self.now, now)).as_secs_f32();
        let mut reading = self.tracker.reading();
        if now - self.last_sample > STALE_AFTER {
            reading = Reading { up: reading.up, ..Reading::UPRIGHT };
        }
        self.reading = self.puppet.over(now, reading);
        self.follow_finger(dt_s, contact);
        self.mind_the_cell();
        self.mind_the_remote();
        self.mind_the_light();

        let is_playing = matches!(self.screen, Screen::Play)
            && self.question().is_none()
            && self.wakefulness != Wakefulness::Dark;
        let effort = if is_playing { self.play(dt_s) } else { Effort::default() };
        self.animate_face(dt_s);
        effort + FRAME_EFFORT
    }

    fn play(&mut self, dt_s: f32) -> Effort {
        let (count, reading) = (self.ball_count(), &self.reading);
        match &mut self.things.0 {
            InPlay::Balls(balls) if self.mode == Mode::Game => {
                let effort = self.game.update(balls, dt_s, self.stroke, reading);
                self.saved.record = self.saved.record.max(self.game.score());
                self.game.take_news().into_iter().for_each(|news| self.face.notice(news));
                effort
            }
            InPlay::Balls(balls) => {
                let (size, most) = (self.saved.settings.size, self.limits.balls);
                sandbox::handle(balls, self.stroke, count, size, most, &mut self.rng);
                balls.advance(dt_s, reading)
            }
            InPlay::Liquid(liquid) => {
                liquid.advance(dt_s, reading.gravity(), reading.push(), self.stroke.position())
            }
            InPlay::Nothing => {
                let layout = self.layout();
                match &mut self.laser {
                    Some(laser) => {
                        if matches!(self.stroke, Stroke::Press(_)) {
                            laser.trigger();
                        }
                        laser.update(dt_s, &self.reading, &mut self.face, &layout);
                    }
                    None => self.face.touch(self.stroke.position(), &layout),
                }
                Effort::default()
            }
        }
    }

    /// Starts a mode afresh.
    fn begin(&mut self, mode: Mode) {
        (self.mode, self.laser) = (mode, None);
        self.finger.ignore_rest();
        self.stroke = Stroke::None;
        match mode {
            Mode::Game | Mode::Sandbox => self.things.put_out_balls(),
            Mode::Liquid => self.things.put_out_liquid(),
            Mode::Eyes => self.things.0 = InPlay::Nothing,
        }
        let (count, size) = (self.ball_count(), self.saved.settings.size);
        match &mut self.things.0 {
            InPlay::Balls(balls) if mode == Mode::Game => self.game.start(balls, self.saved.record),
            InPlay::Balls(balls) => sandbox::fill(balls, count, size, &mut self.rng),
            InPlay::Liquid(liquid) => liquid.reset(self.limits.particles, &mut self.rng),
            InPlay::Nothing => {}
        }
    }

    fn ball_count(&self) -> u8 {
        self.starting_balls.unwrap_or(self.saved.settings.balls).min(self.limits.balls)
    }

    /// Other modes are played by shaking and spinning, which the face should not hold against anyone.
    fn notice(&mut self, gesture: Gesture) {
        if self.mode == Mode::Eyes {
            self.face.notice(gesture);
        }
    }

    fn animate_face(&mut self, dt_s: f32) {
        let (is_game, is_over) = (self.mode == Mode::Game, self.is_game_over());
        let verdict =
            if self.game.beat_record() { Expression::Starstruck } else { Expression::Angry };
        self.face.show(self.held_expression.or(is_over.then_some(verdict)));
        self.face.set_impatience(if is_game && !is_over { self.game.impatience() } else { 0.0 });
        if let Some(at) = self.stroke.position().filter(|_| is_game) {
            self.face.look_at(at, &self.layout());
        }
        self.face.update(dt_s, &self.reading);
    }

    fn layout(&self) -> Layout {
        match self.mode {
            _ if self.is_round => Layout::ROUND_PANELS,
            Mode::Game if self.game.is_over() => RESULT_FACE,
            Mode::Game => MOOD_EYES,
            _ => Layout::SCREEN,
        }
    }

    fn mind_the_cell(&mut self) {
        if self.vitals.cell_is_empty && !matches!(self.screen, Screen::LowBattery { .. }) {
            self.screen = Screen::LowBattery { since: self.now };
        }
        if self.vitals.charge.is_some_and(|charge| charge.percent < HUNGRY_PERCENT)
            && self.now >= self.next_hunger
        {
            self.next_hunger = self.now + HUNGRY_EVERY;
            self.face.notice(Stimulus::LowBattery);
        }
    }

    fn mind_the_light(&mut self) {
        // A toy that serves as a robot's face or as a sensor is in use, however still it stands.
        let is_needed = self.held_expression.is_some()
            || self.vitals.is_streaming
            || self.question().is_some()
            || matches!(self.screen, Screen::LowBattery { .. });
        if core::mem::take(&mut self.is_disturbed) || is_needed {
            self.last_disturbed = self.now;
        }
        let wakefulness = Wakefulness::after(self.now - self.last_disturbed, self.mode);
        if core::mem::replace(&mut self.wakefulness, wakefulness) == Wakefulness::Dark
            && wakefulness != Wakefulness::Dark
        {
            self.face.notice(Stimulus::Woken);
        }
    }

    fn question(&self) -> Option<Question> {
        match (&self.screen, self.remote) {
            (Screen::LowBattery { .. }, _) => None,
            (_, Remote::Asking { .. }) => Some(Question::AdmitRemote),
            (Screen::ConfirmReset, _) => Some(Question::ResetRecord),
            _ => None,
        }
    }

    fn is_game_over(&self) -> bool {
        self.mode == Mode::Game && self.game.is_over()
    }

    /// Where it is in its life.
    pub fn state(&self) -> State {
        match self.screen {
            Screen::LowBattery { since } if self.now - since >= WARNING_FOR => State::DeepSleep,
            Screen::LowBattery { .. } => State::LowBattery,
            _ if self.wakefulness == Wakefulness::Dark => State::Idle,
            _ if self.question().is_some() => State::Menu,
            Screen::Check => State::SelfTest,
            Screen::Play if self.is_game_over() => State::GameOver,
            Screen::Play => State::Play,
            Screen::Menu | Screen::ConfirmReset | Screen::Calibrate(_) => State::Menu,
        }
    }

    /// How well a write to flash would be hidden now.
    pub(crate) fn moment(&self) -> Moment {
        match self.state() {
            State::GameOver | State::Idle | State::LowBattery | State::DeepSleep => Moment::Closing,
            _ if self.finger.is_down() => Moment::Busy,
            State::Play if self.mode == Mode::Game => {
                if self.game.is_calm() {
                    Moment::Lull
                } else {
                    Moment::Busy
                }
            }
            _ => Moment::Quiet,
        }
    }

    /// Whether the simulation takes a large part of each frame.
    pub(crate) fn is_heavy(&self) -> bool {
        self.mode == Mode::Liquid
            || self.things.balls().is_some_and(|balls| balls.len() > HEAVY_BALLS)
    }

    /// What is being played.
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// Points in the game; 0 in other modes.
    pub fn score(&self) -> u32 {
        if self.mode == Mode::Game { self.game.score() } else { 0 }
    }

    /// What should survive a restart.
    pub fn saved(&self) -> &Saved {
        &self.saved
    }

    /// The face's expression.
    pub fn expression(&self) -> Expression {
        self.face.expression()
    }

    /// The balls in play.
    pub fn balls(&self) -> impl Iterator<Item = (Ball, Kind)> + '_ {
        self.things.balls().into_iter().flat_map(Balls::iter)
    }

    /// The game, which stands still in other modes.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The liquid's particles.
    pub fn particles(&self) -> impl Iterator<Item = Vec2> + '_ {
        self.things.liquid().into_iter().flat_map(|liquid| liquid.positions())
    }

    /// The backlight's duty in percent; 0 when the panel should sleep.
    pub fn backlight_percent(&self) -> u8 {
        self.wakefulness.backlight_percent(self.saved.settings.brightness)
    }
}
