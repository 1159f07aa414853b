//! Saved data in flash: a `sequential-storage` map with one key for each value.
//!
//! Each value is replaced whole or not at all. The keys and their encodings are format 1, and never
//! change: a later format adds keys, so that old and new firmware can read each other's data.

use embedded_storage_async::nor_flash::NorFlash;
use sequential_storage::{
    Error,
    cache::{Cache, Uncached},
    map::{MapConfig, MapStorage, Value},
};
use tiltoy_console::{BallSize, Setting};
use tiltoy_wiring::partitions::SECTOR_BYTES;

use super::{Saved, Settings};
use crate::Calibration;

const FORMAT: u8 = 1;
/// A sector holds 255 records. Two are quick to read and to erase, and outlast the toy.
const USED_BYTES: u32 = 2 * SECTOR_BYTES;

mod key {
    /// `u8`. Without it, the partition holds nothing of ours.
    pub const FORMAT: u8 = 0;
    /// `u32`. Once it is present, the original's score is not looked for.
    pub const RECORD: u8 = 1;
    /// Six `f32`: the matrix by columns, then the offset.
    pub const CALIBRATION: u8 = 2;
    /// `u8` percent.
    pub const BRIGHTNESS: u8 = 3;
    /// `u8`.
    pub const BALLS: u8 = 4;
    /// `u8`: large, medium, small.
    pub const SIZE: u8 = 5;
    /// `u8` place in the list of eye colours.
    pub const EYES: u8 = 6;
}

/// The flash refused a write or an erase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StoreError;

/// Flash drivers want whole words.
#[repr(align(4))]
struct Buffer([u8; 64]);

/// The saved-data partition.
pub struct Store<F: NorFlash> {
    map: MapStorage<u8, F, Cache<Uncached, Uncached, Uncached, u8>>,
    buffer: Buffer,
    stored: Saved,
    has_format: bool,
    has_record: bool,
}

impl<F: NorFlash> Store<F> {
    /// Reads a partition, whose first byte is at offset 0. What is missing or damaged has its default.
    pub async fn open(partition: F) -> Self {
        let mut store = Self {
            map: MapStorage::new(
                partition,
                const { MapConfig::new(0..USED_BYTES) },
                Cache::new_uncached(),
            ),
            buffer: Buffer([0; _]),
            stored: Saved::default(),
            has_format: false,
            has_record: false,
        };
        store.load().await;
        if !store.has_format {
            (store.stored, store.has_record) = (Saved::default(), false);
        }
        store
    }

    /// What the flash holds.
    pub fn saved(&self) -> Saved {
        self.stored
    }

    /// Whether a record has ever been stored, even one of 0.
    pub fn has_record(&self) -> bool {
        self.has_record
    }

    /// Writes the values that differ from those stored.
    pub async fn save(&mut self, saved: &Saved) -> Result<(), StoreError> {
        let mut outcome = self.write_changes(saved).await;
        if matches!(outcome, Err(Error::Corrupted { .. } | Error::FullStorage)) {
            self.has_format = false;
            outcome = self.write_changes(saved).await;
        }
        outcome.map_err(|_| StoreError)
    }

    /// Items come oldest first, so the last of each key stands.
    async fn load(&mut self) {
        let Buffer(buffer) = &mut self.buffer;
        let Ok(mut items) = self.map.fetch_all_items(buffer).await else { return };
        let Saved { record, calibration, settings } = &mut self.stored;
        while let Ok(Some(item)) = items.next::<&[u8]>(buffer).await {
            match item {
                (key::FORMAT, [_]) => self.has_format = true,
                (key::RECORD, bytes) if let Some(value) = decode(bytes) => {
                    (*record, self.has_record) = (value, true)
                }
                (key::CALIBRATION, bytes) => {
                    *calibration = decode(bytes).and_then(Calibration::from_numbers)
                }
                (key::BRIGHTNESS, &[value]) if Setting::BRIGHTNESS.contains(&value) => {
                    settings.brightness = value
                }
                (key::BALLS, &[value]) if Setting::BALLS.contains(&value) => settings.balls = value,
                (key::SIZE, &[value])
                    if let Some(&size) = BallSize::ALL.get(usize::from(value)) =>
                {
                    settings.size = size
                }
                (key::EYES, &[value]) => settings.eyes = value,
                _ => {}
            }
        }
    }

    async fn write_changes(&mut self, saved: &Saved) -> Result<(), Error<F::Error>> {
        if !self.has_format {
            self.format().await?;
        }
        if saved.record != self.stored.record {
            self.put(key::RECORD, saved.record).await?;
            (self.stored.record, self.has_record) = (saved.record, true);
        }
        if let Some(calibration) =
            saved.calibration.filter(|_| saved.calibration != self.stored.calibration)
        {
            self.put(key::CALIBRATION, calibration.to_numbers()).await?;
        }
        let bytes = |settings: Settings| {
            [settings.brightness, settings.balls, settings.size as u8, settings.eyes]
        };
        let changes = bytes(saved.settings).into_iter().zip(bytes(self.stored.settings));
        for (key, (new, old)) in
            [key::BRIGHTNESS, key::BALLS, key::SIZE, key::EYES].into_iter().zip(changes)
        {
            if new != old {
                self.put(key, new).await?;
            }
        }
        self.stored = *saved;
        Ok(())
    }

    /// Starts clean on a partition that holds nothing of ours, whatever else it holds.
    async fn format(&mut self) -> Result<(), Error<F::Error>> {
        self.stored = Saved::default();
        if !self.is_blank().await {
            self.map.erase_all().await?;
        }
        self.put(key::FORMAT, FORMAT).await?;
        if self.has_record {
            // Even a record of 0 must stay, or the original's would come back.
            self.put(key::RECORD, 0_u32).await?;
        }
        self.has_format = true;
        Ok(())
    }

    async fn is_blank(&mut self) -> bool {
        let Buffer(bytes) = &mut self.buffer;
        for offset in (0..USED_BYTES).step_by(bytes.len()) {
            if self.map.flash().read(offset, bytes).await.is_err()
                || bytes.iter().any(|&byte| byte != 0xFF)
            {
                return false;
            }
        }
        true
    }

    async fn put(&mut self, key: u8, value: impl for<'a> Value<'a>) -> Result<(), Error<F::Error>> {
        self.map.store_item(&mut self.buffer.0, &key, &value).await
    }
}

fn decode<'a, V: Value<'a>>(bytes: &'a [u8]) -> Option<V> {
    V::deserialize_from(bytes).ok().map(|(value, _)| value)
}
