//! The always-on domain: its clock, sleep, and the watchdog.

use std::ops::Range;

use tiltoy_chips::{Nanos, Processor, SECOND};

use super::{
    Reset, Soc,
    chip::Page,
    gpio,
    interrupts::{Flags, Source},
};

pub const BASE: u32 = Page::Rtc.base();
pub const WAKE_LOW: u32 = BASE + 0x04;
const WAKE_HIGH: u32 = BASE + 0x08;
pub const TIME_UPDATE: u32 = BASE + 0x0C;
const TIME_LOW: u32 = BASE + 0x10;
const TIME_HIGH: u32 = BASE + 0x14;
pub const STATE: u32 = BASE + 0x18;
pub const DIGITAL_POWER: u32 = BASE + 0x88;
pub const WATCHDOG_CONFIG: u32 = BASE + 0x90;
const WATCHDOG_TIMEOUT: u32 = BASE + 0x94;
const WATCHDOG_FEED: u32 = BASE + 0xA4;
pub const FLAGS: Flags = Flags {
    source: Source::Rtc,
    enabled: BASE + 0x40,
    raw: BASE + 0x44,
    status: BASE + 0x48,
    clear: BASE + 0x4C,
};

const SLEEP: u32 = 31;
const POWER_DOWN_IN_SLEEP: u32 = 31;
const WATCHDOG_ON: u32 = 31;
const WATCHDOG_PAUSES_IN_SLEEP: u32 = 9;
const WATCHDOG_ACTION: Range<u32> = 28..31;
const RESET_CORE: u32 = 3;
const RESET_SYSTEM: u32 = 4;
/// The clock has 48 bits.
const TICKS_MASK: u64 = (1 << 48) - 1;

pub const SLOW_CLOCK_HZ: u64 = 136_000;

#[derive(Default)]
pub struct Rtc {
    watchdog_fed: Nanos,
}

fn duration_of(ticks: u64) -> Nanos {
    (u128::from(ticks) * u128::from(SECOND)).div_ceil(SLOW_CLOCK_HZ.into()) as Nanos
}

impl Soc {
    pub(super) fn watchdog_deadline(&self) -> Option<Nanos> {
        if !self.registers.bit(WATCHDOG_CONFIG, WATCHDOG_ON) || self.reset_due.is_some() {
            return None;
        }
        // The first stage counts pairs of ticks.
        let ticks = 2 * u64::from(self.registers[WATCHDOG_TIMEOUT]);
        Some(self.rtc.watchdog_fed + duration_of(ticks))
    }

    pub(super) fn update_watchdog(&mut self) {
        if !self.has_passed(self.watchdog_deadline()) {
            return;
        }
        match self.registers.field(WATCHDOG_CONFIG, WATCHDOG_ACTION) {
            RESET_CORE => self.reset_at_once(Reset::CoreWatchdog),
            RESET_SYSTEM => self.reset_at_once(Reset::Watchdog),
            _ => self.fail("the watchdog is not set to restart the chip".into()),
        }
    }

    /// The main loop feeds the watchdog once in each turn. By then the matrix has sent its picture.
    fn feed_watchdog(&mut self) {
        self.rtc.watchdog_fed = self.now();
        if self.is_display_idle() {
            self.meter.discard_frame();
        } else if self.circuit.wiring().leds().is_some() {
            self.meter.frame_arrived(self.counters());
        }
    }

    pub(super) fn write_rtc(&mut self, address: u32, value: u32) {
        match address {
            TIME_UPDATE => {
                let ticks = self.now() / 1000 * SLOW_CLOCK_HZ / 1_000_000;
                self.registers.set_wide(TIME_LOW, TIME_HIGH, ticks);
            }
            WATCHDOG_CONFIG => self.rtc.watchdog_fed = self.now(),
            WATCHDOG_FEED => self.feed_watchdog(),
            STATE if value >> SLEEP == 1 => self.sleep(),
            _ if gpio::HOLD_REGISTERS.contains(&address) => self.drive_pads(u32::MAX),
            _ => {}
        }
    }

    fn sleep(&mut self) {
        self.registers[STATE] &= !(1 << SLEEP);
        let wake = duration_of(self.registers.wide(WAKE_LOW, WAKE_HIGH) & TICKS_MASK);
        if wake < self.now() {
            self.fail("sleep with its alarm in the past".into());
        } else if self.spi.is_some() {
            self.fail("sleep during an SPI transfer".into());
        } else if self.is_adc_forced_on() {
            self.fail("sleep with the ADC forced on".into());
        } else if self.registers.bit(DIGITAL_POWER, POWER_DOWN_IN_SLEEP) {
            self.deep_sleep(wake);
        } else {
            self.light_sleep(wake);
        }
    }

    fn deep_sleep(&mut self, wake: Nanos) {
        if !self.registers.bit(WATCHDOG_CONFIG, WATCHDOG_ON) {
            return self.fail("no watchdog guards the way into deep sleep".into());
        }
        if !self.registers.bit(WATCHDOG_CONFIG, WATCHDOG_PAUSES_IN_SLEEP) {
            return self.fail("the watchdog would end this deep sleep".into());
        }
        self.float_pads_for_deep_sleep();
        self.reset_due = Some(Reset::DeepSleep);
        self.pause_until(wake, Processor::DeepSleep);
    }

    fn light_sleep(&mut self, wake: Nanos) {
        let duration = wake - self.now();
        self.timers.stop_for(duration);
        if self.registers.bit(WATCHDOG_CONFIG, WATCHDOG_PAUSES_IN_SLEEP) {
            self.rtc.watchdog_fed += duration;
        }
        self.registers[FLAGS.raw] |= self.chip.woke;
        self.pause_until(wake, Processor::LightSleep);
    }
}
