//! Loads saved data at boot, and writes it when the schedule allows.

use embedded_storage_async::nor_flash::{NorFlash, ReadNorFlash};
use tiltoy_base::Micros;
use tiltoy_console::Health;

use crate::saved::{Moment, Saved, Schedule, Store, original_record};

pub struct Keeper<F: NorFlash> {
    store: Store<F>,
    schedule: Schedule,
    pub health: Health,
}

impl<F: NorFlash> Keeper<F> {
    /// Also returns what to start from, and whether its record is the original firmware's.
    pub async fn open(partition: F, mut original: impl ReadNorFlash) -> (Self, Saved, bool) {
        let mut store = Store::open(partition).await;
        let mut saved = store.saved();
        let imported = if store.has_record() { None } else { original_record(&mut original).await };
        if let Some(record @ 1..) = imported {
            saved.record = record;
            // If this fails, the schedule finds the difference and tries again.
            store.save(&saved).await.ok();
        }
        (
            Self { schedule: Schedule::new(store.saved()), store, health: Health::Ok },
            saved,
            imported.is_some_and(|record| record > 0),
        )
    }

    /// Returns a line for the log when the flash starts or stops refusing.
    pub async fn tend(
        &mut self,
        now: Micros,
        saved: &Saved,
        moment: Moment,
    ) -> Option<&'static str> {
        if !self.schedule.is_due(now, saved, moment) {
            return None;
        }
        let succeeded = self.store.save(saved).await.is_ok();
        self.schedule.finish(now, succeeded);
        let changed = core::mem::replace(&mut self.health, Some(succeeded).into()) != self.health;
        changed.then_some(if succeeded {
            "storage: saving works again"
        } else {
            "storage: the flash refuses to save; retrying"
        })
    }
}
