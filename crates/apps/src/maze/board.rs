//! One maze: its passages, its route and its holes. Lengths are in cells.
//!
//! A depth-first walk carves the passages, so exactly one route joins any two cells. A hole on the
//! route leaves the middle of its cell clear, so every maze can be solved.

use glam::{IVec2, Vec2};
use tiltoy_core::{Rng, Surface};

use super::grid::{Grid, MAX_SIDE};

pub const DIRECTIONS: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
/// Half of a wall's thickness.
pub const WALL_RADIUS: f32 = 0.07;
pub const HOLE_RADIUS: f32 = 0.22;
/// A hole on the route touches a wall.
const HOLE_OFFSET: f32 = 0.5 - WALL_RADIUS - HOLE_RADIUS;
const MAX_HOLES: usize = 24;
/// Holes come in the mouths of wrong turns first, then along the route, and then in its bends.
const ROUTE_HOLES_FROM_LEVEL: u16 = 3;
const BEND_HOLES_FROM_LEVEL: u16 = 6;
/// The chance of a hole in a place that may have one: at first, for each level, and at most.
const HOLE_CHANCE: f32 = 0.25;
const HOLE_CHANCE_A_LEVEL: f32 = 0.04;
const MOST_HOLE_CHANCE: f32 = 0.8;

#[derive(Clone, Copy)]
struct Cell {
    /// A bit for each of [`DIRECTIONS`] that has a passage.
    passages: u8,
    /// The direction towards the start; zero at the start itself.
    back: [i8; 2],
    is_on_route: bool,
}

impl Cell {
    const UNUSED: Self = Self { passages: 0, back: [0, 0], is_on_route: false };
}

/// A maze.
pub struct Board {
    pub(super) grid: Grid,
    cells: [[Cell; MAX_SIDE]; MAX_SIDE],
    pub(super) start: IVec2,
    pub(super) goal: IVec2,
    /// The steps from start to goal.
    pub(super) route_length: u16,
    pub(super) holes: heapless::Vec<Vec2, MAX_HOLES>,
}

impl Board {
    pub const fn new() -> Self {
        Self {
            grid: Grid::EMPTY,
            cells: [[Cell::UNUSED; MAX_SIDE]; MAX_SIDE],
            start: IVec2::ZERO,
            goal: IVec2::ZERO,
            route_length: 0,
            holes: heapless::Vec::new(),
        }
    }

    /// Makes a new maze, whose goal is the cell that is furthest from its start.
    pub fn generate(&mut self, grid: Grid, surface: &Surface, level: u16, rng: &mut Rng) {
        *self = Self { grid, ..Self::new() };
        let mut is_free = [[false; MAX_SIDE]; MAX_SIDE];
        for cell in grid.cells() {
            is_free[cell.y as usize][cell.x as usize] = grid.has(cell, surface);
        }
        // A start at either end of the top or the bottom row leaves a long way to go.
        let mirror = [0, 1].map(|_| rng.chance(0.5));
        let mirrored = |cell| IVec2::select(mirror.into(), grid.size - 1 - cell, cell);
        let mut free_cells = grid.cells().map(mirrored).filter(|&cell| is_set(&is_free, cell));
        self.start = free_cells.next().unwrap_or_default();
        self.carve(&mut is_free, rng);
        let mut cell = self.goal;
        while cell != self.start {
            self.cell_mut(cell).is_on_route = true;
            cell = self.towards_start(cell);
        }
        self.cell_mut(cell).is_on_route = true;
        self.dig_holes(level, rng);
        // A small maze may have no wrong turn.
        if self.holes.is_empty() {
            self.dig_holes(ROUTE_HOLES_FROM_LEVEL, rng);
        }
    }

    /// Whether a cell is part of the maze.
    pub fn has(&self, cell: IVec2) -> bool {
        self.cell(cell).passages != 0
    }

    /// Whether a cell has a passage in one of [`DIRECTIONS`].
    pub fn is_open(&self, cell: IVec2, direction: IVec2) -> bool {
        self.cell(cell).passages & bit(direction) != 0
    }

    /// The next cell on the way to the start.
    pub fn towards_start(&self, cell: IVec2) -> IVec2 {
        cell + IVec2::from(self.cell(cell).back.map(i32::from))
    }

    /// The last cell of the route on the way from the start to this one that has no hole.
    pub fn safe_cell_before(&self, mut cell: IVec2) -> IVec2 {
        while cell != self.start && (!self.cell(cell).is_on_route || self.has_hole(cell)) {
            cell = self.towards_start(cell);
        }
        cell
    }

    fn carve(&mut self, is_free: &mut [[bool; MAX_SIDE]; MAX_SIDE], rng: &mut Rng) {
        let mut cell = self.start;
        let mut depth = 0;
        self.goal = cell;
        loop {
            is_free[cell.y as usize][cell.x as usize] = false;
            let mut ways = DIRECTIONS.into_iter().filter(|&way| is_set(is_free, cell + way));
            let choice = rng.below(ways.clone().count() as u32);
            match ways.nth(choice as usize) {
                Some(way) => {
                    self.cell_mut(cell).passages |= bit(way);
                    cell += way;
                    self.cell_mut(cell).passages |= bit(-way);
                    self.cell_mut(cell).back = [-way.x as i8, -way.y as i8];
                    depth += 1;
                }
                None if cell == self.start => return,
                None => {
                    cell = self.towards_start(cell);
                    depth -= 1;
                }
            }
            if depth > self.route_length {
                self.route_length = depth;
                self.goal = cell;
            }
        }
    }

    /// Walks the route from the goal, so that holes are spread along all of it.
    fn dig_holes(&mut self, level: u16, rng: &mut Rng) {
        let level_chance = HOLE_CHANCE + HOLE_CHANCE_A_LEVEL * f32::from(level);
        let room_chance = 2.0 * MAX_HOLES as f32 / f32::from(self.route_length.max(1));
        let chance = level_chance.min(MOST_HOLE_CHANCE).min(room_chance);
        let mut ahead = self.goal;
        let mut cell = self.towards_start(ahead);
        while cell != self.start {
            let behind = self.towards_start(cell);
            let place = self.place_for_hole(cell, [behind - cell, ahead - cell], level, rng);
            let is_first = self.holes.is_empty();
            if let Some(place) = place
                && !self.has_hole(ahead)
                && (is_first || rng.chance(chance))
            {
                // A maze with no room for more is hard enough.
                self.holes.push(place).ok();
            }
            ahead = cell;
            cell = behind;
        }
    }

    /// Where a hole could be, in or beside a cell through which the route goes these two ways.
    fn place_for_hole(
        &self,
        cell: IVec2,
        route: [IVec2; 2],
        level: u16,
        rng: &mut Rng,
    ) -> Option<Vec2> {
        let is_wrong_turn = |way: &IVec2| self.is_open(cell, *way) && !route.contains(way);
        if let Some(way) = DIRECTIONS.into_iter().find(is_wrong_turn) {
            return Some((cell + way).as_vec2());
        }
        let inside_of_bend = route[0] + route[1];
        let side = if rng.chance(0.5) { route[0].perp() } else { route[1].perp() };
        let (way, from_level) = match inside_of_bend {
            IVec2::ZERO => (side, ROUTE_HOLES_FROM_LEVEL),
            _ => (-inside_of_bend, BEND_HOLES_FROM_LEVEL),
        };
        (level >= from_level).then(|| cell.as_vec2() + way.as_vec2() * HOLE_OFFSET)
    }

    fn has_hole(&self, cell: IVec2) -> bool {
        self.holes.iter().any(|hole| hole.round().as_ivec2() == cell)
    }

    fn cell(&self, at: IVec2) -> Cell {
        let row = self.cells.get(at.y as usize);
        row.and_then(|row| row.get(at.x as usize)).copied().unwrap_or(Cell::UNUSED)
    }

    fn cell_mut(&mut self, at: IVec2) -> &mut Cell {
        &mut self.cells[at.y as usize][at.x as usize]
    }
}

fn bit(direction: IVec2) -> u8 {
    DIRECTIONS.iter().position(|&each| each == direction).map_or(0, |index| 1 << index)
}

fn is_set(flags: &[[bool; MAX_SIDE]; MAX_SIDE], at: IVec2) -> bool {
    flags.get(at.y as usize).and_then(|row| row.get(at.x as usize)) == Some(&true)
}
