//! One toy in play. Whatever is done to it is also noted as the step that would do the same.

use std::rc::Rc;

use serde_json::{Value, json};
use tiltoy_chips::{Fault, FlashImage, MILLISECOND, Motion};
use tiltoy_console::Mode;
use tiltoy_recording::{Recording, limits};
use tiltoy_sim::{Action, Agenda, ScenarioFile, Simulator, Step, only_mode, seconds};
use tiltoy_wiring::{PanelKind, Wiring, partitions::SAVED};

use crate::{
    log::{Held, Log},
    message::{Input, MAX_BODY_BYTES, Outcome, Sensed},
    pixels::Shown,
};

/// A page that is slower than this sees slow motion, and never a backlog.
const MAX_ADVANCE_MS: u32 = 100;
/// What may wait at the console for a toy that is not reading.
const MAX_TYPED_BYTES: usize = 16 << 10;
const SAVED_BYTES: std::ops::Range<usize> = SAVED.offset as usize..SAVED.range().end as usize;

pub struct Toy {
    wiring: Wiring,
    simulator: Simulator,
    log: Log,
    shown: Shown,
    /// What the saved partition held at the start; empty if it was blank.
    first_saved: Vec<u8>,
}

impl Toy {
    pub fn new(head: ScenarioFile, wiring: Wiring, saved: &[u8]) -> Result<Self, String> {
        if !saved.is_empty() && saved.len() != SAVED_BYTES.len() {
            return Err(format!("saved data has {} bytes, not {}", saved.len(), SAVED.size));
        }
        let setup = head.begin(wiring.clone(), 1.0).map_err(|(_, problem)| problem)?.setup;
        let simulator = Simulator::new(setup, flash_with(saved));
        let (log, shown) = (Log::new(head), Shown::default());
        Ok(Self { wiring, simulator, log, shown, first_saved: saved.into() })
    }

    /// What the page needs to draw it and its controls.
    pub fn description(&self) -> Value {
        let panel = self.wiring.panel();
        let modes = if only_mode(&self.wiring).is_some() { &[] } else { Mode::ALL };
        json!({
            "size": panel.map_or((8, 8), |panel| panel.kind.size()),
            "shape": match panel.map(|panel| panel.kind) {
                Some(PanelKind::Ili9341) => "panel",
                Some(PanelKind::Gc9a01Pair) => "eyes",
                None => "leds",
            },
            "touch": panel.is_some_and(|panel| panel.touch.is_some()),
            "modes": modes.iter().map(|mode| mode.name()).collect::<Vec<_>>(),
            "faults": Fault::ALL.map(|fault| json!({ "name": fault, "lasting": fault.is_lasting() })),
            "percent_by_mv": percent_by_mv(),
            "max_file_bytes": MAX_BODY_BYTES,
        })
    }

    pub fn advance(&mut self, inputs: Vec<Input>, millis: u32) -> Outcome {
        let refused: Vec<_> =
            inputs.into_iter().filter_map(|input| self.take(input).err()).collect();
        let span = u64::from(millis.min(MAX_ADVANCE_MS)) * MILLISECOND;
        self.simulator.run_until(self.simulator.now() + span);

        let console = self.simulator.take_console();
        let simulator = &self.simulator;
        let (seen, picture, felt) = (simulator.peek(), simulator.picture(), simulator.felt());
        let (charge_mas, up) = (simulator.charge_mas(), simulator.up());
        let circuit = simulator.circuit();
        let frame = json!({
            "t": seen.t,
            "state": seen.state,
            "mode": seen.companion.as_ref().map(|companion| companion.mode),
            "leds": seen.leds,
            "intensity": seen.intensity,
            "backlight": picture.as_ref().map(|picture| picture.backlight),
            "up": up.to_array(),
            "accel_g": felt.map_or(up, |motion| motion.accel_g).to_array(),
            "frames": simulator.frames().count(),
            "bus_busy_s": seconds(circuit.spi_usage().busy),
            "charge_mas": charge_mas,
            "flash_writes": circuit.flash.writes,
            "console": console,
            "refused": refused,
        });
        let changes = picture.map(|picture| self.shown.update(picture.pixels, picture.width));
        Ok((frame, changes.unwrap_or_default()))
    }

    pub fn replay(&mut self, name: String, options: &toml::Table, bytes: &[u8]) -> Outcome {
        let parsed = options.clone().try_into().map_err(|error| format!("bad options: {error}"))?;
        let recording = Recording::parse(&name, bytes, &parsed)
            .and_then(|recording| recording.check_playable().map(|()| recording))
            .map_err(|error| error.to_string())?;
        let reply = json!({ "summary": recording.summary(), "notices": recording.notices() });
        self.log.note(&Step { recording: Some(name), ..self.step_now() }, options);
        self.simulator.act(Action::Replay(Rc::new(recording)));
        Ok((reply, Vec::new()))
    }

    pub fn saved(&self) -> Vec<u8> {
        self.simulator.circuit().flash.image.bytes()[SAVED_BYTES].into()
    }

    pub fn scenario(&self) -> Outcome {
        let (text, notice) = self.log.scenario(self.simulator.now())?;
        let flash = flash_with(&self.first_saved).map(|image| image.bytes().into());
        Ok((json!({ "text": text, "notice": notice }), flash.unwrap_or_default()))
    }

    fn take(&mut self, input: Input) -> Result<(), String> {
        let now = self.step_now();
        let lasting = |seconds| Step { span_s: Some(seconds), ..now.clone() };
        match input {
            Input::Turn { up, seconds } => self.perform(Step { up: Some(up), ..lasting(seconds) }),
            Input::Shake { g, seconds } => {
                self.perform(Step { shake: Some(g), ..lasting(seconds) })
            }
            Input::Spin { degrees_a_second, seconds } => {
                self.perform(Step { spin: Some(degrees_a_second), ..lasting(seconds) })
            }
            Input::Battery(volts) => self.perform(Step { battery: Some(volts), ..now }),
            Input::Console(_) if self.simulator.typed_backlog() > MAX_TYPED_BYTES => {
                Err("the toy is not reading its console".into())
            }
            Input::Console(line) => self.perform(Step { console: Some(line), ..now }),
            Input::Power(on) => self.perform(Step { power: Some(on), ..now }),
            Input::Fault(fault) if fault.is_lasting() => {
                let step = Step { fault: Some(fault), ..now };
                self.hold(Held::Fault(fault), &step, Action::Begin(fault))
            }
            Input::Fault(fault) => self.perform(Step { fault: Some(fault), ..now }),
            Input::Mend(fault) => self.release(Held::Fault(fault), Action::End(fault)),
            Input::Finger(Some(at)) => {
                let step = Step { touch: Some(at), ..now };
                self.hold(Held::Finger, &step, Action::Finger(Some(at.into())))
            }
            Input::Finger(None) => self.release(Held::Finger, Action::Finger(None)),
            Input::Sensed(sensed) => self.impose(sensed),
        }
    }

    /// Does a step whose actions all start now.
    fn perform(&mut self, step: Step) -> Result<(), String> {
        step.check(&self.wiring)?;
        self.log.note(&step, &toml::Table::new());
        let mut agenda = Agenda::default();
        agenda.add_step(&step);
        self.simulator.follow(&mut agenda, self.simulator.now());
        Ok(())
    }

    fn hold(&mut self, what: Held, step: &Step, action: Action) -> Result<(), String> {
        step.check(&self.wiring)?;
        self.log.hold(what, step);
        self.simulator.act(action);
        Ok(())
    }

    fn release(&mut self, what: Held, action: Action) -> Result<(), String> {
        self.log.release(what, self.simulator.now());
        self.simulator.act(action);
        Ok(())
    }

    fn impose(&mut self, sensed: Option<Sensed>) -> Result<(), String> {
        let motion = sensed.map(|Sensed { accel_g, gyro_rad_s }| Motion {
            accel_g: accel_g.into(),
            gyro_rad_s: gyro_rad_s.into(),
        });
        if let Some(Motion { accel_g, gyro_rad_s }) = motion {
            if !(accel_g.length() <= limits::ACCEL_G && gyro_rad_s.length() <= limits::GYRO_RAD_S) {
                return Err("that motion is more than any sensor reads".into());
            }
            self.log.stop(self.simulator.now(), "steps cannot hold a phone's own motion");
        }
        self.simulator.impose(motion);
        Ok(())
    }

    fn step_now(&self) -> Step {
        Step { t: seconds(self.simulator.now()), ..Step::default() }
    }
}

fn flash_with(saved: &[u8]) -> Option<FlashImage> {
    (!saved.is_empty()).then(|| {
        let mut image = FlashImage::blank();
        image.bytes_mut()[SAVED_BYTES].copy_from_slice(saved);
        image
    })
}

/// The toys' own curve, for every 10 mV from an empty cell to a full one.
fn percent_by_mv() -> std::collections::BTreeMap<u16, u8> {
    let percent = |mv| tiltoy_power::percent_at(f32::from(mv) * 1e-3).round() as u8;
    (3200..=4200).step_by(10).map(|mv| (mv, percent(mv))).collect()
}
