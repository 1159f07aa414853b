//! Air that the liquid has closed in, in the lower half of the tank. It is drawn as froth, where it
//! would be a black hole.

use tiltoy_paint::Point;

use super::{PIXEL, SURFACE_DEPTH};
use crate::container::Container;
use crate::flow::cells::Cells;
use crate::lattice::{Nodes, node};

/// Froth has the colour of the shallows.
const FROTH_DEPTH: u8 = SURFACE_DEPTH + 5 * PIXEL;
/// Air with one in so many of all the clear cells is no pocket, but a wave's hollow.
const OPEN_ONE_IN: u32 = 7;

/// The cells in and around the pockets.
pub struct Pockets(Cells);

impl Pockets {
    #[inline(never)]
    pub fn find(wet: &Cells, container: &Container, down: Point) -> Self {
        let extent = container.extent();
        // Loops whose length is not fixed are not unrolled, and so take less time to fetch.
        let rows = extent[1];
        let upper = upper_half(container, down);
        // A gap of under three cells may close in the picture, so it joins nothing.
        let clear = complement(&grown(wet, extent), extent);
        let mut unvisited = clear.clone();
        let mut open = Cells::NONE;
        while let Some(region) = take_region(&mut unvisited, rows) {
            let region = &region.0[..rows];
            let reaches_up = region.iter().zip(&upper.0).any(|(one, other)| one & other != 0);
            if reaches_up || count(region) * OPEN_ONE_IN >= count(&clear.0[..rows]) {
                open.0.iter_mut().zip(region).for_each(|(row, bits)| *row |= bits);
            }
        }
        // Back out to the surface, and over the cells that shape it from below.
        let near_open = grown(&grown(&open, extent), extent);
        // Two cells more, since keeping the volume can widen a pocket by that much.
        let mut pockets = grown(&grown(&complement(wet, extent), extent), extent);
        for (row, bits) in pockets.0[..rows].iter_mut().enumerate() {
            *bits &= !(near_open.0[row] | upper.0[row]);
        }
        Self(pockets)
    }

    /// Those of the body that these depths would draw.
    #[inline(never)]
    pub fn in_picture(depths: &Nodes<u8>, container: &Container, down: Point) -> Self {
        let [columns, rows] = container.extent();
        let mut covered = Cells::NONE;
        for (row, bits) in covered.0.iter_mut().enumerate().take(rows) {
            for &depth in depths[node(0, row)..node(columns, row)].iter().rev() {
                *bits = (*bits << 1) | u64::from(depth >= SURFACE_DEPTH);
            }
        }
        Self::find(&covered, container, down)
    }

    #[inline(never)]
    pub fn fill(&self, depths: &mut Nodes<u8>) {
        for (column, row) in self.0.iter() {
            let depth = &mut depths[node(column, row)];
            *depth = FROTH_DEPTH.max(*depth);
        }
    }
}

/// The cells that lie well above the middle of the container.
#[inline(never)]
fn upper_half(container: &Container, down: Point) -> Cells {
    /// Two cells, in 1/512 of one.
    const MARGIN: i32 = 2 * 512;

    let [columns, rows] = container.extent().map(|cells| cells as i32);
    let down = container.swap_axes([down.x, down.y]);
    let [x, y] = down.map(|part| i32::from((part * 256.0).floor()));
    let mut upper = Cells::NONE;
    for (row, bits) in (0..rows).zip(&mut upper.0) {
        // An odd divisor is never zero.
        let crossing = (columns - ((2 * row + 1 - rows) * y + MARGIN) / (x | 1)) / 2;
        let left = (1 << crossing.clamp(0, columns)) - 1;
        *bits = if x >= 0 { left } else { !left };
    }
    upper
}

#[inline(never)]
fn count(rows: &[u64]) -> u32 {
    rows.iter().map(|row| row.count_ones()).sum()
}

#[inline(never)]
fn complement(cells: &Cells, [columns, rows]: [usize; 2]) -> Cells {
    let mut others = Cells::NONE;
    for (other, row) in others.0.iter_mut().zip(&cells.0).take(rows) {
        *other = !row & ((1 << columns) - 1);
    }
    others
}

/// These cells, and the eight around each.
#[inline(never)]
fn grown(cells: &Cells, [columns, rows]: [usize; 2]) -> Cells {
    let mut grown = Cells::NONE;
    let mut above = 0;
    for (row, bits) in grown.0.iter_mut().enumerate().take(rows) {
        let tall = above | cells.0[row] | cells.0.get(row + 1).unwrap_or(&0);
        *bits = (tall | tall << 1 | tall >> 1) & ((1 << columns) - 1);
        above = cells.0[row];
    }
    grown
}

/// Removes the first cell and all that are joined to it, and returns them.
#[inline(never)]
fn take_region(cells: &mut Cells, rows: usize) -> Option<Cells> {
    let first_row = cells.0.iter().take(rows).position(|&bits| bits != 0)?;
    let mut region = Cells::NONE;
    // The rows that may have more to give, as bits.
    let mut pending: u32 = 1 << first_row;
    let mut first_cell = cells.0[first_row] & cells.0[first_row].wrapping_neg();
    while pending != 0 {
        let row = pending.trailing_zeros() as usize;
        pending &= pending - 1;
        let Some(remaining) = cells.0.get_mut(row) else { continue };
        let in_region = |row: usize| region.0.get(row).unwrap_or(&0);
        let seeds = *remaining & (first_cell | in_region(row.wrapping_sub(1)) | in_region(row + 1));
        first_cell = 0;
        if seeds != 0 {
            let runs = runs_through(seeds, *remaining);
            *remaining &= !runs;
            region.0[row] |= runs;
            pending |= (1 << row >> 1) | (1 << row << 1);
        }
    }
    Some(region)
}

/// The runs of bits in `row` that hold a seed.
fn runs_through(seeds: u64, row: u64) -> u64 {
    // A carry runs from each seed to the high end of its run.
    let mut runs = seeds | ((row + seeds) ^ row) & row;
    loop {
        let longer = runs | (runs >> 1) & row;
        if longer == runs {
            return runs;
        }
        runs = longer;
    }
}
