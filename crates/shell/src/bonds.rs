//! The keys of the Bluetooth remotes that have been paired.

use core::fmt;

/// A phone, a computer and one more. Each takes RAM in the shell and in the radio.
const MAX_BONDS: usize = 3;

/// What pairing leaves behind: how to know one remote again, and the secret shared with it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Bond {
    /// The remote's lasting address.
    pub address: [u8; 6],
    /// Whether that is a random address, and not a public one.
    pub is_address_random: bool,
    /// The key that encrypts its links.
    pub long_term_key: [u8; 16],
    /// The key that recognises its changing private addresses. All zero if it has none.
    pub identity_key: [u8; 16],
}

impl Bond {
    fn is_same_remote(&self, other: &Self) -> bool {
        self.address == other.address && self.is_address_random == other.is_address_random
    }
}

/// Leaves the keys out, so that no message can carry them.
impl fmt::Debug for Bond {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Bond").field("address", &self.address).finish_non_exhaustive()
    }
}

/// The paired remotes, newest first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Bonds(pub [Option<Bond>; MAX_BONDS]);

impl Bonds {
    /// The most that a toy keeps.
    pub const MAX: usize = MAX_BONDS;

    /// Each one, newest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Bond> {
        self.0.iter().flatten()
    }

    /// How many there are.
    pub fn count(&self) -> usize {
        self.iter().count()
    }

    /// Adds one. It replaces an earlier bond with the same remote or, with no room, the oldest.
    pub fn add(&mut self, bond: Bond) {
        let is_replaced = |slot: &Option<Bond>| slot.is_none_or(|old| old.is_same_remote(&bond));
        let place = self.0.iter().position(is_replaced).unwrap_or(MAX_BONDS - 1);
        self.0[place] = Some(bond);
        self.0[..=place].rotate_right(1);
    }
}
