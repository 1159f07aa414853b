//! The tank: its drops, its compass and the pressure between drops.

use tiltoy_core::{Bitmap, Pixmap, Rng, Sample, Surface};

use super::compass::{Compass, Tilt};
use super::droplet::{Droplet, Surroundings};
use super::grid::{Cell, CellSet, Grid};
use super::shake::ShakeDetector;
use super::slosh::{Pace, Slosh};
use super::sway::Sway;

/// The original toy has this many drops on 64 LEDs.
const DROPS_ON_8X8: usize = 30;
const MAX_DROPS: usize = drops_for(Pixmap::MAX_LEDS);

// The shape of a splash, all chosen by eye. Speeds are in cells a tick.
/// The speed of the highest drop of the strongest splash: this much, and more in a taller tank.
const THROW: f32 = 0.44;
const THROW_PER_CELL: f32 = 0.035;
/// The share of that speed that is lost from the crest to a whole tank's width aside, and to a
/// whole tank's height below.
const LOSS_ASIDE: f32 = 1.2;
const LOSS_BELOW: f32 = 1.5;
/// A drop with a smaller share stays in the pool.
const LEAST_SHARE: f32 = 0.5;
/// The sideways speed that a splash may add either way.
const JITTER: f32 = 0.25;

/// Pressure moves a drop only to a gap that is lower by this many cells, so that ties stay put.
const MIN_DESCENT: f32 = 0.01;

/// After a shake or a fill, drops rain back for this many ticks even if the toy lies flat.
const RAIN_TICKS: u8 = 100;

/// A larger grid is half full, so that its surface is a straight line on every side.
const fn drops_for(cells: usize) -> usize {
    if cells > 64 { cells / 2 } else { cells * DROPS_ON_8X8 / 64 }
}

/// A drop at the top of the pool, and a lower gap for it.
struct Transfer {
    from: Cell,
    to: Cell,
}

/// A tank of liquid on a grid of LEDs.
#[derive(Clone, Debug)]
pub struct DropTank {
    grid: Grid,
    droplets: [Droplet; MAX_DROPS],
    /// How many of `droplets` have been poured in.
    len: usize,
    lit: CellSet,
    compass: Compass,
    slosh: Slosh,
    rng: Rng,
    sway: Sway,
    shake: ShakeDetector,
    rain_ticks: u8,
    /// Drops that pressure is yet to move.
    flow: f32,
    is_settled: bool,
}

impl DropTank {
    /// An empty tank, taken to be upright. It covers up to 256 LEDs of a surface.
    pub fn on(surface: &Surface, rng: Rng) -> Self {
        let grid = Grid::of(surface);
        Self {
            grid,
            droplets: [Droplet::at(Cell::FIRST); MAX_DROPS],
            len: 0,
            lit: CellSet::EMPTY,
            compass: Compass::new(),
            slosh: Slosh::level(grid.longest_side()),
            rng,
            sway: Sway::new(),
            shake: ShakeDetector::default(),
            rain_ticks: 0,
            flow: 0.0,
            is_settled: true,
        }
    }

    /// The number of drops once it is full: 30 on 8x8.
    pub fn drops(&self) -> u32 {
        drops_for(self.grid.cell_count()) as u32
    }

    /// Pours drops in from the top until `fraction` of them are in. None is ever taken out.
    pub fn fill(&mut self, fraction: f32) {
        let full = self.drops() as usize;
        let wanted = ((fraction * full as f32) as usize).min(full);
        while self.len < wanted {
            let Some(cell) = self.gap_nearest_spout() else { return };
            self.lit.toggle(cell);
            if self.len + 1 == full {
                self.slosh.rock(&mut self.rng);
            }
            self.droplets[self.len] = Droplet::at(cell);
            self.droplets[self.len].throw(self.rng.between(0.5, 0.8), 0.0);
            self.len += 1;
            self.start_rain();
        }
    }

    /// Takes one accelerometer sample. Without samples, gravity stays as it was.
    pub fn feel(&mut self, sample: &Sample) {
        if !Compass::is_plausible(sample) {
            return;
        }
        let direction = self.compass.direction();
        let tilt = self.compass.tilt();
        self.compass.feel(sample);
        self.shake.feel(sample);
        if direction != self.compass.direction() || tilt != self.compass.tilt() {
            self.is_settled = false;
        }
    }

    /// Lets one tick pass. The liquid is tuned for 50 a second.
    pub fn step(&mut self) {
        let splash = self.shake.step();
        if let Some(strength) = splash {
            self.splash(strength);
        }
        let sway_g = self.sway.step(&self.compass);
        if sway_g != 0.0 {
            self.is_settled = false;
        }
        self.rain_ticks = self.rain_ticks.saturating_sub(1);
        let Some(pace) = self.pace() else {
            self.is_settled = true;
            return;
        };

        let lit_before = self.lit;
        self.slosh.step(self.compass.direction(), sway_g, pace, &mut self.rng);
        self.move_droplets(pace);
        let is_level = self.apply_pressure(pace);
        self.is_settled = is_level
            && sway_g == 0.0
            && self.lit == lit_before
            && self.slosh.is_still()
            && self.droplets[..self.len].iter().all(Droplet::is_resting);
    }

    /// Throws a crest of drops up from the surface, and leaves the pool below it whole. `strength`
    /// is from 0 to 1.
    pub fn splash(&mut self, strength: f32) {
        let down = self.compass.direction().vector();
        let height = self.grid.extent(down);
        let width = self.grid.extent(down.perp());
        let top_speed = strength * (THROW + THROW_PER_CELL * height);
        let crest = self.rng.between(-0.4, 0.4);
        let pool = self.grid.pool(&self.lit, self.compass.direction());
        for droplet in &mut self.droplets[..self.len] {
            // The surface passes through about the middle of the tank.
            let offset = self.grid.offset(droplet.cell);
            let below = ((offset.dot(down) - 0.5) / height).max(0.0);
            let aside = down.perp_dot(offset) / width - crest;
            let share = 1.0 - LOSS_ASIDE * aside.abs() - LOSS_BELOW * below;
            if share >= LEAST_SHARE && pool.contains(droplet.cell) {
                let up = top_speed * share * self.rng.between(0.75, 1.2);
                droplet.throw(-up, aside + self.rng.between(-JITTER, JITTER));
            }
        }
        self.slosh.rock(&mut self.rng);
        self.start_rain();
    }

    /// The LEDs that hold a drop.
    pub fn lit(&self) -> Bitmap {
        self.droplets[..self.len].iter().map(|droplet| droplet.cell.position()).collect()
    }

    /// Which way the tank takes to be down.
    pub fn compass(&self) -> &Compass {
        &self.compass
    }

    /// Whether no cell will change until the toy is moved.
    pub fn is_settled(&self) -> bool {
        self.is_settled
    }

    /// How briskly the liquid moves in this tick, if it moves at all.
    fn pace(&self) -> Option<Pace> {
        match self.compass.tilt() {
            _ if self.is_settled => None,
            _ if self.rain_ticks > 0 => Some(Pace::RAIN),
            Tilt::Pour => Some(Pace::POUR),
            Tilt::Slosh => Some(Pace::GENTLE),
            Tilt::Still => None,
        }
    }

    /// The spout lies just outside the grid, opposite gravity.
    fn gap_nearest_spout(&self) -> Option<Cell> {
        let spout = self.compass.direction().vector() * -(self.grid.longest_side() * 0.5 + 1.0);
        let gaps = self.grid.complement(&self.lit);
        self.min_cell(&gaps, |cell| self.grid.offset(cell).distance_squared(spout))
    }

    fn start_rain(&mut self) {
        self.rain_ticks = RAIN_TICKS;
        self.is_settled = false;
    }

    /// Steps each drop once, in a random order.
    fn move_droplets(&mut self, pace: Pace) {
        let droplets = &mut self.droplets[..self.len];
        for index in 1..droplets.len() {
            let other = self.rng.below(index as u32 + 1) as usize;
            droplets.swap(index, other);
        }
        let down = self.compass.direction();
        let mut surroundings = Surroundings {
            grid: &self.grid,
            pool: self.grid.pool(&self.lit, down),
            lit: &mut self.lit,
            down,
            pace,
            slosh: &self.slosh,
            rng: &mut self.rng,
        };
        for droplet in droplets {
            droplet.step(&mut surroundings);
        }
    }

    /// Moves the pool's highest drops to the lowest gaps beside it, which looks the same as every
    /// drop between them moving up one. Returns whether the pool is level.
    fn apply_pressure(&mut self, pace: Pace) -> bool {
        // A larger tank has more drops to move in the same time.
        self.flow += pace.flow * (self.drops() as f32 / DROPS_ON_8X8 as f32);
        while let Some(Transfer { from, to }) = self.next_transfer() {
            if self.flow < 1.0 {
                return false;
            }
            self.flow -= 1.0;
            for droplet in &mut self.droplets[..self.len] {
                if droplet.cell == from {
                    *droplet = Droplet::at(to);
                }
            }
            self.lit.toggle(from);
            self.lit.toggle(to);
        }
        self.flow = 0.0;
        true
    }

    /// The pool's highest drop and the lowest gap beside the pool, if the gap is the lower.
    fn next_transfer(&self) -> Option<Transfer> {
        let mut not_rising = self.lit;
        for droplet in &self.droplets[..self.len] {
            if droplet.is_rising() {
                not_rising.toggle(droplet.cell);
            }
        }
        let pool = self.grid.pool(&not_rising, self.compass.direction());
        let depth = |cell| self.slosh.depth(self.grid.offset(cell));
        let from = self.min_cell(&pool, depth)?;
        let to = self.min_cell(&self.grid.gaps_beside(&pool, &self.lit), |cell| -depth(cell))?;
        (depth(to) > depth(from) + MIN_DESCENT).then_some(Transfer { from, to })
    }

    /// The first cell of a set for which `measure` is least.
    fn min_cell(&self, set: &CellSet, measure: impl Fn(Cell) -> f32) -> Option<Cell> {
        let mut best = None;
        let mut least = f32::INFINITY;
        self.grid.for_each(set, |cell| {
            let measured = measure(cell);
            if measured.total_cmp(&least).is_lt() {
                least = measured;
                best = Some(cell);
            }
        });
        best
    }
}
