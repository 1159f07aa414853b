//! All that differs between the two processors.

use tiltoy_wiring::Chip;

/// The processor that this image is for.
pub const CHIP: Chip = cfg_select! {
    feature = "esp32s3" => Chip::Esp32S3,
    feature = "esp32c3" => Chip::Esp32C3,
};

/// Calls a macro with each ADC unit and its pins: the number, then the name.
macro_rules! with_adc_pins {
    ($then:ident) => {
        cfg_select! {
            feature = "esp32s3" => $then! {
                ADC1: 1 GPIO1 2 GPIO2 3 GPIO3 4 GPIO4 5 GPIO5 6 GPIO6 7 GPIO7 8 GPIO8 9 GPIO9 10 GPIO10;
                ADC2: 11 GPIO11 12 GPIO12 13 GPIO13 14 GPIO14 15 GPIO15 16 GPIO16 17 GPIO17 18 GPIO18;
            },
            feature = "esp32c3" => $then! { ADC1: 0 GPIO0 1 GPIO1 2 GPIO2 3 GPIO3 4 GPIO4; },
        }
    };
}
pub(crate) use with_adc_pins;
