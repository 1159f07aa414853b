//! What each processor's pins can do, and who has claimed them.
//!
//! Sources: the pin tables of the ESP32-S3 and ESP32-C3 datasheets.

use std::ops::RangeInclusive;

use tiltoy_wiring::{Chip, Gpio};

use crate::{check::Flaw, file::Pin};

/// One signal wire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Connection {
    /// The board file's table, such as `panel`.
    pub table: &'static str,
    /// The key in that table, such as `sck`.
    pub key: &'static str,
    /// The processor's end.
    pub gpio: Gpio,
}

struct Pinout {
    present: &'static [RangeInclusive<Gpio>],
    flash: RangeInclusive<Gpio>,
    usb: RangeInclusive<Gpio>,
    adc: RangeInclusive<Gpio>,
    /// Pins whose level at reset picks the boot mode.
    boot: &'static [Gpio],
}

const S3: Pinout = Pinout {
    present: &[0..=21, 26..=48],
    flash: 26..=32,
    usb: 19..=20,
    adc: 1..=20,
    boot: &[0, 46],
};
/// GPIO5 is left out of `adc`: it is on ADC2, which Espressif's errata withdraw.
const C3: Pinout =
    Pinout { present: &[0..=21], flash: 11..=17, usb: 18..=19, adc: 0..=4, boot: &[2, 8, 9] };

/// Hands out each pin of one chip once.
pub struct Pins {
    chip: Chip,
    pinout: &'static Pinout,
    claims: Vec<Connection>,
    /// The first pin that was refused. Its message waits until it is known which pins are free.
    refused: Option<(Flaw, bool)>,
}

impl Pins {
    pub fn new(chip: Chip) -> Self {
        let pinout = match chip {
            Chip::Esp32S3 => &S3,
            Chip::Esp32C3 => &C3,
        };
        Self { chip, pinout, claims: Vec::new(), refused: None }
    }

    /// Claims a pin for a digital signal. A refusal comes out of [`Pins::finish`].
    pub fn claim(&mut self, table: &'static str, key: &'static str, pin: &Pin) -> Gpio {
        self.claim_as(table, key, pin, false)
    }

    /// Claims a pin that must have an ADC.
    pub fn claim_analog(&mut self, table: &'static str, key: &'static str, pin: &Pin) -> Gpio {
        self.claim_as(table, key, pin, true)
    }

    fn claim_as(
        &mut self,
        table: &'static str,
        key: &'static str,
        pin: &Pin,
        analog: bool,
    ) -> Gpio {
        let gpio = Gpio::try_from(*pin.get_ref()).unwrap_or(Gpio::MAX);
        if let Some(objection) = self.objection(gpio, analog) {
            let problem = format!("{table}.{key}: GPIO{} {objection}", pin.get_ref());
            self.refused.get_or_insert((Flaw::at(pin, problem), analog));
        } else {
            self.claims.push(Connection { table, key, gpio });
        }
        gpio
    }

    fn objection(&self, gpio: Gpio, analog: bool) -> Option<String> {
        let Self { chip, pinout, .. } = self;
        Some(if !pinout.present.iter().any(|range| range.contains(&gpio)) {
            format!("does not exist on the {chip}")
        } else if pinout.flash.contains(&gpio) {
            format!("is taken by the {chip}'s flash")
        } else if pinout.usb.contains(&gpio) {
            format!("is taken by the {chip}'s USB port")
        } else if analog && !pinout.adc.contains(&gpio) {
            format!("has no usable ADC on the {chip}")
        } else if analog && pinout.boot.contains(&gpio) {
            "picks the boot mode, and a divider would hold it between high and low".into()
        } else {
            let owner = self.claims.iter().find(|claim| claim.gpio == gpio)?;
            format!("is used twice: it is also {}.{}", owner.table, owner.key)
        })
    }

    /// Every wire, or the first refusal with the pins that would do instead.
    pub fn finish(mut self) -> Result<Vec<Connection>, Flaw> {
        let Some((mut flaw, analog)) = self.refused.take() else {
            return Ok(self.claims);
        };
        let free: Vec<String> = (0..Gpio::MAX)
            .filter(|gpio| {
                self.objection(*gpio, analog).is_none() && !self.pinout.boot.contains(gpio)
            })
            .map(|gpio| gpio.to_string())
            .collect();
        flaw.problem += &match free.as_slice() {
            [] => ". No pin that would do is free: move or drop another wire".into(),
            free => format!(". Use a free pin instead: {}", free.join(", ")),
        };
        Err(flaw)
    }
}
