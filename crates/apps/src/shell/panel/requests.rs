//! What a console's requests do to the companion.

use glam::Vec2;
use tiltoy_core::Micros;

use super::{PanelShell, Screen, question::Question};
use crate::{
    Mode,
    eyes::FaceRequest,
    shell::{Health, Refusal, Request},
};

fn require(holds: bool, otherwise: Refusal) -> Result<(), Refusal> {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl PanelShell<'_> {
    pub(super) fn carry_out(&mut self, request: Request) -> Result<(), Refusal> {
        require(!matches!(self.screen, Screen::LowBattery { .. }), Refusal::BatteryEmpty)?;
        match request {
            Request::Mode(mode) => {
                require(mode.surface_on(&self.host.glass).is_some(), Refusal::ModeDoesNotFit)?;
                self.choose_mode(mode);
            }
            Request::Tilt(fall_g) => self.remote_input.tilt(self.now, fall_g),
            Request::Shake(peak_g) => self.remote_input.shake(self.now, peak_g),
            Request::Touch { at, millis } => {
                self.press_remotely(at, Micros::millis(millis.into()))?
            }
            Request::Face(request) => self.drive_face(request)?,
            Request::Draw(_) => return Err(Refusal::OnlyOnTheMatrix),
            Request::Set(setting) => self.host.set(setting)?,
            Request::Calibrate => {
                require(self.vitals.touch != Health::None, Refusal::NoTouch)?;
                require(self.touch.can_be_calibrated(), Refusal::NoCalibration)?;
                self.start_calibration();
            }
            Request::Orient => {
                require(self.vitals.imu != Health::Fault, Refusal::NoMotionSensor)?;
                self.start_orienting();
            }
            Request::AnswerOrient(yes) => self.answer_poses(yes)?,
            Request::Check(on) => self.screen = if on { Screen::Check } else { Screen::App },
            Request::Radio(on) => {
                require(self.vitals.has_radio, Refusal::NoRadio)?;
                self.remote.switch_radio(self.now, on);
            }
            Request::ForgetRemotes => self.remote.forget_all(),
            Request::Admit(is_admitted) => {
                require(self.remote.asking_since().is_some(), Refusal::NoRemoteWaiting)?;
                self.remote.answer(is_admitted);
            }
        }
        Ok(())
    }

    fn drive_face(&mut self, request: FaceRequest) -> Result<(), Refusal> {
        request.check()?;
        // A script's stream of commands must not shut a menu that the user has opened over it.
        let is_expression =
            matches!(request, FaceRequest::Expression { .. } | FaceRequest::Pose { .. });
        let is_taking_over = is_expression && !self.host.is_scripted();
        let is_face_hidden =
            self.host.mode() != Mode::Eyes || self.question() == Some(Question::LearnMounting);
        if is_taking_over || (is_face_hidden && !request.is_release()) {
            self.switch_to(Mode::Eyes);
        }
        self.host.drive_face(request);
        Ok(())
    }

    /// A board with no touch screen takes these too, since they can work its menu.
    fn press_remotely(&mut self, at: Vec2, span: Micros) -> Result<(), Refusal> {
        let last = self.host.glass.size - 1;
        require(
            at.x <= last.x as f32 && at.y <= last.y as f32,
            Refusal::OffScreen(last.x, last.y),
        )?;
        self.remote_input.touch(self.now, at, span);
        Ok(())
    }

    /// Switches to a mode that the user has asked for, and will find again after a restart.
    pub(super) fn choose_mode(&mut self, mode: Mode) {
        self.host.chosen_mode = Some(mode);
        self.switch_to(mode);
    }

    /// Leaves any menu. The app in hand goes on as it was, unless it is over.
    fn switch_to(&mut self, mode: Mode) {
        self.screen = Screen::App;
        if mode != self.host.mode() || self.host.app().is_over() {
            self.touch.ignore_rest_of_press();
            self.host.start(mode);
            self.app_started = self.now;
        }
    }
}
