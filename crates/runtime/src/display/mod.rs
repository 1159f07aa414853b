//! Where a shell's picture goes, and where its touches come from.

mod leds;
pub mod panel;

use embedded_hal_async::i2c::I2c;
pub use leds::{LedDisplay, led_config};
pub use panel::PanelDisplay;
use tiltoy_apps::shell::{BoardMounting, Health};
use tiltoy_board::ImuWiring;
use tiltoy_core::{Clock, Contact, Micros};

use crate::console::Log;

/// A display for shells of type `S`, with its touch screen if it has one.
pub trait Display<S> {
    /// Begins to set it up.
    async fn start(&mut self, shell: &S, log: &mut impl Log);

    /// Has the shell draw a frame, and sends what changed. It may return before that has arrived.
    async fn present(&mut self, clock: &impl Clock, shell: &S);

    /// Checks it, repairs it, or puts it to sleep, as is due.
    async fn maintain(&mut self, now: Micros, shell: &S, log: &mut impl Log);

    /// Leaves it dark and asleep, whatever has happened to it.
    async fn shut_down(&mut self, i2c: &mut impl I2c);

    /// About what the whole toy draws when it is left alone, for the battery gauge.
    fn idle_ma(&self) -> f32;

    /// About what the whole toy draws now.
    fn load_ma(&self, shell: &S) -> f32;

    /// Whether it answers.
    fn health(&self) -> Health {
        Health::Unknown
    }

    /// Whether it can do without the processor between two frames.
    fn allows_light_sleep(&self) -> bool {
        true
    }

    /// Waits until all that was presented has arrived.
    async fn flush(&mut self) {}

    /// Begins a poll of the touch screen.
    fn request_touch(&mut self) {}

    /// The latest poll. A touch controller on the motion sensor's bus is polled now.
    async fn take_touch(&mut self, _: &mut impl I2c, _now: Micros, _: &mut impl Log) -> Contact {
        Contact::Released
    }

    /// Whether the touch controller answers.
    fn touch_health(&self) -> Health {
        Health::None
    }
}

fn board_mounting(imu: &ImuWiring) -> BoardMounting {
    let is_flat = imu.is_built_in && imu.mounting.is_flat();
    BoardMounting { mounting: imu.mounting, is_sure: imu.is_mounting_sure, is_flat }
}
