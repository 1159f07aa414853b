//! A picture that a console lays over the matrix.

use glam::UVec2;
use tiltoy_core::{Pixmap, Rgb};

use crate::Refusal;

/// One hexadecimal digit for each four LEDs of the largest grid.
const MAX_DIGITS: usize = 64;
const BITS_A_DIGIT: u32 = 4;
const INK: Rgb = [u8::MAX; 3];

/// A bit for each LED, row by row, from each digit's highest.
pub struct Drawing(heapless::Vec<u8, MAX_DIGITS>);

impl Drawing {
    /// Takes hexadecimal digits, with any spaces between them.
    pub fn parse(hex: &str, size: UVec2) -> Result<Self, Refusal> {
        let wanted = size.element_product().div_ceil(BITS_A_DIGIT);
        let wrong = Refusal::WrongDrawing(wanted);
        let mut digits = heapless::Vec::new();
        for character in hex.chars().filter(|character| !character.is_ascii_whitespace()) {
            let digit = character.to_digit(16).ok_or(wrong)?;
            digits.push(digit as u8).or(Err(wrong))?;
        }
        if digits.len() == wanted as usize { Ok(Self(digits)) } else { Err(wrong) }
    }

    pub fn draw(&self, picture: &mut Pixmap) {
        let size = picture.size();
        let digits = self.0.iter();
        let bits =
            digits.flat_map(|digit| (0..BITS_A_DIGIT).rev().map(move |bit| digit >> bit & 1));
        for (index, bit) in (0..size.element_product()).zip(bits) {
            if bit == 1 {
                picture.set(UVec2::new(index % size.x, index / size.x), INK);
            }
        }
    }
}
