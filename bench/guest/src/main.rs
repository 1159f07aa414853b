//! The probe as a bare program with one entry point, for RISC-V and WebAssembly.
#![no_std]
#![no_main]

use tiltoy_bench_probe::{Memory, Probe, Request};

static mut MEMORY: Memory = Memory::new();
static mut PROBE: Option<Probe<'static>> = None;

/// Answers one [`Request`], given as its words.
#[unsafe(no_mangle)]
#[expect(static_mut_refs, reason = "there is one thread, and no call within a call")]
extern "C" fn probe(a: u32, b: u32, c: u32, d: u32, e: u32, f: u32, g: u32, h: u32) -> u32 {
    // SAFETY: calls never overlap, and `MEMORY` is borrowed only by the first.
    let probe = unsafe { PROBE.get_or_insert_with(|| Probe::new(&mut MEMORY)) };
    probe.answer(Request::from_words([a, b, c, d, e, f, g, h]))
}

#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    #[cfg(target_arch = "wasm32")]
    core::arch::wasm32::unreachable();
    // SAFETY: the instruction only stops the program.
    #[cfg(target_arch = "riscv32")]
    unsafe {
        core::arch::asm!("unimp", options(noreturn))
    }
}
