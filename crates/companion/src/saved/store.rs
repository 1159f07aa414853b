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
/// A sector holds 255 records. Two are quick to search and to erase, and outlast the toy.
const USED_BYTES: u32 = 2 * SECTOR_BYTES;

#[derive(Clone, Copy)]
enum Key {
    /// `u8`.
    Format = 0,
    /// `u32`. Once it is present, the original's score is not looked for.
    Record = 1,
    /// Six `f32`: the matrix by columns, then the offset.
    Calibration = 2,
    /// `u8` percent.
    Brightness = 3,
    /// `u8`.
    Balls = 4,
    /// `u8`: large, medium, small.
    Size = 5,
    /// `u8` place in the list of eye colours.
    Eyes = 6,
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
        store.has_format = store.fetch::<u8>(Key::Format).await.is_some();
        if store.has_format {
            store.load().await;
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

    async fn load(&mut self) {
        let record = self.fetch(Key::Record).await;
        let usual = Settings::default();
        let size =
            self.fetch::<u8>(Key::Size).await.and_then(|size| BallSize::ALL.get(usize::from(size)));
        self.has_record = record.is_some();
        self.stored = Saved {
            record: record.unwrap_or_default(),
            calibration: self.fetch(Key::Calibration).await.and_then(Calibration::from_numbers),
            settings: Settings {
                brightness: self
                    .fetch(Key::Brightness)
                    .await
                    .filter(|value| Setting::BRIGHTNESS.contains(value))
                    .unwrap_or(usual.brightness),
                balls: self
                    .fetch(Key::Balls)
                    .await
                    .filter(|value| Setting::BALLS.contains(value))
                    .unwrap_or(usual.balls),
                size: size.copied().unwrap_or(usual.size),
                eyes: self.fetch(Key::Eyes).await.unwrap_or(usual.eyes),
            },
        };
    }

    async fn write_changes(&mut self, saved: &Saved) -> Result<(), Error<F::Error>> {
        if !self.has_format {
            self.format().await?;
        }
        if saved.record != self.stored.record {
            self.put(Key::Record, saved.record).await?;
            (self.stored.record, self.has_record) = (saved.record, true);
        }
        if let Some(calibration) =
            saved.calibration.filter(|_| saved.calibration != self.stored.calibration)
        {
            self.put(Key::Calibration, calibration.to_numbers()).await?;
        }
        let bytes = |settings: Settings| {
            [settings.brightness, settings.balls, settings.size as u8, settings.eyes]
        };
        let changes = bytes(saved.settings).into_iter().zip(bytes(self.stored.settings));
        for (key, (new, old)) in
            [Key::Brightness, Key::Balls, Key::Size, Key::Eyes].into_iter().zip(changes)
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
        self.put(Key::Format, FORMAT).await?;
        if self.has_record {
            // Even a record of 0 must stay, or the original's would come back.
            self.put(Key::Record, 0_u32).await?;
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

    async fn fetch<V: for<'a> Value<'a>>(&mut self, key: Key) -> Option<V> {
        self.map.fetch_item(&mut self.buffer.0, &(key as u8)).await.ok().flatten()
    }

    async fn put(
        &mut self,
        key: Key,
        value: impl for<'a> Value<'a>,
    ) -> Result<(), Error<F::Error>> {
        self.map.store_item(&mut self.buffer.0, &(key as u8), &value).await
    }
}
