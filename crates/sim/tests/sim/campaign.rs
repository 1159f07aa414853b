//! Seeded random faults, motion and touch.

use std::panic::catch_unwind;

use tiltoy_sim::campaign;

use crate::{parse, play};

const COMPANIONS: [&str; 4] = ["companion", "companion-c3", "engine", "engine-eyes"];
const MATRICES: [&str; 2] = ["matrix", "matrix-c3"];

fn campaign(boards: &[&str], total_s: f64, each_s: f32) {
    let (mut played_s, mut faults, mut seed) = (0.0, 0, 0);
    while played_s < total_s || seed < boards.len() {
        let text = campaign::scenario(boards[seed % boards.len()], seed as u64, each_s).unwrap();
        match catch_unwind(|| play(parse(&text))) {
            Ok(report) if report.failures.is_empty() => played_s += report.seconds,
            outcome => panic!(
                "{text}\n# The scenario above repeats this: {:?}",
                outcome.map(|report| report.failures).ok()
            ),
        }
        faults += text.matches("\nfault =").count();
        seed += 1;
    }
    println!(
        "{boards:?}: {seed} scenarios, {:.1} simulated hours, {faults} faults, no failure",
        played_s / 3600.0
    );
}

#[test]
fn the_companion_heals() {
    campaign(&COMPANIONS, 240.0, 20.0);
}

#[test]
fn the_matrix_heals() {
    campaign(&MATRICES, 1800.0, 60.0);
}

#[test]
#[ignore = "takes minutes: cargo xtask soak"]
fn the_companion_heals_for_10_hours() {
    campaign(&COMPANIONS, 10.0 * 3600.0, 120.0);
}

#[test]
#[ignore = "takes minutes: cargo xtask soak"]
fn the_matrix_heals_for_200_hours() {
    campaign(&MATRICES, 200.0 * 3600.0, 300.0);
}
