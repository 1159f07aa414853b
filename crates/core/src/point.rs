//! A place or a size in fixed point.

use core::ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use glam::{Vec2, vec2};

use crate::Fixed;

/// Two [`Fixed`] numbers. Operators work on each axis alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    /// To the right.
    pub x: Fixed,
    /// Down.
    pub y: Fixed,
}

/// A point from two floats, for constants.
#[inline]
pub const fn point(x: f32, y: f32) -> Point {
    Point { x: Fixed::new(x), y: Fixed::new(y) }
}

impl Point {
    /// The origin.
    pub const ZERO: Self = point(0.0, 0.0);
    /// One on both axes.
    pub const ONE: Self = point(1.0, 1.0);

    /// A point from two numbers of either kind.
    #[inline]
    pub fn new(x: impl Into<Fixed>, y: impl Into<Fixed>) -> Self {
        Self { x: x.into(), y: y.into() }
    }

    /// The same number on both axes.
    #[inline]
    pub fn splat(both: impl Into<Fixed>) -> Self {
        let both = both.into();
        Self { x: both, y: both }
    }

    /// The unit vector this many whole turns from the x axis, towards the y axis.
    pub fn from_turns(turns: Fixed) -> Self {
        Self { x: turns.cos_turns(), y: turns.sin_turns() }
    }

    /// The nearest vector of floats.
    pub fn to_vec2(self) -> Vec2 {
        vec2(self.x.to_f32(), self.y.to_f32())
    }

    /// Its distance from the origin, to 15 significant bits.
    #[inline(never)]
    pub fn length(self) -> Fixed {
        let mut x = self.x.0.unsigned_abs();
        let mut y = self.y.0.unsigned_abs();
        // Without their low bits, the squares add up within a word.
        let dropped_bits = 17u32.saturating_sub((x | y).leading_zeros());
        x >>= dropped_bits;
        y >>= dropped_bits;
        let length = u64::from((x * x + y * y).isqrt()) << dropped_bits;
        Fixed(length.try_into().unwrap_or(i32::MAX))
    }

    /// The square of its length, in square steps of [`Fixed`].
    #[inline(always)]
    pub fn length_squared(self) -> i64 {
        let (x, y) = (i64::from(self.x.0), i64::from(self.y.0));
        x * x + y * y
    }

    /// Compares its length exactly, and with no root.
    #[inline(always)]
    pub fn is_shorter_than(self, length: Fixed) -> bool {
        self.length_squared() < i64::from(length.0) * i64::from(length.0)
    }

    /// The same direction, and no longer than `most`.
    #[inline(never)]
    pub fn limited_to(self, most: Fixed) -> Self {
        let length = self.length();
        if length > most { self * (most / length) } else { self }
    }

    /// The point `share` of the way to `other`.
    #[inline]
    pub fn lerp(self, other: Self, share: Fixed) -> Self {
        self + (other - self) * share
    }

    /// Turned by the angle of a unit vector.
    #[inline(never)]
    pub fn turned(self, by: Self) -> Self {
        Self { x: self.x * by.x - self.y * by.y, y: self.x * by.y + self.y * by.x }
    }

    /// The greater number on each axis.
    #[inline]
    pub fn max(self, other: Self) -> Self {
        Self { x: self.x.max(other.x), y: self.y.max(other.y) }
    }

    /// The lesser number on each axis.
    #[inline]
    pub fn min(self, other: Self) -> Self {
        Self { x: self.x.min(other.x), y: self.y.min(other.y) }
    }

    /// The lesser of its two numbers.
    #[inline]
    pub fn min_element(self) -> Fixed {
        self.x.min(self.y)
    }
}

impl From<Vec2> for Point {
    #[inline(never)]
    fn from(vector: Vec2) -> Self {
        Self { x: Fixed::from_f32(vector.x), y: Fixed::from_f32(vector.y) }
    }
}

impl Neg for Point {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self { x: -self.x, y: -self.y }
    }
}

/// An operator and its assigning form, on each axis alone.
macro_rules! on_each_axis {
    ($($operator:ident $method:ident $assigning:ident $assign:ident),*) => {$(
        impl $operator for Point {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self { x: self.x.$method(other.x), y: self.y.$method(other.y) }
            }
        }

        impl $assigning for Point {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = self.$method(other);
            }
        }
    )*};
}

on_each_axis!(Add add AddAssign add_assign, Sub sub SubAssign sub_assign);
on_each_axis!(Mul mul MulAssign mul_assign);

impl<T: Into<Fixed>> Mul<T> for Point {
    type Output = Self;

    #[inline]
    fn mul(self, factor: T) -> Self {
        self * Self::splat(factor)
    }
}
