//! The menu's picture.

use core::fmt::Display;

use glam::{Vec2, vec2};
use tiltoy_paint::{Align, Colour, Font, Oval, Scene};

use super::{Item, Menu, SettingItem, layout};
use crate::{
    Context, Mode,
    shell::panel::{
        Remote,
        button::{Button, legend, mark_colour},
    },
    widgets::{BADGE_PX, Hud, font_to_fit, label, theme},
};

/// A mode's button that is this many times as wide as it is high has its name beside its icon.
const SIDE_BY_SIDE_FROM: f32 = 2.0;
const DOT_PITCH_PX: f32 = 12.0;

/// What the menu shows of the toy, besides its settings.
pub struct View<'a> {
    pub marked: Item,
    /// Whether the push button is about to choose the marked item.
    pub is_held: bool,
    pub playing: Mode,
    /// `None` in a build without a radio.
    pub remote: Option<&'a Remote>,
}

impl Menu {
    /// Draws all but the gear.
    pub fn draw(&self, scene: &mut Scene, context: &Context, view: &View) {
        let hud = &context.hud;
        let legend = legend(context.control);
        for (item, button) in self.buttons(hud, view.marked) {
            if legend.is_some() && item == view.marked {
                button.draw_mark(scene, view.is_held);
            }
            draw_item(scene, context, view, item, button);
        }
        if legend.is_some() && view.marked == Item::Close {
            scene.oval(Oval::circle(hud.gear, BADGE_PX + 2.5), mark_colour(view.is_held));
        }
        let page = self.page_of(hud, view.marked);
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
        }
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

fn draw_item(scene: &mut Scene, context: &Context, view: &View, item: Item, button: Button) {
    let is_radio_on = view.remote.is_some_and(Remote::is_radio_on);
    let is_lit = item == Item::Mode(view.playing) || (item == Item::Radio && is_radio_on);
    button.draw(scene, if is_lit { theme::ACCENT } else { theme::RAISED });
    let caption_colour = if is_lit { theme::TEXT } else { theme::QUIET };
    let mut write = |caption: &str, value: &dyn Display, colour: Colour| {
        let value = label(format_args!("{value}"));
        let font = font_to_fit(&value, Font::Body, button.size.x);
        let above = button.centre - vec2(0.0, (button.size.y * 0.25).min(12.0));
        scene.text(caption, above, Font::Small, Align::Centre, caption_colour);
        scene.text(&value, button.centre + vec2(0.0, 8.0), font, Align::Centre, colour);
    };
    let settings = context.settings;
    match item {
        Item::Mode(mode) => draw_mode(scene, mode, button.centre, button.size),
        Item::Setting(SettingItem::Brightness) => {
            write("brightness", &format_args!("{}%", settings.brightness), theme::TEXT);
        }
        Item::Setting(SettingItem::Eyes) => {
            write("eye colour", &settings.eyes().name, settings.eyes().colour);
        }
        Item::Setting(SettingItem::Balls) => write("balls", &settings.balls, theme::TEXT),
        Item::Setting(SettingItem::Size) => write("ball size", &settings.size, theme::TEXT),
        Item::Setting(SettingItem::Look) => write("liquid", &settings.look, theme::TEXT),
        Item::Setting(SettingItem::Fill) => write("fill level", &settings.fill, theme::TEXT),
        Item::Setting(SettingItem::Volume) => write("volume", &settings.volume, theme::TEXT),
        Item::Setting(SettingItem::Awake) => {
            write("keep lit", &on_or_off(settings.stays_awake), theme::TEXT);
        }
        Item::Setting(SettingItem::Status) => {
            write("status bar", &on_or_off(settings.shows_status), theme::TEXT);
        }
        Item::Radio => {
            let radio = match view.remote {
                None => "none",
                Some(remote) if remote.is_pairing_open() => "pairing",
                Some(_) => on_or_off(is_radio_on),
            };
            write("bluetooth", &radio, theme::TEXT);
        }
        Item::ForgetRemotes => write("forget", &"remotes", theme::TEXT),
        Item::Orient => write("which way", &"is up?", theme::TEXT),
        Item::Calibrate => write("calibrate", &"touch", theme::TEXT),
        Item::Check => write("check", &"wiring", theme::TEXT),
        Item::ResetRecord => write("reset", &"record", theme::TEXT),
        Item::Erase => write("erase", &"all", theme::TEXT),
        Item::Close => {}
    }
}

fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}

fn draw_mode(scene: &mut Scene, mode: Mode, centre: Vec2, size: Vec2) {
    let (icon, name) = if size.x >= SIDE_BY_SIDE_FROM * size.y {
        (vec2(-28.0, 0.0), vec2(24.0, 0.0))
    } else {
        (vec2(0.0, -8.0), vec2(0.0, (size.y * 0.5 - 9.0).min(19.0)))
    };
    mode.draw_icon(scene, centre + icon);
    scene.text(mode.name(), centre + name, Font::Small, Align::Centre, theme::TEXT);
}
