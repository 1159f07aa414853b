//! What the log says about the sensor.

use core::fmt;

use tiltoy_wiring::{Gpio, ImuPart};

/// A change in what is on the I2C bus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    /// A sensor has given its first sample.
    Found {
        /// Its family.
        part: ImuPart,
        /// Where it answers.
        address: u8,
        /// What its ID register reads.
        id: u8,
    },
    /// Something answers, but it is no sensor that we know.
    WrongId {
        /// Where it answers.
        address: u8,
        /// What the ID register reads.
        id: u8,
    },
    /// No sensor has worked since boot.
    Missing {
        /// The data pin to check.
        sda: Gpio,
        /// The clock pin to check.
        scl: Gpio,
    },
    /// The sensor that was working has stopped.
    Lost(ImuPart),
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Found { part, address, id } => {
                write!(f, "IMU: {part} at {address:#04X}, ID {id:#04X}")
            }
            Self::WrongId { address, id } => {
                write!(f, "IMU: unknown ID {id:#04X} at {address:#04X}; running without it")
            }
            Self::Missing { sda, scl } => {
                write!(f, "IMU: missing; check SDA on GPIO{sda}, SCL on GPIO{scl} and its 3V3")
            }
            Self::Lost(part) => write!(f, "IMU: lost the {part}; retrying every 2 s"),
        }
    }
}
