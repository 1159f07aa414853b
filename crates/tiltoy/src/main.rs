//! The `tiltoy` command.

mod headless;
mod motion;
mod output;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Exit status 1 is an expectation that failed.
const BAD_INPUT: u8 = 2;

/// Two handheld ESP32 toys that feel how they are held, and their simulator.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play scenario files, headless, and check what they expect
    Run(headless::Run),
    /// Play a recording of real motion on a toy, headless
    Replay(headless::Replay),
    /// Say what a recording holds, and write the tilt filter's estimate
    Motion(motion::Motion),
}

fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Run(run) => run.execute(),
        Command::Replay(replay) => replay.execute(),
        Command::Motion(motion) => motion.execute(),
    };
    outcome.unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(BAD_INPUT)
    })
}
