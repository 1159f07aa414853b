//! The menu's picture.

use glam::{Vec2, vec2};
use tiltoy_apps::{
    Control, Mode, Setting, Value, Values,
    widgets::{BADGE_PX, Hud, font_to_fit, label, theme},
};
use tiltoy_core::Named;
use tiltoy_paint::{Align, Font, Oval, Scene};

use super::{Item, Menu, layout};
use crate::panel::{
    status_bar,
    tile::{Tile, legend, mark_colour},
    toy_state::ToyState,
};

/// A mode's button that is this many times as wide as it is high has its name beside its icon.
const SIDE_BY_SIDE_FROM: f32 = 2.0;
const DOT_PITCH_PX: f32 = 12.0;

impl Menu {
    pub fn draw(&self, toy: &ToyState, marked: Item, scene: &mut Scene) {
        let context = toy.context();
        let is_held = toy.controls.is_button_held();
        let hud = &context.hud;
        let legend = legend(context.control);
        for (item, tile) in self.tiles(hud, marked) {
            if legend.is_some() && item == marked {
                tile.draw_mark(scene, is_held);
            }
            draw_item(scene, toy, item, tile);
        }
        if legend.is_some() && marked == Item::Close {
            scene.oval(Oval::circle(hud.gear, BADGE_PX + 2.5), mark_colour(is_held));
        }
        let page = self.page_of(hud, marked);
        if let Some(lines) = legend {
            for (line, down_px) in lines.into_iter().zip([-8.0, 8.0]) {
                let at = layout::legend_centre(hud) + vec2(0.0, down_px);
                scene.text(line, at, Font::Small, Align::Centre, theme::QUIET);
            }
        } else {
            let pager = layout::pager(hud);
            let caption = if page + 1 < self.page_count(hud) { "more" } else { "back" };
            pager.draw(scene, theme::RAISED);
            scene.text(caption, pager.centre, Font::Body, Align::Centre, theme::TEXT);
        }
        if layout::has_small_pages(hud) {
            self.draw_dots(scene, hud, page);
        } else if context.control == Control::Touch {
            toy.vitals_text.draw(scene, hud, false);
        }
        status_bar::draw_gear(scene, hud, true);
    }

    fn draw_dots(&self, scene: &mut Scene, hud: &Hud, page: usize) {
        let count = self.page_count(hud);
        let first = layout::dots_centre(hud) - vec2((count - 1) as f32 * DOT_PITCH_PX * 0.5, 0.0);
        for index in 0..count {
            let colour = if index == page { theme::TEXT } else { theme::faint() };
            scene.oval(Oval::circle(first + vec2(index as f32 * DOT_PITCH_PX, 0.0), 3.0), colour);
        }
    }
}

fn draw_item(scene: &mut Scene, toy: &ToyState, item: Item, tile: Tile) {
    let settings = toy.context().settings();
    let is_radio_on = toy.vitals.has_radio && toy.pairing.is_radio_on();
    let is_lit = item == Item::Mode(toy.host.mode()) || (item == Item::Radio && is_radio_on);
    tile.draw(scene, if is_lit { theme::ACCENT } else { theme::RAISED });
    let [caption, second_line] = item.lines();
    let (value, unit) = match item {
        Item::Mode(mode) => return draw_mode(scene, mode, tile.centre, tile.size),
        Item::Setting(setting) => {
            let is_percent = matches!(setting.row().values, Values::Percent { .. });
            (settings.value(setting), if is_percent { "%" } else { "" })
        }
        Item::Radio if !toy.vitals.has_radio => (Value::Word("none"), ""),
        Item::Radio if toy.pairing.is_pairing_open() => (Value::Word("pairing"), ""),
        Item::Radio => (Value::Switch(is_radio_on), ""),
        _ => (Value::Word(second_line), ""),
    };
    let value = label(format_args!("{value}{unit}"));
    let font = font_to_fit(&value, Font::Body, tile.size.x);
    let caption_colour = if is_lit { theme::TEXT } else { theme::QUIET };
    let colour =
        if item == Item::Setting(Setting::Eyes) { settings.eye_colour() } else { theme::TEXT };
    let above = tile.centre - vec2(0.0, (tile.size.y * 0.25).min(12.0));
    scene.text(caption, above, Font::Small, Align::Centre, caption_colour);
    scene.text(&value, tile.centre + vec2(0.0, 8.0), font, Align::Centre, colour);
}

fn draw_mode(scene: &mut Scene, mode: Mode, centre: Vec2, size: Vec2) {
    let (icon, name) = if size.x >= SIDE_BY_SIDE_FROM * size.y {
        (vec2(-28.0, 0.0), vec2(24.0, 0.0))
    } else {
        (vec2(0.0, -8.0), vec2(0.0, (size.y * 0.5 - 9.0).min(19.0)))
    };
    (mode.row().draw_icon)(scene, centre + icon);
    scene.text(mode.name(), centre + name, Font::Small, Align::Centre, theme::TEXT);
}
