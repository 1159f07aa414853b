//! Who may ask to pair, how the user answers, and which remotes are kept.

use tiltoy_apps::{Control, Mode};
use tiltoy_core::Surface;
use tiltoy_shell::{Bond, Bonds, RemoteState, Request, Saved, Sender, Shell};

use crate::toy::{Toy, board};

fn toy_with_radio_on(control: Control) -> Toy {
    let mut toy = Toy::playing(Surface::rect(240, 240), control, Mode::Sandbox);
    toy.ask(Request::Radio(true));
    toy
}

fn ask(toy: &mut Toy) -> RemoteState {
    let remote = toy.shell.pairing().unwrap();
    remote.ask_to_pair(toy.now, 123_456);
    remote.state()
}

pub fn bond(remote: u8, key: u8) -> Bond {
    Bond {
        address: [remote; 6],
        is_address_random: false,
        long_term_key: [key; 16],
        identity_key: [key; 16],
    }
}

#[test]
fn a_button_or_a_gesture_accepts_only_once_the_mark_has_been_moved() {
    for control in [Control::Button, Control::Motion] {
        for (moves_mark, outcome) in
            [(false, RemoteState::Rejected), (true, RemoteState::Confirmed)]
        {
            let mut toy = toy_with_radio_on(control);
            ask(&mut toy);
            toy.play(1.0);
            if moves_mark {
                toy.next(control);
            }
            toy.choose(control);
            assert_eq!(toy.shell.pairing().unwrap().state(), outcome);
        }
    }
}

#[test]
fn pairing_closes_after_three_minutes() {
    let mut toy = toy_with_radio_on(Control::Touch);
    toy.play(179.0);
    assert!(toy.shell.pairing().unwrap().is_pairing_open());
    toy.play(2.0);
    assert_eq!(ask(&mut toy), RemoteState::Rejected);
}

#[test]
fn keys_are_kept_only_after_a_yes() {
    for (answer, kept) in [(None, 0), (Some(false), 0), (Some(true), 1)] {
        let mut toy = toy_with_radio_on(Control::Touch);
        ask(&mut toy);
        if let Some(answer) = answer {
            toy.ask(Request::Admit(answer));
        }
        toy.shell.pairing().unwrap().add_bond(bond(1, 1));
        assert_eq!(toy.shell.saved().unwrap().bonds.count(), kept);
    }
}

#[test]
fn pairing_again_takes_no_new_place_and_a_fourth_remote_replaces_the_oldest() {
    let mut bonds = Bonds::default();
    for new in [bond(1, 1), bond(2, 2), bond(1, 9), bond(3, 3)] {
        bonds.add(new);
    }
    assert_eq!(bonds, Bonds([bond(3, 3), bond(1, 9), bond(2, 2)].map(Some)));
    bonds.add(bond(4, 4));
    assert_eq!(bonds, Bonds([bond(4, 4), bond(3, 3), bond(1, 9)].map(Some)));
}

#[test]
fn a_printed_bond_shows_no_key() {
    assert!(!format!("{:?}", bond(1, 77)).contains("77"));
}

/// The same presses over USB show that they reach what they aim at.
#[test]
fn no_presses_of_a_remote_unpair_switch_off_or_erase() {
    use Sender::{Radio, Usb};
    for (chooser, answerer) in [(Usb, Usb), (Usb, Radio), (Radio, Radio)] {
        let mut saved = Saved { is_radio_on: true, ..Saved::default() };
        saved.bonds.add(bond(1, 1));
        let mut toy = Toy::new(board(Surface::rect(320, 240), Control::Touch), Mode::Maze, &saved);
        toy.play(0.1);
        for entry in ["forget remotes", "erase all", "bluetooth"] {
            toy.sender = chooser;
            toy.pick(entry);
            toy.sender = answerer;
            for answer in ["yes", "no"] {
                if toy.shell.screen_name() != "menu" {
                    toy.pick(answer);
                }
            }
        }
        let now = toy.shell.saved().unwrap();
        let harms = [now.bonds != saved.bonds, toy.shell.take_erase_request(), !now.is_radio_on];
        assert_eq!(harms, [answerer == Usb, answerer == Usb, chooser == Usb]);
    }
}
