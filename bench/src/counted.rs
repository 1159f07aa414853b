//! Instructions a frame, counted on the stand-in.

use anyhow::{Result, ensure};
use serde::Serialize;
use tiltoy_bench_core::Core;
use tiltoy_bench_probe::Request;

use crate::report::{percentile, rounded};
use crate::script::Script;

/// Thousands of instructions a frame. The stages are means.
#[derive(Clone, Debug, Serialize)]
pub struct Count {
    pub feel: f64,
    pub play: f64,
    pub compose: f64,
    pub paint: f64,
    pub mean: f64,
    pub p99: f64,
    /// The effort that the code reports to the simulator, over the count.
    pub priced: f64,
    /// The same for each stage.
    #[serde(skip)]
    pub priced_stages: [f64; 4],
    /// The costliest functions.
    #[serde(skip)]
    pub profile: Vec<(String, f64)>,
}

/// Runs a script, and checks that it ends bit for bit as it does natively.
pub fn count(elf: &[u8], script: &Script) -> Result<Count> {
    let mut core = Core::load(elf)?;
    for request in &script.opening {
        core.call(request.to_words())?;
    }
    core.take_profile();

    let (mut counted, mut priced, mut totals) = ([0.0; 4], [0.0; 4], Vec::new());
    for frame in &script.frames {
        let mut total = 0.0;
        for request in frame {
            let (effort, instructions) = core.call(request.to_words())?;
            let stage = match request {
                Request::Feel(_) => 0,
                Request::Compose => 2,
                Request::Paint => 3,
                _ => 1,
            };
            counted[stage] += instructions as f64;
            priced[stage] += f64::from(effort);
            total += instructions as f64;
        }
        totals.push(total);
    }
    let per_frame = |sum: f64| rounded(sum / totals.len() as f64 / 1e3, 1);
    let profile = core.take_profile().into_iter().map(|(name, sum)| (name, per_frame(sum as f64)));
    let profile = profile.take_while(|&(_, thousands)| thousands >= 1.0).collect();

    let (digest, native) = (core.call(Request::Digest.to_words())?.0, script.native_digest());
    ensure!(
        digest == native,
        "the stand-in ends in state {digest:08x}, this computer in {native:08x}"
    );
    let [feel, play, compose, paint] = counted.map(per_frame);
    Ok(Count {
        feel,
        play,
        compose,
        paint,
        mean: per_frame(counted.iter().sum()),
        p99: rounded(percentile(&totals, 0.99) / 1e3, 1),
        priced: rounded(priced.iter().sum::<f64>() / counted.iter().sum::<f64>(), 2),
        priced_stages: [0, 1, 2, 3].map(|stage| rounded(priced[stage] / counted[stage], 2)),
        profile,
    })
}
