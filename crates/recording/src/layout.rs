//! Finds the table in a text: where its rows start, and which columns hold what.

use crate::cells::{Dialect, is_comment, lines, number};
use crate::column::{Meaning, Quantity, Timing, meanings};
use crate::error::excerpt;
use crate::options::Overrides;
use crate::unit::Unit;
use crate::{Problem, limits};

pub(crate) struct Layout {
    pub dialect: Dialect,
    /// The number of the first row's line.
    pub first_line: usize,
    pub names: Vec<String>,
    pub sensors: Vec<Sensor>,
    /// From the options, or from a comment above the table.
    pub rate_hz: Option<f64>,
}

/// The columns of one quantity.
pub(crate) struct Sensor {
    pub quantity: Quantity,
    pub axes: [usize; 3],
    pub scale: Option<f64>,
    pub time: Option<(usize, Timing)>,
}

impl Layout {
    pub fn find(text: &str, file_name: &str, overrides: &Overrides) -> Result<Self, Problem> {
        let mut header: Option<(Dialect, Vec<String>)> = None;
        let mut rate_hz = overrides.rate_hz;
        let mut has_numbers = false;
        for (first_line, line) in lines(text).take(limits::PREAMBLE_LINES) {
            check_length(line)?;
            let table = match (&overrides.columns, &header) {
                _ if is_comment(line) => None,
                (Some(names), _) => bare_row(line)
                    .map(|dialect| (dialect, names.iter().map(|&name| name.into()).collect())),
                (None, Some((dialect, _))) if numbers_in(line, *dialect) >= 3 => header.take(),
                (None, _) => named_columns(line, Dialect::Labelled, file_name),
            };
            if let Some((dialect, names)) = table {
                let sensors = sensors(&meanings(&names, file_name), rate_hz, overrides);
                check_given_columns(&sensors, file_name, overrides)?;
                return Ok(Self { dialect, first_line, names, sensors, rate_hz });
            }
            has_numbers |= bare_row(line).is_some();
            rate_hz = rate_hz.or_else(|| stated_rate_hz(line));
            if let Some((dialect, names)) = &mut header {
                add_units(names, &dialect.cells(line));
            }
            let found = Dialect::TABULAR.iter().find_map(|&d| named_columns(line, d, file_name));
            header = found.or(header);
        }
        Err(if has_numbers { Problem::NoAccelerometer } else { Problem::NoRows })
    }
}

pub(crate) fn check_length(line: &str) -> Result<(), Problem> {
    if line.len() > limits::LINE_BYTES {
        return Err(Problem::TooLarge(format!("{} bytes in a line", limits::LINE_BYTES)));
    }
    Ok(())
}

fn numbers_in(line: &str, dialect: Dialect) -> usize {
    dialect.cells(line).into_iter().filter_map(number).count()
}

/// The dialect in which `line` is a row of numbers, if it is one.
fn bare_row(line: &str) -> Option<Dialect> {
    let is_row = |&dialect: &Dialect| {
        let numbers = numbers_in(line, dialect);

        numbers >= 3 && 2 * numbers > dialect.cells(line).iter().filter(|c| !c.is_empty()).count()
    };
    Dialect::TABULAR.into_iter().find(is_row).or_else(|| {
        let has_labels = line.matches([':', '=']).count() >= 3 && !line.contains("0x");
        Some(Dialect::Labelled).filter(|dialect| has_labels && is_row(dialect))
    })
}

/// The names in `line`, if they include all three axes of something.
fn named_columns(line: &str, dialect: Dialect, file_name: &str) -> Option<(Dialect, Vec<String>)> {
    let names = dialect.names(line);
    let has_triple = triples(&meanings(&names, file_name)).next().is_some();
    has_triple.then_some((dialect, names))
}

/// A row of units under the header completes its names.
fn add_units(names: &mut [String], cells: &[&str]) {
    for (name, cell) in names.iter_mut().zip(cells) {
        if Unit::named(cell).is_some() && !name.contains(['(', '[']) {
            *name = format!("{name} ({})", cell.trim_matches(['(', ')', '[', ']']));
        }
    }
}

/// `Sample rate: 50.0Hz` and the like.
fn stated_rate_hz(line: &str) -> Option<f64> {
    let line = line.to_lowercase();
    let (_, rest) = line.split_once("rate").or(line.split_once("frequency"))?;
    let (figure, _) = rest.split_once("hz")?;
    number(figure.trim_matches(|c: char| !c.is_ascii_digit())).filter(|hz| hz.is_normal())
}

/// Each quantity that has a column for x, for y and for z.
fn triples(meanings: &[Meaning]) -> impl Iterator<Item = Sensor> {
    let starts = meanings.iter().filter_map(|meaning| match meaning {
        Meaning::Axis { axis: 0, stem, quantity, scale } => Some((stem, *quantity, *scale)),
        _ => None,
    });
    starts.take(limits::TRACKS).filter_map(|(stem, quantity, scale)| {
        let find = |axis| {
            let wanted = Meaning::Axis { stem: stem.clone(), axis, quantity, scale };
            meanings.iter().position(|meaning| *meaning == wanted)
        };
        Some(Sensor { quantity, axes: [find(0)?, find(1)?, find(2)?], scale, time: None })
    })
}

fn sensors(meanings: &[Meaning], rate_hz: Option<f64>, overrides: &Overrides) -> Vec<Sensor> {
    let usable = |timing| match timing {
        Timing::Counter => rate_hz.is_some(),
        _ => overrides.rate_hz.is_none(),
    };
    let mut times: Vec<_> = (meanings.iter().enumerate())
        .filter_map(|(at, meaning)| match *meaning {
            Meaning::Time(timing) if usable(timing) => Some((at, timing)),
            _ => None,
        })
        .collect();
    let best = times.iter().map(|time| time.1).reduce(|a, b| if b < a { b } else { a });
    times.retain(|time| Some(time.1) == best);
    // Where tables stand side by side, each has its own time on its left.
    let time_of = |column| times.iter().rfind(|time| time.0 < column).or(times.first()).copied();
    triples(meanings).map(|sensor| Sensor { time: time_of(sensor.axes[0]), ..sensor }).collect()
}

/// A slip in `--columns` must not quietly lose a sensor.
fn check_given_columns(
    sensors: &[Sensor],
    file_name: &str,
    overrides: &Overrides,
) -> Result<(), Problem> {
    let Some(names) = &overrides.columns else { return Ok(()) };
    let mut described = names.iter().zip(meanings(names, file_name)).enumerate();
    let stray = described.find(|(at, (name, meaning))| match meaning {
        Meaning::Time(_) => false,
        Meaning::Axis { .. } => !sensors.iter().any(|sensor| sensor.axes.contains(at)),
        Meaning::Other => !["", "-", "_", "mx", "my", "mz"].contains(name),
    });
    stray.map_or(Ok(()), |(_, (name, _))| {
        let expected = "t, all of ax,ay,az, all or none of gx,gy,gz, and - for each other column";
        Err(Problem::BadOption { option: "--columns", value: excerpt(name), expected })
    })
}
