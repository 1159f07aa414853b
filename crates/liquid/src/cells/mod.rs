//! Drops on a grid of up to 256 LEDs that are on or off. On 8x8 there are thirty.
//!
//! Drops move by falling-sand rules: straight down, else a diagonal, else sideways, each with its
//! own sideways momentum. Those rules alone can never lift a drop, so two things are added to make
//! a liquid. Pressure moves the highest drop of the pool to the lowest gap beside it. And "low" is
//! judged by a lean that swings after gravity, so the surface overshoots and sloshes back.

mod compass;
mod droplet;
mod grid;
mod shake;
mod slosh;
mod sway;
mod tank;

pub use compass::{Compass, Direction, Tilt};
pub(crate) use shake::ShakeDetector;
pub use tank::DropTank;
