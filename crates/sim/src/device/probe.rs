//! What the simulator notes down while the toy runs.

use std::collections::VecDeque;

use tiltoy_chips::{Circuit, Nanos, Picture};
use tiltoy_companion::Kind;
use tiltoy_console::{Radio, State};
use tiltoy_paint::{Colour, HEIGHT, Scene, render};

use crate::{BallView, FrameTimes, invariants::Invariants, observation::CompanionView};

#[derive(Default)]
pub struct Probe {
    pub state: State,
    pub companion: CompanionView,
    pub frames: FrameTimes,
    pub invariants: Invariants,
    pub typed: VecDeque<u8>,
    pub printed: Vec<u8>,
    pub radio: Option<Box<dyn Radio>>,
    pub wants_reboot: bool,
    /// While set, each frame is also drawn whole, and held against the panel once it has arrived.
    pub is_auditing: bool,
    pub wrong_pixels: Option<usize>,
    /// Unless this is set, the panel is photographed as each frame's last byte arrives.
    pub is_unwatched: bool,
    pub last_whole_frame: Option<(Nanos, Picture)>,
    frames_on_the_way: VecDeque<Option<Vec<Colour>>>,
}

impl Probe {
    /// A toy that wakes only to look at its cell counts as still asleep.
    pub fn boot(&mut self, now: Nanos, from_deep_sleep: bool) {
        self.state = if from_deep_sleep { State::DeepSleep } else { State::Boot };
        self.wants_reboot = false;
        self.frames.pause();
        self.frames_on_the_way.clear();
        self.invariants.boot(now);
    }

    pub fn fall_asleep(&mut self) {
        self.state = State::DeepSleep;
        self.companion.backlight = 0;
        self.invariants.stop();
    }

    pub fn watch_matrix(&mut self, now: Nanos, toy: &tiltoy_matrix::Toy) {
        self.state = toy.state();
        self.invariants.watch_matrix(now, toy);
        self.count_frame(now);
    }

    pub fn watch_companion(
        &mut self,
        circuit: &Circuit,
        toy: &tiltoy_companion::Toy,
        scene: Option<&Scene>,
    ) {
        // It has booted once it shows a picture, and is asleep once it tells the processor so.
        let is_booting = matches!(self.state, State::Boot | State::DeepSleep) && scene.is_none();
        if !is_booting && toy.state() != State::DeepSleep {
            self.state = toy.state();
        }
        if self.state == State::Idle {
            self.frames.pause();
        }
        self.invariants.watch_companion(circuit, toy, scene);
        let mut balls = std::mem::take(&mut self.companion.balls);
        balls.clear();
        balls.extend(toy.balls().map(|(ball, kind)| BallView {
            x: ball.position.x,
            y: ball.position.y,
            r: ball.radius,
            colour: kind.colour_name(),
            bomb: matches!(kind, Kind::Bomb { .. }),
            fuse: if let Kind::Bomb { fuse_s, .. } = kind { fuse_s } else { None },
        }));
        let game = toy.game();
        self.companion = CompanionView {
            mode: toy.mode().name(),
            score: toy.score(),
            record: toy.saved().record,
            expression: toy.expression().name(),
            balls,
            time_left: game.time_left_s(),
            next: Kind::Plain(game.next()).colour_name(),
            dealt: game.dealt(),
            backlight: toy.backlight_percent(),
        };
        if let (Some(scene), Some(panel)) = (scene, circuit.wiring().panel()) {
            self.frames_on_the_way.push_back(self.is_auditing.then(|| {
                let mut redraw = vec![Colour::BLACK; usize::from(panel.kind.size().0) * HEIGHT];
                render(scene, &mut redraw);
                redraw
            }));
        }
    }

    pub fn frame_sent(&mut self, circuit: &mut Circuit) {
        circuit.frame_sent();
        self.count_frame(circuit.now());
        let picture = if self.is_unwatched { None } else { circuit.picture() };
        self.last_whole_frame = picture.map(|picture| (circuit.now(), picture));
        self.wrong_pixels = self.frames_on_the_way.pop_front().flatten().and_then(|redraw| {
            let picture = circuit.picture()?;
            let pairs = picture.pixels.iter().zip(redraw).enumerate();
            Some(
                pairs
                    .filter(|&(index, (&shown, drawn))| {
                        shown != drawn.0 && is_behind_glass(index, picture.width)
                    })
                    .count(),
            )
        });
    }

    fn count_frame(&mut self, now: Nanos) {
        match self.state {
            State::Boot | State::Idle | State::DeepSleep => self.frames.pause(),
            _ => self.frames.frame(now),
        }
    }
}

/// Round panels have no corners.
fn is_behind_glass(index: usize, width: usize) -> bool {
    const RADIUS: usize = HEIGHT / 2;
    let [x, y] = [index % width % HEIGHT, index / width].map(|place| place.abs_diff(RADIUS));
    width != 2 * HEIGHT || x * x + y * y < (RADIUS - 1).pow(2)
}
