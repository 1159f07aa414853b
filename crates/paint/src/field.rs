//! A smooth body drawn from a coarse grid of depths below its surface.
//!
//! A quadratic B-spline through the grid gives the depth at every fourth pixel, and a palette turns
//! depth into colour. Since depth is a distance, one step of the palette is the same width
//! everywhere, and so it can hold the antialiasing too. Only tiles on a contour visit their pixels.

use crate::{Colour, HEIGHT, STRIP_WIDTH, TILE_HEIGHT, WIDTH, canvas::Canvas, signature};

const STRIP_EFFORT: usize = 3_600;
const CONTOUR_TILE_EFFORT: usize = 300;

/// The colours of a [`Field`] from its surface inward, each with the depth at which it begins.
pub type Bands = [(u8, Colour); 3];

/// A depth for the middle of each cell of 8x8 pixels.
pub struct Field {
    /// By column, with the top and bottom rows repeated.
    depths: [[u8; Self::ROWS + 2]; Self::COLUMNS],
    /// The big-endian pixel for each depth.
    palette: [u16; 256],
    /// One bit for each flat colour, and all bits for a blend.
    zones: [u8; 256],
    /// The signature of the colours in the palette.
    coloured: Option<u32>,
}

impl Field {
    /// A cell's side in pixels.
    pub const CELL: usize = STRIP_WIDTH;
    /// Cells across.
    pub const COLUMNS: usize = WIDTH / Self::CELL;
    /// Cells down.
    pub const ROWS: usize = HEIGHT / Self::CELL;
    /// Steps of depth in a pixel.
    pub const PIXEL: u8 = 8;

    pub(crate) const fn new() -> Self {
        let depths = [[0; Self::ROWS + 2]; Self::COLUMNS];
        Self { depths, palette: [0; 256], zones: [0; 256], coloured: None }
    }

    /// Returns the signature of the colours.
    pub(crate) fn colour(&mut self, outside: Colour, bands: Bands) -> u32 {
        let signature = signature::of((outside, bands[0], bands[1], bands[2]));
        if self.coloured.replace(signature) != Some(signature) {
            for (depth, (pixel, zone)) in (0..).zip(self.palette.iter_mut().zip(&mut self.zones)) {
                let mut colour = outside;
                *zone = 1;
                for (from, band) in bands {
                    let past = (depth - i32::from(from)) as f32 / f32::from(Self::PIXEL + 2) + 0.5;
                    colour = colour.mix(band, past);
                    match past {
                        1.0.. => *zone <<= 1,
                        0.0.. => *zone = u8::MAX,
                        _ => {}
                    }
                }
                *pixel = colour.0.to_be();
            }
        }
        signature
    }

    #[inline(always)]
    pub(crate) fn shape(&mut self, depth_at: impl Fn(usize, usize) -> u8) {
        for (column, depths) in self.depths.iter_mut().enumerate() {
            for row in 0..Self::ROWS {
                depths[row + 1] = depth_at(column, row);
            }
            (depths[0], depths[Self::ROWS + 1]) = (depths[1], depths[Self::ROWS]);
        }
    }

    /// The three columns that shape a strip.
    fn around(&self, strip: usize) -> [&[u8; Self::ROWS + 2]; 3] {
        [strip.saturating_sub(1), strip, strip + 1].map(|x| &self.depths[x.min(Self::COLUMNS - 1)])
    }

    pub(crate) fn strip_signature(&self, strip: usize) -> u32 {
        let words = self.around(strip).into_iter().flat_map(|column| column.as_chunks().0);
        words.fold(0, |all, &word| signature::of((all, u32::from_le_bytes(word))))
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, signature: u32) {
        let [left, middle, right] = self.around(canvas.x as usize / Self::CELL);
        let across = |row: usize| spline([left, middle, right].map(|column| column[row].into()));
        let (mut above, mut here) = (across(0), across(1));
        canvas.effort += STRIP_EFFORT;
        for row in 0..Self::ROWS {
            let below = across(row + 2);
            // Most cells lie far from the surface, where depth has run into one end of its range.
            let sum = above[1] + here[1] + below[1];
            if sum == 0 || sum == 3 * 8 * u32::from(u8::MAX) {
                if sum > 0 {
                    (2 * row..2 * row + 2)
                        .for_each(|tile| canvas.flatten(tile, self.palette[usize::from(u8::MAX)]));
                }
                (above, here) = (here, below);
                continue;
            }
            let down = [0, 1, 2].map(|x| spline([above[x], here[x], below[x]]));
            let [top, centre, bottom] =
                [0, 1, 2].map(|y| down.map(|column| (column[y] >> 6) as u8));
            self.draw_tile(canvas, 2 * row, [top, centre], signature);
            self.draw_tile(canvas, 2 * row + 1, [centre, bottom], signature);
            (above, here) = (here, below);
        }
    }

    #[inline(always)]
    fn draw_tile(&self, canvas: &mut Canvas, tile: usize, nodes: [[u8; 3]; 2], signature: u32) {
        let zones = nodes.as_flattened().iter().map(|&depth| self.zones[usize::from(depth)]);
        match zones.fold(0, |all, zone| all | zone) {
            1 => {}
            zone if zone.is_power_of_two() => {
                canvas.flatten(tile, self.palette[usize::from(nodes[0][0])]);
            }
            _ => self.draw_contour(canvas, tile, nodes, signature),
        }
    }

    fn draw_contour(&self, canvas: &mut Canvas, tile: usize, nodes: [[u8; 3]; 2], signature: u32) {
        let [top, bottom] = nodes.map(|[a, b, c]| u32::from_le_bytes([a, b, c, 0]));
        canvas.cover(tile, signature::of((signature, top, bottom)));
        canvas.effort += CONTOUR_TILE_EFFORT;
        let [top, bottom] = nodes.map(|line| line.map(i32::from));
        // At the middle of each pixel, so in eighths of the way from node to node.
        for (y, pixels) in [1, 3, 5, 7].into_iter().zip(&mut canvas.pixels()[tile * TILE_HEIGHT..])
        {
            let line = [0, 1, 2].map(|x| top[x] * (8 - y) + bottom[x] * y);
            for (half, pixels) in pixels.as_chunks_mut::<4>().0.iter_mut().enumerate() {
                let rise = line[half + 1] - line[half];
                *pixels = [1, 3, 5, 7]
                    .map(|x| self.palette[usize::from(((line[half] * 8 + rise * x) >> 6) as u8)]);
            }
        }
    }
}

/// Eight times the spline's values at the start, middle and end of the middle one of three cells.
#[inline(always)]
fn spline([before, here, after]: [u32; 3]) -> [u32; 3] {
    [4 * (before + here), before + 6 * here + after, 4 * (here + after)]
}
