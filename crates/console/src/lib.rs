//! The toys' text protocol: one [`Command`] a line in, one reply a line out.
//!
//! USB serial and Bluetooth carry the same lines, each through a [`Port`]. A reply starts with
//! `ok`, `error` or `{`. Any other line is the toy's log, or the motion stream.
#![no_std]

mod command;
mod names;
mod port;
mod radio;
mod status;
mod stream;

pub use command::{Command, Error, Setting};
pub use names::{BallSize, Mode, State, UnknownName};
pub use port::{Line, MAX_LINE_BYTES, Port};
pub use radio::{NoRadio, Radio};
pub use status::{Health, Status};
pub use stream::StreamedSample;

/// Whether a line from a toy answers a command.
pub fn is_reply(line: &str) -> bool {
    ["ok", "error", "{"].iter().any(|start| line.starts_with(start))
}
