//! The toys' text protocol: one [`Command`] a line in, one reply a line out.
//!
//! USB serial and Bluetooth carry the same lines, each through a [`Port`]. A reply starts with
//! `ok`, `error` or `{`. Any other line is the toy's log, or the motion stream.

mod answer;
mod arguments;
mod command;
mod consoles;
mod faces;
mod pairing;
mod port;
mod radio;
mod replies;
mod stream;

pub use command::{Command, CommandRow, Error};
pub(crate) use consoles::Consoles;
pub use faces::FacesCommand;
pub use port::{Line, MAX_LINE_BYTES, Port};
pub use radio::{Access, Connection, NoRadio, Radio, Stage};
pub use stream::StreamedSample;

/// Whether a line from a toy answers a command.
pub fn is_reply(line: &str) -> bool {
    ["ok", "error", "{"].iter().any(|start| line.starts_with(start))
}
