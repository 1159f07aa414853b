//! The linked firmware on the emulator: instructions a frame, and the frame rate that follows.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Serialize;
use tiltoy_board::Chip;
use tiltoy_chips::{Nanos, SECOND};
use tiltoy_sim::{Scenario, seconds};

use super::{motion::Motion, workload::Workload};
use crate::{
    emulator::{Frame, Measurements, Player, Timing},
    statistics::{mean, percentile, rounded},
};

/// The start of each run is left out, since the toy boots and changes its mode then.
pub const WARM_UP: Nanos = SECOND;
/// The emulator is slow, so it plays only this much of a long recording.
pub const EXCERPT_S: f64 = 10.0;
/// A profile leaves out the functions with fewer instructions a frame than this.
const MIN_PROFILED_INSTRUCTIONS: f64 = 1000.0;

/// Instructions are in thousands a frame.
#[derive(Clone, Debug, Serialize)]
pub struct Counts {
    /// The mean count.
    pub mean: f64,
    /// The count that 99% of frames are within.
    pub p99: f64,
    /// The mean number of lines that the flash cache has to fetch.
    pub cache_misses: f64,
    /// Frames a second.
    pub fps: f64,
    /// The time that 99% of frames are within.
    pub p99_ms: f64,
    /// The share of the time for which the processor neither waits nor sleeps.
    pub busy_percent: f64,
    /// The costliest functions.
    #[serde(skip)]
    pub profile: Vec<FunctionCost>,
}

/// How the C6's binary runs.
#[derive(Clone, Debug, Serialize)]
pub struct C6Rates {
    /// Frames a second.
    pub fps: f64,
    /// The time that 99% of frames are within.
    pub p99_ms: f64,
}

/// How the C3's binary runs at the S3's speed.
#[derive(Clone, Debug, Serialize)]
pub struct S3Rates {
    /// What was assumed.
    pub cycles_per_instruction: f64,
    /// Frames a second.
    pub fps: f64,
    /// The time that 99% of frames are within.
    pub p99_ms: f64,
    /// The share of the time for which the processor neither waits nor sleeps.
    pub busy_percent: f64,
}

/// One line of a profile.
#[derive(Clone, Debug, Serialize)]
pub struct FunctionCost {
    thousands: f64,
    cache_misses: u64,
    memory: &'static str,
    function: String,
}

/// Plays a workload through the middle of a motion, on a C3.
pub fn count(firmware_folder: &Path, workload: Workload, motion: &Motion) -> Result<Counts> {
    let scenarios = workload.scenarios(Chip::Esp32C3, &motion.excerpt(EXCERPT_S)?)?;
    pool(scenarios, |scenario| Player::new(firmware_folder, scenario))
}

/// The same on a C6.
pub fn count_on_c6(firmware_folder: &Path, workload: Workload, motion: &Motion) -> Result<C6Rates> {
    let scenarios = workload.scenarios(Chip::Esp32C6, &motion.excerpt(EXCERPT_S)?)?;
    let counts = pool(scenarios, |scenario| Player::new(firmware_folder, scenario))?;
    Ok(C6Rates { fps: counts.fps, p99_ms: counts.p99_ms })
}

/// The same for the C3's companion with the S3's limits, at the S3's clock.
pub fn count_as_s3(
    firmware_folder: &Path,
    workload: Workload,
    motion: &Motion,
    cycles_per_instruction: f64,
) -> Result<S3Rates> {
    let scenarios = workload.scenarios(Chip::Esp32C3, &motion.excerpt(EXCERPT_S)?)?;
    let start =
        |scenario| player_as_s3(firmware_folder, workload, scenario, cycles_per_instruction);
    let Counts { fps, p99_ms, busy_percent, .. } = pool(scenarios, start)?;
    Ok(S3Rates { cycles_per_instruction, fps, p99_ms, busy_percent })
}

/// Readies a workload's scenario for the C3 to be played as on an S3.
pub fn player_as_s3(
    firmware_folder: &Path,
    workload: Workload,
    mut scenario: Scenario,
    cycles_per_instruction: f64,
) -> Result<Player> {
    scenario.setup.start.setting = workload.at_rest(Chip::Esp32S3)?.setup.start.setting;
    let file = firmware_folder.join("companion-s3-limits");
    Player::with_timing(&file, scenario, Timing::s3(cycles_per_instruction))
}

/// The figures for the frames of all the scenarios together. The profile is that of the first.
fn pool(scenarios: Vec<Scenario>, start: impl Fn(Scenario) -> Result<Player>) -> Result<Counts> {
    let mut runs = scenarios.into_iter().map(|scenario| measure_player(start(scenario)?));
    let mut pooled = runs.next().context("there is no scenario to play")??;
    let profile = profile(&pooled);
    for run in runs {
        pooled.frames.extend(run?.frames);
    }
    Ok(summarise(&pooled, profile))
}

fn summarise(measurements: &Measurements, profile: Vec<FunctionCost>) -> Counts {
    let each_frame = |figure: fn(&Frame) -> f64| -> Vec<f64> {
        measurements.frames.iter().map(figure).collect()
    };
    let thousands = each_frame(|frame| frame.instructions as f64 / 1e3);
    let cache_misses = each_frame(|frame| frame.cache_misses as f64);
    let durations_ms = each_frame(|frame| seconds(frame.duration) * 1e3);
    let busy_ms = each_frame(|frame| seconds(frame.busy) * 1e3);
    Counts {
        mean: rounded(mean(&thousands), 1),
        p99: rounded(percentile(&thousands, 0.99), 1),
        cache_misses: rounded(mean(&cache_misses), 0),
        fps: rounded(measurements.frame_rate(), 1),
        p99_ms: rounded(measurements.frame_ms_p99(), 1),
        busy_percent: rounded(100.0 * mean(&busy_ms) / mean(&durations_ms), 1),
        profile,
    }
}

/// Plays a scenario, which must pass, and measures all of it after the warm-up.
pub fn measure(firmware_folder: &Path, scenario: Scenario) -> Result<Measurements> {
    measure_player(Player::new(firmware_folder, scenario)?)
}

/// The same, on a toy that is ready to be played.
pub fn measure_player(mut player: Player) -> Result<Measurements> {
    player.run_until(WARM_UP)?;
    player.machine.clear_measurements();
    let failures = player.play()?;
    ensure!(failures.is_empty(), failures.join("\n"));
    let measurements = player.machine.measurements()?;
    let warm_up_s = seconds(WARM_UP);
    ensure!(!measurements.frames.is_empty(), "no frame came after the warm-up of {warm_up_s} s");
    Ok(measurements)
}

fn profile(measurements: &Measurements) -> Vec<FunctionCost> {
    let mut costs = Vec::new();
    for function in &measurements.profile.functions {
        let instructions = function.instructions as f64 / measurements.frames.len() as f64;
        if instructions >= MIN_PROFILED_INSTRUCTIONS {
            costs.push(FunctionCost {
                thousands: rounded(instructions / 1e3, 1),
                cache_misses: function.cache_misses / measurements.frames.len() as u64,
                memory: function.memory.name(),
                function: format!("{:.90}", function.name),
            });
        }
    }
    costs
}
