//! What the toy says of itself, whichever screen is up. Lengths are chosen by eye.

use glam::vec2;
use tiltoy_apps::widgets::{Form, Hud, Row, theme};
use tiltoy_paint::{Align, Font, Oval, Scene};

use super::toy_state::ToyState;
use crate::Health;

const BAND_PX: f32 = 20.0;
const ROUND_BAND_PX: f32 = 31.0;
/// Until this share of the time to switch off, a hold of the power key is one of the button.
const POWER_KEY_SHOWN_FROM_PERCENT: u8 = 40;
const BAR_PX: f32 = 14.0;

/// Why the toy does not answer, since most users have no log open: in full, and for small glass.
pub fn fault(toy: &ToyState) -> Option<[&'static str; 2]> {
    match (toy.vitals.imu, toy.vitals.touch) {
        (Health::Fault, Health::Fault) => {
            Some(["No touch, no tilt: check wiring", "No touch, no tilt"])
        }
        (Health::Fault, _) => Some(["No motion sensor: check wiring", "No motion sensor"]),
        (_, Health::Fault) => Some(["No touch: check wiring", "No touch"]),
        _ if toy.touch.long_press.is_stuck() => {
            Some(["Something presses the screen", "Screen is pressed"])
        }
        _ => None,
    }
}

/// Where the band that names a fault begins.
pub fn band_top_px(hud: &Hud) -> f32 {
    hud.size.y - if hud.form == Form::Round { ROUND_BAND_PX } else { BAND_PX }
}

pub fn draw_fault(toy: &ToyState, scene: &mut Scene) {
    let Some([full, short]) = fault(toy) else { return };
    let hud = &toy.context().hud;
    let top_px = band_top_px(hud);
    let size = hud.size - vec2(0.0, top_px);
    scene.oval(Oval::rounded_box(hud.size - size * 0.5, size, 0.0), theme::WARNING);
    let text = if matches!(hud.form, Form::Round | Form::Narrow) { short } else { full };
    let at = vec2(hud.size.x * 0.5, top_px + 9.0);
    scene.text(text, at, Font::Small, Align::Centre, theme::BACKGROUND);
}

#[cold]
pub fn draw_calibration_advice(toy: &ToyState, scene: &mut Scene) {
    let hud = &toy.context().hud;
    let advice = Row::Text("Let go to calibrate touch", Font::Hint, theme::WARNING);
    hud.column(0.0, hud.size.y).draw(scene, &[advice]);
}

pub fn is_switching_off(toy: &ToyState) -> bool {
    toy.vitals.switch_off_percent >= POWER_KEY_SHOWN_FROM_PERCENT
}

/// A bar that runs out as the power key is held.
#[cold]
pub fn draw_switching_off(toy: &ToyState, scene: &mut Scene) {
    let rows = [
        Row::Text("Keep holding to switch off", Font::Hint, theme::TEXT),
        Row::Picture(3.0 * BAR_PX),
        Row::Text("Let go to stay on", Font::Body, theme::QUIET),
    ];
    let hud = &toy.context().hud;
    let room = hud.column(0.0, hud.size.y).draw(scene, &rows);
    let left_percent = 100_u8.saturating_sub(toy.vitals.switch_off_percent);
    let share = f32::from(left_percent) / f32::from(100 - POWER_KEY_SHOWN_FROM_PERCENT);
    let size = vec2(BAR_PX + share * room.size.x * 0.7, BAR_PX);
    scene.oval(Oval::rounded_box(room.centre, size, BAR_PX * 0.5), theme::WARNING);
}
