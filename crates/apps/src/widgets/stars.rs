//! A star, and a ring of them to celebrate with. All is chosen by eye.

use tiltoy_paint::{Colour, Fixed, Point, Scene, point};

use super::theme;

/// Five points, with a radius of 1.
pub const STAR: [Point; 10] = [
    point(0.0, -1.0),
    point(0.29, -0.4),
    point(0.95, -0.31),
    point(0.48, 0.15),
    point(0.59, 0.81),
    point(0.0, 0.5),
    point(-0.59, 0.81),
    point(-0.48, 0.15),
    point(-0.95, -0.31),
    point(-0.29, -0.4),
];
const COUNT: usize = 9;
const LARGEST_PX: f32 = 15.0;
/// Each star's colour, and its share of the distance and of the size.
const KINDS: [(Colour, Fixed); 3] = [
    (theme::WARNING, Fixed::ONE),
    (theme::TEXT, Fixed::new(0.62)),
    (Colour::hex(0xFF7AC8), Fixed::new(0.82)),
];

/// Stars that fly out from a point and shrink away, as `done` goes from 0 to 1.
#[inline(never)]
pub fn draw_flying_stars(scene: &mut Scene, centre: Point, reach_px: Fixed, done: Fixed) {
    if done <= 0.0 || done >= 1.0 {
        return;
    }
    let left = 1.0 - done;
    let step = Point::from_turns(Fixed::new(1.0 / COUNT as f32));
    let mut spoke = Point::from_turns(done * 0.1) * (reach_px * (1.0 - left * left * left));
    let size_px = LARGEST_PX * (2.5 * left).at_most(1.0);
    for (colour, share) in KINDS.into_iter().cycle().take(COUNT) {
        scene.placed_polygon(&STAR, centre + spoke * share, size_px * share, colour);
        spoke = spoke.turned(step);
    }
}
