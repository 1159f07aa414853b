//! Finds the chains of one hue that pop.

use tiltoy_physics::Ball;

use super::rules::{MAX_BALLS, Snapshot};
use crate::balls::Kind;

/// Balls whose centres are nearer than this many radii are neighbours.
const TOUCHING_RADII: f32 = 2.1;
const MIN_GROUP: usize = 3;

fn are_neighbours(one: &Ball, other: &Ball) -> bool {
    let reach_px = TOUCHING_RADII * one.radius;
    one.position.distance_squared(other.position) < reach_px * reach_px
}

/// The places of a group's balls in the snapshot.
type Group = heapless::Vec<u8, MAX_BALLS>;

pub fn find(balls: &Snapshot) -> impl Iterator<Item = Group> {
    let mut taken = [false; MAX_BALLS];
    (0..balls.len()).filter_map(move |first| {
        let (_, kind) = balls[first];
        if taken[first] || !matches!(kind, Kind::Plain(_)) {
            return None;
        }
        taken[first] = true;
        let mut group = Group::from_iter([first as u8]);
        let mut visited = 0;
        while let Some(&member) = group.get(visited) {
            visited += 1;
            let (member, _) = &balls[usize::from(member)];
            // Each earlier ball is a bomb, or in an earlier group.
            for (place, (other, other_kind)) in balls.iter().enumerate().skip(first + 1) {
                if !taken[place] && *other_kind == kind && are_neighbours(member, other) {
                    taken[place] = true;
                    group.extend([place as u8]);
                }
            }
        }
        (group.len() >= MIN_GROUP).then_some(group)
    })
}
