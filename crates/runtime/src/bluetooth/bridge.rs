//! The bytes and switches between the toy's loop and the Bluetooth task, on one executor.

use core::cell::Cell;

use embassy_sync::{blocking_mutex::raw::NoopRawMutex, pipe::Pipe, signal::Signal};
use tiltoy_core::Serial;
use tiltoy_shell::Bond;

use crate::console::{Access, Connection, Radio, Stage};

/// Two full writes in, and a frame's worth of the motion stream out.
const PIPE_BYTES: usize = 256;

/// Shared by [`super::serve`] and the toy, to which a reference to it is a [`Radio`].
pub struct Bridge {
    pub(super) incoming: Pipe<NoopRawMutex, PIPE_BYTES>,
    pub(super) outgoing: Pipe<NoopRawMutex, PIPE_BYTES>,
    pub(super) hang_up: Signal<NoopRawMutex, ()>,
    pub(super) confirmed: Signal<NoopRawMutex, ()>,
    pub(super) access: Cell<Access>,
    pub(super) new_bond: Cell<Option<Bond>>,
    is_on: Cell<bool>,
    switched: Signal<NoopRawMutex, ()>,
    connections: Cell<u32>,
    connection: Cell<Option<u32>>,
    pub(super) stage: Cell<Stage>,
    /// The connection that the toy believes it is talking to.
    named: Cell<Option<u32>>,
}

impl Default for Bridge {
    fn default() -> Self {
        Self {
            incoming: Pipe::new(),
            outgoing: Pipe::new(),
            hang_up: Signal::new(),
            confirmed: Signal::new(),
            access: Cell::default(),
            new_bond: Cell::new(None),
            is_on: Cell::new(false),
            switched: Signal::new(),
            connections: Cell::new(0),
            connection: Cell::new(None),
            stage: Cell::new(Stage::Unproven),
            named: Cell::new(None),
        }
    }
}

impl Bridge {
    pub(super) async fn until_switched(&self, on: bool) {
        while self.is_on.get() != on {
            self.switched.wait().await;
        }
    }

    pub(super) fn set_connected(&self, is_connected: bool) {
        self.incoming.clear();
        self.outgoing.clear();
        self.hang_up.reset();
        self.confirmed.reset();
        self.stage.set(Stage::Unproven);
        self.connections.update(|count| count.wrapping_add(1));
        self.connection.set(is_connected.then_some(self.connections.get()));
    }

    fn is_current(&self) -> bool {
        self.connection.get().is_some() && self.named == self.connection
    }

    fn is_open(&self) -> bool {
        self.is_current() && self.stage.get() == Stage::Secure
    }
}

impl Serial for &Bridge {
    fn receive(&mut self, buffer: &mut [u8]) -> usize {
        if self.is_open() { self.incoming.try_read(buffer).unwrap_or(0) } else { 0 }
    }

    fn send(&mut self, bytes: &[u8]) -> usize {
        if self.is_open() { self.outgoing.try_write(bytes).unwrap_or(0) } else { bytes.len() }
    }
}

impl Radio for &Bridge {
    fn is_fitted(&self) -> bool {
        true
    }

    fn switch(&mut self, on: bool) {
        self.is_on.set(on);
        self.switched.signal(());
    }

    fn set_access(&mut self, access: Access) {
        self.access.set(access);
    }

    fn connection(&mut self) -> Option<Connection> {
        self.named.set(self.connection.get());
        self.named.get().map(|number| Connection { number, stage: self.stage.get() })
    }

    fn confirm(&mut self) {
        if self.is_current() {
            self.confirmed.signal(());
        }
    }

    fn take_bond(&mut self) -> Option<Bond> {
        self.new_bond.take()
    }

    fn hang_up(&mut self) {
        if self.is_current() {
            self.hang_up.signal(());
        }
    }
}
