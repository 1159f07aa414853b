//! A ring of flash sectors that entries are appended to.
//!
//! An erase stalls the processor for 45 to 400 ms, and a short write for 1 ms. Key-value libraries
//! erase whenever a page fills, in mid-play or not. Here only the newest sector matters, so all the
//! others can be erased ahead of time, and an entry is then one short write.
//!
//! An entry is a length byte, that many bytes, and a CRC-32 of both, padded to whole words. The
//! first entry of a sector starts with the sector's sequence number. It is written after those that
//! begin the sector with it, which thus count all at once. Numbers are little-endian.

use core::ops::Range;

use crc::{CRC_32_ISO_HDLC, Crc, NoTable};
use embedded_storage_async::nor_flash::NorFlash;
use tiltoy_board::partitions::{SAVED, SECTOR_BYTES};

use super::format_1;

/// The most that one entry holds.
pub const MAX_PAYLOAD_BYTES: usize = BUFFER_BYTES - 1 - SEQUENCE_BYTES - CRC_BYTES;

/// Format 1's sectors are left as they are, so no power cut can spoil the move from it.
const SECTORS: Range<u32> = format_1::BYTES / SECTOR_BYTES..SAVED.size / SECTOR_BYTES;
/// The longest entry, in whole words, whose length fits its one byte.
const BUFFER_BYTES: usize = 256;
const SEQUENCE_BYTES: usize = size_of::<u32>();
const CRC_BYTES: usize = size_of::<u32>();
const WORD_BYTES: usize = 4;
const ERASED: u8 = 0xFF;
const CRC: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);

/// The flash refused a write or an erase, or did not keep what was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StoreError;

/// Flash drivers want whole, aligned words.
#[repr(align(4))]
pub struct Buffer(pub [u8; BUFFER_BYTES]);

impl Buffer {
    pub const fn new() -> Self {
        Self([ERASED; _])
    }
}

pub struct Journal<F> {
    flash: F,
    /// The sector that holds the data, if any does.
    newest: Option<u32>,
    /// The erased rest of that sector. It is empty after a write that failed or was cut short.
    room: Range<u32>,
    /// The last sector that was begun, whether or not that worked, and its sequence number.
    last_begun: u32,
    sequence: u32,
    /// One bit for each sector that is erased.
    erased: u32,
}

/// The flash that an entry takes.
fn entry_bytes(payload_bytes: usize) -> usize {
    (1 + payload_bytes + CRC_BYTES).next_multiple_of(WORD_BYTES)
}

fn addresses(sector: u32) -> Range<u32> {
    sector * SECTOR_BYTES..(sector + 1) * SECTOR_BYTES
}

impl<F: NorFlash> Journal<F> {
    /// Hands each entry of the newest sector to `replay`, oldest first.
    pub async fn open(flash: F, replay: impl FnMut(&[u8])) -> Self {
        let last_begun = SECTORS.end - 1;
        let mut journal =
            Self { flash, newest: None, room: 0..0, last_begun, sequence: 0, erased: 0 };
        for sector in SECTORS {
            journal.survey(sector).await;
        }
        if let Some(sector) = journal.newest {
            journal.last_begun = sector;
            journal.replay(sector, replay).await;
        }
        journal
    }

    /// Whether nothing has been stored yet.
    pub fn is_empty(&self) -> bool {
        self.newest.is_none()
    }

    pub fn flash(&mut self) -> &mut F {
        &mut self.flash
    }

    pub fn has_room_for(&self, payload: &[u8]) -> bool {
        entry_bytes(payload.len()) <= self.room.len()
    }

    /// Adds an entry to the sector that was last begun, which must have room for it.
    pub async fn append(&mut self, payload: &[u8]) -> Result<(), StoreError> {
        let room = core::mem::take(&mut self.room);
        self.room = self.write_entry(room, &[], payload).await?;
        Ok(())
    }

    /// Starts a sector, and leaves room for a first entry of this length. It erases that sector if
    /// [`Journal::erase_ahead`] has not.
    pub async fn begin_sector(&mut self, first_bytes: usize) -> Result<(), StoreError> {
        let sector = self.upcoming().next().ok_or(StoreError)?;
        // Whatever happens, the next try is elsewhere and outranks this one.
        self.room = 0..0;
        self.last_begun = sector;
        self.sequence = self.sequence.wrapping_add(1);
        if !self.is_erased(sector) {
            self.erase(sector).await?;
        }
        self.erased &= !(1 << sector);
        let Range { start, end } = addresses(sector);
        self.room = start + entry_bytes(SEQUENCE_BYTES + first_bytes) as u32..end;
        Ok(())
    }

    /// Writes that first entry, with which the sector's entries replace all earlier ones.
    pub async fn finish_sector(&mut self, first: &[u8]) -> Result<(), StoreError> {
        let room = core::mem::take(&mut self.room);
        let header = self.sequence.to_le_bytes();
        self.write_entry(addresses(self.last_begun), &header, first).await?;
        self.newest = Some(self.last_begun);
        self.room = room;
        Ok(())
    }

    /// Whether the next [`Journal::begin_sector`] needs no erase.
    pub fn is_ready(&self) -> bool {
        self.upcoming().next().is_some_and(|sector| self.is_erased(sector))
    }

    /// Erases the first upcoming sector that needs it, and says whether there was one.
    pub async fn erase_ahead(&mut self) -> Result<bool, StoreError> {
        let Some(sector) = self.upcoming().find(|&sector| !self.is_erased(sector)) else {
            return Ok(false);
        };
        self.erase(sector).await?;
        Ok(true)
    }

    /// Erases one sector that holds anything, and says whether there was one. The newest goes last,
    /// so that a power cut cannot bring older data back.
    pub async fn erase_any(&mut self) -> Result<bool, StoreError> {
        for sector in 0..SECTORS.start {
            if !self.reads_erased(addresses(sector)).await {
                return self.erase(sector).await.map(|()| true);
            }
        }
        if self.erase_ahead().await? {
            return Ok(true);
        }
        self.room = 0..0;
        let Some(sector) = self.newest else { return Ok(false) };
        self.erase(sector).await?;
        self.newest = None;
        Ok(true)
    }

    /// The sectors that may be begun, in their turn.
    fn upcoming(&self) -> impl Iterator<Item = u32> + use<F> {
        let next = self.last_begun + 1;
        let newest = self.newest;
        let in_turn = (next..SECTORS.end).chain(SECTORS.start..next);
        in_turn.filter(move |&sector| Some(sector) != newest)
    }

    fn is_erased(&self, sector: u32) -> bool {
        self.erased >> sector & 1 == 1
    }

    async fn erase(&mut self, sector: u32) -> Result<(), StoreError> {
        let Range { start, end } = addresses(sector);
        self.flash.erase(start, end).await.or(Err(StoreError))?;
        if !self.reads_erased(start..end).await {
            return Err(StoreError);
        }
        self.erased |= 1 << sector;
        Ok(())
    }

    /// Notes whether a sector is the newest so far, or erased.
    async fn survey(&mut self, sector: u32) {
        let mut buffer = Buffer::new();
        let first_entry = self.read_entry(addresses(sector), &mut buffer).await;
        if let Some(&bytes) = first_entry.and_then(<[u8]>::first_chunk) {
            let sequence = u32::from_le_bytes(bytes);
            if sequence >= self.sequence {
                self.newest = Some(sector);
                self.sequence = sequence;
            }
        } else if self.reads_erased(addresses(sector)).await {
            self.erased |= 1 << sector;
        }
    }

    async fn replay(&mut self, sector: u32, mut replay: impl FnMut(&[u8])) {
        let mut rest = addresses(sector);
        let mut header_bytes = SEQUENCE_BYTES;
        let mut buffer = Buffer::new();
        while let Some(payload) = self.read_entry(rest.clone(), &mut buffer).await {
            replay(payload.get(header_bytes..).unwrap_or_default());
            rest.start += entry_bytes(payload.len()) as u32;
            header_bytes = 0;
        }
        if self.reads_erased(rest.clone()).await {
            self.room = rest;
        }
    }

    /// The payload of the entry at the start of `place`, if a whole one is there.
    async fn read_entry<'a>(
        &mut self,
        place: Range<u32>,
        buffer: &'a mut Buffer,
    ) -> Option<&'a [u8]> {
        let bytes = &mut buffer.0[..place.len().min(BUFFER_BYTES)];
        self.flash.read(place.start, bytes).await.ok()?;
        let (checked, rest) = bytes.split_at_checked(1 + usize::from(*bytes.first()?))?;
        let crc = u32::from_le_bytes(*rest.first_chunk()?);
        (crc == CRC.checksum(checked)).then_some(&checked[1..])
    }

    /// Writes an entry at the start of `room`, reads it back, and returns the room that is left.
    async fn write_entry(
        &mut self,
        room: Range<u32>,
        header: &[u8],
        payload: &[u8],
    ) -> Result<Range<u32>, StoreError> {
        let length = header.len() + payload.len();
        let mut buffer = Buffer::new();
        let entry = buffer.0.get_mut(..entry_bytes(length)).ok_or(StoreError)?;
        let (checked, rest) = entry.split_at_mut(1 + length);
        checked[0] = length as u8;
        checked[1..][..header.len()].copy_from_slice(header);
        checked[1 + header.len()..].copy_from_slice(payload);
        rest[..CRC_BYTES].copy_from_slice(&CRC.checksum(checked).to_le_bytes());
        self.flash.write(room.start, entry).await.or(Err(StoreError))?;

        let end = room.start + entry_bytes(length) as u32;
        self.read_entry(room.start..end, &mut buffer).await.ok_or(StoreError)?;
        Ok(end..room.end)
    }

    async fn reads_erased(&mut self, place: Range<u32>) -> bool {
        let mut buffer = Buffer::new();
        for start in place.clone().step_by(BUFFER_BYTES) {
            let bytes = &mut buffer.0[..(start..place.end).len().min(BUFFER_BYTES)];
            let outcome = self.flash.read(start, bytes).await;
            if outcome.is_err() || bytes.iter().any(|&byte| byte != ERASED) {
                return false;
            }
        }
        true
    }
}
