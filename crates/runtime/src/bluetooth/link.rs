//! One connection: the remote proves who it is, or pairs, and then its bytes are moved.

use core::{cell::Cell, future::pending, ops::ControlFlow};

use embassy_futures::select::{Either3, select3, select4};
use embassy_sync::{blocking_mutex::raw::NoopRawMutex, signal::Signal};
use embassy_time::{Duration, Instant, Timer};
use trouble_host::prelude::*;

use super::{
    Bridge, keys,
    service::{ATT_HEADER_BYTES, PAYLOAD_BYTES, Server},
};
use crate::console::Stage;

/// How long a remote may hold the one connection before it has shown its key (taste).
const PROOF_MS: u64 = 10_000;
/// The same while pairing is open: 30 s to agree to pair at the remote, and 30 s to compare.
const PAIRING_MS: u64 = 60_000;
const FULL_POOL_RETRY_MS: u64 = 5;
/// Some phone apps send no line end, so this pause after a short write stands for one. It is
/// several connection intervals (taste).
const LINE_END_PAUSE: Duration = Duration::from_millis(300);
/// What a write holds at the smallest MTU. Many remotes cut lines to this at any MTU.
const SMALLEST_PAYLOAD_BYTES: usize = 20;

pub struct Link<'a, 'host, 'stack, 'server, 'values, C> {
    stack: &'a Stack<'host, C, DefaultPacketPool>,
    remote: &'a GattConnection<'stack, 'server, DefaultPacketPool>,
    server: &'a Server<'values>,
    bridge: &'a Bridge,
    /// The user has confirmed this connection's code.
    is_confirmed: Cell<bool>,
    /// The remote has subscribed or sent a command, so a greeting would not be lost.
    has_written: Signal<NoopRawMutex, ()>,
    /// When the line in hand ends, unless more of it comes.
    line_ends: Cell<Option<Instant>>,
}

impl<'a, 'host, 'stack, 'server, 'values, C: Controller>
    Link<'a, 'host, 'stack, 'server, 'values, C>
{
    pub fn new(
        stack: &'a Stack<'host, C, DefaultPacketPool>,
        remote: &'a GattConnection<'stack, 'server, DefaultPacketPool>,
        server: &'a Server<'values>,
        bridge: &'a Bridge,
    ) -> Self {
        let is_confirmed = Cell::new(false);
        let line_ends = Cell::new(None);
        Self { stack, remote, server, bridge, is_confirmed, has_written: Signal::new(), line_ends }
    }

    /// Returns when the remote has gone, or must be dropped.
    pub async fn run(&self) {
        let connection = self.remote.raw();
        let is_paired = self.paired_key().is_some();
        if !self.is_pairing_open() && !is_paired {
            return self.bridge.stage.set(Stage::Unknown);
        }
        // If either fails, the remote does not get secure, and its time runs out.
        connection.set_bondable(true).ok();
        // A new remote starts to pair by itself. If the toy asked too, Android could prompt twice
        // (espressif/esp-idf issue 9409).
        if is_paired {
            connection.request_security().ok();
        }
        select4(self.receive(), self.send(), self.time_out(), self.bridge.hang_up.wait()).await;
        if self.stage() == Stage::Secure {
            self.bridge.stage.set(Stage::Unproven);
        }
    }

    fn stage(&self) -> Stage {
        self.bridge.stage.get()
    }

    fn is_pairing_open(&self) -> bool {
        self.bridge.access.get().is_pairing_open
    }

    /// The key that the toy keeps for the remote's address.
    fn paired_key(&self) -> Option<[u8; 16]> {
        let bonds = self.bridge.access.get().bonds;
        keys::find(&bonds, &self.remote.raw().peer_identity()).map(|bond| bond.long_term_key)
    }

    fn is_authenticated(&self) -> bool {
        self.remote.raw().security_level().is_ok_and(|level| level.authenticated())
    }

    fn has_confirmed_key(&self) -> bool {
        let in_use = keys::key_in_use(self.stack, &self.remote.raw().peer_identity());
        let is_paired = in_use.is_some() && in_use == self.paired_key();
        self.is_authenticated() && (is_paired || self.is_confirmed.get())
    }

    fn is_secure(&self) -> bool {
        self.stage() == Stage::Secure && self.is_authenticated()
    }

    async fn time_out(&self) {
        Timer::after_millis(if self.is_pairing_open() { PAIRING_MS } else { PROOF_MS }).await;
        if self.stage() == Stage::Secure {
            pending().await
        }
    }

    async fn receive(&self) {
        loop {
            // Events go first, so a confirmation cannot be taken for a later attempt's code.
            let next =
                select3(self.remote.next(), self.bridge.confirmed.wait(), self.pause()).await;
            let event = match next {
                Either3::First(GattConnectionEvent::Disconnected { .. }) => return,
                Either3::First(GattConnectionEvent::Gatt { event }) => event,
                Either3::First(event) => match self.follow_security(event) {
                    ControlFlow::Continue(()) => continue,
                    ControlFlow::Break(stage) => return self.bridge.stage.set(stage),
                },
                Either3::Second(()) => {
                    self.is_confirmed.set(self.remote.pass_key_confirm().is_ok());
                    continue;
                }
                Either3::Third(()) => {
                    // After a line that had its own end, this is a blank one, which is skipped.
                    self.bridge.incoming.write_all(b"\n").await;
                    self.line_ends.set(None);
                    continue;
                }
            };
            self.answer(event).await;
        }
    }

    /// Returns once the remote has paused for long enough to end its line.
    async fn pause(&self) {
        match self.line_ends.get() {
            Some(moment) => Timer::at(moment).await,
            None => pending().await,
        }
    }

    /// The most that one write or notification holds on this link.
    fn payload_bytes(&self) -> usize {
        let mtu = usize::from(self.remote.raw().att_mtu());
        mtu.saturating_sub(ATT_HEADER_BYTES).clamp(1, PAYLOAD_BYTES)
    }

    async fn pass_to_toy(&self, bytes: &[u8]) {
        self.has_written.signal(());
        self.bridge.incoming.write_all(bytes).await;
        // The rest of a line that was cut must never be taken for a command, however late it is.
        let may_be_cut = [SMALLEST_PAYLOAD_BYTES, self.payload_bytes()].contains(&bytes.len());
        self.line_ends.set((!may_be_cut).then(|| Instant::now() + LINE_END_PAUSE));
    }

    /// Breaks with the reason to drop the remote.
    fn follow_security(
        &self,
        event: GattConnectionEvent<'_, '_, DefaultPacketPool>,
    ) -> ControlFlow<Stage> {
        use GattConnectionEvent as Event;
        let may_pair = self.stage() == Stage::Unproven && self.is_pairing_open();
        match event {
            // A remote with a paired address wants new keys.
            Event::BondLost if may_pair => {}
            Event::PassKeyConfirm(code) if may_pair => {
                self.bridge.stage.set(Stage::Comparing(code.value()));
            }
            Event::BondLost | Event::PassKeyConfirm(_) => {
                return ControlFlow::Break(Stage::Unknown);
            }
            Event::PairingComplete { bond: Some(bond), .. }
                if self.is_confirmed.get() && self.is_secure() =>
            {
                self.bridge.new_bond.set(Some(keys::from_host(&bond)));
            }
            Event::Encrypted { .. } if self.has_confirmed_key() => {
                self.bridge.stage.set(Stage::Secure);
            }
            Event::Encrypted { .. }
            | Event::PairingFailed(_)
            | Event::PassKeyDisplay(_)
            | Event::PassKeyInput
            | Event::OobRequest => return ControlFlow::Break(Stage::Failed),
            _ => {}
        }
        ControlFlow::Continue(())
    }

    async fn answer(&self, event: GattEvent<'_, '_, DefaultPacketPool>) {
        let uart = &self.server.uart;
        let reply = match event {
            GattEvent::Write(write) if write.handle() == uart.to_toy.handle => {
                if self.is_secure() {
                    let bytes = write.value(&uart.to_toy).unwrap_or_default();
                    // Answering only once there is room slows a flood down to the toy's pace.
                    self.pass_to_toy(&bytes).await;
                    write.accept()
                } else {
                    write.reject(AttErrorCode::INSUFFICIENT_AUTHENTICATION)
                }
            }
            GattEvent::Write(write) if Some(write.handle()) == uart.from_toy.cccd_handle => {
                self.has_written.signal(());
                write.accept()
            }
            event => event.accept(),
        };
        if let Ok(reply) = reply {
            reply.send().await;
        }
    }

    /// Returns if the link loses its encryption.
    async fn send(&self) {
        self.has_written.wait().await;
        let from_toy = &self.server.uart.from_toy;
        let mut bytes = [0; PAYLOAD_BYTES];
        loop {
            let room = self.payload_bytes();
            let length = self.bridge.outgoing.read(&mut bytes[..room]).await;
            // Giving up on a packet would cut a line, so a full pool is waited out.
            loop {
                if !self.is_secure() {
                    return;
                }
                let outcome = from_toy.notify_raw(self.remote, &bytes[..length], false).await;
                if outcome.is_ok() {
                    break;
                }
                Timer::after_millis(FULL_POOL_RETRY_MS).await;
            }
        }
    }
}
