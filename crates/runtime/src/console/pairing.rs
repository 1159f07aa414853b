//! The Bluetooth console, which stands between the radio and the user's say on who may connect.

use tiltoy_core::Micros;
use tiltoy_shell::{Pairing, RemoteState};

use super::{Access, Connection, Port, Radio, Stage};
use crate::Log;

pub struct PairedPort<R> {
    pub port: Port<R>,
    pub is_on: bool,
    pub connection: Option<Connection>,
    remote_state: RemoteState,
}

impl<R: Radio> PairedPort<R> {
    pub fn new(radio: R) -> Self {
        Self {
            port: Port::new(radio),
            is_on: false,
            connection: None,
            remote_state: RemoteState::Absent,
        }
    }

    pub fn switch(&mut self, on: bool) {
        if on != self.is_on {
            self.is_on = on;
            self.port.serial().switch(on);
        }
    }

    /// Returns whether a remote has been admitted, so that its lines may be read.
    pub fn update(&mut self, now: Micros, pairing: &mut Pairing, log: &mut impl Log) -> bool {
        if !self.is_on && !pairing.is_radio_on() {
            return false;
        }
        self.update_radio(pairing);
        self.update_connection(now, pairing, log);
        self.act_on_remote_state(pairing.state(), log);
        self.remote_state == RemoteState::Admitted
    }

    /// Hands new keys to the shell, and tells the radio whom to let in.
    fn update_radio(&mut self, pairing: &mut Pairing) {
        let radio = self.port.serial();
        if let Some(bond) = radio.take_bond() {
            pairing.add_bond(bond);
        }
        let is_pairing_open = pairing.is_pairing_open();
        radio.set_access(Access { bonds: *pairing.bonds(), is_pairing_open });
        // A build with no radio can find that an earlier one left it on.
        let is_wanted = pairing.is_radio_on() && radio.is_fitted();
        self.switch(is_wanted);
    }

    /// Tells the shell who has connected, and how far it has got.
    fn update_connection(&mut self, now: Micros, pairing: &mut Pairing, log: &mut impl Log) {
        let connection = self.port.serial().connection().filter(|_| self.is_on);
        if connection == self.connection {
            return;
        }
        if connection.map(|new| new.number) != self.connection.map(|old| old.number) {
            self.port.reset();
            pairing.disconnect();
            self.act_on_remote_state(pairing.state(), log);
        }
        self.connection = connection;
        match connection.map(|connection| connection.stage) {
            None | Some(Stage::Unproven) => {}
            Some(Stage::Comparing(code)) => pairing.ask_to_pair(now, code),
            Some(Stage::Secure) => pairing.admit(),
            Some(Stage::Unknown) => self.turn_away("not paired; radio on opens pairing", log),
            Some(Stage::Failed) => self.turn_away("pairing by comparing a code failed", log),
        }
    }

    fn turn_away(&mut self, reason: &str, log: &mut impl Log) {
        log.log(format_args!("remote: turned away: {reason}"));
        self.port.serial().hang_up();
    }

    /// Tells the radio what the user has decided, and the log what has happened.
    fn act_on_remote_state(&mut self, state: RemoteState, log: &mut impl Log) {
        if state == self.remote_state {
            return;
        }
        self.remote_state = state;
        match state {
            RemoteState::Asking { code, .. } => {
                log.log(format_args!("remote: waiting; type accept or reject; code {code:06}"));
            }
            RemoteState::Confirmed => self.port.serial().confirm(),
            RemoteState::Admitted => {
                log.log("remote: connected");
                self.port.log("remote: accepted");
            }
            RemoteState::Rejected => {
                self.port.reset();
                self.port.serial().hang_up();
            }
            RemoteState::Absent => log.log("remote: gone"),
        }
    }
}
