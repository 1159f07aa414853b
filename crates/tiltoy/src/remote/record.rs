//! `tiltoy record`.

use std::{
    io::{Write, stdout},
    path::PathBuf,
    process::ExitCode,
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::{Duration, Instant},
};

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use tiltoy_recording::{Row, Writer, limits};
use tiltoy_runtime::console::StreamedSample;

use super::{client::ConsoleClient, stop::stop_on_signals, target::Target};
use crate::output::{Output, check_distinct};

/// A toy whose sensor works sends its first sample well within this.
const SAMPLE_TIMEOUT: Duration = Duration::from_secs(4);
/// Keeps a recording within what `replay` reads, at the fastest sensor's rate.
const MAX_RECORD_S: f64 = limits::LINES as f64 / 250.0;
/// A companion that was asleep starts with its gyro off, and has it on well within this.
const GYRO_START_US: u64 = 1_000_000;

#[derive(clap::Args)]
pub struct Record {
    /// The CSV file to write, which `replay` reads
    file: PathBuf,
    /// How long to record [default: until Ctrl-C]
    #[arg(long, allow_negative_numbers = true)]
    seconds: Option<f64>,
    #[command(flatten)]
    target: Target,
}

impl Record {
    /// Each sample is in the file as soon as it arrives, so none is lost if the process is killed.
    pub fn execute(self) -> Result<ExitCode> {
        let seconds = self.seconds.unwrap_or(MAX_RECORD_S);
        ensure!(
            seconds > 0.0 && seconds <= MAX_RECORD_S,
            "--seconds must be above 0 and at most {MAX_RECORD_S}"
        );
        let mut inputs = Vec::new();
        let mut client = self.target.open(&mut inputs)?;
        check_distinct(&inputs, [&self.file])?;
        let mut writer = Writer::new(Output::create(&self.file)?)?;
        let has_gyro = client.identify()? == "companion";

        // The stream is switched off before the command ends.
        let stop = stop_on_signals()?;
        let reply = client.ask("stream on", |_| Ok(()))?;
        ensure!(reply == "ok", "the toy will not stream: {reply}");
        let saved = save_samples(&mut client, &mut writer, has_gyro, seconds, &stop);
        client.send("stream off").ok();
        writeln!(stdout(), "{} samples in {}", saved?, self.file.display())?;
        Ok(ExitCode::SUCCESS)
    }
}

/// Returns their number.
fn save_samples(
    client: &mut ConsoleClient,
    writer: &mut Writer<Output>,
    has_gyro: bool,
    seconds: f64,
    stop: &AtomicBool,
) -> Result<u64> {
    let style = ProgressStyle::with_template("{spinner} {pos} samples; Ctrl-C ends")?;
    let progress = ProgressBar::new_spinner().with_style(style);
    let mut start = None;
    loop {
        let sample = match next_sample(client, stop) {
            Ok(Some(sample)) => sample,
            Ok(None) => break,
            Err(error) if start.is_none() => return Err(error),
            Err(error) => {
                progress.suspend(|| eprintln!("note: the recording ends early: {error:#}"));
                break;
            }
        };
        let lacks_gyro = has_gyro && sample.gyro_rad_s().is_none();
        if start.is_none() && lacks_gyro && sample.time.0 < GYRO_START_US {
            continue;
        }
        let first_time = *start.get_or_insert(sample.time);
        let t_s = (sample.time - first_time).0 as f64 * 1e-6;
        writer.write(&Row { t_s, accel_g: sample.accel_g(), gyro_rad_s: sample.gyro_rad_s() })?;
        writer.get_mut().publish()?;
        progress.inc(1);
        if t_s >= seconds {
            break;
        }
    }
    progress.finish_and_clear();
    ensure!(start.is_some(), "stopped before the first sample");
    Ok(progress.position())
}

/// `None` once told to stop.
fn next_sample(client: &mut ConsoleClient, stop: &AtomicBool) -> Result<Option<StreamedSample>> {
    let began = Instant::now();
    while !stop.load(Relaxed) {
        if let Some(sample) = client.next_line()?.as_deref().and_then(StreamedSample::parse) {
            return Ok(Some(sample));
        }
        ensure!(
            began.elapsed() < SAMPLE_TIMEOUT,
            "the toy sends no motion; `tiltoy remote status` shows whether its IMU works"
        );
    }
    Ok(None)
}
