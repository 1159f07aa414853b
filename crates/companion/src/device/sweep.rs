//! Sends each frame across the panel at the speed of the panel's own scan.
//!
//! A refresh is torn when the scan and the writing cross. Two things that move the same way at the
//! same speed seldom do, wherever each started, so this needs no reading of the scan's position and
//! works on panels that cannot be read. It also shows every column at a steady beat.

use embedded_hal::digital::OutputPin;
use tiltoy_base::{Clock, Micros};
use tiltoy_drivers::{Bus, Panel};

/// One refresh of the ILI9341: 320 lines and its porches.
const LINES: u32 = 324;

/// How fast the panel refreshes, and so how long a sweep takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refresh {
    /// The slowest rate that keeps up with the frames. A sweep has a whole frame's time.
    Slow,
    /// The fastest. A sweep takes half a frame, and leaves the rest to a heavy simulation.
    Fast,
}

#[derive(Default)]
pub struct Sweep {
    refresh: Option<Refresh>,
    is_timed: bool,
    line_ns: u32,
    began: Micros,
}

impl Sweep {
    pub async fn begin(
        &mut self,
        panel: &mut Panel<impl OutputPin>,
        bus: &mut impl Bus,
        refresh: Refresh,
        at: Micros,
    ) {
        if self.refresh.replace(refresh) != Some(refresh) {
            let hz = if refresh == Refresh::Slow { 61 } else { 119 };
            panel.set_refresh_hz(bus, hz).await;
            (self.line_ns, self.is_timed) = (1_000_000_000 / (hz * LINES), false);
        }
        self.began = at;
    }

    /// Takes the scan's true speed from a lit panel whose scanline reads make sense, once.
    pub async fn time(
        &mut self,
        panel: &mut Panel<impl OutputPin>,
        bus: &mut impl Bus,
        clock: &impl Clock,
    ) {
        if self.refresh.is_some() && !core::mem::replace(&mut self.is_timed, true) {
            self.line_ns = panel.measure_scan(bus, clock).await.unwrap_or(self.line_ns);
        }
    }

    /// When the sweep reaches a column.
    pub fn reaches(&self, x: usize) -> Micros {
        self.began + Micros((x as u32 * self.line_ns / 1000).into())
    }
}
