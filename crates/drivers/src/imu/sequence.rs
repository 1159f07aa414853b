//! Lists of register writes, checks and waits, run a piece at a time so that no frame waits long.

use embedded_hal_async::i2c::I2c;
use tiltoy_core::{Clock, Micros};

use super::{Failure, link::Link};
use crate::pause;

/// A handshake is waited for in place for this long. A QMI8658 usually takes 1 to 2 ms.
const HANDSHAKE_WAIT: Micros = Micros::millis(3);
const LOOK_EVERY: Micros = Micros(200);
/// A late one is looked at once in each poll, for as long as lewisxhe/SensorLib allows.
const HANDSHAKE_TIMEOUT: Micros = Micros::secs(1);

/// One line of a sequence.
#[derive(Clone, Copy)]
pub enum Step {
    /// A register and its value.
    Write(u8, u8),
    Wait(Micros),
    /// A register and what it must read.
    Expect(u8, u8),
    /// A handshake: a bit of a register must come to be set, or clear.
    Await {
        register: u8,
        bit: u8,
        set: bool,
    },
}

pub type Sequence = &'static [Step];

/// How far a sequence got.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    Done,
    /// Go on after this long.
    Paused(Micros),
}

/// Scripts that are being run, one after the other.
pub struct Runner {
    steps: Sequence,
    then: Sequence,
    /// When the handshake in hand was first found to be late.
    late_since: Option<Micros>,
}

impl Runner {
    pub fn new(steps: Sequence) -> Self {
        Self { steps, then: &[], late_since: None }
    }

    pub fn followed_by(self, then: Sequence) -> Self {
        Self { then, ..self }
    }

    /// Runs to the end, or up to a wait or a late handshake.
    pub async fn advance(
        &mut self,
        link: Link,
        bus: &mut impl I2c,
        clock: &impl Clock,
    ) -> Result<Progress, Failure> {
        loop {
            if self.steps.is_empty() {
                self.steps = core::mem::take(&mut self.then);
            }
            let Some((&step, rest)) = self.steps.split_first() else { return Ok(Progress::Done) };
            match step {
                Step::Write(register, value) => link.write(bus, register, value).await?,
                Step::Expect(register, _) if link.misread_register() == Some(register) => {}
                Step::Expect(register, value) => {
                    if link.read_byte(bus, register).await? != value {
                        return Err(Failure::WrongValue(register));
                    }
                }
                Step::Wait(span) => {
                    self.steps = rest;
                    return Ok(Progress::Paused(span));
                }
                Step::Await { register, bit, set } => {
                    let is_done =
                        async || Ok((link.read_byte(bus, register).await? & bit != 0) == set);
                    if !self.await_handshake(clock, is_done).await? {
                        return Ok(Progress::Paused(Micros::ZERO));
                    }
                }
            }
            self.steps = rest;
        }
    }

    /// False if the handshake is late, but may yet come.
    async fn await_handshake(
        &mut self,
        clock: &impl Clock,
        mut is_done: impl AsyncFnMut() -> Result<bool, Failure>,
    ) -> Result<bool, Failure> {
        let began = self.late_since.take().unwrap_or(clock.now());
        while !is_done().await? {
            let waited = clock.now() - began;
            if waited > HANDSHAKE_TIMEOUT {
                return Err(Failure::NoHandshake);
            }
            if waited > HANDSHAKE_WAIT {
                self.late_since = Some(began);
                return Ok(false);
            }
            pause(clock, LOOK_EVERY).await;
        }
        Ok(true)
    }
}

/// Runs a sequence that has no handshake, and no wait but as its last step.
pub async fn run_at_once(
    sequence: Sequence,
    link: Link,
    bus: &mut impl I2c,
    clock: &impl Clock,
) -> Result<(), Failure> {
    Runner::new(sequence).advance(link, bus, clock).await.map(drop)
}
