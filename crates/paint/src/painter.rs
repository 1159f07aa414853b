//! Remembers what the panel shows, and so finds what changed.

use tiltoy_base::Effort;

use crate::{Colour, HEIGHT, MAX_STRIPS, STRIP_WIDTH, Scene, Strip, TILES, strip::Canvas};

/// Clearing a strip and comparing its signatures.
const STRIP_EFFORT: Effort = Effort(2_000);
const ALL_TILES: u64 = (1 << TILES) - 1;

/// The signatures of one strip as it was last painted.
#[derive(Clone, Copy)]
struct Shown {
    known: bool,
    strip: u32,
    tiles: [u32; TILES],
}

/// Paints strips, and marks in each the tiles that differ from the last time.
///
/// Every strip that it paints must reach the panel, or be forgotten.
pub struct Painter {
    shown: [Shown; MAX_STRIPS],
}

impl Painter {
    /// A painter that knows nothing of the panel.
    pub const fn new() -> Self {
        Self { shown: [Shown { known: false, strip: 0, tiles: [0; TILES] }; MAX_STRIPS] }
    }

    /// Has the next frame sent whole.
    pub fn forget(&mut self) {
        self.shown.iter_mut().for_each(|shown| shown.known = false);
    }

    /// Has one strip of the next frame sent whole.
    pub fn forget_strip(&mut self, index: usize) {
        if let Some(shown) = self.shown.get_mut(index) {
            shown.known = false;
        }
    }

    /// Whether a strip may differ from what the panel shows. If not, it need not be painted.
    pub fn is_stale(&self, scene: &Scene, index: usize) -> bool {
        self.shown
            .get(index)
            .is_some_and(|shown| !shown.known || shown.strip != scene.strip_signature(index))
    }

    /// Paints the strip with this index, counted from the left.
    pub fn paint(&mut self, scene: &Scene, index: usize, strip: &mut Strip) -> Effort {
        strip.changed = 0;
        let Some(shown) = self.shown.get_mut(index) else { return Effort::default() };
        let (tiles, effort) = draw(scene, index, strip);
        let pairs = tiles.iter().zip(&shown.tiles).rev();
        strip.changed = match shown.known {
            true => pairs.fold(0, |changed, (new, old)| changed << 1 | u64::from(new != old)),
            false => ALL_TILES,
        };
        *shown = Shown { known: true, strip: scene.strip_signature(index), tiles };
        effort
    }
}

impl Default for Painter {
    fn default() -> Self {
        Self::new()
    }
}

fn draw(scene: &Scene, index: usize, strip: &mut Strip) -> ([u32; TILES], Effort) {
    strip.index = index;
    let x = strip.x() as i32;
    let mut canvas = Canvas { rows: &mut strip.rows, x, tiles: [0; TILES], effort: STRIP_EFFORT };
    scene.draw_strip(index, &mut canvas);
    (canvas.tiles, canvas.effort)
}

/// Draws a whole scene into a picture of [`HEIGHT`] rows, whose width is a number of strips.
pub fn render(scene: &Scene, picture: &mut [Colour]) {
    let width = picture.len() / HEIGHT;
    let mut strip = Strip::new();
    for index in 0..(width / STRIP_WIDTH).min(MAX_STRIPS) {
        draw(scene, index, &mut strip);
        let rows: &[[u16; STRIP_WIDTH]; HEIGHT] = bytemuck::must_cast_ref(&strip.rows);
        for (line, row) in picture.chunks_exact_mut(width).zip(rows) {
            line[strip.x()..][..STRIP_WIDTH]
                .copy_from_slice(&row.map(|pixel| Colour(u16::from_be(pixel))));
        }
    }
}
