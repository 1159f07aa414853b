//! Where a shell's touches come from.

use embedded_hal_async::i2c::I2c;
use tiltoy_core::{Contact, Micros};
use tiltoy_shell::Health;

use crate::Log;

/// A touch screen.
pub trait Pointer {
    /// Begins a poll, if that can go on while the motion sensor is read.
    fn request(&mut self);

    /// The latest poll. A controller on the motion sensor's bus is polled now.
    async fn poll(&mut self, i2c: &mut impl I2c, now: Micros, log: &mut impl Log) -> Contact;

    /// Whether its controller answers.
    fn health(&self) -> Health;

    /// Leaves it asleep.
    async fn suspend(&mut self, i2c: &mut impl I2c);
}

/// That of a toy which can have none.
pub struct NoPointer;

impl Pointer for NoPointer {
    fn request(&mut self) {}

    async fn poll(&mut self, _: &mut impl I2c, _now: Micros, _: &mut impl Log) -> Contact {
        Contact::Released
    }

    fn health(&self) -> Health {
        Health::None
    }

    async fn suspend(&mut self, _: &mut impl I2c) {}
}
