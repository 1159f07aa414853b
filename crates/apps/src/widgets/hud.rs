//! Where the things go that lie over an app: the corner buttons and the top row.

use glam::{Vec2, vec2};
use tiltoy_core::Surface;
use tiltoy_paint::{Point, point};

use super::{Column, Form};

/// The radius of the disc behind a corner button's icon.
pub const BADGE_PX: f32 = 17.0;
/// The same for a button that has shrunk to let balls be seen, and the size of its icon then.
pub const SMALL_BADGE_PX: f32 = 9.0;
/// See [`SMALL_BADGE_PX`].
pub const SMALL_ICON_SCALE: f32 = 0.6;
/// From the edge of the glass to the middle of such a button.
const SMALL_INSET_PX: f32 = 11.0;
/// The top row reaches this far below the middle of the gear. On round or narrow glass the game's
/// score lies under the buttons, and the row is deeper.
const ROW_PX: f32 = 23.0;
const ROUND_ROW_PX: f32 = 44.0;
const NARROW_ROW_PX: f32 = 62.0;
/// The middle of the thin row, just under the game's time bar or its dots.
const THIN_ROW_PX: f32 = 12.0;
const ROUND_THIN_ROW_PX: f32 = 21.0;
/// A shrunken button takes a press this near to its middle, even over a ball.
const SMALL_REACH_PX: f32 = SMALL_BADGE_PX + 3.0;
/// From the edges of square glass to the middle of a corner button.
pub const CORNER_ICON_PX: f32 = 24.0;
/// The left corner button takes a press this far past its middle, and all the way to the edges.
pub const LEFT_BUTTON_REACH_PX: f32 = 26.0;
/// From the middle of round glass to the gear, as a share of the radius: just inside the rim.
const ROUND_GEAR: Vec2 = vec2(0.46, -0.69);
/// Text keeps this far from a straight edge.
const MARGIN_PX: f32 = 4.0;
/// The share of a circle's width that a column of text takes.
const ROUND_COLUMN_SHARE: f32 = 0.78;

/// The places on one pane of glass, in pixels. They are worked out once, and not in each frame.
#[derive(Clone, Copy, Debug)]
pub struct Hud {
    /// How screens are arranged on this glass.
    pub form: Form,
    /// The pane's width and height.
    pub size: Vec2,
    /// The middle of the button that is the app's own, such as the bin.
    pub left_button: Point,
    /// The middle of the gear.
    pub gear: Point,
    /// The middle of the left button while it is small.
    pub small_left_button: Point,
    /// The middle of the gear while it is small.
    pub small_gear: Point,
    /// From the top of the glass to the bottom of the top row.
    pub row_bottom_px: f32,
    /// From the top of the glass to its bottom, or to a warning that lies along that.
    pub bottom_px: f32,
    /// The radius of the glass's corners.
    pub corner_px: f32,
    /// From the top of the glass to the middle of the top row while it is thin.
    pub thin_row_y: f32,
}

impl Hud {
    /// Those of a surface's only pane, or of its left one.
    pub fn of(surface: &Surface) -> Self {
        let form = Form::of(surface);
        let centre = surface.pane_centres().next().unwrap_or_default();
        let size = 2.0 * centre;
        let corner_px = surface.corner_px();
        let gear = if form == Form::Round {
            (centre + ROUND_GEAR * centre).round()
        } else {
            let inset_px = CORNER_ICON_PX + libm::roundf(corner_px / 10.0);
            vec2(size.x - inset_px, inset_px)
        };
        let small_gear = if form == Form::Round {
            (centre + ROUND_GEAR.normalize() * (centre.x - SMALL_INSET_PX)).round()
        } else {
            let inset_px = SMALL_INSET_PX + libm::roundf(corner_px / 5.0);
            vec2(size.x - inset_px, inset_px)
        };
        let thin_row_y = if form == Form::Round { ROUND_THIN_ROW_PX } else { THIN_ROW_PX };
        let row_px = match form {
            Form::Round => ROUND_ROW_PX,
            Form::Narrow => NARROW_ROW_PX,
            _ => ROW_PX,
        };
        Self {
            form,
            size,
            left_button: point(size.x - gear.x, gear.y),
            gear: gear.into(),
            small_left_button: point(size.x - small_gear.x, small_gear.y),
            small_gear: small_gear.into(),
            row_bottom_px: gear.y + row_px,
            bottom_px: size.y,
            corner_px,
            thin_row_y,
        }
    }

    /// Whether a point is on the left corner button, or between that and the glass's edge.
    pub fn is_on_left_button(&self, at: Vec2) -> bool {
        (at - self.left_button.to_vec2()).max_element() < LEFT_BUTTON_REACH_PX
    }

    /// Whether a point is on the shrunken button that has this middle.
    pub fn is_on_small_button(button: Point, at: Vec2) -> bool {
        at.distance(button.to_vec2()) < SMALL_REACH_PX
    }

    /// The room for a screen of text between two heights.
    pub fn column(&self, top_px: f32, bottom_px: f32) -> Column {
        let width_px = match self.form {
            Form::Round => self.size.x * ROUND_COLUMN_SHARE,
            _ => self.size.x - 2.0 * MARGIN_PX,
        };
        let centre = vec2(self.size.x, top_px + bottom_px) * 0.5;
        Column { centre, size: vec2(width_px, bottom_px - top_px) }
    }

    /// The room for a screen of text that leaves the gear free.
    pub fn page(&self) -> Column {
        let under_gear_px = self.gear.y.to_f32() + BADGE_PX + 1.0;
        match self.form {
            Form::Wide => self.column(2.0 * MARGIN_PX + 10.0, self.bottom_px - 2.0 * MARGIN_PX),
            Form::Upright | Form::Narrow => self.column(under_gear_px, self.bottom_px - MARGIN_PX),
            Form::Short => self.column(MARGIN_PX, self.bottom_px - MARGIN_PX),
            Form::Round => self.column(under_gear_px - 4.0, self.bottom_px.min(self.size.y - 24.0)),
        }
    }
}
