//! The I2C bus, one message at a time. The caller adds the time: nine clocks for each byte.

use tiltoy_board::Gpio;

use super::Circuit;
use crate::Fault;

/// Where the processor has routed its I2C controller, and how fast that runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct I2cPins {
    /// Data.
    pub sda: Gpio,
    /// Clock.
    pub scl: Gpio,
    /// The clock's rate.
    pub clock_hz: u32,
}

/// Why a message did not get through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum I2cError {
    /// Nothing acknowledged the address.
    NoAnswer,
    /// SDA is held low, so the controller can only time out.
    Stuck,
}

/// What can answer on the bus.
enum Target {
    Imu,
    Touch,
}

impl Circuit {
    /// Whether a message to this address would get through now.
    pub fn i2c_probe(&mut self, pins: I2cPins, address: u8) -> Result<(), I2cError> {
        self.i2c_target(pins, address).map(drop)
    }

    fn i2c_target(&mut self, pins: I2cPins, address: u8) -> Result<Target, I2cError> {
        if pins.sda != self.wiring.imu.sda || pins.scl != self.wiring.imu.scl {
            return Err(I2cError::NoAnswer);
        }
        if self.has(Fault::I2cStuck) || self.has(Fault::I2cGlitch) {
            return Err(I2cError::Stuck);
        }
        let now = self.now;
        let imu_answers = !self.has(Fault::ImuUnplugged)
            && self.imu.answers(now, address)
            && self.imu.accepts_clock(now, pins.clock_hz);
        if imu_answers {
            return Ok(Target::Imu);
        }
        let touch_answers = self.display_has_power()
            && self.cst816().is_some_and(|chip| chip.answers(now, address, pins.clock_hz));
        if touch_answers { Ok(Target::Touch) } else { Err(I2cError::NoAnswer) }
    }

    /// A whole write, whose last byte ends now.
    pub fn i2c_write(&mut self, pins: I2cPins, address: u8, bytes: &[u8]) -> Result<(), I2cError> {
        let now = self.now;
        match self.i2c_target(pins, address)? {
            Target::Imu => self.imu.write(now, bytes),
            Target::Touch => self.cst816().into_iter().for_each(|chip| chip.write(now, bytes)),
        }
        if bytes.len() > 1 {
            self.parts_ma = None;
        }
        Ok(())
    }

    /// A read, or the next part of one.
    pub fn i2c_read(
        &mut self,
        pins: I2cPins,
        address: u8,
        bytes: &mut [u8],
    ) -> Result<(), I2cError> {
        let now = self.now;
        match self.i2c_target(pins, address)? {
            Target::Imu => self.imu.read(now, bytes),
            Target::Touch => self.cst816().into_iter().for_each(|chip| chip.read(now, bytes)),
        }
        Ok(())
    }

    /// Nine clocks and a stop, which free a sensor that was caught in the middle of a byte.
    pub fn i2c_clear_bus(&mut self) {
        self.clear(Fault::I2cGlitch);
    }
}
