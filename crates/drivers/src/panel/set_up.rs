//! Starting the panel, sleeping, and sending its set-up again. Waits are the ILI9341 datasheet's.

use core::fmt;

use embedded_hal::digital::OutputPin;
use tiltoy_base::{Clock, Micros};
use tiltoy_wiring::{PanelKind, PanelQuirks};

use super::{Panel, dcs, gc9a01, ili9341};
use crate::{Bus, after, pause, spi};

/// Far over the 10 µs that the chip needs, as some modules have a capacitor on the line.
const RESET_PULSE: Micros = Micros::millis(20);
const BEFORE_COMMANDS: Micros = Micros::millis(5);
const BEFORE_SLEEP_CHANGE: Micros = Micros::millis(120);
/// At 60 calls a second, even the GC9A01's long set-up goes round in a quarter of a second.
const COMMANDS_A_MEND: usize = 4;

/// How the panel came up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    /// What the wiring says is there.
    pub kind: PanelKind,
    /// The clock in use.
    pub clock_hz: u32,
    /// Whether that is below the wiring's, at which the panel garbled a test.
    pub slowed: bool,
    /// Whether it answers reads.
    pub readable: bool,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let tenths = (self.clock_hz + 50_000) / 100_000;
        write!(f, "{} at {}.{} MHz", self.kind, tenths / 10, tenths % 10)?;
        f.write_str(match self {
            Self { slowed: true, .. } => ", as it fails faster: lower panel.clock_mhz to match",
            Self { readable: true, .. } => " answers",
            _ => " cannot be read, so its set-up is re-sent as it plays",
        })
    }
}

impl<P: OutputPin> Panel<P> {
    /// Resets the panel, sets it up and wakes it, with the display off. Takes 260 ms, or 400 ms
    /// if it has to fall back to a slower clock.
    pub async fn bring_up(&mut self, bus: &mut impl Bus, clock: &impl Clock) -> Report {
        self.clock_hz = self.wired_clock_hz;
        self.reset(bus, clock).await;
        let proven_hz = self.fastest_proven_clock(bus).await;
        self.reads_trusted = proven_hz.is_some();
        self.clock_hz = proven_hz.unwrap_or(self.wired_clock_hz);
        let slowed = self.clock_hz < self.wired_clock_hz;
        if slowed {
            // There is no telling what it made of the garbled commands.
            self.reset(bus, clock).await;
        }
        for step in 0..self.set_up_steps() {
            self.send_set_up(bus, step).await;
        }
        self.set_awake(bus, clock, true).await;
        clock.wait_until(self.sleep_may_change).await;
        Report { kind: self.kind, clock_hz: self.clock_hz, slowed, readable: self.reads_trusted }
    }

    /// Shows what has been written.
    pub async fn display_on(&mut self, bus: &mut impl Bus) {
        self.on = true;
        self.command(bus, dcs::DISPLAY_ON, &[]).await;
    }

    /// Turns the display off and stops the controller, which keeps its memory.
    pub async fn sleep(&mut self, bus: &mut impl Bus, clock: &impl Clock) {
        self.on = false;
        self.command(bus, dcs::DISPLAY_OFF, &[]).await;
        self.set_awake(bus, clock, false).await;
    }

    /// Ends a sleep, with the display still off. Takes 5 ms, unless the sleep has only just begun.
    pub async fn wake(&mut self, bus: &mut impl Bus, clock: &impl Clock) {
        self.set_awake(bus, clock, true).await;
    }

    /// Sets the ILI9341's refresh to the nearest of its rates, which run from 8 to 119 Hz.
    pub async fn set_refresh_hz(&mut self, bus: &mut impl Bus, hz: u32) {
        if self.kind == PanelKind::Ili9341 {
            self.frame_rate = ili9341::FrameRate::nearest(hz);
            self.command(bus, ili9341::FRAME_RATE, &{ self.frame_rate.0 }).await;
        }
    }

    /// Sends the next few commands of the set-up, which a healthy panel does not show. Call it
    /// once a frame, and re-send the picture bit by bit, while [`Panel::health`] cannot tell.
    pub async fn mend(&mut self, bus: &mut impl Bus) {
        self.addresses = Default::default();
        let (first, steps) = (self.next_to_mend, self.set_up_steps());
        // These two get a call each, as a panel that really was asleep is deaf for 5 ms on waking.
        self.next_to_mend = if first == steps {
            self.command(bus, if self.awake { dcs::SLEEP_OUT } else { dcs::SLEEP_IN }, &[]).await;
            steps + 1
        } else if first > steps {
            self.command(bus, if self.on { dcs::DISPLAY_ON } else { dcs::DISPLAY_OFF }, &[]).await;
            0
        } else {
            let end = steps.min(first + COMMANDS_A_MEND);
            for step in first..end {
                self.send_set_up(bus, step).await;
            }
            end
        };
    }

    async fn reset(&mut self, bus: &mut impl Bus, clock: &impl Clock) {
        if let Some(pin) = &mut self.reset {
            spi::drive(pin, false);
        }
        pause(clock, RESET_PULSE).await;
        match &mut self.reset {
            Some(pin) => spi::drive(pin, true),
            None => self.command(bus, dcs::SOFTWARE_RESET, &[]).await,
        }
        (self.awake, self.on, self.addresses) = Default::default();
        pause(clock, BEFORE_SLEEP_CHANGE).await;
    }

    async fn set_awake(&mut self, bus: &mut impl Bus, clock: &impl Clock, awake: bool) {
        clock.wait_until(self.sleep_may_change).await;
        self.command(bus, if awake { dcs::SLEEP_OUT } else { dcs::SLEEP_IN }, &[]).await;
        (self.awake, self.sleep_may_change) = (awake, after(clock, BEFORE_SLEEP_CHANGE));
        pause(clock, BEFORE_COMMANDS).await;
    }

    fn tuning(&self) -> &'static [&'static [u8]] {
        match self.kind {
            PanelKind::Ili9341 => ili9341::TUNING,
            PanelKind::Gc9a01Pair => gc9a01::TUNING,
        }
    }

    /// The tuning, then the settings of [`Panel::send_set_up`]; only the ILI9341 has the last.
    fn set_up_steps(&self) -> usize {
        self.tuning().len() + 4 + usize::from(self.kind == PanelKind::Ili9341)
    }

    async fn send_set_up(&mut self, bus: &mut impl Bus, step: usize) {
        let PanelQuirks { invert, bgr, mirror, turned } = self.quirks;
        let orientation = match self.kind {
            PanelKind::Ili9341 => ili9341::memory_access(mirror != turned, turned),
            PanelKind::Gc9a01Pair => gc9a01::memory_access(mirror != turned, turned),
        };
        let [rate_power, rate_clocks] = self.frame_rate.0;
        let settings: [&[u8]; 5] = [
            &[dcs::MEMORY_ACCESS, orientation | if bgr { dcs::BGR } else { 0 }],
            &[dcs::PIXEL_FORMAT, dcs::RGB565],
            &[if invert { dcs::INVERSION_ON } else { dcs::INVERSION_OFF }],
            &[dcs::NORMAL_MODE],
            &[ili9341::FRAME_RATE, rate_power, rate_clocks],
        ];
        let entry = self.tuning().iter().copied().chain(settings).nth(step);
        if let Some([command, parameters @ ..]) = entry {
            self.command(bus, *command, parameters).await;
        }
    }
}
