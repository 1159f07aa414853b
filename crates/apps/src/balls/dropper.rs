//! Where a new ball lands when there is no finger to say: a ring that swings along the high side.

use core::ops::Range;

use glam::Vec2;
use tiltoy_paint::{Colour, Fixed, Oval, Point, Scene, point};

use crate::{
    Context,
    widgets::{Focus, theme},
};

/// There and back. Slow enough to hit one ball's width by eye. By taste.
const SWING_S: f32 = 3.2;
/// With less tilt than this, about 9°, the ring keeps to the side that was last the high one.
const LEAST_TILT_G: f32 = 0.15;
const RING_PX: f32 = 3.0;

pub struct Dropper {
    down: Vec2,
    /// From 0 to 1 in a swing, which starts in the middle.
    phase: f32,
    /// The middle of the ring.
    pub at: Vec2,
    radius_px: f32,
}

impl Dropper {
    pub const fn new() -> Self {
        Self { down: Vec2::Y, phase: 0.0, at: Vec2::ZERO, radius_px: 0.0 }
    }

    /// The unit vector along which balls fall.
    pub fn down(&self) -> Vec2 {
        self.down
    }

    pub fn update(&mut self, dt_s: f32, gravity_g: Vec2, context: &Context) {
        let (down, tilt_g) = gravity_g.normalize_and_length();
        if tilt_g > LEAST_TILT_G {
            self.down = down;
        }
        self.phase = (self.phase + dt_s / SWING_S) % 1.0;
        self.place(context, self.radius_px);
    }

    /// Puts the ring where a ball of this radius just clears the walls and the top row.
    pub fn place(&mut self, context: &Context, radius_px: f32) {
        let surface = &context.surface;
        self.radius_px = radius_px;
        let room = (surface.centre() - radius_px).max(Vec2::ZERO);
        let corner_px = (surface.corner_px() - radius_px).max(0.0);
        let straight = (room - corner_px).max(Vec2::ZERO);
        let reach = |way: Vec2| way * (way.abs().dot(straight) + corner_px);
        let swing = Fixed::from_f32(self.phase).sin_turns().to_f32();
        let wanted = reach(-self.down) + reach(self.down.perp()) * swing;
        let corner_centre = wanted.clamp(-straight, straight);
        let past_corner = (wanted - corner_centre).clamp_length_max(corner_px);
        self.at = surface.centre() + corner_centre + past_corner;
        self.at.y = self.at.y.max(context.hud.row_bottom_px + radius_px);
    }

    pub fn rows(&self) -> Range<i32> {
        Focus::rows_of(self.at.y, self.radius_px)
    }

    /// Must come before the balls, as a ring is a disc with the background drawn on it.
    pub fn draw(&self, scene: &mut Scene, colour: Colour) {
        let centre = Point::from(self.at);
        let radius = Fixed::from_f32(self.radius_px);
        scene.oval(Oval::circle(centre, radius), colour);
        scene.oval(Oval::circle(centre, radius - RING_PX), theme::BACKGROUND);
    }
}

/// Marks the ball that the next press would take away.
pub fn draw_cross(scene: &mut Scene, centre: Point) {
    scene.oval(Oval::circle(centre, 13.0), theme::BACKGROUND);
    for arm in [point(6.0, 6.0), point(6.0, -6.0)] {
        scene.line(centre - arm, centre + arm, Fixed::new(4.0), theme::TEXT);
    }
}
