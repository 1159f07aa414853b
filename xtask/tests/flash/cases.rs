//! What a maker meets on the way from a board's name to a written chip.

use std::{env, fs, os::unix::fs::symlink, path::PathBuf, process::Command};

use libtest_mimic::Trial;
use tempfile::TempDir;
use tiltoy_board::{
    BLOCK_BYTES, Board, Wiring,
    partitions::{SAVED, WIRING},
};

use crate::mocks::{ESPUP_DEFAULT_GCC, PINNED_GCC, PROGRAMS, install_linker, install_toolchain};

pub fn all() -> Vec<Trial> {
    macro_rules! trials {
        ($($case:ident,)+) => {
            vec![$(Trial::test(stringify!($case), || {
                $case();
                Ok(())
            })),+]
        };
    }
    trials![
        a_fresh_machine_installs_the_pinned_compiler_once,
        the_users_own_esp_toolchain_is_left_alone,
        a_wrong_or_partial_toolchain_is_installed_again,
        a_compiler_that_cannot_be_had_points_to_an_image,
        the_s3_is_never_linked_with_fat_lto,
        a_c3_needs_no_espup_and_takes_every_option,
        a_c6_needs_only_stock_rust_and_a_caution_must_be_confirmed,
        a_ready_made_image_needs_no_compiler_and_must_fit,
        firmware_over_its_budget_is_not_written,
        the_maker_is_told_to_press_reset,
        a_failure_behind_a_bridge_names_its_driver,
        one_chips_failure_does_not_stop_the_other,
        the_mocks_refuse_options_that_the_real_tools_lack,
    ]
}

/// A home folder, and a `PATH` that has the mocks and nothing else.
struct Machine {
    desk: TempDir,
    variables: Vec<(&'static str, &'static str)>,
}

impl Machine {
    fn new() -> Self {
        Self::with(&[])
    }

    fn with(variables: &[(&'static str, &'static str)]) -> Self {
        let machine = Self { desk: TempDir::new().unwrap(), variables: variables.into() };
        for folder in ["bin", "home"] {
            fs::create_dir(machine.path(folder)).unwrap();
        }
        for name in PROGRAMS {
            symlink(env::current_exe().unwrap(), machine.path("bin").join(name)).unwrap();
        }
        machine
    }

    fn path(&self, name: &str) -> PathBuf {
        self.desk.path().join(name)
    }

    fn toolchain(&self, name: &str) -> PathBuf {
        self.path("home/.rustup/toolchains").join(name)
    }

    /// Whether it succeeded, and all that it printed.
    fn run(&self, program: PathBuf, arguments: &str) -> (bool, String) {
        let output = Command::new(program)
            .args(arguments.split(' '))
            .current_dir(&self.desk)
            .env_clear()
            .env("HOME", self.path("home"))
            .env("PATH", self.path("bin"))
            .env("CARGO_TARGET_DIR", self.path("target"))
            .env("TMPDIR", self.desk.path())
            .env("MOCK_DESK", self.desk.path())
            .env("MOCK_HOST", "x86_64-unknown-linux-gnu")
            .envs(self.variables.iter().copied())
            .output()
            .unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        (output.status.success(), text)
    }

    #[track_caller]
    fn succeeds(&self, arguments: &str) -> String {
        let (succeeded, text) = self.run(env!("CARGO_BIN_EXE_xtask").into(), arguments);
        assert!(succeeded, "{text}");
        text
    }

    #[track_caller]
    fn fails(&self, arguments: &str, causes: &[&str]) {
        let (succeeded, text) = self.run(env!("CARGO_BIN_EXE_xtask").into(), arguments);
        assert!(!succeeded && causes.iter().all(|cause| text.contains(cause)), "{text}");
        assert!(!self.path("chip.bin").exists());
    }

    /// The calls so far that start like this.
    fn calls(&self, start: &str) -> Vec<String> {
        let log = fs::read_to_string(self.path("calls")).unwrap_or_default();
        log.lines().filter(|call| call.starts_with(start)).map(Into::into).collect()
    }

    /// The wiring that reached the chip.
    fn written(&self) -> Wiring {
        let image = fs::read(self.path("chip.bin")).unwrap();
        assert!(image.len() <= SAVED.offset as usize);
        let block = &image[WIRING.offset as usize..][..BLOCK_BYTES];
        Wiring::from_block(block.try_into().unwrap()).unwrap()
    }
}

fn wiring(board: &str) -> Wiring {
    Board::load(board).unwrap().wiring
}

fn a_fresh_machine_installs_the_pinned_compiler_once() {
    let machine = Machine::new();
    for board in ["companion", "matrix"] {
        machine.succeeds(&format!("flash {board}"));
        assert_eq!(machine.written(), wiring(board));
    }
    let installs = machine.calls("espup install");
    assert_eq!(installs.len(), 1);
    assert!(installs[0].contains("--toolchain-version 1.98.1.0 --skip-version-parse"));
    assert!(installs[0].contains("--crosstool-toolchain-version 15.2.0_20250920"));
    assert!(machine.calls("cargo build")[0].contains("--features=radio"));
    assert!(machine.calls("espflash save-image")[0].contains("--flash-freq 80mhz"));
    assert!(machine.calls("espflash write-bin")[0].contains("--chip esp32s3 --monitor"));
}

fn the_users_own_esp_toolchain_is_left_alone() {
    let machine = Machine::new();
    assert!(machine.run(machine.path("bin/espup"), "install").0);
    machine.succeeds("flash companion");
    let read = |path: PathBuf| fs::read_to_string(path).unwrap();
    assert_eq!(read(machine.toolchain("esp").join("version")), "1.97.0.0");
    assert_eq!(read(machine.path("home/.espup/esp-clang")), "esp");
    assert_eq!(read(machine.toolchain("tiltoy-esp").join("version")), "1.98.1.0");
}

fn a_wrong_or_partial_toolchain_is_installed_again() {
    for (version, linker) in [
        ("1.98.0.0", Some(PINNED_GCC)),
        ("1.98.1.01", Some(PINNED_GCC)),
        ("1.98.1.0", Some(ESPUP_DEFAULT_GCC)),
        ("1.98.1.0", None),
    ] {
        let machine = Machine::new();
        let folder = machine.toolchain("tiltoy-esp");
        install_toolchain(&folder, version).unwrap();
        if let Some(release) = linker {
            install_linker(&folder, release).unwrap();
        }
        machine.succeeds("flash matrix");
        assert_eq!(machine.calls("espup install").len(), 1, "{version}");
    }
}

fn a_compiler_that_cannot_be_had_points_to_an_image() {
    for (variable, cause, installs) in [
        (("MOCK_HOST", "aarch64-unknown-linux-gnu"), "no build for aarch64-unknown-linux", 0),
        (("MOCK_HOST", "x86_64-apple-darwin"), "no build for x86_64-apple-darwin", 0),
        (("MOCK_HOST", "x86_64-pc-windows-gnu"), "no build for x86_64-pc-windows-gnu", 0),
        (("MOCK_FAILS", "espup"), "could not be installed", 1),
        (("MOCK_DELIVERS", "1.99.0.0"), "(1.99.0.0), not 1.98.1.0", 1),
    ] {
        let machine = Machine::with(&[variable]);
        machine.fails("flash companion", &[cause, "--image FILE"]);
        assert_eq!(machine.calls("espup install").len(), installs);
        assert_eq!(machine.calls("cargo"), [""; 0]);
    }
    let machine = Machine::new();
    fs::remove_file(machine.path("bin/rustup")).unwrap();
    machine.fails("flash companion", &["espup needs rustup", "--image FILE"]);
}

fn the_s3_is_never_linked_with_fat_lto() {
    Machine::with(&[("CARGO_PROFILE_RELEASE_LTO", "fat")]).succeeds("flash companion");
}

fn a_c3_needs_no_espup_and_takes_every_option() {
    let machine = Machine::with(&[("MOCK_HOST", "aarch64-unknown-linux-gnu")]);
    machine.succeeds("flash companion-c3 --check --no-radio --no-monitor --port COM7");
    assert_eq!(machine.written(), Wiring { check: true, ..wiring("companion-c3") });
    assert_eq!(machine.calls("espup"), [""; 0]);
    assert!(!machine.calls("cargo build")[0].contains("radio"));
    assert!(machine.calls("espflash write-bin")[0].contains("--chip esp32c3 --port COM7 0 "));
}

fn a_c6_needs_only_stock_rust_and_a_caution_must_be_confirmed() {
    let machine = Machine::new();
    let matrix = include_str!("../../../crates/board/boards/matrix-c3.toml");
    let text = format!("caution = 'Not for version 1'\n{}", matrix.replace("esp32c3", "esp32c6"));
    fs::write(machine.path("mine.toml"), text).unwrap();
    machine.fails("flash mine.toml", &["Not for version 1", "--yes"]);
    assert!(machine.succeeds("flash mine.toml --yes").contains("Not for version 1"));
    assert_eq!(machine.calls("espup"), [""; 0]);
    assert!(machine.calls("cargo build")[0].contains("riscv32imac"));
    assert!(machine.calls("espflash write-bin")[0].contains("--chip esp32c6"));
    assert!(machine.calls("espflash save-image")[0].contains("--flash-freq 40mhz"));
}

fn a_ready_made_image_needs_no_compiler_and_must_fit() {
    let builder = Machine::new();
    builder.succeeds("flash companion");
    let machine = Machine::with(&[("MOCK_HOST", "aarch64-unknown-linux-gnu")]);
    fs::copy(builder.path("chip.bin"), machine.path("companion.bin")).unwrap();
    machine.fails("flash matrix --image companion.bin", &["it is for a companion"]);
    machine.fails("flash companion-c3 --image companion.bin", &["with an ESP32-S3"]);
    machine.fails("flash engine --image absent.bin", &["absent.bin"]);
    machine.succeeds("flash engine --image companion.bin");
    assert_eq!(machine.written(), wiring("engine"));
    assert_eq!(machine.calls(""), machine.calls("espflash"));
}

fn firmware_over_its_budget_is_not_written() {
    let machine = Machine::with(&[("MOCK_STACK_BYTES", "1000")]);
    machine.fails("flash matrix", &["no room for the stack"]);
}

fn the_maker_is_told_to_press_reset() {
    assert!(Machine::new().succeeds("flash matrix-c3").contains("press RESET"));
    let machine = Machine::with(&[("MOCK_FAILS", "espflash")]);
    machine.fails("flash matrix-c3", &["hold BOOT while plugging it in. If", "press RESET"]);
}

fn a_failure_behind_a_bridge_names_its_driver() {
    Machine::with(&[("MOCK_FAILS", "espflash")]).fails("flash waveshare-s3-128", &["CH34XSER_MAC"]);
}

fn one_chips_failure_does_not_stop_the_other() {
    for (tool, failed, linked) in
        [("rustup", "ESP32-C3: ", "ESP32-S3  linked"), ("espup", "ESP32-S3: ", "ESP32-C3  linked")]
    {
        let machine = Machine::with(&[("MOCK_FAILS", tool)]);
        machine.fails("firmware --link-all --no-images", &[failed, linked]);
    }
    let machine = Machine::with(&[("MOCK_FAILS", "espup")]);
    let summary = machine.succeeds("firmware --link-all --no-images --chip esp32c3");
    assert_eq!(summary.matches("linked").count(), 2);
}

fn the_mocks_refuse_options_that_the_real_tools_lack() {
    let machine = Machine::new();
    for (tool, arguments) in [
        ("espup", "install --toolchain 1.98.1.0"),
        ("espup", "install --skip-version-parse"),
        ("rustup", "toolchain install 1.96.0 --components clippy"),
        ("espflash", "write-bin --flash-freq 80mhz 0 calls"),
    ] {
        let (succeeded, text) = machine.run(machine.path("bin").join(tool), arguments);
        assert!(!succeeded && text.contains("Usage:"), "{tool} {arguments}: {text}");
    }
}
