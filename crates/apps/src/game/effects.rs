//! Sparks, shock waves, floating words and the jolt of a pop. None of it touches the rules.

use core::fmt::Arguments;

use glam::{Vec2, vec2};
use heapless::{String, Vec};
use tiltoy_core::Rng;
use tiltoy_paint::{Align, Colour, Fixed, Font, Oval, Point, Scene};

use super::clock::BIN_COST_TEXT;
use crate::widgets::{draw_flying_stars, label, pill, theme};

// ImpulsePlay's, with its frames taken as 1/60 s.
const SPARK_POOL: usize = 150;
const SPARK_PX_S: (f32, f32) = (150.0, 400.0);
const SPARK_LIFE_S: (f32, f32) = (0.67, 1.15);
const SPARK_GRAVITY_PX_S2: f32 = 1800.0;
const SPARK_DRAG_PER_S: f32 = 1.2;
const JOLT_PX: f32 = 3.0;
const JOLT_S: f32 = 0.083;

// Ours, by taste.
const SPARKS_A_BALL: usize = 10;
const STARS_S: f32 = 0.65;
const STARS_REACH_PX: f32 = 100.0;
/// For a score of so many hundred points at once, or more.
const PRAISE: [&str; 4] = ["Boom!", "Yes!", "Great!", "Wow!"];
const SPARK_RADIUS_PX: f32 = 2.0;
const SHOCK_S: f32 = 0.25;
const SHOCK_THICKNESS_PX: f32 = 7.0;
const LEVEL_BURST_PX: f32 = 60.0;
const LEVEL_WAITS_S: f32 = 0.6;
const CAPTION_S: f32 = 1.0;
const CAPTION_RISE_PX: f32 = 36.0;

struct Spark {
    position: Point,
    velocity: Point,
    life_s: Fixed,
    colour: Colour,
}

struct Shock {
    centre: Vec2,
    reach_px: f32,
    age_s: f32,
}

/// Words that float up: points won, time lost, or a new level.
struct Caption {
    at: Vec2,
    text: String<48>,
    colour: Colour,
    /// It may be empty.
    second_line: String<48>,
    /// Negative while the words wait to rise.
    age_s: f32,
}

impl Caption {
    fn new(at: Vec2, text: Arguments, colour: Colour) -> Self {
        Self { at, text: label(text), colour, second_line: String::new(), age_s: 0.0 }
    }
}

pub struct Effects {
    rng: Rng,
    sparks: Vec<Spark, SPARK_POOL>,
    shock: Option<Shock>,
    /// Where points were last won, and the share of their celebration that is done.
    stars: Option<(Point, Fixed)>,
    captions: Vec<Caption, 4>,
    jolt_s: f32,
    jolt: Point,
}

impl Effects {
    pub const fn new(rng: Rng) -> Self {
        Self {
            rng,
            sparks: Vec::new(),
            shock: None,
            stars: None,
            captions: Vec::new(),
            jolt_s: 0.0,
            jolt: Point::ZERO,
        }
    }

    pub fn clear(&mut self) {
        self.sparks.clear();
        self.captions.clear();
        self.shock = None;
        self.stars = None;
        self.jolt_s = 0.0;
        self.jolt = Point::ZERO;
    }

    pub fn burst(&mut self, centre: Vec2, radius_px: f32, colour: Colour) {
        self.jolt_s = JOLT_S;
        let centre = Point::from(centre);
        let spread_px = 0.6 * Fixed::new(radius_px);
        for _ in 0..SPARKS_A_BALL.min(SPARK_POOL - self.sparks.len()) {
            let direction = Point::from_turns(self.random_share());
            let position = centre + direction * (spread_px * self.random_share());
            let speed_px_s = self.random_between(SPARK_PX_S);
            let life_s = self.random_between(SPARK_LIFE_S);
            let velocity = direction * speed_px_s;
            self.sparks.extend([Spark { position, velocity, life_s, colour }]);
        }
    }

    /// From 0 to 1.
    fn random_share(&mut self) -> Fixed {
        Fixed::from_f32(self.rng.between(0.0, 1.0))
    }

    fn random_between(&mut self, (least, most): (f32, f32)) -> Fixed {
        Fixed::new(least).lerp(most.into(), self.random_share())
    }

    pub fn shock(&mut self, centre: Vec2, reach_px: f32) {
        self.shock = Some(Shock { centre, reach_px, age_s: 0.0 });
    }

    pub fn float_points(&mut self, at: Vec2, points: u32, combo: u32, bonus: u32) {
        self.stars = Some((at.into(), Fixed::ZERO));
        let praise = PRAISE[((points + bonus) as usize / 100).min(PRAISE.len() - 1)];
        let mut caption = Caption::new(at, format_args!("{praise} +{points}"), theme::TEXT);
        if bonus > 0 {
            caption.second_line = label(format_args!("Combo x{combo}  +{bonus}"));
        }
        self.float(caption);
    }

    pub fn float_cost(&mut self, at: Vec2) {
        self.float(Caption::new(at, format_args!("{BIN_COST_TEXT}"), theme::DANGER));
    }

    pub fn announce_level(&mut self, centre: Vec2, level: u32, time_limit_s: u8) {
        self.burst(centre, LEVEL_BURST_PX, theme::WARNING);
        self.shock(centre, centre.min_element());
        self.captions.clear();
        self.float(Caption {
            second_line: label(format_args!("Score within {time_limit_s} s")),
            age_s: -LEVEL_WAITS_S,
            ..Caption::new(centre, format_args!("Level {level}"), theme::WARNING)
        });
    }

    fn float(&mut self, caption: Caption) {
        if self.captions.is_full() {
            self.captions.remove(0);
        }
        self.captions.extend([caption]);
    }

    pub fn is_celebrating(&self) -> bool {
        !self.captions.is_empty()
    }

    /// How far the balls are drawn from where they are.
    pub fn jolt(&self) -> Point {
        self.jolt
    }

    pub fn update(&mut self, dt_s: f32, gravity_g: Vec2, picture_size: Vec2) {
        self.move_sparks(Fixed::from_f32(dt_s), gravity_g.into(), picture_size.into());
        self.captions.iter_mut().for_each(|caption| caption.age_s += dt_s);
        self.captions.retain(|caption| caption.age_s < CAPTION_S);
        if let Some((_, done)) = &mut self.stars {
            *done += Fixed::from_f32(dt_s) * (1.0 / STARS_S);
        }
        self.stars.take_if(|(_, done)| *done >= 1.0);
        self.shock.iter_mut().for_each(|shock| shock.age_s += dt_s);
        self.shock.take_if(|shock| shock.age_s >= SHOCK_S);

        self.jolt_s = (self.jolt_s - dt_s).max(0.0);
        self.jolt = if self.jolt_s > 0.0 {
            let range_px = (-JOLT_PX, JOLT_PX);
            Point::new(self.random_between(range_px), self.random_between(range_px))
        } else {
            Point::ZERO
        };
    }

    fn move_sparks(&mut self, dt_s: Fixed, gravity_g: Point, picture_size: Point) {
        let fall_px_s = gravity_g * (SPARK_GRAVITY_PX_S2 * dt_s);
        let speed_kept = 1.0 / (1.0 + SPARK_DRAG_PER_S * dt_s);
        for spark in &mut self.sparks {
            spark.velocity = (spark.velocity + fall_px_s) * speed_kept;
            spark.position += spark.velocity * dt_s;
            spark.life_s -= dt_s;
        }
        let is_in_picture =
            |at: Point| at.min_element() >= 0.0 && (picture_size - at).min_element() > 0.0;
        self.sparks.retain(|spark| spark.life_s > 0.0 && is_in_picture(spark.position));
    }

    /// Must come first in the scene, as a ring is a disc with the background drawn on it.
    pub fn draw_behind(&self, scene: &mut Scene) {
        if let Some(Shock { centre, reach_px, age_s }) = self.shock {
            let left = 1.0 - age_s / SHOCK_S;
            let radius = reach_px * (1.0 - 0.7 * left * left);
            scene.oval(Oval::circle(centre, radius), theme::WARNING);
            scene.oval(Oval::circle(centre, radius - SHOCK_THICKNESS_PX * left), theme::BACKGROUND);
        }
        for spark in &self.sparks {
            let radius = SPARK_RADIUS_PX * (4.0 * spark.life_s).at_most(1.0);
            scene.oval(Oval::circle(spark.position, radius), spark.colour);
        }
    }

    pub fn draw_in_front(&self, scene: &mut Scene) {
        if let Some((centre, done)) = self.stars {
            draw_flying_stars(scene, centre, Fixed::new(STARS_REACH_PX), done);
        }
        for Caption { at, text, colour, second_line, age_s } in &self.captions {
            let left = 1.0 - age_s.max(0.0) / CAPTION_S;
            let at = (*at - vec2(0.0, CAPTION_RISE_PX * (1.0 - left * left))).round();
            pill(scene, text, at, Font::Body, Align::Centre, *colour);
            if !second_line.is_empty() {
                let below = at + vec2(0.0, 23.0);
                pill(scene, second_line, below, Font::Small, Align::Centre, theme::WARNING);
            }
        }
    }
}
