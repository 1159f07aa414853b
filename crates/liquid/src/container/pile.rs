//! Where the particles start, and where their centre is.

use tiltoy_core::Rng;

use super::{Container, rounded};
use crate::lattice::{CELL, FULL, PARTICLE_WEIGHT, Particle, ParticleVolume};

/// The area of a small particle in liquid at rest, in square places.
const SMALL_AREA: i32 = CELL * CELL / FULL * PARTICLE_WEIGHT;

/// Lays particles in rows across the left half of the picture, from the bottom up. Returns how many
/// of them there was room for.
#[inline(never)]
pub fn pile_up(
    container: &Container,
    particles: &mut [Particle],
    volume: ParticleVolume,
    rng: &mut Rng,
) -> usize {
    let spacing = volume.scale(SMALL_AREA).isqrt();
    let [width, height] = container.swap_axes(container.size);
    let columns = width / 2 / spacing;
    let rows = height / spacing;
    let mut jittered =
        |index: i32| index * spacing + spacing / 3 + rng.below(spacing as u32 / 3) as i32;
    let mut laid = 0;
    for index in 0..columns * rows {
        let Some(particle) = particles.get_mut(laid) else { break };
        let x = jittered(index % columns);
        let y = height - jittered(index / columns);
        *particle = Particle { place: container.swap_axes([x as u16, y as u16]), speed: [0; 2] };
        let was_outside = rounded::confine(container, particle);
        if !was_outside {
            laid += 1;
        }
    }
    laid
}

/// The mean of the particles' places.
#[inline(never)]
pub fn centre_of(particles: &[Particle]) -> [u16; 2] {
    let mut sums = [0; 2];
    for particle in particles {
        sums[0] += usize::from(particle.place[0]);
        sums[1] += usize::from(particle.place[1]);
    }
    sums.map(|sum| (sum / particles.len().max(1)) as u16)
}
