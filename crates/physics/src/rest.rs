//! Coming to rest. Balls without friction would creep for ever, so slow ones meet a rolling
//! resistance that grows while the toy is left alone. All values were chosen by eye.

use crate::body::Body;
use crate::tuning::SUBSTEP_S;
use crate::units::{Length, Ratio, from_px, from_px_s, from_px_s2};

/// Faster balls feel only the drag.
pub const ROLLING_SPEED: Length = from_px_s(150.0);
/// Resistance that is always there. It holds a ball on a slope of 0.6°.
const RESISTANCE: Length = from_px_s2(20.0);
/// Further resistance, as a share of the pull. Being under one, it never holds a ball in the air.
const SETTLED_SHARE: f32 = 0.3;
/// It sets in between these times after the last disturbance.
const SETTLING_S: [f32; 2] = [1.2, 2.2];
/// Rest is judged this often: 0.15 s.
const CHECK_SUBSTEPS: u32 = 30;
/// Balls that all moved less than this in that time are still.
const STILL_DISTANCE: Length = from_px(0.3);
/// A faster ball is not still, even if a bounce has brought it back to where it was.
const STILL_SPEED: Length = from_px_s(20.0);
/// Still balls stay awake until they overlap by less than this.
const RESTING_OVERLAP: Length = from_px(0.2);
/// After this long they sleep anyway, since they do not fit.
const JAMMED_S: f32 = 5.0;

/// The speed that a slow ball loses in one substep.
pub fn resistance(pull: Length, steady_s: f32) -> Length {
    let [from, to] = SETTLING_S;
    let settled = ((steady_s - from) * (1.0 / (to - from))).clamp(0.0, 1.0);
    RESISTANCE + pull * Ratio::new(settled * SETTLED_SHARE)
}

/// Finds the moment at which the whole box may sleep.
#[derive(Clone)]
pub struct RestDetector {
    substeps: u32,
}

impl RestDetector {
    pub const fn new() -> Self {
        Self { substeps: 0 }
    }

    /// Counts a substep. Returns whether the balls are at rest.
    pub fn update(&mut self, bodies: &mut [Body], overlap: Length, steady_s: f32) -> bool {
        self.substeps += 1;
        if self.substeps < CHECK_SUBSTEPS {
            return false;
        }
        self.substeps = 0;
        let mut is_still = true;
        for body in bodies {
            is_still &= (body.position - body.anchor).is_shorter_than(STILL_DISTANCE);
            is_still &= body.velocity.is_shorter_than(STILL_SPEED);
            is_still &= body.squash == Ratio::ZERO;
            body.anchor = body.position;
        }
        let is_undisturbed = steady_s > 2.0 * (CHECK_SUBSTEPS as f32 * SUBSTEP_S);
        let is_done_separating = overlap < RESTING_OVERLAP || steady_s > JAMMED_S;
        is_still && is_undisturbed && is_done_separating
    }
}
