//! Plays scenario files on the firmware. `cargo xtask emulate` links that, and runs this.

use std::{
    num::NonZero,
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Mutex,
    thread,
};

use anyhow::Result;
use clap::Parser;
use tiltoy_chips::{MILLISECOND, Nanos};
use tiltoy_emulator::{Measurements, Outcome, Player, Profile};
use tiltoy_sim::{Scenario, seconds};

const PROFILED_FUNCTIONS: usize = 40;

#[derive(Parser)]
struct Options {
    /// The folder with the two ELF files
    #[arg(long, env = "TILTOY_FIRMWARE")]
    firmware: PathBuf,
    /// Fail if the stack goes deeper than this many bytes
    #[arg(long)]
    max_stack: u32,
    /// List the functions that ran the most instructions
    #[arg(long)]
    profile: bool,
    #[arg(required = true)]
    scenarios: Vec<PathBuf>,
}

fn main() -> ExitCode {
    let options = Options::parse();
    let waiting = Mutex::new(options.scenarios.iter());
    let next = || waiting.lock().ok()?.next();
    let work =
        || std::iter::from_fn(next).fold(true, |passed, path| report(&options, path) & passed);
    let passed = thread::scope(|scope| {
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let workers: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        workers.into_iter().all(|worker| worker.join().unwrap_or(false))
    });
    if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Plays one scenario and prints how it went. True if it passed.
fn report(options: &Options, path: &Path) -> bool {
    let (passed, details) =
        play(options, path).unwrap_or_else(|error| (false, vec![format!("{error:#}")]));
    let name = path.file_name().unwrap_or_default().display();
    println!("{} {name}\n    {}", if passed { "ok" } else { "FAILED" }, details.join("\n    "));
    passed
}

fn play(options: &Options, path: &Path) -> Result<(bool, Vec<String>)> {
    let (Outcome { mut failures, measurements }, player) =
        Player::play(&options.firmware, Scenario::load(path)?)?;
    if measurements.deepest_stack_bytes > options.max_stack {
        failures.push(format!("the stack went past its allowance of {} bytes", options.max_stack));
    }
    let passed = failures.is_empty();
    let mut lines = failures;
    if !passed {
        lines.extend(player.console(0).iter().map(|line| format!("> {line}")));
    }
    lines.extend(summary(&measurements));
    if options.profile {
        let Profile { functions, .. } = &measurements.profile;
        let line = |(spent, memory, name): &(u64, &str, String)| {
            format!("{spent:>12} {memory:<5} {name:.110}")
        };
        lines.extend(functions.iter().take(PROFILED_FUNCTIONS).map(line));
    }
    Ok((passed, lines))
}

fn summary(measurements: &Measurements) -> Vec<String> {
    let Measurements { deepest_stack_bytes, profile, transfers, frames } = measurements;
    let total = profile.from_ram + profile.from_flash + profile.from_rom;
    let [ram, flash, rom] = [profile.from_ram, profile.from_flash, profile.from_rom]
        .map(|part| 100 * part / total.max(1));
    let [polled, dma, i2c] = [transfers.polled, transfers.dma, transfers.i2c]
        .map(|cost| cost.map_or("none".into(), |cost| format!("{:.1} µs", cost as f64 / 1e3)));
    let mut lines = vec![
        format!(
            "stack {deepest_stack_bytes} bytes; {} million instructions: {ram}% RAM, {flash}% flash, {rom}% ROM",
            total / 1_000_000
        ),
        format!("a transfer: polled {polled}, DMA {dma}, I2C {i2c}"),
    ];
    if let Some(longest) = frames.iter().max() {
        let rate = frames.len() as f64 / seconds(frames.iter().sum::<Nanos>());
        lines.push(format!("{rate:.1} frames a second, the longest {} ms", longest / MILLISECOND));
    }
    lines
}
