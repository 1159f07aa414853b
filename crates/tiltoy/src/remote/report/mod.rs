//! `tiltoy report`. The report goes to standard output, and the questions to standard error.

mod questions;
mod workloads;

use std::{
    env::consts::{ARCH, OS},
    io::{Write, stdout},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::Result;
use tiltoy_apps::Toys;
use tiltoy_board::{Board, Wiring};

use super::{client::ConsoleClient, target::ShownTarget};
use crate::board;

/// How those lines of the log begin that tell of a part or a crash. No other is passed on, since a
/// remote's may hold a pairing code, and the port may be another device's.
const SAFE_LOG_LINES: [&str; 13] = [
    "tiltoy ",
    "restarted by ",
    "panicked at ",
    "this is the ",
    "install it again",
    "display",
    "touch: ",
    "LEDs: ",
    "IMU: ",
    "speaker: ",
    "power: ",
    "battery: ",
    "storage: ",
];

#[derive(clap::Args)]
pub struct Report {
    #[command(flatten)]
    target: ShownTarget,
    /// The board file that the toy was installed with, for the modelled frame rates
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,
}

impl Report {
    /// Exit status 1 means that the toy did not answer to the end. The report then says so.
    pub fn execute(self) -> Result<ExitCode> {
        let wiring = self.board.map(|path| board::load(&path, &mut Vec::new())).transpose()?;
        let mut client = self.target.open()?;
        let simulated = client.simulator().map(|toy| toy.circuit().wiring().clone());
        let mut lines = vec![format!("command: {} on {OS}, {ARCH}", env!("CARGO_PKG_VERSION"))];
        lines.extend(simulated.as_ref().map(|_| "toy: simulated, so all is modelled".into()));
        let outcome = examine(&mut client, wiring.or(simulated), &mut lines);

        let is_safe = |line: &&String| SAFE_LOG_LINES.iter().any(|safe| line.starts_with(safe));
        let log = client.heard.iter().filter(is_safe).filter(|line| !lines.contains(line));
        let log: Vec<_> = log.map(|line| format!("log: {line}")).collect();
        lines.extend(log);
        lines.extend(outcome.as_ref().err().map(|error| format!("cut short: {error}")));
        eprintln!("\nPlease paste this into a new issue, as a board report:\n");
        // Each line has a colon, so none can end the block.
        writeln!(stdout(), "```text\n{}\n```", lines.join("\n"))?;
        Ok(if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

fn examine(
    client: &mut ConsoleClient,
    wiring: Option<Wiring>,
    lines: &mut Vec<String>,
) -> Result<()> {
    let toy = if client.identify()? == "companion" { Toys::Companion } else { Toys::Matrices };
    eprintln!("This takes about two minutes. It restarts a game or an hourglass that is running.");
    eprintln!("It changes no saved data.");
    let first = lines.len();
    lines.extend(describe(client)?);
    let described = first..lines.len();
    let name = lines.iter().find_map(|line| line.strip_prefix("board: ")).unwrap_or_default();
    let built_in = Board::builtin_name(name.as_ref()).and_then(|name| Board::load(name).ok());
    let wiring = wiring.or(built_in.map(|board| board.wiring));

    workloads::measure(client, toy, wiring.as_ref(), lines)?;
    // Again, since the stack has now been used in earnest.
    let description = describe(client)?;
    lines.splice(described, description);
    questions::ask(client, toy, lines)
}

fn describe(client: &mut ConsoleClient) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    let reply = client.ask("report", |line| {
        let is_part_of_it = line.starts_with("board: ") || !lines.is_empty();
        if is_part_of_it && line.contains(": ") && !line.starts_with("remote: ") {
            lines.push(line);
        }
        Ok(())
    })?;
    anyhow::ensure!(reply == "ok", "its firmware is older than this command; install it again");
    lines.push(format!("status: {}", client.ask("status", |_| Ok(()))?));
    Ok(lines)
}
