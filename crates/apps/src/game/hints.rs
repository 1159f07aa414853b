//! What the game tells a player, one thing at a time, and when it first matters.

use super::{Game, events::Event, rules::MAX_BALLS};
use crate::{
    Context, Control, Lesson,
    balls::{
        Hue, Kind,
        hints::{ADD, DRAG, how_to_add, how_to_make_room},
    },
};

const MATCH: Lesson = Lesson(3);
const BOMB: Lesson = Lesson(4);
const BIN: Lesson = Lesson(5);

/// The lesson that an event shows to be done.
pub fn lesson_in(event: Event) -> Option<Lesson> {
    match event {
        Event::Dropped => Some(ADD),
        Event::Popped { .. } => Some(MATCH),
        Event::Crackled { .. } => Some(BOMB),
        Event::Binned => Some(BIN),
        _ => None,
    }
}

impl Game {
    pub(super) fn due_hint(&self, context: &Context) -> Option<&'static str> {
        let is_due = |lesson| context.lessons.is_due(lesson);
        let has_touch = context.control == Control::Touch;
        if self.rules.effects.is_celebrating() {
            None
        } else if is_due(ADD) {
            Some(how_to_add(context.control))
        } else if self.balls.is_saying_full() || (is_due(BIN) && self.balls.len() == MAX_BALLS) {
            Some(how_to_make_room(context.control))
        } else if has_touch && is_due(DRAG) && self.has_three_alike() {
            Some("Drag three alike together")
        } else if has_touch && is_due(BOMB) && self.has_unlit_bomb() {
            Some("Tap the bomb")
        } else {
            is_due(MATCH).then_some("Three alike pop!")
        }
    }

    fn has_three_alike(&self) -> bool {
        let mut counts = [0; Hue::ALL.len()];
        for (_, kind) in self.balls.iter() {
            if let Kind::Plain(hue) = kind {
                counts[hue as usize] += 1;
            }
        }
        counts.iter().any(|&count| count >= 3)
    }

    fn has_unlit_bomb(&self) -> bool {
        self.balls.iter().any(|(_, kind)| matches!(kind, Kind::Bomb { fuse_s: None, .. }))
    }
}
