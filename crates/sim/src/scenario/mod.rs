//! Scenario files: read, checked, and made ready to run.

mod expectation;
mod file;
mod step;

use std::{
    collections::HashMap,
    fs::File,
    io::Read,
    path::{Path, PathBuf},
    rc::Rc,
};

pub use expectation::Expectation;
pub use file::{ScenarioFile, only_mode};
pub use step::Step;
use tiltoy_board::Board;
use tiltoy_chips::Nanos;
use tiltoy_recording::Recording;
use toml::Spanned;

use crate::{Action, Agenda, Setup, nanos};

/// The largest scenario file: about 100,000 steps.
pub const MAX_FILE_BYTES: usize = 8 << 20;
/// The longest run: 30 days.
pub const MAX_SECONDS: f64 = 30.0 * 86_400.0;

/// Why a scenario cannot be run. The message is complete, and is meant for the user.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

/// A scenario that has passed every check.
pub struct Scenario {
    /// The toy and its parts.
    pub setup: Setup,
    /// How long it runs.
    pub duration: Nanos,
    /// What is done to the toy.
    pub agenda: Agenda,
    /// What is expected of it, in order of time.
    pub expectations: Vec<Expectation>,
    /// What the readers of its recordings had to say.
    pub notices: Vec<String>,
}

impl Scenario {
    /// Reads a file. Boards and recordings that it names are looked for beside it first.
    pub fn load(path: &Path) -> Result<Self, Error> {
        let mut text = String::new();
        let read = File::open(path)
            .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_string(&mut text));
        read.map_err(|cause| Error(format!("cannot read scenario {}: {cause}", path.display())))?;
        Self::parse(&text, path)
    }

    /// Reads the text of the file at `path`.
    pub fn parse(text: &str, path: &Path) -> Result<Self, Error> {
        let name = path.display();
        if text.len() > MAX_FILE_BYTES {
            return Err(Error(format!(
                "{name} is larger than the limit of {} MiB",
                MAX_FILE_BYTES >> 20
            )));
        }
        if text.trim().is_empty() {
            return Err(Error(format!("{name} is empty")));
        }
        let line_ends: Vec<_> = text.match_indices('\n').map(|(offset, _)| offset).collect();
        let line_at = |offset| line_ends.partition_point(|&end| end < offset) + 1;
        let at_line = |line: usize, problem: &str| {
            let quoted: String = text
                .lines()
                .nth(line - 1)
                .unwrap_or_default()
                .chars()
                .filter(|c| !c.is_control())
                .take(100)
                .collect();
            Error(format!("{name}, line {line}: {problem}\n    {quoted}"))
        };
        let file: ScenarioFile<Spanned<Step>> = toml::from_str(text).map_err(|error| {
            at_line(line_at(error.span().unwrap_or_default().start), error.message())
        })?;

        let beside = |named: &str| {
            Some(path.with_file_name("").join(named))
                .filter(|path| path.is_file())
                .unwrap_or(named.into())
        };
        let in_header = |(key, problem): (&str, String)| {
            let line = text
                .lines()
                .position(|line| line.trim_start_matches(['\u{FEFF}', ' ']).starts_with(key));
            line.map_or_else(
                || Error(format!("{name}: {problem}")),
                |index| at_line(index + 1, &problem),
            )
        };
        let is_builtin = Board::builtin_text(&file.board).is_some();
        let board =
            Board::load(if is_builtin { file.board.clone().into() } else { beside(&file.board) });
        let board = board.map_err(|error| in_header(("board", error.to_string())))?;
        let last_end_s = file.at.iter().map(|step| step.get_ref().end_s()).fold(0.0, f64::max);
        let mut scenario =
            file.begin(board.wiring, (last_end_s + 1.0).min(MAX_SECONDS)).map_err(in_header)?;

        let mut recordings = HashMap::new();
        for step in &file.at {
            let line = line_at(step.span().start);
            scenario
                .add(step.get_ref(), line, &mut recordings, beside)
                .map_err(|problem| at_line(line, &problem))?;
        }
        scenario.expectations.sort_by_key(|expectation| expectation.at);
        Ok(scenario)
    }

    /// Plays a recording from this moment on.
    pub fn replay(&mut self, at: Nanos, recording: Rc<Recording>) {
        self.agenda.add(at, Action::Replay(recording));
    }

    fn add(
        &mut self,
        step: &Step,
        line: usize,
        recordings: &mut HashMap<String, Rc<Recording>>,
        locate: impl Fn(&str) -> PathBuf,
    ) -> Result<(), String> {
        step.check(&self.setup.wiring)?;
        self.agenda.add_step(step);
        if let Some(named) = &step.recording {
            let options = step.options.clone().unwrap_or_default();
            let key = format!("{named} {options:?}");
            if !recordings.contains_key(&key) {
                let recording =
                    Recording::open(locate(named), &options).map_err(|error| error.to_string())?;
                recording.check_playable().map_err(|error| error.to_string())?;
                self.notices.extend_from_slice(recording.notices());
                recordings.insert(key.clone(), Rc::new(recording));
            }
            self.replay(nanos(step.t), recordings[&key].clone());
        }
        for (key, wanted) in step.expect.iter().flatten() {
            if nanos(step.t) > self.duration {
                return Err(format!(
                    "t = {} is after the end, so this would never be checked; raise `seconds`",
                    step.t
                ));
            }
            self.expectations.push(Expectation::new(
                nanos(step.t),
                line,
                key,
                wanted,
                self.setup.wiring.toy(),
            )?);
        }
        Ok(())
    }
}
