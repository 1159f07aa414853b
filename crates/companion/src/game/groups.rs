//! Finds the chains of one hue that pop.

use super::{MAX_BALLS, RADIUS_PX, Snapshot};
use crate::balls::Kind;

/// Balls nearer than this are neighbours, and this many of one hue pop (description).
const TOUCHING_PX: f32 = 2.1 * RADIUS_PX;
const MIN_GROUP: usize = 3;

pub fn find(balls: &Snapshot) -> impl Iterator<Item = Snapshot> {
    let mut taken = [false; MAX_BALLS];
    (0..balls.len()).filter_map(move |first| {
        if taken[first] || !matches!(balls[first].1, Kind::Plain(_)) {
            return None;
        }
        taken[first] = true;
        let mut group = Snapshot::from_iter([balls[first]]);
        let mut visited = 0;
        while let Some(&(member, kind)) = group.get(visited) {
            visited += 1;
            for (other, taken) in balls.iter().zip(&mut taken) {
                if !*taken
                    && other.1 == kind
                    && other.0.position.distance_squared(member.position)
                        < TOUCHING_PX * TOUCHING_PX
                {
                    *taken = true;
                    group.extend([*other]);
                }
            }
        }
        (group.len() >= MIN_GROUP).then_some(group)
    })
}
