//! The laser game: tilt to put the dot on a target, and hold it there until the eyes fire.

use core::f32::consts::{PI, TAU};
use core::fmt::Write;

use glam::{Vec2, vec2};
use tiltoy_core::Rng;
use tiltoy_motion::{Reading, approach, ramp};
use tiltoy_paint::{Align, Colour, Fixed, Font, Point, Scene, point};

use crate::draw::Pen;
use crate::face::finite_or_upright;
use crate::mood::Urgency;
use crate::palette::{GOLD, RED, SHADOW, heated};
use crate::{Expression, Face, Layout};

/// The times to charge and for a bolt to arrive, as in the original.
const CHARGE_S: f32 = 0.25;
const FLIGHT_S: f32 = 0.35;
/// Half the share of the way that a bolt covers; the original's whole bolt was this short.
const BOLT_SHARE: f32 = 0.15;
/// A tilt of 25° from the starting pose takes the dot to the edge. This and the figures below were
/// chosen by eye.
const FULL_TILT_RAD: f32 = 0.44;
const AIM_LAG_S: f32 = 0.05;
/// The face shrinks to leave room for the targets, which circle near the panel's edge.
const FACE_SCALE: f32 = 0.55;
const ORBIT_MARGIN_PX: f32 = 30.0;
const TARGET_PX: f32 = 17.0;
/// A target's rings from the outside in, each with its share of the radius.
const TARGET_RINGS: [(f32, Colour); 4] =
    [(1.0, GOLD), (0.76, SHADOW), (0.54, Colour::WHITE), (0.27, SHADOW)];
/// The dot's middle stays this far from the panel's edge.
const DOT_MARGIN_PX: f32 = 6.0;
/// From the middle of the face up to the score.
const SCORE_HEIGHT_PX: f32 = 58.0;
/// The dot locks on this close to a target's middle.
const LOCK_PX: f32 = 24.0;
/// Targets circle faster with each hit, up to a limit.
const ORBIT_RAD_S: f32 = 0.06;
const ORBIT_RAD_S_PER_HIT: f32 = 0.015;
const MAX_ORBIT_RAD_S: f32 = 0.6;
const BURST_S: f32 = 0.4;
const GROW_S: f32 = 0.25;
const TARGETS: usize = 3;
const ROUND_S: f32 = 30.0;
/// The clock ticks, and its bar is red, for the last of the round.
const HURRY_S: f32 = 5.0;
/// The bar of time that is left: from the middle of the face down to it, and its full size.
const CLOCK_DEPTH_PX: f32 = 64.0;
const CLOCK_SIZE: Point = point(72.0, 6.0);

/// Something in the game that is worth a sound.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LaserEvent {
    /// The bolts have left the eyes.
    Fired,
    /// They have hit a target.
    Hit,
    /// They have hit nothing.
    Missed,
    /// One of the round's last seconds has passed.
    Tick,
    /// The round has ended.
    TimeUp,
}

/// One round of the game. The pose in which the toy is held as it starts aims at the middle.
#[derive(Clone, Debug)]
pub struct Laser {
    rng: Rng,
    /// Roll and pitch at the start.
    level_rad: Option<Vec2>,
    /// From -1 to 1, right and down.
    aim: Vec2,
    shot: Shot,
    targets: [Target; TARGETS],
    burst: Option<Burst>,
    hits: u32,
    time_left_s: f32,
}

/// The sparks where a target was hit.
#[derive(Clone, Copy, Debug)]
struct Burst {
    at: Vec2,
    age_s: f32,
}

/// Each stage holds how far along it is, from 0 to 1.
#[derive(Clone, Copy, Debug)]
enum Shot {
    Ready,
    Charging {
        done: f32,
        is_triggered: bool,
    },
    /// Bolts that left with a lock follow their target.
    Flying {
        done: f32,
        to: Vec2,
        target: Option<usize>,
    },
}

#[derive(Clone, Copy, Debug)]
struct Target {
    /// Which of the layout's two panels it circles.
    side: usize,
    angle_rad: f32,
    /// Negative until it appears.
    age_s: f32,
}

impl Target {
    fn place(&self, layout: &Layout) -> Vec2 {
        layout.pane_centres[self.side]
            + Vec2::from_angle(self.angle_rad)
                * (layout.half_pane - ORBIT_MARGIN_PX * layout.game_scale)
    }
}

impl Laser {
    /// A new round.
    pub fn new(mut rng: Rng) -> Self {
        let first_rad = rng.between(0.0, TAU);
        let targets = core::array::from_fn(|index| {
            let angle_rad = first_rad + TAU * index as f32 / TARGETS as f32;
            Target { side: index % 2, angle_rad, age_s: 0.0 }
        });
        Self {
            rng,
            level_rad: None,
            aim: Vec2::ZERO,
            shot: Shot::Ready,
            targets,
            burst: None,
            hits: 0,
            time_left_s: ROUND_S,
        }
    }

    /// Targets hit so far.
    pub fn hits(&self) -> u32 {
        self.hits
    }

    /// The dot's place in the picture.
    pub fn dot(&self, layout: &Layout) -> Vec2 {
        let margin_px = DOT_MARGIN_PX * layout.game_scale;
        let reach = layout.pane_centres[1] - layout.centre() + layout.half_pane - margin_px;
        let mut offset = self.aim * reach;
        if layout.fills_pane {
            // The dot hops the gap between two round panels.
            let pane = layout.pane_centres[usize::from(offset.x >= 0.0)];
            let on_pane = layout.centre() + offset - pane;
            return pane + on_pane.clamp_length_max(layout.half_pane.y - margin_px);
        }
        let corner_px = layout.corner_px - margin_px;
        if corner_px > 0.0 {
            let straight = reach - corner_px;
            let corner_centre = offset.max(-straight).min(straight);
            offset = corner_centre + (offset - corner_centre).clamp_length_max(corner_px);
        }
        layout.centre() + offset
    }

    /// The targets' places in the picture.
    pub fn targets(&self, layout: &Layout) -> impl Iterator<Item = Vec2> {
        self.targets.iter().filter(|target| target.age_s >= 0.0).map(|target| target.place(layout))
    }

    /// Fires at the dot, wherever it is, as a tap on the screen should.
    pub fn trigger(&mut self) {
        if let Shot::Ready = self.shot {
            self.shot = Shot::Charging { done: 0.0, is_triggered: true };
        }
    }

    /// Plays one frame, unless the round has ended. Update the face as usual too.
    pub fn update(
        &mut self,
        dt_s: f32,
        reading: &Reading,
        face: &mut Face,
        layout: &Layout,
    ) -> Option<LaserEvent> {
        if self.time_left_s == 0.0 {
            return None;
        }
        let dt_s = if dt_s > 0.0 { dt_s.min(FLIGHT_S) } else { 0.0 };
        self.follow_tilt(dt_s, &finite_or_upright(reading));
        let speed = (ORBIT_RAD_S + ORBIT_RAD_S_PER_HIT * self.hits as f32).min(MAX_ORBIT_RAD_S);
        for target in &mut self.targets {
            target.angle_rad = (target.angle_rad + speed * dt_s) % TAU;
            target.age_s += dt_s;
        }
        if let Some(burst) = &mut self.burst {
            burst.age_s += dt_s;
        }
        self.burst = self.burst.filter(|burst| burst.age_s < BURST_S);
        let shot_event = self.advance_shot(dt_s, face, layout);
        face.look_at(self.dot(layout), layout);
        face.mood.react(Expression::Focused, Urgency::Busy, 0.3);
        self.run_clock(dt_s).or(shot_event)
    }

    fn run_clock(&mut self, dt_s: f32) -> Option<LaserEvent> {
        let whole_s_before = libm::ceilf(self.time_left_s);
        self.time_left_s = (self.time_left_s - dt_s).max(0.0);
        if self.time_left_s == 0.0 {
            return Some(LaserEvent::TimeUp);
        }
        (self.time_left_s <= HURRY_S.min(whole_s_before - 1.0)).then_some(LaserEvent::Tick)
    }

    /// The dot goes the way that a marble on the glass would start to roll.
    fn follow_tilt(&mut self, dt_s: f32, reading: &Reading) {
        let up = reading.up;
        let pose_rad = vec2(-libm::asinf(up.x.clamp(-1.0, 1.0)), libm::atan2f(up.y, up.z));
        let level_rad = *self.level_rad.get_or_insert(pose_rad);
        let turned = pose_rad - level_rad;
        // Pitch wraps round at half a turn.
        let turned = turned.with_y((turned.y + 3.0 * PI) % TAU - PI);
        let aim = (turned / FULL_TILT_RAD).clamp(Vec2::NEG_ONE, Vec2::ONE);
        self.aim += (aim - self.aim) * approach(dt_s, AIM_LAG_S);
    }

    fn advance_shot(&mut self, dt_s: f32, face: &mut Face, layout: &Layout) -> Option<LaserEvent> {
        let dot = self.dot(layout);
        let lock_px = LOCK_PX * layout.game_scale;
        let is_locked = |target: &Target| {
            target.age_s >= GROW_S && target.place(layout).distance(dot) < lock_px
        };
        let target = self.targets.iter().position(is_locked);
        let event = match self.shot {
            Shot::Flying { done: 1.0.., target: Some(_), .. } => Some(LaserEvent::Hit),
            Shot::Flying { done: 1.0.., target: None, .. } => Some(LaserEvent::Missed),
            _ => None,
        };
        let was_charging = matches!(self.shot, Shot::Charging { .. });
        self.shot = match self.shot {
            Shot::Ready | Shot::Charging { is_triggered: false, .. } if target.is_none() => {
                Shot::Ready
            }
            Shot::Ready => Shot::Charging { done: 0.0, is_triggered: false },
            Shot::Charging { done: 1.0.., .. } => Shot::Flying { done: 0.0, to: dot, target },
            Shot::Charging { done, is_triggered } => {
                Shot::Charging { done: done + dt_s / CHARGE_S, is_triggered }
            }
            Shot::Flying { done: 1.0.., to, target } => {
                match target {
                    Some(index) => self.hit(index, to, face),
                    None => face.mood.react(Expression::Annoyed, Urgency::Keen, 0.5),
                }
                Shot::Ready
            }
            Shot::Flying { done, to, target } => {
                let to = target.map_or(to, |index| self.targets[index].place(layout));
                Shot::Flying { done: done + dt_s / FLIGHT_S, to, target }
            }
        };
        let has_fired = was_charging && matches!(self.shot, Shot::Flying { .. });
        if has_fired { Some(LaserEvent::Fired) } else { event }
    }

    fn hit(&mut self, index: usize, at: Vec2, face: &mut Face) {
        self.hits = self.hits.saturating_add(1);
        self.burst = Some(Burst { at, age_s: 0.0 });
        let cheer =
            if self.hits.is_multiple_of(10) { Expression::Starstruck } else { Expression::Proud };
        face.mood.react(cheer, Urgency::Keen, 0.7);
        // The next one appears clear of the other two: opposite the middle between them.
        let others =
            [1, 2].map(|step| Vec2::from_angle(self.targets[(index + step) % TARGETS].angle_rad));
        let angle_rad = (-others[0] - others[1]).to_angle() + self.rng.between(-0.9, 0.9);
        self.targets[index] = Target { side: self.rng.below(2) as usize, angle_rad, age_s: -1.0 };
    }

    /// Adds the face and the game to a scene.
    pub fn draw(&self, scene: &mut Scene, face: &Face, layout: &Layout, colour: Colour) {
        let small = Layout { slide_room: layout.slide_room / 2.0, ..layout.scaled(FACE_SCALE) };
        let heat = match self.shot {
            Shot::Ready => 0.0,
            Shot::Charging { done, .. } => done,
            Shot::Flying { done, .. } => 1.0 - done,
        };
        let mut count = heapless::String::<10>::new();
        // Ten digits hold any count.
        let _ = write!(count, "{}", self.hits);
        let above_face = layout.pane_centres[0] - vec2(0.0, SCORE_HEIGHT_PX * layout.game_scale);
        scene.text(&count, above_face, Font::Body, Align::Centre, Colour::WHITE);
        face.draw(scene, &small, heated(colour, heat.into()));
        self.draw_clock(scene, layout);

        for target in &self.targets {
            let size = ramp(target.age_s, 0.0, GROW_S) * layout.game_scale;
            let mut pen = Pen::new(scene, target.place(layout).into(), size.into());
            for (share, colour) in TARGET_RINGS {
                pen.dot(Point::ZERO, TARGET_PX * share, colour);
            }
        }
        let pen = &mut Pen::new(scene, Point::ZERO, Fixed::ONE);
        self.draw_shot(pen, face.eyes(&small), layout.game_scale);
        if let Some(Burst { at, age_s }) = self.burst {
            draw_burst(&mut pen.moved(at.into(), layout.game_scale), Fixed::new(age_s / BURST_S));
        }
        let dot = Point::from(self.dot(layout));
        pen.dot(dot, 7.0 * layout.game_scale, RED);
        pen.dot(dot, 2.5 * layout.game_scale, Colour::WHITE);
    }

    fn draw_clock(&self, scene: &mut Scene, layout: &Layout) {
        let mut pen = Pen::new(scene, layout.pane_centres[1].into(), layout.game_scale.into());
        let centre = point(0.0, CLOCK_DEPTH_PX);
        let share_left = Fixed::from_f32(self.time_left_s) / ROUND_S;
        let size = Point::new(CLOCK_SIZE.y.lerp(CLOCK_SIZE.x, share_left), CLOCK_SIZE.y);
        let colour = if self.time_left_s <= HURRY_S { RED } else { GOLD };
        pen.rounded_box(centre, CLOCK_SIZE, 3.0, SHADOW.mix(Colour::WHITE, 0.2));
        pen.rounded_box(centre - (CLOCK_SIZE - size) * 0.5, size, 3.0, colour);
    }

    fn draw_shot(&self, pen: &mut Pen, eyes: [Point; 2], scale: f32) {
        for eye in eyes {
            match self.shot {
                Shot::Ready => {}
                Shot::Charging { done, .. } => pen.dot(eye, 11.0 * done * scale, Colour::WHITE),
                Shot::Flying { done, to, .. } => {
                    let bolt = [done - BOLT_SHARE, done + BOLT_SHARE]
                        .map(|at| eye.lerp(to.into(), Fixed::new(at).within(0.0, 1.0)));
                    pen.stroke(&bolt, 7.0 * scale, RED);
                    pen.stroke(&bolt, 2.5 * scale, Colour::WHITE);
                }
            }
        }
    }
}

fn draw_burst(pen: &mut Pen, done: Fixed) {
    let turn = Point::from_turns(Fixed::new(0.1));
    let mut way = Point::new(1.0, 0.0);
    for (reach_px, colour) in [(46.0, GOLD), (30.0, Colour::WHITE)].into_iter().cycle().take(10) {
        pen.dot(way * (8.0 + reach_px * done * (2.0 - done)), 6.0 * (1.0 - done), colour);
        way = way.turned(turn);
    }
    pen.dot(Point::ZERO, TARGET_PX * (1.0 - 3.0 * done), Colour::WHITE);
}
