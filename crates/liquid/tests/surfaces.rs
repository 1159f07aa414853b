//! Both liquids on glass and grids of other sizes and shapes.

#[path = "../../core/tests/support/test_surfaces.rs"]
mod test_surfaces;

use glam::{UVec2, Vec2, Vec3, vec2};
use test_surfaces::{SURFACES, odd_surfaces};
use tiltoy_core::{Rng, Sample, Shape, Surface};
use tiltoy_liquid::cells::{Direction, DropTank};
use tiltoy_liquid::particles::{FillLevel, MAX_PARTICLES, ParticleTank, Tones};
use tiltoy_paint::{Colour, Scene, render};

const FRAME_S: f32 = 1.0 / 60.0;
const BLUE: Colour = Colour::hex(0x0000FF);
const TONES: Tones = Tones { foam: BLUE, shallows: BLUE, middle: BLUE, deep: BLUE };
/// The share of the glass that a full tank covers.
const FULL_SHARE: f32 = 3.0 / 8.0;

/// The most particles, and the fewest that fill a tank as deep.
const LIMITS: [usize; 2] = [MAX_PARTICLES, MAX_PARTICLES / 2];

fn filled(surface: &Surface, most_particles: usize) -> Box<ParticleTank> {
    let mut liquid = Box::new(ParticleTank::new());
    liquid.fill(surface, most_particles, FillLevel::Medium, &mut Rng::new(1));
    liquid
}

fn pixels(surface: &Surface) -> impl Iterator<Item = UVec2> + use<> {
    let size = surface.size;
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| UVec2::new(x, y)))
}

/// The pixels on the glass, by what they show.
struct Picture {
    wet: Vec<Vec2>,
    dry: Vec<Vec2>,
}

impl Picture {
    fn of(liquid: &ParticleTank, surface: &Surface) -> Self {
        let mut scene = Box::new(Scene::new());
        scene.begin(surface, Colour::BLACK);
        liquid.draw(&TONES, None, &mut scene);
        let mut colours = vec![Colour::BLACK; surface.size.element_product() as usize];
        render(&scene, &mut colours);
        let mut picture = Self { wet: Vec::new(), dry: Vec::new() };
        for (pixel, colour) in pixels(surface).zip(colours) {
            let centre = pixel.as_vec2() + 0.5;
            let list = if colour.rgb()[2] > 128 { &mut picture.wet } else { &mut picture.dry };
            if surface.holds(centre, 0.0) {
                list.push(centre);
            }
        }
        picture
    }

    fn wet_share(&self) -> f32 {
        self.wet.len() as f32 / (self.wet.len() + self.dry.len()) as f32
    }

    /// From the highest wet pixel down to the lowest dry one.
    fn roughness_px(&self, down: Vec2) -> f32 {
        let highest_wet = self.wet.iter().map(|pixel| pixel.dot(down)).fold(f32::MAX, f32::min);
        let lowest_dry = self.dry.iter().map(|pixel| pixel.dot(down)).fold(f32::MIN, f32::max);
        lowest_dry - highest_wet
    }
}

#[test]
fn particles_level_at_any_angle_and_fill_the_same_share_of_any_glass() {
    for (surface, limit) in SURFACES.into_iter().flat_map(|surface| LIMITS.map(|n| (surface, n))) {
        for degrees in [0.0_f32, 35.0, 90.0, 160.0, 225.0, 290.0] {
            let down = Vec2::from_angle(degrees.to_radians());
            let mut liquid = filled(&surface, limit);
            for _ in 0..450 {
                liquid.advance(FRAME_S, down, Vec2::ZERO, None);
            }
            let picture = Picture::of(&liquid, &surface);
            let case = format!("{limit} at {degrees}° on {surface:?}");
            let roughness_px = picture.roughness_px(down);
            let share = picture.wet_share();
            // Where it meets a wall at a slant, the surface bends by up to a cell.
            assert!(roughness_px < 10.0, "{roughness_px} px at {case}");
            assert!((share / FULL_SHARE - 1.0).abs() < 0.05, "{share} at {case}");
        }
    }
}

#[test]
fn shaken_and_stirred_particles_never_leave_the_glass() {
    for surface in SURFACES {
        let mut liquid = filled(&surface, MAX_PARTICLES);
        for frame in 0..300 {
            let t = frame as f32 * FRAME_S;
            let way = Vec2::from_angle(2.0 * t);
            let finger = surface.centre() + way * frame as f32;
            liquid.advance(FRAME_S, way, way.perp() * 8.0 * (t * 20.0).sin(), Some(finger));
            assert!(liquid.positions().all(|place| surface.holds(place, 0.0)), "{surface:?}");
        }
    }
}

#[test]
fn a_finger_drags_particles_its_own_way_on_an_upright_panel() {
    let surface = Surface::rect(240, 320);
    for speed in [-4.0, 4.0] {
        let mut liquid = filled(&surface, MAX_PARTICLES);
        for _ in 0..450 {
            liquid.advance(FRAME_S, Vec2::Y, Vec2::ZERO, None);
        }
        for frame in 0..12 {
            let finger = vec2(120.0 + speed * frame as f32, 225.0);
            liquid.advance(FRAME_S, Vec2::Y, Vec2::ZERO, Some(finger));
        }
        let mean_x = liquid.positions().map(|place| place.x).sum::<f32>() / MAX_PARTICLES as f32;
        assert!((mean_x - 120.0) * speed.signum() > 1.0, "{mean_x}");
    }
}

#[test]
fn one_particle_liquid_takes_any_surface_after_any_other() {
    let mut liquid = Box::new(ParticleTank::new());
    let mut scene = Box::new(Scene::new());
    liquid.advance(FRAME_S, Vec2::Y, Vec2::ZERO, Some(Vec2::ONE));
    liquid.draw(&TONES, None, &mut scene);
    for surface in odd_surfaces() {
        liquid.fill(&surface, MAX_PARTICLES, FillLevel::Medium, &mut Rng::new(1));
        for _ in 0..3 {
            liquid.advance(FRAME_S, Vec2::ONE, Vec2::X * 8.0, Some(surface.size_px()));
        }
        scene.begin(&surface, Colour::BLACK);
        liquid.draw(&TONES, None, &mut scene);
        assert!(liquid.positions().all(|place| place.max_element() < 320.0), "{surface:?}");
    }

    liquid.fill(&SURFACES[2], MAX_PARTICLES, FillLevel::Medium, &mut Rng::new(1));
    let mut fresh = filled(&SURFACES[2], MAX_PARTICLES);
    for _ in 0..30 {
        liquid.advance(FRAME_S, Vec2::Y, Vec2::ZERO, None);
        fresh.advance(FRAME_S, Vec2::Y, Vec2::ZERO, None);
    }
    assert!(liquid.positions().eq(fresh.positions()));
}

/// Holds a full tank for so many ticks, and checks that no drop is lost or leaves the grid.
fn hold(tank: &mut DropTank, surface: &Surface, accel_g: Vec3, ticks: u32) {
    for _ in 0..ticks {
        tank.feel(&Sample { accel_g, gyro_rad_s: None, dt_s: 0.02 });
        tank.step();
        assert_eq!(tank.lit().count(), tank.drops(), "{surface:?}");
        assert!(tank.lit().lit().all(|led| led.cmplt(surface.size).all()), "{surface:?}");
    }
}

#[test]
fn drops_settle_level_on_any_grid_after_a_shake() {
    for (width, height) in [(16, 16), (32, 8), (16, 8), (8, 16), (5, 5), (12, 7), (1, 16)] {
        let surface = Surface::new(width, height, Shape::Leds);
        let mut tank = DropTank::on(&surface, Rng::new(1));
        tank.fill(1.0);
        for direction in Direction::ALL {
            let down = direction.vector();
            let reading = Vec3::new(-down.x, down.y, 0.0);
            hold(&mut tank, &surface, reading * 2.5, 3);
            hold(&mut tank, &surface, reading, 200);
            let case = format!("{direction:?} on {width}x{height}");
            assert!(tank.is_settled(), "{case}");
            let lit = tank.lit();
            let depth = |led: UVec2| led.as_vec2().dot(down);
            let highest_drop = lit.lit().map(depth).fold(f32::MAX, f32::min);
            let gaps = pixels(&surface).filter(|&led| !lit.is_lit(led));
            let lowest_gap = gaps.map(depth).fold(f32::MIN, f32::max);
            // The surface curves up at the walls, by less than one LED.
            assert!(lowest_gap < highest_drop + 0.9, "{case}");
        }
    }
}

#[test]
fn any_grid_is_taken_and_filled_about_half() {
    let drops_on = |side| DropTank::on(&Surface::new(side, side, Shape::Leds), Rng::new(1)).drops();
    assert_eq!([0, 4, 8, 16, 1000].map(drops_on), [0, 7, 30, 128, 128]);
    for surface in odd_surfaces().into_iter().filter(|surface| surface.size.min_element() > 0) {
        let mut tank = DropTank::on(&surface, Rng::new(1));
        tank.fill(1.0);
        hold(&mut tank, &surface, Vec3::new(2.0, 2.0, 0.0), 10);
    }
}
