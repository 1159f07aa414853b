//! The task that owns the SPI bus.

use embassy_sync::blocking_mutex::raw::RawMutex;
use embedded_hal::{digital::OutputPin, pwm::SetDutyCycle};
use tiltoy_base::Clock;
use tiltoy_drivers::{Bus, Contact, Panel, Touch};
use tiltoy_paint::STRIP_WIDTH;
use tiltoy_wiring::{Gpio, PanelWiring};

use super::link::{Job, Link};

/// What the display task runs on.
pub struct DisplayHardware<C, B, O, L> {
    /// The time.
    pub clock: C,
    /// The bus of the panel and the touch controller.
    pub spi: B,
    /// Makes an output of a pin. It is called once for each.
    pub output: O,
    /// The backlight; on a board without that pin, anything.
    pub backlight: L,
}

/// Serves `link` for ever. `frame_sent` is called when a frame's last byte has reached the panel.
pub async fn drive_display<P: OutputPin>(
    wiring: &PanelWiring,
    hardware: DisplayHardware<impl Clock, impl Bus, impl FnMut(Gpio) -> P, impl SetDutyCycle>,
    link: &Link<'_, impl RawMutex>,
    mut frame_sent: impl FnMut(),
) -> ! {
    let DisplayHardware { clock, mut spi, mut output, backlight } = hardware;
    // Every select is raised here, before the first clock.
    let mut touch = wiring.touch.map(|touch| Touch::new(output(touch.cs)));
    let mut panel = Panel::new(wiring, output);
    let mut backlight = Backlight { pwm: backlight, percent: None };
    let bus = &mut spi;
    loop {
        match link.jobs.receive().await {
            Job::BringUp => {
                backlight.set(0);
                link.report.signal(panel.bring_up(bus, &clock).await);
            }
            Job::Wake => panel.wake(bus, &clock).await,
            Job::Sleep => {
                backlight.set(0);
                panel.sleep(bus, &clock).await;
            }
            Job::Send(strip) => {
                for window in strip.windows() {
                    panel
                        .write_window(
                            bus,
                            window.x,
                            window.y,
                            STRIP_WIDTH as u16,
                            window.height,
                            window.bytes,
                        )
                        .await;
                }
                link.free.send(strip).await;
            }
            Job::EndFrame { backlight_percent } => {
                if backlight.percent == Some(0) {
                    panel.display_on(bus).await;
                }
                backlight.set(backlight_percent);
                frame_sent();
            }
            Job::CheckHealth => link.health.signal(panel.health(bus).await),
            Job::Mend => panel.mend(bus).await,
            Job::PollTouch => link.contact.signal(match &mut touch {
                Some(touch) => touch.read(bus).await,
                None => Contact::Released,
            }),
            Job::Drain => link.drained.signal(()),
        }
    }
}

struct Backlight<L> {
    pwm: L,
    percent: Option<u8>,
}

impl<L: SetDutyCycle> Backlight<L> {
    fn set(&mut self, percent: u8) {
        if self.percent.replace(percent) != Some(percent) {
            // A backlight that will not be set is no reason to stop the picture.
            self.pwm.set_duty_cycle_percent(percent).ok();
        }
    }
}
