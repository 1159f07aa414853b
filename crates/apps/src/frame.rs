//! What an app is told in each frame.

use glam::Vec2;
use tiltoy_core::Sample;
use tiltoy_motion::{Gesture, Reading};

/// All that happened since the last frame.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    /// The time that has passed.
    pub dt_s: f32,
    /// Gravity, shake and spin.
    pub motion: Reading,
    /// The sensor's samples, for an app that wants more than `motion`.
    pub samples: &'a [Sample],
    /// The ways of handling that were recognised.
    pub gestures: &'a [Gesture],
    /// Whether the toy moved at all.
    pub has_moved: bool,
    /// What the finger did.
    pub touch: Stroke,
}

/// What the finger did in one frame. Places are in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stroke {
    /// Nothing.
    None,
    /// It landed.
    Press(Vec2),
    /// It is still down.
    Hold(Vec2),
    /// It lifted.
    Release {
        /// Where it last was.
        at: Vec2,
        /// In pixels a second.
        velocity: Vec2,
    },
    /// The press has ended with no say from the user.
    Cancel,
}

impl Stroke {
    /// Where the finger is, while it is down.
    pub fn position(self) -> Option<Vec2> {
        match self {
            Self::Press(at) | Self::Hold(at) => Some(at),
            _ => None,
        }
    }
}
