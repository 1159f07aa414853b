//! What is known of each block of code: how long it is, and how often it ran.
//!
//! A block is a run of instructions with no jump before its last. unicorn reports each as it
//! enters it, which is much faster than reporting each instruction.

use std::ops::Range;

use super::{
    Firmware,
    cpu::Core,
    memory_map::{MemoryMap, ROM},
    rom,
};

const MRET: u32 = 0x3020_0073;
/// Compressed instructions take two bytes, so one can start at any even address.
const ALIGNMENT_BYTES: usize = 2;

#[derive(Clone, Copy, Default)]
pub struct Block {
    /// The instructions that have run here so far.
    pub executed: u64,
    /// The misses of its code, and of the constants that the block before it read.
    pub cache_misses: u64,
    /// The size for which the other fields were worked out.
    bytes: u16,
    pub instructions: u16,
    pub returns_from_interrupt: bool,
}

/// One entry for each address at which an instruction can start.
pub struct Code {
    pub in_ram: Range<u32>,
    pub in_flash: Range<u32>,
    blocks: Vec<Block>,
    rom_functions: Vec<Option<rom::Function>>,
}

impl Code {
    pub fn new(firmware: &Firmware, memory: &MemoryMap) -> Self {
        let mut rom_functions = vec![None; ROM.len() / ALIGNMENT_BYTES];
        for symbol in &firmware.symbols {
            if ROM.contains(&symbol.range.start)
                && let Some(function) = rom::function(&symbol.name)
            {
                rom_functions[rom_index(symbol.range.start)].get_or_insert(function);
            }
        }
        let bytes = ROM.len() + memory.ram_code.len() + memory.flash_code.len();
        Self {
            in_ram: memory.ram_code.clone(),
            in_flash: memory.flash_code.clone(),
            blocks: vec![Block::default(); bytes / ALIGNMENT_BYTES],
            rom_functions,
        }
    }

    #[inline]
    pub fn rom_function(&self, address: u32) -> Option<rom::Function> {
        self.rom_functions[rom_index(address)]
    }

    #[inline]
    pub fn block(&mut self, core: &Core, address: u32, bytes: u32) -> &mut Block {
        let index = self.index(address);
        if u32::from(self.blocks[index].bytes) != bytes {
            self.analyse(core, address, bytes);
        }
        &mut self.blocks[index]
    }

    #[cold]
    fn analyse(&mut self, core: &Core, address: u32, bytes: u32) {
        let code = core.mem_read_as_vec(address.into(), bytes as usize).unwrap_or_default();
        let instructions = split_instructions(&code);
        let index = self.index(address);
        let block = &mut self.blocks[index];
        block.bytes = bytes as u16;
        block.instructions = instructions.len() as u16;
        block.returns_from_interrupt = instructions.last() == Some(&MRET);
    }

    /// Each block that has run, with its address.
    pub fn executed_blocks(&self) -> impl Iterator<Item = (u32, &Block)> {
        self.addresses().zip(&self.blocks).filter(|(_, block)| block.executed > 0)
    }

    pub fn clear_counts(&mut self) {
        for block in &mut self.blocks {
            block.executed = 0;
            block.cache_misses = 0;
        }
    }

    fn addresses(&self) -> impl Iterator<Item = u32> {
        let regions = [ROM, self.in_ram.clone(), self.in_flash.clone()];
        regions.into_iter().flat_map(|region| region.step_by(ALIGNMENT_BYTES))
    }

    /// The place of an address among [`Code::addresses`].
    #[inline]
    fn index(&self, address: u32) -> usize {
        let offset = if address >= self.in_flash.start {
            ROM.len() + self.in_ram.len() + (address - self.in_flash.start) as usize
        } else if address >= self.in_ram.start {
            ROM.len() + (address - self.in_ram.start) as usize
        } else {
            return rom_index(address);
        };
        offset / ALIGNMENT_BYTES
    }
}

#[inline]
fn rom_index(address: u32) -> usize {
    (address - ROM.start) as usize / ALIGNMENT_BYTES
}

fn split_instructions(mut code: &[u8]) -> Vec<u32> {
    let mut instructions = Vec::new();
    while let Some(first_byte) = code.first() {
        // An instruction is compressed to two bytes unless its lowest two bits are set.
        let length = if first_byte & 3 == 3 { 4 } else { 2 };
        let (bytes, rest) = code.split_at(code.len().min(length));
        instructions.push(super::little_endian(bytes));
        code = rest;
    }
    instructions
}
