//! Where a maze's cells lie on the glass.

use glam::{IVec2, Vec2, vec2};
use tiltoy_core::Surface;

use crate::widgets::{BADGE_PX, Form, Hud};

/// The most cells along either side: 320 pixels of the smallest cells.
pub const MAX_SIDE: usize = 14;
/// The size that cells aim for, in each level. In later ones they stay at the last.
const CELL_PX: [f32; 7] = [58.0, 47.0, 39.0, 34.0, 30.0, 26.0, 23.0];
/// Room for the outer wall.
const MARGIN_PX: f32 = 5.0;
/// Glass with less room than this across gets smaller cells, or it would hold only a corridor.
const ROOMY_PX: f32 = 180.0;
/// A circle's cells are sized as if it were this much smaller, since it loses its corner ones.
const ROUND_USABLE_SHARE: f32 = 0.7;
/// On round glass the rim is a wall, and a cell's middle keeps this many cells from it.
const RIM_CLEARANCE: f32 = 0.3;
/// This share of a round corner's radius keeps a square corner on the glass.
const CORNER_INSET_SHARE: f32 = 0.27;

/// Square cells in columns and rows. Those that the glass has no room for are not used.
#[derive(Clone, Copy)]
pub struct Grid {
    pub size: IVec2,
    pub cell_px: f32,
    top_left: Vec2,
    /// The middle and the radius of round glass, in cells.
    pub rim: Option<(Vec2, f32)>,
}

impl Grid {
    pub const EMPTY: Self =
        Self { size: IVec2::ZERO, cell_px: 1.0, top_left: Vec2::ZERO, rim: None };

    /// The first level is 1.
    pub fn for_level(surface: &Surface, hud: &Hud, level: u16) -> Self {
        // The gear and the clock have the top row, or on short glass the right side.
        let gear = hud.gear.to_vec2();
        let (least, most) = match hud.form {
            Form::Short => (Vec2::ZERO, vec2(gear.x - BADGE_PX - MARGIN_PX, hud.bottom_px)),
            Form::Round => (vec2(-MARGIN_PX, gear.y + BADGE_PX), hud.size + MARGIN_PX),
            _ => {
                let inset_px = surface.corner_px() * CORNER_INSET_SHARE;
                let most = (hud.size - inset_px).min(hud.size.with_y(hud.bottom_px));
                (vec2(inset_px, gear.y + BADGE_PX), most)
            }
        };
        let room = most - least - 2.0 * MARGIN_PX;
        let smallest_px = CELL_PX[CELL_PX.len() - 1];
        let level_px = CELL_PX.get(usize::from(level.saturating_sub(1))).unwrap_or(&smallest_px);
        let usable_px =
            room.min_element() * if hud.form == Form::Round { ROUND_USABLE_SHARE } else { 1.0 };
        let wanted_px = (level_px * (usable_px / ROOMY_PX).min(1.0)).max(smallest_px);
        let size = (room / wanted_px).round().clamp(Vec2::ONE, Vec2::splat(MAX_SIDE as f32));
        let cell_px = libm::floorf((room / size).min_element());
        let size = (room / cell_px).floor().min(Vec2::splat(MAX_SIDE as f32));
        let mut top_left = ((least + most - size * cell_px) * 0.5).round();
        if hud.form == Form::Round {
            // The glass narrows towards the bottom, so spare room is of least use there.
            top_left.y = least.y + MARGIN_PX;
        }
        let centre = hud.size * 0.5;
        let rim = ((centre - top_left) / cell_px - 0.5, centre.x / cell_px);
        let rim = (hud.form == Form::Round).then_some(rim);
        Self { size: size.as_ivec2(), cell_px, top_left, rim }
    }

    /// The pixel at a place that is measured in cells, from the middle of the first.
    pub fn to_pixels(self, place: Vec2) -> Vec2 {
        self.top_left + (place + 0.5) * self.cell_px
    }

    /// Whether one of its cells lies on the glass: wholly, or with room for the marble at a rim.
    pub fn has(&self, cell: IVec2, surface: &Surface) -> bool {
        if let Some((centre, radius)) = self.rim {
            return cell.as_vec2().distance(centre) <= radius - RIM_CLEARANCE;
        }
        let corners = [vec2(-0.5, -0.5), vec2(0.5, -0.5), vec2(-0.5, 0.5), vec2(0.5, 0.5)];
        let is_on_glass = |&corner: &Vec2| {
            surface.holds(self.to_pixels(cell.as_vec2() + corner), MARGIN_PX - 1.0)
        };
        corners.iter().all(is_on_glass)
    }

    /// Every cell, row by row.
    pub fn cells(&self) -> impl Iterator<Item = IVec2> + use<> {
        let size = self.size;
        (0..size.y).flat_map(move |y| (0..size.x).map(move |x| IVec2::new(x, y)))
    }
}
