//! The 8x8 liquid, judged by its lit cells.

use std::{collections::BTreeSet, f32::consts::TAU};

use glam::{UVec2, Vec2, Vec3};
use tiltoy_core::{Bitmap, Rng, Sample, Shape, Surface};
use tiltoy_liquid::cells::{Direction, DropTank, Tilt};

const LEDS: Surface = Surface::new(8, 8, Shape::Leds);
const DROPS: u32 = 30;

/// The reading with the low side toward `down` in the picture, so many degrees from flat.
fn held(down: Vec2, degrees: f32) -> Vec3 {
    let (sin, cos) = degrees.to_radians().sin_cos();
    Vec3::new(-down.x * sin, down.y * sin, cos)
}

/// The pictures of so many ticks with a noisy sensor.
fn record(tank: &mut DropTank, reading: Vec3, ticks: usize) -> Vec<Bitmap> {
    let mut rng = Rng::new(u64::from_le_bytes(rows(tank.lit())));
    let tick = |_| {
        for _ in 0..2 {
            let noise = Vec3::from_array([(); 3].map(|()| rng.between(-0.02, 0.02)));
            tank.feel(&Sample { accel_g: reading + noise, gyro_rad_s: None, dt_s: 0.01 });
        }
        tank.step();
        assert_eq!(tank.lit().count(), DROPS);
        tank.lit()
    };
    (0..ticks).map(tick).collect()
}

fn resting(down: Direction, seed: u64) -> DropTank {
    let mut tank = DropTank::on(&LEDS, Rng::new(seed));
    tank.fill(1.0);
    record(&mut tank, held(down.vector(), 90.0), 150);
    tank
}

/// A byte for each row, with bit 0 for the leftmost LED.
fn rows(lit: Bitmap) -> [u8; 8] {
    let mut rows = [0; 8];
    for led in lit.lit() {
        rows[led.y as usize] |= 1 << led.x;
    }
    rows
}

fn all_leds() -> impl Iterator<Item = UVec2> {
    (0..64).map(|index| UVec2::new(index % 8, index / 8))
}

/// How far each lit LED lies along `way`, from the middle.
fn along(lit: Bitmap, way: Vec2) -> impl Iterator<Item = f32> {
    all_leds().filter(move |&led| lit.is_lit(led)).map(move |led| (led.as_vec2() - 3.5).dot(way))
}

fn is_level(cells: Bitmap, down: Direction) -> bool {
    let highest_drop = along(cells, down.vector()).fold(f32::MAX, f32::min);
    let gaps = all_leds().filter(|&led| !cells.is_lit(led)).collect();
    along(gaps, down.vector()).all(|gap| gap < highest_drop + 0.01)
}

#[test]
fn the_fill_rains_in_and_lies_at_the_bottom_even_when_flat_or_without_a_sensor() {
    for reading in [None, Some(Vec3::Z)] {
        let mut tank = DropTank::on(&LEDS, Rng::new(1));
        for tick in 0..150 {
            if let Some(accel_g) = reading {
                tank.feel(&Sample { accel_g, gyro_rad_s: None, dt_s: 0.02 });
            }
            tank.fill(tick as f32 / 50.0);
            tank.step();
            assert!(tank.lit().count().abs_diff((tick * 3 / 5).min(30)) <= 1);
        }
        assert_eq!(rows(tank.lit()), [0, 0, 0, 0, 0b0111_1110, 0xFF, 0xFF, 0xFF]);
    }
}

#[test]
fn it_levels_within_two_seconds_from_any_side_to_any_other_and_then_never_flickers() {
    for seed in 0..8 {
        for (from, to) in Direction::ALL.into_iter().flat_map(|a| Direction::ALL.map(|b| (a, b))) {
            for degrees in [20.0, 90.0] {
                let mut tank = resting(from, seed);
                let frames = record(&mut tank, held(to.vector(), degrees), 200);
                let case = format!("{from:?} to {to:?} at {degrees}°, seed {seed}");
                assert!(is_level(frames[99], to), "{case}");
                assert!(frames[99..].iter().all(|&cells| cells == frames[99]), "{case}");
                assert!(tank.is_settled(), "{case}");
            }
        }
    }
}

#[test]
fn a_pour_overshoots_and_sloshes_back() {
    for from in Direction::ALL {
        let to = from.vector().perp();
        let frames = record(&mut resting(from, 1), held(to, 90.0), 100);
        // The middle of the liquid, toward its old floor.
        let middle = |cells: &Bitmap| along(*cells, from.vector()).sum::<f32>() / DROPS as f32;
        let mut middles = frames.iter().map(middle);
        assert!(middles.any(|middle| middle < -0.3), "no overshoot from {from:?}");
        assert!(middles.any(|middle| middle > 0.15), "no slosh back from {from:?}");
    }
}

#[test]
fn flat_it_rests_and_a_slight_tilt_is_slower_than_a_pour() {
    let ticks_to_cross = |degrees| {
        let frames = record(&mut resting(Direction::South, 1), held(Vec2::NEG_Y, degrees), 200);
        frames.iter().position(|&cells| along(cells, Vec2::Y).sum::<f32>() < -30.0)
    };
    assert_eq!(ticks_to_cross(5.0), None);
    assert!(ticks_to_cross(30.0).unwrap() > ticks_to_cross(60.0).unwrap() + 8);
}

#[test]
fn the_compass_latches() {
    let mut tank = resting(Direction::East, 1);
    let east = Direction::East;
    let south_east = Direction::SouthEast;
    for (degrees, expected) in [(26.0, east), (29.0, south_east), (19.0, south_east), (16.0, east)]
    {
        record(&mut tank, held(Vec2::from_angle(f32::to_radians(degrees)), 90.0), 50);
        assert_eq!(tank.compass().direction(), expected, "{degrees}°");
    }
    let still = Tilt::Still;
    let slosh = Tilt::Slosh;
    let pour = Tilt::Pour;
    let down = [(34.0, pour), (31.0, slosh), (6.5, slosh), (4.5, still)];
    let up = [(7.0, still), (9.0, slosh), (36.0, slosh), (39.0, pour)];
    for (degrees, expected) in down.into_iter().chain(up) {
        record(&mut tank, held(Vec2::X, degrees), 50);
        assert_eq!((tank.compass().tilt(), tank.compass().direction()), (expected, east));
    }
}

#[test]
fn a_shake_throws_drops_to_the_top_and_they_rain_back() {
    for down in Direction::ALL {
        for degrees in [0.0, 90.0] {
            let mut tank = resting(down, 2);
            let reading = held(down.vector(), degrees);
            record(&mut tank, reading, 50);
            let calm = tank.lit();
            assert_eq!(record(&mut tank, reading * 1.7, 3), [calm; 3]);
            let splash =
                [record(&mut tank, reading * 2.5, 3), record(&mut tank, reading, 100)].concat();
            assert!(splash.iter().any(|&cells| along(cells, down.vector()).any(|at| at < -3.0)));
            assert!(is_level(tank.lit(), down), "{down:?} at {degrees}°");
        }
    }
}

/// The drops that stand on the bottom row, directly or on one another.
fn pooled(lit: Bitmap) -> usize {
    let column = |x| (0..8).rev().take_while(|&y| lit.is_lit(UVec2::new(x, y))).count();
    (0..8).map(column).sum()
}

#[test]
fn a_hard_shake_is_a_splash_and_rain_over_a_pool_and_never_static() {
    for seed in 0..20 {
        let mut tank = resting(Direction::South, seed);
        let stroke = |tick: u8| 1.0 + 4.0 * (f32::from(tick) * TAU / 10.0).sin();
        let frames: Vec<_> =
            (0..150).flat_map(|tick| record(&mut tank, Vec3::Y * stroke(tick), 1)).collect();
        let in_pool: Vec<_> = frames.iter().map(|&cells| pooled(cells)).collect();
        assert!(in_pool.iter().all(|&drops| drops >= 12), "seed {seed}: {in_pool:?}");
        assert!(in_pool.iter().any(|&drops| drops <= 24), "seed {seed}: {in_pool:?}");
    }
}

#[test]
fn gentle_rocking_raises_waves_that_settle_to_the_same_level() {
    for down in Direction::ALL {
        for (degrees, ticks_a_swing) in [(10.0, 50.0), (10.0, 100.0), (10.0, 200.0), (25.0, 100.0)]
        {
            let mut tank = resting(down, 1);
            let turned = |degrees: f32| {
                held(Vec2::from_angle(degrees.to_radians()).rotate(down.vector()), 90.0)
            };
            let mut pictures = BTreeSet::new();
            for tick in 0..400 {
                let angle = degrees * (tick as f32 * TAU / ticks_a_swing).sin();
                pictures.insert(rows(record(&mut tank, turned(angle), 1)[0]));
            }
            let case = format!("{down:?}, {degrees}° in {ticks_a_swing} ticks");
            assert!(pictures.len() >= 6, "{case}: {} pictures", pictures.len());
            let held_askew = record(&mut tank, turned(degrees), 250);
            assert!(is_level(held_askew[199], down), "{case}");
            assert!(held_askew[199..].iter().all(|&cells| cells == held_askew[199]), "{case}");
        }
    }
}

#[test]
fn absurd_samples_change_nothing() {
    let mut tank = resting(Direction::West, 1);
    let calm = tank.lit();
    for absurd in [f32::NAN, f32::INFINITY, f32::MIN] {
        tank.fill(absurd);
        tank.feel(&Sample { accel_g: Vec3::X, gyro_rad_s: None, dt_s: absurd });
        assert_eq!(record(&mut tank, Vec3::splat(absurd), 5), [calm; 5]);
    }
    assert!(is_level(record(&mut tank, Vec3::Y, 100)[99], Direction::South));
}
