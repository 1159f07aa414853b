//! The cells that hold liquid, and the Poisson solver over them.

use super::cells::Cells;
use crate::container::Container;
use crate::lattice::*;

/// A wet cell is at least half full, so a tank has hardly more than this; any more get no pressure.
const MAX_WET: usize = MAX_PARTICLES * PARTICLE_WEIGHT as usize / SURFACE as usize + 1;
/// The conductance of a face between two wet cells.
const OPEN: i32 = 8;
/// The surface is taken to be at least a seventh of a cell from a wet cell's centre.
const MAX_CONDUCTANCE: i32 = 7 * OPEN;
/// Successive over-relaxation, in 1/256. In trials, it converges fastest for a full tank.
const RELAXATION: i32 = 435;
/// Far more than 8 g can build up. It keeps the sums within 32 bits.
const MAX_PRESSURE: i32 = 1 << 19;

/// How freely pressure drives liquid through the face between two cells of the given weights, in
/// 1/[`OPEN`]. Pressure is zero on the surface itself, not in the middle of the next dry cell, so
/// the liquid levels to far less than a cell (Gibou and others, 2002).
#[inline(always)]
fn conductance(wet: i16, other: i16) -> i32 {
    let wet = i32::from(wet);
    let other = i32::from(other);
    if other > SURFACE {
        OPEN
    } else {
        (OPEN * (wet - other) / (wet - SURFACE)).min(MAX_CONDUCTANCE)
    }
}

fn saturating_i16(value: i32) -> i16 {
    value.clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

/// A face that has liquid on at least one side.
pub struct Opening(i32);

impl Opening {
    /// A face between two wet cells.
    pub const SUBMERGED: Self = Self(OPEN);

    /// The face between cells of these weights, of which at least one is wet.
    #[inline(always)]
    pub fn between(one: i16, other: i16) -> Self {
        Self(conductance(one.max(other), one.min(other)))
    }

    /// The speed that a difference of pressure adds.
    #[inline(always)]
    pub fn push(&self, difference: i32) -> i32 {
        difference * self.0 / OPEN
    }
}

#[derive(Clone, Copy)]
struct WetCell {
    /// The node of the cell above, where the span of its neighbours begins.
    node_above: u16,
    /// The outflow that pressure is to bring about.
    source: i16,
    /// The sum over its faces; walls have none.
    conductance: u8,
    /// [`RELAXATION`] over the conductance, worked out once.
    gain: u8,
}

impl WetCell {
    #[inline(always)]
    fn node(&self) -> usize {
        usize::from(self.node_above) + STRIDE
    }
}

#[derive(Clone)]
pub struct Solver {
    cells: [WetCell; MAX_WET],
    len: usize,
}

impl Solver {
    pub const fn new() -> Self {
        Self {
            cells: [WetCell { node_above: 0, source: 0, conductance: 0, gain: 0 }; MAX_WET],
            len: 0,
        }
    }

    pub fn wet_nodes(&self) -> impl Iterator<Item = usize> {
        self.cells[..self.len].iter().map(WetCell::node)
    }

    /// Lists the wet cells, and clears the pressure of those that have run dry. Each cell's wanted
    /// outflow is its `inflow`, given its node and [`Container::open_sides`].
    #[inline(never)]
    pub fn list_wet_cells(
        &mut self,
        container: &Container,
        wet: &Cells,
        weight: &Nodes<i16>,
        pressure: &mut Nodes<i32>,
        inflow: impl Fn(usize, [bool; 4]) -> i32,
    ) {
        for node in self.wet_nodes() {
            if !is_wet(weight[node]) {
                pressure[node] = 0;
            }
        }
        let wet = wet.open_in(container);
        let mut len = 0;
        for ((column, row), cell) in wet.iter().zip(&mut self.cells) {
            // The limits change nothing, but they spare the bounds checks below.
            let node = node(column, row).clamp(STRIDE, NODES - STRIDE - 1);
            let open_sides = container.open_sides(column, row);
            let [left, right, above, below] = open_sides;
            let face = |is_open: bool, other: usize| {
                if is_open { conductance(weight[node], weight[other]) } else { 0 }
            };
            let sum = face(left, node - 1)
                + face(right, node + 1)
                + face(above, node - STRIDE)
                + face(below, node + STRIDE);
            // The usual case spares a division.
            let gain = if sum == 4 * OPEN {
                RELAXATION / 4
            } else {
                RELAXATION * OPEN / sum.max(2 * OPEN)
            };
            *cell = WetCell {
                node_above: (node - STRIDE) as u16,
                source: saturating_i16(inflow(node, open_sides)),
                conductance: sum as u8,
                gain: gain as u8,
            };
            len += 1;
        }
        self.len = len;
    }

    /// Sets each wet cell's wanted outflow, from its node and whether dry cells border it.
    pub fn set_outflows(&mut self, outflow: impl Fn(usize, bool) -> i32) {
        for cell in &mut self.cells[..self.len] {
            let is_at_surface = i32::from(cell.conductance) > 4 * OPEN;
            cell.source = saturating_i16(outflow(cell.node(), is_at_surface));
        }
    }

    /// Improves `pressure` by so many sweeps. Unless `MAY_PULL`, it stays at or above zero, so that
    /// liquid can leave a wall and break into spray.
    #[inline(never)]
    pub fn relax<const MAY_PULL: bool>(&self, pressure: &mut Nodes<i32>, sweeps: usize) {
        let least = if MAY_PULL { -MAX_PRESSURE } else { 0 };
        for _ in 0..sweeps {
            for cell in &self.cells[..self.len] {
                // The nodes from the one above to the one below, so that one check covers all five.
                let above = usize::from(cell.node_above);
                let Some(around) = pressure.get_mut(above..above + 2 * STRIDE + 1) else {
                    continue;
                };
                let inflow =
                    around[0] + around[STRIDE - 1] + around[STRIDE + 1] + around[2 * STRIDE];
                let outflow = (around[STRIDE] * i32::from(cell.conductance)) >> OPEN.ilog2();
                let error = inflow + i32::from(cell.source) - outflow;
                let better = around[STRIDE] + ((error * i32::from(cell.gain) + 128) >> 8);
                around[STRIDE] = better;
                if !(least..=MAX_PRESSURE).contains(&better) {
                    core::hint::cold_path();
                    around[STRIDE] = better.clamp(least, MAX_PRESSURE);
                }
            }
        }
    }
}
