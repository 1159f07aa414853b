//! The cell, its divider, and the processor's calibrated ADC.

use tiltoy_wiring::{BatteryWiring, Gpio};

use crate::{Parts, noise::Noise};

/// Where the ADC saturates at 11 dB (ESP-IDF's ADC guide).
const FULL_SCALE_MV: f32 = 3100.0;
/// Readings reported from a DevKitC-1 for a steady input: far too high, and nothing.
const ABSURD_MV: [u16; 2] = [0, 64_400];
const DIVIDER_KOHM: f32 = 200.0;

pub struct Battery {
    pub volts: f32,
    pub spike_due: bool,
    wiring: Option<BatteryWiring>,
    gain: f32,
    noise_mv: f32,
    noise: Noise,
}

impl Battery {
    pub fn new(wiring: Option<BatteryWiring>, parts: &Parts, noise: Noise) -> Self {
        let (gain, noise_mv) = (1.0 + parts.adc_gain_error, parts.adc_noise_mv);
        Self { volts: 3.9, spike_due: false, wiring, gain, noise_mv, noise }
    }

    pub fn read_mv(&mut self, gpio: Gpio) -> u16 {
        if std::mem::take(&mut self.spike_due) {
            return ABSURD_MV[self.noise.rng.below(2) as usize];
        }
        let divider = self.wiring.filter(|wiring| wiring.pin == gpio);
        let pin_mv = divider.map_or(0.0, |wiring| self.volts * 1e3 / wiring.divider);
        (pin_mv * self.gain + self.noise.single() * self.noise_mv + 0.5).min(FULL_SCALE_MV) as u16
    }

    pub fn draw_ma(&self) -> f32 {
        self.wiring.map_or(0.0, |_| self.volts / DIVIDER_KOHM)
    }
}
