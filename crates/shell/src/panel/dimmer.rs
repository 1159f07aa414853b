//! What the screen does when the toy is left alone.

use tiltoy_core::Micros;

const DIM_AFTER: Micros = Micros::secs(60);
const DIMMED_SHARE: f32 = 0.4;
/// A lower duty looks dead.
const LEAST_PERCENT: u8 = 2;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Light {
    #[default]
    Bright,
    /// Still playing.
    Dim,
    /// Panel asleep, gyro off, app paused.
    Dark,
}

#[derive(Default)]
pub struct Dimmer {
    light: Light,
    is_in_use: bool,
    last_use: Micros,
}

impl Dimmer {
    /// Someone has moved, touched or commanded the toy. It takes effect at the next update.
    pub fn note_use(&mut self) {
        self.is_in_use = true;
    }

    pub fn update(&mut self, now: Micros, dark_after: Micros) {
        if self.is_in_use {
            self.is_in_use = false;
            self.last_use = now;
        }
        let alone_for = now - self.last_use;
        self.light = if alone_for >= dark_after {
            Light::Dark
        } else if alone_for >= DIM_AFTER {
            Light::Dim
        } else {
            Light::Bright
        };
    }

    pub fn is_dark(&self) -> bool {
        self.light == Light::Dark
    }

    /// The backlight's duty in percent. It is the square of the setting, as the eye is not linear.
    pub fn backlight_percent(&self, setting: u8) -> u8 {
        let share = match self.light {
            Light::Bright => 1.0,
            Light::Dim => DIMMED_SHARE,
            Light::Dark => return 0,
        };
        let brightness = f32::from(setting) * share;
        ((brightness * brightness / 100.0) as u8).max(LEAST_PERCENT)
    }
}
