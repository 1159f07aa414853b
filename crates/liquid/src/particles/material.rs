//! What makes one liquid move unlike another. All the figures are chosen by eye.

use crate::container::Container;
use crate::lattice::{CELL, Particle};

/// How a liquid moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    /// The share of its speed that it keeps in a step, in 1/256.
    pub(super) speed_kept: f32,
    /// The share of a particle's difference from its neighbours that it keeps, in 1/256.
    pub(super) flip_share: f32,
    /// How hard it pulls back to where it just was, in px/s² for each pixel.
    pub(super) stiffness: f32,
    pub(super) is_sticky: bool,
}

impl Material {
    /// Thin: it sloshes for seconds, and breaks into spray.
    pub const WATER: Self =
        Self { speed_kept: 255.0, flip_share: 228.0, stiffness: 0.0, is_sticky: false };
    /// Thick: it creeps to its level, and makes no waves.
    pub const LAVA: Self =
        Self { speed_kept: 230.0, flip_share: 40.0, stiffness: 0.0, is_sticky: false };
    /// Springy: it wobbles like jelly, and clings to the walls.
    pub const SLIME: Self =
        Self { speed_kept: 255.0, flip_share: 110.0, stiffness: 90.0, is_sticky: true };
}

/// Stops the particles that touch a wall, so that they only creep along it.
#[inline(never)]
pub fn stick_to_walls(container: &Container, particles: &mut [Particle]) {
    const REACH: i32 = CELL * 3 / 4;

    let corner = container.corner.max(REACH);
    for particle in particles {
        let [x, y] = [0, 1].map(|axis| {
            let place = i32::from(particle.place[axis]);
            (corner - place.min(container.size[axis] - place)).max(0)
        });
        if x * x + y * y > (corner - REACH).pow(2) {
            particle.speed = [0; 2];
        }
    }
}
