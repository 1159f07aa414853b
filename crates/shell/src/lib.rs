//! What surrounds the apps: the menu, the controls, dimming and warnings. [`PanelShell`] is the
//! companion's, and [`LedShell`] the matrix's. Neither knows of a chip, or of any one app.
#![no_std]

mod bonds;
mod button;
mod event;
mod injected;
mod leds;
mod orientation;
mod panel;
mod request;
mod saved;
mod script_link;
mod senses;
mod status;
mod workload;

pub use bonds::{Bond, Bonds};
pub use button::{Button, ButtonEvent, ButtonLevels};
pub use event::Event;
pub use leds::{LedConfig, LedShell};
pub use orientation::BoardMounting;
pub use panel::{
    Calibration, MenuMove, Pairing, PanelConfig, PanelShell, RemoteState, Start, TouchEvent,
};
pub use request::{Refusal, Request, Sender};
pub use saved::{Saved, SensorOffsets};
pub use senses::SensorReport;
pub use status::{Charge, Health, Notice, State, Summary, Vitals};
use tiltoy_apps::{Toys, sound::Sound};
use tiltoy_core::{Contact, Micros, Sample};
pub use workload::Workload;

/// A whole toy, apart from its hardware. In each frame the run loop calls [`Shell::set_vitals`],
/// [`Shell::set_buttons`], [`Shell::handle`] for each request, [`Shell::update`], and then
/// [`Shell::draw`].
pub trait Shell {
    /// What it draws into.
    type Picture;

    /// Which toy it is.
    fn toy(&self) -> Toys;

    /// Tells it how the hardware is doing.
    fn set_vitals(&mut self, vitals: Vitals);

    /// Tells it which buttons are down.
    fn set_buttons(&mut self, levels: ButtonLevels);

    /// Turns samples from the board file's axes to those that the toy has learned, if it has.
    fn correct_axes(&self, samples: &mut [Sample]);

    /// Carries out a request, or refuses it and changes nothing.
    fn handle(&mut self, request: Request, sender: Sender) -> Result<(), Refusal>;

    /// Plays up to `now`. It takes the sensor's offset off the samples in place.
    fn update(&mut self, now: Micros, samples: &mut [Sample], contact: Contact);

    /// Draws the whole picture.
    fn draw(&self, picture: &mut Self::Picture);

    /// What the toy is doing.
    fn state(&self) -> State;

    /// The time from one frame to the next.
    fn frame_period(&self) -> Micros;

    /// Whether it has a use for the gyro just now.
    fn needs_gyro(&self) -> bool;

    /// What the console's `status` says of it.
    fn summary(&self) -> Summary;

    /// What it knows of its motion sensor.
    fn sensor(&self) -> SensorReport;

    /// The next line that it has for the log.
    fn take_notice(&mut self) -> Option<Notice>;

    /// What the user did in the last update.
    fn events(&self) -> &[Event];

    /// The next sound that is to begin now.
    fn take_sound(&mut self) -> Option<Sound> {
        None
    }

    /// What must survive a restart, on a toy that saves anything.
    fn saved(&self) -> Option<Saved> {
        None
    }

    /// Whether the user has just asked, in its menu, for all saved data to be erased.
    fn take_erase_request(&mut self) -> bool {
        false
    }

    /// Forgets all that it has learned or been told, and starts as a new toy does.
    fn forget_everything(&mut self);

    /// Whether nothing is in play and no finger is down, so that a stall would hardly be felt.
    fn is_quiet(&self) -> bool {
        false
    }

    /// Its side of Bluetooth, on a toy that can take a remote.
    fn pairing(&mut self) -> Option<&mut Pairing> {
        None
    }
}
