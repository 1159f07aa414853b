//! The match-3 game: its rules, and the face that watches.

#[cfg(test)]
mod bots;
mod clock;
mod draw;
mod effects;
mod events;
mod groups;
mod hints;
mod labels;
mod levels;
mod places;
mod rules;
#[cfg(test)]
mod tests;

use glam::{Vec2, vec2};
pub use rules::Rules;
use tiltoy_face::Expression;
use tiltoy_paint::Scene;

use self::{
    labels::Labels,
    places::{Places, TopRow},
};
use crate::{
    App, Context, Control, Frame, Inspection, Outcome, StatusBar,
    balls::{
        Balls, Dropper, Hue, Kind, draw_ball,
        hints::{ADD, DRAG},
    },
    widgets::{Focus, Form},
};

/// Past this much impatience, the small eyes look angry.
const ANGRY_FROM: f32 = 0.5;

/// The game.
pub struct Game {
    /// The score, the clock and the deal.
    pub rules: Rules,
    /// What is on the table.
    pub balls: Balls,
    dropper: Dropper,
    places: Places,
    labels: Labels,
}

impl Game {
    pub(crate) const fn new() -> Self {
        Self {
            rules: Rules::new(),
            balls: Balls::new(),
            dropper: Dropper::new(),
            places: Places::NONE,
            labels: Labels::new(),
        }
    }

    fn top_row(&self) -> &TopRow {
        if self.balls.is_row_thin() { &self.places.thin_row } else { &self.places.full_row }
    }

    /// Plays the frame's events, and tells the face of the last one that it cares about.
    fn announce_events(&mut self, context: &mut Context) {
        let mut stimulus = None;
        for &event in &self.rules.events {
            event.play(&mut context.sounds);
            if let Some(lesson) = hints::lesson_in(event) {
                context.lessons.finish(lesson);
            }
            stimulus = event.stimulus().or(stimulus);
        }
        self.rules.events.clear();
        if let Some(stimulus) = stimulus {
            context.face.notice(stimulus);
        }
    }

    fn inform_face(&mut self, frame: &Frame, context: &mut Context) {
        context.face.set_impatience(self.rules.clock.impatience());
        if let Some(at) = frame.touch.position() {
            context.face.look_at(at, &self.top_row().eyes);
        }
    }
}

impl App for Game {
    fn start(&mut self, context: &mut Context) {
        self.places = Places::on(&context.hud, context.surface.corner_px());
        self.rules.shuffle(context.deal_rng.clone());
        // The next visit gets another deal.
        context.deal_rng = context.deal_rng.fork();
        self.play_again(context);
    }

    fn play_again(&mut self, context: &mut Context) {
        self.balls.reset(&context.surface);
        self.rules.start(&mut self.balls, &context.surface, context.best());
        self.dropper.place(context, self.rules.radius_px);
        self.labels.update(&self.rules);
    }

    fn update(&mut self, frame: &Frame, context: &mut Context) {
        if self.rules.is_over() {
            return;
        }
        self.rules.clock.is_waiting = context.lessons.is_due(ADD) && context.lessons.is_due(DRAG);
        if context.control != Control::Touch {
            self.dropper.update(frame.dt_s, frame.motion.gravity(), context);
        }
        let touched = self.balls.handle(frame.touch, &context.hud);
        if let Some(touched) = touched {
            self.rules.touch(&mut self.balls, touched);
        }
        self.rules.update(&mut self.balls, frame.dt_s, &frame.motion);
        self.labels.update(&self.rules);
        self.announce_events(context);
        self.balls.observe(frame.dt_s, context);
        self.inform_face(frame, context);
    }

    fn draw(&self, context: &Context, scene: &mut Scene) {
        self.draw_play(scene, context);
    }

    fn status_bar(&self) -> StatusBar {
        match self.places.form {
            _ if self.balls.is_row_thin() => StatusBar::SmallGear,
            Form::Wide => StatusBar::BesideButton,
            // On smaller glass the score needs the top row.
            _ => StatusBar::Gear,
        }
    }

    fn act(&mut self, _context: &mut Context) {
        self.rules.drop_ball(&mut self.balls, self.dropper.at);
    }

    fn hint(&self, context: &Context) -> Option<&'static str> {
        self.due_hint(context)
    }

    fn focus(&self, context: &Context) -> Focus {
        self.balls.focus(&self.dropper, context)
    }

    fn can_grab_at(&self, at: Vec2) -> bool {
        self.balls.nearest(at).is_some()
    }

    fn score(&self) -> u32 {
        self.rules.score()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.rules.is_over().then(|| Outcome {
            title: "Game over",
            mood: Expression::Angry,
            level: Some(self.rules.level()),
            is_played_by_shaking: true,
        })
    }

    fn shows_face(&self) -> bool {
        true
    }

    fn inspect(&self) -> Inspection<'_> {
        Inspection {
            balls: Some(&self.balls),
            time_left_s: self.rules.time_left_s(),
            level: self.rules.level(),
            next: Some(self.rules.next()),
            dealt: self.rules.dealt(),
            ..Inspection::default()
        }
    }

    fn expression(&self) -> Option<Expression> {
        let is_angry = !self.rules.is_over() && self.rules.clock.impatience() > ANGRY_FROM;
        is_angry.then_some(Expression::Angry)
    }
}

pub(crate) fn draw_icon(scene: &mut Scene, centre: Vec2) {
    for place in [vec2(-8.0, 6.0), vec2(8.0, 6.0), vec2(0.0, -7.0)] {
        draw_ball(scene, Kind::Plain(Hue::Yellow), (centre + place).into(), 7.5.into(), None);
    }
}
