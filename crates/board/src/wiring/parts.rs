//! The pins and settings of the parts besides the display.

use core::fmt;

use serde::{Deserialize, Serialize};
use strum::{VariantArray, VariantNames};

use super::{Gpio, Mounting, serde_by_name};

/// The motion sensor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ImuWiring {
    /// The part that is expected. Firmware takes whichever supported one answers.
    pub part: ImuPart,
    /// The I2C clock.
    pub clock_hz: u32,
    /// I2C data.
    pub sda: Gpio,
    /// I2C clock.
    pub scl: Gpio,
    /// Where its axes point.
    pub mounting: Mounting,
    /// Whether anyone has checked that. If not, the toy offers to find out.
    pub is_mounting_sure: bool,
    /// Whether it is soldered to a ready-made board, and so cannot stand on its edge.
    pub is_built_in: bool,
}

/// The supported motion sensors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum ImuPart {
    /// Bosch BMI160.
    Bmi160,
    /// InvenSense MPU6050, and the relatives sold in its place.
    Mpu6050,
    /// QST QMI8658.
    Qmi8658,
}

serde_by_name!(ImuPart);

impl fmt::Display for ImuPart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Bmi160 => "BMI160",
            Self::Mpu6050 => "MPU6050",
            Self::Qmi8658 => "QMI8658",
        })
    }
}

/// The resistor divider that senses the cell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct BatteryWiring {
    /// The ADC pin.
    pub pin: Gpio,
    /// Cell volts over pin volts.
    pub divider: f32,
    /// What a multimeter reads over what the toy reads untrimmed.
    pub trim: f32,
}

impl BatteryWiring {
    /// The cell's voltage for a reading of the pin.
    pub fn cell_volts(&self, pin_mv: u16) -> f32 {
        f32::from(pin_mv) * 1e-3 * self.divider * self.trim
    }
}

/// A switch that the toy holds closed itself, to stay on its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PowerWiring {
    /// High keeps the cell connected. Low or undriven cuts it off.
    pub latch: Gpio,
    /// Low while the key that switched the toy on is pressed.
    pub key: Option<Gpio>,
}

/// How the console reaches a computer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Console {
    /// By the processor's own USB port.
    #[default]
    Usb,
    /// By UART0, through a bridge chip.
    Uart,
}

serde_by_name!(Console);
