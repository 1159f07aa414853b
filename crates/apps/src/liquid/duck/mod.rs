//! A rubber duck: a disc that the liquid holds up and carries. All the figures are chosen by eye.

mod draw;

use tiltoy_core::Surface;
use tiltoy_liquid::particles::ParticleTank;
use tiltoy_paint::{Fixed, Point, point};

/// The radius of the disc that holds all of a full-size duck.
const RADIUS_PX: f32 = 27.0;
/// The duck has its full size on glass whose shorter side is at least this.
const FULL_SIZE_SIDE_PX: f32 = 200.0;
/// It feels for liquid this far to either side of its middle, and at these depths below it.
const HULL_HALF_WIDTH_PX: f32 = 11.0;
const HULL_DEPTHS_PX: [f32; 3] = [3.0, 11.0, 19.0];
const HEAD_HEIGHT_PX: f32 = 9.0;
/// The liquid's lift on the whole hull, as a multiple of the duck's weight.
const BUOYANCY: f32 = 2.6;
/// A toy that lies flat still pulls it this hard towards the last bottom, so that it surfaces.
const MIN_PULL_PX_S2: f32 = 700.0;
const MAX_SPEED_PX_S: f32 = 900.0;
/// The share of its speed with which it comes off a wall.
const BOUNCE: f32 = 0.4;
/// The share of its distance from a finger that a held duck would cover in a second.
const FOLLOW_PER_S: f32 = 18.0;
/// How it turns upright: in turns/s² when on its side, and the share of spin lost in a second.
const RIGHTING: f32 = 16.0;
const SPIN_DRAG_PER_S: f32 = 7.0;
/// In the air, this share of both is left.
const AIRBORNE_SHARE: f32 = 0.15;
/// How far it leans on a wave that covers only one side, as a tangent.
const WAVE_LEAN: f32 = 0.9;
/// The spin from a knock against a wall, in turns/s for each px/s.
const SPIN_PER_KNOCK: f32 = 0.003;
/// It looks the way that it drifts, from this speed.
const TURNING_PX_S: f32 = 45.0;
const TURNING_S: f32 = 0.22;
const PADDLING_PX_S2: f32 = 34.0;
/// It makes a splash if it crosses the surface faster than this.
const SPLASH_PX_S: f32 = 130.0;

/// What acts on the duck in one frame.
pub struct Surroundings<'a> {
    pub liquid: &'a ParticleTank,
    pub drag_per_s: Fixed,
    /// Where a finger wants it.
    pub held_at: Option<Point>,
    /// From 0 to 1. It paddles about on a calm pool.
    pub calm: Fixed,
}

/// Where the duck is, against the surface.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Immersion {
    /// Clear of the liquid.
    Dry,
    /// On it.
    Afloat,
    /// With its head under.
    Under,
}

/// The duck.
pub struct Duck {
    at: Point,
    velocity: Point,
    /// From upright in the picture, in turns, and in turns a second.
    angle: Fixed,
    spin: Fixed,
    /// From -1 for looking to its left to 1 for its right, and the end that it is turning to.
    facing: Fixed,
    faces_right: bool,
    immersion: Immersion,
    scale: Fixed,
    glass_size: Point,
    corner_px: Fixed,
}

impl Duck {
    pub(super) const NONE: Self = Self {
        at: Point::ZERO,
        velocity: Point::ZERO,
        angle: Fixed::ZERO,
        spin: Fixed::ZERO,
        facing: Fixed::new(-1.0),
        faces_right: false,
        immersion: Immersion::Dry,
        scale: Fixed::ONE,
        glass_size: Point::ZERO,
        corner_px: Fixed::ZERO,
    };

    /// A duck about to drop in, beside the liquid's first pile.
    pub(super) fn new(surface: &Surface) -> Self {
        let glass_size = Point::from(surface.pane_centres().next().unwrap_or_default() * 2.0);
        Self {
            at: glass_size * point(0.7, 0.3),
            scale: (glass_size.min_element() / FULL_SIZE_SIDE_PX).at_most(1.0),
            glass_size,
            corner_px: surface.corner_px().into(),
            ..Self::NONE
        }
    }

    /// The middle of the disc that holds it, in pixels.
    pub fn centre(&self) -> Point {
        self.at
    }

    /// The radius of that disc.
    pub fn radius(&self) -> Fixed {
        self.scale * RADIUS_PX
    }

    /// The unit vector from its head to its belly.
    pub fn down(&self) -> Point {
        Point::from_turns(self.angle + 0.25)
    }

    /// Where it is against the surface.
    pub fn immersion(&self) -> Immersion {
        self.immersion
    }

    /// Lets time pass. Returns its speed in px/s, if it has just made a splash.
    pub(super) fn advance(&mut self, dt_s: Fixed, around: &Surroundings) -> Option<Fixed> {
        let liquid = around.liquid;
        let down = liquid.down();
        let right = Point::new(down.y, -down.x);
        let [left_wet, right_wet] =
            [-right, right].map(|side| self.wetness_of_side(liquid, side * HULL_HALF_WIDTH_PX));
        let wet = (left_wet + right_wet) * 0.5;
        let current = liquid.velocity_at(self.at + down * (self.scale * HULL_DEPTHS_PX[2]));

        if let Some(finger) = around.held_at {
            self.velocity = (finger - self.at) * FOLLOW_PER_S;
        } else {
            self.float(dt_s, around, wet, current);
        }
        self.velocity = self.velocity.limited_to(Fixed::new(MAX_SPEED_PX_S));
        self.at += self.velocity * dt_s;
        self.stay_in_glass(right);
        self.turn_upright(dt_s, down + right * ((right_wet - left_wet) * WAVE_LEAN), wet);
        self.look_ahead(dt_s, dot(self.velocity, right));

        let before = self.immersion;
        self.immersion = self.find_immersion(liquid, wet);
        let sinking_px_s = dot(self.velocity - current * 0.5, down);
        let speed_px_s = match (before, self.immersion) {
            (Immersion::Dry, Immersion::Afloat | Immersion::Under) => sinking_px_s,
            (Immersion::Afloat, Immersion::Under) if around.held_at.is_some() => sinking_px_s,
            (Immersion::Under, Immersion::Afloat | Immersion::Dry) => -sinking_px_s,
            _ => Fixed::ZERO,
        };
        (speed_px_s > SPLASH_PX_S).then_some(speed_px_s)
    }

    #[inline(never)]
    fn wetness_of_side(&self, liquid: &ParticleTank, side: Point) -> Fixed {
        let mut sum = Fixed::ZERO;
        for depth in HULL_DEPTHS_PX {
            sum += liquid.wetness_at(self.at + (side + liquid.down() * depth) * self.scale);
        }
        sum * (1.0 / HULL_DEPTHS_PX.len() as f32)
    }

    fn find_immersion(&self, liquid: &ParticleTank, wet: Fixed) -> Immersion {
        let head = self.at - liquid.down() * (self.scale * HEAD_HEIGHT_PX);
        if wet < 0.05 {
            Immersion::Dry
        } else if wet > 0.6 && liquid.wetness_at(head) > 0.5 {
            Immersion::Under
        } else {
            Immersion::Afloat
        }
    }

    fn float(&mut self, dt_s: Fixed, around: &Surroundings, wet: Fixed, current: Point) {
        let down = around.liquid.down();
        let pull = Point::from(around.liquid.pull());
        let weight = dot(pull, down).at_least(MIN_PULL_PX_S2);
        // Liquid that is shaken sideways takes the duck along, so only a dry one feels that.
        let sideways = (pull - down * dot(pull, down)) * (1.0 - wet * BUOYANCY).at_least(0.0);
        let paddling = Point::new(down.y, -down.x) * (self.facing * around.calm * PADDLING_PX_S2);
        let push = down * (weight * (1.0 - wet * BUOYANCY)) + sideways + paddling;
        self.velocity += push * dt_s;
        let grip = (wet * BUOYANCY).at_most(1.0) * around.drag_per_s;
        self.velocity = self.velocity.lerp(current, (grip * dt_s).at_most(1.0));
    }

    fn stay_in_glass(&mut self, right: Point) {
        let corner = Point::splat(self.corner_px.at_least(self.radius()));
        let corner_centre = self.at.max(corner).min(self.glass_size - corner);
        let room = corner.x - self.radius();
        let offset = self.at - corner_centre;
        let distance = offset.length();
        if distance <= room {
            return;
        }
        let outward = Point::new(offset.x / distance, offset.y / distance);
        self.at = corner_centre + outward * room;
        let impact_px_s = dot(self.velocity, outward).at_least(0.0);
        self.velocity -= outward * (impact_px_s * (1.0 + BOUNCE));
        let aside = dot(outward, right);
        self.spin += aside * impact_px_s * SPIN_PER_KNOCK;
        if aside.abs() > 0.5 {
            self.faces_right = aside < 0.0;
        }
    }

    fn turn_upright(&mut self, dt_s: Fixed, wanted_down: Point, wet: Fixed) {
        let down = self.down();
        let mut error = down.x * wanted_down.y - down.y * wanted_down.x;
        // On its head it must not balance.
        if dot(down, wanted_down) < 0.0 {
            error = Fixed::whole(if error < 0.0 { -1 } else { 1 });
        }
        let grip = (wet * BUOYANCY).within(AIRBORNE_SHARE, 1.0);
        self.spin += (error * RIGHTING - self.spin * SPIN_DRAG_PER_S) * grip * dt_s;
        self.angle = (self.angle + self.spin * dt_s).fraction();
    }

    fn look_ahead(&mut self, dt_s: Fixed, rightward_px_s: Fixed) {
        if rightward_px_s.abs() > TURNING_PX_S {
            self.faces_right = rightward_px_s > 0.0;
        }
        let step = dt_s * (2.0 / TURNING_S);
        let step = if self.faces_right { step } else { -step };
        self.facing = (self.facing + step).within(-1.0, 1.0);
    }
}

fn dot(one: Point, other: Point) -> Fixed {
    one.x * other.x + one.y * other.y
}
