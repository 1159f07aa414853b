//! Where the menu's buttons go: on two pages on larger glass, or else four to a page.
//! Lengths are chosen by eye.

use glam::{Vec2, vec2};
use tiltoy_apps::{
    Mode,
    widgets::{BADGE_PX, CORNER_ICON_PX, Form, Hud},
};
use tiltoy_core::Named;

use super::items::{Item, MAIN_SETTINGS, MAX_ITEMS, Menu};
use crate::panel::tile::Tile;

const PAGE_ITEMS: usize = 4;
const LARGE_PAGE_COLUMNS: usize = 3;
/// From the edges of square glass to the gaps around the buttons.
const MARGIN_PX: f32 = 4.0;
/// Under the buttons of a narrow page, for the dots that count the pages.
const DOTS_PX: f32 = 10.0;
/// The size of a page on round glass, as a share of its diameter.
const ROUND_PAGE: Vec2 = vec2(0.82, 0.52);
const BESIDE_GEAR_PX: f32 = 66.0;
const PAGER_SIZE: Vec2 = vec2(80.0, 2.0 * BADGE_PX);

/// The edges of the three rows on wide glass, as shares of its height. A row of 52 px is
/// 8 mm on the smallest usual panel.
const WIDE_ROWS: [f32; 4] = [51.0 / 240.0, 121.0 / 240.0, 179.0 / 240.0, 237.0 / 240.0];

pub type Tiles = heapless::Vec<(Item, Tile), MAX_ITEMS>;

/// Shares a rectangle among some items, a row of `columns` at a time.
fn add_grid(tiles: &mut Tiles, items: &[Item], columns: usize, from: Vec2, to: Vec2) {
    let row_px = (to.y - from.y) / items.len().div_ceil(columns) as f32;
    for (row, items) in items.chunks(columns).enumerate() {
        let cell = vec2((to.x - from.x) / items.len() as f32, row_px);
        for (column, &item) in items.iter().enumerate() {
            let centre = from + (vec2(column as f32, row as f32) + 0.5) * cell;
            tiles.extend([(item, Tile { centre, size: cell - Tile::GAP_PX })]);
        }
    }
}

pub fn has_small_pages(hud: &Hud) -> bool {
    !matches!(hud.form, Form::Wide | Form::Upright)
}

/// Where the menu says how to work it without touch.
pub fn legend_centre(hud: &Hud) -> Vec2 {
    match hud.form {
        Form::Round => vec2(hud.size.x * 0.5, hud.size.y - 32.0),
        _ => hud.left_button.to_vec2() + vec2(PAGER_SIZE.x * 0.5 - BADGE_PX, 0.0),
    }
}

/// The button that turns the page. On larger glass it leaves the corner to the vitals.
pub fn pager(hud: &Hud) -> Tile {
    let gear = hud.gear.to_vec2();
    let centre = match hud.form {
        Form::Wide => gear.with_x(hud.size.x * 0.5 + 11.0),
        Form::Upright => gear - vec2(BESIDE_GEAR_PX, 0.0),
        _ => legend_centre(hud),
    };
    Tile { centre, size: PAGER_SIZE }
}

/// The middle of the dots that count the pages.
pub fn dots_centre(hud: &Hud) -> Vec2 {
    let gear = hud.gear.to_vec2();
    match hud.form {
        Form::Narrow => vec2(hud.size.x * 0.5, hud.size.y - DOTS_PX * 0.7),
        Form::Short => vec2(gear.x - 70.0, gear.y),
        _ => vec2(hud.size.x * 0.5, gear.y),
    }
}

impl Menu {
    /// Where each page begins among the items.
    fn page_starts(&self, hud: &Hud) -> impl Iterator<Item = usize> + use<> {
        let is_small = has_small_pages(hud);
        let (step, most) = if is_small { (PAGE_ITEMS, usize::MAX) } else { (self.main_count, 2) };
        (0..self.items.len()).step_by(step).take(most)
    }

    pub(super) fn page_count(&self, hud: &Hud) -> usize {
        self.page_starts(hud).count()
    }

    /// The gear comes after the last item, and so is on the last page.
    pub(super) fn page_of(&self, hud: &Hud, item: Item) -> usize {
        let place = self.place_of(item);
        self.page_starts(hud).filter(|&start| start <= place).count() - 1
    }

    pub fn first_on_next_page(&self, hud: &Hud, marked: Item) -> Item {
        self.items[self.page_starts(hud).nth(self.page_of(hud, marked) + 1).unwrap_or(0)]
    }

    /// The item under a point, on the page that has `marked`.
    pub fn item_at(&self, hud: &Hud, marked: Item, point: Vec2) -> Option<Item> {
        let mut tiles = self.tiles(hud, marked).into_iter();
        tiles.find(|(_, tile)| tile.contains(point)).map(|(item, _)| item)
    }

    /// Those on the page that has `marked`.
    pub(super) fn tiles(&self, hud: &Hud, marked: Item) -> Tiles {
        let corner = hud.left_button.to_vec2();
        // Rounded corners move the corner buttons in, and the menu's edges by as much again.
        let margin_px = MARGIN_PX + corner.x - CORNER_ICON_PX;
        let from = vec2(margin_px, corner.y + BADGE_PX + 1.0);
        let to = hud.size - margin_px;
        let page_number = self.page_of(hud, marked);
        let page = self.items.chunks(PAGE_ITEMS).nth(page_number).unwrap_or_default();
        let (main, more) = self.items.split_at(self.main_count);
        let mut tiles = Tiles::new();
        match hud.form {
            Form::Wide | Form::Upright if page_number > 0 => {
                add_grid(&mut tiles, more, LARGE_PAGE_COLUMNS, from, to);
            }
            Form::Wide => self.add_wide(&mut tiles, hud),
            Form::Upright => add_grid(&mut tiles, main, LARGE_PAGE_COLUMNS, from, to),
            Form::Narrow => {
                let row_px = (to.y - DOTS_PX - from.y) / PAGE_ITEMS as f32;
                add_grid(&mut tiles, page, 1, from, to.with_y(from.y + row_px * page.len() as f32));
            }
            Form::Short => add_grid(&mut tiles, page, 2, from, to),
            Form::Round => {
                let half = hud.size * ROUND_PAGE * 0.5;
                add_grid(&mut tiles, page, 2, hud.size * 0.5 - half, hud.size * 0.5 + half);
            }
        }
        tiles
    }

    /// A row each for the modes, the settings and the tools.
    fn add_wide(&self, tiles: &mut Tiles, hud: &Hud) {
        let (modes, others) = self.items[..self.main_count].split_at(Mode::ALL.len());
        let (settings, tools) = others.split_at(MAIN_SETTINGS);
        for (items, edges) in [modes, settings, tools].into_iter().zip(WIDE_ROWS.windows(2)) {
            let from = vec2(MARGIN_PX, edges[0] * hud.size.y);
            let to = vec2(hud.size.x - MARGIN_PX, edges[1] * hud.size.y);
            add_grid(tiles, items, items.len(), from, to);
        }
    }
}
