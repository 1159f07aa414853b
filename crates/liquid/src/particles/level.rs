//! How much liquid there is, and pouring it in or out.

use tiltoy_paint::{Fixed, Point};

use super::{MAX_PARTICLES, ParticleTank, scattered};
use crate::lattice::{Particle, ParticleVolume};

/// The usual amount would take this many steps to pour. Chosen by eye, like the next three.
const POURING_STEPS: usize = 320;
const STREAM_WIDTH_PX: f32 = 20.0;
const STREAM_PX_S: f32 = 260.0;
/// How far the stream starts from the middle, as a share of the way to the wall.
const SPOUT_SHARE: f32 = 0.92;

/// How full the tank is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FillLevel {
    /// A fifth.
    Low,
    /// Three eighths.
    Medium,
    /// Half.
    High,
}

/// Amounts of liquid, in particles of the volume that they have at the medium level. Past
/// [`MAX_PARTICLES`], the particles grow instead of their number.
#[derive(Clone)]
pub struct Amount {
    now: usize,
    wanted: usize,
    medium: usize,
    volume: ParticleVolume,
}

impl Amount {
    pub const NONE: Self = Self { now: 0, wanted: 0, medium: 0, volume: ParticleVolume::SMALL };

    /// The medium amount or less, on its way to the given level.
    pub fn new(medium: usize, volume: ParticleVolume, level: FillLevel) -> Self {
        let mut amount = Self { medium, volume, ..Self::NONE };
        amount.aim_for(level);
        amount.now = amount.wanted.min(medium);
        amount
    }

    fn aim_for(&mut self, level: FillLevel) {
        self.wanted = match level {
            FillLevel::Low => self.medium * 8 / 15,
            FillLevel::Medium => self.medium,
            FillLevel::High => self.medium * 4 / 3,
        };
    }

    pub fn particles(&self) -> usize {
        self.now.min(MAX_PARTICLES)
    }

    pub fn is_changing(&self) -> bool {
        self.now != self.wanted
    }
}

impl ParticleTank {
    /// Pours liquid in from above, or lets it sink, until it stands at this level.
    pub fn set_level(&mut self, level: FillLevel) {
        self.amount.aim_for(level);
    }

    /// The number of particles once the level has been reached.
    pub fn particles_at_level(&self) -> usize {
        self.amount.wanted.min(MAX_PARTICLES)
    }

    /// Whether liquid is being poured in.
    pub fn is_filling(&self) -> bool {
        self.amount.now < self.amount.wanted
    }

    /// Moves the amount one step towards the one that is wanted.
    #[inline(never)]
    pub(super) fn step_level(&mut self) {
        let Amount { now: before, wanted, medium, volume } = self.amount;
        let most = medium.div_ceil(POURING_STEPS);
        let now = wanted.max(before.saturating_sub(most)).min(before + most);
        for number in before..now {
            // With no room for another, one is taken from the pool, and the rest grow to fill in.
            self.particles[number % MAX_PARTICLES] = self.particle_at_spout(number);
        }
        self.amount.now = now;
        self.flow.set_particle_volume(volume.shared_among(self.amount.particles(), now));
    }

    fn particle_at_spout(&self, number: usize) -> Particle {
        let container = self.flow.container();
        let middle = container.to_point(container.size.map(|places| (places / 2) as u16));
        let spout = middle - self.down * middle * SPOUT_SHARE;
        let aside = Fixed::whole(scattered(number, 64) as i16 - 32) * (STREAM_WIDTH_PX / 64.0);
        let at = spout + Point::new(self.down.y, -self.down.x) * aside;
        Particle { place: container.to_place(at), speed: self.to_speed(self.down * STREAM_PX_S) }
    }
}
