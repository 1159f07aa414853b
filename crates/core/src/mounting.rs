//! The 24 ways in which a sensor can sit squarely in the toy.

use core::{fmt, ops::Neg};

use serde::{Deserialize, Serialize};
use strum::{VariantArray, VariantNames};

use crate::{Named, serde_by_name};

/// A direction, as someone who looks at the picture names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Side {
    /// The picture's +x.
    Right,
    /// The picture's -x.
    Left,
    /// The picture's +y.
    Top,
    /// The picture's -y.
    Bottom,
    /// Out of the glass, +z.
    Front,
    /// Into the glass, -z.
    Back,
}

serde_by_name!(Side);

// The sides are declared axis by axis, the positive one first.
impl Side {
    /// The side at one end of x (0), y (1) or z (2).
    pub fn along(axis: usize, is_negative: bool) -> Self {
        Self::ALL[2 * axis + usize::from(is_negative)]
    }

    /// Whether it is the front or the back.
    pub fn is_through_glass(self) -> bool {
        matches!(self, Self::Front | Self::Back)
    }

    fn axis(self) -> usize {
        self as usize / 2
    }

    fn is_negative(self) -> bool {
        self as usize % 2 == 1
    }

    fn signed<T: Neg<Output = T>>(self, value: T) -> T {
        if self.is_negative() { -value } else { value }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Where the sensor's x, y and z point. Written as x and y alone, since z follows from them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "[Side; 2]", into = "[Side; 2]")]
pub struct Mounting([Side; 3]);

impl Mounting {
    /// The sensor's axes are the picture's.
    pub const ALIGNED: Self = Self([Side::Right, Side::Top, Side::Front]);

    /// The mounting with these x and y, if they are at right angles.
    pub fn new(x: Side, y: Side) -> Option<Self> {
        if x.axis() == y.axis() {
            return None;
        }
        // z is the cross product of x and y: the third axis, positive if they come in cyclic order.
        let z_axis = 3 - x.axis() - y.axis();
        let is_cyclic = (x.axis() + 1) % 3 == y.axis();
        let z_is_negative = x.is_negative() ^ y.is_negative() ^ !is_cyclic;
        Some(Self([x, y, Side::along(z_axis, z_is_negative)]))
    }

    /// All 24.
    pub fn all() -> impl Iterator<Item = Self> {
        Side::ALL.iter().flat_map(|&x| Side::ALL.iter().filter_map(move |&y| Self::new(x, y)))
    }

    /// Where x, y and z point.
    pub fn sides(self) -> [Side; 3] {
        self.0
    }

    /// Whether the sensor lies parallel to the glass, and not on its edge.
    pub fn is_flat(self) -> bool {
        self.0[2].is_through_glass()
    }

    /// A vector in the sensor's axes, in the picture's.
    pub fn to_picture<T: Copy + Neg<Output = T>>(self, chip: [T; 3]) -> [T; 3] {
        let mut picture = chip;
        for (side, value) in self.0.into_iter().zip(chip) {
            picture[side.axis()] = side.signed(value);
        }
        picture
    }

    /// A vector in the picture's axes, in the sensor's.
    pub fn to_chip<T: Copy + Neg<Output = T>>(self, picture: [T; 3]) -> [T; 3] {
        self.0.map(|side| side.signed(picture[side.axis()]))
    }

    /// Where the sensor's axes point, if those that this mounting takes for the picture's are
    /// themselves mounted as `correction` says.
    pub fn then(self, correction: Self) -> Self {
        Self(self.0.map(|side| {
            let corrected = correction.0[side.axis()];
            Side::along(corrected.axis(), corrected.is_negative() ^ side.is_negative())
        }))
    }

    /// The mounting that undoes this one.
    pub fn inverse(self) -> Self {
        let mut sides = self.0;
        for (axis, side) in self.0.into_iter().enumerate() {
            sides[side.axis()] = Side::along(axis, side.is_negative());
        }
        Self(sides)
    }
}

impl TryFrom<[Side; 2]> for Mounting {
    type Error = &'static str;

    fn try_from([x, y]: [Side; 2]) -> Result<Self, Self::Error> {
        Self::new(x, y).ok_or("the sensor's x and y must be at right angles")
    }
}

impl From<Mounting> for [Side; 2] {
    fn from(Mounting([x, y, _]): Mounting) -> Self {
        [x, y]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn there_are_24_and_each_is_a_rotation() {
        assert_eq!(Mounting::all().count(), 24);
        for mounting in Mounting::all() {
            let [x, y, z] = [[1, 0, 0], [0, 1, 0], [0, 0, 1]].map(|v| mounting.to_picture(v));
            let cross = [1, 2, 0].map(|i| x[i] * y[(i + 1) % 3] - x[(i + 1) % 3] * y[i]);
            assert_eq!(cross, z, "{mounting:?}");
            assert_eq!(mounting.to_chip(mounting.to_picture([1, 2, 3])), [1, 2, 3]);
        }
    }

    #[test]
    fn mountings_chain_and_undo() {
        for first in Mounting::all() {
            assert_eq!(first.then(first.inverse()), Mounting::ALIGNED);
            for second in Mounting::all() {
                let in_turn = second.to_picture(first.to_picture([1, 2, 3]));
                assert_eq!(first.then(second).to_picture([1, 2, 3]), in_turn);
            }
        }
    }
}
