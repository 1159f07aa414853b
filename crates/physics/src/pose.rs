//! Where balls are drawn.
//!
//! A ball that shifts by a tenth of a pixel costs the display bus as much as one that leaps, and a
//! pile in a hand is mostly such shifts. So a drawn ball stays put until the eye could tell.

use glam::Vec2;

use crate::ball::Squash;
use crate::body::Body;
use crate::math::length;

/// A drawn ball may be off by this share of its radius, 0.5 px at full size (taste),
const CALM_SLACK: f32 = 0.014;
/// or by this share of how far the fastest has just moved, which draws the eye,
const BUSY_SLACK: f32 = 0.35;
/// but never by more than this share of its radius, 2.5 px at full size.
const MAX_SLACK: f32 = 0.07;

#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub position: Vec2,
    pub squash: Squash,
}

impl Pose {
    pub const fn at(position: Vec2) -> Self {
        Self { position, squash: Squash { axis: Vec2::ZERO, amount: 0.0 } }
    }

    /// Exactly as a body was, so large a share of a substep ago.
    fn of(body: &Body, back: f32) -> Self {
        let position = body.position - (body.position - body.previous) * back;
        Self { position, squash: Squash { axis: body.squash_axis, amount: body.squash } }
    }
}

/// Brings the poses up to `back` substeps before the bodies: all if `exact`, else those that need it.
pub fn follow(poses: &mut [Pose], bodies: &[Body], back: f32, exact: bool) {
    let pairs = poses.iter().zip(bodies).filter(|(_, body)| body.exists());
    let furthest =
        pairs.map(|(pose, body)| pose.position - body.position).fold(Vec2::ZERO, |far, off| {
            if off.length_squared() > far.length_squared() { off } else { far }
        });
    let busy_px = BUSY_SLACK * length(furthest);
    for (pose, body) in poses.iter_mut().zip(bodies) {
        let slack_px = busy_px.max(CALM_SLACK * body.radius).min(MAX_SLACK * body.radius);
        let wanted = Pose::of(body, back);
        if exact
            || wanted.position.distance_squared(pose.position) > slack_px * slack_px
            || (wanted.squash.amount - pose.squash.amount).abs() * body.radius > slack_px
        {
            *pose = wanted;
        }
    }
}
