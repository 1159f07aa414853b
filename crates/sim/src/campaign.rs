//! Random scenarios: faults, motion, touch and commands, all from one seed.
//!
//! Each is plain scenario text, so one that fails repeats under `tiltoy run`. The simulator checks
//! its invariants throughout, and each ends by asking that the toy has healed.

use std::fmt::Write;

use tiltoy_base::Rng;
use tiltoy_board::Board;
use tiltoy_chips::Fault;
use tiltoy_console::Mode;
use tiltoy_wiring::{Toy, Wiring};

use crate::scenario::only_mode;

/// The toy has this long after the last fault to heal.
const HEALING_S: f32 = 3.0;
const COMMANDS: [&str; 14] = [
    "status",
    "mode game",
    "mode sandbox",
    "mode eyes",
    "mode liquid",
    "set balls 150",
    "set balls 7",
    "set brightness 40",
    "set eyes pink",
    "set size small",
    "shake 6",
    "tilt 1 -1",
    "touch 100 100 300",
    "no such command",
];

/// The text of one scenario of about this length, on a built-in board; `None` for another name.
pub fn scenario(board: &str, seed: u64, seconds: f32) -> Option<String> {
    let wiring = Board::parse(Board::builtin_text(board)?).ok()?.wiring;
    let mut author = Author { rng: Rng::new(seed), text: String::new(), wiring };
    author.head(board, seed);
    let (mut t, mut calm_from) = (0.0, 0.0_f32);
    while t < seconds {
        calm_from = calm_from.max(t + author.step(t));
        // Now and then it is left alone for long enough to go idle.
        t += if author.rng.chance(0.01) {
            author.rng.between(25.0, 150.0)
        } else {
            author.rng.between(0.0, 1.5)
        };
    }
    author.tail(calm_from);
    Some(author.text)
}

struct Author {
    rng: Rng,
    text: String,
    wiring: Wiring,
}

impl Author {
    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.rng.below(choices.len() as u32) as usize]
    }

    fn at(&mut self, t: f32, step: &str) {
        writeln!(self.text, "\n[[at]]\nt = {t:.3}\n{step}").expect("a String takes any text");
    }

    fn head(&mut self, board: &str, seed: u64) {
        let any_mode = self.pick(Mode::ALL);
        let mode = only_mode(&self.wiring).unwrap_or(any_mode);
        let imu_id = self.pick(&[0xD1, 0xD3, 0x68, 0x70, 0x72, 0x98, 0x05]);
        let (floats, readable, erase_ms) =
            (self.rng.chance(0.3), self.rng.chance(0.7), self.pick(&[45, 400]));
        self.text = format!(
            "board = \"{board}\"\nmode = \"{mode}\"\nseed = {seed}\n\n[parts]\nimu_id = {imu_id:#04X}\nimu_address_floats = {floats}\n\
             panel_readable = {readable}\nflash_erase_ms = {erase_ms}\n"
        );
    }

    /// Writes one step, and returns how long it lasts.
    fn step(&mut self, t: f32) -> f32 {
        let span = self.rng.between(0.02, 3.0);
        let has_touch = self.wiring.panel().is_some_and(|panel| panel.touch.is_some());
        let mut between = |low, high| self.rng.between(low, high);
        let up = [
            between(-1.0, 1.0),
            between(-1.0, 1.0),
            between(0.01, 1.0) * between(-1.0, 1.0).signum(),
        ];
        let [from, to] =
            [(); 2].map(|()| [between(0.0, 319.0).round(), between(0.0, 239.0).round()]);
        let size = between(0.0, 1.0);
        let step = match self.rng.below(20) {
            0..4 => format!("up = {up:.2?}\nfor = {span:.2}"),
            4..6 => format!("shake = {:.1}\nfor = {span:.2}", 8.0 * size),
            6 => format!("spin = {:.0}\nfor = {span:.2}", 2000.0 * size - 1000.0),
            7..11 if has_touch => format!("touch = {from:?}"),
            11..13 if has_touch => {
                format!("touch = {from:?}\nto = {to:?}\nfor = {:.2}", span / 3.0)
            }
            13 => format!("console = \"{}\"", self.pick(&COMMANDS)),
            14 if size < 0.1 => {
                self.at(t + 4.0 * span, "battery = 3.9");
                self.at(t, "battery = 3.3");
                return 4.0 * span;
            }
            _ => match self.pick(&Fault::ALL) {
                fault if fault.is_lasting() => {
                    format!("fault = {}\nfor = {span:.2}", serde_json::json!(fault))
                }
                fault => format!("fault = {}", serde_json::json!(fault)),
            },
        };
        self.at(t, &step);
        span
    }

    /// A toy that an empty cell put to sleep cannot heal until it is switched on again, so the last
    /// fault comes after a restart.
    fn tail(&mut self, t: f32) {
        self.at(t, "fault = \"power-cut\"");
        let (fault, span) = (self.pick(&Fault::ALL), self.rng.between(0.02, 3.0));
        let begins = t + self.rng.between(0.0, 3.0);
        self.at(begins, &format!("fault = {}\nfor = {span:.2}", serde_json::json!(fault)));
        let healed = begins + HEALING_S + if fault.is_lasting() { span } else { 0.0 };
        let picture =
            if self.wiring.toy() == Toy::Matrix { "lit = 30" } else { "wrong_pixels = 0" };
        self.at(healed, &format!("console = \"status\"\nexpect = {{ {picture} }}"));
        self.at(healed + 0.3, "expect = { console = '\"imu\":\"ok\"' }");
        self.at(healed + 0.3, "expect = { console = { not = \"fault\" } }");
    }
}
