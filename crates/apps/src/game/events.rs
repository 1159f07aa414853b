//! What happens in a game, how it sounds, and what the face makes of it. Pitches are by taste.

use tiltoy_face::Stimulus;

use crate::sound::{Cue, Sounds};

/// Pops climb the major scale.
const POP_PITCHES_PERCENT: [u16; 8] = [100, 112, 126, 133, 150, 168, 189, 200];
/// With one, two and three seconds left.
const TICK_PITCHES_PERCENT: [u16; 3] = [100, 84, 67];
/// A fuse starts at this pitch, and rises with each crackle.
const FUSE_PITCH_PERCENT: u16 = 70;
const FUSE_RISE_PERCENT: u16 = 4;
const BEST_PITCH_PERCENT: u16 = 150;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Dropped,
    /// `steps` counts the balls past three, and the earlier pops of the chain.
    Popped {
        steps: u32,
    },
    /// `count` is the number of crackles that this fuse has made.
    Crackled {
        count: u8,
    },
    Blasted,
    Scored,
    Binned,
    Ticked {
        seconds_left: u8,
    },
    ReachedLevel,
    PassedBest,
}

impl Event {
    pub fn play(self, sounds: &mut Sounds) {
        let (cue, pitch_percent) = match self {
            Self::Dropped => (Cue::Drop, 100),
            Self::Popped { steps } => (Cue::Pop, nth_or_last(&POP_PITCHES_PERCENT, steps as usize)),
            Self::Crackled { count } => {
                (Cue::Fuse, FUSE_PITCH_PERCENT + FUSE_RISE_PERCENT * u16::from(count))
            }
            Self::Blasted => (Cue::Blast, 100),
            Self::Scored => return,
            Self::Binned => (Cue::Fall, 100),
            Self::Ticked { seconds_left } => {
                let index = seconds_left.saturating_sub(1).into();
                (Cue::Tick, nth_or_last(&TICK_PITCHES_PERCENT, index))
            }
            Self::ReachedLevel => (Cue::Success, 100),
            Self::PassedBest => (Cue::Success, BEST_PITCH_PERCENT),
        };
        sounds.play_varied(cue, pitch_percent, 100);
    }

    pub fn stimulus(self) -> Option<Stimulus> {
        match self {
            Self::Blasted => Some(Stimulus::Blast),
            Self::Scored => Some(Stimulus::Scored),
            Self::PassedBest => Some(Stimulus::NewRecord),
            _ => None,
        }
    }
}

fn nth_or_last<const N: usize>(pitches: &[u16; N], index: usize) -> u16 {
    pitches[index.min(N - 1)]
}
