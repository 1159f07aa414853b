//! Which saved data may come back after a restart: whatever has shown for a second must survive.

use std::collections::VecDeque;

use tiltoy_apps::Setting;
use tiltoy_chips::{Nanos, SECOND};
use tiltoy_shell::Saved;

const SAVED_WITHIN: Nanos = SECOND;

/// What the toy has shown since it started.
#[derive(Default)]
pub struct SavedHistory {
    /// Each state of the other values that may still come back, and when it was first shown.
    states: VecDeque<(Saved, Nanos)>,
    /// Those that may flicker are each saved by itself, once it has lasted.
    settings: [SettingHistory; Setting::ALL.len()],
}

#[derive(Default)]
struct SettingHistory {
    /// The last value that lasted for a second, and each one since. The newest is last.
    values: Vec<u8>,
    changed_at: Nanos,
}

impl SavedHistory {
    pub fn note(&mut self, now: Nanos, saved: &Saved, can_save: bool) {
        let is_due = |shown_at: Nanos| can_save && now - shown_at >= SAVED_WITHIN;
        let (state, values) = split(saved);
        if self.states.back().is_none_or(|(last, _)| *last != state) {
            self.states.push_back((state, now));
        }
        while self.states.get(1).is_some_and(|&(_, shown_at)| is_due(shown_at)) {
            self.states.pop_front();
        }
        for (setting, value) in self.settings.iter_mut().zip(values) {
            if setting.values.last() != Some(&value) {
                setting.values.retain(|&old| old != value);
                setting.values.push(value);
                setting.changed_at = now;
            } else if is_due(setting.changed_at) {
                setting.values.retain(|&old| old == value);
            }
        }
    }

    /// Whether a toy may start with this data. One that has shown nothing yet may start with any.
    pub fn allows(&self, saved: &Saved) -> bool {
        let (state, values) = split(saved);
        let mut settings = self.settings.iter().zip(values);
        let has_known_settings = settings.all(|(setting, value)| setting.values.contains(&value));
        let has_known_state = self.states.iter().any(|(old, _)| *old == state);
        self.states.is_empty() || (has_known_state && has_known_settings)
    }
}

/// The data with the defaults of the settings that may flicker, and their values.
fn split(saved: &Saved) -> (Saved, impl Iterator<Item = u8>) {
    let mut state = *saved;
    for &setting in Setting::ALL.iter().filter(|setting| setting.row().may_flicker) {
        state.settings.set(setting, setting.row().default);
    }
    let flickering = |&it: &Setting| if it.row().may_flicker { saved.settings.get(it) } else { 0 };
    (state, Setting::ALL.iter().map(flickering))
}

#[test]
fn only_data_that_was_shown_and_is_not_out_of_date_may_come_back() {
    let data = |record, balls, eyes| {
        let mut saved = Saved::default();
        saved.bests[tiltoy_apps::Mode::FIRST] = record;
        saved.settings.set(Setting::Balls, balls);
        saved.settings.set(Setting::Eyes, eyes);
        saved
    };
    let mut history = SavedHistory::default();
    let tenths = |count: Nanos| count * SECOND / 10;
    for (at, shown) in [(0, data(0, 0, 0)), (10, data(0, 0, 1)), (11, data(5, 5, 2))] {
        history.note(tenths(at), &shown, true);
    }
    for allowed in [data(0, 0, 0), data(5, 5, 0), data(0, 0, 2), data(5, 5, 2)] {
        assert!(history.allows(&allowed), "{allowed:?}");
    }
    // A record or a colour that was never shown, and half of one change.
    for damaged in [data(6, 5, 2), data(5, 5, 3), data(5, 0, 2)] {
        assert!(!history.allows(&damaged), "{damaged:?}");
    }

    history.note(tenths(21), &data(5, 5, 2), false);
    assert!(history.allows(&data(0, 0, 0)), "a flash that refuses keeps what it had");
    history.note(tenths(22), &data(5, 5, 2), true);
    assert!(history.allows(&data(5, 5, 2)));
    for old in [data(0, 0, 2), data(5, 5, 1)] {
        assert!(!history.allows(&old), "{old:?}");
    }
}
