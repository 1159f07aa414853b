//! A screen of centred text and a picture, which fits itself to its room.

use glam::{Vec2, vec2};
use tiltoy_paint::{Align, Colour, Font, Scene};

use super::text::wrap;

/// A column with less height than this has no room for the title font.
const TITLE_FROM_PX: f32 = 180.0;

/// One part of a column.
#[derive(Clone, Copy)]
pub enum Row<'a> {
    /// Text, wrapped to the width. A title that does not fit on one line is set smaller.
    Text(&'a str, Font, Colour),
    /// Room for a picture: this height, or as much of it as the text leaves.
    Picture(f32),
}

/// A rectangle to lay rows out in, in pixels.
#[derive(Clone, Copy, Debug)]
pub struct Column {
    /// Its middle.
    pub centre: Vec2,
    /// Its width and height.
    pub size: Vec2,
}

impl Column {
    /// Writes the rows about the middle, and returns the room that is left for the picture.
    #[inline(never)]
    pub fn draw(&self, scene: &mut Scene, rows: &[Row]) -> Self {
        let width_px = self.size.x as i32;
        let mut text_px = 0;
        let mut picture_px = 0;
        for &row in rows {
            match row {
                Row::Text(text, font, _) => {
                    let font = self.font(text, font);
                    text_px += line_px(font) * wrap(text, font, width_px).count() as i32;
                }
                Row::Picture(height_px) => picture_px = height_px as i32,
            }
        }
        let picture_px = picture_px.min(self.size.y as i32 - text_px).max(0);
        let mut top_px = self.centre.y as i32 - (text_px + picture_px) / 2;
        let mut next_middle = |height_px: i32| {
            top_px += height_px;
            vec2(self.centre.x, (top_px - height_px / 2) as f32)
        };
        let mut picture = Self { centre: self.centre, size: vec2(self.size.x, picture_px as f32) };
        for &row in rows {
            let Row::Text(text, font, colour) = row else {
                picture.centre = next_middle(picture_px);
                continue;
            };
            let font = self.font(text, font);
            for line in wrap(text, font, width_px) {
                scene.text(line, next_middle(line_px(font)), font, Align::Centre, colour);
            }
        }
        picture
    }

    /// Two columns side by side, of which the left has this share of the width.
    pub fn split(&self, share: f32) -> (Self, Self) {
        let left_size = self.size * vec2(share, 1.0);
        let right_size = self.size * vec2(1.0 - share, 1.0);
        let left = Self { centre: self.centre - vec2(right_size.x * 0.5, 0.0), size: left_size };
        let right = Self { centre: self.centre + vec2(left_size.x * 0.5, 0.0), size: right_size };
        (left, right)
    }

    fn font(&self, text: &str, font: Font) -> Font {
        let fits = || self.size.y >= TITLE_FROM_PX && font.width(text) <= self.size.x as i32;
        if font == Font::Title && !fits() { Font::Body } else { font }
    }
}

pub(super) fn line_px(font: Font) -> i32 {
    match font {
        Font::Small => 17,
        Font::Body => 23,
        Font::Hint => 25,
        Font::Title => 42,
    }
}
