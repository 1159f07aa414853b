//! The fixed pictures. Byte 0 is the top row, and bit 0 of a byte its leftmost LED.

use tiltoy_liquid::cells::Direction;

/// It reads right in only one of the module's eight wirings.
pub const LETTER_F: u64 = picture([
    b"........",
    b".######.",
    b".##.....",
    b".#####..",
    b".##.....",
    b".##.....",
    b".##.....",
    b"........",
]);

pub const EMPTY_BATTERY: u64 = picture([
    b"...##...",
    b".######.",
    b".#....#.",
    b".#....#.",
    b".#....#.",
    b".#....#.",
    b".######.",
    b".######.",
]);

const ARROW_NORTH: u64 = picture([
    b"...##...",
    b"..####..",
    b".######.",
    b"##.##.##",
    b"...##...",
    b"...##...",
    b"...##...",
    b"...##...",
]);

const ARROW_NORTH_EAST: u64 = picture([
    b"..######",
    b".....###",
    b"....####",
    b"...###.#",
    b"..###..#",
    b".###...#",
    b"###.....",
    b"##......",
]);

/// An arrow that points away from `down`.
pub fn arrow_against(down: Direction) -> u64 {
    let eighths = (down as usize + 4) % 8;
    let arrow = if eighths.is_multiple_of(2) { ARROW_NORTH } else { ARROW_NORTH_EAST };
    (0..eighths / 2).fold(arrow, |arrow, _| turned_clockwise(arrow))
}

fn turned_clockwise(picture: u64) -> u64 {
    let lit = (0..64).filter(|bit| picture >> bit & 1 != 0);
    lit.fold(0, |turned, bit| turned | 1 << (bit % 8 * 8 + 7 - bit / 8))
}

const fn picture(rows: [&[u8; 8]; 8]) -> u64 {
    let (mut lit, mut bit) = (0, 0);
    while bit < 64 {
        lit |= ((rows[bit / 8][bit % 8] == b'#') as u64) << bit;
        bit += 1;
    }
    lit
}
