//! Builds the command from its packages alone, outside the checkout, and runs it.
//!
//! This catches a board file, a font or a part of the page that a package has left behind.

use std::fmt::Write;

use anyhow::Result;
use xshell::{Shell, cmd};

use crate::toolchain;

pub fn run(shell: &Shell) -> Result<()> {
    let target = toolchain::target_folder();
    let outside = shell.create_temp_dir()?;
    shell.remove_path(target.join("package"))?;
    cmd!(shell, "cargo package --workspace --exclude xtask --no-verify --allow-dirty --quiet")
        .run()?;
    let mut packages = shell.read_dir(target.join("package"))?;
    packages.retain(|path| path.extension().is_some_and(|extension| extension == "crate"));

    let _inside = shell.push_dir(outside.path());
    let suffix = concat!("-", env!("CARGO_PKG_VERSION"));
    // With the checkout's profile, only our own crates are built again. They run for a moment, so
    // they are not optimised.
    let mut config = String::from("profile.dev.opt-level = 2\nprofile.dev.debug = false\n");
    for package in packages {
        cmd!(shell, "tar -xzf {package}").quiet().run()?;
        let folder = package.file_stem().unwrap_or_default().to_string_lossy();
        let name = folder.trim_end_matches(suffix);
        writeln!(config, "profile.dev.package.{name}.opt-level = 0")?;
        if name != "tiltoy" {
            writeln!(config, "patch.crates-io.{name}.path = '{folder}'")?;
        }
    }
    shell.write_file(".cargo/config.toml", config)?;
    shell.write_file("play.toml", "at = [{ t = 1, expect = { state = 'play' } }]")?;
    cmd!(
        shell,
        "cargo run --quiet --manifest-path tiltoy{suffix}/Cargo.toml --target-dir {target}"
    )
    .args(["--", "run", "play.toml"])
    .run()?;
    Ok(())
}
