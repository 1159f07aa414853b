//! Bouncing balls in a handheld box, in picture pixels with y down.
//!
//! A [`World`] steps at a fixed rate, within [`Walls`] that follow the glass. Each substep finds
//! the pairs that are about to touch, solves their speeds starting from the last substep's answer,
//! moves the balls, and only then adds bounce and separates any overlap. Separating moves balls
//! without speeding them up, so neither a crowded spawn nor a pressing finger can scatter a pile.
//!
//! The interface is in floats, but the solver works in fixed point, since the ESP32-C3 has no FPU.
//!
//! [`Pull`] turns tilt and shake into one acceleration, and [`math`] has quick roots of floats; the
//! liquids use both.
#![no_std]

mod ball;
mod body;
mod contacts;
mod drawn;
mod grid;
pub mod math;
mod pull;
mod rest;
mod sizes;
pub mod tuning;
mod units;
mod walls;
mod world;

pub use ball::{Ball, Id, Impact, Squash};
pub use pull::Pull;
pub use sizes::{area_share, radius_to_fit, varied_radius_to_fit};
pub use walls::Walls;
pub use world::World;
