//! Prints the toys' figures. `cargo xtask bench` links the firmware, and runs this.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Parser, ValueEnum};
use rayon::prelude::*;
use serde::Serialize;
use tiltoy_board::Chip;
use tiltoy_lab::bench::{
    budgets::{Budgeted, Check},
    counted::{self, Counts},
    modelled,
    motion::{BUILT_IN, Motion},
    report::{Report, Row},
    workload::Workload,
};

/// The workloads whose picture is still while the toy rests.
const LATENCY_WORKLOADS: [Workload; 3] = [Workload::TwelveBalls, Workload::Crowd, Workload::Liquid];

/// Nobody has published the figure, so these are a best and a worst case.
const S3_CYCLES_PER_INSTRUCTION: [f64; 2] = [1.5, 2.5];

#[derive(Parser)]
struct Options {
    /// The folder with the ELF files, which the counted part needs
    #[arg(long, env = "TILTOY_FIRMWARE")]
    firmware: Option<PathBuf>,
    /// A folder of recordings to play, besides the built-in motion
    #[arg(long)]
    recordings: Option<PathBuf>,
    /// Also list the costliest functions
    #[arg(long)]
    profile: bool,
    /// Run one part only
    #[arg(long)]
    only: Option<Part>,
    /// Print one JSON object instead of tables
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    Counted,
    Modelled,
}

struct Bench {
    motions: Vec<Motion>,
    report: Report,
    budget_misses: Vec<String>,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let mut motions = vec![Motion::built_in()?];
    if let Some(folder) = &options.recordings {
        motions.extend(Motion::load_folder(folder)?);
    }
    let report = if options.json { Report::Json(Default::default()) } else { Report::Markdown };
    let mut bench = Bench { motions, report, budget_misses: Vec::new() };

    if options.only != Some(Part::Modelled) {
        let firmware = options.firmware.context("the counted part needs --firmware")?;
        let counts = bench.count(&firmware)?;
        if options.profile {
            bench.list_functions(&counts);
        }
        bench.count_on_c6(&firmware)?;
        bench.count_as_s3(&firmware)?;
    }
    if options.only != Some(Part::Counted) {
        bench.model_rates()?;
        bench.model_latency()?;
    }
    #[cfg(feature = "rapier")]
    bench.compare_with_rapier();
    bench.report.finish();
    ensure!(bench.budget_misses.is_empty(), "over budget:\n{}", bench.budget_misses.join("\n"));
    Ok(())
}

impl Bench {
    fn count(&mut self, firmware: &Path) -> Result<Vec<Row<Counts>>> {
        let count = |workload, motion: &Motion| counted::count(firmware, workload, motion);
        let rows = self.measure_all(Chip::Esp32C3, count)?;
        let title = "The emulated C3: thousands of instructions a frame (counted), \
            and frames (modelled)";
        self.report.add_table("counted", title, &rows);
        Ok(rows)
    }

    /// The hardest motion is enough, since the C3's table shows how the others compare.
    fn count_on_c6(&mut self, firmware: &Path) -> Result<()> {
        let count = |workload| counted::count_on_c6(firmware, workload, &self.motions[0]);
        let figures: Result<Vec<_>> = Workload::COMPANION.into_par_iter().map(count).collect();
        let mut rows = Vec::new();
        for (workload, figures) in Workload::COMPANION.into_iter().zip(figures?) {
            let name = workload.name(Chip::Esp32C6);
            let row = Row { workload: name, motion: BUILT_IN.into(), figures };
            self.check_budget(workload, &row);
            rows.push(row);
        }
        self.report.add_table("c6", "The emulated C6 (modelled)", &rows);
        Ok(())
    }

    fn count_as_s3(&mut self, firmware: &Path) -> Result<()> {
        let mut cases = Vec::new();
        for workload in Workload::COMPANION {
            cases.extend(S3_CYCLES_PER_INSTRUCTION.map(|cycles| (workload, cycles)));
        }
        let shake = &self.motions[0];
        let count = |&(workload, cycles): &(Workload, f64)| {
            counted::count_as_s3(firmware, workload, shake, cycles)
        };
        let figures: Result<Vec<_>> = cases.par_iter().with_max_len(1).map(count).collect();
        let mut rows = Vec::new();
        for ((workload, _), figures) in cases.into_iter().zip(figures?) {
            let name = workload.name(Chip::Esp32S3);
            let row = Row { workload: name, motion: BUILT_IN.into(), figures };
            self.check_budget(workload, &row);
            rows.push(row);
        }
        let title = "The emulated C3 with the S3's limits, clock and cache (modelled)";
        self.report.add_table("as_s3", title, &rows);
        Ok(())
    }

    fn list_functions(&mut self, counts: &[Row<Counts>]) {
        let mut rows = Vec::new();
        for row in counts.iter().filter(|row| row.motion == BUILT_IN) {
            for figures in &row.figures.profile {
                rows.push(Row { workload: row.workload.clone(), motion: BUILT_IN.into(), figures });
            }
        }
        let title = "Thousands of instructions a frame by function, after inlining (counted)";
        self.report.add_table("profile", title, &rows);
    }

    fn model_rates(&mut self) -> Result<()> {
        let rows = self.measure_all(Chip::Esp32S3, modelled::rates)?;
        let title = "The simulated S3: frames and tearing (modelled), and headless speed (timed)";
        self.report.add_table("modelled", title, &rows);
        Ok(())
    }

    fn model_latency(&mut self) -> Result<()> {
        let latencies: Vec<_> = LATENCY_WORKLOADS.into_par_iter().map(modelled::latency).collect();
        let mut rows = Vec::new();
        for (workload, latency) in LATENCY_WORKLOADS.into_iter().zip(latencies) {
            let name = workload.name(Chip::Esp32S3);
            let figures = latency.with_context(|| format!("the latency of {name}"))?;
            let row = Row { workload: name, motion: "push".into(), figures };
            self.check_budget(workload, &row);
            rows.push(row);
        }
        let title = "The simulated S3: from a movement to its first pixel (modelled)";
        self.report.add_table("latency", title, &rows);
        Ok(())
    }

    #[cfg(feature = "rapier")]
    fn compare_with_rapier(&mut self) {
        let comparisons = tiltoy_lab::bench::rapier::compare();
        for comparison in &comparisons {
            self.judge(&comparison.name(), comparison.checks());
        }
        let title = "One 5 ms ball step against rapier2d (timed)";
        self.report.add_table("rapier", title, &comparisons);
    }

    /// Measures each workload on each motion, on every core of this computer.
    fn measure_all<T: Budgeted + Serialize + Send>(
        &mut self,
        chip: Chip,
        measure: impl Fn(Workload, &Motion) -> Result<T> + Sync,
    ) -> Result<Vec<Row<T>>> {
        let mut cases = Vec::new();
        for workload in Workload::ALL {
            cases.extend(self.motions.iter().map(|motion| (workload, motion)));
        }
        let measure_case = |(workload, motion): (Workload, &Motion)| {
            let name = workload.name(chip);
            let figures =
                measure(workload, motion).with_context(|| format!("{name} on {}", motion.name))?;
            Ok(Row { workload: name, motion: motion.name.clone(), figures })
        };
        let rows: Result<Vec<_>> =
            cases.into_par_iter().with_max_len(1).map(measure_case).collect();
        let rows = rows?;

        for (workload, rows) in Workload::ALL.into_iter().zip(rows.chunks(self.motions.len())) {
            for row in rows {
                self.check_budget(workload, row);
            }
        }
        Ok(rows)
    }

    fn check_budget(&mut self, workload: Workload, row: &Row<impl Budgeted>) {
        let checks = row.figures.checks(workload, row.motion == BUILT_IN);
        self.judge(&format!("{} on {}", row.workload, row.motion), checks);
    }

    /// A missed target is reported. A figure that is worse than its budget fails the run.
    fn judge(&mut self, case: &str, checks: Vec<Check>) {
        for check in checks {
            let line = format!("{case}: {check}");
            if !check.is_within_budget() {
                self.budget_misses.push(line);
            } else if !check.meets_target() {
                eprintln!("target missed: {line}");
            }
        }
    }
}
