//! What survives a restart.

use glam::Vec3;
use tiltoy_apps::{Bests, Mode, Settings};
use tiltoy_core::Mounting;

use crate::{Bonds, Calibration, orientation::turned};

/// All that is kept.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Saved {
    /// The best score of each mode.
    pub bests: Bests,
    /// The mode to start in; `None` until the user has chosen one.
    pub mode: Option<Mode>,
    /// `None` until the user has calibrated; the board file's orientation holds until then.
    pub calibration: Option<Calibration>,
    /// The menu's choices.
    pub settings: Settings,
    /// What the toy has learned of its motion sensor.
    pub offsets: SensorOffsets,
    /// Where the sensor's own axes point, once the toy has been shown. It overrules the board file.
    pub mounting: Option<Mounting>,
    /// Whether the user has answered the offer to learn that.
    pub was_mounting_offered: bool,
    /// Whether Bluetooth was left on.
    pub is_radio_on: bool,
    /// The remotes that may connect.
    pub bonds: Bonds,
}

/// The errors of this toy's motion sensor, in the picture's axes. Zero until they are known.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SensorOffsets {
    /// What the gyro reads at rest.
    pub gyro_rad_s: Vec3,
    /// What the accelerometer reads in free fall.
    pub accel_g: Vec3,
    /// The mounting that turned them into the picture's axes. If it is not known, it is taken to be
    /// the one in force.
    pub mounting: Option<Mounting>,
}

impl SensorOffsets {
    /// The same offsets, marked as found with this mounting. Zero needs no mark, and so no save.
    pub(crate) fn found_with(self, mounting: Mounting) -> Self {
        let are_known = self.gyro_rad_s != Vec3::ZERO || self.accel_g != Vec3::ZERO;
        Self { mounting: are_known.then_some(mounting), ..self }
    }

    /// The same errors of the chip, as they appear with another mounting.
    pub(crate) fn for_mounting(self, mounting: Mounting) -> Self {
        let change = self.mounting.unwrap_or(mounting).inverse().then(mounting);
        Self {
            gyro_rad_s: turned(self.gyro_rad_s, change),
            accel_g: turned(self.accel_g, change),
            mounting: Some(mounting),
        }
    }
}
