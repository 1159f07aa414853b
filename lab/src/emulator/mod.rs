//! Boots the ESP32-C3 or ESP32-C6 firmware, as linked for a board, on an emulated CPU.
//!
//! The processor's SPI, I2C, GPIO, ADC and flash reach the simulator's own chip models by the pins
//! that the firmware routes. Instructions and misses of the flash cache are counted, and time is
//! modelled from them by a [`Timing`]. None of it has been compared with silicon.

mod cache;
mod code;
mod cpu;
mod firmware;
mod memory_map;
mod meter;
mod player;
mod profile;
mod rom;
mod soc;
mod timing;

pub use cache::CacheSize;
pub use cpu::Machine;
pub use firmware::Firmware;
pub use meter::{Frame, Transfers};
pub use player::Player;
pub use profile::{FunctionCount, Memory, Profile};
pub use soc::{Reset, Soc};
use tiltoy_chips::Nanos;
pub use timing::{CACHE_MISS, Timing};

/// What a run has shown about the firmware.
#[derive(Clone, Debug)]
pub struct Measurements {
    /// The stack's high-water mark. Tasks and interrupts all share the one stack.
    pub deepest_stack_bytes: u32,
    /// Where the instructions went.
    pub profile: Profile,
    /// What the bus drivers cost.
    pub transfers: Transfers,
    /// Each frame that reached a display that showed it, while the toy was not idle.
    pub frames: Vec<Frame>,
    /// The longest that an interrupt of the radio's priority would have waited.
    pub longest_interrupt_wait: Nanos,
}

impl Measurements {
    /// The mean number of frames a second, or NaN if there were none.
    pub fn frame_rate(&self) -> f64 {
        let duration = self.frames.iter().map(|frame| frame.duration).sum();
        self.frames.len() as f64 / tiltoy_sim::seconds(duration)
    }

    /// The time that 99% of frames are within, or NaN if there were none.
    pub fn frame_ms_p99(&self) -> f64 {
        let in_ms = |frame: &Frame| tiltoy_sim::seconds(frame.duration) * 1e3;
        let durations_ms: Vec<f64> = self.frames.iter().map(in_ms).collect();
        crate::statistics::percentile(&durations_ms, 0.99)
    }
}

/// Up to four bytes as a word, the lowest first.
fn little_endian(bytes: &[u8]) -> u32 {
    bytes.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte))
}
