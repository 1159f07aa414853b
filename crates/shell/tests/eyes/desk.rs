//! The face left alone, and its place among the buttons.

use std::collections::HashSet;

use glam::{Vec3, vec2};
use tiltoy_apps::{Control, Mode, RunningApp};
use tiltoy_core::{Micros, Shape, Surface};
use tiltoy_face::Expression;
use tiltoy_shell::{PanelShell, Request, Saved, Shell, Start, State};

use crate::toy::{PANELS, Toy, board};

/// The gear and the laser's button both lie within this of their middles.
const ICON_RADIUS_PX: f32 = 13.0;

fn on_usb(surface: Surface, seed: u64) -> Toy {
    let mut toy = Toy::new(board(surface, Control::Touch), Mode::Eyes, &Saved::default());
    let start = Start { seed, mode: Mode::Eyes, resumes: false, setting: None };
    let app = Box::leak(Box::new(RunningApp::Nothing));
    toy.shell = PanelShell::new(&toy.config, app, &Saved::default(), start);
    toy.vitals.has_host = true;
    toy.play(1.0);
    toy
}

fn is_asleep(toy: &Toy) -> bool {
    toy.shell.summary().expression == Some(Expression::Asleep)
}

pub fn play_until_a_pastime(toy: &mut Toy) -> &'static str {
    let found = (0..3000).find_map(|_| {
        toy.play(0.1);
        toy.eyes().pastime()
    });
    found.expect("it found nothing to do")
}

#[test]
fn in_ten_minutes_alone_it_seldom_repeats_itself_naps_and_makes_no_sound() {
    for seed in 0..10 {
        let mut toy = on_usb(PANELS[0], seed);
        let mut seen = Vec::new();
        let mut asleep_s = 0;
        for _ in 0..600 {
            assert!(!toy.listen(1.0), "seed {seed}");
            seen.push(toy.eyes().pastime());
            asleep_s += u32::from(is_asleep(&toy));
        }
        seen.dedup();
        let played: Vec<_> = seen.into_iter().flatten().collect();
        let distinct = played.iter().collect::<HashSet<_>>().len();
        let repeats = played.len() - distinct;
        println!("seed {seed}: {distinct} pastimes, {repeats} repeats, {asleep_s} s asleep");
        assert!(distinct >= 14 && repeats <= 3, "seed {seed}: {played:?}");
        assert!((30..=60).contains(&asleep_s), "seed {seed}: {asleep_s}");
    }
}

#[test]
fn on_a_cell_it_plays_and_then_sleeps_until_the_screen_goes_dark() {
    let mut toy = Toy::playing(PANELS[0], Control::Touch, Mode::Eyes);
    play_until_a_pastime(&mut toy);
    toy.play(181.0 - toy.now.as_secs_f32());
    while toy.shell.state() == State::Play {
        assert!(is_asleep(&toy) && toy.now < Micros::secs(400));
        toy.play(1.0);
    }
}

#[test]
fn face_down_it_stays_asleep() {
    let mut toy = on_usb(PANELS[0], 1);
    toy.hold(Vec3::NEG_Z, 15.0);
    for _ in 0..120 {
        toy.play(1.0);
        assert!(is_asleep(&toy));
    }
}

#[test]
fn a_touch_ends_a_pastime_and_gets_a_chirp() {
    let mut toy = on_usb(PANELS[0], 1);
    play_until_a_pastime(&mut toy);
    toy.play(3.0);
    toy.ask(Request::Touch { at: vec2(160.0, 20.0), millis: 80 });
    assert_eq!(toy.eyes().pastime(), None);
    assert!(toy.listen(0.5));
}

#[test]
fn every_pastime_stays_on_glass_of_every_shape() {
    for surface in PANELS {
        let mut toy = on_usb(surface, 1);
        let mut seen = HashSet::new();
        let count = if surface.shape == Shape::RoundPair { 14 } else { 17 };
        while seen.len() < count {
            assert!(toy.now < Micros::secs(3600), "only {seen:?}");
            let name = play_until_a_pastime(&mut toy);
            let is_new = seen.insert(name);
            for step in 0.. {
                toy.play(0.7);
                if toy.eyes().pastime().is_none() {
                    break;
                }
                if is_new {
                    toy.save_picture(&format!("{name}-{step:02}"));
                    assert!(toy.is_all_on_glass(), "{name} at step {step} on {surface:?}");
                }
            }
        }
    }
}

#[test]
fn no_expression_touches_the_gear_or_the_laser_button() {
    let mut faults = Vec::new();
    for surface in PANELS.into_iter().filter(|surface| surface.shape != Shape::RoundPair) {
        // A held expression hides the buttons, so whatever lies in their places is the face.
        let mut toy = Toy::playing(surface, Control::Touch, Mode::Eyes);
        let buttons = [toy.hud().gear, toy.hud().left_button].map(|centre| centre.to_vec2());
        let is_on_button = |at| buttons.iter().any(|it| it.distance(at) < ICON_RADIUS_PX);
        for expression in Expression::ALL {
            toy.hold_expression(expression.name());
            for _ in 0..8 {
                toy.play(0.23);
                if let Some((at, _)) = toy.lit_pixels().into_iter().find(|it| is_on_button(it.0)) {
                    faults.push(format!("{expression:?} at {at} on {surface:?}"));
                    break;
                }
            }
            toy.save_picture(&format!("face-{}", expression.name()));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
