//! Lines over a byte stream, with bounded work and no waiting.

use core::fmt::{Display, Write};

use heapless::{String, Vec};
use tiltoy_apps::Toys;
use tiltoy_core::{Micros, Sample, Serial};
use tiltoy_shell::Event;

use super::{Command, Error, StreamedSample};
use crate::Log;

/// The longest command, without its line ending. Real ones are under 30 bytes.
pub const MAX_LINE_BYTES: usize = 128;
/// What is read between two flushes, and so in a frame: 15 KB/s, and at most four commands.
const BYTES_PER_FRAME: usize = 256;
const LINES_PER_FRAME: usize = 4;
/// A command is read only while this much is free for its reply, the longest being `help`'s.
const REPLY_BYTES: usize = 512;
const OUTBOX_BYTES: usize = 1536;
/// Terminals send one of these for the backspace key.
const BACKSPACES: [u8; 2] = [0x08, 0x7F];

/// One line as it arrived.
pub struct Line {
    bytes: Vec<u8, MAX_LINE_BYTES>,
    too_long: bool,
}

impl Line {
    const EMPTY: Self = Self { bytes: Vec::new(), too_long: false };

    fn is_blank(&self) -> bool {
        !self.too_long && self.bytes.trim_ascii().is_empty()
    }

    fn push(&mut self, byte: u8) {
        if BACKSPACES.contains(&byte) {
            self.bytes.pop();
        } else {
            self.too_long |= self.bytes.push(byte).is_err();
        }
    }

    /// What it asks of a toy.
    pub fn command(&self, toy: Toys) -> Result<Command<'_>, Error> {
        if self.too_long {
            return Err(Error::TooLong);
        }
        Command::parse(core::str::from_utf8(&self.bytes).map_err(|_| Error::NotText)?, toy)
    }
}

/// One end of the protocol.
///
/// A flood waits in the stream's own buffer. For a reader that stalls, whole lines of the log and
/// the motion stream are dropped, and never part of one.
pub struct Port<S> {
    serial: S,
    line: Line,
    /// Whether that line has ended, and waits for its turn.
    is_line_put_back: bool,
    outbox: Vec<u8, OUTBOX_BYTES>,
    bytes_left: usize,
    lines_left: usize,
    /// The time of the last sample streamed, from the start of the stream.
    stream: Option<Micros>,
    wants_events: bool,
}

impl<S: Serial> Port<S> {
    /// A port with nothing said yet.
    pub const fn new(serial: S) -> Self {
        Self {
            serial,
            line: Line::EMPTY,
            is_line_put_back: false,
            outbox: Vec::new(),
            bytes_left: BYTES_PER_FRAME,
            lines_left: LINES_PER_FRAME,
            stream: None,
            wants_events: false,
        }
    }

    /// The stream under it.
    pub fn serial(&mut self) -> &mut S {
        &mut self.serial
    }

    /// Forgets the other end: its half-sent line, its unsent replies and what it asked for.
    pub fn reset(&mut self) {
        self.line = Line::EMPTY;
        self.is_line_put_back = false;
        self.outbox.clear();
        self.stream = None;
        self.wants_events = false;
    }

    /// The next whole line of this frame's share. CR, LF or CRLF ends one. Blank ones are skipped.
    pub fn next_line(&mut self) -> Option<Line> {
        while self.bytes_left > 0 && self.lines_left > 0 && self.has_room(REPLY_BYTES) {
            let is_whole = core::mem::take(&mut self.is_line_put_back);
            let byte = if is_whole { b'\n' } else { self.next_byte()? };
            if !matches!(byte, b'\r' | b'\n') {
                self.line.push(byte);
                continue;
            }
            let line = core::mem::replace(&mut self.line, Line::EMPTY);
            if !line.is_blank() {
                self.lines_left -= 1;
                return Some(line);
            }
        }
        None
    }

    /// Leaves any further lines to the next frame.
    pub(super) fn end_share(&mut self) {
        self.lines_left = 0;
    }

    /// Leaves a line that it has just given to the next frame, with all that follow it.
    pub(super) fn put_back(&mut self, line: Line) {
        self.line = line;
        self.is_line_put_back = true;
        self.end_share();
    }

    fn next_byte(&mut self) -> Option<u8> {
        let mut byte = [0];
        let received = self.serial.receive(&mut byte);
        self.bytes_left -= received;
        (received == 1).then_some(byte[0])
    }

    /// Answers the line that [`Port::next_line`] just gave.
    pub fn reply(&mut self, text: impl Display) {
        self.queue(text, 0);
    }

    /// Answers with one line of JSON.
    pub fn reply_json(&mut self, value: &impl serde::Serialize) {
        match serde_json_core::to_string::<_, { REPLY_BYTES - 1 }>(value) {
            Ok(json) => self.reply(json),
            Err(_) => self.acknowledge(Err(Error::ReplyTooLong)),
        }
    }

    /// Answers `ok`, or `error` with the reason.
    pub fn acknowledge(&mut self, outcome: Result<(), Error>) {
        match outcome {
            Ok(()) => self.reply("ok"),
            Err(error) => self.reply(format_args!("error: {error}")),
        }
    }

    /// Starts or stops the event lines.
    pub fn set_events(&mut self, on: bool) {
        self.wants_events = on;
    }

    /// Sends an event, if the other end has asked for them.
    pub fn send_event(&mut self, event: Event) {
        if self.wants_events {
            self.log(event);
        }
    }

    /// Starts or stops the motion stream.
    pub fn set_streaming(&mut self, on: bool) {
        self.stream = on.then_some(self.stream.unwrap_or_default());
    }

    /// Whether the other end has asked for motion.
    pub fn is_streaming(&self) -> bool {
        self.stream.is_some()
    }

    /// Sends a sample, if the other end has asked for them.
    pub fn stream(&mut self, sample: &Sample) {
        if let Some(time) = &mut self.stream {
            *time += Micros(((sample.dt_s * 1e6 + 0.5) as u32).into());
            let line = StreamedSample::new(*time, sample);
            self.log(line);
        }
    }

    /// Sends what the stream has room for, and allows the next frame its share of input.
    pub fn flush(&mut self) {
        self.bytes_left = BYTES_PER_FRAME;
        self.lines_left = LINES_PER_FRAME;
        if !self.outbox.is_empty() {
            let sent = self.serial.send(&self.outbox).min(self.outbox.len());
            self.outbox.drain(..sent);
        }
    }

    fn has_room(&self, bytes: usize) -> bool {
        self.outbox.len() + bytes <= OUTBOX_BYTES
    }

    fn queue(&mut self, text: impl Display, spare_bytes: usize) {
        let mut line = String::<REPLY_BYTES>::new();
        let fits_a_line = writeln!(line, "{text}").is_ok();
        if fits_a_line && self.has_room(line.len() + spare_bytes) {
            self.outbox.extend(line.bytes());
        }
    }
}

impl<S: Serial> Log for Port<S> {
    fn log(&mut self, line: impl Display) {
        self.queue(line, REPLY_BYTES);
    }
}
