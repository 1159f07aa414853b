//! Plays scenario files on the firmware. `cargo xtask emulate` links that, and runs this.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::Result;
use clap::Parser;
use rayon::prelude::*;
use serde_json::{Value, json};
use tiltoy_chips::{MICROSECOND, MILLISECOND, Nanos};
use tiltoy_lab::{
    emulator::{FunctionCount, Measurements, Memory, Player},
    statistics::rounded,
};
use tiltoy_sim::Scenario;

const PROFILED_FUNCTIONS: usize = 60;

#[derive(Parser)]
struct Options {
    /// The folder with the ELF files
    #[arg(long, env = "TILTOY_FIRMWARE")]
    firmware: PathBuf,
    /// Fail if the stack goes deeper than this many bytes
    #[arg(long)]
    max_stack: u32,
    /// List the functions that took the most time
    #[arg(long)]
    profile: bool,
    /// Print one JSON object a line, for each scenario
    #[arg(long)]
    json: bool,
    #[arg(required = true)]
    scenarios: Vec<PathBuf>,
}

/// How one scenario went.
struct Outcome {
    passed: bool,
    lines: Vec<String>,
    measurements: Option<Measurements>,
}

fn main() -> ExitCode {
    let options = Options::parse();
    let scenarios = options.scenarios.par_iter().with_max_len(1);
    let passed: Vec<_> = scenarios.map(|path| play_and_print(&options, path)).collect();
    if passed.contains(&false) { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

/// Returns whether the scenario passed.
fn play_and_print(options: &Options, path: &Path) -> bool {
    let outcome = match play(options, path) {
        Ok(outcome) => outcome,
        Err(error) => {
            Outcome { passed: false, lines: vec![format!("{error:#}")], measurements: None }
        }
    };
    let verdict = if outcome.passed { "ok" } else { "FAILED" };
    let name = path.file_name().unwrap_or_default().display();
    let text = format!("{verdict} {name}\n    {}", outcome.lines.join("\n    "));
    if !options.json {
        println!("{text}");
        return outcome.passed;
    }
    println!("{}", to_json(path, &outcome));
    if !outcome.passed {
        eprintln!("{text}");
    }
    outcome.passed
}

/// A toy that showed no frame has null for its figures.
fn to_json(path: &Path, outcome: &Outcome) -> Value {
    let measurements = outcome.measurements.as_ref();
    json!({
        "name": path.file_stem().unwrap_or_default().to_string_lossy(),
        "passed": outcome.passed,
        "fps_mean": measurements.map(|run| rounded(run.frame_rate(), 2)),
        "frame_ms_p99": measurements.map(|run| rounded(run.frame_ms_p99(), 2)),
    })
}

fn play(options: &Options, path: &Path) -> Result<Outcome> {
    let mut player = Player::new(&options.firmware, Scenario::load(path)?)?;
    let mut failures = player.play()?;
    let measurements = player.machine.measurements()?;
    if measurements.deepest_stack_bytes > options.max_stack {
        failures.push(format!("the stack went past its allowance of {} bytes", options.max_stack));
    }

    let passed = failures.is_empty();
    let mut lines = failures;
    if !passed {
        lines.extend(player.console().iter().map(|line| format!("> {line}")));
    }
    lines.push(stack_and_instructions(&measurements));
    lines.push(transfer_costs(&measurements));
    lines.push(interrupt_wait(&measurements));
    lines.push(frame_rate(&measurements));
    if options.profile {
        lines.push("instructions   misses".into());
        for function in measurements.profile.functions.iter().take(PROFILED_FUNCTIONS) {
            let FunctionCount { instructions, cache_misses, memory, name } = function;
            let memory = memory.name();
            lines.push(format!("{instructions:>12} {cache_misses:>8} {memory:<5} {name:.110}"));
        }
    }
    Ok(Outcome { passed, lines, measurements: Some(measurements) })
}

fn stack_and_instructions(measurements: &Measurements) -> String {
    let profile = &measurements.profile;
    let total = profile.instructions();
    let shares = [Memory::Ram, Memory::Flash, Memory::Rom].map(|memory| {
        let percent = 100 * profile.instructions_in(memory) / total.max(1);
        format!("{percent}% {}", memory.name())
    });
    let stack_bytes = measurements.deepest_stack_bytes;
    let millions = total / 1_000_000;
    format!("stack {stack_bytes} bytes; {millions} million instructions: {}", shares.join(", "))
}

fn transfer_costs(measurements: &Measurements) -> String {
    let text = |cost: Option<Nanos>| match cost {
        Some(cost) => format!("{:.1} µs", cost as f64 / MICROSECOND as f64),
        None => "none".into(),
    };
    let polled = text(measurements.transfers.polled);
    let dma = text(measurements.transfers.dma);
    let i2c = text(measurements.transfers.i2c);
    format!("a transfer: polled {polled}, DMA {dma}, I2C {i2c}")
}

fn interrupt_wait(measurements: &Measurements) -> String {
    let wait_ms = measurements.longest_interrupt_wait as f64 / MILLISECOND as f64;
    format!("the radio's interrupts would wait up to {wait_ms:.2} ms")
}

fn frame_rate(measurements: &Measurements) -> String {
    let frames = &measurements.frames;
    let Some(longest) = frames.iter().map(|frame| frame.duration).max() else {
        return "no frame reached the display".into();
    };
    let rate = measurements.frame_rate();
    let p99_ms = measurements.frame_ms_p99();
    let longest_ms = longest / MILLISECOND;
    let count = frames.len() as u64;
    let thousands = frames.iter().map(|frame| frame.instructions).sum::<u64>() / count / 1000;
    let misses = frames.iter().map(|frame| frame.cache_misses).sum::<u64>() / count;
    format!(
        "{rate:.1} frames a second, 99% within {p99_ms:.1} ms, the longest {longest_ms} ms; \
         {thousands}k instructions and {misses} cache misses a frame"
    )
}
