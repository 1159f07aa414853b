//! The coloured liquid, judged by the patches in front of its LEDs.

use glam::{Vec2, Vec3};
use tiltoy_core::{Rng, Sample, Shape, Surface};
use tiltoy_liquid::waves::{Patch, WaveTank};

const SIZES: [(u32, u32); 5] = [(8, 8), (16, 16), (16, 8), (8, 16), (5, 5)];

struct Held {
    tank: WaveTank,
    surface: Surface,
    rng: Rng,
}

impl Held {
    fn filled((width, height): (u32, u32)) -> Self {
        let surface = Surface::new(width, height, Shape::Leds);
        let mut held =
            Self { tank: WaveTank::on(&surface, Rng::new(1)), surface, rng: Rng::new(2) };
        held.tank.fill(1.0);
        held.hold(Vec3::Y, 250);
        held
    }

    /// Returns the last picture.
    fn hold(&mut self, reading: Vec3, ticks: u32) -> Vec<Patch> {
        for _ in 0..ticks {
            let noise = Vec3::from_array([(); 3].map(|()| self.rng.between(-0.008, 0.008)));
            self.tank.feel(&Sample { accel_g: reading + noise, gyro_rad_s: None, dt_s: 0.02 });
            self.tank.step();
        }
        self.tank.patches().collect()
    }

    fn place(&self, index: usize) -> Vec2 {
        let width = self.surface.size.x as usize;
        Vec2::new((index % width) as f32, (index / width) as f32)
    }
}

fn volume(patches: &[Patch]) -> f32 {
    patches.iter().map(|patch| f32::from(patch.cover) / 255.0).sum()
}

#[test]
fn it_settles_at_any_angle_with_a_soft_edge_and_all_of_its_volume() {
    for size in SIZES {
        let mut held = Held::filled(size);
        for degrees in (0..360).step_by(17) {
            let down = Vec2::from_angle((degrees as f32).to_radians());
            let reading = Vec3::new(-down.x, down.y, 0.0);
            let patches = held.hold(reading, 300);
            let case = format!("{degrees}° on {size:?}");
            assert_eq!(held.hold(reading, 50), patches, "{case}");
            assert!((volume(&patches) - held.tank.drops() as f32).abs() < 0.5, "{case}");
            assert!(patches.iter().all(|patch| patch.foam == 0), "{case}");

            // Each partly covered LED tells where the surface is, and all must agree.
            let edge = patches.iter().enumerate().filter(|(_, patch)| patch.cover % 255 != 0);
            let levels: Vec<f32> = edge
                .map(|(index, patch)| held.place(index).dot(down) - f32::from(patch.cover) / 255.0)
                .collect();
            assert!(levels.len() >= 3, "{case}");
            assert!(levels.iter().all(|level| (level - levels[0]).abs() < 0.4), "{case}");
        }
    }
}

#[test]
fn a_shake_throws_foaming_spray_that_rains_back() {
    for size in SIZES {
        let mut held = Held::filled(size);
        let calm = held.hold(Vec3::Y, 1);
        held.hold(Vec3::Y * 3.0, 3);
        let splash = held.hold(Vec3::Y, 10);
        let top_quarter = &splash[..splash.len() / 4];
        assert!(top_quarter.iter().any(|patch| patch.cover > 0 && patch.foam > 64), "{size:?}");
        assert!((volume(&held.hold(Vec3::Y, 300)) - volume(&calm)).abs() < 0.2, "{size:?}");
    }
}

#[test]
fn no_handling_on_any_grid_loses_liquid() {
    let absurd = [f32::NAN, f32::INFINITY, f32::MIN, 0.0];
    for size in SIZES.into_iter().chain([(0, 0), (1, 16), (32, 8), (1000, 1000)]) {
        let mut held = Held::filled(size);
        for turn in 0..300 {
            let reading = Vec3::from_array([(); 3].map(|()| held.rng.between(-8.0, 8.0)));
            held.hold(reading, turn % 9);
            held.hold(Vec3::splat(absurd[turn as usize % 4]), 1);
        }
        let patches = held.hold(Vec3::Y, 400);
        assert!((volume(&patches) - held.tank.drops() as f32).abs() < 0.5, "{size:?}");
    }
}
