//! A fixed-point number for geometry, since a chip with no FPU takes some 50 instructions to add
//! two floats.

use core::{
    cmp::Ordering,
    ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign},
};

/// A number from -32768 to 32768, as a count of steps of 1/65536.
///
/// It combines with `f32`, which is meant for constants, as the compiler converts those. Nothing
/// panics. A conversion or a quotient that is out of range saturates, and a sum or a product wraps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fixed(pub i32);

impl Fixed {
    /// A step is 2 to the power of minus this.
    pub const FRACTION_BITS: u32 = 16;
    /// Zero.
    pub const ZERO: Self = Self(0);
    /// One.
    pub const ONE: Self = Self(1 << Self::FRACTION_BITS);

    /// The nearest number, or 0 for NaN. It is made from the float's bits, with no float operation.
    #[inline]
    pub const fn new(value: f32) -> Self {
        const STORED_BITS: u32 = f32::MANTISSA_DIGITS - 1;
        /// The exponent field of the least float that is out of range, 2¹⁵.
        const OVERFLOW_EXPONENT: u32 = 127 + 15;

        let bits = value.abs().to_bits();
        let exponent = bits >> STORED_BITS;
        let magnitude = if exponent >= OVERFLOW_EXPONENT {
            if bits > f32::INFINITY.to_bits() { 0 } else { i32::MAX }
        } else {
            // With its leading one in the top bit, the significand counts half steps at the
            // greatest exponent that is in range.
            let significand = (bits << (31 - STORED_BITS)) | (1 << 31);
            let half_steps = significand.unbounded_shr(OVERFLOW_EXPONENT - 1 - exponent);
            ((half_steps + 1) >> 1) as i32
        };
        Self(if value.is_sign_negative() { -magnitude } else { magnitude })
    }

    /// The same as [`Fixed::new`], for a variable. A call is much smaller than the conversion, and
    /// code that runs once a frame costs more to fetch from flash than to run.
    #[inline(never)]
    pub fn from_f32(value: f32) -> Self {
        Self::new(value)
    }

    /// A whole number.
    pub const fn whole(value: i16) -> Self {
        Self((value as i32) << Self::FRACTION_BITS)
    }

    /// The nearest float.
    pub fn to_f32(self) -> f32 {
        self.0 as f32 * (1.0 / Self::ONE.0 as f32)
    }

    /// The greatest whole number that is not above it.
    pub const fn floor(self) -> i16 {
        (self.0 >> Self::FRACTION_BITS) as i16
    }

    /// How far it lies above its floor, from 0 up to 1.
    pub const fn fraction(self) -> Self {
        Self(self.0 & (Self::ONE.0 - 1))
    }

    /// Its size without its sign.
    pub const fn abs(self) -> Self {
        Self(self.0.wrapping_abs())
    }

    /// A whole multiple of it.
    pub const fn times(self, count: i32) -> Self {
        Self(self.0.wrapping_mul(count))
    }

    /// Half of it, rounded towards 0.
    pub const fn half(self) -> Self {
        Self(self.0 / 2)
    }

    /// The greater of the two.
    #[inline]
    pub fn at_least(self, least: impl Into<Self>) -> Self {
        self.max(least.into())
    }

    /// The lesser of the two.
    #[inline]
    pub fn at_most(self, most: impl Into<Self>) -> Self {
        self.min(most.into())
    }

    /// The nearest number from `least` to `most`, or `most` if there is none.
    #[inline]
    pub fn within(self, least: impl Into<Self>, most: impl Into<Self>) -> Self {
        self.at_least(least).at_most(most)
    }

    /// The number `share` of the way to `other`.
    #[inline]
    pub fn lerp(self, other: Self, share: Self) -> Self {
        self + (other - self) * share
    }

    /// 0 at `from`, 1 at `to`, linear between them and level outside.
    #[inline]
    pub fn ramp(self, from: impl Into<Self>, to: impl Into<Self>) -> Self {
        self.share_of_way(from.into(), to.into())
    }

    /// The sine of this many whole turns, to within 0.0002.
    #[inline(never)]
    pub fn sin_turns(self) -> Self {
        // From -1 to 1, in right angles, folded to where the sine rises.
        let quarters = (self + 0.25).fraction() * 4.0;
        let x = 1.0 - (quarters - 2.0).abs();
        let squared = x * x;
        // A minimax polynomial, adjusted to give 1 at a right angle.
        x * (1.570_24 - squared * (0.641_70 - squared * 0.071_46))
    }

    /// The cosine of this many whole turns.
    pub fn cos_turns(self) -> Self {
        (self + 0.25).sin_turns()
    }

    #[inline(never)]
    fn share_of_way(self, from: Self, to: Self) -> Self {
        let length = to - from;
        let along = if length < Self::ZERO { from - self } else { self - from };
        if along <= Self::ZERO {
            Self::ZERO
        } else if along >= length.abs() {
            Self::ONE
        } else {
            along / length.abs()
        }
    }

    #[inline(never)]
    fn quotient(self, divisor: Self) -> Self {
        let dividend = i64::from(self.0) << Self::FRACTION_BITS;
        let quotient = dividend.checked_div(divisor.0.into()).unwrap_or(dividend << 15);
        Self(quotient.clamp((-i32::MAX).into(), i32::MAX.into()) as i32)
    }
}

impl From<f32> for Fixed {
    #[inline]
    fn from(value: f32) -> Self {
        Self::new(value)
    }
}

impl Neg for Fixed {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(self.0.wrapping_neg())
    }
}

impl<T: Into<Self>> Add<T> for Fixed {
    type Output = Self;

    #[inline]
    fn add(self, other: T) -> Self {
        Self(self.0.wrapping_add(other.into().0))
    }
}

impl<T: Into<Self>> Sub<T> for Fixed {
    type Output = Self;

    #[inline]
    fn sub(self, other: T) -> Self {
        Self(self.0.wrapping_sub(other.into().0))
    }
}

impl<T: Into<Self>> Mul<T> for Fixed {
    type Output = Self;

    /// Rounds down.
    #[inline]
    fn mul(self, other: T) -> Self {
        let product = i64::from(self.0) * i64::from(other.into().0);
        Self((product >> Self::FRACTION_BITS) as i32)
    }
}

impl<T: Into<Self>> Div<T> for Fixed {
    type Output = Self;

    /// Rounds towards 0. Zero over zero is 0.
    #[inline]
    fn div(self, other: T) -> Self {
        self.quotient(other.into())
    }
}

/// Lets a float stand on the left of an operator.
macro_rules! float_on_the_left {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator<Fixed> for f32 {
            type Output = Fixed;

            #[inline]
            fn $method(self, other: Fixed) -> Fixed {
                Fixed::new(self).$method(other)
            }
        }
    )*};
}

float_on_the_left!(Add add, Sub sub, Mul mul, Div div);

impl AddAssign for Fixed {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Fixed {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl PartialEq<f32> for Fixed {
    #[inline]
    fn eq(&self, other: &f32) -> bool {
        *self == Self::new(*other)
    }
}

impl PartialOrd<f32> for Fixed {
    #[inline]
    fn partial_cmp(&self, other: &f32) -> Option<Ordering> {
        Some(self.cmp(&Self::new(*other)))
    }
}
