//! What passes between the two tasks.

use core::sync::atomic::AtomicBool;

use embassy_sync::{blocking_mutex::raw::RawMutex, channel::Channel, signal::Signal};
use tiltoy_core::{Contact, Micros};
use tiltoy_drivers::panel::{Health, Report};
use tiltoy_paint::Strip;

use super::{strip_queue::StripQueue, sweep::Refresh};

/// About half a frame's strips. Any more would only delay the picture.
const JOBS: usize = 28;

/// Work for the display task, done in order.
pub(super) enum Job {
    /// Reset the panel and set it up, in the dark. Answered in `report`.
    BringUp,
    Wake,
    Sleep,
    /// Pace this frame, from this moment on.
    BeginSweep(Refresh, Micros),
    /// Send the oldest of the `strips`, which begins at this column. Answered in `strip_sent`.
    Send {
        x: usize,
    },
    /// Show what has been sent, at this duty.
    EndFrame {
        backlight_percent: u8,
    },
    /// Answered in `health`.
    CheckHealth,
    /// Send a part of the set-up again, in case it was lost.
    Repair,
    /// Pulse the touch controller's own reset pin.
    ResetTouch,
    /// Answered in `drained`.
    Drain,
}

/// The queues between [`super::PanelDisplay`] and [`super::DisplayTask`].
pub struct Link<'a, M: RawMutex> {
    pub(super) jobs: Channel<M, Job, JOBS>,
    pub(super) strips: &'a StripQueue,
    pub(super) strip_sent: Signal<M, ()>,
    pub(super) report: Signal<M, Report>,
    pub(super) health: Signal<M, Health>,
    /// Answered in `contact`.
    pub(super) poll_touch: Signal<M, ()>,
    pub(super) contact: Signal<M, Contact>,
    pub(super) drained: Signal<M, ()>,
    /// Whether the panel has been set up, which its touch screen waits for.
    pub(super) is_set_up: AtomicBool,
    /// Whether the touch screen asks for the reset pin that it shares with the panel.
    pub(super) needs_reset: AtomicBool,
}

impl<'a, M: RawMutex> Link<'a, M> {
    /// A link whose pixels pass through this queue.
    pub fn new(strips: &'a mut StripQueue) -> Self {
        Self {
            jobs: Channel::new(),
            strips,
            strip_sent: Signal::new(),
            report: Signal::new(),
            health: Signal::new(),
            poll_touch: Signal::new(),
            contact: Signal::new(),
            drained: Signal::new(),
            is_set_up: AtomicBool::new(false),
            needs_reset: AtomicBool::new(false),
        }
    }

    /// Has a strip's windows sent. Waits until the queue has room for them.
    pub(super) async fn queue_strip(&self, strip: &Strip) {
        while !self.strips.try_push(strip) {
            self.strip_sent.wait().await;
        }
        self.jobs.send(Job::Send { x: strip.x() }).await;
    }

    /// Waits until the display task has nothing left to do.
    pub(super) async fn drain(&self) {
        self.jobs.send(Job::Drain).await;
        self.drained.wait().await;
    }
}
