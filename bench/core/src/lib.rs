//! An RV32IMF interpreter that counts instructions.
//!
//! It exists because the count must price each instruction, and the general emulators that can be
//! hooked that finely take minutes to build and are slow with a hook. The bench checks it on every
//! run: what the code computes here must match, bit for bit, what it computes natively.

mod decode;
mod execute;

use std::ops::Range;

use anyhow::{Context, Result, bail};
use object::{Object, ObjectSection, ObjectSegment, ObjectSymbol, SymbolKind};

use crate::decode::{Instruction, decode};
use crate::execute::{MEMORY_BYTES, State};

/// What a division or a square root counts for: on the ESP32-S3 each is a sequence of steps.
pub const SLOW_CHARGE: u64 = 30;

/// The calling convention's registers.
const STACK_POINTER: usize = 2;
const RETURN_ADDRESS: usize = 1;
const FIRST_ARGUMENT: usize = 10;

struct Slot {
    instruction: Instruction,
    charge: u64,
    /// The charges run up here so far.
    spent: u64,
}

/// A processor with one program loaded.
pub struct Core {
    state: State,
    entry: u32,
    text_start: u32,
    text: Vec<Slot>,
    functions: Vec<(String, Range<usize>)>,
}

impl Core {
    /// Loads an ELF file that was built without compressed instructions.
    pub fn load(elf: &[u8]) -> Result<Self> {
        let file = object::File::parse(elf)?;
        let mut state = State::new();
        for segment in file.segments() {
            let (start, data) = (segment.address() as usize, segment.data()?);
            let place = state.memory.get_mut(start..start + data.len());
            place.context("the program does not fit in memory")?.copy_from_slice(data);
        }
        let section = file.section_by_name(".text").context("the program has no code")?;
        let slot = |&word| {
            let instruction = decode(u32::from_le_bytes(word));
            let charge = if instruction.op.is_slow() { SLOW_CHARGE } else { 1 };
            Slot { instruction, charge, spent: 0 }
        };
        let text = section.data()?.as_chunks().0.iter().map(slot).collect();
        let index = |address: u64| (address - section.address()) as usize / 4;
        let mut functions = Vec::new();
        for symbol in file.symbols().filter(|symbol| symbol.kind() == SymbolKind::Text) {
            let name = format!("{:#}", rustc_demangle::demangle(symbol.name()?));
            functions
                .push((name, index(symbol.address())..index(symbol.address() + symbol.size())));
        }
        let (entry, text_start) = (file.entry() as u32, section.address() as u32);
        Ok(Self { state, entry, text_start, text, functions })
    }

    /// Calls the program's entry point. Returns its result and the instructions that it took.
    pub fn call(&mut self, arguments: [u32; 8]) -> Result<(u32, u64)> {
        let Self { state, text, text_start, .. } = self;
        state.x[FIRST_ARGUMENT..][..8].copy_from_slice(&arguments);
        (state.x[STACK_POINTER], state.x[RETURN_ADDRESS]) = (MEMORY_BYTES as u32, 0);
        let (mut pc, mut spent) = (self.entry, 0);
        while let Some(slot) = text.get_mut(pc.wrapping_sub(*text_start) as usize / 4) {
            slot.spent += slot.charge;
            spent += slot.charge;
            match state.execute(slot.instruction, pc) {
                Some(next) => pc = next,
                None => bail!("the program trapped at {pc:#x}, on {:?}", slot.instruction),
            }
        }
        if pc != 0 {
            bail!("the program jumped out of its code, to {pc:#x}");
        }
        Ok((state.x[FIRST_ARGUMENT], spent))
    }

    /// The instructions spent in each function since the last call of this, most first.
    pub fn take_profile(&mut self) -> Vec<(String, u64)> {
        let mut profile = Vec::new();
        for (name, slots) in &self.functions {
            let spent =
                self.text[slots.clone()].iter_mut().map(|slot| std::mem::take(&mut slot.spent));
            profile.push((name.clone(), spent.sum()));
        }
        profile.sort_by_key(|&(_, spent)| std::cmp::Reverse(spent));
        profile
    }
}
