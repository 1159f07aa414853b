//! Two liquids in a handheld tank: [`cells`] for 8x8 LEDs.
#![no_std]

pub mod cells;
