//! The calibration screen: three targets to solve from, and a fourth to prove the answer.

use glam::{Vec2, vec2};
use tiltoy_paint::{Align, Font, Oval, Scene};

use super::{Calibration, Stroke};
use crate::ui::{SCREEN, theme};

const TARGETS: [Vec2; 4] =
    [vec2(32.0, 32.0), vec2(288.0, 32.0), vec2(288.0, 208.0), vec2(32.0, 208.0)];
/// How far from the fourth target the solved map may put its press: about 3 mm (taste).
const TOLERANCE_PX: f32 = 20.0;
/// Left alone, it gives up and changes nothing (taste).
const PATIENCE_S: f32 = 15.0;

pub enum Progress {
    Waiting,
    Solved(Calibration),
    Abandoned,
}

#[derive(Default)]
pub struct Calibrator {
    raw: heapless::Vec<Vec2, 4>,
    /// The sum and number of this press's readings.
    press: (Vec2, f32),
    waited_s: f32,
    missed: bool,
}

impl Calibrator {
    /// Takes the finger's stroke, and the raw reading behind it if there is a good one.
    pub fn update(&mut self, dt_s: f32, stroke: Stroke, raw: Option<Vec2>) -> Progress {
        self.waited_s += dt_s;
        let (sum, count) = core::mem::take(&mut self.press);
        match (stroke, raw) {
            (Stroke::Press(_) | Stroke::Hold(_), Some(raw)) => {
                self.press = (sum + raw, count + 1.0)
            }
            (Stroke::Hold(_), None) => self.press = (sum, count),
            (Stroke::Release { .. }, _) if count > 0.0 => return self.record(sum / count),
            _ => {}
        }
        if self.waited_s > PATIENCE_S { Progress::Abandoned } else { Progress::Waiting }
    }

    fn record(&mut self, raw: Vec2) -> Progress {
        self.waited_s = 0.0;
        let &[first, second, third] = self.raw.as_slice() else {
            self.raw.extend([raw]);
            return Progress::Waiting;
        };
        self.raw.clear();
        self.missed = true;
        Calibration::through([first, second, third], [TARGETS[0], TARGETS[1], TARGETS[2]])
            .filter(|solved| solved.pixel(raw).distance(TARGETS[3]) < TOLERANCE_PX)
            .map_or(Progress::Waiting, Progress::Solved)
    }

    pub fn draw(&self, scene: &mut Scene) {
        let done = self.raw.len();
        let ring = if self.press.1 > 0.0 { theme::GOOD } else { theme::ACCENT };
        for (radius, colour) in [(18.0, ring), (13.0, theme::BACKGROUND), (4.0, theme::TEXT)] {
            scene.oval(Oval::circle(TARGETS[done], radius), colour);
        }
        let middle = SCREEN * 0.5;
        let ask =
            if self.missed && done == 0 { "One was off. Once more" } else { "Press the target" };
        scene.text(ask, middle - vec2(0.0, 16.0), Font::Body, Align::Centre, theme::TEXT);
        for step in 0..TARGETS.len() {
            let colour = if step < done { theme::GOOD } else { theme::RAISED };
            scene.oval(Oval::circle(middle + vec2(step as f32 * 18.0 - 27.0, 12.0), 5.0), colour);
        }
        scene.text(
            "or wait to cancel",
            middle + vec2(0.0, 36.0),
            Font::Small,
            Align::Centre,
            theme::QUIET,
        );
    }
}
