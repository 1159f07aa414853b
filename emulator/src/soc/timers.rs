//! The system timer, which tells the time, and timer group 0, which the scheduler sets alarms on.
//! Both stand still in light sleep.

use tiltoy_chips::Nanos;

use super::{Soc, interrupts::Flags, rtc};

pub const GROUP: u32 = 0x1_F000;
const CONFIG: u32 = GROUP;
const COUNT_LOW: u32 = GROUP + 0x04;
const COUNT_HIGH: u32 = GROUP + 0x08;
const UPDATE: u32 = GROUP + 0x0C;
const ALARM_LOW: u32 = GROUP + 0x10;
const ALARM_HIGH: u32 = GROUP + 0x14;
const LOAD_LOW: u32 = GROUP + 0x18;
const LOAD_HIGH: u32 = GROUP + 0x1C;
const LOAD: u32 = GROUP + 0x20;
const CALIBRATION: u32 = GROUP + 0x68;
const CALIBRATION_RESULT: u32 = GROUP + 0x6C;
pub const FLAGS: Flags = Flags {
    source: 32,
    enabled: GROUP + 0x70,
    raw: GROUP + 0x74,
    status: GROUP + 0x78,
    clear: GROUP + 0x7C,
};
/// Counting up and reloading, with the least divider.
pub const AFTER_RESET: (u32, u32) = (CONFIG, 0x6000_2000);
const USE_CRYSTAL: u32 = 9;
const ALARM_ON: u32 = 10;
const COUNTING: u32 = 31;

pub const SYSTEM: u32 = 0x2_3000;
const SYSTEM_UPDATE: u32 = SYSTEM + 0x04;
const SYSTEM_LOAD_HIGH: u32 = SYSTEM + 0x0C;
const SYSTEM_LOAD_LOW: u32 = SYSTEM + 0x10;
const SYSTEM_HIGH: u32 = SYSTEM + 0x40;
const SYSTEM_LOW: u32 = SYSTEM + 0x44;
const SYSTEM_LOAD: u32 = SYSTEM + 0x5C;

const CRYSTAL_HZ: u64 = 40_000_000;
/// Ticks in two microseconds.
const SYSTEM_RATE: u64 = 32;

/// For each counter, a moment and what it read then.
#[derive(Default)]
pub struct Timers {
    system: (Nanos, u64),
    group: (Nanos, u64),
}

impl Timers {
    pub fn starting(now: Nanos) -> Self {
        Self { system: (now, 0), group: (now, 0) }
    }

    pub fn stand_still(&mut self, span: Nanos) {
        self.system.0 += span;
        self.group.0 += span;
    }
}

impl Soc {
    /// The length of two ticks of the group's counter, which is a whole number.
    fn double_tick(&self) -> Nanos {
        let divider = match self.registers.field(CONFIG, 13..29) {
            0 => 65536,
            1 => 2,
            divider => Nanos::from(divider),
        };
        divider * if self.registers.bit(CONFIG, USE_CRYSTAL) { 50 } else { 25 }
    }

    pub(super) fn run_timer(&mut self) -> Option<Nanos> {
        if !self.registers.bit(CONFIG, COUNTING) || !self.registers.bit(CONFIG, ALARM_ON) {
            return None;
        }
        let (since, count) = self.timers.group;
        let ticks = self.registers.wide(ALARM_LOW, ALARM_HIGH).saturating_sub(count);
        let due = since.saturating_add(ticks.saturating_mul(self.double_tick()).div_ceil(2));
        if self.now() < due {
            return Some(due);
        }
        self.registers[CONFIG] &= !(1 << ALARM_ON);
        self.registers[FLAGS.raw] |= 1;
        None
    }

    pub(super) fn read_timers(&mut self, address: u32) -> Option<u32> {
        match address {
            // Updates and calibrations are done at once.
            SYSTEM_UPDATE => Some(1 << 29),
            UPDATE => Some(0),
            CALIBRATION => Some(self.registers[address] | 1 << 15),
            CALIBRATION_RESULT => {
                let source = self.registers.field(CALIBRATION, 13..15) as usize;
                let hz = [rtc::SLOW_CLOCK_HZ, 17_500_000 / 256, 32_768, 1][source];
                let cycles = u64::from(self.registers.field(CALIBRATION, 16..31));
                Some(((cycles * CRYSTAL_HZ / hz) << 7) as u32)
            }
            _ => None,
        }
    }

    pub(super) fn write_timers(&mut self, address: u32) {
        let now = self.now();
        match address {
            SYSTEM_UPDATE => {
                let (since, count) = self.timers.system;
                let count = count + now.saturating_sub(since) * SYSTEM_RATE / 2000;
                self.registers.set_wide(SYSTEM_LOW, SYSTEM_HIGH, count);
            }
            SYSTEM_LOAD => {
                self.timers.system = (now, self.registers.wide(SYSTEM_LOAD_LOW, SYSTEM_LOAD_HIGH))
            }
            UPDATE => {
                let (since, count) = self.timers.group;
                let count = count + now.saturating_sub(since) * 2 / self.double_tick();
                self.registers.set_wide(COUNT_LOW, COUNT_HIGH, count);
            }
            LOAD => self.timers.group = (now, self.registers.wide(LOAD_LOW, LOAD_HIGH)),
            _ => {}
        }
    }
}
