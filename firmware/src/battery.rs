//! The battery's ADC pin. esp-hal makes each pin a type of its own, and the wiring gives a number.

use esp_hal::{
    analog::adc::{Adc, AdcCalCurve, AdcConfig, Attenuation},
    delay::Delay,
    peripherals,
};
use tiltoy_board::Gpio;
use tiltoy_core::AdcPull;

use crate::chip::{self, with_adc_pins};

/// Far more than a conversion takes, but a bound all the same.
const MOST_POLLS: usize = 10_000;
/// Four time constants of the pull-down against an open pin with 100 pF of wire on it.
const PULL_DOWN_US: u32 = 20;

/// One reading in millivolts, by the factory's calibration; `None` if the pin has no ADC.
///
/// The ADC is set up for each reading, so it draws nothing in between and sleep cannot upset it.
pub fn read_mv(gpio: Gpio, pull: AdcPull) -> Option<u16> {
    macro_rules! read {
        ($unit:ident, $pin:ident) => {{
            // SAFETY: nothing else takes an ADC, only the one `Processor` calls this, and a
            // checked wiring gives each pin one use.
            let (unit, pin) = unsafe { (peripherals::$unit::steal(), peripherals::$pin::steal()) };
            let mut config = AdcConfig::new();
            let mut pin = config.enable_pin_with_cal::<_, AdcCalCurve<_>>(pin, Attenuation::_11dB);
            let mut adc = Adc::new(unit, config);
            let reading = convert(gpio, pull, || adc.read_oneshot(&mut pin).ok());
            chip::power_down_adc();
            reading
        }};
    }
    macro_rules! read_any {
        ($($unit:ident: $($number:literal $pin:ident)*;)*) => {
            match gpio {
                $($($number => read!($unit, $pin),)*)*
                _ => None,
            }
        };
    }
    with_adc_pins!(read_any)
}

/// `poll` gives a conversion once it is ready.
fn convert(gpio: Gpio, pull: AdcPull, mut poll: impl FnMut() -> Option<u16>) -> Option<u16> {
    let mut convert_once = || (0..MOST_POLLS).find_map(|_| poll());
    // The first conversion after power-up is not to be trusted.
    convert_once()?;
    if pull == AdcPull::None {
        return convert_once();
    }
    chip::pull_adc_pin_down(gpio, true);
    Delay::new().delay_micros(PULL_DOWN_US);
    let reading = convert_once();
    chip::pull_adc_pin_down(gpio, false);
    reading
}
