//! Small pictures. Lengths are pixels, by taste.

use core::f32::consts::FRAC_1_SQRT_2;

use glam::{Vec2, vec2};
use tiltoy_console::Mode;
use tiltoy_paint::{Colour, Oval, Scene};

use super::theme;
use crate::balls::{Hue, Kind, look};

const AXES: [Vec2; 4] =
    [Vec2::X, Vec2::Y, Vec2::splat(FRAC_1_SQRT_2), vec2(FRAC_1_SQRT_2, -FRAC_1_SQRT_2)];
/// Percent under which the battery is drawn red.
const LOW_PERCENT: u8 = 10;

fn slab(scene: &mut Scene, centre: Vec2, size: Vec2, corner: f32, colour: Colour) {
    scene.oval(Oval::rounded_box(centre, size, corner), colour);
}

fn spoke(scene: &mut Scene, centre: Vec2, axis: Vec2, half: Vec2, colour: Colour) {
    let corners = [half, vec2(half.x, -half.y), -half, vec2(-half.x, half.y)];
    scene.polygon(&corners.map(|corner| centre + axis.rotate(corner)), colour);
}

pub fn gear(scene: &mut Scene, centre: Vec2, colour: Colour, behind: Colour) {
    AXES.into_iter().for_each(|axis| spoke(scene, centre, axis, vec2(11.0, 2.4), colour));
    scene.oval(Oval::circle(centre, 8.0), colour);
    scene.oval(Oval::circle(centre, 3.8), behind);
}

pub fn bin(scene: &mut Scene, centre: Vec2, colour: Colour) {
    slab(scene, centre + vec2(0.0, -8.0), vec2(6.0, 4.0), 1.5, colour);
    slab(scene, centre + vec2(0.0, -6.0), vec2(18.0, 2.0), 1.0, colour);
    let can = [vec2(-7.0, -3.0), vec2(7.0, -3.0), vec2(5.5, 10.0), vec2(-5.5, 10.0)];
    scene.polygon(&can.map(|corner| centre + corner), colour);
}

pub fn battery(scene: &mut Scene, centre: Vec2, scale: f32, percent: u8) {
    let (case, charge) = if percent < LOW_PERCENT {
        (theme::DANGER, theme::DANGER)
    } else {
        (theme::QUIET, theme::GOOD)
    };
    slab(scene, centre + vec2(9.0, 0.0) * scale, vec2(4.0, 4.0) * scale, scale, case);
    slab(scene, centre, vec2(18.0, 10.0) * scale, 2.5 * scale, case);
    slab(scene, centre, vec2(16.0, 8.0) * scale, 1.5 * scale, theme::BACKGROUND);
    let width = 2.0 + 0.12 * f32::from(percent);
    slab(
        scene,
        centre + vec2(width * 0.5 - 7.0, 0.0) * scale,
        vec2(width, 6.0) * scale,
        0.8 * scale,
        charge,
    );
}

pub fn mode(scene: &mut Scene, mode: Mode, centre: Vec2) {
    let mut balls = |balls: [(Hue, f32, f32, f32); 3]| {
        for (hue, x, y, radius) in balls {
            look::draw(scene, Kind::Plain(hue), centre + vec2(x, y), radius, None);
        }
    };
    match mode {
        Mode::Game => balls([
            (Hue::Yellow, -8.0, 6.0, 7.5),
            (Hue::Yellow, 8.0, 6.0, 7.5),
            (Hue::Yellow, 0.0, -7.0, 7.5),
        ]),
        Mode::Sandbox => balls([
            (Hue::Red, -11.0, 3.0, 10.5),
            (Hue::Green, 13.0, 6.0, 7.5),
            (Hue::Magenta, 5.0, -8.0, 6.0),
        ]),
        Mode::Eyes => {
            for side in [-11.0, 11.0] {
                slab(scene, centre + vec2(side, 0.0), vec2(17.0, 24.0), 6.0, theme::GOOD);
                scene.oval(Oval::circle(centre + vec2(side - 3.0, -6.0), 2.5), Colour::WHITE);
            }
        }
        Mode::Liquid => {
            let water = Kind::Plain(Hue::Cyan).shades().body;
            scene.polygon(
                &[vec2(0.0, -15.0), vec2(8.3, -1.5), vec2(-8.3, -1.5)]
                    .map(|corner| centre + corner),
                water,
            );
            scene.oval(Oval::circle(centre + vec2(0.0, 4.0), 10.0), water);
            scene.oval(Oval::ellipse(centre + vec2(-4.0, 4.0), vec2(2.0, 3.0)), Colour::WHITE);
        }
    }
}
