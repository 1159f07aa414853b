//! The cost of each frame and each transfer, taken from what the firmware does to its peripherals.

use tiltoy_chips::{MILLISECOND, Nanos};

/// I2C transactions that start closer together than this have no other work between them.
const I2C_BACK_TO_BACK: Nanos = MILLISECOND;

/// All that the processor did from one picture's arrival at the display to the next one's.
#[derive(Clone, Copy, Debug)]
pub struct Frame {
    /// The time between the two.
    pub duration: Nanos,
    /// The part of that time for which the processor neither waited for an interrupt nor slept.
    pub busy: Nanos,
    /// The instructions that it ran.
    pub instructions: u64,
    /// The lines that it had to fetch from flash.
    pub cache_misses: u64,
}

/// Totals since power-up.
#[derive(Clone, Copy)]
pub struct Counters {
    pub now: Nanos,
    pub busy: Nanos,
    pub instructions: u64,
    pub cache_misses: u64,
}

/// The median processor time for one transfer of each kind, if there were any.
#[derive(Clone, Copy, Debug, Default)]
pub struct Transfers {
    /// From the end of a short SPI transfer to the start of the next, under one select.
    pub polled: Option<Nanos>,
    /// For a long one: that gap before it, the return from the interrupt that started it, and the
    /// time from its end until the select rises.
    pub dma: Option<Nanos>,
    /// The busy time between the starts of two I2C transactions that follow one another at once.
    pub i2c: Option<Nanos>,
}

#[derive(Default)]
pub struct Meter {
    pub frames: Vec<Frame>,
    pub longest_interrupt_wait: Nanos,
    polled_costs: Vec<Nanos>,
    dma_costs: Vec<Nanos>,
    i2c_costs: Vec<Nanos>,
    frame_start: Option<Counters>,
    /// The end of the last transfer under the present select.
    spi_end: Option<Nanos>,
    dma_start: Option<Nanos>,
    /// What the present DMA transfer has cost so far.
    dma_cost: Option<Nanos>,
    i2c_start: Option<Counters>,
}

impl Meter {
    /// Ends one frame and starts the next.
    pub fn frame_arrived(&mut self, counters: Counters) {
        if let Some(start) = self.frame_start {
            self.frames.push(Frame {
                duration: counters.now - start.now,
                busy: counters.busy - start.busy,
                instructions: counters.instructions - start.instructions,
                cache_misses: counters.cache_misses - start.cache_misses,
            });
        }
        self.frame_start = Some(counters);
    }

    /// Leaves the present frame out, as for a toy that is idle or restarts.
    pub fn discard_frame(&mut self) {
        self.frame_start = None;
    }

    pub fn spi_started(&mut self, now: Nanos, duration: Nanos, by_dma: bool) {
        // The display task has interrupted, and its time is not the I2C driver's.
        self.i2c_start = None;
        let gap = self.spi_end.map(|end| now.saturating_sub(end));
        self.spi_end = Some(now + duration);
        if by_dma {
            self.dma_start = Some(now);
            self.dma_cost = gap;
        } else {
            self.polled_costs.extend(gap);
        }
    }

    pub fn interrupt_waited(&mut self, wait: Nanos) {
        self.longest_interrupt_wait = self.longest_interrupt_wait.max(wait);
    }

    pub fn interrupt_returned(&mut self, now: Nanos) {
        if let Some(start) = self.dma_start
            && let Some(end) = self.spi_end
            && let Some(cost) = &mut self.dma_cost
        {
            *cost += now.min(end) - start;
        }
        self.dma_start = None;
    }

    pub fn select_rose(&mut self, now: Nanos) {
        self.interrupt_returned(now);
        if let Some(end) = self.spi_end
            && let Some(cost) = self.dma_cost
        {
            self.dma_costs.push(cost + now.saturating_sub(end));
        }
        self.spi_end = None;
        self.dma_cost = None;
    }

    pub fn i2c_started(&mut self, counters: Counters) {
        if let Some(last) = self.i2c_start
            && counters.now - last.now < I2C_BACK_TO_BACK
        {
            self.i2c_costs.push(counters.busy - last.busy);
        }
        self.i2c_start = Some(counters);
    }

    pub fn transfers(&self) -> Transfers {
        Transfers {
            polled: median(&self.polled_costs),
            dma: median(&self.dma_costs),
            i2c: median(&self.i2c_costs),
        }
    }
}

fn median(samples: &[Nanos]) -> Option<Nanos> {
    let mut sorted = samples.to_vec();
    sorted.sort_unstable();
    sorted.get(sorted.len() / 2).copied()
}
