//! Small pictures. Lengths are in pixels.

use core::f32::consts::FRAC_1_SQRT_2;

use glam::Vec2;
use tiltoy_apps::widgets::theme;
use tiltoy_motion::Reading;
use tiltoy_paint::{Colour, Fixed, Oval, Point, Scene, point};

/// Under this charge the battery is red, and the toy shows it unasked.
pub const LOW_CHARGE_PERCENT: u8 = 10;

/// Bars through the gear's middle, whose ends are its teeth.
const GEAR_BARS: [[Point; 4]; 4] = [
    gear_bar(1.0, 0.0),
    gear_bar(0.0, 1.0),
    gear_bar(FRAC_1_SQRT_2, FRAC_1_SQRT_2),
    gear_bar(FRAC_1_SQRT_2, -FRAC_1_SQRT_2),
];

/// The corners of a bar along the unit vector `x`, `y`.
const fn gear_bar(x: f32, y: f32) -> [Point; 4] {
    const fn corner(x: f32, y: f32, along: f32, across: f32) -> Point {
        point(x * along - y * across, y * along + x * across)
    }
    [
        corner(x, y, 11.0, 2.4),
        corner(x, y, 11.0, -2.4),
        corner(x, y, -11.0, -2.4),
        corner(x, y, -11.0, 2.4),
    ]
}

pub fn gear(scene: &mut Scene, centre: impl Into<Point>, colour: Colour, backing: Colour) {
    scaled_gear(scene, centre.into(), Fixed::ONE, colour, backing);
}

pub fn scaled_gear(
    scene: &mut Scene,
    centre: Point,
    scale: Fixed,
    colour: Colour,
    backing: Colour,
) {
    for bar in &GEAR_BARS {
        scene.placed_polygon(bar, centre, scale, colour);
    }
    scene.oval(Oval::circle(centre, 8.0 * scale), colour);
    scene.oval(Oval::circle(centre, 3.8 * scale), backing);
}

pub fn battery(scene: &mut Scene, centre: Point, scale: Fixed, percent: u8) {
    let is_low = percent < LOW_CHARGE_PERCENT;
    let case = if is_low { theme::DANGER } else { theme::QUIET };
    let charge = if is_low { theme::DANGER } else { theme::GOOD };
    let mut draw_box = |right: Fixed, size: Point, corner: f32, colour: Colour| {
        let at = centre + Point::new(right, 0.0) * scale;
        scene.oval(Oval::rounded_box(at, size * scale, corner * scale), colour);
    };
    draw_box(Fixed::new(9.0), point(4.0, 4.0), 1.0, case);
    draw_box(Fixed::ZERO, point(18.0, 10.0), 2.5, case);
    draw_box(Fixed::ZERO, point(16.0, 8.0), 1.5, theme::BACKGROUND);
    let width = 2.0 + 0.12 * Fixed::whole(percent.into());
    draw_box(width * 0.5 - 7.0, Point::new(width, 6.0), 0.8, charge);
}

/// An arrow to the sky, on a dial of this radius. It shrinks to a dot as the toy is laid flat:
/// green face up, red face down.
pub fn sky_arrow(scene: &mut Scene, centre: Vec2, radius_px: f32, reading: &Reading) {
    const SHAFT: [Point; 4] =
        [point(-0.75, -0.125), point(0.25, -0.125), point(0.25, 0.125), point(-0.75, 0.125)];
    const HEAD: [Point; 3] = [point(0.19, -0.44), point(0.875, 0.0), point(0.19, 0.44)];

    let sky = Point::from(-reading.gravity() * radius_px);
    let colour = if reading.up.z < -0.5 { theme::DANGER } else { theme::GOOD };
    let place = |corner: Point| Point::from(centre) + corner.turned(sky);
    scene.oval(Oval::circle(centre, radius_px), theme::RAISED);
    scene.polygon(&SHAFT.map(place), colour);
    scene.polygon(&HEAD.map(place), colour);
    scene.oval(Oval::circle(centre, radius_px * 0.125), colour);
}
