//! Builds the toys' per-frame code for other processors, and hands it to the bench in `bench/`.

use std::path::{self, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::{
    root,
    toolchain::{Toolchain, system_packages},
};

/// Has a single-precision FPU, as the ESP32-S3 has.
const STAND_IN: &str = "riscv32imafc-unknown-none-elf";
const C3: &str = "riscv32imc-unknown-none-elf";
const WASM: &str = "wasm32-unknown-unknown";
/// Compressed instructions change a program's size but not its count, so the bench's interpreter
/// does without them.
const RISCV_FLAGS: &str = "-Ctarget-feature=-c,-zca -Clink-arg=--entry=probe";
const USUAL_RECORDINGS: &str = "../shared/motion/truth";

/// Count instructions, model frame rates, and hold both to their budgets
#[derive(clap::Args, Default)]
pub struct Options {
    /// Only the built-in motion on the S3, which is all that the budgets need
    #[arg(long, conflicts_with = "recordings")]
    quick: bool,
    /// A folder of CSV recordings [default: ../shared/motion/truth, if it is there]
    #[arg(long)]
    recordings: Option<PathBuf>,
    /// Run one half only
    #[arg(long, value_parser = ["counted", "modelled"])]
    only: Option<String>,
    /// Also list the costliest functions, and check the prices stage by stage
    #[arg(long)]
    profile: bool,
    /// Also time the ball step against rapier2d, which takes a minute to build
    #[arg(long)]
    rapier: bool,
    /// Print one JSON object instead of tables
    #[arg(long)]
    json: bool,
}

/// What CI runs: the bench's own lints, and the budgets.
pub fn check(shell: &Shell) -> Result<()> {
    cmd!(shell, "cargo clippy -q --manifest-path bench/Cargo.toml -- -Dwarnings").run()?;
    run(shell, &Options { quick: true, ..Default::default() })
}

pub fn run(shell: &Shell, options: &Options) -> Result<()> {
    let toolchain = Toolchain::cross(shell)?;
    if cmd!(shell, "node --version").read().is_err() {
        system_packages(shell, &["nodejs"])?;
    }
    let _inside = shell.push_dir("bench");
    let guest = |target: &str| -> Result<PathBuf> {
        let build = toolchain.command(shell, "cargo");
        let build = build.args(["build", "-q", "-p=tiltoy-bench-guest", "--profile=guest"]);
        let build = build.args(["--target-dir=target", "--target", target]);
        let (build, extension) = match target {
            WASM => (build, "wasm"),
            _ => (build.arg("-Zbuild-std=core").env("RUSTFLAGS", RISCV_FLAGS), ""),
        };
        build.quiet().run()?;
        let folder = shell.current_dir().join("target").join(target).join("guest");
        Ok(folder.join("tiltoy-bench-guest").with_extension(extension))
    };

    eprintln!("Building the guests and the bench");
    let features = options.rapier.then_some("--features=rapier");
    let (stand_in, wasm) = (guest(STAND_IN)?, guest(WASM)?);
    let mut bench =
        cmd!(shell, "cargo run -q --release {features...} -- --stand-in {stand_in} --wasm {wasm}");
    if !options.quick {
        bench = bench.arg("--c3").arg(guest(C3)?);
        let usual = Some(root().join(USUAL_RECORDINGS)).filter(|folder| folder.is_dir());
        match options.recordings.clone().or(usual) {
            Some(folder) => bench = bench.arg("--recordings").arg(path::absolute(folder)?),
            None => eprintln!(
                "Recordings are skipped: there is no {USUAL_RECORDINGS}, and no --recordings"
            ),
        }
    }
    let only = options.only.iter().map(|part| format!("--only={part}"));
    let flags = [options.profile.then_some("--profile"), options.json.then_some("--json")];
    Ok(bench.args(only).args(flags.into_iter().flatten()).quiet().run()?)
}
