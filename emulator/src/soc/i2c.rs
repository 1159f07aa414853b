//! The I2C controller, which runs a list of up to eight commands at a time.
//!
//! On a stuck bus the list never ends, so only the firmware's own time-out gets it out.

use std::collections::VecDeque;

use tiltoy_chips::{I2cError, I2cPins, Nanos, SECOND};

use super::{Soc, interrupts::Flags};

pub const BASE: u32 = 0x1_3000;
const LOW_PERIOD: u32 = BASE;
const CONTROL: u32 = BASE + 0x04;
const STATUS: u32 = BASE + 0x08;
const FIFO_CONFIG: u32 = BASE + 0x18;
const DATA: u32 = BASE + 0x1C;
const HIGH_PERIOD: u32 = BASE + 0x38;
const CLOCK: u32 = BASE + 0x54;
const COMMANDS: std::ops::Range<u32> = BASE + 0x58..BASE + 0x78;
const BUS_CLEAR: u32 = BASE + 0x80;
pub const FLAGS: Flags = Flags {
    source: 29,
    raw: BASE + 0x20,
    clear: BASE + 0x24,
    enabled: BASE + 0x28,
    status: BASE + 0x2C,
};

const START: u32 = 1 << 5;
const SELF_CLEARING: u32 = START | 1 << 10 | 1 << 11;
const PAUSED: u32 = 1 << 3;
const COMPLETE: u32 = 1 << 7;
const NOT_ACKNOWLEDGED: u32 = 1 << 10;

const WRITE: u32 = 1;
const STOP: u32 = 2;
const READ: u32 = 3;
const END: u32 = 4;
const RESTART: u32 = 6;

#[derive(Default)]
pub struct Controller {
    outgoing: VecDeque<u8>,
    incoming: VecDeque<u8>,
    /// The address byte and what has been written after it.
    message: Vec<u8>,
    list_ends: Option<Nanos>,
}

impl Soc {
    pub(super) fn read_i2c(&mut self, address: u32) -> Option<u32> {
        let Controller { outgoing, incoming, .. } = &mut self.i2c;
        match address {
            DATA => incoming.pop_front().map(u32::from),
            STATUS => Some(1 | (incoming.len() as u32) << 8 | (outgoing.len() as u32) << 18),
            _ => None,
        }
    }

    pub(super) fn write_i2c(&mut self, address: u32, value: u32) {
        match address {
            DATA => self.i2c.outgoing.push_back(value as u8),
            FIFO_CONFIG if value & 3 << 12 != 0 => {
                self.i2c.incoming.clear();
                self.i2c.outgoing.clear();
            }
            CONTROL => {
                self.registers[address] &= !SELF_CLEARING;
                if value & START != 0 {
                    if self.i2c.message.is_empty() {
                        self.meter.i2c_started(self.now(), self.now() - self.resting);
                    }
                    let bytes: Nanos = self.commands().map(|(_, _, bytes)| bytes as Nanos).sum();
                    let span = bytes * 9 * SECOND / Nanos::from(self.routed_i2c().clock_hz);
                    self.i2c.list_ends = Some(self.now() + span);
                }
            }
            BUS_CLEAR if value & 1 == 1 => {
                self.registers[address] &= !1;
                self.i2c = Controller::default();
                self.circuit().i2c_clear_bus();
            }
            _ => {}
        }
    }

    fn routed_i2c(&self) -> I2cPins {
        let field = |address, bits| self.registers.field(address, bits);
        let period =
            field(LOW_PERIOD, 0..9) + 1 + field(HIGH_PERIOD, 0..9) + field(HIGH_PERIOD, 9..16);
        self.i2c_pins(40_000_000 / (field(CLOCK, 0..8) + 1) / period)
    }

    /// The register, operation and byte count of each command, up to the one that ends the list.
    fn commands(&self) -> impl Iterator<Item = (u32, u32, usize)> {
        let mut ended = false;
        let command =
            |at| (at, self.registers.field(at, 11..14), self.registers.field(at, 0..8) as usize);
        COMMANDS.step_by(4).map(command).take_while(move |&(_, operation, _)| {
            !std::mem::replace(&mut ended, matches!(operation, STOP | END))
        })
    }

    pub(super) fn run_i2c(&mut self) -> Option<Nanos> {
        let now = self.now();
        if self.i2c.list_ends.take_if(|&mut end| now >= end).is_some() {
            let outcome = self.run_commands();
            self.registers[FLAGS.raw] |= match outcome {
                Ok(flag) => flag,
                Err(I2cError::NoAnswer) => NOT_ACKNOWLEDGED,
                Err(I2cError::Stuck) => 0,
            };
            if outcome.is_err() {
                self.i2c.message.clear();
            }
        }
        self.i2c.list_ends
    }

    fn run_commands(&mut self) -> Result<u32, I2cError> {
        let pins = self.routed_i2c();
        self.circuit.advance_to(self.now());
        for (register, operation, length) in self.commands().collect::<Vec<_>>() {
            let Controller { outgoing, incoming, message, .. } = &mut self.i2c;
            if operation == WRITE {
                message.extend(outgoing.drain(..length.min(outgoing.len())));
            }
            let device = message.first().map_or(0, |byte| byte >> 1);
            match operation {
                WRITE => self.circuit.i2c_probe(pins, device)?,
                READ => {
                    let mut bytes = vec![0; length];
                    self.circuit.i2c_read(pins, device, &mut bytes)?;
                    incoming.extend(bytes);
                }
                RESTART | STOP => {
                    if let [_, written @ ..] = std::mem::take(message).as_slice() {
                        self.circuit.i2c_write(pins, device, written)?;
                    }
                }
                _ => {}
            }
            self.registers[register] |= 1 << 31;
            if operation == STOP {
                return Ok(COMPLETE);
            }
        }
        Ok(PAUSED)
    }
}
