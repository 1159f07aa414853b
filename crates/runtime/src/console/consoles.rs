//! The two consoles: USB, which is trusted, and Bluetooth, whose remote must be paired.

use core::fmt::Display;

use tiltoy_apps::shell::{Event, Remote, RemoteState, Sender, Shell, Vitals};
use tiltoy_board::Toy;
use tiltoy_core::{Micros, Sample, Serial};

use super::{Access, Connection, Error, Log, Port, Radio, Stage, answer::Answerer};
use crate::storage::Storage;

pub struct Consoles<U, R> {
    answerer: Answerer,
    usb: Port<U>,
    radio: Port<R>,
    had_host: bool,
    is_radio_on: bool,
    connection: Option<Connection>,
    remote_state: RemoteState,
}

impl<U: Serial, R: Radio> Consoles<U, R> {
    pub fn new(toy: Toy, usb: U, radio: R) -> Self {
        Self {
            answerer: Answerer::new(toy),
            usb: Port::new(usb),
            radio: Port::new(radio),
            had_host: false,
            is_radio_on: false,
            connection: None,
            remote_state: RemoteState::Absent,
        }
    }

    pub fn has_radio(&mut self) -> bool {
        self.radio.serial().is_fitted()
    }

    pub fn is_radio_on(&self) -> bool {
        self.is_radio_on
    }

    pub fn is_remote_connected(&self) -> bool {
        self.connection.is_some()
    }

    pub fn switch_radio(&mut self, on: bool) {
        if on != self.is_radio_on {
            self.is_radio_on = on;
            self.radio.serial().switch(on);
        }
    }

    /// Whether a stream has a reader that is known to be there. A USB bridge cannot tell.
    pub fn has_stream_reader(&self) -> bool {
        (self.usb.is_streaming() && self.had_host) || self.radio.is_streaming()
    }

    /// A companion's stream has the rate of turn, even while its screen is dark.
    pub fn needs_gyro(&self) -> bool {
        let is_streaming = self.usb.is_streaming() || self.radio.is_streaming();
        is_streaming && self.answerer.toy == Toy::Companion
    }

    pub fn stream(&mut self, sample: &Sample) {
        self.usb.stream(sample);
        self.radio.stream(sample);
    }

    pub fn send_event(&mut self, event: Event) {
        self.usb.send_event(event);
        self.radio.send_event(event);
    }

    /// Takes a frame's share of commands.
    pub async fn serve(
        &mut self,
        now: Micros,
        shell: &mut impl Shell,
        storage: &mut impl Storage,
        vitals: &Vitals,
    ) {
        while let Some(line) = self.usb.next_line() {
            self.answerer
                .answer(&mut self.usb, line, Sender::Usb, now, (shell, storage, vitals))
                .await;
        }
        let Some(remote) = shell.remote() else { return };
        if !self.is_radio_on && !remote.is_radio_on() {
            return;
        }
        self.update_radio(remote);
        self.update_connection(now, remote);
        self.act_on_remote_state(remote.state());
        if self.remote_state != RemoteState::Admitted {
            return;
        }
        while let Some(line) = self.radio.next_line() {
            self.answerer
                .answer(&mut self.radio, line, Sender::Radio, now, (shell, storage, vitals))
                .await;
        }
    }

    /// Whether `erase` has been typed, and waits to be carried out.
    pub fn wants_erase(&self) -> bool {
        self.answerer.owes_erase_reply
    }

    /// Says how an erase went, in reply if it was typed.
    pub fn report_erase(&mut self, has_worked: bool) {
        if core::mem::take(&mut self.answerer.owes_erase_reply) {
            self.usb.acknowledge(if has_worked { Ok(()) } else { Err(Error::NotErased) });
        } else {
            self.usb.log(if has_worked { "storage: erased" } else { "storage: erasing failed" });
        }
    }

    /// A stream ends with its reader, so that an unplugged toy can go to sleep.
    pub fn flush(&mut self, host_attached: bool) {
        if self.had_host && !host_attached {
            self.usb.set_streaming(false);
            self.usb.set_events(false);
        }
        self.had_host = host_attached;
        self.usb.flush();
        self.radio.flush();
    }

    /// Hands new keys to the shell, and tells the radio whom to let in.
    fn update_radio(&mut self, remote: &mut Remote) {
        let radio = self.radio.serial();
        if let Some(bond) = radio.take_bond() {
            remote.add_bond(bond);
        }
        let is_pairing_open = remote.is_pairing_open();
        radio.set_access(Access { bonds: *remote.bonds(), is_pairing_open });
        // A build with no radio can find that an earlier one left it on.
        let is_wanted = remote.is_radio_on() && radio.is_fitted();
        self.switch_radio(is_wanted);
    }

    /// Tells the shell who has connected, and how far it has got.
    fn update_connection(&mut self, now: Micros, remote: &mut Remote) {
        let connection = self.radio.serial().connection().filter(|_| self.is_radio_on);
        if connection == self.connection {
            return;
        }
        if connection.map(|new| new.number) != self.connection.map(|old| old.number) {
            self.radio.reset();
            remote.disconnect();
            self.act_on_remote_state(remote.state());
        }
        self.connection = connection;
        match connection.map(|connection| connection.stage) {
            None | Some(Stage::Unproven) => {}
            Some(Stage::Comparing(code)) => remote.ask_to_pair(now, code),
            Some(Stage::Secure) => remote.admit(),
            Some(Stage::Unknown) => self.turn_away("not paired; radio on opens pairing"),
            Some(Stage::Failed) => self.turn_away("pairing by comparing a code failed"),
        }
    }

    fn turn_away(&mut self, reason: &str) {
        self.usb.log(format_args!("remote: turned away: {reason}"));
        self.radio.serial().hang_up();
    }

    /// Tells the radio what the user has decided, and the consoles what has happened.
    fn act_on_remote_state(&mut self, state: RemoteState) {
        if state == self.remote_state {
            return;
        }
        self.remote_state = state;
        match state {
            RemoteState::Asking { code, .. } => {
                self.usb
                    .log(format_args!("remote: waiting; type accept or reject; code {code:06}"));
            }
            RemoteState::Confirmed => self.radio.serial().confirm(),
            RemoteState::Admitted => {
                self.usb.log("remote: connected");
                self.radio.log("remote: accepted");
            }
            RemoteState::Rejected => {
                self.radio.reset();
                self.radio.serial().hang_up();
            }
            RemoteState::Absent => self.usb.log("remote: gone"),
        }
    }
}

impl<U: Serial, R> Log for Consoles<U, R> {
    fn log(&mut self, line: impl Display) {
        self.usb.log(line);
    }
}
