//! When to write. A write stalls the processor, for up to 400 ms if it needs an erase.

use tiltoy_base::Micros;

use super::Saved;

/// Changes must have stopped for this long, so that stepping through a setting is one write.
const SETTLED_AFTER: Micros = Micros::millis(1500);
/// A record is kept safe from the power switch at most twice in a game, this far apart.
const SAVES_IN_A_GAME: u8 = 2;
const SAVES_IN_A_GAME_APART: Micros = Micros::secs(60);
/// A flash that refuses is not asked again in every frame.
const RETRY_AFTER: Micros = Micros::secs(10);

/// How well a stall would be hidden just now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    /// Under a finger, or in mid-explosion.
    Busy,
    /// A lull in a game.
    Lull,
    /// A menu, or a toy with nothing at stake.
    Quiet,
    /// A game has ended or the screen is going dark: the user may switch off next.
    Closing,
}

#[derive(Default)]
pub struct Schedule {
    stored: Saved,
    latest: Saved,
    changed_at: Micros,
    not_before: Micros,
    lull_saves: u8,
    next_lull_save: Micros,
}

impl Schedule {
    pub fn new(stored: Saved) -> Self {
        Self { stored, latest: stored, ..Self::default() }
    }

    /// Whether to write `saved` now. If so, [`Schedule::finish`] must follow.
    pub fn is_due(&mut self, now: Micros, saved: &Saved, moment: Moment) -> bool {
        if *saved != self.latest {
            (self.latest, self.changed_at) = (*saved, now);
        }
        if moment == Moment::Closing {
            (self.lull_saves, self.next_lull_save) = (0, Micros::ZERO);
        }
        if *saved == self.stored || now < self.not_before {
            return false;
        }
        let settled = now - self.changed_at >= SETTLED_AFTER;
        let only_record = Saved { record: self.stored.record, ..*saved } == self.stored
            && saved.record > self.stored.record;
        match moment {
            Moment::Busy => false,
            Moment::Lull if only_record => {
                let is_due =
                    settled && self.lull_saves < SAVES_IN_A_GAME && now >= self.next_lull_save;
                if is_due {
                    (self.lull_saves, self.next_lull_save) =
                        (self.lull_saves + 1, now + SAVES_IN_A_GAME_APART);
                }
                is_due
            }
            // Only settings come in runs; a record or a calibration is final.
            Moment::Lull | Moment::Quiet => settled || saved.settings == self.stored.settings,
            Moment::Closing => true,
        }
    }

    pub fn finish(&mut self, now: Micros, succeeded: bool) {
        if succeeded {
            self.stored = self.latest;
        } else {
            self.not_before = now + RETRY_AFTER;
        }
    }
}
