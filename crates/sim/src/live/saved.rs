//! Saved data that several tabs share. Each tab adds only what its own toy has changed.

use tiltoy_apps::{Mode, Setting};
use tiltoy_board::{
    Wiring,
    partitions::{EXPRESSIONS, SAVED},
};
use tiltoy_chips::{FlashImage, Parts, TestBench};
use tiltoy_core::Named;
use tiltoy_face::custom::CustomExpression;
use tiltoy_runtime::storage::{ExpressionError, ExpressionStore, Expressions, Store};
use tiltoy_shell::Saved;

const PARTITION: std::ops::Range<usize> = SAVED.offset as usize..SAVED.range().end as usize;
const EXPRESSION_PARTITION: std::ops::Range<usize> =
    EXPRESSIONS.offset as usize..EXPRESSIONS.range().end as usize;

/// The saved partition of a flash, followed by that of its expressions unless that is blank.
pub fn partition_of(image: &FlashImage) -> Vec<u8> {
    [&image.bytes()[PARTITION], expression_bytes(image)].concat()
}

/// The partition of expressions, or no bytes if it is blank.
pub fn expression_bytes(image: &FlashImage) -> &[u8] {
    let bytes = &image.bytes()[EXPRESSION_PARTITION];
    if bytes.iter().all(|&byte| byte == 0xFF) { &[] } else { bytes }
}

/// A flash that holds this partition and nothing else. No bytes stand for a blank one.
pub fn flash_with(partition: &[u8]) -> Result<Option<FlashImage>, String> {
    if partition.is_empty() {
        return Ok(None);
    }
    if ![SAVED.size, SAVED.size + EXPRESSIONS.size].contains(&(partition.len() as u32)) {
        return Err(format!("saved data has {} bytes, not {}", partition.len(), SAVED.size));
    }
    let (saved, expressions) = partition.split_at(PARTITION.len());
    let mut image = FlashImage::blank();
    image.bytes_mut()[PARTITION].copy_from_slice(saved);
    image.bytes_mut()[EXPRESSION_PARTITION][..expressions.len()].copy_from_slice(expressions);
    Ok(Some(image))
}

/// What a saved partition holds.
#[derive(Clone, Default, PartialEq)]
pub struct Contents {
    pub saved: Saved,
    pub expressions: Vec<CustomExpression>,
}

/// A partition with a toy's changes in it.
#[derive(Default)]
pub struct Merged {
    pub partition: Vec<u8>,
    /// Which changes it had no room for.
    pub notice: Option<String>,
}

impl Contents {
    pub fn of(wiring: &Wiring, partition: &[u8]) -> Result<Self, String> {
        let flash = ScratchFlash::new(wiring, partition)?;
        Ok(Self { saved: flash.read(), expressions: flash.expressions() })
    }

    /// The stored partition, with the changes that lead from `base` to these contents.
    pub fn merge_into(
        &self,
        wiring: &Wiring,
        base: &Self,
        stored: &[u8],
    ) -> Result<Merged, String> {
        let (flash, base) = match ScratchFlash::new(wiring, stored) {
            Ok(flash) if !stored.is_empty() => (flash, base),
            // With nothing readable stored, the toy has the only copy of every value.
            _ => (ScratchFlash::new(wiring, &[])?, &Self::default()),
        };
        let saved = merge(&base.saved, &self.saved, &flash.read());
        let notice = flash.merge_expressions(&base.expressions, &self.expressions)?;
        Ok(Merged { partition: flash.write(&saved)?, notice })
    }
}

/// A flash of its own, on which the firmware's store reads and writes a partition.
struct ScratchFlash(TestBench);

impl ScratchFlash {
    fn new(wiring: &Wiring, partition: &[u8]) -> Result<Self, String> {
        let bench = TestBench::new(wiring, &Parts::default(), 0);
        if let Some(image) = flash_with(partition)? {
            bench.circuit().flash.image = image;
        }
        Ok(Self(bench))
    }

    fn read(&self) -> Saved {
        self.0.timeline().block_on(Store::open(self.0.flash(SAVED.range()))).saved()
    }

    fn expressions(&self) -> Vec<CustomExpression> {
        self.0.timeline().block_on(async {
            let mut store = ExpressionStore::new(self.0.flash(EXPRESSIONS.range()));
            let mut all = Vec::new();
            for name in store.names().await.unwrap_or_default() {
                all.extend(store.find(&name).await);
            }
            all
        })
    }

    /// Makes the changes that lead from `base` to `ours`, and leaves other expressions alone.
    /// Returns a notice if other tabs have filled the set, since the record must still be stored.
    fn merge_expressions(
        &self,
        base: &[CustomExpression],
        ours: &[CustomExpression],
    ) -> Result<Option<String>, String> {
        self.0.timeline().block_on(async {
            let mut store = ExpressionStore::new(self.0.flash(EXPRESSIONS.range()));
            for old in base.iter().filter(|old| ours.iter().all(|new| new.name != old.name)) {
                // Another tab may have deleted it already.
                store.delete(&old.name).await.ok();
            }
            let mut left_out = Vec::new();
            for new in ours.iter().filter(|new| !base.contains(new)) {
                match store.add(new).await {
                    Ok(()) => {}
                    Err(ExpressionError::Full) => left_out.push(new.name.as_str()),
                    Err(error) => return Err(error.to_string()),
                }
            }
            let names = left_out.join(", ");
            let notice = format!("Other tabs have filled the expressions. Not stored: {names}.");
            Ok((!left_out.is_empty()).then_some(notice))
        })
    }

    /// The partition with these values in it.
    fn write(self, saved: &Saved) -> Result<Vec<u8>, String> {
        let save = async { Store::open(self.0.flash(SAVED.range())).await.save(saved).await };
        self.0.timeline().block_on(save).map_err(|_| "the saved data could not be written")?;
        Ok(partition_of(&self.0.circuit().flash.image))
    }
}

/// Each value as `ours` has it if that differs from `base`, and otherwise as `theirs` has it.
/// Where both have changed a best score, the higher one stands.
fn merge(base: &Saved, ours: &Saved, theirs: &Saved) -> Saved {
    macro_rules! merged {
        ($($field:tt)+) => {
            if ours.$($field)+ == base.$($field)+ { theirs.$($field)+ } else { ours.$($field)+ }
        };
    }
    let Saved { mut bests, mut settings, .. } = *ours;
    for &mode in Mode::ALL {
        bests[mode] = merge_best(base.bests[mode], ours.bests[mode], theirs.bests[mode]);
    }
    for &setting in Setting::ALL {
        settings.set(setting, merged!(settings.get(setting)));
    }
    // Every field is named, so that a new one cannot be forgotten.
    Saved {
        bests,
        settings,
        mode: merged!(mode),
        calibration: merged!(calibration),
        offsets: merged!(offsets),
        mounting: merged!(mounting),
        was_mounting_offered: merged!(was_mounting_offered),
        is_radio_on: merged!(is_radio_on),
        bonds: merged!(bonds),
    }
}

fn merge_best(base: u32, ours: u32, theirs: u32) -> u32 {
    match (ours == base, theirs == base) {
        (true, _) => theirs,
        (false, true) => ours,
        (false, false) => ours.max(theirs),
    }
}

#[test]
fn a_record_falls_only_by_a_reset_that_has_seen_it() {
    for (base, ours, theirs, merged) in [
        (0, 0, 500, 500),
        (0, 100, 500, 500),
        (0, 600, 500, 600),
        (500, 0, 500, 0),
        (500, 500, 0, 0),
        (300, 0, 500, 500),
    ] {
        assert_eq!(merge_best(base, ours, theirs), merged);
    }
}
