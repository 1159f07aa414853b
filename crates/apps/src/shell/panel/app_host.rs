//! The app that is running, and the context that it runs in.

use glam::Vec2;
use tiltoy_core::Surface;
use tiltoy_face::{EyeColour, Stimulus};

use super::{PanelConfig, Start};
use crate::{
    Change, Context, Frame, Mode, PanelApp, RunningApp, Setting, Settings,
    eyes::FaceRequest,
    shell::{Refusal, Saved},
    sound::Cue,
};

pub struct AppHost<'a> {
    pub context: Context,
    /// The whole picture. The context has the app's part of it.
    pub glass: Surface,
    running: &'a mut RunningApp,
    mode: Mode,
    /// The number of balls that the user chose. The context's can differ, as a processor has its
    /// limit and a scenario its own number.
    chosen_balls: u8,
    /// The mode to start in next time. A script's face is for the moment, and does not change it.
    pub chosen_mode: Option<Mode>,
}

impl<'a> AppHost<'a> {
    pub fn new(
        config: &PanelConfig,
        running: &'a mut RunningApp,
        saved: &Saved,
        start: Start,
    ) -> Self {
        let glass = config.surface;
        let mut wanted = saved.mode.filter(|_| start.resumes).into_iter().chain([start.mode]);
        let fitting = wanted.find(|mode| mode.surface_on(&glass).is_some());
        let mode = fitting.unwrap_or_else(|| Mode::usual_on(&glass));
        let mut host = Self {
            context: Context::new(glass, config.limits, start.seed),
            glass,
            running,
            mode,
            chosen_balls: 0,
            chosen_mode: saved.mode.and(Some(mode)),
        };
        host.load(saved, start.balls);
        host.start(mode);
        host
    }

    /// Takes the settings and the best scores. `balls` stands in for the saved number.
    pub fn load(&mut self, saved: &Saved, balls: Option<u8>) {
        let balls = balls.unwrap_or(saved.settings.balls).min(self.context.limits.balls);
        self.chosen_balls = saved.settings.balls;
        self.context.settings = Settings { balls, ..saved.settings };
        self.context.record = saved.record;
        self.context.bests = saved.bests;
    }

    pub fn mode(&self) -> Mode {
        self.mode
    }

    pub fn running(&self) -> &RunningApp {
        self.running
    }

    pub fn app(&self) -> &dyn PanelApp {
        self.running.app()
    }

    /// Whether the app has only the left one of two round panels.
    pub fn leaves_a_pane_free(&self) -> bool {
        self.context.surface != self.glass
    }

    /// Whether the face can be seen while the app plays.
    pub fn shows_face(&self) -> bool {
        self.app().shows_face() || self.leaves_a_pane_free()
    }

    /// Starts a mode afresh.
    pub fn start(&mut self, mode: Mode) {
        self.mode = mode;
        self.context.surface = mode.surface_on(&self.glass).unwrap_or(self.glass);
        self.context.face.show(None);
        self.context.face.set_impatience(0.0);
        if self.context.face.is_asleep() {
            self.context.face.notice(Stimulus::Woken);
        }
        self.running.replace(mode);
        self.running.app_mut().start(&mut self.context);
    }

    pub fn update(&mut self, frame: &Frame) {
        self.running.app_mut().update(frame, &mut self.context);
    }

    /// Whether one of the app's own buttons took the press.
    pub fn press_button(&mut self, at: Vec2) -> bool {
        self.running.app_mut().press_button(at, &mut self.context)
    }

    pub fn act(&mut self) {
        self.running.app_mut().act(&mut self.context);
    }

    /// Only eyes mode has a face to drive.
    pub fn drive_face(&mut self, request: FaceRequest) {
        if let RunningApp::Eyes(eyes) = self.running {
            eyes.obey(request, &mut self.context);
        }
    }

    /// Whether a script has the face.
    pub fn is_scripted(&self) -> bool {
        matches!(self.running(), RunningApp::Eyes(eyes) if eyes.is_scripted())
    }

    /// The record that [`AppHost::reset_record`] would reset: the maze's own while that is played.
    pub fn record(&self) -> u32 {
        if self.mode == Mode::Maze { self.context.bests.maze.into() } else { self.context.record }
    }

    pub fn reset_record(&mut self) {
        if self.mode == Mode::Maze {
            self.context.bests.maze = 0;
        } else {
            self.context.record = 0;
        }
        self.tell_app(Change::RecordReset);
    }

    pub fn set(&mut self, setting: Setting) -> Result<(), Refusal> {
        let settings = &mut self.context.settings;
        match setting {
            Setting::Brightness(percent) => settings.brightness = percent,
            Setting::Eyes(name) => {
                let is_named = |colour: &EyeColour| colour.name.eq_ignore_ascii_case(name);
                let place = EyeColour::ALL.iter().position(is_named);
                settings.eyes = place.ok_or(Refusal::UnknownEyeColour)? as u8;
            }
            Setting::Balls(count) if count > self.context.limits.balls => {
                return Err(Refusal::TooManyBalls);
            }
            Setting::Balls(count) => {
                settings.balls = count;
                self.chosen_balls = count;
                self.tell_app(Change::Balls);
            }
            Setting::Size(size) => {
                settings.size = size;
                self.tell_app(Change::Balls);
            }
            Setting::Volume(volume) => {
                settings.volume = volume;
                self.context.sounds.play(Cue::Pop);
            }
            Setting::Awake(is_on) => settings.stays_awake = is_on,
            Setting::Status(is_on) => settings.shows_status = is_on,
            Setting::Look(look) => {
                settings.look = look;
                self.tell_app(Change::Liquid);
            }
            Setting::Fill(fill) => {
                settings.fill = fill;
                self.tell_app(Change::Liquid);
            }
        }
        Ok(())
    }

    pub fn settings_to_save(&self) -> Settings {
        Settings { balls: self.chosen_balls, ..self.context.settings }
    }

    fn tell_app(&mut self, change: Change) {
        self.running.app_mut().changed(change, &mut self.context);
    }
}
