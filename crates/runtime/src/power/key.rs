//! The power key: a short press is play, and a long one switches off.

use tiltoy_core::{Micros, System};
use tiltoy_shell::Button;

use super::WAKE_EVERY;

const SWITCH_OFF_AFTER: Micros = Micros::secs(2);
/// A key that is still down this long after switching off is not held by a finger (taste).
const WEDGED_AFTER: Micros = Micros::secs(10);
/// Longer than a contact bounces.
const POLL_EVERY: Micros = Micros::millis(30);

/// How much of the time to switch off the key has been held for. The press that switched the toy on
/// counts for nothing, however long it lasts.
pub fn switch_off_percent(key: &Button) -> u8 {
    let held = key.pressed_for().unwrap_or_default().min(SWITCH_OFF_AFTER);
    (held.0 as u32 * 100 / SWITCH_OFF_AFTER.0 as u32) as u8
}

/// Lets go of the latch. USB keeps the processor alive, so it then waits for the key, as if off.
/// A wedged key keeps it alive from the cell, so it then sleeps.
pub async fn switch_off(system: &mut impl System) -> ! {
    system.switch_off();
    let wedged_at = system.now() + WEDGED_AFTER;
    while system.is_power_key_down() {
        let has_host = system.host_attached();
        if system.now() >= wedged_at && !has_host {
            system.deep_sleep(WAKE_EVERY).await
        }
        wait_a_poll(system).await;
    }
    wait_a_poll(system).await;
    while !system.is_power_key_down() {
        wait_a_poll(system).await;
    }
    wait_a_poll(system).await;
    system.restart().await
}

async fn wait_a_poll(system: &mut impl System) {
    system.feed_watchdog();
    system.wait_until(system.now() + POLL_EVERY).await;
}
