//! `tiltoy remote` and `tiltoy record`.

mod link;

use std::{
    io::{Write, stdin, stdout},
    path::PathBuf,
    process::ExitCode,
    sync::{
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, TryRecvError},
    },
    thread,
    time::{Duration, Instant},
};

use anyhow::{Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use tiltoy_console::StreamedSample;
use tiltoy_recording::{Row, Writer, limits};

use self::link::{Link, Target};
use crate::output::Output;

/// A toy whose sensor works sends its first sample well within this.
const SILENCE: Duration = Duration::from_secs(4);
/// Keeps a recording within what `replay` reads, at the fastest sensor's rate.
const MAX_RECORD_S: f64 = limits::LINES as f64 / 250.0;

#[derive(clap::Args)]
pub struct Remote {
    #[command(flatten)]
    target: Target,
    /// One command, such as `face happy`; without one, each line of standard input is sent
    #[arg(trailing_var_arg = true, allow_negative_numbers = true)]
    command: Vec<String>,
}

impl Remote {
    /// Exit status 1 means that the toy refused a command.
    pub fn execute(self) -> Result<ExitCode> {
        let mut link = self.target.connect()?;
        let (sender, lines) = mpsc::channel();
        let is_session = self.command.is_empty();
        if is_session {
            thread::spawn(move || stdin().lines().try_for_each(|line| sender.send(line)));
        } else {
            { sender }.send(Ok(self.command.join(" ")))?;
        }
        let show = |line: String| if is_session { writeln!(stdout(), "{line}") } else { Ok(()) };
        let mut all_accepted = true;
        loop {
            match lines.try_recv() {
                Ok(line) => {
                    for command in
                        line?.split(['\r', '\n']).filter(|command| !command.trim().is_empty())
                    {
                        let reply = link.ask(command, show)?;
                        all_accepted &= !reply.starts_with("error");
                        writeln!(stdout(), "{reply}")?;
                    }
                }
                Err(TryRecvError::Empty) => link.next_line()?.into_iter().try_for_each(show)?,
                Err(TryRecvError::Disconnected) => {
                    return Ok(if all_accepted { ExitCode::SUCCESS } else { ExitCode::FAILURE });
                }
            }
        }
    }
}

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
    /// Whatever has arrived is kept, also when the toy is unplugged.
    pub fn execute(self) -> Result<ExitCode> {
        static INTERRUPTED: AtomicBool = AtomicBool::new(false);
        let seconds = self.seconds.unwrap_or(MAX_RECORD_S);
        ensure!(
            seconds > 0.0 && seconds <= MAX_RECORD_S,
            "--seconds must be above 0 and at most {MAX_RECORD_S}"
        );
        let out = Output::create(&self.file)?;
        let mut link = self.target.connect()?;
        ctrlc::set_handler(|| INTERRUPTED.store(true, Relaxed))?;
        let reply = link.ask("stream on", |_| Ok(()))?;
        ensure!(reply == "ok", "the toy will not stream: {reply}");

        let progress = ProgressBar::new_spinner()
            .with_style(ProgressStyle::with_template("{spinner} {pos} samples; Ctrl-C ends")?);
        let mut samples = Vec::new();
        let outcome = collect(&mut link, &mut samples, |samples| {
            progress.set_position(samples.len() as u64);
            INTERRUPTED.load(Relaxed)
                || samples.last().is_some_and(|last| span_s(&samples[0], last) >= seconds)
        });
        progress.finish_and_clear();
        link.send("stream off").ok();
        match outcome {
            Err(error) if samples.is_empty() => return Err(error),
            Err(error) => eprintln!("note: the recording ends early: {error:#}"),
            Ok(()) => ensure!(!samples.is_empty(), "stopped before the first sample"),
        }

        let mut writer = Writer::new(out)?;
        for sample in &samples {
            writer.write(&Row {
                t_s: span_s(&samples[0], sample),
                accel_g: sample.accel_g(),
                gyro_rad_s: sample.gyro_rad_s(),
            })?;
        }
        writer.finish()?.finish()?;
        writeln!(stdout(), "{} samples in {}", samples.len(), self.file.display())?;
        Ok(ExitCode::SUCCESS)
    }
}

fn collect(
    link: &mut Link,
    samples: &mut Vec<StreamedSample>,
    is_enough: impl Fn(&[StreamedSample]) -> bool,
) -> Result<()> {
    let mut last_heard = Instant::now();
    while !is_enough(samples) {
        match link.next_line()?.as_deref().and_then(StreamedSample::parse) {
            Some(sample) => {
                // A toy that was asleep starts with its gyro off.
                if sample.gyro_rad_s().is_some()
                    && samples.last().is_some_and(|last| last.gyro_rad_s().is_none())
                {
                    samples.clear();
                }
                samples.push(sample);
                last_heard = Instant::now();
            }
            None if last_heard.elapsed() > SILENCE => {
                return Err(anyhow!(
                    "the toy sends no motion; `tiltoy remote status` shows whether its IMU works"
                ));
            }
            None => {}
        }
    }
    Ok(())
}

fn span_s(first: &StreamedSample, last: &StreamedSample) -> f64 {
    (last.time - first.time).0 as f64 * 1e-6
}
