//! What stays on screen while an app plays: the battery, the frame rate and the gear.

use glam::{Vec2, vec2};
use tiltoy_apps::widgets::{BADGE_PX, Form, Hud, SMALL_BADGE_PX, SMALL_ICON_SCALE, theme};
use tiltoy_paint::{Align, Fixed, Font, Oval, Point, Scene, point};

use super::icons;
use crate::Vitals;

/// The gear takes a press this near to its middle: its badge, and a touch screen's usual error.
const GEAR_REACH_PX: f32 = BADGE_PX + 5.0;
const FULL_SIZE: Point = point(84.0, 34.0);
const COMPACT_SIZE: Point = point(46.0, 34.0);
/// From the left corner button to the middle of the full vitals: in its place, and beside it.
const IN_CORNER_PX: f32 = 23.0;
const BESIDE_BUTTON_PX: f32 = 65.0;

/// A press between the gear and the screen's edges counts too, as nothing else could be meant.
pub fn is_on_gear(hud: &Hud, at: Vec2) -> bool {
    let gear = hud.gear.to_vec2();
    vec2(at.x.min(gear.x), at.y.max(gear.y)).distance(gear) <= GEAR_REACH_PX
}

/// While what it opened is up, it is a cross.
pub fn draw_gear(scene: &mut Scene, hud: &Hud, is_open: bool) {
    scene.oval(Oval::circle(hud.gear, BADGE_PX), theme::BACKING);
    if is_open {
        for arm in [point(6.5, 6.5), point(6.5, -6.5)] {
            scene.line(hud.gear - arm, hud.gear + arm, Fixed::new(3.5), theme::TEXT);
        }
    } else {
        icons::gear(scene, hud.gear, theme::QUIET, theme::BACKING);
    }
}

pub fn draw_small_gear(scene: &mut Scene, hud: &Hud) {
    let scale = Fixed::new(SMALL_ICON_SCALE);
    scene.oval(Oval::circle(hud.small_gear, SMALL_BADGE_PX), theme::BACKING);
    icons::scaled_gear(scene, hud.small_gear, scale, theme::QUIET, theme::BACKING);
}

pub fn draw_faint_gear(scene: &mut Scene, hud: &Hud) {
    icons::gear(scene, hud.gear, theme::faint(), theme::BACKGROUND);
}

/// The vitals as they are shown.
#[derive(Clone, Copy, PartialEq)]
struct Figures {
    percent: Option<u8>,
    decivolts: u16,
    fps: u8,
}

/// The battery and the frame rate as text, which is written again only when they change.
#[derive(Default)]
pub struct VitalsText {
    figures: Option<Figures>,
    percent: heapless::String<4>,
    /// The volts if there is a cell, and the frame rate.
    pub details: heapless::String<16>,
}

impl VitalsText {
    pub fn update(&mut self, vitals: &Vitals) {
        let figures = Figures {
            percent: vitals.charge.map(|charge| charge.percent),
            decivolts: vitals.charge.map_or(0, |charge| (charge.millivolts + 50) / 100),
            fps: vitals.fps,
        };
        if self.figures != Some(figures) {
            self.write(figures);
        }
    }

    #[cold]
    fn write(&mut self, figures: Figures) {
        self.figures = Some(figures);
        let Figures { percent, decivolts, fps } = figures;
        let details = match percent {
            Some(_) => heapless::format!("{}.{}V  {fps} fps", decivolts / 10, decivolts % 10),
            None => heapless::format!("{fps} fps"),
        };
        self.details = details.unwrap_or_default();
        self.percent = heapless::format!("{}%", percent.unwrap_or(0)).unwrap_or_default();
    }

    /// Where there is little room between the corners, it shows the charge alone.
    pub fn draw(&self, scene: &mut Scene, hud: &Hud, is_beside_button: bool) {
        let percent = self.figures.and_then(|figures| figures.percent);
        if matches!(hud.form, Form::Narrow | Form::Round) {
            let centre = (hud.left_button + hud.gear) * 0.5;
            return self.draw_compact(scene, centre);
        }
        let right = Fixed::new(if is_beside_button { BESIDE_BUTTON_PX } else { IN_CORNER_PX });
        self.draw_full(scene, hud.left_button + Point::new(right, 0.0), percent);
    }

    fn draw_full(&self, scene: &mut Scene, centre: Point, percent: Option<u8>) {
        scene.oval(Oval::rounded_box(centre, FULL_SIZE, 10.0), theme::BACKING);
        if let Some(percent) = percent {
            icons::battery(scene, centre + point(-27.0, -7.0), Fixed::ONE, percent);
        }
        let mut write = |text: &str, at: Point| {
            scene.text(text, centre + at, Font::Small, Align::Left, theme::QUIET);
        };
        match percent {
            Some(_) => write(&self.percent, point(-11.0, -7.0)),
            None => write("No battery", point(-37.0, -7.0)),
        }
        write(&self.details, point(-37.0, 8.0));
    }

    pub fn draw_compact(&self, scene: &mut Scene, centre: Point) {
        let Some(percent) = self.figures.and_then(|figures| figures.percent) else { return };
        scene.oval(Oval::rounded_box(centre, COMPACT_SIZE, 10.0), theme::BACKING);
        icons::battery(scene, centre + point(-1.0, -7.0), Fixed::ONE, percent);
        scene.text(
            &self.percent,
            centre + point(0.0, 8.0),
            Font::Small,
            Align::Centre,
            theme::QUIET,
        );
    }
}
