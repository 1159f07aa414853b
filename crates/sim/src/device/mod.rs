//! The simulator's stand-in for `firmware/`: it hands the run loops their hardware.

mod boot;
mod ports;
mod probe;
mod processor;

pub use boot::power_on;
pub use probe::Probe;
