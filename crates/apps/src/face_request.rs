//! What a script can ask of the face.

use glam::Vec2;
use tiltoy_face::Pose;
use tiltoy_paint::Colour;

/// What a script can ask of the face.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FaceRequest<'a> {
    /// Hold the expression with this name.
    Expression {
        /// In either letter case.
        name: &'a str,
        /// For how long. `None` holds it until further notice.
        seconds: Option<f32>,
    },
    /// Hold a pose, as the expression `custom`.
    Pose {
        /// What to show.
        pose: &'a Pose,
        /// For how long. `None` holds it until further notice.
        seconds: Option<f32>,
    },
    /// Give the expression back to the moods.
    Moods,
    /// Look this way, from -1 to 1: x to the right and y to the top. `None` frees the gaze.
    Look(Option<Vec2>),
    /// Blink once.
    Blink,
    /// Open the mouth, in percent.
    Mouth(u8),
    /// Show this in a speech bubble. An empty text ends the bubble.
    Say(&'a str),
    /// Draw the face in this colour. `None` goes back to the setting's.
    Tint(Option<Colour>),
}

impl FaceRequest<'_> {
    /// The longest text that can be said: a whole line at the console.
    pub const MAX_SPEECH_BYTES: usize = 128;

    /// Whether it only gives something back, and so needs no face to be showing.
    pub fn is_release(&self) -> bool {
        matches!(self, Self::Moods | Self::Look(None) | Self::Say("") | Self::Tint(None))
    }
}
