//! The marble maze: tilt the marble to the goal before the clock runs out, and get a harder maze.

mod board;
mod draw;
mod grid;
mod marble;
#[cfg(test)]
mod tests;

use glam::{IVec2, Vec2};
use tiltoy_core::Rng;
use tiltoy_paint::Scene;

pub(crate) use self::draw::draw_icon;
use self::{
    board::Board,
    draw::{Labels, Shapes},
    grid::Grid,
    marble::Marble,
};
use crate::{App, Context, Frame, Inspection, Lesson, Outcome, sound::Cue, widgets::Focus};

/// The marble drops once its middle is this near to that of a hole or the goal, in cells.
const DROPS_WITHIN: f32 = 0.17;
const GOAL_WITHIN: f32 = 0.34;
/// A trembling hand or a noisy sensor gives less than this, about 4°, and starts no clock.
const STARTING_PULL_G: f32 = 0.07;
const DROP_S: f32 = 0.6;
const CELEBRATION_S: f32 = 1.6;
const HOLE_COST_S: f32 = 3.0;
/// A maze's time is this, and a time for each step of its route that shrinks level by level.
const SPARE_S: f32 = 10.0;
const FIRST_PACE_S: f32 = 1.5;
const PACE_KEPT: f32 = 0.92;
const FASTEST_PACE_S: f32 = 0.45;
/// The clock ticks through its last seconds.
const HURRY_S: f32 = 5.0;
/// A longer frame is played as this, so that a stall does not throw the marble about.
const LONGEST_FRAME_S: f32 = 0.05;
/// An impact at this many cells a second is as loud as any.
const LOUDEST_IMPACT: f32 = 8.0;

const SOLVE: Lesson = Lesson(1);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    /// The clock waits until the marble has left its first cell.
    Waiting,
    Rolling,
    /// Sinking into a hole at this place.
    Falling(Vec2),
    /// Sinking into the goal.
    Solved,
    Over,
}

/// The maze.
pub struct Maze {
    board: Board,
    shapes: Shapes,
    labels: Labels,
    marble: Marble,
    phase: Phase,
    phase_s: f32,
    solved: u16,
    /// The place of the walls' colour in a list that repeats.
    colour: u8,
    time_left_s: f32,
    rng: Rng,
}

impl Maze {
    pub(crate) const fn new() -> Self {
        Self {
            board: Board::new(),
            shapes: Shapes::new(),
            labels: Labels::new(),
            marble: Marble::at_rest(IVec2::ZERO),
            phase: Phase::Waiting,
            phase_s: 0.0,
            solved: 0,
            colour: 0,
            time_left_s: 0.0,
            rng: Rng::UNSEEDED,
        }
    }

    fn begin_level(&mut self, context: &Context) {
        let level = self.solved.saturating_add(1);
        let grid = Grid::for_level(&context.surface, &context.hud, level);
        self.board.generate(grid, &context.surface, level, &mut self.rng);
        self.shapes.trace(&self.board);
        self.colour = self.colour.wrapping_add(1);
        self.marble = Marble::at_rest(self.board.start);
        let pace_s = FIRST_PACE_S * libm::powf(PACE_KEPT, self.solved.into());
        let route_s = f32::from(self.board.route_length) * pace_s.max(FASTEST_PACE_S);
        self.time_left_s = libm::roundf(SPARE_S + route_s);
        self.enter(Phase::Waiting);
    }

    fn enter(&mut self, phase: Phase) {
        self.phase = phase;
        self.phase_s = 0.0;
    }

    fn roll(&mut self, frame: &Frame, context: &mut Context) {
        let pull_g = context.tilt_g + frame.motion.push();
        let least_g = if self.phase == Phase::Waiting { STARTING_PULL_G } else { 0.0 };
        let moves = pull_g.is_finite() && pull_g.length_squared() >= least_g * least_g;
        let pull_g = if moves { pull_g } else { Vec2::ZERO };
        let mut left_s = frame.dt_s.min(LONGEST_FRAME_S);
        while left_s > 0.0 && matches!(self.phase, Phase::Waiting | Phase::Rolling) {
            let impact = self.marble.roll(left_s.min(marble::STEP_S), pull_g, &self.board);
            left_s -= marble::STEP_S;
            if impact > 0.0 {
                let level_percent = (100.0 * impact / LOUDEST_IMPACT) as u8;
                context.sounds.play_varied(Cue::Bounce, 150, level_percent);
            }
            self.look_under_marble(context);
        }
    }

    fn look_under_marble(&mut self, context: &mut Context) {
        let place = self.marble.place();
        let is_within = |target: Vec2, reach: f32| place.distance_squared(target) < reach * reach;
        let hole = self.board.holes.iter().copied().find(|&hole| is_within(hole, DROPS_WITHIN));
        if let Some(hole) = hole {
            self.time_left_s = (self.time_left_s - HOLE_COST_S).max(0.0);
            context.sounds.play(Cue::Fall);
            self.enter(Phase::Falling(hole));
        } else if is_within(self.board.goal.as_vec2(), GOAL_WITHIN) {
            self.solved = self.solved.saturating_add(1);
            context.sounds.play(Cue::Success);
            context.lessons.finish(SOLVE);
            self.enter(Phase::Solved);
        } else if self.phase == Phase::Waiting && self.marble.cell != self.board.start {
            self.enter(Phase::Rolling);
        }
    }

    fn run_clock(&mut self, dt_s: f32, context: &mut Context) {
        let whole_s_before = libm::ceilf(self.time_left_s);
        self.time_left_s = (self.time_left_s - dt_s).max(0.0);
        if self.time_left_s == 0.0 {
            self.enter(Phase::Over);
        } else if self.time_left_s <= HURRY_S.min(whole_s_before - 1.0) {
            context.sounds.play(Cue::Tick);
        }
    }
}

impl App for Maze {
    fn start(&mut self, context: &mut Context) {
        self.rng = context.rng.fork();
        self.colour = self.rng.bits() as u8;
        self.play_again(context);
    }

    fn play_again(&mut self, context: &mut Context) {
        self.solved = 0;
        self.begin_level(context);
        self.labels.update(self.solved, self.time_left_s);
    }

    fn update(&mut self, frame: &Frame, context: &mut Context) {
        self.phase_s += frame.dt_s;
        let has_sunk = self.phase_s >= DROP_S;
        match self.phase {
            Phase::Waiting | Phase::Rolling => self.roll(frame, context),
            Phase::Falling(_) if has_sunk => {
                self.marble = Marble::at_rest(self.board.safe_cell_before(self.marble.cell));
                self.enter(Phase::Rolling);
            }
            Phase::Solved if self.phase_s >= CELEBRATION_S => self.begin_level(context),
            _ => {}
        }
        if self.phase == Phase::Rolling {
            self.run_clock(frame.dt_s, context);
        }
        self.labels.update(self.solved, self.time_left_s);
    }

    fn draw(&self, context: &Context, scene: &mut Scene) {
        self.draw_play(scene, context);
    }

    fn hint(&self, context: &Context) -> Option<&'static str> {
        let is_due = context.can_tilt && context.lessons.is_due(SOLVE);
        (is_due && self.phase == Phase::Waiting).then_some("Tilt to the star")
    }

    fn focus(&self, _context: &Context) -> Focus {
        let grid = self.board.grid;
        let rows = |place, radius| Focus::rows_of(grid.to_pixels(place).y, radius * grid.cell_px);
        let useful = rows(self.board.goal.as_vec2(), GOAL_WITHIN);
        Focus { vital: rows(self.marble.place(), marble::RADIUS), useful, leaves_top: false }
    }

    fn score(&self) -> u32 {
        self.solved.into()
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.phase == Phase::Over).then(|| Outcome::time_up(self.score()))
    }

    fn inspect(&self) -> Inspection<'_> {
        let grid = self.board.grid;
        let marble = (grid.to_pixels(self.marble.place()), marble::RADIUS * grid.cell_px);
        Inspection { marble: Some(marble), time_left_s: self.time_left_s, ..Inspection::default() }
    }
}
