//! Hand-held trials with optical ground truth, cut from the BROAD data set (Laidig, Caruso,
//! Cereatti and Seel, Data 6(7):72, 2021).

use std::path::Path;

use glam::Vec3;
use tiltoy_core::{STANDARD_GRAVITY_MS2, Sample};

use crate::{DT_S, NAMES, Trial};

pub fn trials() -> [Trial; 5] {
    NAMES.map(|name| read(&format!("motion/truth/{name}.csv")))
}

/// Harder shaking than any of the five has.
pub fn hard_shaking() -> Trial {
    read("cases/recordings/hard_shaking.csv")
}

fn read(name: &str) -> Trial {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared").join(name);
    std::fs::read_to_string(path).unwrap().lines().skip(1).map(row).collect()
}

fn row(line: &str) -> (Sample, Option<Vec3>) {
    let cells: Vec<f32> = line.split(',').map_while(|cell| cell.parse().ok()).collect();
    let vector = |at: usize| cells.get(at..at + 3).map(Vec3::from_slice);
    let accel_g = vector(1).unwrap() / STANDARD_GRAVITY_MS2;
    (Sample { accel_g, gyro_rad_s: vector(4), dt_s: DT_S }, vector(7))
}
