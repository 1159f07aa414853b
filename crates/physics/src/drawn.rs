//! Where balls are drawn.
//!
//! A ball that shifts by a tenth of a pixel costs the display bus as much as one that moves far,
//! and a pile in a hand is mostly such shifts. So a drawn ball stays put until the error shows.

use tiltoy_core::Point;

use crate::body::Body;
use crate::units::{Direction, Ratio, length_of};

/// A drawn ball may be off by this share of its radius, 0.5 px at full size. Chosen by eye.
const CALM_SLACK: Ratio = Ratio::new(0.014);
/// It may also be off by this share of how far the fastest has just moved, which draws the eye.
const BUSY_SLACK: Ratio = Ratio::new(0.35);
/// It is never off by more than this share of its radius, 2.5 px at full size.
const MAX_SLACK: Ratio = Ratio::new(0.07);

#[derive(Clone, Copy, Debug)]
pub struct DrawnBall {
    pub position: Point,
    pub squash: Ratio,
    pub squash_axis: Direction,
}

impl DrawnBall {
    pub const fn at(position: Point) -> Self {
        Self { position, squash: Ratio::ZERO, squash_axis: Direction::NONE }
    }

    /// Exactly as a body was, so large a share of a substep ago.
    fn of(body: &Body, back: Ratio) -> Self {
        let position = body.position - (body.position - body.previous) * back;
        Self { position, squash: body.squash, squash_axis: body.squash_axis }
    }
}

/// Brings the drawn balls up to `back` substeps before the bodies. Unless `is_exact`, it leaves
/// alone those that are near enough.
pub fn follow(drawn_balls: &mut [DrawnBall], bodies: &[Body], back: Ratio, is_exact: bool) {
    let mut largest_error = Point::ZERO;
    for (drawn, body) in drawn_balls.iter().zip(bodies) {
        let error = drawn.position - body.position;
        if body.exists() && error.length_squared() > largest_error.length_squared() {
            largest_error = error;
        }
    }
    let busy_slack = length_of(largest_error) * BUSY_SLACK;
    for (drawn, body) in drawn_balls.iter_mut().zip(bodies) {
        let slack = busy_slack.max(body.radius * CALM_SLACK).min(body.radius * MAX_SLACK);
        let wanted = DrawnBall::of(body, back);
        if is_exact
            || (wanted.position - drawn.position).length_squared() > i64::from(slack.0).pow(2)
            || (body.radius * wanted.squash - body.radius * drawn.squash).abs() > slack
        {
            *drawn = wanted;
        }
    }
}
