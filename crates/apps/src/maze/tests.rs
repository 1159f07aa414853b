use glam::{Vec3, vec3};
use tiltoy_core::{Shape, Surface};
use tiltoy_motion::Reading;

use super::{board::WALL_RADIUS, *};
use crate::{ContextOwner, Limits, Stroke};

const FRAME_S: f32 = 1.0 / 60.0;
const SURFACES: [Surface; 7] = [
    Surface::rect(320, 240),
    Surface::rect(240, 320),
    Surface::new(240, 280, Shape::Rect { corner_px: 40 }),
    Surface::rect(240, 240),
    Surface::rect(135, 240),
    Surface::rect(240, 135),
    Surface::new(240, 240, Shape::Round),
];

fn at_level(surface: Surface, seed: u64, level: u16) -> (Maze, Context) {
    let mut context = ContextOwner::new(surface, Limits::default(), seed).context;
    let mut maze = Maze::new();
    maze.start(&mut context);
    maze.solved = level - 1;
    maze.begin_level(&context);
    (maze, context)
}

/// `pull_g` is in the picture's axes, with y down.
fn play_frame(maze: &mut Maze, context: &mut Context, pull_g: Vec2) {
    let motion =
        Reading { up: Vec3::Z, shake_g: vec3(-pull_g.x, pull_g.y, 0.0), gyro_rad_s: Vec3::ZERO };
    let touch = Stroke::None;
    let frame =
        Frame { dt_s: FRAME_S, motion, samples: &[], gestures: &[], has_moved: true, touch };
    maze.update(&frame, context);
}

/// Finds its own way to the goal, by the passages that a player sees.
fn next_cell(board: &Board, from: IVec2, came_from: IVec2) -> Option<IVec2> {
    let ways = board::DIRECTIONS.into_iter().filter(|&way| board.is_open(from, way));
    let mut cells = ways.map(|way| from + way).filter(|&cell| cell != came_from);
    cells.find(|&cell| cell == board.goal || next_cell(board, cell, from).is_some())
}

/// Steers along the middle of the passages, and never tilts by more than 30°.
fn solve(maze: &mut Maze, context: &mut Context) {
    let mut target = maze.marble.cell;
    while matches!(maze.phase, Phase::Waiting | Phase::Rolling) {
        if maze.marble.place().distance(target.as_vec2()) < 0.2 {
            target = next_cell(&maze.board, target, target).unwrap_or(target);
        }
        let wanted_velocity = (target.as_vec2() - maze.marble.place()) * 7.0;
        let pull_g = (wanted_velocity - maze.marble.velocity) * 0.6;
        play_frame(maze, context, pull_g.clamp_length_max(0.5));
        assert!(maze.phase_s < 300.0, "the bot is stuck");
    }
}

#[test]
fn a_bot_solves_1000_mazes_in_time_without_falling() {
    for seed in 0..1000 {
        let surface = SURFACES[seed % SURFACES.len()];
        let level = 1 + seed as u16 % 30;
        let (mut maze, mut context) = at_level(surface, seed as u64, level);
        solve(&mut maze, &mut context);
        assert_eq!(maze.phase, Phase::Solved, "seed {seed}, level {level}, {surface:?}");
        assert_eq!(maze.solved, level);
    }
}

/// How far a point is from the nearest wall of any cell near it.
fn distance_to_walls(board: &Board, place: Vec2) -> f32 {
    let near = board.grid.cells().filter(|cell| cell.as_vec2().distance(place) < 2.0);
    let sides = near.flat_map(|cell| board::DIRECTIONS.map(|way| (cell, way)));
    let walls = sides.filter(|&(cell, way)| board.has(cell) && !board.is_open(cell, way));
    let distance = |(cell, way): (IVec2, IVec2)| {
        let middle = cell.as_vec2() + way.as_vec2() * 0.5;
        let half = way.perp().abs().as_vec2() * 0.5;
        place.distance(place.clamp(middle - half, middle + half))
    };
    walls.map(distance).fold(f32::MAX, f32::min)
}

#[test]
fn no_marble_passes_a_wall_at_8_g() {
    for seed in 0..70 {
        let (mut maze, _) = at_level(SURFACES[seed % SURFACES.len()], seed as u64, 9);
        let mut rng = Rng::new(seed as u64);
        let mut pull_g = Vec2::ZERO;
        for _ in 0..3000 {
            if rng.chance(0.04) {
                pull_g = Vec2::from_angle(rng.between(0.0, core::f32::consts::TAU)) * 8.0;
            }
            let before = maze.marble.place();
            maze.marble.roll(marble::STEP_S, pull_g, &maze.board);
            let place = maze.marble.place();
            // It is never in a wall, and each step is too short to jump one.
            let gap = distance_to_walls(&maze.board, place) - WALL_RADIUS - marble::RADIUS;
            assert!(gap > -0.03, "seed {seed}: {gap} at {place}");
            assert!(place.distance(before) < marble::RADIUS, "seed {seed}");
        }
    }
}

#[test]
fn mazes_grow_longer_with_more_holes_and_less_time_for_each_step() {
    for surface in SURFACES {
        let mean = |level| {
            let figures = |seed| {
                let (maze, _) = at_level(surface, seed, level);
                let steps = f32::from(maze.board.route_length);
                vec3(steps, maze.board.holes.len() as f32, steps / maze.time_left_s)
            };
            (0..20).map(figures).sum::<Vec3>() / 20.0
        };
        assert!(mean(1).x >= 8.0, "{surface:?}: {}", mean(1));
        assert!(mean(1).cmplt(mean(4)).all(), "{surface:?}");
        // Small glass has its smallest cells by then.
        assert!(mean(4).y < mean(10).y && mean(4).z < mean(10).z, "{surface:?}");
    }
}

#[test]
fn first_mazes_differ_and_fill_round_glass() {
    let round = SURFACES[6];
    let mazes = (0..12).map(|seed| at_level(round, seed, 1).0);
    let mut ends = heapless::Vec::<_, 12>::new();
    for Maze { board, .. } in mazes {
        let cells = board.grid.cells().filter(|&cell| board.has(cell)).count();
        let share =
            cells as f32 * board.grid.cell_px.powi(2) / (core::f32::consts::PI * 120.0 * 120.0);
        assert!(share > 0.6, "{share}");
        if !ends.contains(&(board.start, board.goal)) {
            ends.push((board.start, board.goal)).unwrap();
        }
    }
    assert!(ends.len() >= 8);
}

#[test]
fn a_hole_costs_time_and_puts_the_marble_back_on_the_route() {
    let (mut maze, mut context) = at_level(SURFACES[0], 1, 2);
    let hole = maze.board.holes[0].round().as_ivec2();
    let time_before_s = maze.time_left_s;
    maze.marble = Marble::at_rest(hole);
    for _ in 0..40 {
        play_frame(&mut maze, &mut context, Vec2::ZERO);
    }
    assert!((time_before_s - maze.time_left_s - HOLE_COST_S).abs() < 0.2);
    assert_eq!(maze.marble.cell, maze.board.towards_start(hole));
    solve(&mut maze, &mut context);
    assert_eq!(maze.phase, Phase::Solved);
}
