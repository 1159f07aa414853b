//! Mocks for the programs that `cargo xtask flash` runs. They download and compile nothing.
//!
//! Each takes a subset of the real program's options, spelled as its source or its help has them,
//! and refuses all others. `MOCK_*` variables say how the machine behaves.

use std::{
    env, fs,
    io::Write,
    os::unix::fs::symlink,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;
use tiltoy_board::partitions::{APP, TABLE_OFFSET};

pub const PROGRAMS: [&str; 5] = ["cargo", "espflash", "espup", "rustc", "rustup"];
/// What espup installs unless it is told a version.
const ESPUP_DEFAULT: &str = "1.97.0.0";
pub const PINNED_GCC: &str = "15.2.0_20250920";
pub const ESPUP_DEFAULT_GCC: &str = "16.1.0_20260609";

/// Plays the program that was called by this path, and logs the call.
pub fn play(program: &Path) -> Result<()> {
    let name = program.file_name().unwrap().to_str().unwrap();
    let arguments: Vec<_> = env::args().skip(1).collect();
    let mut log = fs::File::options().create(true).append(true).open(desk().join("calls"))?;
    writeln!(log, "{name} {}", arguments.join(" "))?;
    match name {
        "cargo" => cargo(program),
        "espflash" => espflash(),
        "espup" => espup(),
        "rustc" => rustc(program, &arguments),
        _ => rustup(),
    }
}

/// Lays out a toolchain as rustup or espup would.
pub fn install_toolchain(folder: &Path, version: &str) -> Result<()> {
    fs::create_dir_all(folder.join("bin"))?;
    fs::write(folder.join("version"), version)?;
    for program in ["bin/cargo", "bin/rustc"].map(|program| folder.join(program)) {
        if !program.exists() {
            symlink(env::current_exe()?, program)?;
        }
    }
    Ok(())
}

/// Adds a release of the linker to a toolchain, as espup would.
pub fn install_linker(toolchain: &Path, release: &str) -> Result<()> {
    write(&linker_path(toolchain, release), b"")
}

fn linker_path(toolchain: &Path, release: &str) -> PathBuf {
    let folder = toolchain.join(format!("xtensa-esp-elf/esp-{release}/xtensa-esp-elf/bin"));
    folder.join("xtensa-esp32s3-elf-gcc")
}

/// The folder that holds the whole make-believe machine.
fn desk() -> PathBuf {
    env::var_os("MOCK_DESK").unwrap().into()
}

fn fail_if_told(step: &str) -> Result<()> {
    ensure!(env::var("MOCK_FAILS").as_deref() != Ok(step), "{step} fails");
    Ok(())
}

fn rustup_home() -> PathBuf {
    env::var_os("RUSTUP_HOME").map_or(env::home_dir().unwrap().join(".rustup"), Into::into)
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    fs::create_dir_all(path.parent().unwrap())?;
    Ok(fs::write(path, bytes)?)
}

/// The toolchain that a `bin/PROGRAM` belongs to.
fn sysroot(program: &Path) -> &Path {
    program.ancestors().nth(2).unwrap()
}

/// From the help of rustup 1.29.0.
#[derive(Parser)]
enum Rustup {
    Run {
        toolchain: String,
        #[arg(required = true, trailing_var_arg = true)]
        command: Vec<String>,
    },
    Show {
        #[arg(value_parser = ["home"])]
        what: String,
    },
    Toolchain {
        #[arg(value_parser = ["install"])]
        verb: String,
        toolchain: String,
        #[arg(long, value_parser = ["minimal", "default", "complete"])]
        profile: Option<String>,
        #[arg(short, long)]
        component: Vec<String>,
        #[arg(short, long)]
        target: Vec<String>,
        #[arg(long)]
        no_self_update: bool,
    },
}

fn rustup() -> Result<()> {
    let toolchains = rustup_home().join("toolchains");
    match Rustup::parse() {
        Rustup::Run { toolchain, command } => {
            let program = toolchains.join(&toolchain).join("bin").join(&command[0]);
            ensure!(program.exists(), "toolchain '{toolchain}' is not installed");
            ensure!(Command::new(program).args(&command[1..]).status()?.success());
        }
        Rustup::Show { .. } => println!("{}", rustup_home().display()),
        Rustup::Toolchain { toolchain, .. } => {
            fail_if_told("rustup")?;
            install_toolchain(&toolchains.join(&toolchain), &toolchain)?;
        }
    }
    Ok(())
}

/// From `src/cli.rs` of espup 0.19.0.
#[derive(Parser)]
#[command(name = "espup", version = "0.19.0")]
enum Espup {
    Install {
        #[arg(long, default_value = ESPUP_DEFAULT_GCC)]
        crosstool_toolchain_version: String,
        #[arg(long)]
        export_file: Option<PathBuf>,
        #[arg(long, default_value = "esp")]
        name: String,
        #[arg(long, requires = "toolchain_version")]
        skip_version_parse: bool,
        #[arg(long, value_parser = ["esp32s3", "all"])]
        targets: Option<String>,
        #[arg(long)]
        toolchain_version: Option<String>,
    },
}

/// In the order of its `src/toolchain/mod.rs`.
fn espup() -> Result<()> {
    let Espup::Install {
        crosstool_toolchain_version, export_file, name, toolchain_version, ..
    } = Espup::parse();
    let home = env::home_dir().unwrap();
    let asked = toolchain_version.unwrap_or(ESPUP_DEFAULT.into());
    ensure!(asked.split('.').count() == 4, "invalid toolchain version");
    fail_if_told("espup")?;
    let version = env::var("MOCK_DELIVERS").unwrap_or(asked);
    let toolchain = rustup_home().join("toolchains").join(&name);
    install_toolchain(&toolchain, &version)?;
    install_linker(&toolchain, &crosstool_toolchain_version)?;
    write(&home.join(".espup/esp-clang"), name.as_bytes())?;
    Ok(fs::write(export_file.unwrap_or(home.join("export-esp.sh")), "")?)
}

fn rustc(program: &Path, arguments: &[String]) -> Result<()> {
    match arguments.join(" ").as_str() {
        "--print host-tuple" => println!("{}", env::var("MOCK_HOST")?),
        "--print sysroot" => println!("{}", sysroot(program).display()),
        "--version" => {
            let version = fs::read_to_string(sysroot(program).join("version"))?;
            println!("rustc {}-nightly (2ab28d2e7 2026-09-01) ({version})", &version[..6]);
        }
        other => bail!("unexpected arguments: {other}"),
    }
    Ok(())
}

#[derive(Parser)]
enum Cargo {
    Build {
        #[arg(long, required = true)]
        release: bool,
        #[arg(long)]
        features: Vec<String>,
        #[arg(short = 'Z', value_parser = ["build-std=core,alloc"])]
        unstable: String,
        #[arg(long)]
        target: String,
        #[arg(long, value_parser = ["companion", "matrix"])]
        bin: String,
    },
}

fn cargo(program: &Path) -> Result<()> {
    let Cargo::Build { target, bin, .. } = Cargo::parse();
    ensure!(Path::new("partitions.csv").exists(), "not in the firmware's folder");
    if target.starts_with("xtensa") {
        let version = fs::read_to_string(sysroot(program).join("version"))?;
        ensure!(version == "1.98.1.0", "Cannot select: PCREL_WRAPPER");
        let linker = linker_path(sysroot(program), PINNED_GCC);
        let path = env::var_os("PATH").unwrap();
        let is_on_path = env::split_paths(&path).any(|folder| linker.parent() == Some(&folder));
        ensure!(linker.exists() && is_on_path, "linker not found");
        ensure!(env::var("CARGO_PROFILE_RELEASE_LTO").as_deref() != Ok("fat"), "miscompiled");
    }
    let stack_bytes = env::var("MOCK_STACK_BYTES").map_or(Ok(200_000), |bytes| bytes.parse())?;
    let folder = PathBuf::from(env::var("CARGO_TARGET_DIR")?);
    write(&folder.join(target).join("release").join(bin), &elf(stack_bytes))
}

/// A 32-bit ELF file with two sections: `.stack`, and the table of the sections' names.
fn elf(stack_bytes: u32) -> Vec<u8> {
    const HEADER_BYTES: u16 = 52;
    const SECTION_BYTES: u16 = 40;
    const NAMES: &[u8] = b"\0.stack\0";
    let names_offset = u32::from(HEADER_BYTES + 3 * SECTION_BYTES);
    let mut file = b"\x7FELF\x01\x01\x01".to_vec();
    file.resize(32, 0);
    file.extend(u32::from(HEADER_BYTES).to_le_bytes());
    file.resize(46, 0);
    // The size of a section's header, their number, and which of them holds the names.
    file.extend([SECTION_BYTES, 3, 2].into_iter().flat_map(u16::to_le_bytes));
    let null = [0; 10];
    let stack = [1, elf::abi::SHT_NOBITS, 0, 0, 0, stack_bytes, 0, 0, 0, 0];
    let names = [0, elf::abi::SHT_STRTAB, 0, 0, names_offset, NAMES.len() as u32, 0, 0, 0, 0];
    file.extend([null, stack, names].into_iter().flatten().flat_map(u32::to_le_bytes));
    file.extend(NAMES);
    file
}

/// From `src/bin/espflash.rs` and `src/cli/mod.rs` of espflash 4.7.0.
#[derive(Parser)]
#[command(name = "espflash", version = "4.7.0")]
enum Espflash {
    SaveImage {
        image: PathBuf,
        file: PathBuf,
        #[arg(long, value_parser = ["esp32c3", "esp32c6", "esp32s3"])]
        chip: String,
        #[arg(long, default_value = "40mhz", value_parser = ["20mhz", "26mhz", "40mhz", "80mhz"])]
        flash_freq: String,
        #[arg(long, value_parser = ["2mb", "4mb", "8mb", "16mb"])]
        flash_size: Option<String>,
        #[arg(long)]
        merge: bool,
        #[arg(long, requires = "merge")]
        skip_padding: bool,
        #[arg(long)]
        partition_table: PathBuf,
        #[arg(long, value_parser = ["0x8000"])]
        partition_table_offset: String,
    },
    WriteBin {
        #[arg(value_parser = ["0", "0x0"])]
        address: String,
        file: PathBuf,
        #[arg(long, value_parser = ["esp32c3", "esp32c6", "esp32s3"])]
        chip: Option<String>,
        #[arg(long)]
        port: Option<String>,
        #[arg(long)]
        monitor: bool,
    },
}

fn espflash() -> Result<()> {
    match Espflash::parse() {
        Espflash::SaveImage { image, file, merge, skip_padding, partition_table, .. } => {
            ensure!(partition_table.exists(), "no partition table");
            let mut bytes = Vec::new();
            if merge {
                bytes.push(0xE9);
                bytes.resize(TABLE_OFFSET as usize, 0xFF);
                bytes.extend([0xAA, 0x50]);
                bytes.resize(APP.offset as usize, 0xFF);
            }
            bytes.push(0xE9);
            bytes.extend(fs::read(image).context("no ELF file")?);
            if merge && !skip_padding {
                bytes.resize(4 << 20, 0xFF);
            }
            fs::write(file, bytes)?;
        }
        Espflash::WriteBin { file, .. } => {
            fail_if_told("espflash")?;
            fs::copy(file, desk().join("chip.bin"))?;
        }
    }
    Ok(())
}
