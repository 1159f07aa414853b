//! What both toys do about their cell: gauge it, and sleep when they may.
#![no_std]

mod gauge;
mod pace;

pub use gauge::{Charge, Gauge, percent_at};
pub use pace::{Pace, nap_until};
