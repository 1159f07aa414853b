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
    /// Time whose samples were lost, which the next sample makes up for.
    gap_s: f32,
}

impl Stream {
    pub fn new(link: Link, mode: Mode, now: Micros) -> Self {
        let next_verify = now + VERIFY_EVERY;
        Self { link, mode, proven: false, last_sign_of_life: now, next_verify, gap_s: 0.0 }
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
        if queued > MAX_SAMPLES {
            // After a stall they are stale, slow to fetch, and out of step if the FIFO overflowed.
            self.last_sign_of_life = now;
            return link.run_at_once(bus, sensor.flush).await;
        } else if wanted > 0 {
            self.fetch(bus, clock, mounting, wanted, samples).await?;
        } else if queued > 0 {
            self.last_sign_of_life = now;
        }
        if now - self.last_sign_of_life > PATIENCE { Err(Failed) } else { Ok(()) }
    }

    fn frame_words(&self) -> usize {
        if self.mode == Mode::Motion { 6 } else { 3 }
    }

    async fn fetch(
        &mut self,
        bus: &mut impl I2c,
        clock: &impl Clock,
        mounting: Mounting,
        frames: usize,
        samples: &mut VecView<Sample>,
    ) -> Result<(), Failed> {
        let (link, sensor) = (self.link, self.link.sensor);
        let (mut opening, rest) = sensor.fifo.open.split_at(sensor.fifo.open.len().min(1));
        link.run(bus, &mut opening).await?;
        let opened = clock.now();
        link.run_at_once(bus, rest).await?;

        let mut buffer = [[0; 2]; READ_WORDS];
        let mut words_left = frames * self.frame_words();
        while words_left > 0 {
            let words = &mut buffer[..words_left.min(READ_WORDS)];
            words_left -= words.len();
            link.read(bus, sensor.fifo.data_register, words.as_flattened_mut()).await?;
            for frame in words.chunks_exact(self.frame_words()) {
                let (accel, gyro) = sensor.fifo.decode(frame);
                if accel == [0; 3] || accel == END_MARKS {
                    continue;
                }
                let turned =
                    |counts| Vec3::from(mounting.to_picture(counts).map(|n: i32| n as f32));
                let sample = Sample {
                    accel_g: turned(accel) * G_PER_COUNT,
                    gyro_rad_s: gyro.map(|gyro| turned(gyro) * sensor.rad_s_per_count),
                    dt_s: sensor.setting(self.mode).period_s + core::mem::take(&mut self.gap_s),
                };
                samples.push(sample).ok();
                (self.proven, self.last_sign_of_life) = (true, opened);
            }
        }

        if !sensor.fifo.close.is_empty() {
            link.run_at_once(bus, sensor.fifo.close).await?;
            self.gap_s += (clock.now() - opened).as_secs_f32();
        }
        Ok(())
    }
}
