//! The USB serial port. Its output is captured whether or not a host is attached.

use std::collections::VecDeque;

use tiltoy_chips::Nanos;

pub const BASE: u32 = 0x4_3000;
const DATA: u32 = BASE;
const CONTROL: u32 = BASE + 0x04;
const FLAGS: u32 = BASE + 0x08;

const FLUSH: u32 = 1;
const ROOM_TO_SEND: u32 = 1 << 1;
const RECEIVED: u32 = 1 << 2;
const START_OF_FRAME: u32 = 1 << 1;
const PACKET_BYTES: usize = 64;

/// The host's end.
#[derive(Default)]
pub struct Port {
    /// Whether a host sends its start-of-frame marks.
    pub host_attached: bool,
    /// The lines that the toy has printed, each with its moment.
    pub lines: Vec<(Nanos, String)>,
    typed: VecDeque<u8>,
    packet: Vec<u8>,
    line: Vec<u8>,
}

impl Port {
    /// Types a line at the toy.
    pub fn type_line(&mut self, line: &str) {
        self.typed.extend(line.bytes().chain([b'\n']));
    }

    pub(super) fn read(&mut self, address: u32) -> Option<u32> {
        match address {
            DATA => self.typed.pop_front().map(u32::from),
            CONTROL => Some(ROOM_TO_SEND | if self.typed.is_empty() { 0 } else { RECEIVED }),
            FLAGS => Some(if self.host_attached { START_OF_FRAME } else { 0 }),
            _ => None,
        }
    }

    pub(super) fn write(&mut self, now: Nanos, address: u32, value: u32) {
        if address == DATA {
            self.packet.push(value as u8);
        }
        if self.packet.len() == PACKET_BYTES || address == CONTROL && value & FLUSH != 0 {
            for byte in self.packet.drain(..) {
                if byte == b'\n' {
                    self.lines.push((now, String::from_utf8_lossy(&self.line).trim_end().into()));
                    self.line.clear();
                } else {
                    self.line.push(byte);
                }
            }
        }
    }
}
