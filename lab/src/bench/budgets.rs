//! The targets, and the budgets that the bench holds its figures to.
//!
//! A target that is met is its own budget. Where one is missed, the budget is a figure that has
//! been reached, and the bench says so on every run. A budget may be tightened, and never loosened.

use std::fmt;

use tiltoy_board::{Chip, PanelKind};

use super::{
    counted::Counts,
    modelled::{Latency, Tears},
    processor::Processor,
    workload::Workload,
};
use crate::statistics::rounded;

/// On a recording.
const FPS: f64 = 58.0;
/// The README's, for the C6 on a recording.
const README_FPS: f64 = 59.0;
/// On the shake, and for the full tank.
const HARDEST_FPS: f64 = 55.0;
/// The matrix is meant to run at 50.
const MATRIX_FPS: f64 = 49.0;
/// The time that 99% of frames are within, on a recording.
const P99_MS: f64 = 22.0;
/// On a panel that cannot be read, as a mean over the recordings.
const TORN_PERCENT: f64 = 15.0;
/// The same on one that can.
const READABLE_TORN_PERCENT: f64 = 8.0;
/// A crowd misses its target on an upright ST7789, and on an ILI9342.
const CROWD_PERCENT: f64 = 21.0;
const EMULATED_CROWD_PERCENT: f64 = 23.0;
const TORN: &str = "the percentage of torn refreshes";
/// How far the simulator's frame rate may be from the emulator's.
const RATE_ERROR_PERCENT: f64 = 10.0;
/// The same for its busy time on the shake, which the modelled current follows from.
const BUSY_ERROR_PERCENT: f64 = 25.0;
const LATENCY_MS: f64 = 25.0;
const TIMES_FASTER_THAN_RAPIER: f64 = 4.0;

/// One figure, held against its target.
pub struct Check {
    figure: &'static str,
    value: f64,
    bound: Bound,
    target: f64,
    budget: f64,
}

#[derive(Clone, Copy)]
enum Bound {
    AtLeast,
    AtMost,
}

impl Check {
    fn at_least(figure: &'static str, value: f64, target: f64) -> Self {
        Self { figure, value, bound: Bound::AtLeast, target, budget: target }
    }

    pub(super) fn at_most(figure: &'static str, value: f64, target: f64) -> Self {
        Self { figure, value, bound: Bound::AtMost, target, budget: target }
    }

    /// For a target that is missed.
    fn with_budget(self, budget: Option<f64>) -> Self {
        Self { budget: budget.unwrap_or(self.target), ..self }
    }

    /// Whether the figure is as good as was wanted.
    pub fn meets_target(&self) -> bool {
        self.is_within(self.target)
    }

    /// Whether it is as good as it has to be.
    pub fn is_within_budget(&self) -> bool {
        self.is_within(self.budget)
    }

    fn is_within(&self, limit: f64) -> bool {
        match self.bound {
            Bound::AtLeast => self.value >= limit,
            Bound::AtMost => self.value <= limit,
        }
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { figure, value, target, budget, .. } = self;
        write!(f, "{figure} is {value}; the target is {target}, and the budget {budget}")
    }
}

/// The checks of one run on the emulator. `is_shake` tells the built-in motion from a recording.
pub fn of_counts(
    counts: &Counts,
    processor: Processor,
    workload: Workload,
    is_shake: bool,
) -> Vec<Check> {
    let is_hardest = is_shake || workload == Workload::FullLiquid;
    let target_fps = match workload {
        Workload::Matrix => MATRIX_FPS,
        _ if is_hardest => HARDEST_FPS,
        _ if processor == Processor::C6 => README_FPS,
        _ => FPS,
    };
    let fps = Check::at_least("the frame rate", counts.fps, target_fps);
    let fps = fps.with_budget(missed_fps(processor, workload, is_shake));
    if processor == Processor::SlowS3 {
        return vec![fps];
    }
    let error =
        |simulated: f64, emulated: f64| rounded(100.0 * (simulated / emulated - 1.0).abs(), 1);
    let rate_error = error(counts.simulated_fps, counts.fps);
    let mut checks = vec![
        fps,
        Check::at_most("the simulator's error in rate, in %", rate_error, RATE_ERROR_PERCENT),
    ];
    if is_shake {
        let busy_error = error(counts.simulated_busy_percent, counts.busy_percent);
        checks.push(Check::at_most("its error in busy time, in %", busy_error, BUSY_ERROR_PERCENT));
    }
    if processor != Processor::S3 {
        let p99_ms = if is_hardest { hardest_p99_ms(workload) } else { P99_MS };
        checks.push(Check::at_most("the 99th percentile in ms", counts.p99_ms, p99_ms));
    }
    if processor == Processor::C3 {
        let [thousands, misses] = c3_counts(workload);
        let missed = (workload == Workload::Game && !is_shake).then_some(950.0);
        let count = Check::at_most("the count in thousands", counts.thousands, thousands);
        checks.push(count.with_budget(missed));
        checks.push(Check::at_most("the count of misses", counts.cache_misses, misses));
    }
    checks
}

/// Only where the target is missed.
fn missed_fps(processor: Processor, workload: Workload, is_shake: bool) -> Option<f64> {
    match (processor, workload, is_shake) {
        (Processor::C3, Workload::FullLiquid, false) => Some(54.0),
        (Processor::SlowS3, Workload::Crowd, _) => Some(38.0),
        (Processor::SlowS3, Workload::Liquid, _) => Some(44.0),
        (Processor::SlowS3, Workload::FullLiquid, _) => Some(36.0),
        _ => None,
    }
}

/// On the shake, and for the full tank.
fn hardest_p99_ms(workload: Workload) -> f64 {
    match workload {
        Workload::Maze | Workload::Eyes | Workload::Matrix => P99_MS,
        _ => 27.0,
    }
}

/// The most thousands of instructions in a mean frame on the C3, and the most cache misses.
fn c3_counts(workload: Workload) -> [f64; 2] {
    match workload {
        Workload::Game => [900.0, 2200.0],
        Workload::TwelveBalls => [1150.0, 1450.0],
        Workload::Crowd | Workload::Liquid => [1550.0, 1450.0],
        Workload::FullLiquid => [1700.0, 1450.0],
        Workload::Maze => [300.0, 1300.0],
        Workload::Eyes => [680.0, 1650.0],
        Workload::Matrix => [150.0, 750.0],
    }
}

/// The check of the mean share of torn refreshes over the recordings, on the emulator.
pub fn of_emulated_tearing(torn_percent: f64, processor: Processor, workload: Workload) -> Check {
    let is_readable = processor != Processor::C6;
    let missed = (!is_readable && workload == Workload::Crowd).then_some(EMULATED_CROWD_PERCENT);
    of_tearing(torn_percent, is_readable).with_budget(missed)
}

/// The checks of a board on the simulator, with a fast panel and with a nominal one.
pub fn of_tears(
    tears: &Tears,
    parts: (Chip, PanelKind),
    workload: Workload,
    is_shake: bool,
) -> Vec<Check> {
    let check = |percent| {
        if is_shake {
            return Check::at_most(TORN, percent, shaken_torn_percent(parts, workload));
        }
        let scans_along_pile = matches!(parts.1, PanelKind::St7789 | PanelKind::Ili9342);
        let missed = (scans_along_pile && workload == Workload::Crowd).then_some(CROWD_PERCENT);
        of_tearing(percent, tears.is_readable).with_budget(missed)
    };
    vec![check(tears.torn_percent), check(tears.nominal_torn_percent)]
}

fn of_tearing(torn_percent: f64, is_readable: bool) -> Check {
    let target = if is_readable { READABLE_TORN_PERCENT } else { TORN_PERCENT };
    Check::at_most(TORN, torn_percent, target)
}

/// The shake has no target, but it guards the sweep where there are no recordings.
fn shaken_torn_percent((chip, kind): (Chip, PanelKind), workload: Workload) -> f64 {
    use Workload::{Crowd, FullLiquid, Game, Liquid, TwelveBalls};
    match (kind, workload) {
        (PanelKind::Ili9341, TwelveBalls) if chip == Chip::Esp32S3 => 20.0,
        (PanelKind::Ili9341, TwelveBalls) => 22.0,
        (PanelKind::Ili9341, Crowd) => 10.5,
        (PanelKind::Ili9341, _) => READABLE_TORN_PERCENT,
        (PanelKind::St7789 | PanelKind::Ili9342, TwelveBalls | Crowd) => 33.0,
        (PanelKind::Ili9342, FullLiquid) => 26.0,
        (PanelKind::Ili9342, Workload::Eyes) => 20.0,
        (PanelKind::St7789 | PanelKind::Ili9342, Game | Liquid | FullLiquid) => 20.0,
        (_, TwelveBalls) => 80.0,
        (_, Game) => 45.0,
        (_, Crowd | FullLiquid) => 30.0,
        _ => TORN_PERCENT,
    }
}

/// The check of the time from a push to its first pixel.
pub fn of_latency(latency: &Latency) -> Check {
    Check::at_most("the median latency in ms", latency.median_ms, LATENCY_MS)
}

/// The check of the ball step's speed, as a multiple of rapier2d's.
pub fn times_faster_than_rapier(times: f64) -> Check {
    Check::at_least("the lead over rapier2d", times, TIMES_FASTER_THAN_RAPIER)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_readme_states_the_figures_that_are_guarded() {
        let readme = include_str!("../../../README.md");
        assert!(readme.contains(&format!("| {README_FPS} FPS or more |")));
        assert!(readme.contains(&format!("| Under {TORN_PERCENT}% |")));
    }

    #[test]
    fn a_figure_between_target_and_budget_is_reported_and_a_worse_or_missing_one_fails() {
        let check = |fps| Check::at_least("rate", fps, 58.0).with_budget(Some(50.0));
        assert!(check(58.0).meets_target());
        assert!(!check(50.0).meets_target() && check(50.0).is_within_budget());
        assert!(!check(49.9).is_within_budget());
        assert!(!check(f64::NAN).is_within_budget());
        assert!(!Check::at_most("time", 22.1, 22.0).is_within_budget());
    }
}
