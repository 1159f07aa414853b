//! The slow waves of a calm pool. They are only drawn, so the particles can sleep.

use tiltoy_paint::{Fixed, Point};

use super::PIXEL;
use super::tones::{DEEP_DEPTH, MIDDLE_DEPTH};
use crate::container::{Container, pile::centre_of};
use crate::lattice::{CELL_PX, Nodes, Particle, node};

/// Heights from the mean, and lengths. All are chosen by eye.
const SURFACE_WAVE_PX: f32 = 1.8;
const SURFACE_WAVELENGTH_PX: f32 = 128.0;
const DEEP_WAVE_PX: f32 = 5.0;
const DEEP_WAVELENGTH_PX: f32 = 190.0;
/// The edge of the deep tone sinks this far into place, as the swell grows.
const SINKING_PX: f32 = 70.0;

/// A gentle wave along the surface, and a slower one the other way, halfway down.
#[derive(Clone, Copy, Debug)]
pub struct Swell {
    /// The unit vector towards the bottom.
    pub down: Point,
    /// How far the waves have travelled, from 0 to 1 and round again.
    pub phase: Fixed,
    /// From 0 for none to 1.
    pub strength: Fixed,
}

impl Swell {
    /// How far it lifts the surface at a point, in pixels.
    #[inline(never)]
    pub fn height_at(&self, at: Point) -> Fixed {
        let turns = self.across(at) * (1.0 / SURFACE_WAVELENGTH_PX) - self.phase * 3.0;
        wave(turns) * self.strength * SURFACE_WAVE_PX
    }

    fn across(&self, at: Point) -> Fixed {
        at.x * self.down.y - at.y * self.down.x
    }

    fn along(&self, at: Point) -> Fixed {
        at.x * self.down.x + at.y * self.down.y
    }

    #[inline(never)]
    pub(crate) fn shape(&self, depths: &mut Nodes<u8>, container: &Container, all: &[Particle]) {
        const STEPS_PER_PX: f32 = PIXEL as f32;
        /// The middle tone's depths are held to this, above the edge of the deep one.
        const PLATEAU: i16 = (MIDDLE_DEPTH + 2 * PIXEL) as i16;

        let centre = container.to_point(centre_of(all));
        let edge_px = self.along(centre) - (1.0 - self.strength) * SINKING_PX;
        let [columns, rows] = container.extent();
        for row in 0..rows {
            for column in 0..columns {
                let depth = &mut depths[node(column, row)];
                if *depth == 0 {
                    continue;
                }
                let px = [column, row].map(|cell| (cell * CELL_PX + CELL_PX / 2) as i16);
                let [x, y] = container.swap_axes(px).map(Fixed::whole);
                let at = Point::new(x, y);
                let mut shaped = i16::from(*depth);
                if *depth < u8::MAX {
                    shaped += (self.height_at(at) * STEPS_PER_PX).floor();
                }
                let turns = self.across(at) * (1.0 / DEEP_WAVELENGTH_PX) + self.phase;
                let below_edge_px = self.along(at) - edge_px + wave(turns) * DEEP_WAVE_PX;
                // Half the usual slope, so that the edge spans enough cells to come out smooth.
                let layered =
                    (below_edge_px * (STEPS_PER_PX / 2.0)).floor() + i16::from(DEEP_DEPTH);
                *depth = shaped.min(layered.max(PLATEAU)).clamp(0, u8::MAX.into()) as u8;
            }
        }
    }
}

/// Nearly a sine, from two parabolas.
#[inline(always)]
fn wave(turns: Fixed) -> Fixed {
    let x = turns.fraction() * 2.0 - 1.0;
    x * (1.0 - x.abs()) * 4.0
}
