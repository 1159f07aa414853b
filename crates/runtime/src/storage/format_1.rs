//! Reads format 1: a `sequential-storage` map at the start of the partition, with a key a value.

use embedded_storage_async::nor_flash::NorFlash;
use sequential_storage::{
    cache::{Cache, Uncached},
    map::{self, MapConfig, MapStorage},
};
use tiltoy_board::partitions::SECTOR_BYTES;

use super::{journal::Buffer, value::Value};

/// The part of the partition that the map takes.
pub const BYTES: u32 = 2 * SECTOR_BYTES;

const FORMAT_KEY: u8 = 0;
const RECORD_KEY: u8 = 1;
const CALIBRATION_KEY: u8 = 2;
const BRIGHTNESS_KEY: u8 = 3;
const BALLS_KEY: u8 = 4;
const SIZE_KEY: u8 = 5;
const EYES_KEY: u8 = 6;

struct Map<F: NorFlash>(MapStorage<u8, F, Cache<Uncached, Uncached, Uncached, u8>>);

impl<F: NorFlash> Map<F> {
    async fn fetch<V: for<'a> map::Value<'a>>(&mut self, key: u8) -> Option<V> {
        self.0.fetch_item(&mut Buffer::new().0, &key).await.ok().flatten()
    }
}

/// The values that are there. A partition that holds anything else has none.
pub async fn values(partition: impl NorFlash) -> [Option<Value>; 6] {
    let config = const { MapConfig::new(0..BYTES) };
    let mut map = Map(MapStorage::new(partition, config, Cache::new_uncached()));
    if map.fetch::<u8>(FORMAT_KEY).await.is_none() {
        return [None; _];
    }
    [
        map.fetch(RECORD_KEY).await.map(Value::OldRecord),
        map.fetch(CALIBRATION_KEY).await.map(Value::Calibration),
        map.fetch(BRIGHTNESS_KEY).await.map(Value::OldBrightness),
        map.fetch(BALLS_KEY).await.map(Value::OldBalls),
        map.fetch(SIZE_KEY).await.map(Value::OldSize),
        map.fetch(EYES_KEY).await.map(Value::OldEyes),
    ]
}
