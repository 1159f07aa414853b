//! The face's hello at power-on. The app plays on behind it, and shows as soon as it is used.

use glam::vec2;
use tiltoy_apps::{Context, Frame, widgets::theme};
use tiltoy_core::{Rng, Shape, Surface};
use tiltoy_face::{Expression, Face, Layout};
use tiltoy_paint::{Align, Font, Scene};

/// It wakes at the first time, and has gone by the second. By taste, like the rest.
const WAKES_AT_S: f32 = 0.35;
const LASTS_S: f32 = 1.8;
/// The first frame comes long after the boot, and counts as no more than this.
const LONGEST_FRAME_S: f32 = 0.05;
/// As shares of the glass's height: the middle of the face, and of the word.
const FACE_AT: f32 = 0.4;
const WORD_AT: f32 = 0.78;
/// The eyes' height, as a share of the glass's shorter side.
const EYE_SHARE: f32 = 0.3;

pub struct Greeting {
    /// Not the toy's own, whose mood is the app's.
    face: Face,
    age_s: f32,
}

impl Greeting {
    pub fn new(seed: u64) -> Self {
        Self { face: Face::new(Rng::new(seed)), age_s: 0.0 }
    }

    /// Returns whether it has ended.
    #[cold]
    pub fn update(&mut self, frame: &Frame) -> bool {
        let dt_s = frame.dt_s.min(LONGEST_FRAME_S);
        self.age_s += dt_s;
        let is_awake = self.age_s >= WAKES_AT_S;
        self.face.show(Some(if is_awake { Expression::Happy } else { Expression::Sleepy }));
        self.face.update(dt_s, &frame.motion);
        self.age_s >= LASTS_S
    }

    #[cold]
    pub fn draw(&self, surface: &Surface, context: &Context, scene: &mut Scene) {
        let colour = context.settings().eye_colour();
        if surface.shape == Shape::RoundPair {
            return self.face.draw(scene, &Layout::filling(surface), colour);
        }
        let size = context.hud.size;
        let layout = Layout::face_at(size * vec2(0.5, FACE_AT), size.min_element() * EYE_SHARE);
        self.face.draw(scene, &layout, colour);
        if self.age_s >= WAKES_AT_S {
            let at = (size * vec2(0.5, WORD_AT)).round();
            scene.text("Hello!", at, Font::Title, Align::Centre, theme::TEXT);
        }
    }
}
