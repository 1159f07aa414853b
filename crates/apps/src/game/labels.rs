//! The words of the top row, which are written again only when the score or the record changes.

use heapless::String;

use super::Rules;
use crate::widgets::label;

/// Past level 1, the record takes the level's place while it is this few points away.
const RECORD_IN_SIGHT: u32 = 500;

pub struct Labels {
    written_for: Option<(u32, u32)>,
    pub score: String<48>,
    /// The record or the level.
    pub detail: String<48>,
}

impl Labels {
    pub const fn new() -> Self {
        Self { written_for: None, score: String::new(), detail: String::new() }
    }

    pub fn update(&mut self, rules: &Rules) {
        let best = rules.best_before.max(rules.score());
        if self.written_for != Some((rules.score(), best)) {
            self.write(rules, best);
        }
    }

    #[cold]
    fn write(&mut self, rules: &Rules, best: u32) {
        self.written_for = Some((rules.score(), best));
        self.score = label(format_args!("{}", rules.score()));
        let points_to_go = best.saturating_sub(rules.score());
        self.detail = if rules.level() == 1 || (1..=RECORD_IN_SIGHT).contains(&points_to_go) {
            label(format_args!("HI {best}"))
        } else {
            label(format_args!("Level {}", rules.level()))
        };
    }
}
