//! The painter against a full redraw, and its coverage against geometry.

use glam::{Vec2, vec2};
use proptest::{prelude::*, test_runner::RngSeed};
use tiltoy_paint::{
    Align, Colour, Font, HEIGHT, Oval, Painter, STRIP_WIDTH, Scene, Strip, WIDTH, render,
};

#[derive(Clone, Debug)]
struct Doodle {
    kind: u8,
    numbers: [f32; 6],
    colour: u16,
}

impl Doodle {
    fn draw(&self, scene: &mut Scene, shift: Vec2) {
        let [x, y, a, b, c, d] = self.numbers;
        let (at, colour) = (vec2(x, y) + shift, Colour(self.colour));
        let size = vec2(a, b).abs() * 0.3;
        match self.kind {
            0 => scene.oval(Oval::turned(at, size, Vec2::from_angle(c)), colour),
            1 => scene
                .oval(Oval::rounded_box(at, size * 3.0, c * 0.1).inset(d / 200.0, size), colour),
            2 => scene.polygon(&[at, vec2(a, b), vec2(c, d)], colour),
            3 => scene.text("Tiltoy 42 é", at, Font::Title, Align::Centre, colour),
            4 => scene.line(at, vec2(a, b), c * 0.02, colour),
            _ => {
                let one = scene.oval_outline(Oval::ellipse(at, size));
                let other = scene.polygon_outline(&[vec2(x, y), vec2(a, b), vec2(c, d)]);
                let both = scene.intersection(one, other);
                scene.fill(both, colour);
            }
        }
    }
}

fn doodles(number: impl Strategy<Value = f32>) -> impl Strategy<Value = Vec<Doodle>> {
    let doodle = (0..6u8, prop::array::uniform6(number), any::<u16>());
    prop::collection::vec(
        doodle.prop_map(|(kind, numbers, colour)| Doodle { kind, numbers, colour }),
        0..12,
    )
}

fn redraw(scene: &Scene) -> Vec<Colour> {
    let mut picture = vec![Colour::BLACK; WIDTH * HEIGHT];
    render(scene, &mut picture);
    picture
}

/// Sends what changed to `panel`, and returns how many pixels that was.
fn update(painter: &mut Painter, scene: &Scene, panel: &mut [Colour]) -> usize {
    let (mut strip, mut sent) = (Strip::new(), 0);
    for index in 0..WIDTH / STRIP_WIDTH {
        if !painter.is_stale(scene, index) {
            continue;
        }
        painter.paint(scene, index, &mut strip);
        for window in strip.windows() {
            for (n, bytes) in window.bytes.chunks(2).enumerate() {
                let (x, y) =
                    (window.x as usize + n % STRIP_WIDTH, window.y as usize + n / STRIP_WIDTH);
                panel[y * WIDTH + x] = Colour(u16::from_be_bytes([bytes[0], bytes[1]]));
                sent += 1;
            }
        }
    }
    sent
}

fn lit_area(scene: &Scene) -> f32 {
    redraw(scene).iter().map(|colour| f32::from(colour.0 >> 5 & 63) / 63.0).sum()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn changed_windows_add_up_to_a_full_redraw(
        doodles in doodles(-40.0..360.0f32),
        moves in prop::collection::vec((0..12usize, -6.0..6.0f32, -6.0..6.0f32), 6),
    ) {
        let (mut scene, mut painter) = (Scene::new(), Painter::new());
        let mut panel = vec![Colour(0x1234); WIDTH * HEIGHT];
        for (moved, dx, dy) in moves {
            scene.clear(Colour(moved as u16 / 10));
if moved % 3 > 0 {
let bands = [(90, Colour::WHITE), (110, Colour(0x0FF0)), (190, Colour(moved as u16 / 8))];
scene.field(bands, |x, y| (64.0 * (vec2(x as f32, y as f32).distance(vec2(dx, 9.0)) - 12.0 + dy * 0.1)) as u8);
}
            for (index, doodle) in doodles.iter().enumerate() {
                doodle.draw(&mut scene, if index == moved { vec2(dx, dy) } else { Vec2::ZERO });
            }
            update(&mut painter, &scene, &mut panel);
            prop_assert!(panel == redraw(&scene));
            prop_assert_eq!(update(&mut painter, &scene, &mut panel), 0);
        }
    }

    #[test]
    fn absurd_numbers_draw_the_same_both_ways(doodles in doodles(prop_oneof![prop::num::f32::ANY, -2000.0..2000.0f32])) {
        let mut scene = Scene::new();
        doodles.iter().for_each(|doodle| doodle.draw(&mut scene, Vec2::ZERO));
        let mut panel = vec![Colour::WHITE; WIDTH * HEIGHT];
        update(&mut Painter::new(), &scene, &mut panel);
        prop_assert!(panel == redraw(&scene));
    }

    #[test]
    fn an_ellipse_covers_its_area(x in 100.0..200.0f32, a in 5.0..60.0f32, b in 5.0..60.0f32, angle in 0.0..3.2f32) {
        let mut scene = Scene::new();
        scene.oval(Oval::turned(vec2(x, 120.3), vec2(a, b), Vec2::from_angle(angle)), Colour::WHITE);
        let ratio = lit_area(&scene) / (std::f32::consts::PI * a * b);
        prop_assert!((0.94..1.02).contains(&ratio), "{ratio}");
    }

    #[test]
    fn a_box_covers_its_area_at_any_fraction(x in 100.0..108.0f32, y in 100.0..104.0f32) {
        let mut scene = Scene::new();
        scene.polygon(&[vec2(x, y), vec2(x + 20.5, y), vec2(x + 20.5, y + 10.5), vec2(x, y + 10.5)], Colour::WHITE);
        prop_assert!((lit_area(&scene) - 20.5 * 10.5).abs() < 1.5);
    }
}

#[test]
fn a_moving_ball_sends_its_edge_only() {
    let (mut scene, mut painter) = (Scene::new(), Painter::new());
    let mut panel = vec![Colour::BLACK; WIDTH * HEIGHT];
    let sent = [160.0, 161.0].map(|x| {
        scene.clear(Colour::BLACK);
        scene.oval(Oval::circle(vec2(x, 120.0), 100.0), Colour::WHITE);
        update(&mut painter, &scene, &mut panel)
    });
    assert_eq!(sent[0], WIDTH * HEIGHT);
    assert!(sent[1] < 31_416 / 5, "{sent:?}");
}

#[test]
fn mixing_moves_each_channel_alone() {
    let (from, to) = (Colour::hex(0xF8_00_80), Colour::hex(0x00_FC_80));
    assert_eq!([0.0, 1.0].map(|share| from.mix(to, share)), [from, to]);
    assert_eq!(from.mix(to, 0.5), Colour::hex(0x78_7C_80));
}

#[test]
fn a_full_scene_says_so() {
    let mut scene = Scene::new();
    (0..1000).for_each(|_| scene.oval(Oval::circle(vec2(9.0, 9.0), 3.0), Colour::WHITE));
    assert!(scene.overflowed());
}
