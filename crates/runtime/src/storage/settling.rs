//! Holds back the settings by which a script can blink or fade the face, until they have settled.

use tiltoy_apps::{Setting, Settings};
use tiltoy_core::Micros;

/// With the slowest erase, this is still under a second.
const SETTLES_AFTER: Micros = Micros::millis(550);

pub struct Settling {
    /// The values to save.
    pub settled: Settings,
    latest: Settings,
    changed_at: [Micros; Setting::ALL.len()],
}

impl Settling {
    pub fn new(settings: Settings) -> Self {
        Self { settled: settings, latest: settings, changed_at: [Micros::ZERO; _] }
    }

    /// Returns whether a value that was held back has just settled.
    pub fn update(&mut self, now: Micros, settings: Settings) -> bool {
        let before = core::mem::replace(&mut self.latest, settings);
        if settings == self.settled {
            return false;
        }
        let mut has_settled = false;
        for (&setting, changed_at) in Setting::ALL.iter().zip(&mut self.changed_at) {
            let value = settings.get(setting);
            if value != before.get(setting) {
                *changed_at = now;
            }
            let is_held = setting.row().may_flicker;
            if !is_held || now - *changed_at >= SETTLES_AFTER {
                has_settled |= is_held && value != self.settled.get(setting);
                self.settled.set(setting, value);
            }
        }
        has_settled
    }
}
