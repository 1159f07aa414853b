//! Rasterises the typeface once for each size, so that the device only copies coverage.

use std::{env, error::Error, fmt::Write, fs, path::PathBuf};

use ab_glyph::{Font, FontRef, PxScaleFont, ScaleFont};

const TYPEFACE: &[u8] = include_bytes!("fonts/Fredoka-Medium-ascii.ttf");
/// Line heights in pixels, chosen by eye: status bar, buttons, hints, titles.
const SIZES: [(&str, f32); 4] = [("SMALL", 15.0), ("BODY", 22.0), ("HINT", 25.0), ("TITLE", 44.0)];
const FULL_COVERAGE: f32 = 32.0;

fn main() -> Result<(), Box<dyn Error>> {
    let typeface = FontRef::try_from_slice(TYPEFACE)?;
    let mut source = String::new();
    for (name, size) in SIZES {
        let font = typeface.as_scaled(size);
        let capital = font.outline_glyph(font.scaled_glyph('H')).ok_or("the font has no H")?;
        writeln!(source, "static {name}: GlyphSet = GlyphSet {{")?;
        writeln!(source, "capital_height: {}, glyphs: [", capital.px_bounds().height())?;
        for character in ' '..='~' {
            writeln!(source, "{},", glyph_source(&font, character))?;
        }
        let missing = missing_glyph_source(capital.px_bounds().height() as u32);
        writeln!(source, "], missing: {missing} }};")?;
    }
    fs::write(PathBuf::from(env::var("OUT_DIR")?).join("glyphs.rs"), source)?;
    println!("cargo::rerun-if-changed=fonts");
    Ok(())
}

/// One `Glyph`, as Rust source.
fn glyph_source(font: &PxScaleFont<&FontRef>, character: char) -> String {
    let advance = font.h_advance(font.glyph_id(character)).round();
    let outline = font.outline_glyph(font.scaled_glyph(character));
    let bounds = outline.as_ref().map(|outline| outline.px_bounds()).unwrap_or_default();
    let left = bounds.min.x as i32;
    let top = bounds.min.y as i32;
    let width = bounds.width() as u32;
    let height = bounds.height() as u32;
    let mut coverage = vec![0; (width * height) as usize];
    if let Some(outline) = outline {
        outline.draw(|x, y, share| {
            coverage[(y * width + x) as usize] = (share.min(1.0) * FULL_COVERAGE).round() as u8;
        });
    }
    format!(
        "Glyph {{ advance: {advance}, left: {left}, top: {top}, \
         width: {width}, height: {height}, coverage: &{coverage:?} }}"
    )
}

/// The empty box that stands for a character with no glyph, as Rust source.
fn missing_glyph_source(height: u32) -> String {
    let line = height.div_ceil(8);
    let width = height * 3 / 4;
    let is_inside = |at: u32, length: u32| (line..length - line).contains(&at);
    let coverage: Vec<u8> = (0..width * height)
        .map(|index| is_inside(index % width, width) && is_inside(index / width, height))
        .map(|is_hollow| if is_hollow { 0 } else { FULL_COVERAGE as u8 })
        .collect();
    let advance = width + 2 * line;
    format!(
        "Glyph {{ advance: {advance}, left: {line}, top: -{height}, \
         width: {width}, height: {height}, coverage: &{coverage:?} }}"
    )
}
