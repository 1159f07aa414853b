//! A few bubbles, which rise and burst in a glint. All the figures are chosen by eye.

use tiltoy_core::Rng;
use tiltoy_liquid::particles::{ParticleTank, Tones};
use tiltoy_paint::{Fixed, Oval, Point, Scene, point};

use super::styles::Style;

const MAX_BUBBLES: usize = 6;
const RISE_PX_S: f32 = 30.0;
const WOBBLE_PX_S: f32 = 9.0;
const WOBBLE_HZ: f32 = 0.8;
const GROWING_S: f32 = 0.4;
const GLINT_S: f32 = 0.5;
const GLINT_PX: f32 = 8.0;
/// One that the walls have caught bursts at this age.
const LIFE_S: f32 = 14.0;

#[derive(Clone, Copy)]
struct Bubble {
    at: Point,
    radius: Fixed,
    /// The time since it formed, or since it burst.
    age_s: Fixed,
    has_burst: bool,
}

pub struct Bubbles([Option<Bubble>; MAX_BUBBLES]);

impl Bubbles {
    pub const NONE: Self = Self([None; MAX_BUBBLES]);

    /// Adds one if there is room, and liquid at that point.
    #[inline(never)]
    pub fn add(&mut self, at: Point, liquid: &ParticleTank, style: &Style, rng: &mut Rng) {
        if liquid.wetness_at(at) > 0.5
            && let Some(free) = self.0.iter_mut().find(|slot| slot.is_none())
        {
            let radius = style.bubble_px * rng.between(0.55, 1.0);
            *free = Some(Bubble { at, radius, age_s: Fixed::ZERO, has_burst: false });
        }
    }

    pub fn advance(&mut self, dt_s: Fixed, liquid: &ParticleTank, style: &Style) {
        for slot in &mut self.0 {
            *slot = slot.and_then(|bubble| bubble.advanced(dt_s, liquid, style));
        }
    }

    pub fn draw(&self, tones: &Tones, scene: &mut Scene) {
        for bubble in self.0.iter().flatten() {
            bubble.draw(tones, scene);
        }
    }
}

impl Bubble {
    #[inline(never)]
    fn advanced(mut self, dt_s: Fixed, liquid: &ParticleTank, style: &Style) -> Option<Self> {
        self.age_s += dt_s;
        if self.has_burst {
            let is_on_surface = liquid.wetness_at(self.at + liquid.down() * GLINT_PX) >= 0.5;
            return (self.age_s < GLINT_S && is_on_surface).then_some(self);
        }
        let wobble = (self.age_s * WOBBLE_HZ).sin_turns() * WOBBLE_PX_S;
        let own = Point::new(-RISE_PX_S, wobble).turned(liquid.down()) * style.pace;
        self.at += (own + liquid.velocity_at(self.at)) * dt_s;
        if liquid.wetness_at(self.at) < 0.5 || self.age_s > LIFE_S {
            self.has_burst = true;
            self.age_s = Fixed::ZERO;
        }
        Some(self)
    }

    #[inline(never)]
    fn draw(&self, tones: &Tones, scene: &mut Scene) {
        if self.has_burst {
            let size = (self.age_s * (0.5 / GLINT_S)).sin_turns() * GLINT_PX;
            scene.oval(Oval::ellipse(self.at, point(1.0, 0.18) * size), tones.foam);
            scene.oval(Oval::ellipse(self.at, point(0.18, 1.0) * size), tones.foam);
        } else {
            let radius = self.radius * self.age_s.ramp(0.0, GROWING_S);
            let highlight = self.at + point(-0.3, -0.3) * radius;
            scene.oval(Oval::circle(self.at, radius), tones.shallows);
            scene.oval(Oval::circle(highlight, radius * 0.36), tones.foam);
        }
    }
}
