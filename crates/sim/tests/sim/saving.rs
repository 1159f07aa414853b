//! The power switch at any moment. Every run checks that what was shown for a second comes back.

use std::fmt::Write;

use tiltoy_board::partitions::SAVED;
use tiltoy_chips::FlashImage;
use tiltoy_core::Rng;
use tiltoy_sim::{Simulator, nanos};

use crate::{assert_clean, parse, play};

#[test]
fn a_setting_survives_a_cut_one_second_after_any_run_of_changes() {
    let mut rng = Rng::new(1);
    let mut text = String::from("balls = 1\nparts.flash_erase_ms = 400\nat = [\n");
    let mut t = 1.0;
    for _ in 0..30 {
        let mut brightness = 0;
        for _ in 0..=rng.below(12) {
            t += rng.between(0.02, 0.5);
            brightness = 10 + rng.below(91);
            writeln!(text, "{{ t = {t}, console = 'set brightness {brightness}' }},").unwrap();
        }
        writeln!(text, "{{ t = {}, fault = 'power-cut' }},", t + 1.0).unwrap();
        writeln!(text, "{{ t = {}, console = 'settings' }},", t + 1.5).unwrap();
        t += 1.6;
        let reply = format!("\"brightness\":{brightness},");
        writeln!(text, "{{ t = {t}, expect = {{ console = '{reply}' }} }},").unwrap();
    }
    assert_clean(&play(parse(&(text + "]"))), "seed 1");
}

#[test]
fn used_sectors_are_erased_in_the_menu_and_not_in_play() {
    let mut flash = FlashImage::blank();
    flash.bytes_mut()[SAVED.offset as usize..][..SAVED.size as usize].fill(0);
    let mut scenario = parse("balls = 3\nat = [{ t = 10, touch = [296, 24] }]");
    let mut simulator = Simulator::new(scenario.setup, Some(flash));
    let erases = [1.0, 10.9, 30.0].map(|seconds| {
        simulator.follow(&mut scenario.agenda, nanos(seconds));
        simulator.circuit().flash.erases
    });
    assert_eq!(erases, [1, 1, 14]);
}

#[test]
fn erases_wait_until_a_remote_has_left() {
    let mut flash = FlashImage::blank();
    flash.bytes_mut()[SAVED.offset as usize..][..SAVED.size as usize].fill(0);
    let mut scenario = parse(
        "balls = 3
        at = [
            { t = 1.0, console = 'radio on' },
            { t = 1.2, remote = 'connect' },
            { t = 1.4, console = 'accept' },
            { t = 3.0, touch = [296, 24] },
            { t = 10.0, remote = 'leave' },
        ]",
    );
    let mut simulator = Simulator::new(scenario.setup, Some(flash));
    let erases = [1.0, 10.0, 30.0].map(|seconds| {
        simulator.follow(&mut scenario.agenda, nanos(seconds));
        simulator.circuit().flash.erases
    });
    assert_eq!(erases, [1, 1, 14]);
}
