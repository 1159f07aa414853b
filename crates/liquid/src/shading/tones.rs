//! The liquid's colours, and the depth at which each begins.

use tiltoy_paint::{Bands, Colour, Fixed};

use super::{PIXEL, SURFACE_DEPTH};

/// The foam begins a pixel early, to make up for what smoothing shaves off thin sheets.
const FOAM_DEPTH: u8 = SURFACE_DEPTH - PIXEL;
const SHALLOWS_DEPTH: u8 = SURFACE_DEPTH + 2 * PIXEL;
pub const MIDDLE_DEPTH: u8 = SURFACE_DEPTH + 9 * PIXEL;
pub const DEEP_DEPTH: u8 = SURFACE_DEPTH + 15 * PIXEL;

/// The flat colours of a liquid, from its surface inward.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tones {
    /// A thin line along the surface.
    pub foam: Colour,
    /// A band under that.
    pub shallows: Colour,
    /// The upper half of a calm pool.
    pub middle: Colour,
    /// All the rest.
    pub deep: Colour,
}

impl Tones {
    /// The colours `share` (0 to 1) of the way to `other`.
    pub fn mix(&self, other: &Self, share: Fixed) -> Self {
        Self {
            foam: self.foam.mix(other.foam, share),
            shallows: self.shallows.mix(other.shallows, share),
            middle: self.middle.mix(other.middle, share),
            deep: self.deep.mix(other.deep, share),
        }
    }

    /// Moving liquid goes without the middle tone, since each edge between two takes time to paint.
    pub(crate) fn bands(&self, is_calm: bool) -> Bands {
        [
            (FOAM_DEPTH, self.foam),
            (SHALLOWS_DEPTH, self.shallows),
            (MIDDLE_DEPTH, self.middle),
            (if is_calm { DEEP_DEPTH } else { MIDDLE_DEPTH }, self.deep),
        ]
    }

    /// The radius in pixels and the colour of a drop of spray. Chosen by eye.
    pub(crate) fn drop(&self, index: usize) -> (Fixed, Colour) {
        match index % 3 {
            0 => (Fixed::new(2.0), self.foam),
            1 => (Fixed::new(3.4), self.shallows),
            _ => (Fixed::new(2.6), self.shallows),
        }
    }
}
