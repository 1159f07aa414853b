//! Panics, and saying why the toy restarted.

use esp_hal::{delay::Delay, rtc_cntl::SocResetReason, system};
use esp_println::println;

/// Time for a USB host to fetch the message.
const LINGER_MS: u32 = 100;

#[panic_handler]
fn print_and_restart(panic: &core::panic::PanicInfo) -> ! {
    println!("tiltoy: {panic}");
    Delay::new().delay_millis(LINGER_MS);
    system::software_reset()
}

/// Logs a restart that nobody asked for.
pub fn explain() {
    let cause = match system::reset_reason() {
        Some(SocResetReason::CoreSw) => "a panic",
        Some(SocResetReason::SysRtcWdt) => "the watchdog",
        Some(SocResetReason::SysBrownOut) => "a dip in its supply",
        _ => return,
    };
    println!("tiltoy: restarted by {cause}");
}
