//! The buzzer. A PWM timer makes its tone, so that the processor only names each note.

use esp_hal::{
    gpio::{DriveMode, Level},
    ledc::{
        LSGlobalClkSource, Ledc, LowSpeed,
        channel::{self, Channel, ChannelHW, ChannelIFace},
        timer::{self, Timer, TimerIFace},
    },
    peripherals::LEDC,
};
use static_cell::StaticCell;
use tiltoy_board::Gpio;
use tiltoy_core::Tone;

use crate::{chip, pins};

/// The backlight has the first timer and channel.
const TIMER: timer::Number = timer::Number::Timer1;
const CHANNEL: channel::Number = channel::Number::Channel1;
const RESOLUTION: timer::config::Duty = timer::config::Duty::Duty10Bit;
const _: () = assert!(1 << RESOLUTION as u16 == Tone::PERIOD);
/// A timer must run for its channel to be set up. Any pitch will do.
const FIRST_HZ: u16 = 1000;

pub struct Buzzer {
    pub gpio: Gpio,
    /// The channel keeps a second handle on this timer borrowed, and so cannot change its pitch.
    timer: Timer<'static, LowSpeed>,
    channel: Channel<'static, LowSpeed>,
}

impl Buzzer {
    /// Starts silent. There can be only one.
    pub fn new(controller: LEDC<'static>, gpio: Gpio) -> Self {
        static CHANNEL_TIMER: StaticCell<Timer<'static, LowSpeed>> = StaticCell::new();
        let mut controller = Ledc::new(controller);
        controller.set_global_slow_clock(LSGlobalClkSource::APBClk);
        let timer = CHANNEL_TIMER.init(controller.timer(TIMER));
        timer.configure(timer_config(FIRST_HZ)).expect("80 MHz divides to this rate");
        let mut channel = controller.channel(CHANNEL, pins::output(gpio, Level::Low));
        let config =
            channel::config::Config { timer, duty_pct: 0, drive_mode: DriveMode::PushPull };
        channel.configure(config).expect("the timer has been configured");
        Self { gpio, timer: controller.timer(TIMER), channel }
    }

    /// A pitch that the timer cannot make is left out.
    pub fn set_tone(&mut self, tone: Option<Tone>) {
        let mut duty = 0;
        if let Some(tone) = tone.filter(|tone| tone.hz > 0) {
            let is_tuned = self.timer.configure(timer_config(tone.hz)).is_ok();
            duty = if is_tuned { tone.duty.min(Tone::LOUDEST_DUTY) } else { 0 };
        }
        self.channel.set_duty_hw(duty.into());
    }
}

fn timer_config(hz: u16) -> timer::config::Config<timer::LSClockSource> {
    timer::config::Config {
        duty: RESOLUTION,
        clock_source: timer::LSClockSource::APBClk,
        frequency: chip::pwm_rate(hz.into()),
    }
}
