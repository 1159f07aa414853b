//! One vertical strip of the picture, and the windows of it that changed.

use core::ops::Range;

use crate::{HEIGHT, STRIP_WIDTH, canvas::Rows};

/// Unchanged rows that are cheaper to send than to skip. A row takes 3.2 µs at 40 MHz, and opening
/// a window about 18 µs.
const BRIDGED_ROWS: u8 = 5;
const MAX_WINDOWS: usize = HEIGHT.div_ceil(BRIDGED_ROWS as usize + 2);

/// The painted pixels of one strip, laid out so that any run of rows can go straight to DMA.
pub struct Strip {
    pub(crate) rows: Rows,
    pub(crate) index: usize,
    /// The rows of each window.
    pub(crate) changed: heapless::Vec<Range<u8>, MAX_WINDOWS>,
}

/// A rectangle to send, [`STRIP_WIDTH`] pixels wide.
#[derive(Debug)]
pub struct Window<'a> {
    /// Its first column.
    pub x: u16,
    /// Its first row.
    pub y: u16,
    /// Its number of rows.
    pub height: u16,
    /// Big-endian RGB565, row by row.
    pub bytes: &'a [u8],
}

impl Strip {
    /// A strip with nothing to send.
    pub const fn new() -> Self {
        Self { rows: [[0; STRIP_WIDTH / 2]; HEIGHT], index: 0, changed: heapless::Vec::new() }
    }

    /// Its first column.
    pub fn x(&self) -> usize {
        self.index * STRIP_WIDTH
    }

    /// Whether any of it differs from the frame before.
    pub fn has_changes(&self) -> bool {
        !self.changed.is_empty()
    }

    /// What to send, from the top down.
    pub fn windows(&self) -> impl Iterator<Item = Window<'_>> {
        self.changed.iter().map(|rows| Window {
            x: self.x() as u16,
            y: rows.start.into(),
            height: rows.len() as u16,
            bytes: bytemuck::must_cast_slice(&self.rows[rows.start.into()..rows.end.into()]),
        })
    }

    /// Has rows sent that lie below all those marked so far.
    pub(crate) fn mark(&mut self, rows: Range<u8>) {
        match self.changed.last_mut() {
            Some(last) if rows.start - last.end <= BRIDGED_ROWS => last.end = rows.end,
            // Windows are too far apart for there to be no room.
            _ => _ = self.changed.push(rows),
        }
    }
}

impl Default for Strip {
    fn default() -> Self {
        Self::new()
    }
}
