//! SPI2, and the DMA channel that feeds it.

use std::ops::Range;

use tiltoy_chips::Nanos;

use super::{NANOSECOND, Soc, interrupts::Flags};
use crate::cpu::Core;

pub const BASE: u32 = 0x2_4000;
const COMMAND: u32 = BASE;
const CLOCK: u32 = BASE + 0x0C;
const USER: u32 = BASE + 0x10;
const LENGTH: u32 = BASE + 0x1C;
const MISC: u32 = BASE + 0x20;
const DMA_CONFIG: u32 = BASE + 0x30;
pub const BUFFER: Range<u32> = BASE + 0x98..BASE + 0xD8;
const CLOCK_GATE: u32 = BASE + 0xE8;
pub const FLAGS: Flags = Flags {
    source: 19,
    enabled: BASE + 0x34,
    clear: BASE + 0x38,
    raw: BASE + 0x3C,
    status: BASE + 0x40,
};

const START: u32 = 1 << 24;
const DONE: u32 = 1 << 12;
const SEND: u32 = 27;
const RECEIVE: u32 = 28;
const SEND_BY_DMA: u32 = 28;

const DMA: u32 = 0x3_F000;
const DMA_OUT_LINK: u32 = DMA + 0xE0;
const DMA_OUT_PERIPHERAL: u32 = DMA + 0x100;
pub const DMA_FLAGS: Flags =
    Flags { source: 44, raw: DMA, status: DMA + 0x04, enabled: DMA + 0x08, clear: DMA + 0x0C };
const DMA_OUT_FINISHED: u32 = 1 << 3 | 1 << 4 | 1 << 8;
const DMA_REACH: Range<u32> = 0x3FC8_0000..0x3FCE_0000;

pub struct Transfer {
    ends: Nanos,
    /// Each stretch of memory that DMA reads, and what it held at the start.
    sources: Vec<(u32, Vec<u8>)>,
}

impl Soc {
    pub(super) fn read_spi(&mut self, address: u32) -> Option<u32> {
        if address != COMMAND {
            return None;
        }
        match &self.spi {
            Some(transfer) if !transfer.sources.is_empty() => return Some(START),
            // The firmware spins on a short transfer, so the time can go straight to its end.
            Some(transfer) => self.time = self.time.max(transfer.ends * NANOSECOND),
            None => {}
        }
        Some(0)
    }

    pub(super) fn write_spi(&mut self, core: &Core, address: u32, value: u32) {
        if address == COMMAND
            && value & START != 0
            && let Err(objection) = self.start_spi(core)
        {
            self.fail(format!("SPI: {objection}"));
        }
    }

    fn start_spi(&mut self, core: &Core) -> Result<(), &'static str> {
        let registers = &self.registers;
        if registers.bit(USER, 9) || registers.bit(MISC, 29) || !registers.bit(USER, SEND) {
            return Err("not sending in mode 0");
        }
        let length = (registers.field(LENGTH, 0..18) as usize + 1) / 8;
        let by_dma = registers.bit(DMA_CONFIG, SEND_BY_DMA);
        let sources =
            if by_dma { self.follow_descriptors(core).ok_or("bad DMA list")? } else { Vec::new() };
        let mosi: Vec<u8> = if by_dma {
            sources.iter().map(|(_, bytes)| bytes.as_slice()).collect::<Vec<_>>().concat()
        } else {
            BUFFER.step_by(4).flat_map(|address| registers[address].to_le_bytes()).collect()
        };
        let mosi = mosi.get(..length).ok_or("longer than its data")?;
        let mut miso = vec![0; if registers.bit(USER, RECEIVE) && !by_dma { length } else { 0 }];

        let (pins, clock_hz, now) = (self.spi_pins(), self.spi_clock_hz(), self.now());
        let span = self.circuit().spi(pins, clock_hz, mosi, &mut miso);
        for (address, bytes) in BUFFER.step_by(4).zip(miso.chunks(4)) {
            self.registers[address] =
                bytes.iter().rfold(0, |word, &byte| word << 8 | u32::from(byte));
        }
        self.meter.spi_started(now, span, by_dma);
        self.spi = Some(Transfer { ends: now + span, sources });
        Ok(())
    }

    fn spi_clock_hz(&self) -> u32 {
        let source_hz = if self.registers.bit(CLOCK_GATE, 2) { 80_000_000 } else { 40_000_000 };
        let [count, prescale] = [12..18, 18..22].map(|bits| self.registers.field(CLOCK, bits) + 1);
        if self.registers.bit(CLOCK, 31) { source_hz } else { source_hz / (count * prescale) }
    }

    fn follow_descriptors(&self, core: &Core) -> Option<Vec<(u32, Vec<u8>)>> {
        let read = |address: u32, length: u32| {
            DMA_REACH
                .contains(&address)
                .then(|| core.mem_read_as_vec(address.into(), length as usize).ok())?
        };
        // Peripheral 0 is SPI2.
        (self.registers[DMA_OUT_PERIPHERAL] == 0).then_some(())?;
        let mut descriptor = 0x3FC0_0000 | self.registers.field(DMA_OUT_LINK, 0..20);
        let mut sources = Vec::new();
        while descriptor != 0 && sources.len() < 64 {
            let bytes = read(descriptor, 12)?;
            let [header, buffer, next] =
                [0, 1, 2].map(|n| u32::from_le_bytes(bytes.as_chunks().0[n]));
            sources.push((buffer, read(buffer, header >> 12 & 0xFFF)?));
            descriptor = next;
        }
        Some(sources)
    }

    pub(super) fn run_spi(&mut self, core: &Core) -> Option<Nanos> {
        let now = self.now();
        let Some(Transfer { sources, .. }) = self.spi.take_if(|transfer| now >= transfer.ends)
        else {
            return self.spi.as_ref().map(|transfer| transfer.ends);
        };
        self.registers[FLAGS.raw] |= DONE;
        for (address, bytes) in sources {
            self.registers[DMA_FLAGS.raw] |= DMA_OUT_FINISHED;
            if core.mem_read_as_vec(address.into(), bytes.len()) != Ok(bytes) {
                self.fail("pixels changed while DMA was sending them".into());
            }
        }
        None
    }
}
