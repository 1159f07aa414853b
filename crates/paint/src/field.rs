//! A smooth body drawn from a coarse grid of depths below its surface.
//!
//! A quadratic B-spline through the grid gives the depth at every fourth pixel, and a palette turns
//! depth into colour. Since depth is a distance, one step of the palette is the same width
//! everywhere, and so it can hold the antialiasing too. Only tiles on a contour visit their pixels.

use crate::{
    MAX_HEIGHT, STRIP_WIDTH,
    canvas::Canvas,
    palette::{OUTSIDE_ZONE, Palette},
    signature,
    size::Size,
};

/// Depths that a field can hold: enough for 320x240 pixels, either way up.
const CAPACITY: usize = 1320;
/// The middles of the four pixels between two nodes, in eighths of the way.
const PIXEL_CENTRES: [i32; 4] = [1, 3, 5, 7];

/// A depth for the middle of each cell of 8x8 pixels. It covers a picture of up to 320x240 or
/// 240x320 pixels, and the left part of a larger one.
pub struct Field {
    /// By column. Each has its top and bottom rows repeated, and is padded to whole words.
    depths: [u8; CAPACITY],
    columns: usize,
    rows: usize,
    pub(crate) palette: Palette,
}

impl Field {
    /// A cell's side in pixels.
    pub const CELL: usize = STRIP_WIDTH;
    /// Steps of depth in a pixel.
    pub const PIXEL: u8 = 8;

    pub(crate) const fn new() -> Self {
        Self { depths: [0; CAPACITY], columns: 0, rows: 0, palette: Palette::new() }
    }

    #[inline(always)]
    pub(crate) fn set_depths(&mut self, size: Size, depth_at: impl Fn(usize, usize) -> u8) {
        let rows = size.height.div_ceil(Self::CELL);
        self.rows = rows;
        let stride = self.stride();
        self.columns = size.strips().min(CAPACITY / stride);
        for (column, depths) in self.depths.chunks_exact_mut(stride).take(self.columns).enumerate()
        {
            for (row, depth) in depths[1..=rows].iter_mut().enumerate() {
                *depth = depth_at(column, row);
            }
            depths[0] = depths[1];
            depths[rows + 1] = depths[rows];
        }
    }

    /// Cells across, which is also the number of strips that it covers.
    pub(crate) fn columns(&self) -> usize {
        self.columns
    }

    /// From one column to the next in `depths`.
    fn stride(&self) -> usize {
        (self.rows + 2).next_multiple_of(size_of::<u32>())
    }

    /// The depths of a column, or of the last one.
    #[inline(always)]
    fn column(&self, column: usize) -> &[u8] {
        let stride = self.stride();
        let column = column.min(self.columns.saturating_sub(1));
        &self.depths[column * stride..][..stride]
    }

    /// Changes whenever a depth in this column does.
    pub(crate) fn column_signature(&self, column: usize) -> u32 {
        let (words, _) = self.column(column).as_chunks();
        words.iter().fold(0, |all, &word| signature::of((all, u32::from_le_bytes(word))))
    }

    pub(crate) fn draw(&self, canvas: &mut Canvas, signature: u32) {
        /// The sum of three splines across cells that are all at the greatest depth.
        const DEEPEST_SUM: u32 = 3 * 8 * u8::MAX as u32;

        let strip = canvas.x as usize / Self::CELL;
        let [left, middle, right] =
            [strip.saturating_sub(1), strip, strip + 1].map(|column| self.column(column));
        let across = |row: usize| spline([left[row], middle[row], right[row]].map(u32::from));
        let deepest_pixel = self.palette.pixels[usize::from(u8::MAX)];
        let mut above = across(0);
        let mut here = across(1);
        for row in 0..self.rows.min(MAX_HEIGHT / Self::CELL) {
            let below = across(row + 2);
            // Most cells lie far from the surface, where depth has run into one end of its range.
            match above[1] + here[1] + below[1] {
                0 => {}
                DEEPEST_SUM => {
                    canvas.flatten(2 * row, deepest_pixel);
                    canvas.flatten(2 * row + 1, deepest_pixel);
                }
                _ => {
                    let down = [0, 1, 2].map(|x| spline([above[x], here[x], below[x]]));
                    let [top, centre, bottom] =
                        [0, 1, 2].map(|y| down.map(|column| (column[y] >> 6) as u8));
                    self.draw_tile(canvas, 2 * row, [top, centre], signature);
                    self.draw_tile(canvas, 2 * row + 1, [centre, bottom], signature);
                }
            }
            above = here;
            here = below;
        }
    }

    #[inline(always)]
    fn draw_tile(&self, canvas: &mut Canvas, tile: usize, nodes: [[u8; 3]; 2], signature: u32) {
        let zones =
            nodes.as_flattened().iter().map(|&depth| self.palette.zones[usize::from(depth)]);
        match zones.fold(0, |all, zone| all | zone) {
            OUTSIDE_ZONE => {}
            zone if zone.is_power_of_two() => {
                canvas.flatten(tile, self.palette.pixels[usize::from(nodes[0][0])]);
            }
            _ => self.draw_contour(canvas, tile, nodes, signature),
        }
    }

    // firmware/ld/check_companion.x fails the link if all of this module has been inlined.
    #[inline(never)]
    fn draw_contour(&self, canvas: &mut Canvas, tile: usize, nodes: [[u8; 3]; 2], signature: u32) {
        let [top, bottom] = nodes.map(|[a, b, c]| u32::from_le_bytes([a, b, c, 0]));
        canvas.cover(tile, signature::of((signature, top, bottom)));
        let [top, bottom] = nodes.map(|line| line.map(i32::from));
        for (y, row) in PIXEL_CENTRES.into_iter().zip(canvas.tile_pixels(tile)) {
            let line = [0, 1, 2].map(|x| top[x] * 8 + (bottom[x] - top[x]) * y);
            let (halves, _) = row.as_chunks_mut::<4>();
            for (half, pixels) in halves.iter_mut().enumerate() {
                let rise = line[half + 1] - line[half];
                let mut depth_64ths = line[half] * 8 + rise;
                for pixel in pixels {
                    *pixel = self.palette.pixels[usize::from((depth_64ths >> 6) as u8)];
                    depth_64ths += 2 * rise;
                }
            }
        }
    }
}

/// Eight times the spline's values at the start, middle and end of the middle one of three cells.
#[inline(always)]
fn spline([before, here, after]: [u32; 3]) -> [u32; 3] {
    [4 * (before + here), before + 6 * here + after, 4 * (here + after)]
}
