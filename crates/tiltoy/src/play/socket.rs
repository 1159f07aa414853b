//! One WebSocket for each toy on a page, and a thread for its simulator.

use std::{sync::mpsc, thread};

use axum::{
    body::Bytes,
    extract::{
        State,
        ws::{Message, WebSocket, WebSocketUpgrade},
    },
    http::StatusCode,
    response::{IntoResponse, Response},
};
use tiltoy_board::Board;
use tiltoy_sim::live::{MAX_MESSAGE_BYTES, Session, Viewer};
use tokio::sync::{Semaphore, oneshot};

use super::saved::DataFolder;

/// Eight tabs of two toys.
static FREE_SESSIONS: Semaphore = Semaphore::const_new(16);

/// Where a page's toys come from.
#[derive(Clone)]
pub enum Toys {
    /// Each page gets its own, and is offered this board first.
    Own { name: String, board: Box<Board>, data: DataFolder },
    /// All pages watch the one that answers these messages.
    Shown(mpsc::Sender<PageMessage>),
}

/// A page's message, on its way to a simulator's thread.
pub struct PageMessage {
    bytes: Bytes,
    viewer: Viewer,
    reply: oneshot::Sender<(Vec<u8>, Viewer)>,
}

impl PageMessage {
    pub fn answer_with(mut self, answer: impl FnOnce(&mut Viewer, &[u8]) -> Vec<u8>) {
        let reply = answer(&mut self.viewer, &self.bytes);
        // The page may have closed.
        self.reply.send((reply, self.viewer)).ok();
    }
}

pub async fn open(State(toys): State<Toys>, upgrade: WebSocketUpgrade) -> Response {
    let Ok(permit) = FREE_SESSIONS.try_acquire() else {
        return (StatusCode::SERVICE_UNAVAILABLE, "too many toys are open; close a tab\n")
            .into_response();
    };
    let upgrade = upgrade.max_message_size(MAX_MESSAGE_BYTES).max_frame_size(MAX_MESSAGE_BYTES);
    upgrade.on_upgrade(|socket| async move {
        serve_session(socket, toys).await;
        drop(permit);
    })
}

/// No message is read until the last has been answered, so a flood waits at its sender.
async fn serve_session(mut socket: WebSocket, toys: Toys) -> Option<()> {
    let simulator = match toys {
        Toys::Own { name, board, data } => start_simulator(name, *board, data),
        Toys::Shown(sender) => sender,
    };
    let mut viewer = Viewer::default();
    loop {
        let message = socket.recv().await?.ok()?;
        if matches!(message, Message::Binary(_) | Message::Text(_)) {
            let (reply, answered) = oneshot::channel();
            simulator.send(PageMessage { bytes: message.into_data(), viewer, reply }).ok()?;
            let (bytes, returned_viewer) = answered.await.ok()?;
            viewer = returned_viewer;
            socket.send(Message::binary(bytes)).await.ok()?;
        }
    }
}

/// A simulator cannot move between threads, and reading a long recording must not stall others.
fn start_simulator(name: String, board: Board, data: DataFolder) -> mpsc::Sender<PageMessage> {
    let (sender, messages) = mpsc::channel::<PageMessage>();
    thread::spawn(move || {
        let mut session = Session::local(name, board, Box::new(data));
        for message in messages {
            message.answer_with(|_, bytes| session.answer(bytes));
        }
    });
    sender
}
