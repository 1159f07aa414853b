//! The words that people write for chips, parts, sides and modes.

use core::{fmt, marker::PhantomData};

use serde::de::{Error, Unexpected, Visitor};
use strum::{VariantArray, VariantNames};

/// An enum with a word for each value, which it gets by deriving these two with `strum`.
pub trait Named: VariantArray + VariantNames + Copy + PartialEq {
    /// Every value.
    const ALL: &[Self] = <Self as VariantArray>::VARIANTS;

    /// Its word, as the manual writes it.
    fn name(self) -> &'static str {
        let place = Self::ALL.iter().position(|&value| value == self).unwrap_or(0);
        <Self as VariantNames>::VARIANTS[place]
    }

    /// The value for a word as it may be printed on a part: `ESP32-S3` for `esp32s3`.
    fn from_name(word: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|value| letters(value.name()).eq(letters(word)))
    }
}

impl<T: VariantArray + VariantNames + Copy + PartialEq> Named for T {}

/// A word in lower case, without its separators.
fn letters(word: &str) -> impl Iterator<Item = u8> {
    word.bytes().filter(|byte| !b"-_ ".contains(byte)).map(|byte| byte.to_ascii_lowercase())
}

/// Implements serde for a [`Named`] enum: as its word in text, and as its index in a block.
#[macro_export]
macro_rules! serde_by_name {
    ($type:ident) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let name = $crate::Named::name(*self);
                serializer.serialize_unit_variant(stringify!($type), *self as u32, name)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                if input.is_human_readable() {
                    let visitor = $crate::NameVisitor(core::marker::PhantomData);
                    return input.deserialize_str(visitor);
                }
                let index = <u32 as serde::Deserialize>::deserialize(input)?;
                let value = <Self as $crate::Named>::ALL.get(index as usize);
                value.copied().ok_or_else(|| serde::de::Error::custom("unknown index"))
            }
        }
    };
}

/// Reads the word for a `T`.
pub struct NameVisitor<T>(pub PhantomData<T>);

impl<T: Named> Visitor<'_> for NameVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("one of")?;
        for (index, value) in T::ALL.iter().enumerate() {
            let separator = if index == 0 { "" } else { "," };
            write!(f, "{separator} `{}`", value.name())?;
        }
        Ok(())
    }

    fn visit_str<E: Error>(self, word: &str) -> Result<T, E> {
        T::from_name(word).ok_or_else(|| E::invalid_value(Unexpected::Str(word), &self))
    }
}
