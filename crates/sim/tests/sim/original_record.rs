//! The high score that the original firmware left in its own partition.

use std::{fs::File, io::Read};

use littlefs_rust::{BlockDevice, Config, Filesystem, MemoryBlockDevice};
use tiltoy_board::partitions::ORIGINAL;
use tiltoy_chips::{Fault, FlashImage};
use tiltoy_sim::{Action, Simulator};

use crate::{parse, shared};

/// Resets the record in the menu.
const RESET: &str = "at = [{ t = 1, menu = 'reset record' }, { t = 2, menu = 'Reset' }]";

const ERASE: &str = "at = [{ t = 2, console = 'erase' }]";

fn assert_imported_once(partition: &[u8]) {
    for steps in [RESET, ERASE] {
        assert_imported_until(steps, partition);
    }
}

fn assert_imported_until(steps: &str, partition: &[u8]) {
    let mut image = FlashImage::blank();
    let original = ORIGINAL.offset as usize..ORIGINAL.offset as usize + partition.len();
    image.bytes_mut()[original.clone()].copy_from_slice(partition);

    let mut scenario = parse(steps);
    let mut simulator = Simulator::new(scenario.setup, Some(image));
    scenario.agenda.add(3_100_000_000, Action::Begin(Fault::PowerCut));
    let records = [900, 1900, 2500, 4000].map(|millis| {
        simulator.follow(&mut scenario.agenda, millis * 1_000_000);
        simulator.peek().companion.unwrap().record
    });
    assert_eq!(records, [4350, 4350, 0, 0]);
    assert!(simulator.circuit().flash.image.bytes()[original] == *partition);
}

#[test]
#[ignore = "needs ../shared"]
fn a_record_from_the_reference_littlefs_is_imported_once_and_stays_reset() {
    let file = File::open(shared("fixtures/impulseplay-littlefs.bin.gz")).unwrap();
    let mut partition = vec![0; ORIGINAL.size as usize];
    flate2::read::GzDecoder::new(file).read_exact(&mut partition).unwrap();
    assert_imported_once(&partition);
}

#[test]
fn a_generated_record_is_imported_once_and_stays_reset() {
    let config = Config { block_size: 4096, block_count: 16 };
    let mut device = MemoryBlockDevice::new_erased(config).unwrap();
    Filesystem::format_device(&mut device).unwrap();
    let mut files = Filesystem::mount_device_mut(device).unwrap();
    files.create_file("/highscore.txt", b"4350").unwrap();
    let device = files.into_device();
    let mut partition = vec![0; 16 * 4096];
    for (block, bytes) in (0..).zip(partition.chunks_mut(4096)) {
        device.read(block, 0, bytes).unwrap();
    }
    assert_imported_once(&partition);
}
