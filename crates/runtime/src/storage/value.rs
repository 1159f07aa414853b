//! The single values that saved data is stored as.

use glam::Vec3;
use serde::{Deserialize, Serialize};
use tiltoy_apps::{Mode, Setting};
use tiltoy_core::{Mounting, Named};
use tiltoy_shell::{Bond, Calibration, Saved};

/// Further than any sensor that the toys can use is off, in g or in rad/s.
const MAX_OFFSET: f32 = 1.0;
/// A setting's first byte is this plus its id. It leaves room for the list of values to grow.
const FIRST_SETTING_TAG: u8 = 64;

/// One value, as postcard encodes it: its place in this list, then its fields. Toys hold these, so
/// none is ever changed or moved, and a new one goes at the end. Those named `Old` are only read.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Value {
    OldRecord(u32),
    /// The matrix by columns, then the offset.
    Calibration([f32; 6]),
    OldBrightness(u8),
    OldBalls(u8),
    OldSize(u8),
    OldEyes(u8),
    GyroOffset([f32; 3]),
    AccelOffset([f32; 3]),
    /// The mounting that gave the two offsets their axes.
    OffsetMounting(Option<Mounting>),
    /// Where the motion sensor's own x and y point.
    Mounting(Mounting),
    /// The user has answered the offer to learn the mounting.
    MountingOffered,
    /// The start of its name, padded with zeros.
    OldMode([u8; 6]),
    OldMazeBest(u16),
    OldLaserBest(u16),
    OldVolume(u8),
    OldKeepLit(u8),
    OldStatusBar(u8),
    OldLiquid(u8),
    OldFill(u8),
    RadioOn(bool),
    /// A place in the list of paired remotes, and what it holds.
    Bond(u8, Option<StoredBond>),
    /// A mode's id, and its best score.
    Best(u8, u32),
    /// The id of the mode to start in.
    Mode(u8),
    /// A setting's id, and its value. The id stands for its place in this list, which saves a byte
    /// and so the flash's wear.
    #[serde(skip)]
    Setting(u8, u8),
}

/// A [`Bond`] as it is stored.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct StoredBond(#[serde(with = "BondFields")] Bond);

#[derive(Serialize, Deserialize)]
#[serde(remote = "Bond")]
struct BondFields {
    address: [u8; 6],
    is_address_random: bool,
    long_term_key: [u8; 16],
    identity_key: [u8; 16],
}

impl Value {
    pub fn encode(self, buffer: &mut [u8]) -> postcard::Result<&mut [u8]> {
        match self {
            Self::Setting(id, value) => {
                postcard::to_slice(&[FIRST_SETTING_TAG + id, value], buffer)
            }
            _ => postcard::to_slice(&self, buffer),
        }
    }

    /// The first value in these bytes, and the bytes after it.
    pub fn decode(bytes: &[u8]) -> postcard::Result<(Self, &[u8])> {
        match *bytes {
            [tag @ FIRST_SETTING_TAG..=u8::MAX, value, ref rest @ ..] => {
                Ok((Self::Setting(tag - FIRST_SETTING_TAG, value), rest))
            }
            _ => postcard::take_from_bytes(bytes),
        }
    }

    pub fn best(mode: Mode, score: u32) -> Self {
        Self::Best(mode.row().id, score)
    }

    fn setting(setting: Setting, value: u8) -> Self {
        Self::Setting(setting.row().id, value)
    }

    /// Every value that `saved` has.
    pub fn all_of(saved: &Saved) -> impl Iterator<Item = Self> + Clone {
        let settings = Setting::ALL.iter().map(|&it| Self::setting(it, saved.settings.get(it)));
        let bests = Mode::ALL.iter().map(|&mode| Self::best(mode, saved.bests[mode]));
        let bonds = (0..).zip(&saved.bonds.0);
        let others = [
            saved.mode.map(|mode| Self::Mode(mode.row().id)),
            saved.calibration.map(Calibration::to_numbers).map(Self::Calibration),
            Some(Self::GyroOffset(saved.offsets.gyro_rad_s.into())),
            Some(Self::AccelOffset(saved.offsets.accel_g.into())),
            Some(Self::OffsetMounting(saved.offsets.mounting)),
            saved.mounting.map(Self::Mounting),
            saved.was_mounting_offered.then_some(Self::MountingOffered),
            Some(Self::RadioOn(saved.is_radio_on)),
        ];
        settings
            .chain(bests)
            .chain(others.into_iter().flatten())
            .chain(bonds.map(|(place, bond)| Self::Bond(place, bond.map(StoredBond))))
    }

    /// A value of format 1 or 2, as it is stored now.
    pub fn upgraded(self) -> Self {
        match self {
            Self::OldRecord(score) => Self::best(Mode::Game, score),
            Self::OldMazeBest(score) => Self::best(Mode::Maze, score.into()),
            Self::OldLaserBest(score) => Self::best(Mode::Eyes, score.into()),
            Self::OldBrightness(value) => Self::setting(Setting::Brightness, value),
            Self::OldBalls(value) => Self::setting(Setting::Balls, value),
            Self::OldSize(value) => Self::setting(Setting::BallSize, value),
            Self::OldEyes(value) => Self::setting(Setting::Eyes, value),
            Self::OldVolume(value) => Self::setting(Setting::Volume, value),
            Self::OldKeepLit(value) => Self::setting(Setting::KeepLit, value),
            Self::OldStatusBar(value) => Self::setting(Setting::StatusBar, value),
            Self::OldLiquid(value) => Self::setting(Setting::Liquid, value),
            Self::OldFill(value) => Self::setting(Setting::Fill, value),
            Self::OldMode(name) => {
                // The first letters of format 2's modes, in the order of their ids.
                let id = b"gsmel".iter().position(|&letter| letter == name[0]);
                id.map_or(self, |id| Self::Mode(id as u8))
            }
            _ => self,
        }
    }

    /// Puts this value into `saved`, unless it is one that no toy could have.
    pub fn apply(self, saved: &mut Saved) {
        let is_offset = |axes: [f32; 3]| axes.iter().all(|axis| axis.abs() < MAX_OFFSET);
        match self {
            Self::Calibration(numbers) => saved.calibration = Calibration::from_numbers(numbers),
            Self::Setting(id, value) => {
                if let Some(&setting) = Setting::ALL.iter().find(|it| it.row().id == id) {
                    saved.settings.set(setting, value);
                }
            }
            Self::Best(id, score) if let Some(mode) = Mode::from_id(id) => {
                saved.bests[mode] = score
            }
            Self::Mode(id) => saved.mode = Mode::from_id(id),
            Self::GyroOffset(axes) if is_offset(axes) => {
                saved.offsets.gyro_rad_s = Vec3::from(axes)
            }
            Self::AccelOffset(axes) if is_offset(axes) => saved.offsets.accel_g = Vec3::from(axes),
            Self::OffsetMounting(mounting) => saved.offsets.mounting = mounting,
            Self::Mounting(mounting) => saved.mounting = Some(mounting),
            Self::MountingOffered => saved.was_mounting_offered = true,
            Self::RadioOn(is_on) => saved.is_radio_on = is_on,
            Self::Bond(place, stored) => {
                if let Some(slot) = saved.bonds.0.get_mut(usize::from(place)) {
                    *slot = stored.map(|StoredBond(bond)| bond);
                }
            }
            _ => {}
        }
    }
}
