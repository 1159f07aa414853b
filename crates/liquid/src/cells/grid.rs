//! The 8x8 grid as a bit board.

use glam::Vec2;

use super::Direction;

/// A cell's bit number: eight for each row from the top, and one for each column from the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell(u8);

impl Cell {
    pub const FIRST: Self = Self(0);

    pub fn bit(self) -> u64 {
        1 << self.0
    }

    /// From the middle of the grid, in cells.
    pub fn offset(self) -> Vec2 {
        Vec2::new((self.0 % 8).into(), (self.0 / 8).into()) - 3.5
    }

    /// The next cell, unless a wall is in the way.
    pub fn toward(self, direction: Direction) -> Option<Self> {
        let (x, y) = self.stepped(direction);
        ((0..8).contains(&x) && (0..8).contains(&y)).then(|| self.wrapping_toward(direction))
    }

    /// The next cell, coming back in through the opposite wall if need be.
    pub fn wrapping_toward(self, direction: Direction) -> Self {
        let (x, y) = self.stepped(direction);
        Self((y.rem_euclid(8) * 8 + x.rem_euclid(8)) as u8)
    }

    fn stepped(self, direction: Direction) -> (i8, i8) {
        let (x, y) = direction.step();
        (self.0 as i8 % 8 + x, self.0 as i8 / 8 + y)
    }
}

/// The cells of a board.
pub fn cells_of(mut board: u64) -> impl Iterator<Item = Cell> {
    core::iter::from_fn(move || {
        let lowest = (board != 0).then(|| Cell(board.trailing_zeros() as u8))?;
        board ^= lowest.bit();
        Some(lowest)
    })
}

/// A board moved by one cell. What passes a wall is lost.
fn shifted(board: u64, direction: Direction) -> u64 {
    const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
    let (x, y) = direction.step();
    let board = match x {
        1 => board << 1 & !LEFT_COLUMN,
        -1 => (board & !LEFT_COLUMN) >> 1,
        _ => board,
    };
    match y {
        1 => board << 8,
        -1 => board >> 8,
        _ => board,
    }
}

/// The lit cells that rest on a wall, directly or through others.
pub fn pool(lit: u64, down: Direction) -> u64 {
    let up = down.turned(4);
    (0..8).fold(0, |pool: u64, _| lit & !shifted(!pool, up))
}

/// The cells that share an edge with one of `board`.
pub fn beside(board: u64) -> u64 {
    Direction::ALL.into_iter().step_by(2).fold(0, |all, way| all | shifted(board, way))
}
