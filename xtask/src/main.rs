//! Builds, tests and installs the project, as `cargo xtask COMMAND`. CI runs the same commands.

mod bench;
mod browser;
mod cases;
mod emulate;
mod firmware;
mod flash;
#[cfg(test)]
mod line_length;
mod manual;
mod package;
mod pictures;
mod site;
mod test;
mod toolchain;

use std::{path::Path, process::ExitCode, sync::LazyLock};

use anyhow::Result;
use clap::Parser;
use xshell::Shell;

use crate::firmware::reproducible;

/// The exit code for a board that is unknown or invalid, as clap's is for other wrong arguments.
const BAD_BOARD_EXIT_CODE: u8 = 2;

/// Builds, tests and installs the project. Each command installs the tools that it is missing.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Command {
    Test(test::Options),
    /// Play 1,000 games, and 220 simulated hours of random faults
    Soak,
    /// Make the manual's pictures of the toys again
    Pictures,
    /// Build and check the matrix's case, in target/cases
    Cases,
    Firmware(firmware::Options),
    Flash(flash::Options),
    Emulate(emulate::Options),
    Bench(bench::Options),
    /// Rewrite the partition table, and the manual's wiring pictures and tables
    Manual,
    /// Build the static site in target/site, with the images that `firmware` has made
    Site,
    Browser(browser::Options),
}

fn main() -> ExitCode {
    let outcome = if reproducible::is_wrapping() {
        reproducible::run_compiler()
    } else {
        run(Command::parse()).map(|()| ExitCode::SUCCESS)
    };
    outcome.unwrap_or_else(report)
}

fn report(error: anyhow::Error) -> ExitCode {
    eprintln!("error: {error:#}");
    if error.is::<tiltoy_board::Error>() {
        ExitCode::from(BAD_BOARD_EXIT_CODE)
    } else {
        ExitCode::FAILURE
    }
}

fn run(command: Command) -> Result<()> {
    LazyLock::force(&reproducible::THIS_PROGRAM);
    // The process keeps its own directory, so that relative paths from the user still work.
    let shell = Shell::new()?;
    shell.change_dir(root());
    match command {
        Command::Test(options) => test::run(&shell, &options),
        Command::Soak => test::soak(&shell),
        Command::Pictures => pictures::run(&shell),
        Command::Cases => cases::run(&shell),
        Command::Firmware(options) => firmware::run(&shell, &options),
        Command::Flash(options) => flash::run(&shell, &options),
        Command::Emulate(options) => emulate::run(&shell, &options),
        Command::Bench(options) => bench::run(&shell, &options),
        Command::Manual => manual::run(&shell),
        Command::Site => site::run(&shell),
        Command::Browser(options) => browser::run(&shell, &options),
    }
}

/// The top of the checkout.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the checkout")
}
