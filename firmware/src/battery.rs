//! The battery's ADC pin. esp-hal makes each pin a type of its own, and the wiring gives a number.

use esp_hal::{
    analog::adc::{Adc, AdcCalCurve, AdcConfig, Attenuation},
    peripherals,
};
use tiltoy_wiring::Gpio;

use crate::chip::with_adc_pins;

/// Far more than a conversion takes, but a bound all the same.
const MOST_POLLS: usize = 10_000;

/// One reading in millivolts, by the factory's calibration; `None` if the pin has no ADC.
///
/// The ADC is set up for each reading, so it draws nothing in between and sleep cannot upset it.
pub fn read_mv(gpio: Gpio) -> Option<u16> {
    macro_rules! read {
        ($($unit:ident: $($number:literal $pin:ident)*;)*) => {
            match gpio {
                $($($number => {
                    // SAFETY: nothing else takes an ADC, only the one `Processor` calls this, and
                    // a checked wiring gives each pin one use.
                    let (unit, pin) = unsafe { (peripherals::$unit::steal(), peripherals::$pin::steal()) };
                    let mut config = AdcConfig::new();
                    let mut pin = config.enable_pin_with_cal::<_, AdcCalCurve<_>>(pin, Attenuation::_11dB);
                    let mut adc = Adc::new(unit, config);
                    let mut convert = || (0..MOST_POLLS).find_map(|_| adc.read_oneshot(&mut pin).ok());
                    // The first conversion after power-up is not to be trusted.
                    convert().and_then(|_| convert())
                })*)*
                _ => None,
            }
        };
    }
    with_adc_pins!(read)
}
