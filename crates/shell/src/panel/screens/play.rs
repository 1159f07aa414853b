//! The app, with the status bar and the toy's notes over it.

use tiltoy_apps::{Control, Frame, Setting, StatusBar, Stroke, widgets::theme};
use tiltoy_core::{Micros, Shape};
use tiltoy_paint::Scene;

use super::{Input, MenuScreen, Next, Screen};
use crate::{
    Health, State,
    panel::{
        controls::{Action, menu_hint},
        status_bar,
        toy_state::ToyState,
    },
};

/// With no gear to see, the way to the menu is named for this long after an app starts.
const MENU_HINT_S: f32 = 6.0;
/// With a fault to name as well, the two take turns of this long.
const NOTE_SHOWN_FOR: Micros = Micros::secs(4);

pub struct PlayScreen;

impl Screen for PlayScreen {
    fn name(&self) -> &'static str {
        "play"
    }

    fn update(&mut self, input: &Input, toy: &mut ToyState) -> Next {
        let opens_menu = matches!(input.action, Some(Action::Hold | Action::DoubleFlip));
        if opens_menu || toy.take_press_on_gear() {
            return Next::open(MenuScreen::new(toy));
        }
        if let Stroke::Press(at) = toy.touch.stroke
            && toy.host.tap(at)
        {
            toy.take_press();
        }
        if matches!(input.action, Some(Action::Tap | Action::Knock)) {
            toy.host.act();
        }
        toy.host.update(&Frame { touch: toy.touch.stroke, ..input.frame });
        Next::Stay
    }

    fn draw(&self, toy: &ToyState, scene: &mut Scene) {
        let context = toy.context();
        let is_over = toy.host.is_over();
        let bar = if is_over { StatusBar::Gear } else { toy.host.app().status_bar() };
        if bar == StatusBar::FaintGear && toy.controls.can_touch {
            status_bar::draw_faint_gear(scene, &context.hud);
        }
        toy.host.draw(scene);
        if toy.host.leaves_a_pane_free() {
            toy.draw_spectator(scene);
        }
        let has_room = bar == StatusBar::BesideButton;
        if has_room && (context.settings().is_on(Setting::StatusBar) || toy.is_charge_low()) {
            toy.vitals_text.draw(scene, &context.hud, context.control == Control::Touch);
        }
        match bar {
            StatusBar::FaintGear | StatusBar::Hidden => {}
            StatusBar::SmallGear if toy.controls.can_touch => {
                status_bar::draw_small_gear(scene, &context.hud);
            }
            _ => toy.draw_gear(scene, false),
        }
        // A result fills the screen, and gives its own advice.
        if !is_over {
            draw_note(toy, scene);
        }
    }

    fn state(&self, toy: &ToyState) -> State {
        if toy.host.is_over() { State::GameOver } else { State::Play }
    }
}

fn draw_note(toy: &ToyState, scene: &mut Scene) {
    let context = toy.context();
    let hud = &context.hud;
    if toy.controls.is_button_held() {
        hud.draw_note(scene, "Let go for the menu", theme::GOOD);
    } else if toy.touch.asks_for_calibration() {
        toy.draw_calibration_note(scene);
    } else if is_menu_hint_due(toy) {
        hud.draw_note(scene, menu_hint(context.control), theme::TEXT);
    } else if let Some(fault) = fault(toy) {
        hud.draw_note(scene, fault, theme::WARNING);
    }
}

fn is_menu_hint_due(toy: &ToyState) -> bool {
    match toy.context().control {
        Control::Touch => false,
        Control::Motion if toy.vitals.imu == Health::Fault => false,
        _ if fault(toy).is_some() => (toy.now.0 / NOTE_SHOWN_FOR.0) % 2 == 1,
        // Two eyes on two panels are often a robot's, and are left with nothing over them.
        _ if toy.context().surface.shape == Shape::RoundPair => false,
        _ if toy.host.app().status_bar() == StatusBar::Hidden => false,
        _ => toy.host.played_s < MENU_HINT_S,
    }
}

/// Why the toy does not answer, since most users have no log open.
fn fault(toy: &ToyState) -> Option<&'static str> {
    match (toy.vitals.imu, toy.vitals.touch) {
        (Health::Fault, Health::Fault) => Some("No motion sensor, no touch: check wiring"),
        (Health::Fault, _) => Some("No motion sensor: check wiring"),
        (_, Health::Fault) => Some("No touch: check wiring"),
        _ => toy.touch.long_press.is_stuck().then_some("Something is pressing the screen"),
    }
}
