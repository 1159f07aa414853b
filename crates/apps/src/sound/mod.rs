//! Sound: apps name a [`Cue`], and [`Sounds`] turns it into one tone for each frame.
//!
//! A buzzer has one voice, so a cue gives way only to one that matters at least as much.

mod cue;

pub use cue::Cue;
use cue::Glide;
use tiltoy_core::{Micros, Tone};

use crate::{Setting, Settings};

/// For each word of the volume. Loudness goes with the sine of the duty, so these are about 9 dB
/// apart.
const LOUDEST_DUTIES: [u16; 4] = [0, 40, 120, Tone::LOUDEST_DUTY];

/// The cue that is playing.
#[derive(Default)]
pub struct Sounds {
    /// What is left of it.
    glides: &'static [Glide],
    /// The time spent in the first of those.
    elapsed_ms: u16,
    rank: u8,
    pitch_percent: u16,
    level_percent: u8,
}

impl Sounds {
    /// Starts a cue as it is written.
    pub fn play(&mut self, cue: Cue) {
        self.play_varied(cue, 100, 100);
    }

    /// Starts a cue at a share of its pitch and of its loudness.
    pub fn play_varied(&mut self, cue: Cue, pitch_percent: u16, level_percent: u8) {
        let rank = cue.rank();
        // A sound of the lowest rank comes in crowds, which would run together into one tone.
        let gives_way = self.glides.is_empty() || (rank >= self.rank && rank > 0);
        if gives_way && !cue.glides().is_empty() {
            let level_percent = level_percent.min(100);
            *self =
                Self { glides: cue.glides(), elapsed_ms: 0, rank, pitch_percent, level_percent };
        }
    }

    /// Lets time pass. It comes before a frame's new cues, so that each is heard from its start.
    pub fn advance(&mut self, span: Micros) {
        if self.glides.is_empty() {
            return;
        }
        let span_ms = u16::try_from(span.0 / 1000).unwrap_or(u16::MAX);
        self.elapsed_ms = self.elapsed_ms.saturating_add(span_ms);
        while let [first, rest @ ..] = self.glides
            && self.elapsed_ms >= first.millis
        {
            self.elapsed_ms -= first.millis;
            self.glides = rest;
        }
    }

    /// Whether a cue has not yet ended.
    pub fn is_playing(&self) -> bool {
        !self.glides.is_empty()
    }

    /// What the buzzer plays until the next frame.
    pub fn tone(&self, settings: &Settings) -> Option<Tone> {
        let glide = self.glides.first()?;
        let hz = u32::from(glide.hz_at(self.elapsed_ms)) * u32::from(self.pitch_percent) / 100;
        let level = u32::from(glide.level_percent) * u32::from(self.level_percent);
        let duty = (u32::from(settings.pick(Setting::Volume, &LOUDEST_DUTIES)) * level
            / (100 * 100)) as u16;
        let hz = u16::try_from(hz).ok()?;
        (duty > 0 && hz > 0).then_some(Tone { hz, duty })
    }
}

#[cfg(test)]
mod tests {
    use tiltoy_face::Expression;

    use super::*;

    const FRAME: Micros = Micros(16_667);

    fn at_volume(word: &str) -> Settings {
        let mut settings = Settings::default();
        settings.set(Setting::Volume, Setting::Volume.row().values.parse(word).unwrap());
        settings
    }

    fn frames_heard(sounds: &mut Sounds, volume: &Settings) -> usize {
        let mut heard = 0;
        for _ in 0..120 {
            if let Some(tone) = sounds.tone(volume) {
                assert!((300..=5000).contains(&tone.hz) && tone.duty <= Tone::LOUDEST_DUTY);
                heard += 1;
            }
            sounds.advance(FRAME);
        }
        assert_eq!(sounds.tone(volume), None);
        heard
    }

    #[test]
    fn most_expressions_chirp_briefly_and_none_does_with_the_volume_off() {
        let frames = |expression, volume: &Settings| {
            let mut sounds = Sounds::default();
            sounds.play(Cue::Chirp(expression));
            frames_heard(&mut sounds, volume)
        };
        let chirping = Expression::ALL.iter().filter(|&&each| frames(each, &at_volume("low")) > 0);
        assert!(chirping.count() > Expression::ALL.len() / 2);
        assert!(Expression::ALL.iter().all(|&each| frames(each, &at_volume("off")) == 0));
    }

    #[test]
    fn a_bounce_does_not_cut_a_pop_short_and_a_crowd_of_them_is_no_steady_tone() {
        let mut sounds = Sounds::default();
        sounds.play(Cue::Pop);
        let pop = sounds.tone(&at_volume("high"));
        sounds.play(Cue::Bounce);
        assert_eq!(sounds.tone(&at_volume("high")), pop);

        let mut sounds = Sounds::default();
        let mut heard = 0;
        for _ in 0..60 {
            sounds.advance(FRAME);
            sounds.play(Cue::Bounce);
            heard += usize::from(sounds.tone(&at_volume("high")).is_some());
        }
        assert!((10..=20).contains(&heard), "{heard}");
    }
}
