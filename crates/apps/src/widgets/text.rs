//! Lines of text: made, measured, wrapped, and put on a patch.

use core::{fmt, iter};

use tiltoy_paint::{Align, Colour, Fixed, Font, Oval, Point, Scene};

use super::theme;

/// Lines are evened out to within about two letters.
const WRAP_STEP_PX: usize = 12;

/// A short line of text. One that is too long for the screen comes out empty.
pub fn label(text: fmt::Arguments) -> heapless::String<48> {
    heapless::format!("{text}").unwrap_or_default()
}

/// This font, or the largest smaller one in which the text is no wider than `width_px`.
pub fn font_to_fit(text: &str, font: Font, width_px: f32) -> Font {
    let fonts = [Font::Title, Font::Hint, Font::Body, Font::Small];
    let mut fonts = fonts.into_iter().skip_while(|&it| it != font);
    fonts.find(|font| font.width(text) as f32 <= width_px).unwrap_or(Font::Small)
}

/// Breaks text between words, into as few lines as fit the width, of about equal length.
pub(super) fn wrap(text: &str, font: Font, width_px: i32) -> impl Iterator<Item = &str> + Clone {
    let count = fill_lines(text, font, width_px).count().max(1);
    let even_px = font.width(text) / count as i32;
    let mut widths = (even_px..width_px).step_by(WRAP_STEP_PX);
    let narrowest_px = widths.find(|&it| fill_lines(text, font, it).count() <= count);
    fill_lines(text, font, narrowest_px.unwrap_or(width_px))
}

/// Puts as many words on each line as fit.
fn fill_lines(text: &str, font: Font, width_px: i32) -> impl Iterator<Item = &str> + Clone {
    let mut rest = text;
    iter::from_fn(move || {
        let word_ends = rest.match_indices(' ').map(|(index, _)| index);
        let mut end = rest.len();
        for earlier_end in word_ends.rev() {
            if font.width(&rest[..end]) <= width_px {
                break;
            }
            end = earlier_end;
        }
        let (line, after) = rest.split_at(end);
        rest = after.trim_ascii_start();
        (!line.is_empty()).then_some(line.trim_ascii_end())
    })
}

/// Text on a dark patch, so that it can be read with a ball behind it.
#[inline(never)]
pub fn pill(
    scene: &mut Scene,
    text: &str,
    at: impl Into<Point>,
    font: Font,
    align: Align,
    colour: Colour,
) {
    let at = at.into();
    let height = Fixed::whole(match font {
        Font::Small => 18,
        Font::Body => 24,
        Font::Hint | Font::Title => 36,
    });
    let half_width = Fixed::whole((font.width(text) / 2) as i16);
    let centre = match align {
        Align::Left => at + Point::new(half_width, 0.0),
        Align::Centre => at,
        Align::Right => at - Point::new(half_width, 0.0),
    };
    let size = Point::new(2.0 * half_width + height * 0.6, height);
    scene.oval(Oval::rounded_box(centre, size, height * 0.5), theme::BACKING);
    scene.text(text, centre, font, Align::Centre, colour);
}
