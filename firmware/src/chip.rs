//! All that differs between the processors.

use esp_hal::{peripherals, time::Rate};
use tiltoy_board::{Chip, Gpio};

/// The processor that this image is for.
pub const CHIP: Chip = cfg_select! {
    feature = "esp32s3" => Chip::Esp32S3,
    feature = "esp32c3" => Chip::Esp32C3,
    feature = "esp32c6" => Chip::Esp32C6,
};

/// The pads on which the ROM's loader uses UART0, and so where a board has its USB bridge: first
/// the one that sends, then the one that receives.
pub(crate) const UART_PADS: [Gpio; 2] = cfg_select! {
    feature = "esp32s3" => [43, 44],
    feature = "esp32c3" => [21, 20],
    feature = "esp32c6" => [16, 17],
};

/// Pads up to this one are in the RTC's domain, which stays powered in deep sleep.
#[cfg(not(feature = "esp32c6"))]
const LAST_RTC_PAD: Gpio = if cfg!(feature = "esp32s3") { 21 } else { 5 };

/// Whether a pad is held. esp-hal can only say so after it has ended the hold.
pub(crate) fn is_pad_held(gpio: Gpio) -> bool {
    let holds = cfg_select! {
        feature = "esp32c6" => u64::from(peripherals::LP_AON::regs().gpio_hold0().read().bits()),
        _ => {{
            let rtc = peripherals::LPWR::regs();
            let first_digital_pad = if cfg!(feature = "esp32s3") { LAST_RTC_PAD } else { 0 };
            let digital = u64::from(rtc.dig_pad_hold().read().bits()) << first_digital_pad;
            digital | u64::from(rtc.pad_hold().read().bits())
        }}
    };
    holds >> gpio & 1 == 1
}

/// Makes the hold on a pad last through deep sleep. On the C6 every hold does.
#[cfg_attr(feature = "esp32c6", expect(unused_variables))]
pub(crate) fn extend_hold_to_deep_sleep(gpio: Gpio) {
    // ESP-IDF's `gpio_deep_sleep_hold_en`. It makes esp-hal isolate all other pads, the flash's
    // among them: see ld/rwtext_hook.x.
    #[cfg(not(feature = "esp32c6"))]
    if gpio > LAST_RTC_PAD {
        peripherals::LPWR::regs().dig_iso().modify(|_, w| w.dg_pad_autohold_en().set_bit());
    }
}

/// Frees the pads that deep sleep held by itself. Those held by name stay held.
pub(crate) fn end_automatic_hold() {
    #[cfg(not(feature = "esp32c6"))]
    peripherals::LPWR::regs()
        .dig_iso()
        .modify(|_, w| w.dg_pad_autohold_en().clear_bit().clr_dg_pad_autohold().set_bit());
}

/// Calls a macro with each ADC unit and its pins: the number, then the name.
macro_rules! with_adc_pins {
    ($then:ident) => {
        cfg_select! {
            feature = "esp32s3" => $then! {
                ADC1: 1 GPIO1 2 GPIO2 3 GPIO3 4 GPIO4 5 GPIO5
                    6 GPIO6 7 GPIO7 8 GPIO8 9 GPIO9 10 GPIO10;
                ADC2: 11 GPIO11 12 GPIO12 13 GPIO13 14 GPIO14
                    15 GPIO15 16 GPIO16 17 GPIO17 18 GPIO18;
            },
            feature = "esp32c3" => $then! { ADC1: 0 GPIO0 1 GPIO1 2 GPIO2 3 GPIO3 4 GPIO4; },
            feature = "esp32c6" => $then! {
                ADC1: 0 GPIO0 1 GPIO1 2 GPIO2 3 GPIO3 4 GPIO4 5 GPIO5 6 GPIO6;
            },
        }
    };
}
pub(crate) use with_adc_pins;

/// Switches the pull-down of a pin that the ADC has taken.
#[cfg(not(feature = "esp32s3"))]
pub(crate) fn pull_adc_pin_down(gpio: Gpio, on: bool) {
    peripherals::IO_MUX::regs().gpio(gpio.into()).modify(|_, w| w.fun_wpd().bit(on));
}

/// Switches the pull-down of a pin that the ADC has taken, and so given to the RTC's registers.
#[cfg(feature = "esp32s3")]
pub(crate) fn pull_adc_pin_down(gpio: Gpio, on: bool) {
    let pads = peripherals::RTC_IO::regs();
    match gpio {
        15 => pads.xtal_32p_pad().modify(|_, w| w.rde().bit(on)),
        16 => pads.xtal_32n_pad().modify(|_, w| w.rde().bit(on)),
        17 => pads.pad_dac1().modify(|_, w| w.rde().bit(on)),
        18 => pads.pad_dac2().modify(|_, w| w.rde().bit(on)),
        _ => pads.touch_pad(gpio.into()).modify(|_, w| w.rde().bit(on)),
    };
}

/// esp-hal's driver forces the ADC on, and leaves it so when it is dropped. Call this before that,
/// while the ADC's registers have their clock.
pub(crate) fn power_down_adc() {
    // SAFETY: 0 is the reset value, which powers the ADC only during a conversion.
    unsafe {
        cfg_select! {
            feature = "esp32s3" => peripherals::SENS::regs()
                .sar_power_xpd_sar()
                .modify(|_, w| w.force_xpd_sar().bits(0)),
            _ => peripherals::APB_SARADC::regs().ctrl().modify(|_, w| w.xpd_sar_force().bits(0)),
        };
    }
}

/// What to ask esp-hal for, to get PWM of this frequency. On the C6 it selects the 80 MHz PLL, but
/// divides as if from the 40 MHz APB clock (esp-hal 1.2.2, `ledc/low_level/v3.rs`).
pub(crate) fn pwm_rate(hz: u32) -> Rate {
    Rate::from_hz(if cfg!(feature = "esp32c6") { hz.div_ceil(2) } else { hz })
}
