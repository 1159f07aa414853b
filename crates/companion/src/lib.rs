//! The companion: a touch screen with balls, a match-3 game, a face and a liquid.
//!
//! [`Toy`] is all of its behaviour, as plain synchronous code: samples, touches and commands go in,
//! and a scene comes out. [`device`] has the two thin async tasks that put it on real or modelled
//! chips. [`saved`] is what survives a restart.
#![no_std]

mod balls;
pub mod device;
mod game;
mod puppet;
mod sandbox;
pub mod saved;
mod touch;
mod toy;
mod ui;
mod wakefulness;

pub use balls::{Hue, Kind};
pub use game::Game;
pub use touch::Calibration;
pub use toy::{Limits, Playthings, Start, Toy, Vitals};
use wakefulness::Wakefulness;
