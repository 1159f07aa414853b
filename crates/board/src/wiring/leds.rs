//! A grid of LEDs.

use serde::{Deserialize, Serialize};
use strum::{VariantArray, VariantNames};
use tiltoy_core::{Shape, Surface};

use super::{Gpio, Orientation, serde_by_name};

/// The matrix's display.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LedWiring {
    /// LEDs in a row of the picture.
    pub width: u8,
    /// LEDs in a column.
    pub height: u8,
    /// How the columns (x) and rows (y) lie on the picture: those of a whole string of WS2812, or
    /// those of each 8x8 module in a chain.
    pub orientation: Orientation,
    /// The most current that the LEDs may draw, whatever the picture.
    pub max_ma: u16,
    /// What lights them.
    pub driver: LedDriver,
}

impl LedWiring {
    /// The size and shape of the picture.
    pub fn surface(&self) -> Surface {
        Surface::new(self.width.into(), self.height.into(), Shape::Leds)
    }

    /// The number of LEDs.
    pub fn count(&self) -> u32 {
        u32::from(self.width) * u32::from(self.height)
    }

    /// Whether each LED can take any colour, and is not only on or off.
    pub fn has_colour(&self) -> bool {
        matches!(self.driver, LedDriver::Ws2812(_))
    }

    /// The wires of a MAX7219, if that is what lights them.
    pub fn max7219(&self) -> Option<Max7219Wiring> {
        match self.driver {
            LedDriver::Max7219(wiring) => Some(wiring),
            LedDriver::Ws2812(_) => None,
        }
    }
}

/// The supported LEDs, with their pins.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum LedDriver {
    /// One MAX7219 for each 8x8 LEDs, in a chain.
    Max7219(Max7219Wiring),
    /// A string of colour LEDs on one wire.
    Ws2812(Ws2812Wiring),
}

/// The wires to the first MAX7219 of a chain.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Max7219Wiring {
    /// The SPI clock.
    pub clock_hz: u32,
    /// Clock.
    pub clk: Gpio,
    /// Data.
    pub din: Gpio,
    /// Latch, labelled CS on most modules.
    pub load: Gpio,
}

/// A string of WS2812.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ws2812Wiring {
    /// Data.
    pub din: Gpio,
    /// The order in which an LED takes its colours.
    pub order: ColourOrder,
    /// Whether every second row runs backwards.
    pub is_snaking: bool,
}

/// An order of red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
#[expect(missing_docs, reason = "each name spells its order")]
pub enum ColourOrder {
    Grb,
    Rgb,
    Brg,
    Rbg,
    Gbr,
    Bgr,
}

serde_by_name!(ColourOrder);
