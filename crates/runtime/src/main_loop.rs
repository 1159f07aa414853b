//! The run loop: sense, play, show, save, wait.

use embedded_hal_async::i2c::I2c;
use tiltoy_apps::Toys;
use tiltoy_board::Wiring;
use tiltoy_core::{Micros, Sample, Serial, System, Tone};
use tiltoy_drivers::{Imu, imu};
use tiltoy_motion::ScaleCheck;
use tiltoy_shell::{Button, Health, Shell, State, Vitals};

use crate::{
    Log,
    console::{Consoles, Radio},
    display::Display,
    pacer::Pacer,
    pointer::Pointer,
    power::{Gauge, WAKE_EVERY, must_sleep_again, nap_until, switch_off, switch_off_percent},
    storage::Storage,
};

/// With the wait between saves and the slowest erase, this is still under a second.
const STORAGE_LOOK_EVERY: Micros = Micros::millis(100);

/// What a toy runs on.
pub struct Hardware<'a, Y, I, D, P, F, U, R> {
    /// The processor.
    pub system: Y,
    /// The motion sensor's bus.
    pub i2c: I,
    /// The panel or the LEDs.
    pub display: &'a mut D,
    /// The touch screen, or [`crate::pointer::NoPointer`].
    pub pointer: P,
    /// Where saved data goes, or [`crate::storage::NoStorage`].
    pub storage: &'a mut F,
    /// The console.
    pub usb: U,
    /// Bluetooth, or [`crate::console::NoRadio`].
    pub radio: R,
}

/// Runs a toy until its power goes, it is switched off, or its cell is empty.
pub async fn run<S: Shell>(
    wiring: &Wiring,
    hardware: Hardware<
        '_,
        impl System,
        impl I2c,
        impl Display<S>,
        impl Pointer,
        impl Storage,
        impl Serial,
        impl Radio,
    >,
    shell: &mut S,
) -> ! {
    let Hardware { mut system, i2c, display, pointer, storage, usb, radio } = hardware;
    let gauge = Gauge::new(wiring.battery, &mut system, display.idle_ma()).await;
    let mut toy = Toy {
        imu: Imu::new(i2c, &wiring.imu, imu_mode(shell.needs_gyro())),
        scale_check: ScaleCheck::default(),
        consoles: Consoles::new(usb, radio),
        pacer: Pacer::default(),
        power_key: Button::default(),
        tone: None,
        next_storage_look: Micros::ZERO,
        shell,
        system,
        gauge,
        display,
        pointer,
        storage,
    };
    let must_sleep = must_sleep_again(&toy.gauge, &mut toy.system).await;
    if must_sleep {
        toy.sleep_until_charged().await
    }
    toy.start(wiring).await;
    loop {
        toy.read_buttons();
        toy.play_frame().await;
        if switch_off_percent(&toy.power_key) == 100 {
            toy.finish("power: switched off").await;
            toy.suspend_parts().await;
            switch_off(&mut toy.system).await
        }
        toy.wait_for_next_frame().await;
        if toy.shell.state() == State::DeepSleep {
            toy.finish("battery: empty; sleeping until it is charged").await;
            toy.sleep_until_charged().await
        }
    }
}

/// The gyro draws most of the sensor's current, so it is on only while it is wanted.
fn imu_mode(needs_gyro: bool) -> imu::Mode {
    if needs_gyro { imu::Mode::Motion } else { imu::Mode::Tilt }
}

type Samples = heapless::Vec<Sample, { imu::MAX_SAMPLES }>;

struct Toy<'a, S, Y, I, D, P, F, U, R> {
    shell: &'a mut S,
    system: Y,
    imu: Imu<I>,
    scale_check: ScaleCheck,
    gauge: Gauge,
    display: &'a mut D,
    pointer: P,
    storage: &'a mut F,
    consoles: Consoles<U, R>,
    pacer: Pacer,
    power_key: Button,
    tone: Option<Tone>,
    next_storage_look: Micros,
}

impl<S, Y, I, D, P, F, U, R> Toy<'_, S, Y, I, D, P, F, U, R>
where
    S: Shell,
    Y: System,
    I: I2c,
    D: Display<S>,
    P: Pointer,
    F: Storage,
    U: Serial,
    R: Radio,
{
    async fn start(&mut self, wiring: &Wiring) {
        let version = env!("CARGO_PKG_VERSION");
        self.consoles.log(format_args!("tiltoy {version} on {}", wiring.name));
        self.display.start(self.shell, &mut self.consoles).await;
        self.consoles.log(&self.gauge);
        self.storage.log_start(&mut self.consoles);
    }

    /// A short press of the power key counts as one of the button.
    fn read_buttons(&mut self) {
        let is_key_down = self.system.is_power_key_down();
        self.power_key.update(self.system.now(), is_key_down);
        let is_key_pressed = is_key_down && self.power_key.pressed_for().is_some();
        self.shell.set_button(self.system.is_button_down() || is_key_pressed);
    }

    async fn play_frame(&mut self) {
        self.system.feed_watchdog();
        // The touch screen is read on its own bus while the motion sensor is.
        self.pointer.request();
        let mut samples = Samples::new();
        self.read_motion(&mut samples).await;
        let load_ma = self.display.load_ma(self.shell);
        self.gauge.poll(&mut self.system, load_ma).await;
        let now = self.system.now();
        let contact = self.pointer.poll(self.imu.bus(), now, &mut self.consoles).await;

        let vitals = self.vitals();
        self.shell.set_vitals(vitals);
        self.consoles.serve(now, self.shell, self.storage, &vitals).await;
        self.shell.update(now, &mut samples, contact);
        self.play_tone(self.shell.tone());
        for &event in self.shell.events() {
            self.consoles.send_event(event);
        }
        while let Some(notice) = self.shell.take_notice() {
            self.consoles.log(notice);
        }

        self.display.present(&self.system, self.shell).await;
        self.display.maintain(now, self.shell, &mut self.consoles).await;
        if self.shell.take_erase_request() || self.consoles.wants_erase() {
            self.erase().await;
        } else if self.is_storage_due(now)
            && let Some(saved) = self.shell.saved()
        {
            // An erase holds up the radio's interrupts, which could end a link.
            let is_quiet = self.shell.is_quiet() && !self.consoles.is_remote_connected();
            self.storage.update(now, &saved, is_quiet, &mut self.consoles).await;
        }
        self.consoles.flush(self.system.host_attached());
    }

    /// Looking for a change in every frame would slow play. But a setting
    /// that a command has changed must be watched as it settles.
    fn is_storage_due(&mut self, now: Micros) -> bool {
        let is_watched = self.shell.state() != State::Play
            || now - self.consoles.last_command() < Micros::secs(1);
        let is_due = is_watched || now >= self.next_storage_look;
        if is_due {
            self.next_storage_look = now + STORAGE_LOOK_EVERY;
        }
        is_due
    }

    async fn erase(&mut self) {
        self.play_tone(None);
        self.shell.forget_everything();
        let outcome = self.storage.erase_all(|| self.system.feed_watchdog()).await;
        self.consoles.report_erase(outcome.is_ok());
    }

    fn play_tone(&mut self, tone: Option<Tone>) {
        if tone != self.tone {
            self.tone = tone;
            self.system.set_tone(tone);
        }
    }

    async fn read_motion(&mut self, samples: &mut Samples) {
        // A companion's stream has the rate of turn, even while its screen is dark.
        let streams_turns = S::TOY == Toys::Companion && self.consoles.is_streaming();
        self.imu.set_mode(imu_mode(self.shell.needs_gyro() || streams_turns));
        let event = self.imu.poll(&self.system, samples).await;
        if let Some(event) = event {
            self.consoles.log(event);
        }
        self.shell.correct_axes(samples);
        for sample in samples.iter() {
            self.consoles.stream(sample);
            if let Some(complaint) = self.scale_check.update(sample) {
                self.consoles.log(complaint);
            }
        }
    }

    fn vitals(&mut self) -> Vitals {
        Vitals {
            charge: self.gauge.charge(),
            cell_is_empty: self.gauge.must_sleep(&mut self.system),
            has_host: self.system.host_attached(),
            switch_off_percent: switch_off_percent(&self.power_key),
            fps: self.pacer.rate_hz(),
            imu: match self.imu.is_working() {
                Some(true) => Health::Ok,
                Some(false) => Health::Fault,
                None => Health::Unknown,
            },
            display: self.display.health(),
            touch: self.pointer.health(),
            storage: self.storage.health(),
            has_radio: self.consoles.has_radio(),
            is_streaming: self.consoles.has_stream_reader(),
        }
    }

    async fn wait_for_next_frame(&mut self) {
        let due = self.pacer.next(self.system.now(), self.shell.frame_period());
        // The radio cannot keep a link through light sleep.
        let may_nap = self.shell.state() == State::Idle && !self.consoles.is_radio_on();
        if may_nap && self.display.allow_light_sleep().await {
            nap_until(&mut self.system, due).await;
        } else {
            self.system.wait_until(due).await;
        }
    }

    /// Saves, and says why play has ended.
    async fn finish(&mut self, reason: &str) {
        self.play_tone(None);
        if let Some(saved) = self.shell.saved() {
            self.storage.save_now(self.system.now(), &saved, &mut self.consoles).await;
        }
        self.consoles.log(reason);
        self.consoles.switch_radio_off();
        self.consoles.flush(self.system.host_attached());
    }

    async fn suspend_parts(&mut self) {
        self.system.feed_watchdog();
        self.imu.suspend(&self.system).await;
        self.pointer.suspend(self.imu.bus()).await;
        self.display.shut_down().await;
    }

    /// A toy with a latch loses its power instead, unless a charger feeds it.
    async fn sleep_until_charged(&mut self) -> ! {
        self.suspend_parts().await;
        self.system.switch_off();
        self.system.deep_sleep(WAKE_EVERY).await
    }
}
