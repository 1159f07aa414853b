//! Boots the ESP32-C3 firmware, as linked for a board, on an emulated CPU.
//!
//! The processor's SPI, I2C, GPIO, ADC and flash reach the simulator's own chip models by the pins
//! that the firmware routes. Instructions are counted, and time is modelled from them at 1.5
//! cycles each, with no cache misses. None of it has been compared with silicon.

mod code;
mod cpu;
mod firmware;
mod meter;
mod play;
mod rom;
mod soc;

pub use code::Profile;
pub use cpu::Machine;
pub use firmware::Firmware;
pub use meter::Transfers;
pub use play::{Outcome, Player};
pub use soc::{Reset, Soc};

/// What a run has shown about the firmware.
#[derive(Clone, Debug)]
pub struct Measurements {
    /// The stack's high-water mark. Tasks and interrupts all share the one stack.
    pub deepest_stack_bytes: u32,
    /// Where the instructions went.
    pub profile: Profile,
    /// What the bus drivers cost.
    pub transfers: Transfers,
    /// The times between the companion's frames, while its backlight was on.
    pub frames: Vec<tiltoy_chips::Nanos>,
}
