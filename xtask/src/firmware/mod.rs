//! `cargo xtask firmware`: links what can be linked, checks the rest, and says which was which.

pub mod budget;
pub mod image;

use std::path::PathBuf;

use anyhow::Result;
use tiltoy_board::Board;
use tiltoy_wiring::{Chip, Toy, Wiring};
use xshell::{Cmd, Shell};

use crate::{root, toolchain::Toolchain};

/// Build the images of every board that the toolchain at hand can link, and check the rest
#[derive(clap::Args, Default)]
pub struct Options {
    /// A board's name, or a board file [default: all six]
    pub board: Option<PathBuf>,
    /// Link and hold to the budgets, but make no images, and so do without espflash
    #[arg(long)]
    pub no_images: bool,
    /// Install Espressif's compiler if it is missing, so that every board is linked
    #[arg(long)]
    pub link_all: bool,
}

pub fn run(shell: &Shell, options: &Options) -> Result<()> {
    let boards: Vec<_> = match &options.board {
        Some(board) => vec![Board::load(board)?],
        None => Board::builtin_names().into_iter().map(Board::load).collect::<Result<_, _>>()?,
    };
    let mut summary = String::new();
    for chip in [Chip::Esp32C3, Chip::Esp32S3] {
        let wirings = boards.iter().map(|board| &board.wiring).filter(|wiring| wiring.chip == chip);
        if wirings.clone().next().is_none() {
            continue;
        }
        let toolchain = match chip {
            Chip::Esp32S3 if !options.link_all => Toolchain::xtensa(shell),
            _ => Some(linking_toolchain(shell, chip)?),
        };
        if toolchain.is_none() {
            check_s3(shell)?;
        }
        for wiring in wirings {
            summary += &format!("{:<14}{chip}  ", wiring.name);
            let Some(toolchain) = &toolchain else {
                summary += "type-checked only: linking needs Espressif's compiler (--link-all)\n";
                continue;
            };
            let build = Build::usual(wiring);
            let elf = link(shell, toolchain, build)?;
            summary +=
                &format!("linked: {}\n", budget::hold(build, &shell.read_binary_file(&elf)?)?);
            if !options.no_images {
                let image = image::save(shell, wiring, image::from_elf(shell, chip, &elf)?)?;
                summary += &format!("{:<24}{}\n", "", image.display());
            }
        }
    }
    print!("{summary}");
    Ok(())
}

/// The toolchain that links for a chip, installed if need be.
pub fn linking_toolchain(shell: &Shell, chip: Chip) -> Result<Toolchain> {
    match chip {
        Chip::Esp32C3 => Toolchain::cross(shell),
        Chip::Esp32S3 => Toolchain::install_xtensa(shell),
    }
}

/// One firmware.
#[derive(Clone, Copy)]
pub struct Build {
    pub chip: Chip,
    pub toy: Toy,
    pub radio: bool,
}

impl Build {
    /// What a board gets unless told otherwise: a companion has Bluetooth.
    pub fn usual(wiring: &Wiring) -> Self {
        Self { chip: wiring.chip, toy: wiring.toy(), radio: wiring.toy() == Toy::Companion }
    }
}

/// Returns the ELF file, which stays until the same toy is linked again for that chip.
pub fn link(shell: &Shell, toolchain: &Toolchain, build: Build) -> Result<PathBuf> {
    let (Build { chip, radio, .. }, toy) = (build, build.toy.to_string());
    let _inside = shell.push_dir("firmware");
    cargo(shell, toolchain, "build", chip, radio)
        .args(["--target", target(chip), "--bin", &toy])
        .run()?;
    Ok(target_folder().join(target(chip)).join("release").join(toy))
}

/// The name that esp-hal and espflash know a chip by.
pub fn chip_name(chip: Chip) -> &'static str {
    match chip {
        Chip::Esp32C3 => "esp32c3",
        Chip::Esp32S3 => "esp32s3",
    }
}

fn target(chip: Chip) -> &'static str {
    match chip {
        Chip::Esp32C3 => "riscv32imc-unknown-none-elf",
        Chip::Esp32S3 => "xtensa-esp32s3-none-elf",
    }
}

fn target_folder() -> PathBuf {
    root().join("target/firmware")
}

fn cargo<'a>(
    shell: &'a Shell,
    toolchain: &Toolchain,
    verb: &str,
    chip: Chip,
    radio: bool,
) -> Cmd<'a> {
    toolchain
        .command(shell, "cargo")
        .args([verb, "--release", "--features", chip_name(chip), "-Zbuild-std=core,alloc"])
        .args(radio.then_some("--features=radio"))
        .env("CARGO_TARGET_DIR", target_folder())
}

/// Lints what [`check_s3`] cannot see: the C3's own source, and the build without a radio.
pub fn lint_c3(shell: &Shell) -> Result<()> {
    let _inside = shell.push_dir("firmware");
    let lint = cargo(shell, &Toolchain::cross(shell)?, "clippy", Chip::Esp32C3, false);
    Ok(lint.args(["--target", target(Chip::Esp32C3), "--", "-Dwarnings"]).run()?)
}

/// Stock Rust cannot compile for Xtensa. Under the S3's name and another 32-bit target's
/// description, it can still type-check and lint the S3's source against the real esp-hal.
fn check_s3(shell: &Shell) -> Result<()> {
    let toolchain = Toolchain::cross(shell)?;
    let ask = ["-Zunstable-options", "--print=target-spec-json", "--target=mipsel-unknown-none"];
    let description = toolchain.command(shell, "rustc").args(ask).read()?;
    let file = target_folder().join(target(Chip::Esp32S3)).with_extension("json");
    shell.write_file(&file, description)?;

    let _inside = shell.push_dir("firmware");
    let flags = r#"--cfg target_arch="xtensa" -Aexplicit_builtin_cfgs_in_flags"#;
    let lint = cargo(shell, &toolchain, "clippy", Chip::Esp32S3, true)
        .env("CARGO_TARGET_XTENSA_ESP32S3_NONE_ELF_RUSTFLAGS", flags)
        .args(["-Zjson-target-spec", "--target"])
        .arg(file);
    Ok(lint.args(["--", "-Dwarnings"]).run()?)
}
