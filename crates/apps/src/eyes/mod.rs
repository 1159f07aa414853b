//! The face, its pastimes, its laser game, and what a script can do with it.

mod laser;
mod script;
mod speech;

use glam::{Vec2, vec2};
use tiltoy_core::{Micros, Shape, Surface};
use tiltoy_face::{Layout, Pastimes};
use tiltoy_paint::{Colour, Oval, Scene};

use self::{laser::Round, script::Script};
use crate::{
    App, Context, Control, FaceRequest, Frame, Outcome, StatusBar, Tap, sound::Cue, widgets::theme,
};

/// The face takes three minutes to fall asleep, and should be seen to.
const DARK_AFTER: Micros = Micros::secs(360);
/// On a toy with only gestures, so many knocks in a row start the laser. The face has a reaction to
/// each of the first three.
const LASER_KNOCKS: u8 = 4;
const KNOCK_GAP_S: f32 = 1.5;
/// A toy with no touch names the way to the laser once the shell has named the way to the menu.
const HINT_FROM_S: f32 = 6.5;
const HINT_UNTIL_S: f32 = 11.0;

/// The face at full size. Only here does it react to gestures: other apps are played by shaking,
/// which it should not hold against anyone.
pub struct Eyes {
    layout: Layout,
    /// `None` until the app starts.
    pastimes: Option<Pastimes>,
    round: Option<Round>,
    script: Script,
    age_s: f32,
    knocks: u8,
    since_knock_s: f32,
}

impl Eyes {
    pub(crate) const fn new() -> Self {
        Self {
            layout: Layout::filling(&Surface::rect(0, 0)),
            pastimes: None,
            round: None,
            script: Script::NONE,
            age_s: 0.0,
            knocks: 0,
            since_knock_s: 0.0,
        }
    }

    /// The name of what the face is doing by itself.
    pub fn pastime(&self) -> Option<&'static str> {
        self.pastimes.as_ref()?.playing()
    }

    /// The laser's dot and one of its targets, in the picture, while a round is played.
    pub fn laser_aim(&self) -> Option<(Vec2, Vec2)> {
        let laser = &self.round.as_ref()?.laser;
        Some((laser.dot(&self.layout), laser.targets(&self.layout).next()?))
    }

    fn toggle_laser(&mut self, context: &mut Context) {
        context.sounds.play(Cue::Click);
        self.round = self.round.is_none().then(|| Round::new(context));
    }

    fn count_knock(&mut self, context: &mut Context) {
        let is_in_a_row = self.since_knock_s <= KNOCK_GAP_S;
        self.knocks = if is_in_a_row { self.knocks + 1 } else { 1 };
        self.since_knock_s = 0.0;
        if self.knocks == LASER_KNOCKS {
            self.knocks = 0;
            self.toggle_laser(context);
        }
    }

    fn update_face(&mut self, frame: &Frame, context: &mut Context) {
        let Some(pastimes) = &mut self.pastimes else { return };
        let face = &mut context.face;
        for &gesture in frame.gestures {
            face.notice(gesture);
        }
        let layout = self.script.face_layout(&pastimes.face_layout(&self.layout));
        face.touch(frame.touch.position(), &layout);
        if self.script.has_face() {
            self.script.update(frame, face);
        }
        pastimes.update(frame.dt_s, face, context.stays_lit);
        if let Some(expression) = face.answer() {
            context.sounds.play(Cue::Chirp(expression));
        }
    }

    /// A script's face is left clear, and during a pastime nobody is there to press them.
    fn shows_buttons(&self) -> bool {
        self.round.is_some() || (self.pastime().is_none() && !self.is_scripted())
    }

    fn draw_laser_hint(&self, context: &Context, scene: &mut Scene) {
        let hint = match context.control {
            Control::Touch => return,
            Control::Button => "Press for the laser",
            Control::Motion => "4 knocks: laser",
        };
        // Two eyes on two panels are often a robot's, and are left with nothing over them.
        let is_pair = context.surface.shape == Shape::RoundPair;
        if (HINT_FROM_S..HINT_UNTIL_S).contains(&self.age_s) && !is_pair {
            context.hud.draw_note(scene, hint, theme::TEXT);
        }
    }
}

/// With one eye to a pane, there is no room for it.
fn has_laser_button(context: &Context) -> bool {
    context.surface.shape != Shape::RoundPair
}

impl App for Eyes {
    fn start(&mut self, context: &mut Context) {
        self.layout = Layout::filling(&context.surface);
        self.pastimes = Some(Pastimes::new(context.rng.fork(), &self.layout));
    }

    fn update(&mut self, frame: &Frame, context: &mut Context) {
        self.age_s += frame.dt_s;
        self.since_knock_s += frame.dt_s;
        let Some(round) = &mut self.round else { return self.update_face(frame, context) };
        round.update(frame, context, &self.layout);
        if round.is_abandoned() {
            self.round = None;
        }
    }

    fn draw_buttons(&self, context: &Context, scene: &mut Scene) {
        if context.control == Control::Touch && has_laser_button(context) && self.shows_buttons() {
            laser::draw_button(scene, context.hud.left_button, self.round.is_some());
        }
    }

    fn draw(&self, context: &Context, scene: &mut Scene) {
        let Some(pastimes) = &self.pastimes else { return };
        if let Some(round) = &self.round {
            round.laser.draw(scene, &context.face, &self.layout, context.settings().eye_colour());
        } else if self.is_scripted() {
            let layout = self.script.face_layout(&pastimes.face_layout(&self.layout));
            self.script.draw(context, scene, &layout);
        } else {
            pastimes.draw(scene, &context.face, &self.layout, context.settings().eye_colour());
            self.draw_laser_hint(context, scene);
        }
    }

    fn status_bar(&self) -> StatusBar {
        if self.shows_buttons() {
            StatusBar::FaintGear
        } else if self.is_scripted() && self.script.shows_gear() {
            StatusBar::Gear
        } else {
            StatusBar::Hidden
        }
    }

    fn tap(&mut self, at: Vec2, context: &mut Context) -> Tap {
        let has_button = has_laser_button(context) && !self.is_scripted();
        if !has_button || !context.hud.is_on_left_button(at) {
            return Tap::Missed;
        }
        self.toggle_laser(context);
        Tap::Taken
    }

    fn act(&mut self, context: &mut Context) {
        match &mut self.round {
            _ if self.script.has_face() => {}
            _ if context.control != Control::Motion => self.toggle_laser(context),
            Some(round) => round.laser.trigger(),
            None => self.count_knock(context),
        }
    }

    fn score(&self) -> u32 {
        self.round.as_ref().map_or(0, |round| round.laser.hits())
    }

    fn outcome(&self) -> Option<Outcome> {
        self.round.as_ref()?.is_over().then(|| Outcome::time_up(self.score()))
    }

    fn play_again(&mut self, context: &mut Context) {
        self.round = Some(Round::new(context));
    }

    fn shows_face(&self) -> bool {
        true
    }

    fn drive_face(&mut self, request: FaceRequest, context: &mut Context) {
        self.script.handle(request, context);
        if self.is_scripted() {
            self.round = None;
        }
    }

    fn is_scripted(&self) -> bool {
        self.script.has_face()
    }

    fn plays_by_itself(&self) -> bool {
        true
    }

    fn dark_after(&self) -> Micros {
        DARK_AFTER
    }
}

pub(crate) fn draw_icon(scene: &mut Scene, centre: Vec2) {
    for side_px in [-11.0, 11.0] {
        let eye = centre + vec2(side_px, 0.0);
        scene.oval(Oval::rounded_box(eye, vec2(17.0, 24.0), 6.0), theme::GOOD);
        scene.oval(Oval::circle(eye + vec2(-3.0, -6.0), 2.5), Colour::WHITE);
    }
}
