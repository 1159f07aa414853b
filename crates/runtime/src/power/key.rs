//! The power key: a short press is play, and a long one switches off.

use tiltoy_core::{Micros, System};

use super::WAKE_EVERY;

const SWITCH_OFF_AFTER: Micros = Micros::secs(2);
/// A key that is still down this long after switching off is not held by a finger (taste).
const WEDGED_AFTER: Micros = Micros::secs(10);
/// Longer than a contact bounces.
const POLL_EVERY: Micros = Micros::millis(30);

/// What the key means just now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KeyPress {
    /// Nothing.
    None,
    /// It is down, as a button would be.
    Short,
    /// It has been held to switch off.
    Long,
}

/// Watches the key.
#[derive(Clone, Copy, Default)]
pub enum PowerKey {
    /// The press that switched the toy on means nothing more, however long it lasts.
    #[default]
    NotYetReleased,
    /// Released.
    Up,
    /// Pressed at this moment.
    DownSince(Micros),
}

impl PowerKey {
    /// Takes the key's level.
    pub fn update(&mut self, now: Micros, is_down: bool) -> KeyPress {
        *self = match *self {
            _ if !is_down => Self::Up,
            Self::Up => Self::DownSince(now),
            unchanged => unchanged,
        };
        match *self {
            Self::DownSince(since) if now - since >= SWITCH_OFF_AFTER => KeyPress::Long,
            Self::DownSince(_) => KeyPress::Short,
            _ => KeyPress::None,
        }
    }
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
