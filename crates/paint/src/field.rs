//! A smooth body drawn from a coarse grid of densities.

use tiltoy_base::Effort;

use crate::{
    Colour, STRIP_WIDTH, TILE_HEIGHT, TILES, WIDTH,
    colour::{FULL, Ink},
    signature,
    strip::Canvas,
};

const TILE_EFFORT: Effort = Effort(40);
const CONTOUR_TILE_EFFORT: Effort = Effort(1200);

/// Densities at every fourth pixel. The body is where they pass [`Field::EDGE`].
pub struct Field {
    /// Indexed by x, then y, each in steps of [`Field::SPACING`].
    pub density: [[u8; Self::ROWS]; Self::COLUMNS],
}

impl Field {
    /// Pixels between nodes.
    pub const SPACING: usize = TILE_HEIGHT;
    /// Nodes across.
    pub const COLUMNS: usize = WIDTH / Self::SPACING + 1;
    /// Nodes down.
    pub const ROWS: usize = TILES + 1;
    /// The density at which the body begins, in the surface's colour.
    pub const EDGE: u8 = 64;
    /// The density at which the surface gives way to the body's colour.
    pub const DEPTH: u8 = 160;
    /// Each contour fades in over this much density, about a pixel's worth.
    const SOFTNESS: u8 = FULL as u8 / 2;

    pub(crate) const fn new() -> Self {
        Self { density: [[0; Self::ROWS]; Self::COLUMNS] }
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, surface: Ink, body: Ink, signature: u32) {
        let first = canvas.x as usize / Self::SPACING;
        let Some([left, middle, right]) = self.density.get(first..first + 3) else { return };
        canvas.effort += TILE_EFFORT * TILES;
        for tile in 0..TILES {
            let nodes = [left, middle, right].map(|column| [column[tile], column[tile + 1]]);
            let rows = tile * TILE_HEIGHT..(tile + 1) * TILE_HEIGHT;
            if nodes.as_flattened().iter().all(|&density| density >= Self::DEPTH + Self::SOFTNESS) {
                canvas.fill(rows, body);
            } else if nodes.as_flattened().iter().any(|&density| density > Self::EDGE) {
                canvas.sign(tile..tile + 1, signature::of((signature, nodes)));
                canvas.effort += CONTOUR_TILE_EFFORT;
                for (y, pixels) in (0..).zip(&mut canvas.pixels()[rows]) {
                    let across = nodes
                        .map(|[above, below]| u32::from(above) * (4 - y) + u32::from(below) * y);
                    for (x, pixel) in (0..STRIP_WIDTH as u32).zip(pixels) {
                        let node = x as usize / Self::SPACING;
                        let density = (across[node] * (4 - x % 4) + across[node + 1] * (x % 4)) / 8;
                        let past =
                            |level: u8| density.saturating_sub(u32::from(level) * 2).min(FULL);
                        *pixel =
                            body.over(surface.over(*pixel, past(Self::EDGE)), past(Self::DEPTH));
                    }
                }
            }
        }
    }
}

pub(crate) type Colours = [Colour; 2];
