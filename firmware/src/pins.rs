//! Pins by number, and holding them through deep sleep.

use esp_hal::{
    gpio::{AnyPin, Level, Output, OutputConfig},
    peripherals::LPWR,
};
use tiltoy_wiring::{Display, Gpio};

pub fn numbered(gpio: Gpio) -> AnyPin<'static> {
    // SAFETY: no pin is taken by name, and the wiring block was made from a checked board file,
    // in which each pin has one use.
    unsafe { AnyPin::steal(gpio) }
}

/// Drives a pin, and only then ends the hold that deep sleep may have left on it.
pub fn output(gpio: Gpio, level: Level) -> Output<'static> {
    let mut pin = Output::new(numbered(gpio), level, OutputConfig::default());
    pin.set_pad_hold(false);
    pin
}

/// An output that starts high, which leaves a chip deselected and out of reset.
pub fn raised_output(gpio: Gpio) -> Output<'static> {
    output(gpio, Level::High)
}

/// Fixes the display's control lines at rest. Left to float, they could latch noise, wake the
/// panel or light the backlight.
pub fn hold_for_deep_sleep(display: &Display) {
    let (high, low) = match *display {
        Display::Leds(leds) => ([Some(leds.load), None, None, None], None),
        Display::Panel(panel) => {
            let touch = panel.touch.map(|touch| touch.cs);
            ([Some(panel.cs), panel.cs_right, panel.reset, touch], panel.backlight)
        }
    };
    for gpio in high.into_iter().flatten() {
        output(gpio, Level::High).set_pad_hold(true);
    }
    if let Some(gpio) = low {
        output(gpio, Level::Low).set_pad_hold(true);
    }
    // Pads outside the RTC domain need this too (ESP-IDF's `gpio_deep_sleep_hold_en`).
    LPWR::regs().dig_iso().modify(|_, w| w.dg_pad_autohold_en().set_bit());
}

/// Frees the pads that deep sleep held by itself. Those held by name wait for [`output`].
pub fn end_automatic_hold() {
    LPWR::regs()
        .dig_iso()
        .modify(|_, w| w.dg_pad_autohold_en().clear_bit().clr_dg_pad_autohold().set_bit());
}
