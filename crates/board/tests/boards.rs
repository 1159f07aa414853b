//! Board files as a user writes them, and the block that they become.

use proptest::{prelude::*, test_runner::RngSeed};
use tiltoy_board::{Board, MAX_FILE_BYTES};
use tiltoy_wiring::{BLOCK_BYTES, BlockError, Wiring};

fn edited(board: &str, from: &str, to: &str) -> String {
    let text = Board::builtin_text(board).unwrap();
    assert!(text.contains(from), "{from}");
    text.replacen(from, to, 1)
}

#[test]
fn every_builtin_board_survives_its_block() {
    for name in Board::builtin_names() {
        let wiring = Board::load(name).unwrap().wiring;
        assert_eq!(wiring.name, name);
        assert_eq!(Wiring::from_block(&wiring.to_block()), Ok(wiring));
    }
}

#[test]
fn no_flipped_bit_of_a_block_goes_unnoticed() {
    let longest = edited("companion", "\"companion\"", &format!("\"{}\"", "n".repeat(32)));
    let block = Board::parse(&longest).unwrap().wiring.to_block();
    for bit in 0..BLOCK_BYTES * 8 {
        let mut damaged = block;
        damaged[bit / 8] ^= 1 << (bit % 8);
        assert!(Wiring::from_block(&damaged).is_err());
    }
    assert_eq!(Wiring::from_block(&[0xFF; BLOCK_BYTES]), Err(BlockError::Absent));
}

#[test]
fn a_wrong_line_is_named_with_a_way_out() {
    for (board, from, to, words) in [
        ("companion", "sda = 6", "sda = 9", "also panel.dc. Use a free pin instead: 3, 6, 10,"),
        ("companion", "dc = 9", "dc = 23", "GPIO23 does not exist on the ESP32-S3. Use a free"),
        ("companion", "dc = 9", "dc = -1", "GPIO-1 does not exist"),
        ("companion", "dc = 9", "dc = 27", "flash"),
        ("companion", "dc = 9", "dc = 19", "USB"),
        ("matrix", "pin = 12", "pin = 38", "no usable ADC"),
        ("matrix-c3", "pin = 0", "pin = 2", "boot mode"),
        ("matrix-c3", "pin = 0", "pin = 10", "Use a free pin instead: 0, 1, 3, 4\n"),
        ("matrix-c3", "load = 5", "load = 12", "flash"),
        ("matrix", "y = \"top\"", "y = \"left\"", "right angles"),
        ("matrix", "trim = 1.0", "trim = nan", "0.75 to 1.25"),
        ("matrix", "load = 17", "lode = 17", "unknown field `lode`"),
        ("matrix", "name = \"matrix\"", "name = \"../x\"", "letters"),
        ("companion", "clock_mhz = 40", "clock_mhz = 0", "1 to 80"),
        ("companion", "part = \"ili9341\"", "part = \"gc9a01-pair\"", "add cs_right"),
    ] {
        let text = edited(board, from, to);
        let line = text.lines().position(|line| line.starts_with(to)).unwrap() + 1;
        let message = Board::parse(&text).unwrap_err().to_string();
        assert!(message.contains(&format!("line {line}:")) && message.contains(words), "{message}");
    }
}

#[test]
fn a_clock_is_rounded_down_to_one_that_the_chip_can_make() {
    for (mhz, hz) in [("80", 80_000_000), ("60", 40_000_000), ("26.6", 26_666_666)] {
        let text = edited("companion", "clock_mhz = 40", &format!("clock_mhz = {mhz}"));
        assert_eq!(Board::parse(&text).unwrap().wiring.panel().unwrap().clock_hz, hz);
    }
}

#[test]
fn files_are_read_as_windows_saves_them_and_up_to_a_limit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    assert!(Board::load(&path).unwrap_err().to_string().contains("mine.toml"));
    let text = Board::builtin_text("matrix").unwrap().replace('\n', "\r\n");
    std::fs::write(&path, format!("\u{feff}{text}")).unwrap();
    assert_eq!(Board::load(&path).unwrap(), Board::load("matrix").unwrap());
    std::fs::write(&path, "#".repeat(MAX_FILE_BYTES + 1)).unwrap();
    assert!(Board::load(&path).unwrap_err().to_string().contains("64 KiB"));
    assert!(Board::load("matirx").unwrap_err().to_string().contains("`matirx`"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, ..Default::default() })]

    #[test]
    fn any_edit_is_refused_or_gives_a_block(
        board in 0..6_usize,
        line in 0..50_usize,
        value in "-?[0-9]{1,20}|-?[0-9]\\.[0-9]e-?[0-9]{1,3}|\"\\PC{0,40}\"|inf|\\PC{0,9}",
    ) {
        let text = Board::builtin_text(Board::builtin_names()[board]).unwrap();
        let edit = |(number, old): (usize, &str)| match old.split_once('=') {
            Some((key, _)) if number == line => format!("{key}= {value}\n"),
            _ => format!("{old}\n"),
        };
        if let Ok(board) = Board::parse(&text.lines().enumerate().map(edit).collect::<String>()) {
            prop_assert_eq!(Wiring::from_block(&board.wiring.to_block()), Ok(board.wiring));
        }
    }
}
