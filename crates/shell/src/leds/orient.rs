//! What the matrix shows and says while it learns which way is up.

use tiltoy_core::Pixmap;
use tiltoy_motion::{Pose, PoseError, Reading};

use super::pictures;
use crate::orientation::{PoseStep, Poses};

pub const GIVEN_UP_ADVICE: &str = "nothing changed; `orient` tries again";

/// The line for the log, since the LEDs have no room for words.
pub fn advice(poses: &Poses) -> &'static str {
    match (poses.step(), poses.finder.error()) {
        (PoseStep::Hold(_), Some(PoseError::NotMoved)) => {
            "lay the toy flat with its LEDs up; if it is already, knock on it or type `orient yes`"
        }
        (PoseStep::Hold(Pose::Flat), _) => "lay the toy flat with its LEDs up, and let go",
        (PoseStep::Hold(Pose::Upright), _) => {
            "now stand it up so that the arrow points to the sky, and hold still"
        }
        (PoseStep::CheckArrow(_), _) => {
            "turn the toy; if the arrow stays on the sky, shake it, press its button or type \
             `orient yes`"
        }
    }
}

pub fn draw(poses: &Poses, motion: &Reading, picture: &mut Pixmap) {
    let PoseStep::Hold(pose) = poses.step() else {
        return pictures::draw_arrow(-poses.corrected(motion).gravity(), picture);
    };
    let sprite = if pose == Pose::Flat { pictures::LIE_FLAT } else { pictures::STAND_UP };
    pictures::draw(sprite, picture);
    pictures::draw_bar(poses.finder.progress(), picture);
}
