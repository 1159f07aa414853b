//! What a hard shake throws up.
//!
//! A real pool that is shaken up and down breaks into jets, as the least unevenness grows. The grid
//! is too coarse for that, and would lift the pool as one slab. So the jets are added here.

use glam::Vec2;
use tiltoy_paint::{Fixed, Point};

use super::{Material, ParticleTank, STEP_S, scattered};

/// The shake's size is averaged over this time, so that a knock throws nothing.
const SMOOTHING_S: f32 = 0.08;
/// Jets begin at the first mean size, and are strongest from the second: peaks of 1.3 g and 3 g.
const SHAKE_G: [f32; 2] = [0.8, 1.9];
/// A jet starts every so many steps, and is driven for so many. Chosen by eye, like the rest.
const PERIOD_STEPS: u8 = 11;
const DRIVEN_STEPS: u8 = 5;
const DRIVE_PX_S2: f32 = 11_000.0;
/// In a tank that is taller than wide, the drive grows with that ratio, up to this.
const MAX_BOOST: f32 = 1.5;
/// Curved walls turn jets aside, so there it is at least this.
const ROUNDED_BOOST: f32 = 1.25;
/// A jet's radius, as a share of the tank's width and height together.
const RADIUS_SHARE: f32 = 0.11;
/// The same at most, as a share of its width alone.
const MAX_WIDTH_SHARE: f32 = 0.25;
/// The pool is pressed down this many radii to either side, which feeds the jet from below.
const FEED_RADII: f32 = 1.7;
/// The strongest jets take the place of this share of the shake along gravity.
const REPLACED_SHARE: f32 = 0.8;
/// The most [`Material::flip_share`] among jets. Thinner liquid would be torn to mist.
const MAX_FLIP_SHARE: f32 = 128.0;
/// One jet in so many rises under the target.
const AIMED_ONE_IN: usize = 3;
/// The most that a jet leans from upright, in turns.
const MAX_LEAN_TURNS: f32 = 0.09;

#[derive(Clone)]
pub struct Jets {
    shake_g: Fixed,
    /// How many there have been.
    count: u16,
    /// Steps since the last one started.
    age: u8,
    centre: Point,
    direction: Point,
    target: Option<Point>,
}

impl Jets {
    pub const NONE: Self = Self {
        shake_g: Fixed::ZERO,
        count: 0,
        age: PERIOD_STEPS,
        centre: Point::ZERO,
        direction: Point::ZERO,
        target: None,
    };

    pub fn feel(&mut self, dt_s: f32, shake_g: Vec2) {
        let size_g = Point::from(shake_g).length().at_most(8.0);
        let share = (Fixed::from_f32(dt_s) * (1.0 / SMOOTHING_S)).at_most(1.0);
        self.shake_g = self.shake_g.lerp(size_g, share);
    }

    /// What is left of a shake for the pool as a whole.
    pub fn remainder(&self, shake_g: Vec2, down: Point) -> Vec2 {
        if !self.are_active() {
            return shake_g;
        }
        let replaced = (down * (self.strength() * REPLACED_SHARE)).to_vec2();
        shake_g - replaced * shake_g.dot(down.to_vec2())
    }

    pub fn flip_share(&self, material: &Material) -> f32 {
        if self.are_active() {
            material.flip_share.min(MAX_FLIP_SHARE)
        } else {
            material.flip_share
        }
    }

    fn strength(&self) -> Fixed {
        self.shake_g.ramp(SHAKE_G[0], SHAKE_G[1])
    }

    pub fn are_active(&self) -> bool {
        self.shake_g > SHAKE_G[0]
    }
}

impl ParticleTank {
    /// Has some of a hard shake's jets rise at this point, so that what floats there is thrown.
    pub fn aim_jets(&mut self, at: Point) {
        self.jets.target = Some(at);
    }

    #[inline(never)]
    pub(super) fn step_jets(&mut self) {
        if self.jets.age >= PERIOD_STEPS {
            self.start_jet();
        }
        if self.jets.age < DRIVEN_STEPS {
            let container = self.flow.container();
            let size = container.to_point(container.size.map(|places| places as u16));
            let height = (size * self.down).length();
            let width = size.x + size.y - height;
            let radius = ((size.x + size.y) * RADIUS_SHARE).at_most(width * MAX_WIDTH_SHARE);
            let least = if container.is_rounded() { Fixed::new(ROUNDED_BOOST) } else { Fixed::ONE };
            let boost = (height / width).within(least, MAX_BOOST);
            let px_s = self.jets.strength() * boost * (DRIVE_PX_S2 * STEP_S);
            let centre = self.jets.centre;
            let aside = Point::new(self.down.y, -self.down.x) * (radius * FEED_RADII);
            self.kick(centre, radius, self.jets.direction * px_s);
            for beside in [centre - aside, centre + aside] {
                // A place past the wall would be moved onto the jet itself.
                if beside == beside.max(Point::ZERO).min(size) {
                    self.kick(beside, radius, self.down * px_s);
                }
            }
        }
        self.jets.age += 1;
    }

    fn start_jet(&mut self) {
        let count = usize::from(self.jets.count);
        let particles = self.particles();
        let depth = |at: &Point| at.x * self.down.x + at.y * self.down.y;
        // The lower of two particles is seldom spray.
        let lower = [2 * count, 2 * count + 1]
            .into_iter()
            .filter_map(|number| particles.get(scattered(number, particles.len())))
            .map(|particle| self.flow.container().to_point(particle.place))
            .max_by_key(depth);
        let lean = Fixed::whole(scattered(count, 64) as i16 - 32) * (MAX_LEAN_TURNS / 32.0);
        let is_due = count.is_multiple_of(AIMED_ONE_IN);
        let target = self.jets.target.filter(|_| is_due);
        self.jets.centre = self.surface_above(target.or(lower).unwrap_or_default());
        self.jets.direction = -self.down.turned(Point::from_turns(lean));
        self.jets.count = self.jets.count.wrapping_add(1);
        self.jets.age = 0;
    }

    /// A point just under the surface. A jet from deeper would tear the pool off the floor.
    fn surface_above(&self, mut at: Point) -> Point {
        const STRIDE_PX: f32 = 8.0;
        const MAX_STRIDES: usize = 24;

        for _ in 0..MAX_STRIDES {
            let higher = at - self.down * STRIDE_PX;
            if self.wetness_at(higher) < 0.5 {
                break;
            }
            at = higher;
        }
        at
    }
}
