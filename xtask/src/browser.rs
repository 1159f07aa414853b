//! `cargo xtask browser`: lints and type-checks the page, and tests it in Chromium.

use std::{env, path::PathBuf};

use anyhow::{Context, Result};
use xshell::{Shell, cmd};

use crate::{site, toolchain};

const CHROMIUM_NAMES: [&str; 3] = ["chromium", "google-chrome", "chromium-browser"];

/// Lint and type-check the page, and test `tiltoy play` and the site in Chromium
#[derive(clap::Args, Default)]
pub struct Options {
    /// Only take the manual's picture of the page again
    #[arg(long)]
    pub screenshot: bool,
    /// Only time the page's frames on this computer
    #[arg(long, conflicts_with = "screenshot")]
    pub frame_rate: bool,
}

pub fn run(shell: &Shell, options: &Options) -> Result<()> {
    let chromium = chromium(shell)?;
    cmd!(shell, "cargo build --package tiltoy").run()?;
    site::run(shell)?;

    let _program = shell.push_env("TILTOY", toolchain::target_folder().join("debug/tiltoy"));
    let _browser = shell.push_env("CHROMIUM", chromium);
    let _inside = shell.push_dir(site::NODE_FOLDER);
    let scripts: &[&str] = match options {
        Options { screenshot: true, .. } => &["screenshot"],
        Options { frame_rate: true, .. } => &["frame-rate"],
        _ => &["lint", "types", "test"],
    };
    scripts.iter().try_for_each(|script| Ok(cmd!(shell, "npm run --silent {script}").run()?))
}

/// The browser that `CHROMIUM` names, or one on the `PATH`, or else Debian's.
fn chromium(shell: &Shell) -> Result<PathBuf> {
    let find = || {
        let path = env::var_os("PATH")?;
        let on_path = |name| {
            env::split_paths(&path).map(|folder| folder.join(name)).find(|file| file.is_file())
        };
        env::var_os("CHROMIUM")
            .map(PathBuf::from)
            .or_else(|| CHROMIUM_NAMES.into_iter().find_map(on_path))
    };
    if find().is_none() {
        toolchain::system_packages(shell, &["chromium"])?;
    }
    find().context("there is no Chromium on the PATH; set CHROMIUM to a browser's program")
}
