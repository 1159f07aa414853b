//! Whether Bluetooth is on, which remotes are paired, and whether a new one may ask to be.

use tiltoy_core::Micros;

use crate::{Bond, Bonds, Saved};

/// A remote that nobody accepts is turned away after this long. Pairing itself allows no more
/// (Bluetooth Core specification, Vol 3, Part H, 3.4).
const WAITS_FOR: Micros = Micros::secs(30);
/// Time to find the toy in a phone's list (taste).
const PAIRING_OPEN_FOR: Micros = Micros::secs(180);

/// What has become of the remote.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RemoteState {
    /// None is connected, or it has not yet shown a key or asked to pair.
    #[default]
    Absent,
    /// It waits for the user to confirm that both show the same code.
    Asking {
        /// When it asked.
        since: Micros,
        /// Six decimal digits.
        code: u32,
    },
    /// The user has confirmed the code, and pairing is being finished.
    Confirmed,
    /// It may play.
    Admitted,
    /// It must be dropped.
    Rejected,
}

/// The toy's side of Bluetooth.
pub struct Pairing {
    is_radio_on: bool,
    bonds: Bonds,
    pairing_closes: Option<Micros>,
    state: RemoteState,
}

impl Pairing {
    /// Pairing is closed after a restart, since nobody may be there.
    pub(super) fn new(saved: &Saved) -> Self {
        Self {
            is_radio_on: saved.is_radio_on,
            bonds: saved.bonds,
            pairing_closes: None,
            state: RemoteState::Absent,
        }
    }

    /// Whether the user has switched the radio on.
    pub fn is_radio_on(&self) -> bool {
        self.is_radio_on
    }

    /// Whether a new remote may ask to pair.
    pub fn is_pairing_open(&self) -> bool {
        self.pairing_closes.is_some()
    }

    /// The remotes that are paired.
    pub fn bonds(&self) -> &Bonds {
        &self.bonds
    }

    /// What has become of the remote.
    pub fn state(&self) -> RemoteState {
        self.state
    }

    /// Says that a remote wants to pair. That closes pairing, so no stranger can ask twice.
    pub fn ask_to_pair(&mut self, now: Micros, code: u32) {
        self.state = if self.is_pairing_open() {
            RemoteState::Asking { since: now, code }
        } else {
            RemoteState::Rejected
        };
        self.pairing_closes = None;
    }

    /// Says that the link is encrypted with a confirmed key.
    pub fn admit(&mut self) {
        if self.state != RemoteState::Rejected {
            self.state = RemoteState::Admitted;
        }
    }

    /// Keeps the keys of the remote that the user has just accepted.
    pub fn add_bond(&mut self, bond: Bond) {
        if matches!(self.state, RemoteState::Confirmed | RemoteState::Admitted) {
            self.bonds.add(bond);
        }
    }

    /// Says that the connection has ended.
    pub fn disconnect(&mut self) {
        self.state = RemoteState::Absent;
    }

    /// Switching on opens pairing, even if the radio was on already.
    pub(super) fn switch_radio(&mut self, now: Micros, on: bool) {
        self.is_radio_on = on;
        self.pairing_closes = on.then_some(now + PAIRING_OPEN_FOR);
    }

    /// Also drops the one that is connected.
    pub(super) fn forget_all(&mut self) {
        self.bonds = Bonds::default();
        if self.state != RemoteState::Absent {
            self.state = RemoteState::Rejected;
        }
    }

    pub(super) fn answer(&mut self, is_accepted: bool) {
        self.state = if is_accepted { RemoteState::Confirmed } else { RemoteState::Rejected };
    }

    pub(super) fn update(&mut self, now: Micros) {
        self.pairing_closes.take_if(|closes| now >= *closes);
        if matches!(self.state, RemoteState::Asking { since, .. } if now - since >= WAITS_FOR) {
            self.answer(false);
        }
    }
}
