//! Sets of cells as bits, so that the surface is found a row at a time.

use super::lattice::{COLUMNS, ROWS};

const ROW: u64 = (1 << COLUMNS) - 1;

/// A word for each row, with bit 0 for the leftmost cell.
#[derive(Clone)]
pub struct Cells(pub [u64; ROWS]);

impl Cells {
    pub const NONE: Self = Self([0; ROWS]);

    /// The column and row of each.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = (usize, usize)> {
        let (mut row, mut column, mut left) = (0, 0, self.0[0]);
        core::iter::from_fn(move || {
            while left == 0 {
                (row, column, left) = (row + 1, 0, *self.0.get(row + 1)?);
            }
            // The devices have no instruction that counts zeros.
            while left & 1 == 0 {
                (column, left) = (column + 1, left >> 1);
            }
            left ^= 1;
            Some((column, row))
        })
    }

    /// The cells on either side of this set's boundary. A wall is no boundary.
    pub fn shore(&self) -> Self {
        Self(core::array::from_fn(|row| {
            self.unlike(row, 0).into_iter().fold(0, |any, side| any | side)
        }))
    }

    /// The cells outside this set that it, or a wall, closes in on all four sides.
    pub fn pinholes(&self) -> Self {
        Self(core::array::from_fn(|row| {
            self.unlike(row, ROW).into_iter().fold(!self.0[row], |all, side| all & side)
        }))
    }

    /// For each side, the cells of a row that differ from their neighbour; `at_wall` without one.
    fn unlike(&self, row: usize, at_wall: u64) -> [u64; 4] {
        let here = self.0[row];
        let steps = (here ^ here >> 1) & ROW >> 1;
        let from = |other: usize| self.0.get(other).map_or(at_wall, |other| other ^ here);
        [
            steps << 1 | at_wall & 1,
            steps | at_wall & !(ROW >> 1),
            from(row.wrapping_sub(1)),
            from(row + 1),
        ]
    }
}
