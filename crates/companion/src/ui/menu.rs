//! The menu behind the gear: a row of modes, and two rows of settings.

use glam::{Vec2, vec2};
use tiltoy_console::{BallSize, Mode};
use tiltoy_paint::{Align, Font, Scene};

use super::{Button, SCREEN, icons, label, theme};
use crate::saved::Settings;

/// Each press steps to the next of these.
const BRIGHTNESSES: [u8; 4] = [25, 50, 75, 100];
const BALL_COUNTS: [u8; 6] = [3, 6, 12, 30, 75, 150];

#[derive(Clone, Copy, PartialEq)]
pub enum Item {
    Mode(Mode),
    Brightness,
    Balls,
    Size,
    Eyes,
    Radio,
    Calibrate,
    Check,
    ResetRecord,
}

const ROWS: [[Item; 4]; 3] = [
    [
        Item::Mode(Mode::Game),
        Item::Mode(Mode::Sandbox),
        Item::Mode(Mode::Eyes),
        Item::Mode(Mode::Liquid),
    ],
    [Item::Brightness, Item::Eyes, Item::Balls, Item::Size],
    [Item::Calibrate, Item::Check, Item::Radio, Item::ResetRecord],
];
/// The middle and height of each row. 52 px is 8 mm on the smallest of these panels.
const ROW_PX: [(f32, f32); 3] = [(86.0, 64.0), (150.0, 52.0), (208.0, 52.0)];
const COLUMN_PX: f32 = 78.0;

fn buttons() -> impl Iterator<Item = (Item, Button)> {
    ROWS.into_iter().zip(ROW_PX).flat_map(|(items, (y, height))| {
        items.into_iter().zip([-1.5, -0.5, 0.5, 1.5]).map(move |(item, column)| {
            let centre = vec2(SCREEN.x * 0.5 + column * COLUMN_PX, y);
            (item, Button { centre, size: vec2(COLUMN_PX - Button::GAP_PX, height) })
        })
    })
}

pub fn item_at(point: Vec2) -> Option<Item> {
    buttons().find(|(_, button)| button.contains(point)).map(|(item, _)| item)
}

pub fn next_brightness(percent: u8) -> u8 {
    next_above(&BRIGHTNESSES, percent)
}

pub fn next_ball_count(count: u8, most: u8) -> u8 {
    next_above(&BALL_COUNTS[..BALL_COUNTS.partition_point(|&step| step <= most)], count)
}

fn next_above(steps: &[u8], value: u8) -> u8 {
    steps.iter().copied().find(|&step| step > value).unwrap_or(steps[0])
}

pub fn next_size(size: BallSize) -> BallSize {
    BallSize::ALL[(size as usize + 1) % BallSize::ALL.len()]
}

/// `radio_on` is `None` in a build without a radio.
pub fn draw(scene: &mut Scene, mode: Mode, settings: &Settings, radio_on: Option<bool>) {
    scene.text("tiltoy", vec2(SCREEN.x * 0.5, 24.0), Font::Body, Align::Centre, theme::TEXT);
    for (item, button) in buttons() {
        let is_lit = item == Item::Mode(mode) || (item == Item::Radio && radio_on == Some(true));
        button.draw(scene, if is_lit { theme::ACCENT } else { theme::RAISED });
        let word = |word: &str| label(format_args!("{word}"));
        let (title, value) = match item {
            Item::Mode(mode) => {
                icons::mode(scene, mode, button.centre - vec2(0.0, 9.0));
                scene.text(
                    mode.name(),
                    button.centre + vec2(0.0, 19.0),
                    Font::Small,
                    Align::Centre,
                    theme::TEXT,
                );
                continue;
            }
            Item::Brightness => ("brightness", label(format_args!("{}%", settings.brightness))),
            Item::Balls => ("balls", label(format_args!("{}", settings.balls))),
            Item::Size => ("ball size", word(settings.size.name())),
            Item::Eyes => ("eye colour", word(settings.eyes().name)),
            Item::Radio => {
                ("bluetooth", word(radio_on.map_or("none", |on| if on { "on" } else { "off" })))
            }
            Item::Calibrate => ("calibrate", word("touch")),
            Item::Check => ("check", word("wiring")),
            Item::ResetRecord => ("reset", word("record")),
        };
        let ink = if item == Item::Eyes { settings.eyes().colour } else { theme::TEXT };
        let caption = if is_lit { theme::TEXT } else { theme::QUIET };
        scene.text(title, button.centre - vec2(0.0, 12.0), Font::Small, Align::Centre, caption);
        scene.text(&value, button.centre + vec2(0.0, 8.0), Font::Body, Align::Centre, ink);
    }
}
