//! The way that the toy was held as a round began, which counts as level.

use glam::{Vec2, Vec3, vec2, vec3};

/// The pose is taken after this time, in which the sensor starts and the hand leaves the button.
const SETTLING_S: f32 = 0.4;
/// The first frame comes long after the boot, and counts as no more than this.
const LONGEST_FRAME_S: f32 = 0.05;

#[derive(Default)]
pub struct StartPose {
    age_s: f32,
    /// The level plane's own right and top, in the picture's axes. Zero until it is known.
    right: Vec3,
    top: Vec3,
}

impl StartPose {
    /// Takes the way to the sky, and returns gravity along the level plane: x right and y down.
    pub fn tilt_g(&mut self, dt_s: f32, up: Vec3) -> Vec2 {
        if self.age_s < SETTLING_S {
            self.age_s += dt_s.min(LONGEST_FRAME_S);
            self.top = vec3(0.0, up.z, -up.y).normalize_or(Vec3::Y);
            self.right = self.top.cross(up);
        }
        vec2(-up.dot(self.right), up.dot(self.top))
    }
}
