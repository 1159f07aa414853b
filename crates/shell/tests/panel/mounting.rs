//! The toy learns which way is up.

use glam::{Vec3, vec3};
use tiltoy_apps::{Control, Mode};
use tiltoy_core::{Mounting, Side, Surface};
use tiltoy_shell::{BoardMounting, PanelConfig, Request, Saved, Shell, State};

use crate::toy::{Toy, board};

const SURFACE: Surface = Surface::rect(240, 240);
const OFFSET_G: Vec3 = vec3(0.1, -0.06, 0.15);

fn boot(in_board_file: Mounting, chip: Mounting, saved: &Saved) -> Toy {
    let board = board(SURFACE, Control::Button);
    let sensor = BoardMounting { mounting: in_board_file, is_sure: false, is_flat: false };
    let config = PanelConfig { sensor, ..board };
    let mut toy = Toy::new(config, Mode::Game, saved);
    toy.chip = chip;
    toy.chip_offset_g = OFFSET_G;
    toy.play(1.0);
    toy
}

fn show_poses(toy: &mut Toy) {
    toy.hold(vec3(0.15, -0.2, 0.97), 4.0);
    toy.hold(vec3(-0.25, 0.87, 0.42), 3.0);
    assert_eq!(toy.shell.saved().unwrap().mounting, None, "not before the yes");
    toy.next(Control::Button);
    toy.choose(Control::Button);
}

fn assert_things_fall_down(toy: &mut Toy) {
    for up in [vec3(0.7, 0.7, 0.0), vec3(-0.7, 0.7, 0.0)] {
        toy.hold(up, 2.0);
        let (ball, _) = toy.balls().next().unwrap();
        let from_centre = ball.position - SURFACE.centre();
        assert!(from_centre.y > 60.0 && from_centre.x * up.x < -40.0, "{:?}", toy.chip);
    }
}

/// The accelerometer's offset as it is saved, in the chip's own axes.
fn offset_on_chip(toy: &Toy) -> Vec3 {
    let offsets = toy.shell.saved().unwrap().offsets;
    offsets.mounting.unwrap().to_chip(offsets.accel_g.to_array()).into()
}

#[test]
fn all_24_are_learned_printed_and_kept_when_the_board_file_is_mended() {
    let guess = Mounting::new(Side::Top, Side::Back).unwrap();
    for chip in Mounting::all() {
        let mut toy = boot(guess, chip, &Saved::default());
        toy.choose(Control::Button);
        show_poses(&mut toy);
        let [x, y, _] = chip.sides();
        assert_eq!(toy.log[1..], [format!("x = \"{x}\""), format!("y = \"{y}\"")]);
        assert_things_fall_down(&mut toy);

        let saved = toy.shell.saved().unwrap();
        assert_eq!(saved.mounting, Some(chip));
        for in_board_file in [guess, chip] {
            assert_things_fall_down(&mut boot(in_board_file, chip, &saved));
        }
    }
}

#[test]
fn offsets_stay_right_when_the_mounting_changes() {
    let skipped = Saved { was_mounting_offered: true, ..Saved::default() };
    for chip in Mounting::all() {
        let mut toy = boot(Mounting::ALIGNED, chip, &skipped);
        for up in [Vec3::X, Vec3::Z, Vec3::NEG_X, Vec3::NEG_Y, Vec3::NEG_Z, Vec3::Y] {
            toy.hold(up, 1.5);
        }
        assert!(offset_on_chip(&toy).distance(OFFSET_G) < 0.04);
        let before = toy.shell.saved().unwrap();

        toy.ask(Request::Orient);
        show_poses(&mut toy);
        assert_eq!(toy.shell.saved().unwrap().offsets.mounting, Some(chip));
        assert!(offset_on_chip(&toy).distance(OFFSET_G) < 0.04, "learned {chip:?}");

        let mended = boot(chip, chip, &before);
        assert!(offset_on_chip(&mended).distance(OFFSET_G) < 0.04, "mended {chip:?}");
    }
}

#[test]
fn a_skipped_offer_is_not_made_again_but_an_unseen_one_is() {
    let boot = |saved: &Saved| boot(Mounting::ALIGNED, Mounting::ALIGNED, saved);
    let mut unseen = boot(&Saved::default());
    unseen.play(20.0);
    assert_eq!(unseen.shell.state(), State::Play);

    let mut skipped = boot(&unseen.shell.saved().unwrap());
    assert_eq!(skipped.shell.state(), State::Menu);
    skipped.next(Control::Button);
    skipped.choose(Control::Button);
    let saved = skipped.shell.saved().unwrap();
    assert_eq!((boot(&saved).shell.state(), saved.mounting), (State::Play, None));
}

#[test]
fn a_lesson_that_is_not_finished_changes_nothing() {
    let mut toy = boot(Mounting::ALIGNED, Mounting::ALIGNED, &Saved::default());
    toy.choose(Control::Button);
    toy.play(41.0);
    assert_eq!((toy.shell.state(), toy.shell.saved().unwrap().mounting), (State::Play, None));
}

#[test]
fn a_result_is_dropped_after_a_no_or_no_answer() {
    let chip = Mounting::new(Side::Top, Side::Right).unwrap();
    for says_no in [true, false] {
        let mut toy = boot(Mounting::ALIGNED, chip, &Saved::default());
        toy.choose(Control::Button);
        toy.hold(Vec3::Z, 4.0);
        toy.hold(Vec3::Y, 3.0);
        if says_no {
            toy.choose(Control::Button)
        } else {
            toy.play(25.0)
        }
        assert_eq!((toy.shell.state(), toy.shell.saved().unwrap().mounting), (State::Play, None));
    }
}

#[test]
fn a_ready_made_board_drops_a_saved_mounting_that_it_cannot_have() {
    let sensor = BoardMounting { is_flat: true, ..BoardMounting::ALIGNED };
    let config = PanelConfig { sensor, ..board(SURFACE, Control::Button) };
    let saved = Saved { mounting: Mounting::new(Side::Front, Side::Left), ..Saved::default() };
    assert_things_fall_down(&mut Toy::new(config, Mode::Game, &saved));
}
