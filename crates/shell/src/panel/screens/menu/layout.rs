//! Where the menu's buttons go on each form of glass. Lengths are chosen by eye.

use glam::{Vec2, vec2};
use tiltoy_apps::widgets::{BADGE_PX, CORNER_ICON_PX, Form, Hud};

use super::items::{Item, Level, MAX_ITEMS, Menu};
use crate::panel::tile::Tile;

/// From the edges of square glass to the gaps around the buttons.
const MARGIN_PX: f32 = 4.0;
/// The buttons on round glass lie between these corners, as shares of its diameter.
const ROUND_CORNERS: [Vec2; 2] = [vec2(16.0 / 240.0, 55.0 / 240.0), vec2(224.0 / 240.0, 0.8)];
const SIDE_SIZE: Vec2 = vec2(80.0, 2.0 * BADGE_PX);

pub type Tiles = heapless::Vec<(Item, Tile), MAX_ITEMS>;

/// The place beside the gear: for the way to the next page, the charge, or the legend.
pub fn side(hud: &Hud) -> Tile {
    let gear = hud.gear.to_vec2();
    match hud.form {
        Form::Short => Tile { centre: gear + vec2(0.0, 54.0), size: vec2(44.0, 60.0) },
        Form::Round => Tile { centre: vec2(hud.size.x * 0.47, gear.y - 3.0), size: SIDE_SIZE },
        _ => {
            let left_px = hud.left_button.to_vec2().x - BADGE_PX;
            Tile { centre: gear.with_x(left_px + SIDE_SIZE.x * 0.5), size: SIDE_SIZE }
        }
    }
}

/// The top left and the bottom right of the room for the buttons.
fn corners(hud: &Hud) -> [Vec2; 2] {
    let gear = hud.gear.to_vec2();
    // Rounded corners move the gear in, and the menu's edges by as much again.
    let margin_px = MARGIN_PX + gear.y - CORNER_ICON_PX;
    let end = (hud.size - margin_px).min(hud.size.with_y(hud.bottom_px));
    match hud.form {
        Form::Round => ROUND_CORNERS.map(|corner| corner * hud.size),
        Form::Short => [Vec2::splat(margin_px), end.with_x(gear.x - BADGE_PX - 5.0)],
        _ => [vec2(margin_px, gear.y + BADGE_PX + 1.0), end],
    }
}

impl Menu {
    /// The columns of a page, and the most items on it.
    fn grid(&self, hud: &Hud) -> (usize, usize) {
        match (self.marked.level(), hud.form) {
            (Level::Modes, Form::Upright | Form::Narrow) => (2, MAX_ITEMS),
            (Level::Modes, _) => (3, MAX_ITEMS),
            (_, Form::Wide) => (4, 12),
            (_, Form::Upright) => (3, 12),
            (_, Form::Narrow) => (1, 4),
            (_, Form::Short | Form::Round) => (2, 4),
        }
    }

    /// The first item on the next page, if there is more than one.
    pub fn next_page(&self, hud: &Hud) -> Option<Item> {
        let (_, page_items) = self.grid(hud);
        let next = (self.marked_place() / page_items + 1) * page_items;
        let first = self.items.get(next).or(self.items.first());
        first.copied().filter(|_| self.items.len() > page_items)
    }

    /// Those on the page that has the marked item.
    pub fn tiles(&self, hud: &Hud) -> Tiles {
        let (columns, page_items) = self.grid(hud);
        let [from, to] = corners(hud);
        let rows = self.items.len().min(page_items).div_ceil(columns);
        let cell = (to - from) / vec2(columns as f32, rows as f32);
        let first = self.marked_place() / page_items * page_items;
        let page = self.items[first..].iter().take(page_items).enumerate();
        let tile_at = |place: usize| {
            let in_cells = vec2((place % columns) as f32, (place / columns) as f32) + 0.5;
            Tile { centre: (from + in_cells * cell).round(), size: cell - Tile::GAP_PX }
        };
        page.map(|(place, &item)| (item, tile_at(place))).collect()
    }
}
