//! How far the mouth is open at each moment of a WAV file.

use std::{path::Path, time::Duration};

use anyhow::{Context, Result, bail, ensure};
use hound::{SampleFormat, WavReader};

/// The mouth is set this many times a second, which is every second frame.
const STEPS_A_SECOND: u32 = 30;
pub const STEP: Duration = Duration::from_nanos(1_000_000_000 / STEPS_A_SECOND as u64);
/// The mouth is wide open at the loudness that this share of the voiced steps stay under.
const WIDE_OPEN_AT: f32 = 0.95;
/// It is shut under this share of that, and under this share of full scale, which is -66 dB.
const SHUT_UNDER: f32 = 0.08;
const SILENCE: f32 = 0.0005;
/// A program that writes to a pipe cannot know the length, and claims more than this. eSpeak NG
/// claims just under 2 GiB.
const UNKNOWN_LENGTH_BYTES: u64 = 1 << 30;

/// The opening in percent, for each [`STEP`].
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let loudness =
        loudness(path).with_context(|| format!("cannot read {} as WAV", path.display()))?;
    let mut voiced: Vec<_> = loudness.iter().copied().filter(|&it| it > SILENCE).collect();
    ensure!(!voiced.is_empty(), "{} holds no sound", path.display());
    voiced.sort_by(f32::total_cmp);
    let loud = voiced[((voiced.len() - 1) as f32 * WIDE_OPEN_AT) as usize];
    let opening = |loudness: f32| (loudness / loud - SHUT_UNDER) / (1.0 - SHUT_UNDER);
    Ok(loudness.into_iter().map(|it| (100.0 * opening(it).clamp(0.0, 1.0)) as u8).collect())
}

/// The root mean square of each step about its mean, over all channels.
fn loudness(path: &Path) -> Result<Vec<f32>> {
    let mut reader = WavReader::open(path)?;
    let spec = reader.spec();
    let claimed_bytes = u64::from(reader.len()) * u64::from(spec.bits_per_sample / 8);
    let full_scale = 2_f32.powi(i32::from(spec.bits_per_sample) - 1);
    let samples: Box<dyn Iterator<Item = _>> = match spec.sample_format {
        SampleFormat::Float => Box::new(reader.samples::<f32>()),
        SampleFormat::Int => {
            Box::new(reader.samples::<i32>().map(|it| Ok(it? as f32 / full_scale)))
        }
    };
    let samples_a_second = u64::from(spec.sample_rate) * u64::from(spec.channels);
    ensure!(samples_a_second >= STEPS_A_SECOND.into(), "its sample rate is too low");

    let mut sums: Vec<[f32; 3]> = Vec::new();
    for (index, sample) in (0..).zip(samples) {
        let sample: f32 = match sample {
            Err(hound::Error::IoError(_)) if claimed_bytes > UNKNOWN_LENGTH_BYTES => break,
            Err(hound::Error::IoError(_)) => bail!("it is shorter than its header says"),
            sample => sample?,
        };
        let step = (index * u64::from(STEPS_A_SECOND) / samples_a_second) as usize;
        sums.resize(step + 1, [0.0; 3]);
        let [count, sum, squares] = sums[step];
        sums[step] = [count + 1.0, sum + sample, squares + sample * sample];
    }
    let spread = |[count, sum, squares]: [f32; 3]| squares / count - (sum / count).powi(2);
    Ok(sums.into_iter().map(|sums| spread(sums).max(0.0).sqrt()).collect())
}
