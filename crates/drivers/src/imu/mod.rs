//! One supervisor over the three motion sensors.
//!
//! It finds whichever is there, sets it up, drains its FIFO, and starts over when it fails. It
//! never waits for the sensor: a poll does what is due and returns, so no fault can cost a frame.

mod bmi160;
mod event;
mod link;
mod mpu6050;
mod qmi8658;
mod sensor;
mod stream;

use embedded_hal_async::i2c::I2c;
pub use event::Event;
use heapless::VecView;
use link::{Failed, Link};
use sensor::Script;
use stream::Stream;
use tiltoy_base::{Clock, Micros, Sample};
use tiltoy_wiring::ImuWiring;

use crate::after;

/// The most samples that a poll gives: 200 ms of [`Mode::Motion`], and what the smallest FIFO
/// safely holds. A longer backlog gives way to one reading of the accelerometer.
pub const MAX_SAMPLES: usize = 40;

/// From the matrix's description.
const RETRY: Micros = Micros::secs(2);
/// At boot and after a loss, a few tries come sooner: a sensor is deaf for up to 100 ms after
/// power comes, and most losses are glitches.
const QUICK_RETRY: Micros = Micros::millis(55);
const QUICK_RETRIES: u8 = 4;

/// What the sensor measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Accelerometer and gyro, at 200 Hz (224 Hz on the QMI8658).
    Motion,
    /// The accelerometer alone, at 100 Hz (125 Hz on the QMI8658), for a fraction of the current.
    Tilt,
}

enum State {
    Searching,
    /// Running a script: the reset if there is no mode, or else the way into that mode.
    SettingUp(Link, Option<Mode>, Script),
    Streaming(Stream),
}

/// The motion sensor, whichever it is and whether or not it is there.
pub struct Imu<I> {
    bus: I,
    wiring: ImuWiring,
    mode: Mode,
    state: State,
    due: Micros,
    quick_retries: u8,
    last_event: Option<Event>,
}

impl<I: I2c> Imu<I> {
    /// Starts looking for a sensor at the first poll.
    pub fn new(bus: I, wiring: &ImuWiring, mode: Mode) -> Self {
        Self {
            bus,
            wiring: *wiring,
            mode,
            state: State::Searching,
            due: Micros::ZERO,
            quick_retries: QUICK_RETRIES,
            last_event: None,
        }
    }

    /// Changes mode over the next polls. Samples pause for 35 to 165 ms.
    pub fn set_mode(&mut self, mode: Mode) {
        self.mode = mode;
    }

    /// The last event, which says how things stand; `None` early in boot.
    pub fn status(&self) -> Option<Event> {
        self.last_event
    }

    /// Whether a sensor is giving samples; `None` early in boot.
    pub fn is_working(&self) -> Option<bool> {
        self.last_event.map(|event| matches!(event, Event::Found { .. }))
    }

    /// Appends the new samples, oldest first and in the picture's axes, or takes the next step
    /// towards having some. Returns an event only if it differs from the last.
    pub async fn poll(
        &mut self,
        clock: &impl Clock,
        samples: &mut VecView<Sample>,
    ) -> Option<Event> {
        if clock.now() < self.due {
            return None;
        }
        let event = match self.advance(clock, samples).await {
            Ok(event) => event,
            Err(stranger) => self.start_over(clock, stranger),
        };
        event.filter(|&event| self.last_event.replace(event) != Some(event))
    }

    /// Leaves the sensor at its least current, before deep sleep. A later poll starts afresh.
    pub async fn suspend(&mut self, clock: &impl Clock) {
        if let State::SettingUp(..) = core::mem::replace(&mut self.state, State::Searching) {
            clock.wait_until(self.due).await;
        }
        // A second try gets past a bus that the first has cleared.
        for _ in 0..2 {
            if let Ok(link) = Link::find(&mut self.bus, self.wiring.part).await
                && link.run_at_once(&mut self.bus, link.sensor.suspend).await.is_ok()
            {
                break;
            }
        }
        self.due = after(clock, QUICK_RETRY);
    }

    /// An error means starting over, and may name a stranger on the bus.
    async fn advance(
        &mut self,
        clock: &impl Clock,
        samples: &mut VecView<Sample>,
    ) -> Result<Option<Event>, Option<Event>> {
        let bus = &mut self.bus;
        let enter =
            |link: Link, mode| State::SettingUp(link, Some(mode), link.sensor.setting(mode).enter);
        loop {
            self.state = match &mut self.state {
                State::Searching => {
                    let link = Link::find(bus, self.wiring.part).await?;
                    State::SettingUp(link, None, link.sensor.reset)
                }
                State::SettingUp(link, mode, script) => match (link.run(bus, script).await?, *mode)
                {
                    (Some(wait), _) => {
                        self.due = after(clock, wait);
                        return Ok(None);
                    }
                    (None, None) => enter(*link, self.mode),
                    (None, Some(mode)) => {
                        link.run_at_once(bus, link.sensor.verify).await?;
                        link.run_at_once(bus, link.sensor.flush).await?;
                        State::Streaming(Stream::new(*link, mode, clock.now()))
                    }
                },
                State::Streaming(stream) if stream.mode != self.mode => {
                    enter(stream.link, self.mode)
                }
                State::Streaming(stream) => {
                    stream.drain(bus, clock, self.wiring.mounting, samples).await?;
                    if !stream.proven {
                        return Ok(None);
                    }
                    self.quick_retries = QUICK_RETRIES;
                    let Link { sensor, address, id } = stream.link;
                    return Ok(Some(Event::Found { part: sensor.part, address, id }));
                }
            };
        }
    }

    fn start_over(&mut self, clock: &impl Clock, stranger: Option<Event>) -> Option<Event> {
        let patient = self.quick_retries > 0;
        self.quick_retries = self.quick_retries.saturating_sub(1);
        self.state = State::Searching;
        self.due = clock.now() + if patient { QUICK_RETRY } else { RETRY };
        match self.last_event {
            Some(Event::Found { part, .. }) => Some(Event::Lost(part)),
            _ if patient => None,
            None => {
                stranger.or(Some(Event::Missing { sda: self.wiring.sda, scl: self.wiring.scl }))
            }
            Some(_) => stranger,
        }
    }
}

impl From<Failed> for Option<Event> {
    fn from(_: Failed) -> Self {
        None
    }
}
