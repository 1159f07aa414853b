//! The targets, and the budgets that the bench holds its figures to.
//!
//! A budget is its target. Where a target is missed, the budget is the figure that was reached, and
//! the bench says so on every run.

mod reached;

use std::fmt;

use super::{
    counted::{C6Rates, Counts, S3Rates},
    modelled::{Latency, Rates},
    workload::Workload,
};
use crate::statistics::rounded;

/// Another build lays its code out differently, so it misses the cache elsewhere and its balls take
/// other paths. A figure may differ from the one reached by this share.
const SPREAD: f64 = 0.1;
/// A published figure that has no target may grow by this share before it must be published again.
const GROWTH: f64 = 0.2;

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

    fn without_target(figure: &'static str, value: f64, reached: f64) -> Self {
        Self::at_most(figure, value, rounded(reached * (1.0 + GROWTH), 1))
    }

    fn reached(self, figure: Option<f64>) -> Self {
        let allowance = match self.bound {
            Bound::AtLeast => 1.0 - SPREAD,
            Bound::AtMost => 1.0 + SPREAD,
        };
        let budget = figure.map_or(self.target, |figure| rounded(figure * allowance, 1));
        Self { budget, ..self }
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

/// Figures that have targets.
pub trait Budgeted {
    /// `is_shake` tells the built-in motion from a recording.
    fn checks(&self, workload: Workload, is_shake: bool) -> Vec<Check>;
}

fn target_fps(workload: Workload, is_shake: bool) -> f64 {
    match workload {
        Workload::Game | Workload::TwelveBalls | Workload::Eyes if !is_shake => 58.0,
        Workload::Matrix => 49.0,
        _ => 55.0,
    }
}

/// A frame rate, held to the C3's target or to what the C3 reached.
fn rate_as_on_c3(figure: &'static str, fps: f64, workload: Workload, is_shake: bool) -> Check {
    let has_room_to_spare = matches!(workload, Workload::Eyes | Workload::Matrix);
    let reached = (!has_room_to_spare).then(|| reached::c3(workload, is_shake).fps);
    Check::at_least(figure, fps, target_fps(workload, is_shake)).reached(reached)
}

impl Budgeted for Counts {
    fn checks(&self, workload: Workload, is_shake: bool) -> Vec<Check> {
        const P99: &str = "the 99th percentile in ms";
        const COUNT: &str = "the count in thousands";

        let reached = reached::c3(workload, is_shake);
        let p99 = match workload {
            Workload::Game | Workload::TwelveBalls => {
                Check::at_most(P99, self.p99_ms, 22.0).reached(Some(reached.p99_ms))
            }
            Workload::Eyes => Check::at_most(P99, self.p99_ms, 22.0),
            _ => Check::without_target(P99, self.p99_ms, reached.p99_ms),
        };
        let count = match workload {
            Workload::Game => {
                Check::at_most(COUNT, self.mean, 900.0).reached(Some(reached.thousands))
            }
            _ => Check::without_target(COUNT, self.mean, reached.thousands),
        };
        let misses =
            Check::without_target("the count of misses", self.cache_misses, reached.cache_misses);
        vec![rate_as_on_c3("the frame rate", self.fps, workload, is_shake), p99, count, misses]
    }
}

impl Budgeted for C6Rates {
    fn checks(&self, workload: Workload, is_shake: bool) -> Vec<Check> {
        vec![rate_as_on_c3("the C6's rate", self.fps, workload, is_shake)]
    }
}

/// The ball step's speed, as a multiple of rapier2d's.
pub fn times_faster_than_rapier(times: f64) -> Check {
    Check::at_least("the lead over rapier2d", times, 4.0).reached(Some(3.4))
}

impl Budgeted for S3Rates {
    fn checks(&self, workload: Workload, is_shake: bool) -> Vec<Check> {
        let is_best_case = self.cycles_per_instruction < 2.0;
        let figure = if is_best_case { "the S3's best rate" } else { "the S3's worst rate" };
        let fps = Check::at_least(figure, self.fps, target_fps(workload, is_shake));
        vec![fps.reached(reached::s3_fps(workload, is_best_case))]
    }
}

impl Budgeted for Rates {
    fn checks(&self, workload: Workload, is_shake: bool) -> Vec<Check> {
        let torn = Check::at_most("the percentage of torn refreshes", self.torn_percent, 8.0);
        let mut checks = vec![torn.reached(reached::torn_percent(workload, is_shake))];
        if !is_shake {
            let [unreadable, unswept] = reached::other_torn_percents(workload);
            checks.extend([
                Check::without_target("tearing, unread", self.unreadable_torn_percent, unreadable),
                Check::without_target("tearing, unswept", self.unswept_torn_percent, unswept),
            ]);
        }
        checks
    }
}

impl Budgeted for Latency {
    fn checks(&self, _: Workload, _: bool) -> Vec<Check> {
        vec![Check::at_most("the median latency in ms", self.median_ms, 25.0)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_figure_between_target_and_budget_is_reported_and_a_worse_or_missing_one_fails() {
        let check = |fps| Check::at_least("rate", fps, 58.0).reached(Some(50.0));
        assert!(check(58.0).meets_target());
        assert!(!check(50.0).meets_target() && check(50.0).is_within_budget());
        assert!(!check(44.9).is_within_budget());
        assert!(!check(f64::NAN).is_within_budget());
        assert!(Check::without_target("count", 120.0, 100.0).meets_target());
        assert!(!Check::without_target("count", 121.0, 100.0).is_within_budget());
        assert!(!Check::at_most("time", 22.1, 22.0).is_within_budget());
    }
}
