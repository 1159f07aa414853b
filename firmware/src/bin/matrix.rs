//! The matrix's firmware.
#![no_std]
#![no_main]

use embassy_executor::Spawner;
use tiltoy_board::Toy;
use tiltoy_firmware::{Board, Pulses, Spi, raised_output};
use tiltoy_runtime::{
    Hardware,
    console::NoRadio,
    display::{LedDisplay, led_config},
    pointer::NoPointer,
    storage::NoStorage,
};
use tiltoy_shell::LedShell;

/// The tank fills in the same way at every power-on.
const SEED: u64 = 1;

#[esp_rtos::main]
async fn main(spawner: Spawner) {
    let Board { wiring, processor, spi, rmt, i2c, usb, .. } =
        Board::start(Toy::Matrix, spawner).await;
    let leds = wiring.leds().expect("a matrix has LEDs");
    let mut display =
        LedDisplay::new(leds, || Spi::new(spi), raised_output, |din| Pulses::new(rmt, din));
    let mut shell = LedShell::new(led_config(&wiring), SEED);
    let hardware = Hardware {
        system: processor,
        i2c,
        display: &mut display,
        pointer: NoPointer,
        storage: &mut NoStorage,
        usb,
        radio: NoRadio,
    };
    tiltoy_runtime::run(&wiring, hardware, &mut shell).await
}
