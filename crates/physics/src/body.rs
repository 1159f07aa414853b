//! A ball as the solver sees it, and how it meets the walls.

use tiltoy_core::{Fixed, Point};

use crate::rest::ROLLING_SPEED;
use crate::tuning::*;
use crate::units::{Direction, Length, Ratio, capped};
use crate::walls::Walls;

/// All balls weigh the same, as in the original, so an impulse is just a change of velocity.
/// The size is a power of two, which makes indexing a shift.
#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub position: Point,
    pub velocity: Point,
    /// Zero in a vacant slot.
    pub radius: Length,
    pub squash: Ratio,
    pub squash_axis: Direction,
    /// The position one substep ago.
    pub previous: Point,
    /// The velocity before this substep's contacts changed it.
    pub arriving: Point,
    /// What the walls have added to the velocity in this substep.
    pub wall_impulse: Point,
    /// The position when rest was last judged.
    pub anchor: Point,
}

impl Body {
    pub const VACANT: Self = Self::at(Point::ZERO, Length::ZERO);

    pub const fn at(position: Point, radius: Length) -> Self {
        Self {
            position,
            velocity: Point::ZERO,
            radius,
            squash: Ratio::ZERO,
            squash_axis: Direction::NONE,
            previous: position,
            arriving: Point::ZERO,
            wall_impulse: Point::ZERO,
            anchor: position,
        }
    }

    pub fn exists(&self) -> bool {
        self.radius > Length::ZERO
    }

    #[inline(always)]
    pub fn set_velocity(&mut self, velocity: Point) {
        self.velocity = capped(velocity, MAX_SPEED.min(self.radius));
    }

    /// Begins a substep.
    #[inline(always)]
    pub fn accelerate(&mut self, acceleration: Point) {
        self.set_velocity((self.velocity + acceleration) * const { Ratio::new(DRAG) });
        self.arriving = self.velocity;
        self.previous = self.position;
        self.squash =
            if self.squash > MIN_SQUASH { self.squash * SQUASH_DECAY } else { Ratio::ZERO };
    }

    /// The acceleration with which a finger at `target` pulls this ball.
    pub fn acceleration_towards(&self, target: Point, walls: &Walls) -> Point {
        let wanted = (walls.clamp(target, self.radius) - self.position) * HOLD_RATE;
        capped(wanted - self.velocity, HOLD_ACCELERATION)
    }

    /// Where the ball will be after this substep, if it meets no other.
    #[inline(always)]
    pub fn next_position(&self) -> Point {
        self.position + self.velocity
    }

    /// Whether the ball could meet a wall in this substep.
    #[inline(always)]
    pub fn is_near_wall(&self, walls: &Walls) -> bool {
        let next = self.next_position();
        let gap = match walls.curve_contact(next, self.radius) {
            Some(curve) => -curve.depth,
            None => walls.distance_to_sides(next) - self.radius,
        };
        gap < (self.radius * CONTACT_REACH - self.radius).times(2)
    }

    /// Lets the walls push just enough that the ball ends the substep inside them.
    #[inline(always)]
    pub fn solve_walls(&mut self, walls: &Walls) {
        let free = self.velocity - self.wall_impulse;
        self.velocity = walls.clamp_to_sides(self.position + free, self.radius) - self.position;
        self.wall_impulse = self.velocity - free;
    }

    /// The same for a box with rounded corners.
    #[inline(never)]
    pub fn solve_rounded_walls(&mut self, walls: &Walls) {
        let free = self.velocity - self.wall_impulse;
        match walls.curve_contact(self.position + free, self.radius) {
            Some(curve) => {
                self.wall_impulse = curve.normal * -curve.depth.max(Length::ZERO);
                self.velocity = free + self.wall_impulse;
            }
            None => self.solve_walls(walls),
        }
    }

    /// Moves, after rolling resistance has taken `resistance` off a slow ball's speed.
    #[inline(always)]
    pub fn travel(&mut self, resistance: Length, walls: &Walls) {
        if self.velocity.is_shorter_than(ROLLING_SPEED) {
            self.velocity -= capped(self.velocity, resistance);
        }
        self.position = walls.clamp(self.next_position(), self.radius);
    }

    /// Rebounds from any wall that was met faster than `min_speed`.
    pub fn bounce_off_walls(&mut self, min_speed: Length, walls: &Walls) {
        if let Some(curve) = walls.curve_contact(self.position, self.radius) {
            self.bounce_off_curve(curve.normal, min_speed);
            return;
        }
        let is_impact = |Fixed(arriving), Fixed(impulse)| {
            (arriving > min_speed.0 && impulse < 0) || (arriving < -min_speed.0 && impulse > 0)
        };
        if is_impact(self.arriving.x, self.wall_impulse.x) {
            self.velocity.x = -self.arriving.x * BOUNCE;
            self.squash_by_impact(Direction::X, self.arriving.x.abs());
        }
        if is_impact(self.arriving.y, self.wall_impulse.y) {
            self.velocity.y = -self.arriving.y * BOUNCE;
            self.squash_by_impact(Direction::Y, self.arriving.y.abs());
        }
    }

    #[inline(never)]
    fn bounce_off_curve(&mut self, normal: Direction, min_speed: Length) {
        let impact = normal.dot(self.arriving);
        if normal.dot(self.wall_impulse) < Length::ZERO && impact > min_speed {
            self.velocity -= normal * (normal.dot(self.velocity) + impact * BOUNCE);
            self.squash_by_impact(normal, impact);
        }
    }

    /// Shows an impact, unless a harder one still shows.
    pub fn squash_by_impact(&mut self, axis: Direction, speed: Length) {
        let squash = Ratio::of(speed.min(SQUASH_SPEED * MAX_SQUASH), SQUASH_SPEED);
        if squash > self.squash {
            self.squash = squash;
            self.squash_axis = axis;
        }
    }
}
