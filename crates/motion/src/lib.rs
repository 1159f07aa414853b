//! Inertial samples turned into what a toy feels.
//!
//! - [`AccelOffset`] takes the accelerometer's offset off each sample.
//! - [`Tracker`] splits each sample into a [`Reading`]: which way is up, and the shake on top.
//! - [`Stillness`] says whether the toy moved at all, from the accelerometer alone.
//! - [`Gestures`] names the way that the toy is being handled.
//! - [`DoubleFlip`] is the gesture that opens a menu.
//! - [`MountingFinder`] learns from two poses how the sensor sits in the toy.
//!
//! All of them take samples at any rate, even or not, and skip those that are not numbers.
//!
//! ```
//! use glam::{Vec2, Vec3};
//! use tiltoy_core::Sample;
//! use tiltoy_motion::Tracker;
//!
//! let mut tracker = Tracker::new();
//! tracker.update(&Sample { accel_g: Vec3::X, gyro_rad_s: None, dt_s: 0.01 });
//! // The right edge is up, so things fall to the left.
//! assert_eq!(tracker.reading().gravity(), Vec2::NEG_X);
//! ```
#![no_std]

mod accel_offset;
mod double_flip;
mod fusion;
mod gestures;
mod lasting_push;
mod mounting_finder;
mod reading;
mod rocking;
mod scale_check;
mod signal;
mod stillness;
mod tracker;

pub use accel_offset::AccelOffset;
pub use double_flip::DoubleFlip;
pub use gestures::{Gesture, Gestures};
pub use mounting_finder::{MountingFinder, Pose, PoseError, solve_mounting};
pub use reading::Reading;
pub use scale_check::{ScaleCheck, WrongScale};
pub use signal::{approach, ramp};
pub use stillness::Stillness;
pub use tracker::Tracker;
