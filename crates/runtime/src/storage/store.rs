//! Saved data in flash, in format 2: a journal whose entries are lists of values.
//!
//! A sector's first entry has every value, and each later one has those that changed. A save is one
//! entry, so a power cut leaves all of it or none. Until the first save, format 1 is read instead.

use embedded_storage_async::nor_flash::NorFlash;
use tiltoy_apps::shell::{Bonds, Saved};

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
        value.apply(&mut self.saved);
        self.has_record |= matches!(value, Value::Record(_));
    }
}

impl<F: NorFlash> Store<F> {
    /// Reads a partition, whose first byte is at offset 0. What is missing has its default.
    pub async fn open(partition: F) -> Self {
        let mut stored = Stored::default();
        let replay = |mut entry: &[u8]| {
            let bonds = stored.saved.bonds;
            while let Ok((value, rest)) = postcard::take_from_bytes(entry) {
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
        let has_record = self.stored.has_record || saved.record > 0;
        let mut buffer = [0; MAX_PAYLOAD_BYTES];
        let changes = encode_changes(&self.stored.saved, saved, &mut buffer)?;
        if changes.is_empty() {
            self.stored.saved = *saved;
            return Ok(());
        }
        if self.journal.has_room_for(changes) {
            self.journal.append(changes).await?;
        } else {
            let all = encode_all(saved, has_record, &mut buffer)?;
            self.journal.begin_sector(all).await?;
        }
        let before = core::mem::replace(&mut self.stored.saved, *saved);
        self.stored.has_record = has_record;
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
            self.begin_sector().await?;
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
        self.begin_sector().await
    }

    async fn begin_sector(&mut self) -> Result<(), StoreError> {
        let mut buffer = [0; MAX_PAYLOAD_BYTES];
        let all = encode_all(&self.stored.saved, self.stored.has_record, &mut buffer)?;
        self.journal.begin_sector(all).await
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

// These two keep the long lists of values out of the future of `save`, which is static RAM.
fn encode_changes<'a>(
    old: &Saved,
    new: &Saved,
    buffer: &'a mut [u8],
) -> Result<&'a [u8], StoreError> {
    let old = Value::all_of(old);
    let is_changed = |value: &Value| !old.clone().any(|old| old == *value);
    encode(Value::all_of(new).filter(is_changed), buffer)
}

fn encode_all<'a>(
    saved: &Saved,
    has_record: bool,
    buffer: &'a mut [u8],
) -> Result<&'a [u8], StoreError> {
    let is_wanted = |value: &Value| match value {
        Value::Record(_) => has_record,
        Value::Bond(_, bond) => bond.is_some(),
        _ => true,
    };
    encode(Value::all_of(saved).filter(is_wanted), buffer)
}

fn encode(values: impl Iterator<Item = Value>, buffer: &mut [u8]) -> Result<&[u8], StoreError> {
    let mut length = 0;
    for value in values {
        let bytes = postcard::to_slice(&value, &mut buffer[length..]).or(Err(StoreError))?;
        length += bytes.len();
    }
    Ok(&buffer[..length])
}
