//! The walls around the particle liquid, as the grid and the particles meet them.
//!
//! The grid is wider than it is high. An upright surface is simulated with x and y swapped, so that
//! it needs no more memory, and the hot loops keep a constant stride.

pub mod pile;
pub mod rounded;

use core::ops::Range;

use glam::Vec2;
use tiltoy_core::Surface;
use tiltoy_paint::{Fixed, Point};
use tiltoy_physics::Walls;

use crate::lattice::{CELL, CELL_PX, MAX_COLUMNS, MAX_ROWS, PLACES_PER_PX};

/// Particles stay this far from the walls, where the grid could not move them off again.
pub const WALL_GAP: i32 = CELL / 6;
/// The fewest cells along a side. A smaller surface is taken to be this large.
const MIN_CELLS: i32 = 4;
/// In a rounded corner, a cell is open if its centre lies this far inside the glass.
const OPEN_MARGIN: i32 = CELL / 4;

/// The open cells of one row or column, which lie in one run.
#[derive(Clone, Copy)]
struct Run {
    start: u8,
    end: u8,
}

/// Which cells are open to the liquid, and how far particles may go.
#[derive(Clone)]
pub struct Container {
    extent: [usize; 2],
    /// Width and height, in places. They are within half a cell of `extent`.
    pub size: [i32; 2],
    /// The radius of the corners, in places.
    pub corner: i32,
    /// Whether the grid's x is the picture's y.
    pub is_transposed: bool,
    /// For each row along x, and for each column along y.
    runs: [[Run; MAX_COLUMNS]; 2],
}

impl Container {
    /// The smallest container, with no cell open.
    pub const NONE: Self = Self {
        extent: [MIN_CELLS as usize; 2],
        size: [MIN_CELLS * CELL; 2],
        corner: 0,
        is_transposed: false,
        runs: [[Run { start: 0, end: 0 }; MAX_COLUMNS]; 2],
    };

    /// The container that fills a surface's glass, or as much of it as the grid covers.
    pub fn filling(surface: &Surface) -> Self {
        let walls = Walls::of(surface);
        let mut container = Self { is_transposed: walls.size().y > walls.size().x, ..Self::NONE };
        let size_px = container.swap_axes(walls.size().to_array());
        for (axis, most_cells) in [MAX_COLUMNS, MAX_ROWS].into_iter().enumerate() {
            let size = (size_px[axis] * PLACES_PER_PX) as i32;
            let cells = ((size + CELL / 2) / CELL).clamp(MIN_CELLS, most_cells as i32);
            container.extent[axis] = cells as usize;
            container.size[axis] = size.clamp(MIN_CELLS * CELL, cells * CELL);
        }
        container.corner = ((walls.corner_px() * PLACES_PER_PX) as i32).min(container.size[1] / 2);
        for axis in 0..2 {
            for line in 0..container.extent[1 - axis] {
                container.runs[axis][line] = container.find_run(axis, line);
            }
        }
        container
    }

    fn find_run(&self, axis: usize, line: usize) -> Run {
        let depth_in_corner = |cell: usize| (self.corner - cell as i32 * CELL - CELL / 2).max(0);
        let across = depth_in_corner(line.min(self.extent[1 - axis] - 1 - line));
        let radius = (self.corner - OPEN_MARGIN).max(0);
        let is_closed =
            |&cell: &usize| depth_in_corner(cell).pow(2) + across.pow(2) > radius.pow(2);
        let cells = self.extent[axis];
        let closed = (0..(cells - 1) / 2).take_while(is_closed).count();
        Run { start: closed as u8, end: (cells - closed) as u8 }
    }

    /// Turns an x and y in the picture into those on the grid, or back.
    #[inline(always)]
    pub fn swap_axes<T>(&self, [x, y]: [T; 2]) -> [T; 2] {
        if self.is_transposed { [y, x] } else { [x, y] }
    }

    /// A place on the grid as pixels in the picture.
    pub fn to_picture(&self, place: [u16; 2]) -> Vec2 {
        Vec2::from(self.swap_axes(place).map(f32::from)) * (1.0 / PLACES_PER_PX)
    }

    /// The same in fixed point.
    #[inline(never)]
    pub fn to_point(&self, place: [u16; 2]) -> Point {
        // Half a place fits a fixed number's whole part.
        let [x, y] = self.swap_axes(place).map(|place| Fixed::whole((place / 2) as i16));
        Point::new(x, y) * (2.0 / PLACES_PER_PX)
    }

    /// The place between the straight walls that is nearest to a point in the picture.
    #[inline(never)]
    pub fn to_place(&self, point: Point) -> [u16; 2] {
        const LONGEST_PX: f32 = (MAX_COLUMNS * CELL_PX) as f32;

        let px = self.swap_axes([point.x, point.y]);
        [0, 1].map(|axis| {
            let halves = (px[axis].within(0.0, LONGEST_PX) * (PLACES_PER_PX / 2.0)).floor();
            (2 * i32::from(halves)).max(WALL_GAP).min(self.size[axis] - WALL_GAP) as u16
        })
    }

    /// Cells along x and along y.
    #[inline(always)]
    pub fn extent(&self) -> [usize; 2] {
        // The limits change nothing, but they let the compiler drop bounds checks from hot loops.
        [self.extent[0].min(MAX_COLUMNS), self.extent[1].min(MAX_ROWS)]
    }

    /// The open cells along `axis`: those of a row for x, and of a column for y.
    #[inline(always)]
    pub fn open_cells(&self, axis: usize, line: usize) -> Range<usize> {
        let run = self.runs[axis][line];
        run.start.into()..run.end.into()
    }

    /// The columns of a row whose face along `axis`, the left or the top one, joins two open cells.
    #[inline(always)]
    pub fn inner_faces(&self, axis: usize, row: usize) -> Range<usize> {
        let here = self.open_cells(0, row);
        if axis == 0 {
            return here.start + 1..here.end;
        }
        let above = row.checked_sub(1).map_or(0..0, |row| self.open_cells(0, row));
        here.start.max(above.start)..here.end.min(above.end)
    }

    /// Whether an open cell has an open neighbour to its left, right, top and bottom.
    #[inline(always)]
    pub fn open_sides(&self, column: usize, row: usize) -> [bool; 4] {
        let columns = self.open_cells(0, row);
        let rows = self.open_cells(1, column);
        [column > columns.start, column + 1 < columns.end, row > rows.start, row + 1 < rows.end]
    }

    /// The place of the last cell's centre along x and along y, counted from the first's.
    #[inline(always)]
    pub fn last_centre(&self) -> [i32; 2] {
        self.extent().map(|cells| (cells as i32 - 1) * CELL)
    }

    pub fn is_rounded(&self) -> bool {
        self.corner > 0
    }
}
