//! Saved data in flash, in format 3: a journal whose entries are lists of values.
//!
//! A sector begins with every value that is not a new toy's, and each later entry has those that
//! changed. A power cut leaves all of a save or none. Format 2 is the same journal with older
//! values, and format 1 is read while the journal is empty.

use embedded_storage_async::nor_flash::NorFlash;
use tiltoy_apps::Mode;
use tiltoy_shell::{Bonds, Saved};

use super::{
    StoreError, format_1,
    journal::{Journal, MAX_PAYLOAD_BYTES},
    value::Value,
};

/// The saved-data partition.
pub struct Store<F> {
    journal: Journal<F>,
    stored: Stored,
}

#[derive(Default)]
struct Stored {
    saved: Saved,
    has_record: bool,
    forgotten_keys: ForgottenKeys,
}

/// Where the flash still holds the keys of a remote that is no longer paired.
#[derive(Clone, Copy, Default, PartialEq)]
enum ForgottenKeys {
    #[default]
    Nowhere,
    InNewestSector,
    InOlderSectors,
}

impl Stored {
    fn note_forgotten_keys(&mut self, before: &Bonds) {
        if before.iter().any(|old| self.saved.bonds.iter().all(|kept| kept != old)) {
            self.forgotten_keys = ForgottenKeys::InNewestSector;
        }
    }

    fn set(&mut self, value: Value) {
        let value = value.upgraded();
        value.apply(&mut self.saved);
        self.has_record |= matches!(value, Value::Best(id, _) if id == Mode::FIRST.row().id);
    }
}

impl<F: NorFlash> Store<F> {
    /// Reads a partition, whose first byte is at offset 0. What is missing has its default.
    pub async fn open(partition: F) -> Self {
        let mut stored = Stored::default();
        let replay = |mut entry: &[u8]| {
            let bonds = stored.saved.bonds;
            while let Ok((value, rest)) = Value::decode(entry) {
                stored.set(value);
                entry = rest;
            }
            stored.note_forgotten_keys(&bonds);
        };
        let mut journal = Journal::open(partition, replay).await;
        if journal.is_empty() {
            let values = format_1::values(journal.flash()).await;
            for value in values.into_iter().flatten() {
                stored.set(value);
            }
        }
        Self { journal, stored }
    }

    /// What the flash holds.
    pub fn saved(&self) -> Saved {
        self.stored.saved
    }

    /// Whether a record has ever been stored, even one that was then reset to 0.
    pub fn has_record(&self) -> bool {
        self.stored.has_record
    }

    /// Writes the values that differ from those stored. That is one short write, as long as
    /// [`Store::erase_ahead`] has kept up.
    pub async fn save(&mut self, saved: &Saved) -> Result<(), StoreError> {
        self.save_through(saved, &mut [0; MAX_PAYLOAD_BYTES]).await
    }

    /// The same, in entries that are no longer than this buffer. It must hold any one value.
    pub async fn save_through(
        &mut self,
        saved: &Saved,
        buffer: &mut [u8],
    ) -> Result<(), StoreError> {
        let (entry, left) = encode_changes(&self.stored.saved, saved, 0, buffer);
        if left.is_some() || (!entry.is_empty() && !self.journal.has_room_for(entry)) {
            self.rewrite(saved, buffer).await?;
        } else if !entry.is_empty() {
            self.journal.append(entry).await?;
        }
        let before = core::mem::replace(&mut self.stored.saved, *saved);
        self.stored.has_record |= saved.bests[Mode::FIRST] > 0;
        self.stored.note_forgotten_keys(&before.bonds);
        Ok(())
    }

    /// Whether the keys of a remote that has been forgotten could still be read from the flash.
    pub fn has_forgotten_keys(&self) -> bool {
        self.stored.forgotten_keys != ForgottenKeys::Nowhere
    }

    /// Takes one step towards being rid of those keys. It erases at most one sector.
    pub async fn erase_forgotten_keys(&mut self) -> Result<(), StoreError> {
        if self.stored.forgotten_keys == ForgottenKeys::InNewestSector {
            self.rewrite(&self.saved(), &mut [0; MAX_PAYLOAD_BYTES]).await?;
            self.stored.forgotten_keys = ForgottenKeys::InOlderSectors;
        } else if !self.journal.erase_ahead().await? {
            self.stored.forgotten_keys = ForgottenKeys::Nowhere;
        }
        Ok(())
    }

    /// Erases the partition. `before_stall` is called before each sector.
    pub async fn erase_all(&mut self, mut before_stall: impl FnMut()) -> Result<(), StoreError> {
        before_stall();
        while self.journal.erase_any().await? {
            before_stall();
        }
        self.stored = Stored::default();
        Ok(())
    }

    /// Stores a record of 0, so that no other is looked for.
    pub async fn store_no_record(&mut self) -> Result<(), StoreError> {
        self.stored.has_record = true;
        self.rewrite(&self.saved(), &mut [0; MAX_PAYLOAD_BYTES]).await
    }

    /// Begins a sector, with as many entries as the data takes.
    async fn rewrite(&mut self, saved: &Saved, buffer: &mut [u8]) -> Result<(), StoreError> {
        let has_record = self.stored.has_record;
        let (first, mut next) = encode_all(saved, has_record, 0, buffer);
        self.journal.begin_sector(first.len()).await?;
        while let Some(from) = next {
            let (entry, left) = encode_all(saved, has_record, from, buffer);
            self.journal.append(entry).await?;
            next = left;
        }
        let (first, _) = encode_all(saved, has_record, 0, buffer);
        self.journal.finish_sector(first).await
    }

    /// Whether at least a sector's worth of saves can be made with no erase.
    pub fn is_ready(&self) -> bool {
        self.journal.is_ready()
    }

    /// Erases one sector that is no longer needed, and says whether there was one. That stalls the
    /// processor for 45 to 400 ms.
    pub async fn erase_ahead(&mut self) -> Result<bool, StoreError> {
        self.journal.erase_ahead().await
    }
}

// These keep the long lists of values out of the futures above, which are static RAM.
fn encode_all<'a>(
    saved: &Saved,
    has_record: bool,
    from: usize,
    buffer: &'a mut [u8],
) -> (&'a [u8], Option<usize>) {
    let mut blank = Saved::default();
    // A record of 0 is stored too, once there has been one.
    blank.bests[Mode::FIRST] = if has_record { !saved.bests[Mode::FIRST] } else { 0 };
    encode_changes(&blank, saved, from, buffer)
}

/// Encodes as many changed values as fit, from this one on. If any is left, it says which.
fn encode_changes<'a>(
    old: &Saved,
    new: &Saved,
    from: usize,
    buffer: &'a mut [u8],
) -> (&'a [u8], Option<usize>) {
    let is_changed = |value: &Value| !Value::all_of(old).any(|old| old == *value);
    let mut length = 0;
    for (index, value) in Value::all_of(new).filter(is_changed).enumerate().skip(from) {
        match value.encode(&mut buffer[length..]) {
            Ok(bytes) => length += bytes.len(),
            Err(_) => return (&buffer[..length], Some(index)),
        }
    }
    (&buffer[..length], None)
}
