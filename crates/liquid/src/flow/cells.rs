//! Sets of cells as bits, so that the surface is found a row at a time.

use crate::container::Container;
use crate::lattice::MAX_ROWS;

/// A word for each row, with bit 0 for the leftmost cell.
#[derive(Clone)]
pub struct Cells(pub [u64; MAX_ROWS]);

impl Cells {
    pub const NONE: Self = Self([0; MAX_ROWS]);

    /// The column and row of each.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (usize, usize)> {
        let mut row = 0;
        let mut column = 0;
        let mut remaining = self.0[0];
        core::iter::from_fn(move || {
            while remaining == 0 {
                remaining = *self.0.get(row + 1)?;
                row += 1;
                column = 0;
            }
            // The devices have no instruction that counts zeros.
            while remaining & 1 == 0 {
                column += 1;
                remaining >>= 1;
            }
            remaining ^= 1;
            Some((column, row))
        })
    }

    /// The cells of this set that are open to the liquid.
    pub fn open_in(&self, container: &Container) -> Self {
        let mut open = self.clone();
        if container.is_rounded() {
            for (row, bits) in open.0.iter_mut().enumerate() {
                let columns = container.open_cells(0, row);
                *bits &= (1 << columns.end) - (1 << columns.start);
            }
        }
        open
    }

    /// The cells on either side of this set's boundary. The edge of the grid is no boundary.
    pub fn boundary(&self, [columns, rows]: [usize; 2]) -> Self {
        let mut boundary = Self::NONE;
        let whole_row = (1 << columns) - 1;
        for row in 0..rows {
            let [left, right, above, below] = differences(&self.0[..rows], row, whole_row, 0);
            boundary.0[row] = left | right | above | below;
        }
        boundary
    }

    /// The cells outside this set that it, or the edge of the grid, closes in on all four sides.
    pub fn holes(&self, [columns, rows]: [usize; 2]) -> Self {
        let mut holes = Self::NONE;
        let whole_row = (1 << columns) - 1;
        for row in 0..rows {
            let [left, right, above, below] =
                differences(&self.0[..rows], row, whole_row, whole_row);
            holes.0[row] = !self.0[row] & left & right & above & below;
        }
        holes
    }
}

/// For each side, the cells of a row that differ from their neighbour. A cell without a neighbour
/// on that side takes its bit from `at_edge`.
#[inline(always)]
fn differences(rows: &[u64], row: usize, whole_row: u64, at_edge: u64) -> [u64; 4] {
    let here = rows[row];
    let all_but_last = whole_row >> 1;
    let steps = (here ^ (here >> 1)) & all_but_last;
    let from_row = |other: usize| rows.get(other).map_or(at_edge, |other| other ^ here);
    [
        (steps << 1) | (at_edge & 1),
        steps | (at_edge & !all_but_last),
        from_row(row.wrapping_sub(1)),
        from_row(row + 1),
    ]
}
