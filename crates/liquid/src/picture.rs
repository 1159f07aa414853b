//! The liquid's picture: one body in flat tones, and spray.
//!
//! Density is too noisy to shade by, so it is first turned into distance from the surface.

use tiltoy_paint::{Oval, Scene};

use crate::flow::{Flow, cells::Cells};
use crate::lattice::*;
use crate::shading::{PIXEL, SURFACE_DEPTH, swell::Swell, tones::Tones};

/// From one cell to the next, and to the next diagonally.
const STRAIGHT: u16 = CELL_PX as u16 * PIXEL as u16;
const DIAGONAL: u16 = STRAIGHT * 181 / 128;

/// Moving the surface by more than this changes its length, so the volume is then measured again.
const SMALL_SHIFT: i32 = PIXEL as i32 * 3 / 2;
const MAX_VOLUME_PASSES: usize = 4;

/// The most drops of spray in one picture, since each costs the bus a window of its own.
const MAX_SPRAY: usize = 28;
/// Those drops may stand for one part in so many of the liquid. The body must show the rest.
const SPRAY_ONE_IN: i32 = 80;

#[inline(never)]
pub fn draw(
    flow: &Flow,
    particles: &[Particle],
    tones: &Tones,
    swell: Option<&Swell>,
    scene: &mut Scene,
) {
    let weight = flow.weight();
    let container = flow.container();
    let mut depths = depths(flow.wet(), weight, container.extent());
    let whole_weight = flow.particle_volume().scale(particles.len() as i32 * PARTICLE_WEIGHT);
    let least_weight = whole_weight - whole_weight / SPRAY_ONE_IN;
    let mut shift = 0;
    for _ in 0..MAX_VOLUME_PASSES {
        let further = keep_volume(&mut depths, weight, least_weight, shift);
        shift += further;
        if further.abs() <= SMALL_SHIFT {
            break;
        }
    }
    if let Some(swell) = swell {
        swell.shape(&mut depths, container, particles);
    }
    let spray_from = i32::from(SURFACE_DEPTH - 2 * PIXEL) + shift.min(0);
    let bands = tones.bands(swell.is_some());
    let [last_x, last_y] = container.swap_axes(container.extent()).map(|cells| cells - 1);
    let [next_x, next_y] = container.swap_axes(NEXT);
    scene.field(bands, |x, y| depths[node(0, 0) + x.min(last_x) * next_x + y.min(last_y) * next_y]);

    let is_airborne = |particle: &Particle| {
        let [column, row] = particle.place.map(|place| usize::from(place) / CELL as usize);
        depths[node(column, row)] < SURFACE_DEPTH + 2 * PIXEL
            && Stencil::of_cells(particle.place, container.last_centre())
                .blend(|node| depths[node].into())
                < spray_from
    };
    // One drop stands for two small particles, or for one of twice the volume.
    let particles_per_drop = if flow.particle_volume().is_largest() { 1 } else { 2 };
    let spray = particles
        .iter()
        .step_by(particles_per_drop)
        .enumerate()
        .filter(|(_, particle)| is_airborne(particle));
    for (index, particle) in spray.take(MAX_SPRAY) {
        let (radius, colour) = tones.drop(index);
        scene.oval(Oval::circle(container.to_point(particle.place), radius), colour);
    }
}

/// A hard impact squeezes the particles for a step or two, and a splash spreads them out. This
/// moves the whole surface in or out, so that the body still shows the volume of its particles.
/// Returns how far out, on top of the `shifted` that it has moved before.
fn keep_volume(
    depths: &mut Nodes<u8>,
    weight: &Nodes<i16>,
    least_weight: i32,
    shifted: i32,
) -> i32 {
    /// The depths across one cell.
    const WHOLE: i32 = STRAIGHT as i32;
    /// Cells beyond this lie far from the body, and their particles are shown as spray.
    const BODY_DEPTH: u8 = SURFACE_DEPTH - 6 * PIXEL;
    /// The depth at which the body begins to cover a cell.
    const UNCOVERED_DEPTH: i32 = (SURFACE_DEPTH - PIXEL / 2) as i32 - WHOLE / 2;
    /// In all. Any further, the ends of the depths' range would show.
    const SHIFTS: [i32; 2] = [-WHOLE * 9 / 4, WHOLE * 5 / 8];

    let mut shown_volume = 0;
    let mut total_weight = 0;
    let mut surface_cells = 0;
    for (&depth, &weight) in depths.iter().zip(weight) {
        if depth > BODY_DEPTH {
            let covered = (i32::from(depth) - UNCOVERED_DEPTH).clamp(0, WHOLE);
            shown_volume += covered;
            total_weight += i32::from(weight);
            surface_cells += i32::from(covered % WHOLE > 0);
        }
    }
    let missing_volume = total_weight.max(least_weight) * WHOLE / FULL - shown_volume;
    let shift =
        (missing_volume / surface_cells.max(1)).min(SHIFTS[1] - shifted).max(SHIFTS[0] - shifted);
    // Each sign has a loop of its own, which takes fewer instructions than one for both.
    let distance = shift.unsigned_abs() as u8;
    if shift > 0 {
        // Air far from the body stays air.
        for depth in depths.iter_mut().filter(|depth| **depth > 0) {
            *depth = depth.saturating_add(distance);
        }
    } else if shift < 0 {
        // The deepest cells stay so, which keeps their colour and is quickest to paint.
        for depth in depths.iter_mut().filter(|depth| **depth < u8::MAX) {
            *depth = depth.saturating_sub(distance);
        }
    }
    shift
}

/// Each cell's depth: exact beside the surface, and spread from there by a chamfer transform.
fn depths(wet: &Cells, weight: &Nodes<i16>, extent: [usize; 2]) -> Nodes<u8> {
    let [columns, rows] = extent;
    let mut distances = [u8::MAX; NODES];
    for (column, row) in wet.boundary(extent).iter() {
        distances[node(column, row)] = distance_to_surface(weight, column, row, extent);
    }
    let (lines, _) = distances.as_chunks_mut::<STRIDE>();
    for line in 1..=rows {
        let (above, here) = lines.split_at_mut(line);
        spread(&mut here[0], &above[line - 1], 0..columns, |column| column + 1, 0);
    }
    for line in (1..=rows).rev() {
        let (here, below) = lines.split_at_mut(line + 1);
        spread(
            &mut here[line],
            &below[0],
            (0..columns).rev(),
            |column| column.wrapping_sub(1),
            columns - 1,
        );
    }
    for (distance, &weight) in distances.iter_mut().zip(weight) {
        *distance = if is_wet(weight) {
            SURFACE_DEPTH.saturating_add(*distance)
        } else {
            SURFACE_DEPTH.saturating_sub(*distance)
        };
    }
    distances
}

/// Lets each cell of a line be reached from the one before it, and from the three nearest in the
/// line that is `done`. `columns` starts at `first`, and `next` gives the column after each.
#[inline(always)]
fn spread(
    line: &mut [u8; STRIDE],
    done: &[u8; STRIDE],
    columns: impl Iterator<Item = usize>,
    next: impl Fn(usize) -> usize,
    first: usize,
) {
    const FAR: u32 = u8::MAX as u32;

    let mut previous = FAR;
    let mut done_behind = FAR;
    let mut done_level = u32::from(done[first]);
    for column in columns {
        let done_ahead = done.get(next(column)).map_or(FAR, |&distance| distance.into());
        let straight = previous.min(done_level) + u32::from(STRAIGHT);
        let diagonal = done_behind.min(done_ahead) + u32::from(DIAGONAL);
        previous = straight.min(diagonal).min(line[column].into());
        line[column] = previous as u8;
        done_behind = done_level;
        done_level = done_ahead;
    }
}

/// For a cell beside the surface, how far off it is by the slope of the density.
#[inline(always)]
fn distance_to_surface(weight: &Nodes<i16>, column: usize, row: usize, extent: [usize; 2]) -> u8 {
    let here = weight[node(column, row)];
    let sides = sides(column, row, extent).map(|pair| pair.map(|node| weight[node]));

    let level = |weight: i16| i32::from(weight).min(FULL);
    let [x, y] = sides.map(|[before, after]| {
        let crossing =
            |side| if is_wet(side) == is_wet(here) { 0 } else { level(side).abs_diff(level(here)) };
        crossing(before).max(crossing(after)).max(level(before).abs_diff(level(after)) / 2)
    });
    // Within 4% of the hypotenuse.
    let slope = x.max(y).max((7 * x.max(y) + 4 * x.min(y)) / 8);
    (u32::from(STRAIGHT) * level(here).abs_diff(SURFACE) / slope.max(1)) as u8
}
