//! How deep each part of the liquid looks, and its colour at each depth.

pub mod swell;
pub mod tones;

pub const PIXEL: u8 = tiltoy_paint::Field::PIXEL;
/// The field's depth on the surface. It leaves room for 12 px of air and 20 px of liquid.
pub const SURFACE_DEPTH: u8 = 12 * PIXEL;
