//! Every app on every shape.

use glam::{Vec2, Vec3};
use tiltoy_apps::{Control, Mode, RunningApp, widgets::theme};
use tiltoy_core::Named;
use tiltoy_core::Surface;
use tiltoy_shell::{Request, Shell, State};

use crate::toy::{PANELS, Toy};

#[test]
fn every_app_stays_behind_the_glass_and_moves() {
    for surface in PANELS {
        for mode in Mode::ALL.iter().copied() {
            let mut toy = Toy::playing(surface, Control::Touch, mode);
            toy.ask(Request::Mode(mode));
            let first_picture = toy.picture();
            for frame in 0..300 {
                toy.up = Vec2::from_angle(frame as f32 / 40.0).extend(0.0);
                toy.play_frame();
                for (ball, _) in toy.balls() {
                    assert!(surface.holds(ball.position, ball.radius - 0.05), "{mode} {surface:?}");
                }
                if let RunningApp::Liquid(liquid) = toy.shell.running() {
                    let mut particles = liquid.particles.positions();
                    assert!(particles.all(|at| surface.holds(at, 0.0)), "{surface:?}");
                }
            }
            assert!(toy.picture() != first_picture, "{mode} {surface:?}");
        }
    }
}

#[test]
fn the_liquid_reaches_both_ends_of_a_tall_panel() {
    let mut toy = Toy::playing(Surface::rect(240, 320), Control::Button, Mode::Liquid);
    for (up, row) in [(Vec3::Y, 319), (Vec3::NEG_Y, 0)] {
        toy.hold(up, 7.0);
        assert!(!toy.picture()[row * 240..][..240].contains(&theme::BACKGROUND));
    }
}

#[test]
fn a_finger_finds_every_app_in_the_menu() {
    for surface in PANELS {
        for &mode in Mode::ALL {
            let mut toy = Toy::playing(surface, Control::Touch, Mode::Sandbox);
            toy.pick(mode.name());
            assert_eq!((toy.shell.state(), toy.shell.summary().mode), (State::Play, mode));
        }
    }
}
