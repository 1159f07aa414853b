//! What a ball is, apart from where it is.

use tiltoy_core::Rng;
use tiltoy_paint::Colour;

/// The five colours. Each has its own mark too, for those who cannot tell them apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hue {
    /// With a heart.
    Red,
    /// With a ring.
    Cyan,
    /// With a diamond.
    Magenta,
    /// With a cross.
    Yellow,
    /// With a triangle.
    Green,
}

impl Hue {
    pub(crate) const ALL: [Self; 5] =
        [Self::Red, Self::Cyan, Self::Magenta, Self::Yellow, Self::Green];

    pub(crate) fn random(rng: &mut Rng) -> Self {
        Self::ALL[rng.below(Self::ALL.len() as u32) as usize]
    }
}

/// A plain ball or a bomb.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// It pops with two others of its hue.
    Plain(Hue),
    /// It matches nothing.
    Bomb {
        /// Seconds since it was made.
        age_s: f32,
        /// Seconds until it goes off, once it is lit.
        fuse_s: Option<f32>,
    },
}

/// The flat colours of a cel-shaded ball.
pub(crate) struct Shades {
    pub body: Colour,
    pub rim: Colour,
    pub mark: Colour,
}

/// How long a lit bomb burns.
pub const FUSE_S: f32 = 2.0;

impl Kind {
    /// The name of its colour.
    pub fn colour_name(self) -> &'static str {
        match self {
            Self::Plain(Hue::Red) => "red",
            Self::Plain(Hue::Cyan) => "cyan",
            Self::Plain(Hue::Magenta) => "magenta",
            Self::Plain(Hue::Yellow) => "yellow",
            Self::Plain(Hue::Green) => "green",
            Self::Bomb { .. } => "black",
        }
    }

    pub(crate) fn is_lit(self) -> bool {
        matches!(self, Self::Bomb { fuse_s: Some(_), .. })
    }

    /// The original's pure primaries, softened so that each has a shade and a highlight. By taste.
    pub(crate) fn shades(self) -> Shades {
        let [body, rim, mark] = match self {
            Self::Plain(Hue::Red) => [0xFF4A55, 0xB81E3C, 0x8E1230],
            Self::Plain(Hue::Cyan) => [0x2FD3F5, 0x1487C0, 0x0C6499],
            Self::Plain(Hue::Magenta) => [0xE562F7, 0x9A2FC4, 0x741F9E],
            Self::Plain(Hue::Yellow) => [0xFFD83A, 0xE08E14, 0xA9640A],
            Self::Plain(Hue::Green) => [0x58E065, 0x1D9A4C, 0x127038],
            Self::Bomb { .. } => [0x30354A, 0x8A93B4, 0xE8C890],
        }
        .map(Colour::hex);
        Shades { body, rim, mark }
    }
}
