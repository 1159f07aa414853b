//! What the toy needs from Bluetooth.

use tiltoy_core::Serial;
use tiltoy_shell::{Bond, Bonds};

/// Who may connect.
#[derive(Clone, Copy, Debug, Default)]
pub struct Access {
    /// The remotes that are paired.
    pub bonds: Bonds,
    /// Whether a new one may ask to be.
    pub is_pairing_open: bool,
}

/// A link to a remote.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Connection {
    /// It differs for each connection.
    pub number: u32,
    /// How far the remote has got.
    pub stage: Stage,
}

/// How far a remote has got in proving who it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// It has only connected.
    Unproven,
    /// It is pairing, and should be showing these six digits.
    Comparing(u32),
    /// The link is encrypted with a key that the user has confirmed, now or earlier.
    Secure,
    /// It is being dropped, since it is not paired and pairing is closed.
    Unknown,
    /// It is being dropped, since it failed to pair, or tried to without a code to compare.
    Failed,
}

/// A wireless byte stream to at most one remote. It starts switched off.
///
/// Bytes pass only at [`Stage::Secure`].
///
/// Bytes belong to the connection that [`Radio::connection`] last named: none that one remote sent
/// may be received after a later one has been named, and none meant for it may reach a later one.
pub trait Radio: Serial {
    /// Whether this build has a radio at all.
    fn is_fitted(&self) -> bool;

    /// Starts advertising, or drops any remote and goes silent.
    fn switch(&mut self, on: bool);

    /// Says who may connect from now on.
    fn set_access(&mut self, access: Access);

    /// The present link, if there is one.
    fn connection(&mut self) -> Option<Connection>;

    /// Says that the user has confirmed the code of [`Stage::Comparing`].
    fn confirm(&mut self);

    /// The keys from a pairing that has just been completed.
    fn take_bond(&mut self) -> Option<Bond>;

    /// Drops the present remote.
    fn hang_up(&mut self);
}

/// The radio of a build without one.
pub struct NoRadio;

impl Serial for NoRadio {
    fn receive(&mut self, _buffer: &mut [u8]) -> usize {
        0
    }

    fn send(&mut self, bytes: &[u8]) -> usize {
        bytes.len()
    }
}

impl Radio for NoRadio {
    fn is_fitted(&self) -> bool {
        false
    }

    fn switch(&mut self, _on: bool) {}

    fn set_access(&mut self, _access: Access) {}

    fn connection(&mut self) -> Option<Connection> {
        None
    }

    fn confirm(&mut self) {}

    fn take_bond(&mut self) -> Option<Bond> {
        None
    }

    fn hang_up(&mut self) {}
}
