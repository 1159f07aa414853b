//! What is known of each block of code: how long it is, and how often it ran.

use std::{collections::BTreeMap, ops::Range};

use crate::{Firmware, cpu::Core, rom};

pub const ROM: Range<u32> = 0x4000_0000..0x4006_0000;
pub const IRAM: Range<u32> = 0x4038_0000..0x403E_0000;
pub const IROM: Range<u32> = 0x4200_0000..0x4210_0000;

const MRET: [u8; 4] = 0x3020_0073_u32.to_le_bytes();

#[derive(Clone, Copy, Default)]
pub struct Block {
    /// Instructions spent here so far.
    pub spent: u64,
    /// The size for which the rest was worked out.
    bytes: u16,
    pub instructions: u16,
    pub returns_from_interrupt: bool,
}

/// One entry for each address at which an instruction can start.
pub struct Code {
    blocks: Vec<Block>,
    rom_functions: Vec<Option<rom::Function>>,
}

/// Where the instructions went.
#[derive(Clone, Debug, Default)]
pub struct Profile {
    /// Counted, in RAM.
    pub from_ram: u64,
    /// Counted, in flash, where a real chip may also miss its cache.
    pub from_flash: u64,
    /// Estimated, in the ROM.
    pub from_rom: u64,
    /// Instructions, memory and name, the busiest first.
    pub functions: Vec<(u64, &'static str, String)>,
}

fn starts() -> impl Iterator<Item = u32> {
    [ROM, IRAM, IROM].into_iter().flat_map(|region| region.step_by(2))
}

#[inline]
fn index(address: u32) -> usize {
    let (region, before) = match address {
        _ if address >= IROM.start => (IROM, ROM.len() + IRAM.len()),
        _ if address >= IRAM.start => (IRAM, ROM.len()),
        _ => (ROM, 0),
    };
    (before + (address - region.start) as usize) / 2
}

impl Code {
    pub fn new(firmware: &Firmware) -> Self {
        let mut rom_functions = vec![None; ROM.len() / 2];
        for symbol in firmware.symbols.iter().filter(|symbol| ROM.contains(&symbol.range.start)) {
            let slot = &mut rom_functions[index(symbol.range.start)];
            *slot = slot.or(rom::function(&symbol.name));
        }
        Self { blocks: vec![Block::default(); starts().count()], rom_functions }
    }

    #[inline]
    pub fn rom_function(&self, address: u32) -> Option<rom::Function> {
        self.rom_functions[index(address)]
    }

    #[inline]
    pub fn block(&mut self, core: &Core, address: u32, bytes: u32) -> &mut Block {
        let block = &mut self.blocks[index(address)];
        if u32::from(block.bytes) != bytes {
            let code = core.mem_read_as_vec(address.into(), bytes as usize).unwrap_or_default();
            // An instruction is compressed to two bytes unless its lowest two bits are set.
            let next = |&at: &usize| {
                Some(at + if code[at] & 3 == 3 { 4 } else { 2 }).filter(|&at| at < code.len())
            };
            block.instructions = std::iter::successors(Some(0), next).count() as u16;
            block.returns_from_interrupt = code.ends_with(&MRET);
            block.bytes = bytes as u16;
        }
        block
    }

    pub fn profile(&self, firmware: &Firmware) -> Profile {
        let mut profile = Profile::default();
        let mut by_function = BTreeMap::new();
        for (address, block) in starts().zip(&self.blocks).filter(|(_, block)| block.spent > 0) {
            let (total, memory) = match address {
                _ if IROM.contains(&address) => (&mut profile.from_flash, "flash"),
                _ if IRAM.contains(&address) => (&mut profile.from_ram, "RAM"),
                _ => (&mut profile.from_rom, "ROM"),
            };
            *total += block.spent;
            *by_function.entry((memory, firmware.function_at(address))).or_insert(0) += block.spent;
        }
        let entry = |((memory, name), spent): ((_, &str), _)| (spent, memory, name.to_owned());
        profile.functions = by_function.into_iter().map(entry).collect();
        profile.functions.sort_by(|a, b| b.cmp(a));
        profile
    }
}
