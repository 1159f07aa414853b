//! The map from the touch film to the picture.

use glam::{Mat2, Vec2};

/// The film's usual range of readings (TFT_eSPI's defaults).
const RAW_LOW: f32 = 300.0;
const RAW_SPAN: f32 = 3600.0;
/// Three presses near three corners span about 0.6 of the film. Presses that span a tenth of that
/// were made in one spot.
const LEAST_RAW_AREA: f32 = 0.06 * RAW_SPAN * RAW_SPAN;

/// An affine map, which covers every swap and mirror of the film, and a crooked one too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Calibration {
    scale: Mat2,
    offset: Vec2,
}

impl Calibration {
    /// That of a usual film. `pixel_at` says where a point of the film lies, given as shares of its
    /// two axes.
    pub fn nominal(pixel_at: impl Fn([f32; 2]) -> Vec2) -> Self {
        let origin = pixel_at([0.0, 0.0]);
        let x_axis = pixel_at([1.0, 0.0]) - origin;
        let y_axis = pixel_at([0.0, 1.0]) - origin;
        let scale = Mat2::from_cols(x_axis, y_axis) / RAW_SPAN;
        Self { scale, offset: origin - scale * Vec2::splat(RAW_LOW) }
    }

    /// The map that takes three readings to three pixels, if a real film could have it.
    pub fn through(raw: [Vec2; 3], pixels: [Vec2; 3]) -> Option<Self> {
        let sides =
            |[first, second, third]: [Vec2; 3]| Mat2::from_cols(second - first, third - first);
        if sides(raw).determinant().abs() < LEAST_RAW_AREA {
            return None;
        }
        let scale = sides(pixels) * sides(raw).inverse();
        Self { scale, offset: pixels[0] - scale * raw[0] }.if_usable()
    }

    /// The pixel under a reading. It can lie off the picture.
    pub fn pixel(&self, raw: Vec2) -> Vec2 {
        self.scale * raw + self.offset
    }

    /// The matrix by columns, then the offset.
    pub fn to_numbers(self) -> [f32; 6] {
        let [a, b, c, d] = self.scale.to_cols_array();
        [a, b, c, d, self.offset.x, self.offset.y]
    }

    /// Reads what [`Calibration::to_numbers`] gave.
    pub fn from_numbers([a, b, c, d, x, y]: [f32; 6]) -> Option<Self> {
        Self { scale: Mat2::from_cols_array(&[a, b, c, d]), offset: Vec2::new(x, y) }.if_usable()
    }

    fn if_usable(self) -> Option<Self> {
        (self.offset.is_finite() && self.scale.determinant().is_normal()).then_some(self)
    }
}
