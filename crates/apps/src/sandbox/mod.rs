//! Balls with no rules.

use glam::{Vec2, vec2};
use tiltoy_paint::{Point, Scene};
use tiltoy_physics::{radius_to_fit, varied_radius_to_fit};

use crate::{
    App, Context, Control, Frame, Inspection, Setting, StatusBar,
    balls::{
        Balls, Dropper, FULL_SIZE_COUNT, Hue, Kind, Touched, draw_ball, full_radius_px, hints,
    },
    sound::Cue,
    widgets::{Area, Focus, theme},
};

/// Smaller balls are hard to see and to touch.
const MIN_RADIUS_PX: f32 = 3.0;
/// For each word of the size setting: the share of the largest radius at which the balls fit.
const SCALES: [f32; 3] = [1.0, 0.75, 0.5];
/// Past twelve balls, they may cover as much as this many full-size ones: 45% of the glass.
const MOST_COVER_IN_BALLS: f32 = 9.0;
/// A toss adds a speed between these upwards, and up to the last sideways. By taste.
const TOSS_PX_S: (f32, f32) = (500.0, 1000.0);
const TOSS_SIDEWAYS_PX_S: f32 = 400.0;
const TOSS_PITCH_PERCENT: u16 = 150;

/// The sandbox.
pub struct Sandbox {
    /// What is in it.
    pub balls: Balls,
    dropper: Dropper,
    /// The usual radius of its balls.
    radius_px: f32,
}

impl Sandbox {
    pub(crate) const fn new() -> Self {
        Self { balls: Balls::new(), dropper: Dropper::new(), radius_px: 0.0 }
    }

    /// There is always room for twelve. More must leave room to roll.
    fn has_room(&self, context: &Context) -> bool {
        let full_px = full_radius_px(&context.surface);
        let count = self.balls.len() + 1;
        let covered = count as f32 * self.radius_px * self.radius_px;
        let leaves_room = covered <= MOST_COVER_IN_BALLS * full_px * full_px;
        count <= context.limits.balls.into() && (count <= FULL_SIZE_COUNT || leaves_room)
    }

    /// Throws every ball into the air.
    fn toss(&mut self, context: &mut Context) {
        context.sounds.play_varied(Cue::Drop, TOSS_PITCH_PERCENT, 100);
        let up = -self.dropper.down();
        self.balls.push_each(|| {
            let upwards = context.rng.between(TOSS_PX_S.0, TOSS_PX_S.1);
            let sideways = context.rng.between(-TOSS_SIDEWAYS_PX_S, TOSS_SIDEWAYS_PX_S);
            up * upwards + up.perp() * sideways
        });
    }
}

impl App for Sandbox {
    /// Lays the balls out in rows that do not touch. The rows are staggered, since twelve balls in
    /// a square grid would lock together.
    fn start(&mut self, context: &mut Context) {
        self.balls.reset(&context.surface);
        let area = Area::of(&context.surface);
        let count = usize::from(context.settings().get(Setting::Balls));
        self.radius_px = radius_to_fit(&context.surface, count)
            * context.settings().pick(Setting::BallSize, &SCALES);
        self.dropper.place(context, self.radius_px);
        let rows_for = |columns: usize| columns * area.size.y as usize / area.size.x as usize;
        let columns = (1..=count).find(|&it| it * rows_for(it) >= count).unwrap_or(count.max(1));
        let cell = area.size / vec2(columns as f32 + 0.5, count.div_ceil(columns) as f32);
        for index in 0..count {
            let radius = random_radius(context);
            let slack = (cell * 0.5 - radius).max(Vec2::ZERO);
            let jitter = vec2(context.rng.between(-1.0, 1.0), context.rng.between(-1.0, 1.0));
            let row = index / columns;
            let column = index % columns;
            let in_cells = vec2(column as f32 + 0.5 * (row % 2) as f32, row as f32) + 0.5;
            let hue = Hue::ALL[(column + 2 * row) % Hue::ALL.len()];
            self.balls.add(
                Kind::Plain(hue),
                area.top_left + in_cells * cell + jitter * slack,
                radius,
            );
        }
    }

    fn update(&mut self, frame: &Frame, context: &mut Context) {
        match self.balls.handle(frame.touch, &context.hud) {
            Some(Touched::Empty(at)) if self.has_room(context) => {
                let kind = Kind::Plain(Hue::random(&mut context.rng));
                self.balls.add_in_hand(kind, at, random_radius(context));
                context.sounds.play(Cue::Drop);
                context.lessons.finish(hints::ADD);
            }
            Some(Touched::Empty(_)) => self.balls.say_full(),
            Some(Touched::Bin) => context.sounds.play(Cue::Fall),
            _ => {}
        }
        self.balls.advance(frame.dt_s, &frame.motion);
        self.balls.observe(frame.dt_s, context);
        if context.control != Control::Touch {
            self.dropper.update(frame.dt_s, frame.motion.gravity(), context);
        }
    }

    fn draw(&self, context: &Context, scene: &mut Scene) {
        if context.control != Control::Touch && self.has_room(context) {
            self.dropper.draw(scene, theme::QUIET);
        }
        self.balls.draw(scene, Point::ZERO);
        self.balls.draw_bin(scene, context, "");
    }

    fn hint(&self, context: &Context) -> Option<&'static str> {
        if self.balls.is_saying_full() {
            Some(hints::how_to_make_room(Control::Touch))
        } else if context.lessons.is_due(hints::ADD) && self.has_room(context) {
            Some(hints::how_to_add(context.control))
        } else {
            context.has_yet_to_move().then_some("Tilt me to roll them")
        }
    }

    fn focus(&self, context: &Context) -> Focus {
        self.balls.focus(&self.dropper, context)
    }

    fn can_grab_at(&self, at: Vec2) -> bool {
        self.balls.nearest(at).is_some()
    }

    fn inspect(&self) -> Inspection<'_> {
        Inspection { balls: Some(&self.balls), ..Inspection::default() }
    }

    fn status_bar(&self) -> StatusBar {
        if self.balls.is_row_thin() { StatusBar::SmallGear } else { StatusBar::BesideButton }
    }

    fn act(&mut self, context: &mut Context) {
        if self.has_room(context) {
            let kind = Kind::Plain(Hue::random(&mut context.rng));
            self.balls.add(kind, self.dropper.at, random_radius(context));
            context.sounds.play(Cue::Drop);
            context.lessons.finish(hints::ADD);
        } else {
            self.toss(context);
        }
    }

    fn follow_setting(&mut self, setting: Setting, context: &mut Context) {
        if matches!(setting, Setting::Balls | Setting::BallSize) {
            self.start(context);
        }
    }
}

fn random_radius(context: &mut Context) -> f32 {
    let count = context.settings().get(Setting::Balls).into();
    let radius = varied_radius_to_fit(&context.surface, count, &mut context.rng);
    (radius * context.settings().pick(Setting::BallSize, &SCALES)).max(MIN_RADIUS_PX)
}

pub(crate) fn draw_icon(scene: &mut Scene, centre: Vec2) {
    for (hue, place, radius_px) in [
        (Hue::Red, vec2(-11.0, 3.0), 10.5),
        (Hue::Green, vec2(13.0, 6.0), 7.5),
        (Hue::Magenta, vec2(5.0, -8.0), 6.0),
    ] {
        draw_ball(scene, Kind::Plain(hue), (centre + place).into(), radius_px.into(), None);
    }
}
