//! The marble. Lengths are in cells.
//!
//! It knows which cell it is in, and leaves that only through a passage, so no force can take it
//! through a wall.

use glam::{IVec2, Vec2};

use super::board::{Board, WALL_RADIUS};

pub const RADIUS: f32 = 0.2;
/// How near its middle can come to the middle of a wall.
const CLEARANCE: f32 = RADIUS + WALL_RADIUS;
/// In cells a second squared, for each g. At a tilt of 15° it crosses a cell in 0.45 s.
const GRAVITY: f32 = 40.0;
/// The share of its speed that it loses in a second.
const DRAG: f32 = 1.3;
const BOUNCE: f32 = 0.3;
/// In cells a second. One step then takes it less than its own radius.
const MAX_SPEED: f32 = 16.0;
pub const STEP_S: f32 = 0.008;
/// A slower impact, in cells a second, does not bounce.
const LEAST_IMPACT: f32 = 1.2;

pub struct Marble {
    pub cell: IVec2,
    /// From the middle of that cell.
    offset: Vec2,
    pub velocity: Vec2,
}

impl Marble {
    pub const fn at_rest(cell: IVec2) -> Self {
        Self { cell, offset: Vec2::ZERO, velocity: Vec2::ZERO }
    }

    pub fn place(&self) -> Vec2 {
        self.cell.as_vec2() + self.offset
    }

    /// Rolls for up to [`STEP_S`]. Returns the speed at which it hit a wall, or 0.
    pub fn roll(&mut self, dt_s: f32, pull_g: Vec2, board: &Board) -> f32 {
        self.velocity += (pull_g * GRAVITY - self.velocity * DRAG) * dt_s;
        self.velocity = self.velocity.clamp_length_max(MAX_SPEED);
        self.offset += self.velocity * dt_s;

        let across = IVec2::new(self.offset.x.signum() as i32, 0);
        let down = IVec2::new(0, self.offset.y.signum() as i32);
        let mut impact: f32 = 0.0;
        if let Some((centre, radius)) = board.grid.rim {
            let (inwards, distance) = (centre - self.place()).normalize_and_length();
            impact = self.push_out(inwards, distance + RADIUS - radius);
        }
        for way in [across, down] {
            if !board.is_open(self.cell, way) {
                let depth = self.offset.dot(way.as_vec2()) - (0.5 - CLEARANCE);
                impact = impact.max(self.push_out(-way.as_vec2(), depth));
            }
        }
        // Some wall ends at every corner, and its end is round.
        let from_corner = self.offset - (across + down).as_vec2() * 0.5;
        if from_corner.length_squared() < CLEARANCE * CLEARANCE {
            let depth = CLEARANCE - from_corner.length();
            impact = impact.max(self.push_out(from_corner.normalize_or_zero(), depth));
        }
        for way in [across, down] {
            if self.offset.dot(way.as_vec2()) > 0.5 && board.is_open(self.cell, way) {
                self.cell += way;
                self.offset -= way.as_vec2();
            }
        }
        impact
    }

    fn push_out(&mut self, normal: Vec2, depth: f32) -> f32 {
        if depth <= 0.0 {
            return 0.0;
        }
        self.offset += normal * depth;
        let speed_in = (-self.velocity.dot(normal)).max(0.0);
        let impact = if speed_in > LEAST_IMPACT { speed_in } else { 0.0 };
        self.velocity += normal * (speed_in + impact * BOUNCE);
        impact
    }
}
