//! Where the face goes, and how large.

use glam::{Vec2, vec2};

/// The face is designed at full-screen size, in pixels, and scaled from there. These are the
/// original's mood eyes, 24x32 with a gap of 8, times 3.75.
pub(crate) const EYE_HALF: Vec2 = vec2(45.0, 60.0);
const EYE_OFFSET_PX: f32 = 60.0;

/// Places the face in the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    /// The middle of the panel, or of the part of it, that each eye lives on.
    pub(crate) homes: [Vec2; 2],
    /// From there to the panel's edges.
    pub(crate) reach: Vec2,
    /// From the left eye's home to that eye, in design pixels. The right one mirrors it.
    pub(crate) eye_offset: Vec2,
    /// From the right eye to the comic-strip signs, in design pixels.
    pub(crate) sign_offset: Vec2,
    /// How far the face slides before it meets a wall, in design pixels.
    pub(crate) roam: Vec2,
    pub(crate) scale: f32,
    pub(crate) mouth: bool,
    /// Brows, signs and tints. Without them the eyes keep the colour that they are given.
    pub(crate) trimmings: bool,
}

impl Layout {
    /// The whole 320x240 picture.
    pub const SCREEN: Self = Self {
        homes: [vec2(160.0, 120.0); 2],
        reach: vec2(160.0, 120.0),
        eye_offset: vec2(-EYE_OFFSET_PX, -8.0),
        sign_offset: vec2(70.0, -62.0),
        roam: vec2(45.0, 12.0),
        scale: 1.0,
        mouth: true,
        trimmings: true,
    };

    /// One eye on each of two round 240x240 panels, which lie side by side in a 480x240 picture.
    pub const ROUND_PANELS: Self = Self {
        homes: [vec2(120.0, 120.0), vec2(360.0, 120.0)],
        reach: vec2(120.0, 120.0),
        eye_offset: vec2(0.0, 5.0),
        sign_offset: vec2(62.0, -38.0),
        roam: vec2(20.0, 8.0),
        scale: 1.2,
        mouth: false,
        trimmings: true,
    };

    /// A whole face that stays about `centre`, with eyes this high. It takes up 2.6 times their
    /// height across, and twice their height down.
    pub const fn face_at(centre: Vec2, eye_height_px: f32) -> Self {
        let scale = eye_height_px / (2.0 * EYE_HALF.y);
        Self { homes: [centre; 2], roam: vec2(10.0, 6.0), scale, ..Self::SCREEN }
    }

    /// The game's 24x32 eyes, alone and in their own colour. At the height of impatience they
    /// reach 44 px to each side of `centre`.
    pub const fn mood_eyes(centre: Vec2) -> Self {
        Self {
            eye_offset: vec2(-EYE_OFFSET_PX, 0.0),
            roam: Vec2::ZERO,
            mouth: false,
            trimmings: false,
            ..Self::face_at(centre, 32.0)
        }
    }

    pub(crate) fn scaled(&self, factor: f32) -> Self {
        Self { scale: self.scale * factor, ..*self }
    }

    pub(crate) fn centre(&self) -> Vec2 {
        self.homes[0].midpoint(self.homes[1])
    }

    /// The middle of the left (0) or right (1) eye at rest.
    pub(crate) fn eye(&self, side: usize) -> Vec2 {
        self.homes[side] + self.eye_offset * vec2(inward(side), 1.0) * self.scale
    }
}

/// The sign of x towards the nose, from the left (0) or right (1) eye.
pub(crate) fn inward(side: usize) -> f32 {
    if side == 0 { 1.0 } else { -1.0 }
}
