//! Two liquids in a handheld tank: [`cells`] for 8x8 LEDs, and [`particles`] for a colour screen.
#![no_std]

pub mod cells;
pub mod particles;
