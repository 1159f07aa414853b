//! The limits that CI holds the script's figures to. Counted and modelled figures are exact, so each
//! limit lies only a little beyond its figure.

use std::ops::RangeInclusive;

use crate::counted::Count;
use crate::modelled::{Latency, Rates};
use crate::report::Row;

/// A workload, its mean and 99th percentile in thousands of instructions, and its least frame rate.
const FRAMES: [(&str, f64, f64, f64); 6] = [
    ("game", 760.0, 1050.0, 58.0),
    ("12 balls", 700.0, 900.0, 55.0),
    ("150 balls", 1750.0, 2100.0, 58.0),
    ("liquid", 1700.0, 1900.0, 58.0),
    ("eyes", 480.0, 620.0, 59.0),
    ("matrix", 11.0, 19.0, 49.0),
];
/// The simulator's processor time is only as good as the prices that the code reports.
const PRICED: RangeInclusive<f64> = 0.88..=1.1;
/// One of 1,500 balls may cost this many times as much as one of 15.
const SCALING: f64 = 1.5;
const MEDIAN_LATENCY_MS: f64 = 25.0;

/// The limits that were passed, in words.
#[derive(Default)]
pub struct Breaches(pub Vec<String>);

impl Breaches {
    fn hold(&mut self, workload: &str, figure: &str, value: f64, limits: RangeInclusive<f64>) {
        if !limits.contains(&value) {
            self.0.push(format!("{workload}: {figure} is {value}, outside {limits:?}"));
        }
    }

    pub fn hold_counts(&mut self, rows: &[Row<Count>]) {
        for ((name, mean, p99, _), count) in budgeted(rows) {
            self.hold(name, "the mean count", count.mean, 0.0..=mean);
            self.hold(name, "the count's 99th percentile", count.p99, 0.0..=p99);
            self.hold(name, "priced over counted", count.priced, PRICED);
        }
    }

    pub fn hold_rates(&mut self, rows: &[Row<Rates>]) {
        for ((name, _, _, fps), rates) in budgeted(rows) {
            self.hold(name, "the frame rate", rates.fps, fps..=60.0);
        }
    }

    pub fn hold_latencies(&mut self, rows: &[Row<Latency>]) {
        for Row { workload, figures, .. } in rows {
            self.hold(workload, "the median latency", figures.median_ms, 0.0..=MEDIAN_LATENCY_MS);
        }
    }

    pub fn hold_scaling(&mut self, growth: f64) {
        self.hold("balls", "the growth in the cost of one", growth, 0.0..=SCALING);
    }
}

fn budgeted<T>(rows: &[Row<T>]) -> impl Iterator<Item = ((&'static str, f64, f64, f64), &T)> {
    FRAMES.into_iter().map(|budget| {
        let row = rows.iter().find(|row| row.workload == budget.0 && row.motion == "script");
        (budget, &row.expect("every workload runs the script").figures)
    })
}
