//! The toy's bonds in the host's terms. The toy's list is the true one, and the host has a copy.

use tiltoy_shell::{Bond, Bonds};
use trouble_host::prelude::*;

/// One more than the toy keeps, for the remote that is pairing.
pub const HOST_BONDS: usize = Bonds::MAX + 1;

pub fn from_host(bond: &BondInformation) -> Bond {
    let Identity { addr: address, irk } = bond.identity;
    Bond {
        address: address.addr.into_inner(),
        is_address_random: address == Address::new(AddrKind::RANDOM, address.addr),
        long_term_key: bond.ltk.to_le_bytes(),
        identity_key: irk.map(IdentityResolvingKey::to_le_bytes).unwrap_or_default(),
    }
}

fn to_host(bond: &Bond) -> BondInformation {
    let kind = if bond.is_address_random { AddrKind::RANDOM } else { AddrKind::PUBLIC };
    let identity = Identity {
        addr: Address::new(kind, BdAddr::new(bond.address)),
        irk: IdentityResolvingKey::from_le_bytes(bond.identity_key),
    };
    let key = LongTermKey::from_le_bytes(bond.long_term_key);
    BondInformation::new(identity, key, SecurityLevel::EncryptedAuthenticated, true)
}

/// The bond of the remote that has this address. Anyone can claim an address.
pub fn find<'a>(bonds: &'a Bonds, peer: &Identity) -> Option<&'a Bond> {
    bonds.iter().find(|bond| to_host(bond).identity.match_identity(peer))
}

/// The key that the host uses for this address.
pub fn key_in_use(
    stack: &Stack<'_, impl Controller, DefaultPacketPool>,
    peer: &Identity,
) -> Option<[u8; 16]> {
    stack.with_bond_information(|held| {
        let bond = held.iter().find(|bond| bond.identity.match_identity(peer))?;
        Some(bond.ltk.to_le_bytes())
    })
}

/// Makes the host's copy true again. The host stores the keys of any pairing, even one that nobody
/// confirmed, over those of the remote whose address it claimed.
pub fn copy_to_host(
    bonds: &Bonds,
    stack: &Stack<'_, impl Controller, DefaultPacketPool>,
) -> Result<(), Error> {
    let is_foreign = |held: &&BondInformation| bonds.iter().all(|bond| to_host(bond) != **held);
    let first_foreign = |held: &[BondInformation]| Some(held.iter().find(is_foreign)?.identity);
    while let Some(identity) = stack.with_bond_information(first_foreign) {
        stack.remove_bond_information(identity)?;
    }
    // Where two share an identity key, the newest must be the one that stays.
    for bond in bonds.iter().rev().map(to_host) {
        if !stack.with_bond_information(|held| held.contains(&bond)) {
            stack.add_bond_information(bond)?;
        }
    }
    Ok(())
}
