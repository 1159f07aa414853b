//! One finger, followed through missed and doubtful polls.

use glam::Vec2;
use heapless::HistoryBuf;
use tiltoy_apps::Stroke;
use tiltoy_core::{Contact, Micros};

/// A finger has lifted after this long without contact: two polls, so that one can be missed.
const LIFTED_AFTER: Micros = Micros::millis(25);
/// A contact that stays doubtful for this long is given up. By taste.
const DOUBTED_FOR: Micros = Micros::millis(300);
/// Only movement this recent makes a throw.
const THROW_WINDOW: Micros = Micros::millis(100);

struct Press {
    /// The last good samples: 50 ms' worth, enough to even out the film's jitter.
    trail: HistoryBuf<(Micros, Vec2), 4>,
    was_up: bool,
    ignored: bool,
}

#[derive(Default)]
pub struct Finger {
    press: Option<Press>,
}

impl Finger {
    pub fn is_down(&self) -> bool {
        self.press.is_some()
    }

    /// Reports nothing more of the present press, which has done its job.
    pub fn ignore_rest(&mut self) {
        if let Some(press) = &mut self.press {
            press.ignored = true;
        }
    }

    /// `at` is where the finger is pressing. Without one, `contact` says why not.
    pub fn follow(&mut self, now: Micros, at: Option<Vec2>, contact: Contact) -> Stroke {
        let Some(press) = &mut self.press else {
            let Some(at) = at else { return Stroke::None };
            let mut trail = HistoryBuf::new();
            trail.write((now, at));
            self.press = Some(Press { trail, was_up: false, ignored: false });
            return Stroke::Press(at);
        };
        let ignored = press.ignored;
        let stroke = press.follow(now, at, contact);
        if stroke.position().is_none() {
            self.press = None;
        }
        if ignored { Stroke::None } else { stroke }
    }
}

impl Press {
    fn follow(&mut self, now: Micros, at: Option<Vec2>, contact: Contact) -> Stroke {
        let (seen, last) = self.trail.recent().copied().unwrap_or_default();
        let was_up = self.was_up;
        self.was_up = at.is_none() && contact == Contact::Released;
        match (at, contact) {
            (Some(at), _) => {
                self.trail.write((now, at));
                Stroke::Hold(at)
            }
            (None, Contact::Released) if was_up && now - seen >= LIFTED_AFTER => {
                let velocity =
                    if now - seen < THROW_WINDOW { self.velocity(seen, last) } else { Vec2::ZERO };
                Stroke::Release { at: last, velocity }
            }
            (None, Contact::Unsure) if now - seen >= DOUBTED_FOR => Stroke::Cancel,
            (None, Contact::Silent) => Stroke::Cancel,
            (None, _) => Stroke::Hold(last),
        }
    }

    fn velocity(&self, seen: Micros, last: Vec2) -> Vec2 {
        let earliest = self
            .trail
            .oldest_ordered()
            .find(|(then, _)| *then < seen && seen - *then < THROW_WINDOW);
        earliest.map_or(Vec2::ZERO, |&(then, from)| (last - from) / (seen - then).as_secs_f32())
    }
}
