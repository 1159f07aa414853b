//! Espressif's Rust for the ESP32-S3's Xtensa cores, which espup installs.

use std::{env::consts::EXE_SUFFIX, path::PathBuf};

use anyhow::{Context, Result, anyhow, ensure};
use xshell::{Shell, cmd};

use super::{Toolchain, cache, cargo_tool};

/// The one release that is reported to build esp-hal 1.2.2 and code such as ours:
///
/// - Releases up to 1.94 are older than esp-hal allows.
/// - 1.95 to 1.98.0.0 abort with `Cannot select … PCREL_WRAPPER` on a choice between two `f32`
///   constants (espressif/llvm-project issue 127; esp-rs/rust issues 277 and 282).
/// - 1.99.0.0 cannot link esp-hal for the S3: a literal of `__pre_init` lands after its use.
const VERSION: &str = "1.98.1.0";
/// Its name in rustup. espup's default, `esp`, is the user's own and may be of any version.
const NAME: &str = "tiltoy-esp";
/// The linker's release that [`VERSION`] is reported to work with. espup's default is newer.
const GCC_VERSION: &str = "15.2.0_20250920";
const ESPUP_VERSION: &str = "0.19.0";
/// The hosts that have a build of [`VERSION`]. arm64 Linux has none, and Intel Macs and
/// `windows-gnu` were dropped in September 2025 (esp-rs/rust-build issue 311).
const HOSTS: [&str; 4] = [
    "aarch64-apple-darwin",
    "aarch64-pc-windows-msvc",
    "x86_64-pc-windows-msvc",
    "x86_64-unknown-linux-gnu",
];
const LINKER: &str = "xtensa-esp32s3-elf-gcc";
const USE_AN_IMAGE: &str = "A ready-made image needs no compiler: take one from the project's \
                            releases, and run `cargo xtask flash BOARD --image FILE`";

impl Toolchain {
    /// Espressif's Rust, if it is installed, whole, and of the right version.
    pub fn xtensa(shell: &Shell) -> Result<Self> {
        let mut toolchain = Self::of_rustup(shell, NAME)
            .with_context(|| format!("rustup has no toolchain named {NAME}"))?;
        // As in `rustc 1.88.0-nightly (2ab28d2e7 2025-06-24) (1.88.0.0)`.
        let version = toolchain.command(shell, "rustc").arg("--version").read()?;
        ensure!(version.contains(&format!("({VERSION})")), "{NAME} is {version}, not {VERSION}");
        let linker_folder = toolchain
            .linker_folder()
            .with_context(|| format!("{NAME} has no {LINKER} {GCC_VERSION}"))?;
        toolchain.folders.push(linker_folder);
        Ok(toolchain)
    }

    /// The same, after running espup if need be.
    pub fn install_xtensa(shell: &Shell) -> Result<Self> {
        if let Ok(toolchain) = Self::xtensa(shell) {
            return Ok(toolchain);
        }
        let needs = format!("the ESP32-S3 needs Espressif's Rust {VERSION}");
        let host = cmd!(shell, "rustc --print host-tuple").read()?;
        ensure!(
            HOSTS.contains(&host.as_str()),
            "{needs}, which has no build for {host}. {USE_AN_IMAGE}"
        );
        run_espup(shell).and_then(|()| Self::xtensa(shell)).map_err(|cause| {
            anyhow!("{needs}, which could not be installed: {cause:#}. {USE_AN_IMAGE}")
        })
    }

    /// espup keeps the linker inside the toolchain; on Unix, in a folder named for its release.
    fn linker_folder(&self) -> Option<PathBuf> {
        let gcc = self.folders[0].with_file_name("xtensa-esp-elf");
        let on_unix = gcc.join(format!("esp-{GCC_VERSION}/xtensa-esp-elf/bin"));
        let linker = format!("{LINKER}{EXE_SUFFIX}");
        [on_unix, gcc.join("bin")].into_iter().find(|folder| folder.join(&linker).is_file())
    }
}

fn run_espup(shell: &Shell) -> Result<()> {
    let rustup_home = cmd!(shell, "rustup show home").read().context("espup needs rustup")?;
    let espup = cargo_tool(shell, "espup", Some(ESPUP_VERSION), &[])?;
    // espup fails, after its downloads, if the folder of its export file is missing.
    let folder = shell.create_dir(cache()?.join("espup"))?;
    cmd!(shell, "{espup} install --targets esp32s3 --name {NAME} --toolchain-version {VERSION}")
        // Spares a call to GitHub's API, which limits anonymous callers.
        .arg("--skip-version-parse")
        .args(["--crosstool-toolchain-version", GCC_VERSION])
        .arg("--export-file")
        .arg(folder.join("export-esp.sh"))
        // espup points ~/.espup/esp-clang at what it installs, and the user's `esp` may own that.
        .env("HOME", &folder)
        .env("RUSTUP_HOME", rustup_home)
        .run()?;
    Ok(())
}
