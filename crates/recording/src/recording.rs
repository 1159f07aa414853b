//! A recording once read: rows in the toy's units, and playback between them.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use glam::Vec3;
use serde::Serialize;
use tiltoy_core::{STANDARD_GRAVITY_MS2, Sample};

use crate::assemble::{Motion, assemble};
use crate::track::{GAP_S, share_between};
use crate::{Error, Options, Problem, container, limits};

/// One moment of a recording.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row {
    /// Seconds from the first row.
    pub t_s: f64,
    /// Specific force in g.
    pub accel_g: Vec3,
    /// Angular rate, if the recording has a gyro.
    pub gyro_rad_s: Option<Vec3>,
}

/// What a recording holds, as `tiltoy motion --json` prints it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "ts-rs", derive(ts_rs::TS))]
pub struct Summary {
    /// Rows, counting those that repeat a time.
    pub samples: usize,
    /// From the first row to the last.
    pub duration_s: f64,
    /// The mean over rows of the acceleration's length.
    pub mean_accel_norm_ms2: f64,
    /// Whether the rows have angular rates.
    pub has_gyro: bool,
    /// Whether the acceleration includes gravity.
    pub gravity_included: bool,
}

/// At least one row of motion, in rising time.
#[derive(Clone, Debug)]
pub struct Recording {
    name: String,
    rows: Vec<Row>,
    original_times_s: Vec<f64>,
    gravity_included: bool,
    notices: Vec<String>,
}

impl Recording {
    /// Reads the file at `path`.
    pub fn open(path: impl AsRef<Path>, options: &Options) -> Result<Self, Error> {
        let name = path.as_ref().display().to_string();
        let bytes = read_file(path.as_ref()).map_err(|problem| problem.in_file(&name))?;
        Self::parse(&name, &bytes, options)
    }

    /// Reads a file's bytes. Its name goes into messages, and may say which sensor bare x, y and z
    /// columns belong to.
    pub fn parse(name: &str, bytes: &[u8], options: &Options) -> Result<Self, Error> {
        let overrides = options.check().map_err(|problem| problem.in_file(name))?;
        let texts = container::texts(name, bytes).map_err(|problem| problem.in_file(name))?;
        let mut notices = Vec::new();
        let Motion { accel, gyro, gravity_included } =
            assemble(name, texts, &overrides, &mut notices)?;

        // Rounding to the nanosecond takes off the subtraction's stray digits.
        let from_start = |time: f64| ((time - accel.times[0]) * 1e9).round() / 1e9;
        let mut gyro = gyro.into_iter().flatten();
        let row =
            |(time, &accel_g)| Row { t_s: from_start(time), accel_g, gyro_rad_s: gyro.next() };
        let mut rows: Vec<_> = accel.times.iter().copied().zip(&accel.values).map(row).collect();
        notices.extend(repeat_notice(name, &rows));
        spread_repeated_times(&mut rows);
        notices.extend(gap_notice(name, &rows));
        notices.dedup();
        Ok(Self {
            name: name.into(),
            rows,
            original_times_s: accel.times,
            gravity_included,
            notices,
        })
    }

    /// Every row. Those that share a time in the file are spread evenly up to the next time.
    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// Each row's time as the file has it, in seconds.
    pub fn original_times_s(&self) -> &[f64] {
        &self.original_times_s
    }

    /// Every row as a sensor would have reported it.
    pub fn samples(&self) -> impl Iterator<Item = Sample> {
        self.rows.iter().scan(0.0, |before_s, &Row { t_s, accel_g, gyro_rad_s }| {
            let dt_s = (t_s - *before_s) as f32;
            *before_s = t_s;
            Some(Sample { accel_g, gyro_rad_s, dt_s })
        })
    }

    /// What the reader dropped, skipped or took for granted, to be shown to the user.
    pub fn notices(&self) -> &[String] {
        &self.notices
    }

    /// From the first row to the last.
    pub fn duration_s(&self) -> f64 {
        self.rows[self.rows.len() - 1].t_s
    }

    /// What the recording holds.
    pub fn summary(&self) -> Summary {
        let total_g: f64 = self.rows.iter().map(|row| f64::from(row.accel_g.length())).sum();
        Summary {
            samples: self.rows.len(),
            duration_s: self.duration_s(),
            mean_accel_norm_ms2: total_g / self.rows.len() as f64 * f64::from(STANDARD_GRAVITY_MS2),
            has_gyro: self.rows[0].gyro_rad_s.is_some(),
            gravity_included: self.gravity_included,
        }
    }

    /// Refuses a recording that cannot show tilt.
    pub fn check_playable(&self) -> Result<(), Error> {
        if self.gravity_included {
            Ok(())
        } else {
            Err(Problem::GravityRemoved.in_file(&self.name))
        }
    }

    /// The motion at `t_s`, interpolated. In a gap, and beyond either end, the gyro reads zero.
    pub fn at(&self, t_s: f64) -> Row {
        let next = self.rows_until(t_s);
        let before = self.rows[next.saturating_sub(1)];
        let after = self.rows[next.min(self.rows.len() - 1)];
        let share = share_between(t_s, before.t_s, after.t_s);
        let is_recorded =
            (before.t_s..=after.t_s).contains(&t_s) && after.t_s - before.t_s <= GAP_S;
        let rates = before.gyro_rad_s.zip(after.gyro_rad_s);
        Row {
            t_s,
            accel_g: before.accel_g.lerp(after.accel_g, share),
            gyro_rad_s: rates.map(|(a, b)| if is_recorded { a.lerp(b, share) } else { Vec3::ZERO }),
        }
    }

    /// The number of rows at or before `t_s`. At an even rate, the first guess is right.
    fn rows_until(&self, t_s: f64) -> usize {
        let guess = (t_s / self.duration_s() * (self.rows.len() - 1) as f64) as usize;
        match self.rows.get(guess..) {
            Some([before, after, ..]) if (before.t_s..after.t_s).contains(&t_s) => guess + 1,
            _ => self.rows.partition_point(|row| row.t_s <= t_s),
        }
    }
}

fn read_file(path: &Path) -> Result<Vec<u8>, Problem> {
    let file = File::open(path)?;
    let size = file.metadata()?.len();
    container::check_size(size, limits::BYTES)?;
    // A pipe has no size to check beforehand.
    let mut bytes = Vec::with_capacity(size as usize);
    file.take(limits::BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Radio links deliver samples in bursts, and some clocks count only whole seconds. Played as
/// stamped, all but one row of each burst would be lost.
fn spread_repeated_times(rows: &mut [Row]) {
    let mut bursts = rows.chunk_by_mut(|a, b| a.t_s == b.t_s).peekable();
    while let (Some(burst), Some(next)) = (bursts.next(), bursts.peek()) {
        let step_s = (next[0].t_s - burst[0].t_s).min(1.0) / burst.len() as f64;
        for (index, row) in burst.iter_mut().enumerate() {
            row.t_s += step_s * index as f64;
        }
    }
}

fn repeat_notice(name: &str, rows: &[Row]) -> Option<String> {
    let count = rows.array_windows().filter(|[a, b]| a.t_s == b.t_s).count();
    (count > 0).then(|| {
        format!("{name}: {count} row(s) repeat a time, and are spread evenly up to the next time")
    })
}

fn gap_notice(name: &str, rows: &[Row]) -> Option<String> {
    let mut gaps = rows.array_windows().filter(|[a, b]| b.t_s - a.t_s > GAP_S);
    let start_s = gaps.next()?[0].t_s;
    let count = 1 + gaps.count();
    Some(format!("{name}: {count} gap(s) of over {GAP_S} s, the first at {start_s:.1} s"))
}
