//! The rasteriser. It draws any shape that each column crosses once.
//!
//! A shape gives its top and bottom at the boundaries between columns. Within a column each edge is
//! taken as straight, so its coverage is one blended pixel, or a ramp where it is steep.

use core::ops::Range;

use tiltoy_base::Effort;

use crate::{
    HEIGHT, STRIP_WIDTH,
    colour::{FULL, Ink},
    fixed::{self, ONE},
    strip::{Canvas, tiles_of, visible},
};

const SHAPE_EFFORT: Effort = Effort(150);
const COLUMN_EFFORT: Effort = Effort(120);
const ROW_EFFORT: Effort = Effort(7);

/// Where a vertical line crosses a shape, in fixed point.
#[derive(Clone, Copy, Default, Hash)]
pub(crate) struct Span<T = i32> {
    pub top: T,
    pub bottom: T,
}

/// The rows that an edge crosses in one column, and the share of each that lies below the edge.
#[derive(Clone, Copy, Default)]
struct Ramp {
    start: i32,
    end: i32,
    /// At `start`, in 1/256 of a coverage step.
    below: i32,
    slope: i32,
}

impl Ramp {
    #[inline(always)]
    fn new(left: i32, right: i32) -> Self {
        let (high, low) = if left < right { (left, right) } else { (right, left) };
        if low - high <= ONE {
            let middle = (left + right) >> 1;
            let start = fixed::floor(middle);
            return Self {
                start,
                end: start + 1,
                below: (ONE - (middle & (ONE - 1))) << 8,
                slope: 0,
            };
        }
        let (start, end) = (fixed::floor(high + ONE / 2), fixed::floor(low + ONE / 2));
        let slope = ((ONE * ONE) << 8) / (low - high);
        Self { start, end, below: ((start * ONE + ONE / 2 - high) * slope) >> fixed::SHIFT, slope }
    }

    #[inline(always)]
    fn within(&self, row: i32) -> i32 {
        (self.below + (row - self.start) * self.slope) >> 8
    }

    fn below(&self, row: i32) -> i32 {
        match row {
            row if row < self.start => 0,
            row if row >= self.end => ONE,
            row => self.within(row),
        }
    }
}

/// Draws the shape that lies across `extent`, whose span at each column boundary is `span_at`.
///
/// At the first and last boundary, `span_at` gives the span at that end of the shape.
#[inline(always)]
pub(crate) fn draw(
    canvas: &mut Canvas,
    extent: Range<i32>,
    ink: Ink,
    signature: u32,
    span_at: impl Fn(i32) -> Span,
) {
    let first = fixed::floor(extent.start).max(canvas.x);
    let end = fixed::ceil(extent.end).min(canvas.x + STRIP_WIDTH as i32);
    let mut spans = [Span::default(); STRIP_WIDTH + 1];
    let spans = &mut spans[..=(end - first).max(0) as usize];
    for (boundary, span) in (first..).zip(spans.iter_mut()) {
        *span = span_at(boundary);
    }
    draw_spans(canvas, extent, first, spans, ink, signature);
}

fn draw_spans(
    canvas: &mut Canvas,
    extent: Range<i32>,
    first: i32,
    spans: &[Span],
    ink: Ink,
    signature: u32,
) {
    let (mut outer, mut inner) = (spans[0], spans[0]);
    for span in spans {
        outer = Span { top: outer.top.min(span.top), bottom: outer.bottom.max(span.bottom) };
        inner = Span { top: inner.top.max(span.top), bottom: inner.bottom.min(span.bottom) };
    }
    let rows = visible(fixed::floor(outer.top)..fixed::floor(outer.bottom) + 1);
    let touched = tiles_of(rows.clone());
    let crosses_strip =
        extent.start <= canvas.x * ONE && extent.end >= (canvas.x + STRIP_WIDTH as i32) * ONE;
    let mut core = visible(fixed::floor(inner.top) + 1..fixed::floor(inner.bottom));
    if crosses_strip && !core.is_empty() {
        let flat = canvas.fill(core.clone(), ink);
        canvas.sign(touched.start..flat.start, signature);
        canvas.sign(flat.end..touched.end, signature);
    } else {
        core = HEIGHT..HEIGHT;
        canvas.sign(touched, signature);
    }
    canvas.effort += SHAPE_EFFORT + COLUMN_EFFORT * (spans.len() - 1) + ROW_EFFORT * rows.len();

    let left = canvas.x;
    let pixels = canvas.pixels();
    for (x, pair) in (first..).zip(spans.windows(2)) {
        let column = Column { pixels, x: (x - left) as usize % STRIP_WIDTH, ink };
        let (top, bottom) =
            (Ramp::new(pair[0].top, pair[1].top), Ramp::new(pair[0].bottom, pair[1].bottom));
        let width = extent.end.min((x + 1) * ONE) - extent.start.max(x * ONE);
        if width == ONE && top.end <= bottom.start {
            column.draw_apart(top, bottom, &core);
        } else {
            column.draw_thin(top, bottom, width);
        }
    }
}

struct Column<'a> {
    pixels: &'a mut [[u16; STRIP_WIDTH]; HEIGHT],
    x: usize,
    ink: Ink,
}

impl Column<'_> {
    /// The usual column: two edges with solid colour between, less the `core` already filled.
    #[inline(always)]
    fn draw_apart(mut self, top: Ramp, bottom: Ramp, core: &Range<usize>) {
        self.blend(top.start..top.end, |row| top.within(row));
        self.blend(bottom.start..bottom.end, |row| ONE - bottom.within(row));
        let solid = visible(top.end..bottom.start);
        self.fill(solid.start..solid.end.min(core.start));
        self.fill(core.end..solid.end);
    }

    /// A column whose edges share pixels, or that the shape covers only `width` of.
    fn draw_thin(mut self, top: Ramp, bottom: Ramp, width: i32) {
        self.blend(top.start..bottom.end, |row| {
            ((top.below(row) - bottom.below(row)).max(0) * width) >> fixed::SHIFT
        });
    }

    #[inline(always)]
    fn blend(&mut self, rows: Range<i32>, coverage: impl Fn(i32) -> i32) {
        for row in rows {
            if let Some(pixels) = self.pixels.get_mut(row as usize) {
                debug_assert!(coverage(row) as u32 <= FULL);
                pixels[self.x] = self.ink.over(pixels[self.x], coverage(row) as u32);
            }
        }
    }

    #[inline(always)]
    fn fill(&mut self, rows: Range<usize>) {
        for pixels in self.pixels.get_mut(rows).unwrap_or_default() {
            pixels[self.x] = self.ink.pixel;
        }
    }
}
