//! The colours and the ways of each liquid. All are chosen by eye.

use tiltoy_liquid::particles::{Material, Tones};
use tiltoy_paint::{Colour, Fixed};

/// All that sets one liquid apart.
pub struct Style {
    pub tones: Tones,
    pub material: Material,
    /// The pace of its swell and its bubbles, as a share of water's.
    pub pace: Fixed,
    /// The radius of its largest bubbles.
    pub bubble_px: Fixed,
    /// The share of the duck's speed through it that is lost in a second.
    pub drag_per_s: Fixed,
    pub pitch_percent: u16,
}

const WATER: Style = Style {
    tones: tones([0xE0F8FF, 0x48C8F8, 0x1890F0, 0x1068D8]),
    material: Material::WATER,
    pace: Fixed::ONE,
    bubble_px: Fixed::new(4.5),
    drag_per_s: Fixed::new(6.0),
    pitch_percent: 100,
};

const LAVA: Style = Style {
    tones: tones([0xFFE878, 0xFF9420, 0xF05018, 0xC02818]),
    material: Material::LAVA,
    pace: Fixed::new(0.4),
    bubble_px: Fixed::new(7.5),
    drag_per_s: Fixed::new(11.0),
    pitch_percent: 50,
};

const SLIME: Style = Style {
    tones: tones([0xE8FFB0, 0x98F040, 0x48C838, 0x209840]),
    material: Material::SLIME,
    pace: Fixed::new(0.6),
    bubble_px: Fixed::new(6.0),
    drag_per_s: Fixed::new(8.0),
    pitch_percent: 70,
};

/// One for each word of the setting.
pub static STYLES: [Style; 3] = [WATER, LAVA, SLIME];

const fn tones([foam, shallows, middle, deep]: [u32; 4]) -> Tones {
    Tones {
        foam: Colour::hex(foam),
        shallows: Colour::hex(shallows),
        middle: Colour::hex(middle),
        deep: Colour::hex(deep),
    }
}
