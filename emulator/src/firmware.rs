//! A firmware's ELF file.

use std::{ops::Range, path::Path};

use anyhow::{Context, Result, ensure};
use elf::{ElfBytes, abi, endian::LittleEndian};

/// A named address.
pub struct Symbol {
    pub name: String,
    pub range: Range<u32>,
}

/// What the bootloader would load.
pub struct Firmware {
    pub(crate) entry: u32,
    pub(crate) segments: Vec<(u32, Vec<u8>)>,
    pub(crate) stack: Range<u32>,
    /// By address.
    pub(crate) symbols: Vec<Symbol>,
}

impl Firmware {
    /// Reads an ELF file that was linked for the ESP32-C3.
    pub fn load(path: &Path) -> Result<Self> {
        let bytes =
            std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
        let file = ElfBytes::<LittleEndian>::minimal_parse(&bytes)?;
        ensure!(file.ehdr.e_machine == abi::EM_RISCV, "{} is not for RISC-V", path.display());

        let mut segments = Vec::new();
        for header in file.segments().into_iter().flatten() {
            if header.p_type == abi::PT_LOAD && header.p_filesz > 0 {
                segments.push((header.p_paddr as u32, file.segment_data(&header)?.to_vec()));
            }
        }
        let (table, names) = file.symbol_table()?.context("the firmware has no symbols")?;
        let mut symbols = Vec::new();
        for symbol in table {
            let name =
                format!("{:#}", rustc_demangle::demangle(names.get(symbol.st_name as usize)?));
            let start = symbol.st_value as u32;
            symbols.push(Symbol { name, range: start..start + symbol.st_size as u32 });
        }
        symbols.sort_by_key(|symbol| symbol.range.start);
        let address = |name: &str| {
            let symbol = symbols.iter().find(|symbol| symbol.name == name);
            symbol.map(|symbol| symbol.range.start).with_context(|| format!("no symbol {name}"))
        };
        let stack = address("_stack_end")?..address("_stack_start")?;
        Ok(Self { entry: file.ehdr.e_entry as u32, segments, stack, symbols })
    }

    /// The function that an address lies in, or that starts there.
    pub(crate) fn function_at(&self, address: u32) -> &str {
        let before = &self.symbols[..self.symbols.partition_point(|s| s.range.start <= address)];
        let symbol = before.iter().rfind(|s| s.range.contains(&address)).or(before.last());
        symbol.map_or("?", |symbol| &symbol.name)
    }
}
