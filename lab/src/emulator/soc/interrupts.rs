//! Each peripheral's interrupt flags, and the matrix that takes them to the core.

use std::cmp::Reverse;

use super::{Soc, adc, chip::Page, i2c, rmt, rtc, spi, timers, uart, usb};

/// One register for each source, with the core's line that it leads to.
pub const LINE_OF_SOURCE: u32 = Page::Interrupts.base();
/// One bit for each source, in up to three registers.
pub const ACTIVE_SOURCES: u32 = LINE_OF_SOURCE + 0x200;
const ACTIVE_SOURCES_END: u32 = ACTIVE_SOURCES + 12;
/// The C3's controller and the C6's PLIC have the same registers from here on.
pub const LINES_ENABLED: u32 = LINE_OF_SOURCE + 0x300;
const LINE_PRIORITY: u32 = LINES_ENABLED + 0x10;
const THRESHOLD: u32 = LINES_ENABLED + 0x90;

/// The interrupts that software raises.
pub const FROM_CPU: u32 = LINE_OF_SOURCE + 0x400;
const FROM_CPU_COUNT: u32 = 4;

/// What can ask for an interrupt.
#[derive(Clone, Copy)]
pub enum Source {
    Adc,
    Dma,
    /// The first of several.
    FromCpu,
    I2c,
    Rmt,
    Rtc,
    Spi,
    Timer,
    Uart,
    Usb,
}

/// One peripheral's four registers.
pub struct Flags {
    pub source: Source,
    pub raw: u32,
    pub enabled: u32,
    pub status: u32,
    pub clear: u32,
}

const FLAGS: [Flags; 9] = [
    spi::FLAGS,
    spi::DMA_FLAGS,
    i2c::FLAGS,
    timers::FLAGS,
    adc::FLAGS,
    rtc::FLAGS,
    usb::FLAGS,
    uart::FLAGS,
    rmt::FLAGS,
];

impl Soc {
    fn active_sources(&self) -> u128 {
        let number = self.chip.source_number;
        let registers = &self.registers;
        let mut sources = 0;
        for flags in &FLAGS {
            if registers[flags.raw] & registers[flags.enabled] != 0 {
                sources |= 1 << number(flags.source);
            }
        }
        for index in 0..FROM_CPU_COUNT {
            if registers.bit(FROM_CPU + 4 * index, 0) {
                sources |= 1 << (number(Source::FromCpu) + index);
            }
        }
        sources
    }

    /// The enabled line of the highest priority that reaches the threshold; of equals, the lowest.
    pub(super) fn requested_interrupt(&self) -> Option<u32> {
        let registers = &self.registers;
        let sources = self.active_sources();
        let priority = |line: u32| registers[LINE_PRIORITY + 4 * line];
        (sources.trailing_zeros()..u128::BITS - sources.leading_zeros())
            .filter(|source| sources >> source & 1 == 1)
            .map(|source| registers[LINE_OF_SOURCE + 4 * source] & 31)
            .filter(|&line| line != 0 && registers.bit(LINES_ENABLED, line))
            .filter(|&line| priority(line) >= registers[THRESHOLD].max(1))
            .max_by_key(|&line| (priority(line), Reverse(line)))
    }

    /// Whether the threshold keeps out priority 1, as it does in any handler.
    pub(super) fn is_above_lowest_priority(&self) -> bool {
        self.registers[THRESHOLD] > 1
    }

    pub(super) fn read_interrupts(&self, address: u32) -> Option<u32> {
        match address {
            ACTIVE_SOURCES..ACTIVE_SOURCES_END => {
                let first_source = 8 * (address - ACTIVE_SOURCES);
                Some((self.active_sources() >> first_source) as u32)
            }
            _ => {
                let flags = FLAGS.iter().find(|flags| flags.status == address)?;
                Some(self.registers[flags.raw] & self.registers[flags.enabled])
            }
        }
    }

    pub(super) fn write_interrupts(&mut self, address: u32, value: u32) {
        if let Some(flags) = FLAGS.iter().find(|flags| flags.clear == address) {
            self.registers[flags.raw] &= !value;
            self.registers[address] = 0;
        }
    }
}
