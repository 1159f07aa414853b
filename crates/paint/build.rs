//! Rasterises the typeface once for each size, so that the device only copies coverage.

use std::{env, error::Error, fmt::Write, fs, path::PathBuf};

use ab_glyph::{Font, FontRef, ScaleFont};

const TYPEFACE: &[u8] = include_bytes!("fonts/Fredoka-Medium-ascii.ttf");
/// Line heights in pixels, by taste: status bar, buttons, titles.
const SIZES: [(&str, f32); 3] = [("SMALL", 15.0), ("BODY", 22.0), ("TITLE", 44.0)];
const FULL_COVERAGE: f32 = 32.0;

fn main() -> Result<(), Box<dyn Error>> {
    let typeface = FontRef::try_from_slice(TYPEFACE)?;
    let mut source = String::new();
    for (name, size) in SIZES {
        let font = typeface.as_scaled(size);
        let capital = font.outline_glyph(font.scaled_glyph('H')).ok_or("the font has no H")?;
        let capital_height = capital.px_bounds().height();
        writeln!(
            source,
            "static {name}: Face = Face {{ capital_height: {capital_height}, glyphs: ["
        )?;
        for character in ' '..='~' {
            let advance = font.h_advance(font.glyph_id(character)).round();
            let outline = font.outline_glyph(font.scaled_glyph(character));
            let bounds = outline.as_ref().map(|outline| outline.px_bounds()).unwrap_or_default();
            let (left, top, width, height) =
                (bounds.min.x, bounds.min.y, bounds.width(), bounds.height());
            let mut coverage = vec![0; (width * height) as usize];
            if let Some(outline) = outline {
                outline.draw(|x, y, share| {
                    coverage[(y * width as u32 + x) as usize] =
                        (share.min(1.0) * FULL_COVERAGE).round() as u8;
                });
            }
            writeln!(
                source,
                "Glyph {{ advance: {advance}, left: {}, top: {}, width: {width}, height: {height}, coverage: &{coverage:?} }},",
                left as i32, top as i32,
            )?;
        }
        writeln!(source, "] }};")?;
    }
    fs::write(PathBuf::from(env::var("OUT_DIR")?).join("faces.rs"), source)?;
    println!("cargo::rerun-if-changed=fonts");
    Ok(())
}
