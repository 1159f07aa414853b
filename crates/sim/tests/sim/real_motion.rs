//! Recordings of real handling, and a real flash image, from outside the project.

use std::{fs::File, io::Read};

use tiltoy_chips::{Fault, FlashImage};
use tiltoy_sim::{Action, Simulator};
use tiltoy_wiring::partitions::ORIGINAL;

use crate::{assert_clean, parse, play, play_watching, shared};

const TRIALS: [&str; 5] =
    ["slow_rotation", "fast_rotation", "fast_translation", "tapping", "move_and_rest"];

#[test]
fn every_trial_plays_cleanly_and_smoothly() {
    for trial in TRIALS {
        let Some(path) = shared(&format!("motion/truth/{trial}.csv")) else { return };
        for (head, least_fps) in
            [("balls = 12", 50.0), ("mode = 'eyes'", 58.0), ("board = 'matrix'", 49.9)]
        {
            let report = play(parse(&format!(
                "{head}\nseconds = 60\nat = [{{ t = 0, recording = {path:?} }}]"
            )));
            assert_clean(&report, (trial, head));
            assert!(report.fps_mean >= least_fps, "{trial}, {head}: {}", report.fps_mean);
        }
    }
}

#[test]
fn the_panel_equals_a_full_redraw_after_every_frame() {
    for head in [
        "balls = 12",
        "balls = 150",
        "mode = 'game'",
        "mode = 'eyes'",
        "mode = 'liquid'",
        "board = 'engine-eyes'",
    ] {
        let scenario =
            parse(&format!("{head}\nat = [{{ t = 1, shake = 4, spin = 200, for = 3 }}]"));
        let (mut simulator, mut agenda) = (Simulator::new(scenario.setup, None), scenario.agenda);
        simulator.set_auditing(true);
        for millis in (600..5000).step_by(5) {
            simulator.follow(&mut agenda, millis * 1_000_000);
            assert_eq!(simulator.wrong_pixels(), Some(0), "{head} at {millis} ms");
        }
    }
}

#[test]
fn the_same_seed_gives_the_same_run_and_another_does_not() {
    let trace = |seed: u64| {
        let mut lines = Vec::new();
        let scenario = parse(&format!(
            "balls = 30\nseed = {seed}\nat = [{{ t = 1, shake = 3, touch = [99, 99] }}]"
        ));
        let (_, simulator) = play_watching(scenario, |simulator| lines.push(simulator.observe()));
        (lines, simulator.picture().unwrap().pixels)
    };
    assert!(trace(1) == trace(1) && trace(1) != trace(2));
}

#[test]
fn the_originals_record_is_imported_once_and_stays_reset() {
    let Some(path) = shared("fixtures/impulseplay-littlefs.bin.gz") else { return };
    let mut image = FlashImage::blank();
    let original = ORIGINAL.offset as usize..ORIGINAL.range().end as usize;
    flate2::read::GzDecoder::new(File::open(path).unwrap())
        .read_exact(&mut image.bytes_mut()[original.clone()])
        .unwrap();

    let mut scenario = parse(
        "at = [{ t = 1, touch = [296, 24] }, { t = 1.5, touch = [277, 208] }, { t = 2, touch = [232, 140] }]",
    );
    let mut simulator = Simulator::new(scenario.setup, Some(image.clone()));
    scenario.agenda.add(2_300_000_000, Action::Begin(Fault::PowerCut));
    let records = [900, 1900, 2250, 3300].map(|millis| {
        simulator.follow(&mut scenario.agenda, millis * 1_000_000);
        simulator.peek().companion.unwrap().record
    });
    assert_eq!(records, [4350, 4350, 0, 0]);
    assert!(simulator.circuit().flash.image.bytes()[original.clone()] == image.bytes()[original]);
}
