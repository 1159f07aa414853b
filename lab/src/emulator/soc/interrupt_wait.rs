//! How long an interrupt of the lowest priority would have to wait. The radio's have that priority.

use super::{NANOSECOND, Picos, Soc};

/// While interrupts are taken, it looks again this often. So a wait reads up to this much too long.
const LOOK_EVERY: Picos = 10_000 * NANOSECOND;

#[derive(Default)]
pub struct InterruptWait {
    /// The last moment at which one would have been taken.
    open_at: Picos,
}

impl InterruptWait {
    pub fn open_at(time: Picos) -> Self {
        Self { open_at: time }
    }
}

impl Soc {
    /// Called before each block. Asking the core for its mask is slow, so it is seldom done.
    #[inline]
    pub(in crate::emulator) fn measure_interrupt_wait(&mut self, is_masked: impl FnOnce() -> bool) {
        let wait = self.time - self.interrupt_wait.open_at;
        if wait < LOOK_EVERY {
            return;
        }
        if self.is_above_lowest_priority() || is_masked() {
            self.meter.interrupt_waited(wait / NANOSECOND);
        } else {
            self.interrupt_wait.open_at = self.time;
        }
    }
}
