//! `cargo xtask flash`: from a board file to a running toy.

use std::{io, path::PathBuf, process::Command};

use anyhow::{Context, Result, ensure};
use tiltoy_board::Console;
use xshell::{Shell, cmd};

use crate::{
    firmware::{self, Build, budget, image},
    toolchain,
};

/// A reset over USB does not read the BOOT pin again, so the chip would stay in its loader
/// (esptool's troubleshooting page).
const PRESS_RESET: &str = "If you held BOOT to connect, press RESET once the image is written: \
                           the toy does not start until then.";
/// Waveshare's FAQ, and espressif/esptool issue 1058.
const BRIDGE_DRIVER: &str =
    " On macOS, a USB bridge made by WCH may need its driver, CH34XSER_MAC.";

/// Build for a board, write it to the toy on USB, and show its log. Saved data is kept
#[derive(clap::Args)]
pub struct Options {
    /// A board's name, or a board file
    board: PathBuf,
    /// Put the board's wiring into this ready-made image, and compile no firmware
    #[arg(long)]
    image: Option<PathBuf>,
    /// Boot into check mode, whatever the board file says
    #[arg(long)]
    check: bool,
    /// The serial port [default: ask espflash]
    #[arg(long)]
    port: Option<String>,
    /// Stop once it has been written
    #[arg(long)]
    no_monitor: bool,
    /// Build the companion without Bluetooth
    #[arg(long, conflicts_with = "image")]
    no_radio: bool,
    /// Go on without asking, after a board's caution
    #[arg(long)]
    yes: bool,
}

pub fn run(shell: &Shell, options: &Options) -> Result<()> {
    let board = firmware::load_board(&options.board)?;
    if let Some(caution) = &board.caution {
        eprintln!("caution: {caution}");
        if !options.yes {
            confirm()?;
        }
    }
    let mut wiring = board.wiring;
    if options.check {
        wiring.check = true;
    }
    let bytes = if let Some(path) = &options.image {
        let context = || format!("cannot use the image {}", path.display());
        let bytes = std::fs::read(path).with_context(context)?;
        image::check_fit(&bytes, &wiring).with_context(context)?;
        bytes
    } else {
        let mut build = Build::usual(&wiring);
        if options.no_radio {
            build.radio = false;
        }
        let toolchain = firmware::linking_toolchain(shell, wiring.chip)?;
        let elf = firmware::link(shell, &toolchain, build)?;
        budget::measure_and_check(build, &shell.read_binary_file(&elf)?)?;
        image::from_elf(shell, wiring.chip, &elf)?
    };
    let folder = shell.create_temp_dir()?;
    let file = folder.path().join("image.bin");
    shell.write_file(&file, image::with_wiring(bytes, &wiring)?)?;

    let espflash = toolchain::espflash(shell)?;
    let chip = firmware::chip_name(wiring.chip);
    let port = options.port.iter().flat_map(|port| ["--port", port]);
    let monitor = (!options.no_monitor).then_some("--monitor");
    let write = cmd!(shell, "{espflash} write-bin --chip {chip} {port...} {monitor...} 0 {file}");
    // Said beforehand, because espflash goes straight on to show the log.
    eprintln!("{PRESS_RESET}");
    // Unlike xshell's, this command keeps the keyboard, for espflash's questions and its monitor.
    let status = Command::from(write).status()?;
    let driver = if wiring.console == Console::Uart { BRIDGE_DRIVER } else { "" };
    ensure!(
        status.success(),
        "espflash failed. Use a data cable in the board's USB port; if the toy is not found, \
         hold BOOT while plugging it in. {PRESS_RESET}{driver}"
    );
    Ok(())
}

/// Fails unless the user types yes.
fn confirm() -> Result<()> {
    eprint!("Type yes if this is your board: ");
    let mut answer = String::new();
    io::stdin().read_line(&mut answer)?;
    let is_yes = answer.trim().eq_ignore_ascii_case("yes");
    ensure!(is_yes, "nothing was written. Check the board, then type yes or add --yes");
    Ok(())
}
