//! The menu's picture. Lengths are chosen by eye.

use glam::{Vec2, vec2};
use tiltoy_apps::{
    Setting, Value, Values,
    widgets::{Column, Row, STAR, font_to_fit, label, theme},
};
use tiltoy_paint::{Align, Colour, Fixed, Font, Oval, Point, Scene, point};

use super::{Item, Level, Menu, layout};
use crate::panel::{
    status_bar,
    tile::{Tile, legend},
    toy_state::ToyState,
};

/// Words keep this far from their button's two sides together.
const PADDING_PX: f32 = 6.0;
/// The heights of a mode's picture, and of a line of small text.
const ICON_PX: f32 = 31.0;
const SMALL_LINE_PX: f32 = 14.0;
/// A mode's button of this size has room for its name in larger letters.
const LARGE_FROM: Vec2 = vec2(90.0, 66.0);
const ARROW: [Point; 3] = [point(-5.0, -8.0), point(7.0, 0.0), point(-5.0, 8.0)];

impl Menu {
    pub fn draw(&self, toy: &ToyState, scene: &mut Scene) {
        let hud = &toy.context().hud;
        let legend = legend(toy.context().control);
        for (item, tile) in self.tiles(hud) {
            if legend.is_some() && item == self.marked {
                tile.draw_mark(scene, toy.controls.is_button_held());
            }
            draw_item(scene, toy, item, tile);
        }
        let side = layout::side(hud);
        if let Some(lines) = legend {
            let column = Column { centre: side.centre, size: side.size + PADDING_PX };
            column.draw(scene, &lines.map(|line| Row::Text(line, Font::Small, theme::QUIET)));
            return;
        }
        if self.next_page(hud).is_some() {
            side.draw(scene, theme::RAISED);
            write_within(scene, "more", side, 0.0, theme::TEXT);
        } else {
            toy.vitals_text.draw_compact(scene, side.centre.into());
        }
        status_bar::draw_gear(scene, hud, true);
    }
}

fn write_within(scene: &mut Scene, text: &str, tile: Tile, down_px: f32, colour: Colour) {
    let font = font_to_fit(text, Font::Body, tile.size.x - PADDING_PX);
    scene.text(text, tile.centre + vec2(0.0, down_px), font, Align::Centre, colour);
}

fn draw_item(scene: &mut Scene, toy: &ToyState, item: Item, tile: Tile) {
    let settings = toy.context().settings();
    let is_radio_on = toy.pairing.is_radio_on();
    let is_lit = item == Item::Mode(toy.host.mode()) || (item == Item::Radio && is_radio_on);
    let is_quiet = matches!(item, Item::Open(_) | Item::Back(_) | Item::Vitals);
    let fill = if is_quiet { theme::BACKING } else { theme::RAISED };
    tile.draw(scene, if is_lit { theme::ACCENT } else { fill });
    let [caption, second_line] = item.lines();
    let above = tile.centre - vec2(0.0, (tile.size.y * 0.25).min(12.0));
    let value = match item {
        Item::Mode(mode) => {
            let icon_centre = draw_name(scene, caption, toy.host.bests[mode], tile);
            return (mode.row().draw_icon)(scene, icon_centre);
        }
        Item::Open(Level::Settings) => {
            let icon_centre = draw_name(scene, caption, 0, tile);
            return draw_sliders(scene, icon_centre);
        }
        Item::Open(_) | Item::Back(_) => {
            let way = if let Item::Back(_) = item { -Fixed::ONE } else { Fixed::ONE };
            scene.placed_polygon(&ARROW, (above + vec2(0.0, 1.0)).into(), way, theme::QUIET);
            return write_within(scene, caption, tile, 9.0, theme::TEXT);
        }
        Item::Vitals => {
            let column = Column { centre: tile.centre, size: tile.size - PADDING_PX };
            column.draw(scene, &[Row::Text(&toy.vitals_text.details, Font::Small, theme::QUIET)]);
            return;
        }
        Item::Setting(setting) => {
            let is_percent = matches!(setting.row().values, Values::Percent { .. });
            label(format_args!("{}{}", settings.value(setting), if is_percent { "%" } else { "" }))
        }
        Item::Radio if toy.pairing.is_pairing_open() => label(format_args!("pairing")),
        Item::Radio => label(format_args!("{}", Value::Switch(is_radio_on))),
        _ => label(format_args!("{second_line}")),
    };
    let caption_colour = if is_lit { theme::TEXT } else { theme::QUIET };
    scene.text(caption, above, Font::Small, Align::Centre, caption_colour);
    let is_eye_colour = item == Item::Setting(Setting::Eyes);
    let colour = if is_eye_colour { settings.eye_colour() } else { theme::TEXT };
    write_within(scene, &value, tile, 8.0, colour);
}

/// Writes a name with any best score under it, and returns the place for a picture above them.
fn draw_name(scene: &mut Scene, name: &str, best: u32, tile: Tile) -> Vec2 {
    let is_large = tile.size.cmpge(LARGE_FROM).all();
    let (font, name_px) = if is_large { (Font::Body, 20.0) } else { (Font::Small, SMALL_LINE_PX) };
    let shows_best = best > 0 && tile.size.y >= ICON_PX + name_px + SMALL_LINE_PX - 2.0;
    let height_px = ICON_PX + name_px + if shows_best { SMALL_LINE_PX } else { 0.0 };
    let at = |down_px: f32| (tile.centre + vec2(0.0, down_px - height_px * 0.5)).round();
    scene.text(name, at(ICON_PX + name_px * 0.5), font, Align::Centre, theme::TEXT);
    if shows_best {
        let score = label(format_args!("{best}"));
        let middle = at(height_px - SMALL_LINE_PX * 0.5) + vec2(6.0, 0.0);
        let star = middle - vec2(Font::Small.width(&score) as f32 * 0.5 + 7.0, 0.0);
        scene.placed_polygon(&STAR, star.into(), Fixed::new(5.5), theme::WARNING);
        scene.text(&score, middle, Font::Small, Align::Centre, theme::WARNING);
    }
    at(ICON_PX * 0.5)
}

fn draw_sliders(scene: &mut Scene, centre: Vec2) {
    for knob in [vec2(-6.0, -8.0), vec2(7.0, 0.0), vec2(-1.0, 8.0)] {
        let track = Oval::rounded_box(centre + knob.with_x(0.0), vec2(28.0, 2.0), 1.0);
        scene.oval(track, theme::faint());
        scene.oval(Oval::circle(centre + knob, 3.5), theme::QUIET);
    }
}
