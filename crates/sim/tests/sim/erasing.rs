//! What is really left in the flash after `erase` and `radio forget`.

use tiltoy_board::partitions::{EXPRESSIONS, ORIGINAL, Partition, SAVED};
use tiltoy_chips::FlashImage;
use tiltoy_sim::{Simulator, nanos};

use crate::parse;

fn bytes_of(simulator: &Simulator, partition: Partition) -> Vec<u8> {
    let start = partition.offset as usize;
    simulator.circuit().flash.image.bytes()[start..][..partition.size as usize].to_vec()
}

#[test]
fn erase_blanks_a_full_and_slow_flash_before_it_says_ok_and_leaves_the_originals_files() {
    let mut flash = FlashImage::blank();
    flash.bytes_mut().fill(0);
    let mut scenario =
        parse("balls = 1\nparts.flash_erase_ms = 400\nat = [{ t = 2, console = 'erase' }]");
    let mut simulator = Simulator::new(scenario.setup, Some(flash));
    while !simulator.take_console().contains(&"ok".into()) {
        assert!(simulator.now() < nanos(12.0));
        simulator.follow(&mut scenario.agenda, simulator.now() + nanos(0.005));
    }
    for (partition, byte) in [(SAVED, 0xFF), (EXPRESSIONS, 0xFF), (ORIGINAL, 0)] {
        assert!(bytes_of(&simulator, partition).iter().all(|&it| it == byte), "{partition:?}");
    }
    assert_eq!(simulator.breach(), None);
}

#[test]
fn radio_forget_takes_the_keys_out_of_the_flash_in_mid_play() {
    let mut scenario = parse(
        "balls = 3
         at = [{ t = 1, console = 'radio on' }, { t = 1.5, remote = 'connect' },
               { t = 2, console = 'accept' }, { t = 4, console = 'radio forget' }]",
    );
    let mut simulator = Simulator::new(scenario.setup, None);
    let has_key = [3.9, 5.0].map(|seconds| {
        simulator.follow(&mut scenario.agenda, nanos(seconds));
        bytes_of(&simulator, SAVED).windows(16).any(|bytes| bytes == [1; 16])
    });
    assert_eq!(has_key, [true, false]);
}
