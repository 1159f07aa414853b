//! A hint in large letters, on a card that keeps out of the player's way.

use core::ops::Range;

use tiltoy_paint::{Align, Colour, Fixed, Font, Oval, Point, Scene};

use super::{Form, Hud, column::line_px, text::wrap, theme};

/// A card reaches this far past its text, on both sides together. Chosen by eye, like the rest.
const PADDING_PX: i32 = 10;
const SIDE_PX: i32 = 42;
const CORNER_PX: f32 = 12.0;
/// It tries places that are this far apart.
const STEP_PX: usize = 4;
/// On round glass, it ends this far above the bottom.
const ROUND_INSET_PX: f32 = 42.0;

/// The rows of pixels that the player is watching.
#[derive(Clone, Default)]
pub struct Focus {
    /// A card never covers these.
    pub vital: Range<i32>,
    /// It covers as few of these as it can.
    pub useful: Range<i32>,
    /// Whether it goes as low as it can, and not as high.
    pub leaves_top: bool,
}

impl Focus {
    /// The rows of a disc.
    pub fn rows_of(centre_y: f32, radius_px: f32) -> Range<i32> {
        (centre_y - radius_px) as i32..(centre_y + radius_px) as i32 + 1
    }
}

/// Text that has been broken into lines, which is slow enough to be done only once.
pub struct Card {
    /// What it says.
    pub text: &'static str,
    lines: heapless::Vec<&'static str, 4>,
    font: Font,
    centre_x: i32,
    width_px: i32,
    height_px: i32,
    /// Where its top may be, and is. With no place that is clear, it is not drawn.
    tops_px: Range<i32>,
    top_px: Option<i32>,
}

impl Card {
    /// One that has no place until [`Card::keep_clear_of`] finds it one.
    #[cold]
    pub fn new(text: &'static str, hud: &Hud) -> Self {
        let is_small = matches!(hud.form, Form::Narrow | Form::Short);
        let font = if is_small { Font::Body } else { Font::Hint };
        let column = hud.column(0.0, 0.0);
        // Short glass has no room for a top row, so some apps use the side under the gear.
        let side_px = if hud.form == Form::Short { SIDE_PX } else { 0 };
        let room_px = column.size.x as i32 - side_px - PADDING_PX;
        let lines: heapless::Vec<_, _> = wrap(text, font, room_px).take(4).collect();
        let widest_px = lines.iter().map(|line| font.width(line)).max().unwrap_or(0);
        let height_px = lines.len() as i32 * line_px(font) + PADDING_PX / 2;
        let inset_px = if hud.form == Form::Round { ROUND_INSET_PX } else { hud.corner_px * 0.5 };
        let bottom_px = hud.bottom_px.min(hud.size.y - inset_px) as i32;
        let top_px = hud.row_bottom_px as i32;
        Self {
            text,
            lines,
            font,
            centre_x: column.centre.x as i32 - side_px / 2,
            width_px: widest_px + PADDING_PX,
            height_px,
            tops_px: top_px..bottom_px - height_px,
            top_px: None,
        }
    }

    /// Moves it, if another place hides less.
    pub fn keep_clear_of(&mut self, focus: &Focus) {
        let covered = |rows: &Range<i32>, top_px: i32| {
            (top_px.max(rows.start)..(top_px + self.height_px).min(rows.end)).len()
        };
        let is_clear = |&top_px: &i32| covered(&focus.vital, top_px) == 0;
        if self
            .top_px
            .is_some_and(|top_px| is_clear(&top_px) && covered(&focus.useful, top_px) == 0)
        {
            return;
        }
        let Range { start, end } = self.tops_px;
        let mirrored = |top_px| if focus.leaves_top { start + end - top_px } else { top_px };
        // Of places that are as good, the first wins, so it stays where it is.
        let places = self.top_px.into_iter().chain((start..end).step_by(STEP_PX).map(mirrored));
        self.top_px = places.filter(is_clear).min_by_key(|&top_px| covered(&focus.useful, top_px));
    }

    /// Draws it over whatever is there.
    #[inline(never)]
    pub fn draw(&self, scene: &mut Scene, colour: Colour) {
        let Some(top_px) = self.top_px else { return };
        let whole = |x: i32, y: i32| Point::new(Fixed::whole(x as i16), Fixed::whole(y as i16));
        let centre = whole(self.centre_x, top_px + self.height_px / 2);
        let size = whole(self.width_px, self.height_px);
        scene.oval(Oval::rounded_box(centre, size, CORNER_PX), theme::BACKING);
        let line_px = line_px(self.font);
        let mut y = top_px + (line_px + PADDING_PX / 2) / 2;
        for line in &self.lines {
            scene.text(line, whole(self.centre_x, y), self.font, Align::Centre, colour);
            y += line_px;
        }
    }
}
