//! Two flips: from a steady hold, the screen is turned to the floor and back twice, and held again.
//!
//! Nothing in play asks for that, so it can open a menu. A toy that is turned about in the hands
//! goes face down too, but it wanders, swings on past where it began, and does not stop after two.
//! All figures are by taste.

use glam::Vec3;

use crate::signal::Steady;

/// A hold stays within 6° for this long.
const HELD_WITHIN: f32 = 0.1;
const HELD_S: f32 = 0.4;
/// To the floor and back, twice.
const TURNS: u8 = 4;
/// Each turn, to the floor or back, ends within this long of the one before.
const TURN_S: f32 = 1.5;
/// The screen stays face down for this long at least. A tumble takes less.
const FACE_DOWN_S: f32 = 0.15;
/// It has come back once it is about upright.
const TURNED_BACK: f32 = -0.15;
/// The toy may stray 30° from the way between its hold and the floor.
const STRAYS: f32 = 0.5;

/// Watches which way is up.
#[derive(Clone, Debug)]
pub struct DoubleFlip {
    /// The way out of the glass, and how much of it points up when the screen is face down.
    front: Vec3,
    face_down: f32,
    held: Steady,
    attempt: Option<Attempt>,
}

/// What has happened since a hold.
#[derive(Clone, Debug)]
struct Attempt {
    /// Up in that hold.
    home: Vec3,
    /// The edge of the glass that goes over the top, once that is known.
    edge: Option<Vec3>,
    /// Turns to the floor and back so far, and the time since the last.
    turns: u8,
    since_turn_s: f32,
}

impl DoubleFlip {
    /// The screen faces along `front`, and counts as face down within this angle of the floor.
    pub fn new(front: Vec3, within_deg: f32) -> Self {
        let face_down = -libm::cosf(within_deg.to_radians());
        Self { front, face_down, held: Steady::new(), attempt: None }
    }

    /// Forgets any flips so far.
    pub fn cancel(&mut self) {
        self.attempt = None;
    }

    /// Returns whether the gesture has just ended.
    pub fn update(&mut self, up: Vec3, dt_s: f32) -> bool {
        self.held.update(up, HELD_WITHIN, dt_s);
        let is_held = self.held.for_s >= HELD_S && up.dot(self.front) > TURNED_BACK;
        self.attempt.take_if(|attempt| !attempt.follow(up, self.front, self.face_down, dt_s));
        let turns = self.attempt.as_ref().map_or(0, |attempt| attempt.turns);
        let is_home = self.attempt.as_ref().is_some_and(|it| it.home.distance(up) < STRAYS);
        if is_held && (turns == 0 || turns >= TURNS) {
            self.attempt = Some(Attempt { home: up, edge: None, turns: 0, since_turn_s: 0.0 });
        }
        is_held && is_home && turns == TURNS
    }
}

impl Attempt {
    /// Returns whether it can still become the gesture.
    fn follow(&mut self, up: Vec3, front: Vec3, face_down: f32, dt_s: f32) -> bool {
        self.since_turn_s += dt_s;
        let facing_up = up.dot(front);
        let is_down = self.turns % 2 == 1;
        let has_turned = if is_down { facing_up > TURNED_BACK } else { facing_up < face_down };
        if has_turned && is_down && self.since_turn_s < FACE_DOWN_S {
            return false;
        }
        if has_turned {
            self.turns = self.turns.saturating_add(1);
            self.since_turn_s = 0.0;
        }
        if self.edge.is_none() && facing_up < TURNED_BACK {
            self.edge = up.reject_from_normalized(front).try_normalize();
        }
        let is_on_course = self.edge.is_none_or(|edge| {
            up.dot(edge.cross(front)).abs() < STRAYS && (is_down || up.dot(edge) > -STRAYS)
        });
        is_on_course && self.since_turn_s < TURN_S
    }
}
