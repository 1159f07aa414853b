//! The keys of a board file, for programs that offer them in a form.
//!
//! One macro declares both a table's struct and its list of keys, so the two cannot differ.

use std::collections::BTreeMap;

use crate::Named;
use serde::Serialize;
use toml::Spanned;

/// One key of a board file, or one of its tables.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
pub struct Key {
    /// As it is written in the file.
    pub name: &'static str,
    /// A few words on what it means.
    pub hint: &'static str,
    /// Whether it may be left out.
    pub optional: bool,
    /// What it holds.
    #[serde(flatten)]
    pub kind: Kind,
}

/// What a key holds.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Kind {
    /// Any text.
    Text,
    /// A GPIO number.
    Pin,
    /// Any other number.
    Number,
    /// True or false.
    Flag {
        /// What it is if it is left out, unless that depends on another key.
        default: Option<bool>,
    },
    /// One of a few words.
    Choice {
        /// Those words.
        choices: Vec<&'static str>,
        /// For each choice and for `""`, the default: its keys, of those that only some use.
        own_keys: BTreeMap<&'static str, &'static [&'static str]>,
    },
    /// More keys.
    Table {
        /// In the order of our own files.
        keys: Vec<Key>,
    },
}

/// A type that a key can have.
pub trait Described {
    const OPTIONAL: bool = false;

    fn kind() -> Kind;
}

impl<T: Described> Described for Option<T> {
    const OPTIONAL: bool = true;

    fn kind() -> Kind {
        T::kind()
    }
}

impl<T: Described> Described for Spanned<T> {
    fn kind() -> Kind {
        T::kind()
    }
}

/// The kind of a key that holds a `T`'s word.
pub fn choice<T: Named>(own_keys: fn(Option<T>) -> &'static [&'static str]) -> Kind {
    let named = T::ALL.iter().map(|&value| (value.name(), own_keys(Some(value))));
    let choices = named.clone().map(|(name, _)| name).collect();
    Kind::Choice { choices, own_keys: named.chain([("", own_keys(None))]).collect() }
}

/// Declares a table. Each key's one line of documentation is its hint.
macro_rules! table {
    (struct $table:ident {
        $(#[doc = $hint:literal] $(#[$attribute:meta])? $key:ident: $type:ty,)+
    }) => {
        #[derive(serde::Deserialize, serde::Serialize)]
        #[serde(deny_unknown_fields)]
        pub struct $table {
            $($(#[$attribute])? pub $key: $type,)+
        }

        impl $table {
            pub fn keys() -> Vec<$crate::text::Key> {
                vec![$($crate::text::Key {
                    name: stringify!($key),
                    hint: $hint.trim(),
                    optional: <$type>::OPTIONAL,
                    kind: <$type>::kind(),
                },)+]
            }
        }

        impl Described for $table {
            fn kind() -> $crate::text::Kind {
                $crate::text::Kind::Table { keys: Self::keys() }
            }
        }
    };
}
pub(crate) use table;
