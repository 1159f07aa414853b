//! The maze's picture. Lengths are in cells unless they say otherwise, and chosen by taste.

use glam::{IVec2, Vec2, vec2};
use tiltoy_paint::{Align, Colour, Fixed, Font, Oval, Point, Scene, point};

use super::{
    CELEBRATION_S, DROP_S, HURRY_S, Maze, Phase,
    board::{Board, HOLE_RADIUS, WALL_RADIUS},
    grid::MAX_SIDE,
    marble,
};
use crate::{
    Context,
    widgets::{BADGE_PX, Form, STAR, draw_flying_stars, label, pill, theme},
};

/// Each level takes the next.
const WALL_COLOURS: [Colour; 5] = [
    Colour::hex(0xF2B368),
    Colour::hex(0x5FC8F5),
    Colour::hex(0xF58CB8),
    Colour::hex(0xA99BFF),
    Colour::hex(0x6FE0C2),
];
const FLOOR: Colour = Colour::hex(0x28325A);
const HOLE_RIM: Colour = Colour::hex(0xC8404E);
const STEEL: Colour = Colour::hex(0xAEB9D6);
const GOAL_RADIUS: f32 = 0.34;
/// A maze has about one wall for each cell, and a run of them is one shape.
const MAX_WALLS: usize = MAX_SIDE * MAX_SIDE;

/// What stands still in one maze, worked out once.
pub struct Shapes {
    floor: heapless::Vec<Oval, MAX_SIDE>,
    walls: heapless::Vec<Oval, MAX_WALLS>,
}

impl Shapes {
    pub const fn new() -> Self {
        Self { floor: heapless::Vec::new(), walls: heapless::Vec::new() }
    }

    pub fn trace(&mut self, board: &Board) {
        let grid = board.grid;
        let radius_px = libm::roundf(2.0 * WALL_RADIUS * grid.cell_px) * 0.5;
        // The corner at the top left of one cell, to that of another.
        let span = |from: IVec2, to: IVec2, grow_px: f32| {
            let centre = grid.to_pixels((from + to).as_vec2() * 0.5 - 0.5) + radius_px % 1.0;
            let size = (to - from).as_vec2() * grid.cell_px + 2.0 * grow_px;
            Oval::rounded_box(centre, size, grow_px)
        };
        self.floor.clear();
        self.walls.clear();
        for (along, across) in [(IVec2::X, IVec2::Y), (IVec2::Y, IVec2::X)] {
            let has_wall = |cell: IVec2| {
                (board.has(cell) || board.has(cell - across)) && !board.is_open(cell, -across)
            };
            for line in 0..=MAX_SIDE as i32 {
                for_each_run(across * line, along, has_wall, |from, to| {
                    self.walls.push(span(from, to, radius_px)).ok();
                });
            }
        }
        for row in 0..grid.size.y {
            let add_floor = |from, to: IVec2| {
                self.floor.push(span(from, to + IVec2::Y, 1.0)).ok();
            };
            for_each_run(IVec2::new(0, row), IVec2::X, |cell| board.has(cell), add_floor);
        }
    }
}

/// Visits the first cell of each run that passes a test, and the cell after its last.
fn for_each_run(
    first: IVec2,
    step: IVec2,
    test: impl Fn(IVec2) -> bool,
    mut visit: impl FnMut(IVec2, IVec2),
) {
    let mut run_start = None;
    for index in 0..=MAX_SIDE as i32 {
        let cell = first + step * index;
        if test(cell) {
            run_start.get_or_insert(cell);
        } else if let Some(start) = run_start.take() {
            visit(start, cell);
        }
    }
}

/// The level and the clock as text, which is written again only when they change.
pub struct Labels {
    shown: Option<(u16, u16)>,
    level: heapless::String<48>,
    clock: heapless::String<48>,
}

impl Labels {
    pub const fn new() -> Self {
        Self { shown: None, level: heapless::String::new(), clock: heapless::String::new() }
    }

    pub fn update(&mut self, solved: u16, time_left_s: f32) {
        let seconds = libm::ceilf(time_left_s) as u16;
        if self.shown != Some((solved, seconds)) {
            self.shown = Some((solved, seconds));
            self.level = label(format_args!("Maze {}", u32::from(solved) + 1));
            self.clock = label(format_args!("{}:{:02}", seconds / 60, seconds % 60));
        }
    }
}

impl Maze {
    pub(super) fn draw_play(&self, scene: &mut Scene, context: &Context) {
        let grid = self.board.grid;
        let cell_px = Fixed::from_f32(grid.cell_px);
        let wall_colour = WALL_COLOURS[usize::from(self.colour) % WALL_COLOURS.len()];
        if grid.rim.is_some() {
            let centre = Point::from(context.hud.size * 0.5);
            scene.oval(Oval::circle(centre, centre.x), FLOOR.mix(wall_colour, 0.3));
        }
        for &floor in &self.shapes.floor {
            scene.oval(floor, FLOOR);
        }
        for &hole in &self.board.holes {
            let centre = Point::from(grid.to_pixels(hole));
            scene.oval(Oval::circle(centre, cell_px * HOLE_RADIUS), HOLE_RIM);
            scene.oval(Oval::circle(centre, cell_px * HOLE_RADIUS - 1.2), Colour::BLACK);
        }
        let goal = Point::from(grid.to_pixels(self.board.goal.as_vec2()));
        scene.oval(Oval::circle(goal, cell_px * GOAL_RADIUS), theme::GOOD);
        scene.placed_polygon(&STAR, goal, cell_px * (GOAL_RADIUS * 0.75), theme::TEXT);
        for &wall in &self.shapes.walls {
            scene.oval(wall, wall_colour);
        }
        self.draw_marble(scene);
        self.draw_labels(scene, context);
        if self.phase == Phase::Solved {
            self.draw_celebration(scene, goal, (context.hud.size * 0.5).into());
        }
    }

    fn draw_marble(&self, scene: &mut Scene) {
        let grid = self.board.grid;
        let place = self.marble.place();
        let (target, sunk) = match self.phase {
            Phase::Falling(hole) => (hole, self.phase_s / DROP_S),
            Phase::Solved => (self.board.goal.as_vec2(), self.phase_s / DROP_S),
            _ => (place, 0.0),
        };
        let centre = Point::from(grid.to_pixels(place.lerp(target, (3.0 * sunk).min(1.0))));
        let radius = Fixed::from_f32(marble::RADIUS * grid.cell_px * (1.0 - sunk).max(0.0));
        draw_steel_ball(scene, centre, radius);
    }

    /// Stars burst from the goal, and then twice from behind a word of praise.
    #[cold]
    fn draw_celebration(&self, scene: &mut Scene, goal: Point, middle: Point) {
        const PRAISE: [&str; 4] = ["Hooray!", "Well done!", "Super!", "Brilliant!"];
        let done = Fixed::from_f32(self.phase_s) * (1.0 / CELEBRATION_S);
        let reach_px = middle.min_element();
        draw_flying_stars(scene, goal, reach_px * 0.6, done.ramp(0.0, 0.45));
        draw_flying_stars(scene, middle, reach_px, done.ramp(0.2, 0.8));
        draw_flying_stars(scene, middle, reach_px * -1.2, done.ramp(0.4, 1.0));
        if self.phase_s >= DROP_S * 0.5 {
            let praise = PRAISE[usize::from(self.solved) % PRAISE.len()];
            pill(scene, praise, middle, Font::Hint, Align::Centre, theme::WARNING);
        }
    }

    fn draw_labels(&self, scene: &mut Scene, context: &Context) {
        let hud = &context.hud;
        let is_losing_time = matches!(self.phase, Phase::Falling(_)) || self.time_left_s <= HURRY_S;
        let colour = if is_losing_time { theme::DANGER } else { theme::TEXT };
        let left_of_gear = hud.gear - Point::new(BADGE_PX, 0.0);
        let between = Point::new((hud.left_button.x + left_of_gear.x) * 0.5, hud.gear.y);
        let (level_at, clock_at) = match hud.form {
            Form::Short => (hud.gear + point(-1.0, 36.0), hud.gear + point(-1.0, 58.0)),
            Form::Narrow => (between - point(8.0, 11.0), between + point(-8.0, 8.0)),
            Form::Round => (between - point(-6.0, 14.0), between + point(6.0, 6.0)),
            _ => (hud.left_button + point(14.0, 0.0), Point::new(hud.size.x * 0.5, hud.gear.y)),
        };
        scene.text(&self.labels.level, level_at, Font::Small, Align::Centre, theme::TEXT);
        scene.text(&self.labels.clock, clock_at, Font::Body, Align::Centre, colour);
    }
}

fn draw_steel_ball(scene: &mut Scene, centre: Point, radius: Fixed) {
    scene.oval(Oval::circle(centre, radius), STEEL);
    scene.oval(Oval::circle(centre - Point::splat(radius * 0.16), radius * 0.72), Colour::WHITE);
}

pub fn draw_icon(scene: &mut Scene, centre: Vec2) {
    // The middle and the size of each wall, in pixels.
    const WALLS: [(Vec2, Vec2); 6] = [
        (vec2(0.0, -12.5), vec2(38.0, 3.0)),
        (vec2(0.0, 12.5), vec2(38.0, 3.0)),
        (vec2(-17.5, 0.0), vec2(3.0, 28.0)),
        (vec2(17.5, 0.0), vec2(3.0, 28.0)),
        (vec2(-5.5, 5.5), vec2(3.0, 17.0)),
        (vec2(6.5, -5.5), vec2(3.0, 17.0)),
    ];
    for (middle, size) in WALLS {
        scene.oval(Oval::rounded_box(centre + middle, size, 1.5), WALL_COLOURS[0]);
    }
    draw_steel_ball(scene, (centre + vec2(-11.5, 6.5)).into(), 4.0.into());
    scene.oval(Oval::circle(centre + vec2(12.0, -6.5), 3.5), theme::GOOD);
}
