//! `cargo xtask test`: every check that CI makes.

use std::{path::PathBuf, time::Instant};

use anyhow::{Context, Result};
use clap::ValueEnum;
use xshell::{Shell, cmd};

use crate::{bench, browser, cases, emulate, firmware, package, root, toolchain};

/// Each has its own lock file, and is linted by the stage that builds it.
const WORKSPACES: [&str; 3] = [".", "firmware", "lab"];

/// What the names of the long runs have in common.
const SOAK: &str = "::soak_";

/// Run every check, or some
#[derive(clap::Args)]
pub struct Options {
    /// The stages to run [default: all]
    stages: Vec<Stage>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Stage {
    /// rustfmt and clippy
    Lint,
    /// Unit and property tests, scenarios, the bot and the fault campaign
    Host,
    /// Bumble against the real Bluetooth service
    Bluetooth,
    /// The example scripts, against the simulator
    Examples,
    /// The matrix's case, built with OpenSCAD
    Cases,
    /// Link or type-check each board, and hold it to its budgets
    Firmware,
    /// The linked C3 and C6 firmware on an emulated processor
    Emulator,
    /// The budgets for instructions and frame rates
    Bench,
    /// The page and the site in Chromium
    Browser,
    /// The command, built from its packages alone
    Package,
}

pub fn run(shell: &Shell, options: &Options) -> Result<()> {
    let mut stages = options.stages.as_slice();
    if stages.is_empty() {
        stages = Stage::value_variants();
        // A whole run builds our crates several times over, each time from the start.
        shell.set_var("CARGO_INCREMENTAL", "0");
    }
    for stage in stages {
        let began = Instant::now();
        stage.run(shell).with_context(|| format!("stage {stage:?} failed"))?;
        eprintln!("Stage {stage:?} passed in {} s", began.elapsed().as_secs());
    }
    Ok(())
}

/// The long runs, of which CI plays only short versions.
pub fn soak(shell: &Shell) -> Result<()> {
    let test = cmd!(shell, "cargo test --release --package tiltoy-sim --test sim");
    Ok(test.args(["--", "--ignored", "--nocapture", SOAK]).run()?)
}

/// Options for a test program. Tests that need `../shared` stay ignored unless it is there.
pub fn choice_of_tests() -> &'static [&'static str] {
    if root().join("../shared").is_dir() { &["--include-ignored", "--skip", SOAK] } else { &[] }
}

impl Stage {
    fn run(self, shell: &Shell) -> Result<()> {
        match self {
            Self::Lint => lint(shell),
            Self::Host => {
                let choice = choice_of_tests();
                cmd!(shell, "cargo test --workspace --quiet -- {choice...}").run()?;
                // As a part of the workspace, it shares every crate that is below the apps.
                let example = ["--features", "tiltoy-sim/example", "--test", "example"];
                Ok(cmd!(shell, "cargo test --workspace --quiet {example...}").run()?)
            }
            Self::Bluetooth => bluetooth(shell),
            Self::Examples => examples(shell),
            Self::Cases => cases::test(shell),
            Self::Firmware => {
                firmware::lint_riscv(shell)?;
                firmware::run(shell, &firmware::Options { no_images: true, ..Default::default() })
            }
            Self::Emulator => {
                emulate::run(shell, &Default::default())?;
                emulate::lint_lab(shell)
            }
            Self::Bench => bench::run(shell, &bench::Options::quick()),
            Self::Browser => browser::run(shell, &Default::default()),
            Self::Package => package::run(shell),
        }
    }
}

fn lint(shell: &Shell) -> Result<()> {
    for workspace in WORKSPACES {
        cmd!(shell, "cargo fmt --manifest-path {workspace}/Cargo.toml --all --check").run()?;
    }
    Ok(cmd!(shell, "cargo clippy --workspace --all-targets --all-features --quiet -- -Dwarnings")
        .run()?)
}

/// Installs what a folder of Python needs, lints it, and returns the interpreter.
fn prepare_python(shell: &Shell, folder: &str) -> Result<PathBuf> {
    let environment = toolchain::cache()?.join("python");
    let python = environment.join(if cfg!(windows) { "Scripts/python" } else { "bin/python" });
    let has_venv = cmd!(shell, "python3 -c 'import ensurepip'").quiet().run().is_ok();
    if !has_venv {
        toolchain::system_packages(shell, &["python3-venv"])?;
    }
    cmd!(shell, "python3 -m venv {environment}").run()?;
    let install = cmd!(shell, "{python} -m pip install --quiet --disable-pip-version-check");
    install.arg("-r").arg(format!("{folder}/requirements.txt")).run()?;
    cmd!(shell, "{python} -m ruff check --no-cache --line-length 100 {folder}").run()?;
    Ok(python)
}

fn examples(shell: &Shell) -> Result<()> {
    let python = prepare_python(shell, "examples")?;
    let cache = toolchain::target_folder().join("mypy");
    let sources = ["examples/build_light.py", "examples/home_assistant.py"];
    cmd!(shell, "{python} -m mypy --strict --cache-dir {cache} {sources...}").run()?;
    toolchain::system_packages(shell, &["mosquitto"])?;
    // Built as the host stage builds it, so that no crate is built twice.
    cmd!(shell, "cargo build --workspace --all-targets --quiet").run()?;
    let tiltoy = toolchain::target_folder().join("debug/tiltoy");
    Ok(cmd!(shell, "{python} -B examples/test_examples.py {tiltoy}").run()?)
}

fn bluetooth(shell: &Shell) -> Result<()> {
    let tests = "crates/sim/tests/bluetooth";
    let python = prepare_python(shell, tests)?;
    // Built as the host stage builds it, so that no crate is built twice.
    cmd!(shell, "cargo build --workspace --all-targets --quiet").run()?;
    let toy = toolchain::target_folder().join("debug/examples/virtual_toy");
    Ok(cmd!(shell, "{python} {tests}/bumble_plays.py {toy}").run()?)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_workflow_lints_with_the_workspaces_own_rust() {
        let workflow = include_str!("../../.github/workflows/host-tests.yml");
        assert!(workflow.contains(concat!("rust-toolchain@", env!("CARGO_PKG_RUST_VERSION"), ".")));
    }
}
