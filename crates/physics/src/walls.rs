//! The walls of the box: a rectangle whose corners may be rounded, as far as a full circle.

use core::f32::consts::PI;

use glam::Vec2;
use tiltoy_core::{Point, Shape, Surface};

use crate::units::{Direction, Length, from_px};

/// The shortest side of a box. A smaller surface is taken to be this large.
const MIN_SIDE_PX: f32 = 4.0;
/// The longest side of a box. It keeps every distance within the range of a [`Length`].
const MAX_SIDE_PX: f32 = 4096.0;
/// Balls stay this far from a curved wall, so that no rounding error takes them off the glass.
const CURVE_CLEARANCE: Length = from_px(0.002);

/// The outline of a surface's glass. Of two round panels, it is that of the left one.
#[derive(Clone, Copy, Debug)]
pub struct Walls {
    pub(crate) size: Point,
    /// The radius of the corners.
    corner: Length,
}

/// How a ball lies against a rounded corner.
pub(crate) struct CurveContact {
    /// The unit vector from the ball to the wall.
    pub normal: Direction,
    /// How far the ball reaches into the wall. It is negative while there is a gap.
    pub depth: Length,
}

impl Walls {
    /// The largest box there is.
    pub(crate) const LARGEST: Self = Self::of(&Surface::rect(u32::MAX, u32::MAX));

    /// The walls around a surface.
    #[inline(always)]
    pub const fn of(surface: &Surface) -> Self {
        let Vec2 { x: mut width, y: height } = surface.size_px();
        if matches!(surface.shape, Shape::RoundPair) {
            width *= 0.5;
        }
        let width = width.clamp(MIN_SIDE_PX, MAX_SIDE_PX);
        let height = height.clamp(MIN_SIDE_PX, MAX_SIDE_PX);
        let corner_px = surface.corner_px().min(width.min(height) * 0.5);
        Self { size: Point { x: from_px(width), y: from_px(height) }, corner: from_px(corner_px) }
    }

    /// Width and height, in pixels.
    #[inline]
    pub fn size(&self) -> Vec2 {
        self.size.to_vec2()
    }

    /// The radius of the corners, in pixels.
    #[inline]
    pub fn corner_px(&self) -> f32 {
        self.corner.to_f32()
    }

    /// The area inside, in square pixels.
    #[inline]
    pub fn area_px2(&self) -> f32 {
        self.size().element_product() - (4.0 - PI) * self.corner_px() * self.corner_px()
    }

    pub(crate) fn is_rounded(&self) -> bool {
        self.corner > Length::ZERO
    }

    /// The radius of the largest ball that fits.
    pub(crate) fn largest_radius(&self) -> Length {
        self.size.min_element().half()
    }

    /// The distance from a point inside to the nearest straight wall.
    #[inline(always)]
    pub(crate) fn distance_to_sides(&self, point: Point) -> Length {
        let to_far_sides = self.size - point;
        point.min_element().min(to_far_sides.x).min(to_far_sides.y)
    }

    /// The nearest place to `point` at which a ball clears the straight walls.
    #[inline(always)]
    pub(crate) fn clamp_to_sides(&self, point: Point, radius: Length) -> Point {
        Point {
            x: point.x.max(radius).min(self.size.x - radius),
            y: point.y.max(radius).min(self.size.y - radius),
        }
    }

    /// The nearest place to `point` at which a ball clears all walls.
    #[inline(always)]
    pub(crate) fn clamp(&self, point: Point, radius: Length) -> Point {
        if self.is_rounded() {
            self.clamp_to_curves(point, radius)
        } else {
            self.clamp_to_sides(point, radius)
        }
    }

    #[inline(never)]
    fn clamp_to_curves(&self, point: Point, radius: Length) -> Point {
        let mut point = point;
        if let Some(curve) = self.curve_contact(point, radius)
            && curve.depth > Length::ZERO
        {
            // Measured from the corner's centre, which stays exact for a point that is far away.
            let reach = self.corner - radius - CURVE_CLEARANCE;
            point = self.clamp_to_sides(point, self.corner) + curve.normal * reach;
        }
        self.clamp_to_sides(point, radius)
    }

    /// The contact of a ball at `point`, if the nearest wall is a curve that it can roll along.
    #[inline(always)]
    pub(crate) fn curve_contact(&self, point: Point, radius: Length) -> Option<CurveContact> {
        if self.is_rounded() { self.find_curve_contact(point, radius) } else { None }
    }

    #[inline(never)]
    fn find_curve_contact(&self, point: Point, radius: Length) -> Option<CurveContact> {
        let reach = self.corner - radius - CURVE_CLEARANCE;
        let from_corner_centre = point - self.clamp_to_sides(point, self.corner);
        let is_in_corner =
            from_corner_centre.x != Length::ZERO && from_corner_centre.y != Length::ZERO;
        if !is_in_corner || reach <= Length::ZERO {
            return None;
        }
        let normal = Direction::of(from_corner_centre)?;
        Some(CurveContact { normal, depth: normal.dot(from_corner_centre) - reach })
    }
}
