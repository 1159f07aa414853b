//! Counts, models and times tiltoy. `cargo xtask bench` builds the guests and then runs this.

mod budgets;
mod counted;
mod modelled;
#[cfg(feature = "rapier")]
mod rapier;
mod report;
mod script;
mod wasm;
mod workload;

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};
use rayon::prelude::*;
use serde_json::json;

use crate::budgets::Breaches;
use crate::counted::{Count, count};
use crate::report::{Report, Row, rounded};
use crate::script::Script;
use crate::workload::{CROWD, LIQUID, Motion, SANDBOX, WORKLOADS, Workload};

/// Numbers of balls, and how much of the script is counted for each: 1,500 are slow to count.
const SCALING_COUNTS: [u32; 5] = [15, 50, 150, 500, 1500];
const SCALING_FRAMES: usize = 120;

#[derive(Parser)]
struct Arguments {
    /// The guest for a RISC-V core with an FPU, which stands in for the ESP32-S3.
    #[arg(long)]
    stand_in: PathBuf,
    /// The guest for one without, as the ESP32-C3 has.
    #[arg(long)]
    c3: Option<PathBuf>,
    /// The guest for WebAssembly.
    #[arg(long)]
    wasm: PathBuf,
    /// A folder of recordings to measure on, besides the script.
    #[arg(long)]
    recordings: Option<PathBuf>,
    /// Also list the costliest functions, and check the prices stage by stage.
    #[arg(long)]
    profile: bool,
    /// Run one half only.
    #[arg(long)]
    only: Option<Part>,
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Counted,
    Modelled,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let mut motions = vec![Motion::script()?];
    motions.extend(arguments.recordings.as_deref().map_or(Ok(vec![]), Motion::in_folder)?);
    let (mut report, mut breaches) = (Report::new(arguments.json), Breaches::default());
    if arguments.only != Some(Part::Modelled) {
        counted_part(&arguments, &motions, &mut report, &mut breaches)?;
    }
    if arguments.only != Some(Part::Counted) {
        modelled_part(&motions, &mut report, &mut breaches)?;
    }
    #[cfg(feature = "rapier")]
    report.table("rapier", "One 5 ms ball step against rapier2d (timed)", &rapier::compare());
    report.finish();
    ensure!(breaches.0.is_empty(), "over budget:\n{}", breaches.0.join("\n"));
    Ok(())
}

/// The first motion is the script.
fn counted_part(
    arguments: &Arguments,
    motions: &[Motion],
    report: &mut Report,
    breaches: &mut Breaches,
) -> Result<()> {
    for workload in &WORKLOADS {
        let script = Script::of_toy(workload, &workload.wiring("")?, &motions[0]);
        wasm::check(&arguments.wasm, &script).context(workload.name)?;
    }
    let stand_in = fs::read(&arguments.stand_in)?;
    let counts = count_all(&stand_in, "", motions)?;
    report.table("counted", "Thousands of instructions a frame (counted)", &counts);
    breaches.hold_counts(&counts);
    if arguments.profile {
        profile(&counts, report);
    }
    if let Some(path) = &arguments.c3 {
        let counts = count_all(&fs::read(path)?, "-c3", &motions[..1])?;
        report.table("counted_c3", "The same without an FPU, on the C3 boards (counted)", &counts);
    }
    scaling(&stand_in, &motions[0], report, breaches)
}

fn modelled_part(motions: &[Motion], report: &mut Report, breaches: &mut Breaches) -> Result<()> {
    // One at a time, since these are also timed.
    let rates =
        cases(motions).map(|case| row(case, modelled::rates)).collect::<Result<Vec<_>>>()?;
    report.table("modelled", "Frames on the panel (modelled), and headless speed (timed)", &rates);
    breaches.hold_rates(&rates);
    let latency = |workload: Workload| {
        let figures = modelled::latency(&workload)?;
        Ok(Row { workload: workload.name.into(), motion: "push".into(), figures })
    };
    let latencies =
        [SANDBOX, CROWD, LIQUID].into_par_iter().map(latency).collect::<Result<Vec<_>>>()?;
    report.table("latency", "From a movement to its first pixel (modelled)", &latencies);
    breaches.hold_latencies(&latencies);
    Ok(())
}

fn cases(motions: &[Motion]) -> impl Iterator<Item = (&Workload, &Motion)> {
    WORKLOADS.iter().flat_map(move |workload| motions.iter().map(move |motion| (workload, motion)))
}

fn row<T>(
    (workload, motion): (&Workload, &Motion),
    measure: impl Fn(&Workload, &Motion) -> Result<T>,
) -> Result<Row<T>> {
    let figures = measure(workload, motion)
        .with_context(|| format!("{} on {}", workload.name, motion.name))?;
    Ok(Row { workload: workload.name.into(), motion: motion.name.clone(), figures })
}

fn count_all(elf: &[u8], board_suffix: &str, motions: &[Motion]) -> Result<Vec<Row<Count>>> {
    let measure = |workload: &Workload, motion: &Motion| {
        count(elf, &Script::of_toy(workload, &workload.wiring(board_suffix)?, motion))
    };
    cases(motions)
        .collect::<Vec<_>>()
        .into_par_iter()
        .with_max_len(1)
        .map(|case| row(case, measure))
        .collect()
}

fn profile(counts: &[Row<Count>], report: &mut Report) {
    let (mut functions, mut prices) = (Vec::new(), Vec::new());
    for Row { workload, motion, figures } in counts {
        let [feel, play, compose, paint] = figures.priced_stages;
        prices.push(json!({
            "workload": workload, "motion": motion,
            "feel": feel, "play": play, "compose": compose, "paint": paint,
        }));
        for (function, thousands) in figures.profile.iter().filter(|_| motion == "script") {
            functions.push(
                json!({ "workload": workload, "thousands": thousands, "function": function }),
            );
        }
    }
    report.table(
        "profile",
        "Instructions a frame by function, after inlining (counted)",
        &functions,
    );
    report.table("prices", "Reported effort over counted instructions", &prices);
}

fn scaling(
    elf: &[u8],
    motion: &Motion,
    report: &mut Report,
    breaches: &mut Breaches,
) -> Result<()> {
    let per_ball = |balls: u32| {
        let mut script = Script::of_balls(balls, motion);
        script.frames.truncate(SCALING_FRAMES);
        Ok(rounded(count(elf, &script)?.play * 1e3 / f64::from(balls), 0))
    };
    let costs = SCALING_COUNTS.into_par_iter().map(per_ball).collect::<Result<Vec<_>>>()?;
    let rows = SCALING_COUNTS
        .iter()
        .zip(&costs)
        .map(|(balls, cost)| json!({ "balls": balls, "per_ball": cost }));
    report.table(
        "scaling",
        "Instructions a frame for each ball's physics (counted)",
        &rows.collect::<Vec<_>>(),
    );
    breaches.hold_scaling(costs[costs.len() - 1] / costs[0]);
    Ok(())
}
