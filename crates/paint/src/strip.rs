//! One vertical strip of the picture, and the windows of it that changed.

use core::ops::Range;

use tiltoy_base::Effort;

use crate::{HEIGHT, STRIP_WIDTH, TILE_HEIGHT, TILES, colour::Ink, signature};

/// Unchanged tiles that are cheaper to send than to skip. A tile takes 12.8 µs at 40 MHz, and
/// opening a window about 32 µs.
const BRIDGED_TILES: u32 = 2;

/// Rows of pixels, held as words so that flat rows take four stores.
type Rows = [[u32; STRIP_WIDTH / 2]; HEIGHT];

/// The painted pixels of one strip, laid out so that any run of rows can go straight to DMA.
pub struct Strip {
    pub(crate) rows: Rows,
    pub(crate) index: usize,
    /// One bit a tile, the top one lowest.
    pub(crate) changed: u64,
}

/// A rectangle to send, [`STRIP_WIDTH`] pixels wide.
#[derive(Debug)]
pub struct Window<'a> {
    /// Its first column.
    pub x: u16,
    /// Its first row.
    pub y: u16,
    /// Its number of rows.
    pub height: u16,
    /// Big-endian RGB565, row by row.
    pub bytes: &'a [u8],
}

impl Strip {
    /// A strip with nothing to send.
    pub const fn new() -> Self {
        Self { rows: [[0; STRIP_WIDTH / 2]; HEIGHT], index: 0, changed: 0 }
    }

    /// Its first column.
    pub fn x(&self) -> usize {
        self.index * STRIP_WIDTH
    }

    /// Whether any of it differs from the frame before.
    pub fn has_changes(&self) -> bool {
        self.changed != 0
    }

    /// What to send, from the top down.
    pub fn windows(&self) -> impl Iterator<Item = Window<'_>> {
        let mut unsent = self.changed;
        core::iter::from_fn(move || {
            if unsent == 0 {
                return None;
            }
            let first = unsent.trailing_zeros();
            let mut end = first;
            while (unsent >> end).trailing_zeros() <= BRIDGED_TILES {
                end += 1;
            }
            unsent &= u64::MAX << end;
            let rows = first as usize * TILE_HEIGHT..end as usize * TILE_HEIGHT;
            Some(Window {
                x: self.x() as u16,
                y: rows.start as u16,
                height: rows.len() as u16,
                bytes: bytemuck::must_cast_slice(&self.rows[rows]),
            })
        })
    }
}

impl Default for Strip {
    fn default() -> Self {
        Self::new()
    }
}

/// A strip while it is being drawn on.
pub(crate) struct Canvas<'a> {
    pub rows: &'a mut Rows,
    /// The picture's column at the strip's left edge.
    pub x: i32,
    pub tiles: [u32; TILES],
    pub effort: Effort,
}

impl Canvas<'_> {
    pub fn pixels(&mut self) -> &mut [[u16; STRIP_WIDTH]; HEIGHT] {
        bytemuck::must_cast_mut(self.rows)
    }

    /// Fills whole rows, which makes the tiles inside them flat. Returns those tiles.
    pub fn fill(&mut self, rows: Range<usize>, ink: Ink) -> Range<usize> {
        let pair = u32::from(ink.pixel) * 0x1_0001;
        self.rows[rows.clone()].fill([pair; STRIP_WIDTH / 2]);
        let first = rows.start.div_ceil(TILE_HEIGHT);
        let flat = first..(rows.end / TILE_HEIGHT).max(first);
        self.tiles[flat.clone()].fill(ink.pixel.into());
        flat
    }

    /// Makes one tile flat.
    #[inline(always)]
    pub fn fill_tile(&mut self, tile: usize, pixel: u16) {
        self.rows.as_chunks_mut().0[tile] =
            [[u32::from(pixel) * 0x1_0001; STRIP_WIDTH / 2]; TILE_HEIGHT];
        self.tiles[tile] = pixel.into();
    }

    /// Records that a shape has drawn on part of each of these tiles.
    pub fn sign(&mut self, tiles: Range<usize>, shape: u32) {
        for tile in self.tiles.get_mut(tiles).unwrap_or_default() {
            *tile = signature::layer(*tile, shape);
        }
    }
}

/// The part of a range of rows that is in the picture.
pub(crate) fn visible(rows: Range<i32>) -> Range<usize> {
    let start = rows.start.clamp(0, HEIGHT as i32);
    start as usize..rows.end.clamp(start, HEIGHT as i32) as usize
}

/// The tiles that these rows touch.
pub(crate) fn tiles_of(rows: Range<usize>) -> Range<usize> {
    if rows.is_empty() { 0..0 } else { rows.start / TILE_HEIGHT..rows.end.div_ceil(TILE_HEIGHT) }
}
