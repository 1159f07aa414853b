//! Draining the FIFO of a sensor that has been set up.

use embedded_hal_async::i2c::I2c;
use glam::Vec3;
use heapless::VecView;
use tiltoy_base::{Clock, Micros, Sample};
use tiltoy_wiring::Mounting;

use super::{
    MAX_SAMPLES, Mode,
    link::{Failed, Link},
    sensor::G_PER_COUNT,
};

/// A sensor that gives nothing but zeros for this long has been reset, or has died.
const PATIENCE: Micros = Micros::millis(150);
const VERIFY_EVERY: Micros = Micros::secs(1);
/// The words of one read: whole frames in either mode, and a tenth of a second of [`Mode::Tilt`].
const READ_WORDS: usize = 48;
/// What a BMI160 reads past the end of its FIFO, as after a reset between two transfers.
const END_MARKS: [i32; 3] = [0x80; 3];

pub struct Stream {
    pub link: Link,
    pub mode: Mode,
    /// Whether any sample has come.
    pub proven: bool,
    last_sign_of_life: Micros,
    next_verify: Micros,
    last_drain: Micros,
    /// Time that no sample has covered yet, for a sensor that drops samples while it is read.
    uncovered_s: f32,
}

impl Stream {
    pub fn new(link: Link, mode: Mode, now: Micros) -> Self {
        let next_verify = now + VERIFY_EVERY;
        Self {
            link,
            mode,
            proven: false,
            last_sign_of_life: now,
            next_verify,
            last_drain: now,
            uncovered_s: 0.0,
        }
    }

    pub async fn drain(
        &mut self,
        bus: &mut impl I2c,
        clock: &impl Clock,
        mounting: Mounting,
        samples: &mut VecView<Sample>,
    ) -> Result<(), Failed> {
        let (link, sensor, now) = (self.link, self.link.sensor, clock.now());
        if now >= self.next_verify {
            self.next_verify = now + VERIFY_EVERY;
            link.run_at_once(bus, sensor.verify).await?;
        }
        let mut level = [0; 2];
        link.read(bus, sensor.fifo.level_register, &mut level).await?;
        let queued = usize::from((sensor.fifo.level)(level)) / (2 * self.frame_words());
        let wanted = queued.min(samples.capacity() - samples.len());
        let elapsed = now - core::mem::replace(&mut self.last_drain, now);
        if queued > MAX_SAMPLES {
            // After a stall they are stale, slow to fetch, and out of step if the FIFO overflowed.
            (self.last_sign_of_life, self.uncovered_s) = (now, 0.0);
            let mut newest = [[0; 2]; 3];
            link.read(bus, sensor.accel_register, newest.as_flattened_mut()).await?;
            if let Some(sample) = self.sample(&newest, mounting) {
                self.proven |=
                    samples.push(Sample { dt_s: elapsed.as_secs_f32(), ..sample }).is_ok();
            }
            return link.run_at_once(bus, sensor.flush).await;
        }
        let first_new = samples.len();
        if wanted > 0 {
            self.fetch(bus, mounting, wanted, samples).await?;
        }
        if samples.len() > first_new || wanted < queued {
            self.last_sign_of_life = now;
        }
        self.proven |= samples.len() > first_new;
        if !sensor.fifo.open.is_empty() {
            self.cover(elapsed, queued - wanted, &mut samples[first_new..]);
        }
        if now - self.last_sign_of_life > PATIENCE { Err(Failed) } else { Ok(()) }
    }

    /// Stretches the first new sample over any that were dropped, so that turns add up.
    fn cover(&mut self, elapsed: Micros, still_queued: usize, new: &mut [Sample]) {
        let period_s = self.link.sensor.setting(self.mode).period_s;
        self.uncovered_s =
            (self.uncovered_s + elapsed.as_secs_f32() - period_s * new.len() as f32).max(-period_s);
        let dropped_s = self.uncovered_s - period_s * (still_queued + 1) as f32;
        if let Some(first) = new.first_mut().filter(|_| dropped_s > 0.0) {
            first.dt_s += dropped_s;
            self.uncovered_s -= dropped_s;
        }
    }

    /// `None` for what a sensor gives when it has nothing to give.
    #[inline]
    fn sample(&self, frame: &[[u8; 2]], mounting: Mounting) -> Option<Sample> {
        let sensor = self.link.sensor;
        let (accel, gyro) = sensor.fifo.decode(frame);
        let turned = |counts| Vec3::from(mounting.to_picture(counts).map(|n: i32| n as f32));
        (accel != [0; 3] && accel != END_MARKS).then(|| Sample {
            accel_g: turned(accel) * G_PER_COUNT,
            gyro_rad_s: gyro.map(|gyro| turned(gyro) * sensor.rad_s_per_count),
            dt_s: sensor.setting(self.mode).period_s,
        })
    }

    fn frame_words(&self) -> usize {
        if self.mode == Mode::Motion { 6 } else { 3 }
    }

    async fn fetch(
        &self,
        bus: &mut impl I2c,
        mounting: Mounting,
        frames: usize,
        samples: &mut VecView<Sample>,
    ) -> Result<(), Failed> {
        let (link, sensor) = (self.link, self.link.sensor);
        link.run_at_once(bus, sensor.fifo.open).await?;
        let mut buffer = [[0; 2]; READ_WORDS];
        let mut words_left = frames * self.frame_words();
        while words_left > 0 {
            let words = &mut buffer[..words_left.min(READ_WORDS)];
            words_left -= words.len();
            link.read(bus, sensor.fifo.data_register, words.as_flattened_mut()).await?;
            for sample in words
                .chunks_exact(self.frame_words())
                .filter_map(|frame| self.sample(frame, mounting))
            {
                samples.push(sample).ok();
            }
        }
        link.run_at_once(bus, sensor.fifo.close).await
    }
}
