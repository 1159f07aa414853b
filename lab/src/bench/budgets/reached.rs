//! The figures that were reached. For recordings, each is the worst of the five.

use super::Workload::{self, Crowd, Eyes, Game, Liquid, Matrix, TwelveBalls};

/// What the emulated C3 did.
pub struct Counted {
    pub fps: f64,
    pub p99_ms: f64,
    pub thousands: f64,
    pub cache_misses: f64,
}

pub fn c3(workload: Workload, is_shake: bool) -> Counted {
    let [fps, p99_ms, thousands, cache_misses] = match (workload, is_shake) {
        (Game, true) => [58.4, 24.8, 872.0, 2652.0],
        (Game, false) => [59.3, 22.9, 909.0, 2610.0],
        (TwelveBalls, true) => [50.3, 25.8, 1202.0, 2064.0],
        (TwelveBalls, false) => [58.5, 26.3, 993.0, 1943.0],
        (Crowd, true) => [46.1, 25.5, 1702.0, 2154.0],
        (Crowd, false) => [45.4, 26.1, 1757.0, 2129.0],
        (Liquid, true) => [47.8, 30.7, 1601.0, 2381.0],
        (Liquid, false) => [43.7, 35.3, 1773.0, 2384.0],
        (Eyes, true) => [60.0, 19.7, 590.0, 2326.0],
        (Eyes, false) => [60.0, 19.7, 612.0, 2363.0],
        (Matrix, true) => [50.0, 20.0, 127.0, 1201.0],
        (Matrix, false) => [50.0, 20.0, 129.0, 1189.0],
    };
    Counted { fps, p99_ms, thousands, cache_misses }
}

/// Only where the target is missed, or only just met.
pub fn s3_fps(workload: Workload, is_best_case: bool) -> Option<f64> {
    match (workload, is_best_case) {
        (Game, false) => Some(57.9),
        (TwelveBalls, true) => Some(54.3),
        (TwelveBalls, false) => Some(50.1),
        (Crowd, true) => Some(47.4),
        (Crowd, false) => Some(26.3),
        (Liquid, true) => Some(57.3),
        (Liquid, false) => Some(27.6),
        _ => None,
    }
}

/// On a readable panel. Only where the target is missed, or only just met.
pub fn torn_percent(workload: Workload, is_shake: bool) -> Option<f64> {
    match (workload, is_shake) {
        (TwelveBalls, true) => Some(18.2),
        (Crowd, true) => Some(9.5),
        _ => None,
    }
}

/// On the recordings: on a panel that cannot be read, and with no sweep.
pub fn other_torn_percents(workload: Workload) -> [f64; 2] {
    match workload {
        Game => [11.7, 21.1],
        TwelveBalls => [11.7, 19.8],
        Crowd => [15.4, 23.0],
        Liquid => [22.4, 39.3],
        Eyes => [8.9, 30.9],
        Matrix => [0.0, 0.0],
    }
}
