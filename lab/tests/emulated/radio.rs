//! What the firmware does for its radio. The radio itself is not emulated, and starting it fails.

use tiltoy_board::partitions::SAVED;
use tiltoy_chips::{MILLISECOND, SECOND};
use tiltoy_lab::emulator::Player;
use tiltoy_sim::Simulator;

use crate::{assert_printed, firmware_folder, install_pin_that_the_chip_lacks, play, scenario};

const BOARDS: [&str; 2] = ["board = 'companion-c3'", "board = 'waveshare-c6-169'"];
const SAVED_BYTES: std::ops::Range<usize> =
    SAVED.offset as usize..(SAVED.offset + SAVED.size) as usize;

type Crash = fn(&mut Player);

/// Gives the toy the saved data of a simulated one whose radio was switched on.
fn save_radio_on(player: &Player) {
    let mut scenario = scenario("at = [{ t = 0.5, console = 'radio on' }]");
    let mut simulator = Simulator::new(scenario.setup, None);
    simulator.follow(&mut scenario.agenda, 2 * SECOND);
    let circuit = simulator.circuit();
    let saved = &circuit.flash.image.bytes()[SAVED_BYTES];
    player.machine.soc().circuit().flash.image.bytes_mut()[SAVED_BYTES].copy_from_slice(saved);
}

fn hang(player: &mut Player) {
    player.machine.soc().stall(1000 * SECOND);
}

fn dip(player: &mut Player) {
    player.machine.soc().dip_supply();
}

fn panic_once(player: &mut Player) {
    let block = player.machine.soc().circuit().wiring().to_block();
    install_pin_that_the_chip_lacks(player);
    player.machine.soc().cut_power();
    let now = player.machine.soc().now();
    player.run_until(now + 50 * MILLISECOND).unwrap();
    player.install_wiring(&block);
}

#[test]
fn a_radio_that_was_left_on_is_started_at_power_on() {
    let mut player = Player::new(&firmware_folder(), scenario(BOARDS[0])).unwrap();
    save_radio_on(&player);
    let error = player.run_until(SECOND).unwrap_err().to_string();
    assert!(error.contains("not emulated"), "{error}");
}

#[test]
fn after_a_crash_the_radio_is_off_and_stays_off() {
    let crashes: [(&str, Crash); 4] =
        [(BOARDS[0], hang), (BOARDS[0], dip), (BOARDS[0], panic_once), (BOARDS[1], hang)];
    for (board, crash) in crashes {
        let mut player = play(&format!("{board}\nseconds = 0.5"));
        save_radio_on(&player);
        crash(&mut player);
        player.run_until(5 * SECOND).unwrap();
        assert_printed(&player, "Bluetooth has been switched off");
        player.machine.soc().cut_power();
        player.run_until(6 * SECOND).unwrap();
        assert_eq!(player.status().unwrap()["radio"], "off");
    }
}

#[test]
fn its_interrupts_wait_under_a_millisecond_in_play_and_for_the_whole_of_an_erase() {
    for board in BOARDS {
        let mut player = Player::new(&firmware_folder(), scenario(board)).unwrap();
        // No sector is erased, so the toy erases one as it starts.
        player.machine.soc().circuit().flash.image.bytes_mut()[SAVED_BYTES].fill(0);
        player.run_until(SECOND).unwrap();
        let wait = player.machine.measurements().unwrap().longest_interrupt_wait;
        assert!((45 * MILLISECOND..47 * MILLISECOND).contains(&wait), "{wait} ns, {board}");

        let shaken = "seconds = 1\nballs = 12\nat = [{ t = 0.5, shake = 3.0, for = 3 }]";
        let mut player = play(&format!("{board}\n{shaken}"));
        player.run_until(2 * SECOND).unwrap();
        player.machine.clear_measurements();
        player.run_until(3 * SECOND).unwrap();
        let wait = player.machine.measurements().unwrap().longest_interrupt_wait;
        assert!((1..MILLISECOND).contains(&wait), "{wait} ns, {board}");
    }
}
