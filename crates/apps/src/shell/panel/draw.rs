//! Puts the screen that is up into a scene.

use glam::vec2;
use tiltoy_core::{Micros, Shape};
use tiltoy_face::Layout;
use tiltoy_paint::{Font, Oval, Scene};

use super::{
    LOW_CHARGE_PERCENT, PanelShell, Screen, check, icons, menu, orient, question::Question,
    status_bar,
};
use crate::{
    Control, StatusBar,
    shell::Health,
    widgets::{Column, Form, Row, theme},
};

const LET_GO_TO_CALIBRATE: &str = "Let go to calibrate touch";
/// With no gear to see, the way to the menu is named for this long after an app starts.
const MENU_HINT_FOR: Micros = Micros::secs(6);
/// With a fault to name as well, the two take turns of this long.
const NOTE_SHOWN_FOR: Micros = Micros::secs(4);
/// The height of the eyes beside an app on two round panels, as a share of a panel's.
const SPECTATOR_EYE_SHARE: f32 = 0.3;

impl PanelShell<'_> {
    pub(super) fn draw_screen(&self, scene: &mut Scene) {
        let context = &self.host.context;
        let hud = &context.hud;
        let is_held = self.controls.button.is_held();
        scene.begin(&self.host.glass, theme::BACKGROUND);
        if self.touch.asks_for_calibration() && !matches!(self.screen, Screen::App) {
            return hud.draw_note(scene, LET_GO_TO_CALIBRATE, theme::WARNING);
        }
        if let Some(question) = self.question() {
            let is_about_record = question == Question::ResetRecord;
            let points = if is_about_record { self.host.record() } else { self.host.app().score() };
            let room = question.draw(scene, context, points, self.is_yes_marked, is_held);
            if let (Question::KeepMounting, Screen::Orient(poses)) = (question, &self.screen) {
                let radius_px = room.size.y * 0.5 - 3.0;
                icons::sky_arrow(scene, room.centre, radius_px, &poses.corrected(&self.motion));
            }
            return self.draw_spectator(scene);
        }
        match &self.screen {
            Screen::App | Screen::Asking { .. } => self.draw_app(scene),
            &Screen::Menu { marked } => self.draw_menu(scene, marked, is_held),
            Screen::Calibrate(calibrator) => calibrator.draw(scene, hud),
            Screen::Orient(poses) => {
                orient::draw_pose(scene, hud, context.control, &poses.finder);
                self.draw_gear(scene, true);
                self.draw_spectator(scene);
            }
            Screen::Check => {
                self.draw_gear(scene, true);
                let card = check::Card {
                    motion: &self.motion,
                    vitals: &self.vitals,
                    finger: self.touch.stroke.position(),
                    has_film: self.touch.can_be_calibrated(),
                    has_learned_mounting: self.senses.orientation.learned.is_some(),
                };
                card.draw(scene, &self.host.glass, hud, self.now);
            }
            Screen::LowBattery { .. } => self.draw_low_battery(scene),
        }
    }

    fn draw_menu(&self, scene: &mut Scene, marked: menu::Item, is_held: bool) {
        let context = &self.host.context;
        let remote = self.vitals.has_radio.then_some(&self.remote);
        let view = menu::View { marked, is_held, playing: self.host.mode(), remote };
        self.menu().draw(scene, context, &view);
        let has_room = matches!(context.hud.form, Form::Wide | Form::Upright);
        if has_room && context.control == Control::Touch {
            self.vitals_text.draw(scene, &context.hud, false);
        }
        status_bar::draw_gear(scene, &context.hud, true);
        self.draw_spectator(scene);
    }

    fn draw_app(&self, scene: &mut Scene) {
        let context = &self.host.context;
        let app = self.host.app();
        let status_bar = app.status_bar();
        if status_bar == StatusBar::FaintGear && self.controls.can_touch() {
            status_bar::draw_faint_gear(scene, &context.hud);
        }
        app.draw(context, scene);
        if self.host.leaves_a_pane_free() {
            self.draw_spectator(scene);
        }
        let is_low = self.vitals.charge.is_some_and(|charge| charge.percent < LOW_CHARGE_PERCENT);
        let has_room = matches!(status_bar, StatusBar::Full | StatusBar::BesideButton);
        if has_room && (context.settings.shows_status || is_low) {
            let is_beside_button =
                status_bar == StatusBar::BesideButton && context.control == Control::Touch;
            self.vitals_text.draw(scene, &context.hud, is_beside_button);
        }
        match status_bar {
            StatusBar::FaintGear | StatusBar::Hidden => {}
            StatusBar::SmallGear if self.controls.can_touch() => {
                status_bar::draw_small_gear(scene, &context.hud);
            }
            _ => self.draw_gear(scene, false),
        }
        // A result fills the screen, and gives its own advice.
        if !app.is_over() {
            self.draw_note(scene);
        }
    }

    fn draw_gear(&self, scene: &mut Scene, is_open: bool) {
        if self.controls.can_touch() {
            status_bar::draw_gear(scene, &self.host.context.hud, is_open);
        }
    }

    /// On two round panels, the face watches from the right one whatever is on the left.
    fn draw_spectator(&self, scene: &mut Scene) {
        if self.host.glass.shape != Shape::RoundPair {
            return;
        }
        let context = &self.host.context;
        let pane = context.hud.size;
        let centre = pane * vec2(1.5, 0.5);
        // The liquid's picture runs on past its own pane.
        scene.oval(Oval::rounded_box(centre, pane, 0.0), theme::BACKGROUND);
        let layout = Layout::face_at(centre, pane.y * SPECTATOR_EYE_SHARE);
        context.face.draw(scene, &layout, context.settings.eyes().colour);
    }

    fn draw_note(&self, scene: &mut Scene) {
        let context = &self.host.context;
        let hud = &context.hud;
        if self.controls.button.is_held() {
            hud.draw_note(scene, "Let go for the menu", theme::GOOD);
        } else if self.touch.asks_for_calibration() {
            hud.draw_note(scene, LET_GO_TO_CALIBRATE, theme::WARNING);
        } else if self.is_menu_hint_due() {
            hud.draw_note(scene, context.control.menu_hint(), theme::TEXT);
        } else if let Some(fault) = self.fault() {
            hud.draw_note(scene, fault, theme::WARNING);
        }
    }

    fn is_menu_hint_due(&self) -> bool {
        let context = &self.host.context;
        match context.control {
            Control::Touch => false,
            Control::Motion if self.vitals.imu == Health::Fault => false,
            _ if self.fault().is_some() => (self.now.0 / NOTE_SHOWN_FOR.0) % 2 == 1,
            // Two eyes on two panels are often a robot's, and are left with nothing over them.
            _ if context.surface.shape == Shape::RoundPair => false,
            _ if self.host.app().status_bar() == StatusBar::Hidden => false,
            _ => self.now - self.app_started < MENU_HINT_FOR,
        }
    }

    /// Why the toy does not answer, since most users have no log open.
    fn fault(&self) -> Option<&'static str> {
        match (self.vitals.imu, self.vitals.touch) {
            (Health::Fault, Health::Fault) => Some("No motion sensor, no touch: check wiring"),
            (Health::Fault, _) => Some("No motion sensor: check wiring"),
            (_, Health::Fault) => Some("No touch: check wiring"),
            _ => self.touch.long_press.is_stuck().then_some("Something is pressing the screen"),
        }
    }

    fn draw_low_battery(&self, scene: &mut Scene) {
        let hud = &self.host.context.hud;
        let rows = [
            Row::Picture(80.0),
            Row::Text("Battery empty", Font::Body, theme::TEXT),
            Row::Text("Please charge me", Font::Small, theme::QUIET),
        ];
        for centre in self.host.glass.pane_centres() {
            let room = Column { centre, ..hud.column(0.0, hud.size.y) }.draw(scene, &rows);
            icons::battery(scene, room.centre.into(), 5.0.into(), 0);
        }
    }
}
