//! The colours that the eyes can be set to, and those of everything around them.

use tiltoy_paint::{Colour, Fixed};

/// A setting for the eyes' colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EyeColour {
    /// One lower-case word.
    pub name: &'static str,
    /// The colour to draw with.
    pub colour: Colour,
}

impl EyeColour {
    /// Every setting. The first, the original's green made brighter, is the default.
    pub const ALL: [Self; 8] = [
        Self::new("mint", 0x38F0B0),
        Self::new("cyan", 0x30DCFF),
        Self::new("blue", 0x6C9CFF),
        Self::new("violet", 0xB88CFF),
        Self::new("pink", 0xFF9CD0),
        Self::new("amber", 0xFFB830),
        Self::new("lime", 0xB0F040),
        Self::new("white", 0xE8F0F8),
    ];

    const fn new(name: &'static str, rgb: u32) -> Self {
        Self { name, colour: Colour::hex(rgb) }
    }

    /// Their names, in the same order.
    pub const NAMES: [&str; Self::ALL.len()] = {
        let mut names = [""; _];
        let mut index = 0;
        while index < names.len() {
            names[index] = Self::ALL[index].name;
            index += 1;
        }
        names
    };
}

pub(crate) const RED: Colour = Colour::hex(0xFF3830);
pub(crate) const ORANGE: Colour = Colour::hex(0xFF9828);
pub(crate) const COLD: Colour = Colour::hex(0x5888FF);
pub(crate) const SICK: Colour = Colour::hex(0xB8C828);
pub(crate) const ROSE: Colour = Colour::hex(0xFF6090);
pub(crate) const HEART: Colour = Colour::hex(0xF82060);
pub(crate) const GOLD: Colour = Colour::hex(0xFFE040);
pub(crate) const WATER: Colour = Colour::hex(0x90D8FF);
pub(crate) const VIOLET: Colour = Colour::hex(0xA870F8);
pub(crate) const LEAF: Colour = Colour::hex(0x50C848);
pub(crate) const WOOD: Colour = Colour::hex(0xC07840);
pub(crate) const GREY: Colour = Colour::hex(0x8890B0);
/// Shadows lean to blue, which looks richer than grey.
pub(crate) const SHADOW: Colour = Colour::hex(0x001030);

/// `share` of the way to red. Green mixed straight with red is brown, so it goes through orange.
pub(crate) fn heated(colour: Colour, share: Fixed) -> Colour {
    colour.mix(ORANGE, 2.0 * share).mix(RED, 2.0 * share - 1.0)
}
