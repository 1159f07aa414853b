//! Where the game's score, clock and small eyes go on each form of glass. Chosen by eye.

use glam::{Vec2, vec2};
use tiltoy_face::Layout;
use tiltoy_paint::{Align, Font, Point, point};

use crate::widgets::{Form, Hud};

/// Points that float up keep this far from the sides, from the top row and from the bottom.
const POINTS_MARGIN_PX: f32 = 68.0;
const POINTS_UNDER_ROW_PX: f32 = 48.0;
const POINTS_ABOVE_BOTTOM_PX: f32 = 36.0;
/// The patch behind the eyes holds them at their largest, when they are at a scale of 1.
const EYES_PATCH_PX: Vec2 = vec2(90.0, 52.0);
const THIN_EYES_SCALE: f32 = 0.36;

/// One arrangement of the top row.
pub struct TopRow {
    pub score: (Point, Align),
    pub score_font: Font,
    /// Where the record or the level goes, if there is room.
    pub detail: Option<(Point, Align)>,
    pub eyes: Layout,
    pub eyes_centre: Point,
    pub eyes_patch: Point,
}

impl TopRow {
    const NONE: Self = Self {
        score: (Point::ZERO, Align::Centre),
        score_font: Font::Body,
        detail: None,
        eyes: Layout::mood_eyes(Vec2::ZERO),
        eyes_centre: Point::ZERO,
        eyes_patch: Point::ZERO,
    };

    fn with_eyes(x: f32, y: f32, scale: f32) -> Self {
        Self {
            eyes: Layout::mood_eyes(vec2(x, y)).scaled(scale),
            eyes_centre: point(x, y),
            eyes_patch: (EYES_PATCH_PX * scale).round().into(),
            ..Self::NONE
        }
    }

    fn full(hud: &Hud) -> Self {
        let middle = hud.size.x * 0.5;
        let gear = hud.gear.to_vec2();
        let beside_gear = Self::with_eyes(gear.x - 55.0, gear.y + 1.0, 0.8);
        let beside_bin = hud.left_button.x.to_f32() + 29.0;
        let (eyes, x, y, align) = match hud.form {
            // The status bar has the room beside the bin.
            Form::Wide => (beside_gear, middle + 7.0, gear.y - 7.0, Align::Centre),
            Form::Upright | Form::Short => (beside_gear, beside_bin, gear.y - 7.0, Align::Left),
            Form::Narrow => {
                (Self::with_eyes(middle, gear.y, 0.56), middle, gear.y + 31.0, Align::Centre)
            }
            Form::Round => {
                (Self::with_eyes(middle, gear.y - 13.0, 0.56), middle, gear.y + 14.0, Align::Centre)
            }
        };
        Self { score: (point(x, y), align), detail: Some((point(x, y + 21.0), align)), ..eyes }
    }

    fn thin(hud: &Hud) -> Self {
        let middle = hud.size.x * 0.5;
        let y = hud.thin_row_y;
        let is_cramped = matches!(hud.form, Form::Round | Form::Narrow);
        let eyes_x = if is_cramped { middle + 29.0 } else { middle };
        Self {
            score: (point(eyes_x - 23.0, y), Align::Right),
            score_font: Font::Small,
            detail: (hud.form == Form::Wide).then_some((point(eyes_x + 23.0, y), Align::Left)),
            ..Self::with_eyes(eyes_x, y, THIN_EYES_SCALE)
        }
    }
}

pub struct Places {
    pub form: Form,
    pub full_row: TopRow,
    /// The row while the balls need its room.
    pub thin_row: TopRow,
    /// The middle of the top edge, and how far the time bar reaches to either side of it.
    pub top: Point,
    pub time_bar_px: f32,
}

impl Places {
    pub const NONE: Self = Self {
        form: Form::Wide,
        full_row: TopRow::NONE,
        thin_row: TopRow::NONE,
        top: Point::ZERO,
        time_bar_px: 0.0,
    };

    pub fn on(hud: &Hud, corner_px: f32) -> Self {
        let middle = hud.size.x * 0.5;
        Self {
            form: hud.form,
            full_row: TopRow::full(hud),
            thin_row: TopRow::thin(hud),
            top: point(middle, 0.0),
            time_bar_px: middle - corner_px,
        }
    }
}

/// The nearest place at which floating points are clear of the score and of the edges.
pub fn clear_for_points(hud: &Hud, at: Vec2) -> Vec2 {
    let margin_px = POINTS_MARGIN_PX.min(hud.size.x * 0.5);
    let rim_px = if hud.form == Form::Round { POINTS_ABOVE_BOTTOM_PX } else { 0.0 };
    let least = vec2(margin_px + rim_px * 0.5, hud.row_bottom_px + POINTS_UNDER_ROW_PX);
    let most = hud.size - vec2(least.x, POINTS_ABOVE_BOTTOM_PX + rim_px);
    at.max(least).min(most)
}
