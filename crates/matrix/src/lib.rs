//! The matrix: a tank of liquid on 8x8 LEDs.
//!
//! [`Toy`] is its whole life, as plain synchronous code. [`run`] is the thin loop that puts it on
//! real or modelled chips. Nothing is stored, so every power-on is the same.
#![no_std]

mod device;
mod pictures;
mod toy;

pub use device::{Hardware, run};
pub use toy::Toy;
