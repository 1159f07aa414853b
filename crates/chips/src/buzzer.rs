//! A passive magnetic buzzer behind a transistor, and the sound that it makes.
//!
//! Source: the schematic of Waveshare's ESP32-S3-Touch-LCD-1.69. Its resonance is not modelled.

use std::f64::consts::{PI, TAU};

use serde::Serialize;

use crate::{MILLISECOND, Nanos, SECOND, protocol::ErrorLog};

/// What the coil draws while the pin is high (estimate).
const COIL_MA: f32 = 90.0;
/// A pin that is high for longer makes no sound, and only heats the coil and the regulator.
const LONGEST_HIGH: Nanos = 10 * MILLISECOND;
/// So small a buzzer gives little above this (estimate).
const HIGHEST_HZ: f64 = 9_000.0;
/// The peak of a square wave's first harmonic, as a share of a sample's range.
const LOUDEST: f64 = 0.5;

/// What is on the buzzer's pin, from one moment until the next such.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
pub struct PinWave {
    /// When it begins.
    pub from: Nanos,
    /// How often the pin rises; 0 for a steady level.
    pub hz: f32,
    /// The share of the time for which it is high.
    pub duty: f32,
}

impl PinWave {
    /// Whether it can be heard.
    pub fn is_audible(&self) -> bool {
        self.hz > 0.0 && self.duty > 0.0 && self.duty < 1.0
    }
}

pub struct Buzzer {
    pub wave: PinWave,
    /// How often it has gone from silence to sound.
    pub sounds: u32,
    /// Kept only while someone listens.
    pub changes: Option<Vec<PinWave>>,
    errors: ErrorLog,
}

impl Buzzer {
    pub fn new(errors: ErrorLog) -> Self {
        Self { wave: PinWave::default(), sounds: 0, changes: None, errors }
    }

    pub fn drive(&mut self, now: Nanos, hz: f32, duty: f32) {
        let old = self.wave;
        if hz == old.hz && duty == old.duty {
            return;
        }
        self.check_not_left_high(now);
        self.wave = PinWave { from: now, hz, duty };
        self.sounds += u32::from(self.wave.is_audible() && !old.is_audible());
        if let Some(changes) = &mut self.changes {
            changes.push(self.wave);
        }
    }

    /// PWM stops in sleep. The worst case is taken: it stops with the pin high.
    pub fn processor_sleeps(&mut self, now: Nanos) {
        if self.wave.duty > 0.0 {
            self.errors.report(now, "its pin is not low as the processor sleeps");
            self.drive(now, 0.0, 1.0);
        }
    }

    pub fn draw_ma(&self) -> f32 {
        COIL_MA * self.wave.duty
    }

    fn check_not_left_high(&self, now: Nanos) {
        if self.wave.duty >= 1.0 && now - self.wave.from > LONGEST_HIGH {
            self.errors.report(now, "its pin was left high");
        }
    }
}

/// Turns what was on a buzzer's pin into samples of sound.
#[derive(Default)]
pub struct Microphone {
    wave: PinWave,
    /// In periods. It runs on through a change of pitch, as a PWM's counter does.
    phase: f64,
    samples_taken: u64,
}

impl Microphone {
    /// Samples a second.
    pub const RATE_HZ: u32 = 44_100;

    /// The samples from where the last call ended until `end`. `changes` are those of that time.
    pub fn record(&mut self, changes: &[PinWave], end: Nanos) -> Vec<i16> {
        let mut samples = Vec::new();
        for &change in changes {
            self.record_until(change.from, &mut samples);
            self.wave = change;
        }
        self.record_until(end, &mut samples);
        samples
    }

    fn record_until(&mut self, moment: Nanos, samples: &mut Vec<i16>) {
        let due = u128::from(moment) * u128::from(Self::RATE_HZ) / u128::from(SECOND);
        while u128::from(self.samples_taken) < due {
            self.samples_taken += 1;
            self.phase += f64::from(self.wave.hz) / f64::from(Self::RATE_HZ);
            self.phase = self.phase.fract();
            samples.push((self.level() * LOUDEST * f64::from(i16::MAX)) as i16);
        }
    }

    /// The Fourier series of a pulse wave, as far as the buzzer can follow it.
    fn level(&self) -> f64 {
        if !self.wave.is_audible() {
            return 0.0;
        }
        let duty = f64::from(self.wave.duty);
        let harmonics = (HIGHEST_HZ / f64::from(self.wave.hz)) as u32;
        let harmonic = |number: f64| {
            libm::sin(PI * number * duty) * libm::cos(TAU * number * self.phase) / number
        };
        (1..=harmonics).map(f64::from).map(harmonic).sum()
    }
}
