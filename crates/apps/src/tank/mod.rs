//! The matrix's liquid: drops on LEDs that are on or off, and waves on coloured ones.

mod palette;

use palette::PALETTES;
use tiltoy_core::{Micros, Pixmap, Rgb, Rng, Sample, Surface};
use tiltoy_liquid::{cells, waves};

use crate::{App, Context, Frame};

/// How long the liquid takes to pour in.
const FILL_FOR: Micros = Micros::secs(1);
/// The splash that the button makes, from 0 to 1. By taste.
const BUTTON_SPLASH: f32 = 0.9;
const LIT: Rgb = [u8::MAX; 3];

#[expect(clippy::large_enum_variant, reason = "there is only one, and no heap")]
enum Liquid {
    Drops(cells::DropTank),
    Waves(waves::WaveTank),
}

/// Does the same with either liquid.
macro_rules! with_liquid {
    ($liquid:expr, $tank:ident => $action:expr) => {
        match $liquid {
            Liquid::Drops($tank) => $action,
            Liquid::Waves($tank) => $action,
        }
    };
}

/// The tank. Its liquid is tuned for 50 frames a second.
pub struct Tank {
    liquid: Liquid,
    /// How long it has been filling.
    filled_for: Micros,
    /// Which of [`PALETTES`] is in use.
    palette: usize,
}

impl Tank {
    pub(crate) fn new(surface: &Surface, has_colour: bool, rng: Rng) -> Self {
        let liquid = if has_colour {
            Liquid::Waves(waves::WaveTank::on(surface, rng))
        } else {
            Liquid::Drops(cells::DropTank::on(surface, rng))
        };
        Self { liquid, filled_for: Micros::ZERO, palette: 0 }
    }

    /// Follows gravity without moving a drop, as it must while something else is shown.
    pub(crate) fn feel(&mut self, samples: &[Sample]) {
        for sample in samples {
            with_liquid!(&mut self.liquid, tank => tank.feel(sample));
        }
    }

    /// Makes a splash, and changes to the next colours.
    pub(crate) fn press_button(&mut self) {
        self.palette = (self.palette + 1) % PALETTES.len();
        with_liquid!(&mut self.liquid, tank => tank.splash(BUTTON_SPLASH));
    }

    pub(crate) fn is_filling(&self) -> bool {
        self.filled_for < FILL_FOR
    }

    /// How many LEDs the liquid covers when the tank is full. Coloured LEDs can be partly covered.
    pub fn drops(&self) -> u32 {
        with_liquid!(&self.liquid, tank => tank.drops())
    }
}

impl App for Tank {
    type Picture = Pixmap;

    fn start(&mut self, _context: &mut Context) {
        self.filled_for = Micros::ZERO;
    }

    fn update(&mut self, frame: &Frame, _context: &mut Context) {
        self.feel(frame.samples);
        if self.is_filling() {
            // Whole microseconds add up exactly, so the fill ends on the frame that it should.
            self.filled_for += Micros((frame.dt_s * 1e6 + 0.5) as u64);
            let share = self.filled_for.as_secs_f32() / FILL_FOR.as_secs_f32();
            with_liquid!(&mut self.liquid, tank => tank.fill(share.min(1.0)));
        }
        with_liquid!(&mut self.liquid, tank => tank.step());
    }

    fn draw(&self, _context: &Context, picture: &mut Pixmap) {
        match &self.liquid {
            Liquid::Drops(tank) => {
                for led in tank.lit().lit() {
                    picture.set(led, LIT);
                }
            }
            Liquid::Waves(tank) => {
                for (colour, patch) in picture.colours_mut().iter_mut().zip(tank.patches()) {
                    *colour = PALETTES[self.palette].colour_of(patch);
                }
            }
        }
    }
}
