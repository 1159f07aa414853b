//! ADC1, on which channel n is GPIO n.

use std::ops::Range;

use tiltoy_core::AdcPull;

use super::{
    Soc,
    chip::Page,
    interrupts::{Flags, Source},
};

pub const BASE: u32 = Page::Adc.base();
const CONTROL: u32 = BASE;
const ONE_SHOT: u32 = BASE + 0x20;
const RESULT: u32 = BASE + 0x2C;
pub const FLAGS: Flags = Flags {
    source: Source::Adc,
    enabled: BASE + 0x40,
    raw: BASE + 0x44,
    status: BASE + 0x48,
    clear: BASE + 0x4C,
};

const POWER: Range<u32> = 27..29;
const FORCED_ON: u32 = 3;
const START: u32 = 1 << 29;
const DONE: u32 = 1 << 31;
const ELEVEN_DB: u32 = 3;
const MAX_READING: u32 = 4095;

/// How a typical chip reads at 11 dB.
pub struct Curve {
    pub full_scale_mv: f64,
    /// The calibration that applies when the fuses are blank.
    pub mv_per_count: f64,
    /// How far it reads above that line, as a polynomial with its lowest power first (ESP-IDF's).
    pub error_mv: &'static [f64],
}

impl Soc {
    pub(super) fn is_adc_forced_on(&self) -> bool {
        self.registers.field(CONTROL, POWER) == FORCED_ON
    }

    pub(super) fn write_adc(&mut self, address: u32, value: u32) {
        if address != ONE_SHOT || value & START == 0 {
            return;
        }
        if self.registers.field(ONE_SHOT, 23..25) != ELEVEN_DB {
            return self.fail("half a cell needs the ADC's 11 dB range".into());
        }
        let gpio = self.registers.field(ONE_SHOT, 25..29) as u8;
        let pull = if self.is_pulled_down(gpio) { AdcPull::Down } else { AdcPull::None };
        let true_mv = f64::from(self.circuit().adc_mv(gpio, pull));
        self.registers[RESULT] = raw_reading(&self.chip.adc, true_mv);
        self.registers[FLAGS.raw] |= DONE;
    }
}

/// The error is given as a function of the reading, so the reading is found by iteration.
fn raw_reading(curve: &Curve, true_mv: f64) -> u32 {
    const ITERATIONS: usize = 8;
    let true_mv = true_mv.min(curve.full_scale_mv);
    let mut read_mv = true_mv;
    for _ in 0..ITERATIONS {
        let error_mv = curve.error_mv.iter().rfold(0.0, |sum, factor| sum * read_mv + factor);
        read_mv = true_mv + error_mv;
    }
    let reading = (read_mv / curve.mv_per_count).round() as u32;
    reading.min(MAX_READING)
}
