//! A question with two answers.

use glam::{Vec2, vec2};
use tiltoy_paint::{Align, Colour, Font, Scene};

use super::button::{Button, legend};
use crate::{
    Context, Control, Mode,
    widgets::{Column, Form, Hud, Row, font_to_fit, label, theme},
};

/// The most height for the words above the buttons, and for the legend below them.
const WORDS_PX: f32 = 104.0;
const LEGEND_PX: f32 = 46.0;
/// One line of the title font.
const CODE_PX: f32 = 44.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    ResetRecord,
    /// Another mode has been chosen in mid-game.
    EndGame {
        chosen: Mode,
    },
    /// A remote wants to pair, and should be showing these six digits too.
    Pair {
        code: u32,
    },
    ForgetRemotes,
    /// The board file is unsure of the motion sensor's axes.
    LearnMounting,
    /// The poses have given a result, which an arrow shows.
    KeepMounting,
    Erase,
}

struct Wording {
    title: &'static str,
    detail: heapless::String<48>,
    no: &'static str,
    yes: &'static str,
    yes_colour: Colour,
}

/// Where a question's parts go, chosen by eye.
struct Places {
    /// The heights between which the words go.
    words: (f32, f32),
    no: Button,
    yes: Button,
    /// The heights between which the legend goes.
    legend: (f32, f32),
}

impl Places {
    fn on(hud: &Hud) -> Self {
        let centre = hud.size * 0.5;
        // The size of a button, how far it lies under the middle, and from there to the yes.
        let (size, down_px, to_yes) = match hud.form {
            Form::Wide => (vec2(128.0, 60.0), 20.0, vec2(72.0, 0.0)),
            Form::Upright => (vec2(centre.x - 16.0, 56.0), 30.0, vec2(centre.x * 0.5 - 3.0, 0.0)),
            Form::Round => (vec2(92.0, 50.0), 30.0, vec2(50.0, 0.0)),
            Form::Short => (vec2(106.0, 40.0), 22.0, vec2(57.0, 0.0)),
            Form::Narrow => (vec2(hud.size.x - 14.0, 36.0), 42.0, vec2(0.0, 21.0)),
        };
        let middle = centre + vec2(0.0, down_px);
        let top_px = middle.y - to_yes.y - size.y * 0.5;
        let bottom_px = middle.y + to_yes.y + size.y * 0.5;
        Self {
            words: ((top_px - WORDS_PX).max(0.0), top_px),
            no: Button { centre: middle - to_yes, size },
            yes: Button { centre: middle + to_yes, size },
            legend: (bottom_px + 2.0, (bottom_px + LEGEND_PX).min(hud.size.y)),
        }
    }
}

pub fn answer_at(hud: &Hud, point: Vec2) -> Option<bool> {
    let Places { no, yes, .. } = Places::on(hud);
    (no.contains(point) || yes.contains(point)).then(|| yes.contains(point))
}

impl Question {
    /// Whether a Bluetooth remote may not say yes to it.
    pub fn needs_owner(self) -> bool {
        matches!(self, Self::Pair { .. } | Self::ForgetRemotes | Self::Erase)
    }

    /// Returns the room that is left for a picture. `points` are those that a yes would lose.
    /// `is_held` says whether the push button is about to choose the marked answer.
    pub fn draw(
        self,
        scene: &mut Scene,
        context: &Context,
        points: u32,
        is_yes_marked: bool,
        is_held: bool,
    ) -> Column {
        let Wording { title, detail, no, yes, yes_colour } = self.wording(points);
        let hud = &context.hud;
        let places = Places::on(hud);
        let column = hud.column(places.words.0, places.words.1);
        let room = if matches!(self, Self::Pair { .. }) {
            // A column this low would set the code small.
            let font = font_to_fit(&detail, Font::Title, column.size.x);
            let title_font = if hud.form == Form::Wide { Font::Body } else { Font::Small };
            let words = [Row::Text(title, title_font, theme::TEXT), Row::Picture(CODE_PX)];
            let room = column.draw(scene, &words);
            scene.text(&detail, room.centre, font, Align::Centre, theme::TEXT);
            room
        } else {
            let words = [
                Row::Text(title, Font::Body, theme::TEXT),
                Row::Picture(if self == Self::KeepMounting { WORDS_PX } else { 0.0 }),
                Row::Text(&detail, Font::Small, theme::QUIET),
            ];
            column.draw(scene, &words)
        };
        if let Some([next, choose]) = legend(context.control) {
            // The user is turning the toy, which does not yet know its left from its right.
            let takes_no_tilt = self == Self::KeepMounting && context.control == Control::Motion;
            let next = if takes_no_tilt { "knock: next" } else { next };
            let marked = if is_yes_marked { places.yes } else { places.no };
            marked.draw_mark(scene, is_held);
            let column = hud.column(places.legend.0, places.legend.1);
            let both = label(format_args!("{next}    {choose}"));
            let lines = if hud.form == Form::Short { [&*both, ""] } else { [next, choose] };
            column.draw(scene, &lines.map(|line| Row::Text(line, Font::Small, theme::QUIET)));
        }
        for (button, text, colour) in
            [(places.no, no, theme::RAISED), (places.yes, yes, yes_colour)]
        {
            button.draw(scene, colour);
            scene.text(text, button.centre, Font::Body, Align::Centre, theme::TEXT);
        }
        room
    }

    fn wording(self, points: u32) -> Wording {
        match self {
            Self::ResetRecord => Wording {
                title: "Reset the record?",
                detail: label(format_args!("Your best is {points}")),
                no: "Keep",
                yes: "Reset",
                yes_colour: theme::DANGER,
            },
            Self::EndGame { .. } => Wording {
                title: "End this game?",
                detail: label(format_args!("You have {points} points")),
                no: "Play on",
                yes: "End it",
                yes_colour: theme::DANGER,
            },
            Self::LearnMounting => Wording {
                title: "Which way is up?",
                detail: label(format_args!("Show me, in two poses")),
                no: "Skip",
                yes: "Start",
                yes_colour: theme::ACCENT,
            },
            Self::KeepMounting => Wording {
                title: "Is this way up?",
                detail: heapless::String::new(),
                no: "No",
                yes: "Yes",
                yes_colour: theme::ACCENT,
            },
            Self::Erase => Wording {
                title: "Erase everything?",
                detail: label(format_args!("Scores, settings, faces and remotes")),
                no: "Keep",
                yes: "Erase",
                yes_colour: theme::DANGER,
            },
            Self::ForgetRemotes => Wording {
                title: "Forget all remotes?",
                detail: label(format_args!("Each must then pair again")),
                no: "Keep",
                yes: "Forget",
                yes_colour: theme::DANGER,
            },
            Self::Pair { code } => Wording {
                title: "Same code on your remote?",
                detail: label(format_args!("{code:06}")),
                no: "Reject",
                yes: "Accept",
                yes_colour: theme::ACCENT,
            },
        }
    }
}
