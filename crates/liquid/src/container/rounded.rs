//! Rounded corners, as far as a round container.
//!
//! The grid sees a rounded corner as a staircase of closed cells, while particles slide along the
//! true curve. So some particles lie in closed cells. Their weight counts for the nearest open
//! cell, and each closed cell then takes that cell's weight, so that no surface shows along a wall.

use core::ops::Range;

use super::{Container, WALL_GAP};
use crate::lattice::face::{Face, Transfer};
use crate::lattice::{NEXT, Nodes, Particle, is_wet, limited, node};

/// The length of a unit vector in whole numbers.
const UNIT: i32 = 1 << 14;

/// Moves the weight in each closed cell to the nearest open one, and then copies the sums back.
#[inline(never)]
pub fn share_weight(container: &Container, weights: &mut Nodes<i32>) {
    for_each_closed_cell(container, &mut |closed, open| weights[open] += weights[closed]);
    for_each_closed_cell(container, &mut |closed, open| weights[closed] = weights[open]);
}

/// Calls `visit` with the node of each closed cell, and that of the first open one
/// straight across from the nearest wall.
fn for_each_closed_cell(container: &Container, visit: &mut dyn FnMut(usize, usize)) {
    let [columns, rows] = container.extent();
    for row in 0..rows {
        let open_columns = container.open_cells(0, row);
        for column in (0..open_columns.start).chain(open_columns.end..columns) {
            let is_beside_side_wall = column.min(columns - 1 - column) < row.min(rows - 1 - row);
            let open = if is_beside_side_wall {
                node(nearest_in(&open_columns, column), row)
            } else {
                node(column, nearest_in(&container.open_cells(1, column), row))
            };
            visit(node(column, row), open);
        }
    }
}

fn nearest_in(range: &Range<usize>, index: usize) -> usize {
    index.max(range.start).min(range.end - 1)
}

/// Readies the faces between closed cells, which particles beside a rounded corner also read.
/// Under the surface each follows the next one inward, so that liquid slips along the wall.
#[inline(never)]
pub fn project_closed_faces(
    container: &Container,
    axis: usize,
    faces: &mut Nodes<Face>,
    weight: &Nodes<i16>,
    transfer: Transfer,
) {
    let cells = container.extent()[axis];
    let lines = container.extent()[1 - axis];
    // From the middle outward, so that the next face inward is ready.
    for line in (0..lines / 2).rev().chain(lines / 2..lines) {
        let inner_line = if line < lines / 2 { line + 1 } else { line - 1 };
        let node_at =
            |line: usize, index: usize| node(0, 0) + line * NEXT[1 - axis] + index * NEXT[axis];
        let open = container.open_cells(axis, line);
        for index in (0..open.start).chain(open.end + 1..cells + 1) {
            let here = node_at(line, index);
            let face = faces[here];
            faces[here] = if is_wet(weight[node_at(line, index.min(cells - 1))]) {
                faces[node_at(inner_line, index)]
            } else {
                face.projected(face.speed(), 0, transfer)
            };
        }
    }
}

/// Keeps every particle within the rounded corners.
#[inline(never)]
pub fn confine_all(container: &Container, particles: &mut [Particle]) {
    for particle in particles {
        confine(container, particle);
    }
}

/// Puts a particle that has passed a rounded corner back on it, and stops its outward motion.
/// Returns whether it had to.
#[inline(always)]
pub fn confine(container: &Container, particle: &mut Particle) -> bool {
    let place = particle.place.map(i32::from);
    let corner_centre = [0, 1]
        .map(|axis| place[axis].max(container.corner).min(container.size[axis] - container.corner));
    let offset = [place[0] - corner_centre[0], place[1] - corner_centre[1]];
    let radius = (container.corner - WALL_GAP).max(0);
    let distance_squared = offset[0].pow(2) + offset[1].pow(2);
    if distance_squared <= radius.pow(2) {
        return false;
    }
    let distance = distance_squared.isqrt();
    let normal = offset.map(|part| part * UNIT / distance);
    let speed = particle.speed.map(i32::from);
    let outward = ((speed[0] * normal[0] + speed[1] * normal[1]) / UNIT).max(0);
    for axis in 0..2 {
        particle.place[axis] = (corner_centre[axis] + normal[axis] * radius / UNIT) as u16;
        particle.speed[axis] = limited(speed[axis] - normal[axis] * outward / UNIT);
    }
    true
}
