//! A ball as the solver sees it, and its dealings with the walls.

use glam::Vec2;

use crate::math::{capped, shortened};
use crate::tuning::*;

/// All balls weigh the same, as in the original, so an impulse is just a change of velocity.
/// The size is a power of two, which makes indexing a shift.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub position: Vec2,
    pub velocity: Vec2,
    /// Zero in a vacant slot.
    pub radius: f32,
    pub squash: f32,
    pub squash_axis: Vec2,
    /// The position one substep ago.
    pub previous: Vec2,
    /// The velocity before this substep's contacts had their say.
    pub arriving: Vec2,
    /// What the walls have added to the velocity in this substep.
    pub wall_impulse: Vec2,
    /// The position when rest was last judged.
    pub anchor: Vec2,
}

impl Body {
    pub const VACANT: Self = Self::at(Vec2::ZERO, 0.0);

    pub const fn at(position: Vec2, radius: f32) -> Self {
        Self {
            position,
            velocity: Vec2::ZERO,
            radius,
            squash: 0.0,
            squash_axis: Vec2::ZERO,
            previous: position,
            arriving: Vec2::ZERO,
            wall_impulse: Vec2::ZERO,
            anchor: position,
        }
    }

    pub fn exists(&self) -> bool {
        self.radius > 0.0
    }

    /// The nearest place to `point` where this ball is inside the walls.
    pub fn confined(&self, point: Vec2) -> Vec2 {
        point.max(Vec2::splat(self.radius)).min(BOX_PX - self.radius)
    }

    pub fn set_velocity(&mut self, velocity: Vec2) {
        self.velocity = capped(velocity, MAX_SPEED_PX_S.min(self.radius * (1.0 / SUBSTEP_S)));
    }

    /// Opens a substep.
    pub fn accelerate(&mut self, px_s2: Vec2) {
        self.set_velocity((self.velocity + px_s2 * SUBSTEP_S) * DRAG);
        self.arriving = self.velocity;
        self.previous = self.position;
        self.squash = if self.squash > MIN_SQUASH { self.squash * SQUASH_DECAY } else { 0.0 };
    }

    /// The acceleration with which a finger at `target` draws this ball.
    pub fn drawn_to(&self, target: Vec2) -> Vec2 {
        let wanted = (self.confined(target) - self.position) * HOLD_RATE_HZ;
        capped((wanted - self.velocity) * (1.0 / SUBSTEP_S), HOLD_PX_S2)
    }

    /// Where the ball will be after this substep, if it meets no other.
    pub fn heading_for(&self) -> Vec2 {
        self.position + self.velocity * SUBSTEP_S
    }

    /// Whether the ball could meet a wall in this substep.
    pub fn is_near_wall(&self) -> bool {
        let room = BOX_PX * 0.5 - (self.heading_for() - BOX_PX * 0.5).abs();
        room.min_element() < self.radius * (2.0 * CONTACT_REACH - 1.0)
    }

    /// Lets the walls push just enough that the ball ends the substep inside them.
    pub fn solve_walls(&mut self) {
        let free = self.velocity - self.wall_impulse;
        let slowest = (self.radius - self.position) * (1.0 / SUBSTEP_S);
        let fastest = (BOX_PX - self.radius - self.position) * (1.0 / SUBSTEP_S);
        self.velocity = free.max(slowest).min(fastest);
        self.wall_impulse = self.velocity - free;
    }

    /// Moves, after rolling resistance has taken `resistance_px_s` off a slow ball's speed.
    pub fn travel(&mut self, resistance_px_s: f32) {
        if self.velocity.length_squared() < crate::rest::ROLLING_PX_S * crate::rest::ROLLING_PX_S {
            self.velocity = shortened(self.velocity, resistance_px_s);
        }
        self.position = self.confined(self.heading_for());
    }

    /// Rebounds from any wall that was met faster than `min_speed`.
    pub fn bounce_off_walls(&mut self, min_speed: f32) {
        for (part, axis) in Vec2::AXES.into_iter().enumerate() {
            let arriving = self.arriving[part];
            if arriving * self.wall_impulse[part] < 0.0 && arriving.abs() > min_speed {
                self.velocity[part] = -RESTITUTION * arriving;
                self.wall_impulse[part] = 0.0;
                self.dent(axis, arriving.abs());
            }
        }
    }

    /// Shows an impact, unless a harder one still shows.
    pub fn dent(&mut self, axis: Vec2, speed: f32) {
        let squash = (speed * (1.0 / SQUASH_SPEED_PX_S)).min(MAX_SQUASH);
        if squash > self.squash {
            (self.squash, self.squash_axis) = (squash, axis);
        }
    }
}
