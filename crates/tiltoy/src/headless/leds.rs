//! A picture of a grid of LEDs.

use glam::{UVec2, Vec2};
use tiltoy_chips::Leds;
use tiltoy_core::{Pixmap, Rgb, Surface};
use tiltoy_paint::{Colour, Oval, Scene};
use tiltoy_sim::whole_picture;

use super::view::GAMMA;

/// The smallest grid.
const MODULE_LEDS: UVec2 = UVec2::splat(8);

// All by taste.
const LED_PITCH_PX: u32 = 27;
/// With these, an 8x8 module's picture is as large as the usual panel's.
const LED_MARGIN_PX: UVec2 = UVec2::new(52, 12);
/// How much wider and higher the module's board is than its LEDs, in pitches.
const BOARD_BORDER: f32 = 0.4;
const BOARD_CORNER_PX: f32 = 10.0;
const HALO_RADIUS_PX: f32 = 13.0;
const LED_RADIUS_PX: f32 = 10.5;
const CORE_RADIUS_PX: f32 = 4.5;
const BOARD_COLOUR: Colour = Colour::hex(0x101014);
const UNLIT_COLOUR: Colour = Colour::hex(0x282428);
const HALO_COLOUR: Colour = Colour::hex(0x601010);
const LIT_COLOUR: Colour = Colour::hex(0xFF3020);
const CORE_COLOUR: Colour = Colour::hex(0xFFB090);
/// A coloured LED is a square, as a WS2812 is.
const SQUARE_PX: f32 = 23.0;
const SQUARE_CORNER_PX: f32 = 6.0;
const UNLIT_SQUARE: Rgb = [0x1C, 0x1C, 0x20];

pub fn picture_size(leds: UVec2) -> UVec2 {
    leds * LED_PITCH_PX + 2 * LED_MARGIN_PX
}

/// RGB565, row by row.
pub fn draw(leds: &Leds) -> Vec<u16> {
    let size = picture_size(leds.size);
    let mut picture = draw_board(size);

    // One scene has no room for the shapes of 256 LEDs, so each is a small picture of its own.
    let pitch = LED_PITCH_PX as usize;
    for led in Pixmap::dark(leds.size).places() {
        let surface = Surface::rect(LED_PITCH_PX, LED_PITCH_PX);
        let tile = whole_picture(&surface, BOARD_COLOUR, |scene| draw_led(scene, leds, led));
        let corner = LED_MARGIN_PX + led * LED_PITCH_PX;
        let rows = picture.chunks_mut(size.x as usize).skip(corner.y as usize);
        for (row, tile_row) in rows.zip(tile.chunks(pitch)) {
            row[corner.x as usize..][..pitch].copy_from_slice(tile_row);
        }
    }
    picture
}

/// A scene is no larger than a panel, so this draws one module's board and stretches its middle.
fn draw_board(size: UVec2) -> Vec<u16> {
    let small_size = picture_size(MODULE_LEDS);
    let board_size = (MODULE_LEDS.as_vec2() + BOARD_BORDER) * LED_PITCH_PX as f32;
    let board = Oval::rounded_box(small_size.as_vec2() * 0.5, board_size, BOARD_CORNER_PX);
    let surface = Surface::rect(small_size.x, small_size.y);
    let small = whole_picture(&surface, Colour::BLACK, |scene| scene.oval(board, BOARD_COLOUR));
    let stretch = size - small_size;
    let pixel_at = |index: u32| {
        let at = UVec2::new(index % size.x, index / size.x);
        let from = at.min(small_size / 2).max(at.saturating_sub(stretch));
        small[(from.y * small_size.x + from.x) as usize]
    };
    (0..size.element_product()).map(pixel_at).collect()
}

fn draw_led(scene: &mut Scene, leds: &Leds, led: UVec2) {
    let centre = Vec2::splat(LED_PITCH_PX as f32 * 0.5);
    if let Some(colours) = &leds.colours {
        let square = Oval::rounded_box(centre, Vec2::splat(SQUARE_PX), SQUARE_CORNER_PX);
        let light = colours.get(led);
        let [red, green, blue] = std::array::from_fn(|part| light[part].max(UNLIT_SQUARE[part]));
        scene.oval(square, Colour::hex(u32::from_be_bytes([0, red, green, blue])));
    } else if leds.lit.is_lit(led) {
        // The MAX7219's duty, against its highest.
        let light = f32::from(2 * leds.intensity + 1) / 31.0;
        draw_red_led(scene, centre, light.powf(1.0 / GAMMA));
    } else {
        scene.oval(Oval::circle(centre, LED_RADIUS_PX), UNLIT_COLOUR);
    }
}

fn draw_red_led(scene: &mut Scene, centre: Vec2, brightness: f32) {
    scene.oval(Oval::circle(centre, HALO_RADIUS_PX), BOARD_COLOUR.mix(HALO_COLOUR, brightness));
    scene.oval(Oval::circle(centre, LED_RADIUS_PX), UNLIT_COLOUR.mix(LIT_COLOUR, brightness));
    scene.oval(Oval::circle(centre, CORE_RADIUS_PX), UNLIT_COLOUR.mix(CORE_COLOUR, brightness));
}
