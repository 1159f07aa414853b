//! Saved data on the modelled flash.

use glam::{Vec3, vec2};
use littlefs_rust::{BlockDevice, Config, Filesystem, MemoryBlockDevice};
use tiltoy_apps::{Bests, Mode, Setting, Settings};
use tiltoy_board::{
    Board,
    partitions::{ORIGINAL, Partition, SAVED, SECTOR_BYTES},
};
use tiltoy_chips::{MILLISECOND, Parts, TestBench};
use tiltoy_core::Rng;
use tiltoy_core::{Mounting, Named};
use tiltoy_runtime::storage::{Store, original_record};
use tiltoy_shell::{Bond, Bonds, Calibration, Saved, SensorOffsets};

const USED: usize = SAVED.size as usize;

/// With the most bytes in one entry of a save.
struct Rig(TestBench, usize);

impl Rig {
    fn new() -> Self {
        Self(TestBench::new(&Board::load("companion").unwrap().wiring, &Parts::default(), 1), 247)
    }

    fn bytes(&self) -> Vec<u8> {
        self.0.circuit().flash.image.bytes()[SAVED.offset as usize..][..USED].to_vec()
    }

    fn flash(&self, partition: Partition, bytes: &[u8]) {
        self.0.circuit().flash.image.bytes_mut()[partition.offset as usize..][..bytes.len()]
            .copy_from_slice(bytes);
    }

    fn load(&self) -> Saved {
        self.0.timeline().block_on(Store::open(self.0.flash(SAVED.range()))).saved()
    }

    fn save(&self, saved: &Saved, cut_after: Option<usize>) -> bool {
        let mut store = self.0.timeline().block_on(Store::open(self.0.flash(SAVED.range())));
        cut_after.inspect(|&bytes| self.0.circuit().flash.cut_power_after(bytes));
        let outcome = self.0.timeline().block_on(store.save_through(saved, &mut vec![0; self.1]));
        let was_cut = self.0.circuit().flash.has_lost_power();
        assert_eq!(outcome.is_err(), was_cut);
        self.0.circuit().power_cycle();
        !was_cut
    }

    /// Cuts the power at every byte of one save, and returns how many there were.
    fn cut_everywhere(&self, new: &Saved) -> usize {
        let before = self.bytes();
        let old = self.load();
        (0..)
            .find(|&cut| {
                self.flash(SAVED, &before);
                let finished = self.save(new, Some(cut));
                let found = self.load();
                assert!(found == *new || (found == old && !finished), "cut at {cut}: {found:?}");
                // Cuts deep into an erase differ too little to be worth recovering from each.
                let recovers = || self.save(new, None) && self.load() == *new;
                assert!(
                    (cut > 300 && cut % 16 != 0) || recovers(),
                    "no recovery from a cut at {cut}"
                );
                finished
            })
            .unwrap()
    }

    fn original_record(&self) -> Option<u32> {
        self.0.timeline().block_on(original_record(&mut self.0.flash(ORIGINAL.range())))
    }
}

fn with_record(record: u32, mut saved: Saved) -> Saved {
    saved.bests[Mode::Game] = record;
    saved
}

fn everything(n: u8) -> Saved {
    let raw = [vec2(400.0 + f32::from(n), 500.0), vec2(3600.0, 500.0), vec2(3600.0, 3500.0)];
    let mut bests = Bests::default();
    bests[Mode::Game] = 1000 * u32::from(n);
    bests[Mode::Maze] = 65_535 - u32::from(n) % 7;
    bests[Mode::Eyes] = 65_535 - u32::from(n) % 5;
    let mut settings = Settings::default();
    for (setting, value) in [
        (Setting::Brightness, 20 + n),
        (Setting::Eyes, n % 8),
        (Setting::Balls, n),
        (Setting::BallSize, n % 3),
        (Setting::Liquid, n % 3),
        (Setting::Fill, n % 3),
        (Setting::Volume, n % 4),
        (Setting::KeepLit, n.is_multiple_of(2).into()),
        (Setting::StatusBar, n.is_multiple_of(3).into()),
    ] {
        settings.set(setting, value);
    }
    Saved {
        calibration: Some(
            Calibration::through(raw, [vec2(0.0, 0.0), vec2(300.0, 0.0), vec2(300.0, 200.0)])
                .unwrap(),
        ),
        bests,
        mode: Some(Mode::ALL[n as usize % Mode::ALL.len()]),
        settings,
        offsets: SensorOffsets {
            gyro_rad_s: Vec3::new(0.01, -0.02, 0.03) * f32::from(n),
            accel_g: Vec3::new(0.1, 0.0, -0.15) * f32::from(n),
            mounting: Mounting::all().nth(usize::from(n) % 24),
        },
        mounting: Mounting::all().nth(usize::from(n + 1) % 24),
        was_mounting_offered: true,
        is_radio_on: !n.is_multiple_of(2),
        bonds: Bonds(std::array::from_fn(|place| {
            Some(Bond {
                address: [place as u8; 6],
                is_address_random: true,
                long_term_key: [n; 16],
                identity_key: [!n; 16],
            })
        })),
    }
}

#[test]
fn data_that_is_too_long_for_one_entry_is_saved_whole_or_not_at_all() {
    let rig = Rig(Rig::new().0, 64);
    rig.save(&with_record(7, Saved::default()), None);
    let mut most = everything(1);
    Mode::ALL.iter().for_each(|&mode| most.bests[mode] = u32::MAX);
    assert!(rig.cut_everywhere(&most) > 256);
}

#[test]
fn forgotten_remotes_stay_forgotten_and_no_cut_forgets_only_some() {
    let rig = Rig::new();
    let paired = with_record(u32::MAX, everything(1));
    assert!(rig.cut_everywhere(&paired) > 200);
    let forgotten = Saved { bonds: Bonds::default(), ..paired };
    assert!(rig.cut_everywhere(&forgotten) > 8);
    assert_eq!(rig.load(), forgotten);
}

#[test]
fn the_keys_of_a_forgotten_remote_leave_the_flash_even_after_a_restart() {
    let rig = Rig::new();
    let paired = everything(0x11);
    let has_key = || rig.bytes().windows(16).any(|bytes| bytes == [0x11; 16]);
    rig.save(&Saved { offsets: SensorOffsets::default(), ..paired }, None);
    let forgotten = Saved { bonds: Bonds::default(), ..rig.load() };
    rig.save(&forgotten, None);
    assert!(has_key());
    let timeline = rig.0.timeline();
    let mut store = timeline.block_on(Store::open(rig.0.flash(SAVED.range())));
    while store.has_forgotten_keys() {
        timeline.block_on(store.erase_forgotten_keys()).unwrap();
    }
    assert!(!has_key());
    assert_eq!(rig.load(), forgotten);
}

#[test]
fn a_cut_between_the_sectors_of_an_erase_brings_no_older_data_back() {
    let rig = Rig::new();
    rig.flash(SAVED, include_bytes!("format-1.bin"));
    (0..1500).for_each(|record| _ = rig.save(&with_record(record, everything(2)), None));
    let (before, newest) = (rig.bytes(), rig.load());
    let timeline = rig.0.timeline();
    for sectors in 0..8 {
        rig.flash(SAVED, &before);
        let mut store = timeline.block_on(Store::open(rig.0.flash(SAVED.range())));
        rig.0.circuit().flash.cut_power_after(sectors * SECTOR_BYTES as usize);
        timeline.block_on(store.erase_all(|| ())).ok();
        rig.0.circuit().power_cycle();
        assert!([newest, Saved::default()].contains(&rig.load()), "after {sectors}");
    }
    assert_eq!(rig.bytes(), [0xFF; USED]);
}

fn garbage(seed: u64, length: usize) -> Vec<u8> {
    let mut rng = Rng::new(seed);
    (0..length).map(|_| rng.bits() as u8).collect()
}

#[test]
fn a_cut_at_any_byte_of_a_write_leaves_the_old_or_the_new() {
    let rig = Rig::new();
    assert_eq!(rig.load(), Saved::default());
    assert!(rig.cut_everywhere(&everything(1)) > 64 && rig.cut_everywhere(&everything(2)) > 64);
}

#[test]
fn a_cut_at_any_byte_of_an_erase_leaves_the_old_or_the_new() {
    let rig = Rig::new();
    let mut saved = everything(1);
    let timeline = rig.0.timeline();
    let mut store = timeline.block_on(Store::open(rig.0.flash(SAVED.range())));
    while store.is_ready() {
        saved.bests[Mode::Game] += 1;
        timeline.block_on(store.save(&saved)).unwrap();
    }
    loop {
        let before = rig.bytes();
        saved.bests[Mode::Game] += 1;
        rig.save(&saved, None);
        if rig.0.circuit().flash.erases > 0 {
            rig.flash(SAVED, &before);
            return assert!(rig.cut_everywhere(&saved) > 4096);
        }
    }
}

#[test]
fn after_erasing_ahead_thousands_of_records_are_one_short_write_each() {
    assert_saves_are_short(Saved { bonds: Bonds::default(), ..everything(1) }, MILLISECOND);
}

/// The first entry of each sector repeats them.
#[test]
fn the_keys_of_three_remotes_make_some_writes_a_little_longer() {
    assert_saves_are_short(everything(1), MILLISECOND * 14 / 10);
}

fn assert_saves_are_short(mut saved: Saved, limit: u64) {
    let rig = Rig::new();
    rig.flash(SAVED, &garbage(1, USED));
    let timeline = rig.0.timeline();
    let mut store = timeline.block_on(Store::open(rig.0.flash(SAVED.range())));
    for _ in 0..3 {
        while timeline.block_on(store.erase_ahead()).unwrap() {}
        for _ in 0..4000 {
            saved.bests[Mode::Game] += 100;
            let began = timeline.now();
            timeline.block_on(store.save(&saved)).unwrap();
            assert!(timeline.now() - began < limit);
        }
        assert_eq!(rig.load(), saved);
    }
}

/// The toy saves at most 2.5 times a second. Here each save changes the record and every setting.
#[test]
fn the_flash_outlasts_ten_years_of_the_most_saves_possible_for_an_hour_a_day() {
    const DAYS: u32 = 10;
    const SAVES_A_DAY: u32 = 9000;
    const RATED_ERASES: u32 = 100_000;
    let rig = Rig::new();
    let timeline = rig.0.timeline();
    for day in 0..DAYS {
        let mut store = timeline.block_on(Store::open(rig.0.flash(SAVED.range())));
        for save in 0..SAVES_A_DAY {
            let settings = everything(1 + (save % 2) as u8).settings;
            let saved = with_record(day * 1_000_000 + save, Saved { settings, ..everything(1) });
            timeline.block_on(store.save(&saved)).unwrap();
            timeline.block_on(store.erase_ahead()).unwrap();
        }
    }
    let most_erases = *rig.0.circuit().flash.wear.iter().max().unwrap();
    let in_ten_years = most_erases * 3653 / DAYS;
    println!("the most worn sector is erased {in_ten_years} times in ten years");
    assert!((1..RATED_ERASES / 5).contains(&in_ten_years));
}

#[test]
fn a_sector_that_does_not_keep_a_write_is_passed_over() {
    let rig = Rig::new();
    let timeline = rig.0.timeline();
    let mut store = timeline.block_on(Store::open(rig.0.flash(SAVED.range())));
    let worn = Partition { offset: SAVED.offset + 2 * SECTOR_BYTES, ..SAVED };
    rig.flash(worn, &[0; 8]);
    assert!(timeline.block_on(store.save(&everything(1))).is_err());
    assert!(timeline.block_on(store.save(&everything(1))).is_ok());
    assert_eq!(rig.load(), everything(1));
}

#[test]
fn garbage_starts_clean_and_then_saves() {
    let rig = Rig::new();
    for bytes in (0..50).map(|seed| garbage(seed, USED)).chain([vec![0; USED]]) {
        rig.flash(SAVED, &bytes);
        assert_eq!(rig.load(), Saved::default());
        assert!(rig.save(&everything(1), None));
        assert_eq!(rig.load(), everything(1));
    }
}

/// Only the values that there were when the two sample files were written.
fn older_values(saved: Saved) -> Saved {
    let mut older = with_record(saved.bests[Mode::Game], Saved::default());
    for setting in [Setting::Brightness, Setting::Balls, Setting::BallSize, Setting::Eyes] {
        older.settings.set(setting, saved.settings.get(setting));
    }
    Saved {
        calibration: saved.calibration,
        offsets: SensorOffsets { mounting: None, ..saved.offsets },
        ..older
    }
}

/// The bytes that format 1 was released with. If this fails, users' records would be lost.
#[test]
fn format_1_still_opens_and_no_cut_spoils_the_move_from_it() {
    let rig = Rig::new();
    rig.flash(SAVED, include_bytes!("format-1.bin"));
    let released = Saved { offsets: SensorOffsets::default(), ..older_values(everything(1)) };
    assert_eq!(rig.load(), released);
    assert!(rig.cut_everywhere(&with_record(0, released)) > 32);
}

/// Two saves in format 2. If this fails, users' records would be lost.
#[test]
fn format_2_still_opens() {
    let rig = Rig::new();
    let journal = Partition { offset: SAVED.offset + 2 * SECTOR_BYTES, ..SAVED };
    rig.flash(journal, include_bytes!("format-2.bin"));
    assert_eq!(rig.load(), with_record(4350, older_values(everything(1))));
}

/// Two saves of every value that format 2 was released with.
#[test]
fn all_of_format_2_still_opens() {
    let rig = Rig::new();
    let journal = Partition { offset: SAVED.offset + 2 * SECTOR_BYTES, ..SAVED };
    rig.flash(journal, include_bytes!("format-2-whole.bin"));
    assert_eq!(rig.load(), everything(5));
}

/// A partition written by an independent littlefs.
fn littlefs(edit: impl FnOnce(&mut littlefs_rust::FilesystemMut<MemoryBlockDevice>)) -> Vec<u8> {
    let mut device =
        MemoryBlockDevice::new_erased(Config { block_size: 4096, block_count: 16 }).unwrap();
    Filesystem::format_device(&mut device).unwrap();
    let mut files = Filesystem::mount_device_mut(device).unwrap();
    edit(&mut files);
    let (device, mut bytes) = (files.into_device(), vec![0; 16 * 4096]);
    (0..).zip(bytes.chunks_mut(4096)).for_each(|(block, out)| device.read(block, 0, out).unwrap());
    bytes
}

#[test]
fn the_originals_score_is_found_after_rewrites_and_among_other_files() {
    let rig = Rig::new();
    for rewrites in [0, 1, 40, 700] {
        let partition = littlefs(|files| {
            files.create_file("/zebra.txt", b"1").unwrap();
            files.create_file("/highscore.txt", b"0").unwrap();
            files.create_file("/apple.txt", b"2").unwrap();
            files.create_file("/banana.txt", b"3").unwrap();
            files.remove_file("/apple.txt").unwrap();
            (1..=rewrites).for_each(|n| {
                files.write_file("/highscore.txt", (n * 50).to_string().as_bytes()).unwrap()
            });
        });
        rig.flash(ORIGINAL, &partition);
        assert_eq!(rig.original_record(), Some(rewrites * 50));
    }
}

#[test]
fn an_empty_wordy_or_deleted_score_is_none() {
    let rig = Rig::new();
    assert_eq!(rig.original_record(), None);
    for (text, deleted) in
        [("", false), ("lots", false), ("-5", false), ("99999999999", false), ("100", true)]
    {
        let partition = littlefs(|files| {
            files.create_file("/highscore.txt", text.as_bytes()).unwrap();
            deleted.then(|| files.remove_file("/highscore.txt").unwrap());
        });
        rig.flash(ORIGINAL, &partition);
        assert_eq!(rig.original_record(), None, "{text}");
    }
}

#[test]
fn a_damaged_partition_gives_a_score_that_it_had_or_none() {
    let rig = Rig::new();
    let mut rng = Rng::new(1);
    let whole = littlefs(|files| {
        files.create_file("/highscore.txt", b"100").unwrap();
        files.write_file("/highscore.txt", b"4350").unwrap();
    });
    for seed in 0..3000 {
        let mut bytes = whole[..8192].to_vec();
        let at = (rng.below(2) * 4096 + rng.below(600)) as usize;
        let noise = garbage(seed, 1 + rng.below(6) as usize);
        bytes[at..][..noise.len()].copy_from_slice(&noise);
        rig.flash(ORIGINAL, &bytes);
        assert!(matches!(rig.original_record(), None | Some(100 | 4350)));
    }
}
