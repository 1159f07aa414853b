//! The frame rate and the cost of a transfer, taken from what the firmware does on its buses.

use tiltoy_chips::{MILLISECOND, Nanos};

/// The median processor time for one transfer of each kind, if there were any.
#[derive(Clone, Copy, Debug, Default)]
pub struct Transfers {
    /// From the end of a short SPI transfer to the start of the next, under one select.
    pub polled: Option<Nanos>,
    /// Around a long one: that gap before it, the way out of the interrupt after starting it, and
    /// from its end until the select rises.
    pub dma: Option<Nanos>,
    /// Awake between the starts of two I2C transactions that follow one another at once.
    pub i2c: Option<Nanos>,
}

#[derive(Default)]
pub struct Meter {
    /// The times between frames while the backlight is on. The companion polls touch once a frame.
    pub frames: Vec<Nanos>,
    last_frame: Option<Nanos>,
    polled: Vec<Nanos>,
    dma: Vec<Nanos>,
    i2c: Vec<Nanos>,
    /// Of the last transfer under the present select.
    spi_ends: Option<Nanos>,
    dma_started: Option<Nanos>,
    dma_cost: Option<Nanos>,
    /// The moment, and the time spent awake by then.
    i2c_started: Option<(Nanos, Nanos)>,
}

impl Meter {
    pub fn spi_started(&mut self, now: Nanos, span: Nanos, by_dma: bool) {
        // The display task has cut in, and its time is not the I2C driver's.
        self.i2c_started = None;
        let gap = self.spi_ends.replace(now + span).map(|end| now.saturating_sub(end));
        if by_dma {
            (self.dma_started, self.dma_cost) = (Some(now), gap);
        } else {
            self.polled.extend(gap);
        }
    }

    pub fn interrupt_returned(&mut self, now: Nanos) {
        if let (Some(started), Some(cost), Some(end)) =
            (self.dma_started.take(), &mut self.dma_cost, self.spi_ends)
        {
            *cost += now.min(end) - started;
        }
    }

    pub fn select_rose(&mut self, now: Nanos) {
        self.interrupt_returned(now);
        if let (Some(end), Some(cost)) = (self.spi_ends.take(), self.dma_cost.take()) {
            self.dma.push(cost + now.saturating_sub(end));
        }
    }

    pub fn touch_polled(&mut self, now: Nanos, is_lit: bool) {
        let last = std::mem::replace(&mut self.last_frame, is_lit.then_some(now));
        self.frames.extend(last.filter(|_| is_lit).map(|then| now - then));
    }

    pub fn i2c_started(&mut self, now: Nanos, awake: Nanos) {
        let last = self.i2c_started.replace((now, awake));
        self.i2c.extend(
            last.filter(|(then, _)| now - then < MILLISECOND).map(|(_, before)| awake - before),
        );
    }

    pub fn costs(&self) -> Transfers {
        let median = |samples: &[Nanos]| {
            let mut sorted = samples.to_vec();
            sorted.sort_unstable();
            sorted.get(sorted.len() / 2).copied()
        };
        Transfers { polled: median(&self.polled), dma: median(&self.dma), i2c: median(&self.i2c) }
    }
}
