//! Writes the labelled sheet of all expressions: `sheet FILE.png [round]`.

use std::error::Error;
use std::fs::File;

use glam::vec2;
use tiltoy_face::{Expression, EyeColour, Layout, draw_expression};
use tiltoy_paint::{Align, Colour, Font, HEIGHT, MAX_WIDTH, Scene, render};

const LABEL: Colour = Colour::hex(0xB0B8C8);
const PANEL: Colour = Colour::hex(0x101418);

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("usage: sheet FILE.png [round]")?;
    let round = std::env::args().nth(2).is_some();
    let (columns, width, height, layout) = match round {
        true => (4, MAX_WIDTH, HEIGHT, Layout::ROUND_PANELS),
        false => (8, 200, 176, Layout::face_at(vec2(100.0, 76.0), 72.0)),
    };
    let rows = Expression::ALL.len().div_ceil(columns);
    let mut sheet = vec![Colour::BLACK; columns * width * rows * height];
    let (mut scene, mut cell) = (Box::new(Scene::new()), vec![Colour::BLACK; width * HEIGHT]);
    for (index, expression) in Expression::ALL.into_iter().enumerate() {
        scene.clear(Colour::BLACK);
        for x in [120.0, 360.0].into_iter().filter(|_| round) {
            scene.oval(tiltoy_paint::Oval::circle(vec2(x, 120.0), 120.0), PANEL);
        }
        draw_expression(&mut scene, expression, &layout, EyeColour::ALL[0].colour);
        let foot = vec2(width as f32 / 2.0, height as f32 - 18.0);
        scene.text(expression.name(), foot, Font::Body, Align::Centre, LABEL);
        render(&scene, &mut cell);
        let corner = (index / columns * height * columns + index % columns) * width;
        for (line, row) in
            sheet[corner..].chunks_mut(columns * width).zip(cell.chunks(width)).take(height)
        {
            line[..width].copy_from_slice(row);
        }
    }
    let mut png =
        png::Encoder::new(File::create(path)?, (columns * width) as u32, (rows * height) as u32);
    png.set_color(png::ColorType::Rgb);
    let bytes: Vec<u8> = sheet.iter().flat_map(|colour| colour.rgb()).collect();
    Ok(png.write_header()?.write_image_data(&bytes)?)
}
