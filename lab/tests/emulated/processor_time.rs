//! Holds the simulator's table of processor time to the emulator.
//!
//! Run these with `--nocapture` to see each ratio.

use rayon::prelude::*;
use tiltoy_board::Chip;
use tiltoy_chips::SECOND;
use tiltoy_lab::bench::{
    counted::{self, WARM_UP},
    motion::Motion,
    workload::Workload,
};
use tiltoy_lab::emulator::Player;
use tiltoy_sim::{Scenario, Simulator, instruction_time, transfer_costs};

use crate::{firmware_folder, play};

const C3: Chip = Chip::Esp32C3;
/// The share by which the simulator's busy time may differ from the emulator's.
const TOLERANCE: f64 = 0.25;
const S3: Chip = Chip::Esp32S3;

/// The busy time of a mean frame.
fn emulated(player: Player) -> f64 {
    let frames = counted::measure_player(player).unwrap().frames;
    frames.iter().map(|frame| frame.busy).sum::<u64>() as f64 / frames.len() as f64
}

fn simulated(mut scenario: Scenario) -> f64 {
    let mut simulator = Simulator::new(scenario.setup.clone(), None);
    simulator.set_unwatched(true);
    simulator.follow(&mut scenario.agenda, WARM_UP);
    let before = simulator.processor_use();
    let frames_before = simulator.frames().count();
    simulator.follow(&mut scenario.agenda, scenario.duration);
    let after = simulator.processor_use();

    let instructions = after.instructions - before.instructions;
    let busy = instruction_time(instructions, scenario.setup.wiring.chip);
    let count = simulator.frames().count() - frames_before;
    (busy + after.driver_time - before.driver_time) as f64 / count as f64
}

/// Says how the simulator's busy time differs from the emulator's, if it does so too much.
fn mismatch(name: &str, scenario: Scenario, player: Player) -> Option<String> {
    let chip = scenario.setup.wiring.chip;
    let ratio = simulated(scenario) / emulated(player);
    let verdict = format!("{name} on the {chip}: {ratio:.2} times the emulator's");
    println!("{verdict}");
    ((ratio - 1.0).abs() > TOLERANCE).then_some(verdict)
}

fn mismatch_on_c3(name: &str, scenario: impl Fn() -> Scenario) -> Option<String> {
    mismatch(name, scenario(), Player::new(&firmware_folder(), scenario()).unwrap())
}

#[test]
fn each_workload_keeps_the_simulator_as_busy_as_the_emulator() {
    let motion = Motion::built_in().unwrap().excerpt(6.0).unwrap();
    let scenario = |workload: Workload, chip| workload.scenario(chip, &motion).unwrap();
    let on_c3 = Workload::ALL
        .into_par_iter()
        .filter_map(|workload| mismatch_on_c3(&workload.name(C3), || scenario(workload, C3)));
    let on_s3 = Workload::COMPANION.into_par_iter().filter_map(|workload| {
        let folder = firmware_folder();
        let player = counted::player_as_s3(&folder, workload, scenario(workload, C3), 1.5).unwrap();
        mismatch(&workload.name(S3), scenario(workload, S3), player)
    });
    let mismatches: Vec<_> = on_c3.chain(on_s3).collect();
    assert!(mismatches.is_empty(), "{mismatches:#?}");
}

#[test]
fn the_maze_costs_as_much_as_on_the_emulator() {
    let tilted = || {
        let turns = "{ t = 1, up = [1, 0, 1] }, { t = 2, up = [0, -1, 1] }";
        crate::scenario(&format!("board = 'companion-c3'\nmode = 'maze'\nat = [{turns}]"))
    };
    assert_eq!(mismatch_on_c3("maze", tilted), None);
}

#[test]
fn balls_at_rest_cost_as_little_as_on_the_emulator() {
    let lying_flat = || {
        let text = "board = 'companion-c3'\nballs = 4\nat = [{ t = 0, up = [0, 0, 1] }]";
        Scenario { duration: 12 * SECOND, ..crate::scenario(text) }
    };
    assert_eq!(mismatch_on_c3("4 balls at rest", lying_flat), None);
}

#[test]
fn the_simulator_charges_what_transfers_cost() {
    let text = "board = 'companion-c3'\nballs = 12\nseconds = 2\nat = [{ t = 0.5, shake = 2.0 }]";
    let counted = play(text).machine.measurements().unwrap().transfers;
    let charged = transfer_costs(C3);
    for (counted, charged) in
        [(counted.polled, charged.polled), (counted.dma, charged.dma), (counted.i2c, charged.i2c)]
    {
        let error = counted.unwrap().abs_diff(charged);
        assert!(error <= charged / 6, "{counted:?} ns, charged {charged}");
    }
}
