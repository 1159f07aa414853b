//! `cargo xtask emulate`: plays scenarios on the linked ESP32-C3 and ESP32-C6 firmware.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use tiltoy_board::{Chip, Toy};
use xshell::{Cmd, Shell, cmd};

use crate::{
    firmware::{self, Build, budget},
    test,
    toolchain::{self, Toolchain},
};

/// Play scenarios on the real ESP32-C3 or ESP32-C6 firmware, on an emulated processor
#[derive(clap::Args, Default)]
pub struct Options {
    /// Scenario files for a C3 or C6 board [default: those in lab/scenarios, and the lab's tests]
    pub scenarios: Vec<PathBuf>,
    /// List the functions that took the most time
    #[arg(long)]
    pub profile: bool,
    /// Print one JSON object a line, for each scenario
    #[arg(long)]
    pub json: bool,
}

pub fn run(shell: &Shell, options: &Options) -> Result<()> {
    install_lab_packages(shell)?;
    if options.scenarios.is_empty() {
        link_with_s3_limits(shell)?;
    }
    let _firmware = shell.push_env("TILTOY_FIRMWARE", link_firmware(shell)?);

    let scenarios = if options.scenarios.is_empty() {
        // Their output is not JSON.
        if !options.json {
            lab_cargo(shell, "test").args(["--tests", "--"]).args(test::choice_of_tests()).run()?;
        }
        shell.read_dir("lab/scenarios")?
    } else {
        options.scenarios.iter().map(std::path::absolute).collect::<Result<_, _>>()?
    };
    let max_stack = budget::stack_allowance(Chip::Esp32C3).to_string();
    let emulate = lab_cargo(shell, "run")
        .args(["--bin=emulate", "--", "--max-stack", &max_stack])
        .args(options.profile.then_some("--profile"))
        .args(options.json.then_some("--json"))
        .args(scenarios);
    emulate.quiet().run().map_err(|_| anyhow!("a scenario failed"))
}

/// With every feature, so that the comparison with rapier2d keeps compiling.
pub fn lint_lab(shell: &Shell) -> Result<()> {
    let lint = lab_cargo(shell, "clippy").args(["--all-targets", "--all-features"]);
    Ok(lint.args(["--", "-Dwarnings"]).run()?)
}

/// Installs what unicorn needs to be built.
pub fn install_lab_packages(shell: &Shell) -> Result<()> {
    toolchain::system_packages(shell, &["cmake", "libclang-dev", "pkg-config"])
}

/// Links both toys for both chips, and returns the folder with the ELF files. The C3's are named
/// after their toy, and the C6's have `-esp32c6` added.
pub fn link_firmware(shell: &Shell) -> Result<PathBuf> {
    let toolchain = Toolchain::cross(shell)?;
    let mut folder = PathBuf::new();
    for toy in [Toy::Companion, Toy::Matrix] {
        // As it is shipped. The radio is never switched on, since it is not emulated.
        let build = |chip| Build { chip, toy, radio: toy == Toy::Companion };
        folder = firmware::link(shell, &toolchain, build(Chip::Esp32C3))?.with_file_name("");
        let for_c6 = firmware::link(shell, &toolchain, build(Chip::Esp32C6))?;
        shell.copy_file(for_c6, folder.join(format!("{toy}-esp32c6")))?;
    }
    Ok(folder)
}

/// Links the companion with the S3's limits, beside the files that [`link_firmware`] then makes.
pub fn link_with_s3_limits(shell: &Shell) -> Result<()> {
    let build = Build { chip: Chip::Esp32C3, toy: Toy::Companion, radio: false };
    let toolchain = Toolchain::cross(shell)?;
    let elf = firmware::link_with_feature(shell, &toolchain, build, Some("s3-limits"))?;
    Ok(shell.copy_file(&elf, elf.with_file_name("companion-s3-limits"))?)
}

/// A cargo command for the lab. It shares the main workspace's target folder, so that the
/// simulator's crates are built once.
pub fn lab_cargo<'a>(shell: &'a Shell, verb: &str) -> Cmd<'a> {
    let command = cmd!(shell, "cargo {verb} --quiet --manifest-path=lab/Cargo.toml");
    command.env("CARGO_TARGET_DIR", toolchain::target_folder())
}
