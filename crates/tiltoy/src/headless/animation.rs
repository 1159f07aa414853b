//! The GIF. It is encoded on a thread of its own, and each frame holds only what changed.

use std::{
    sync::mpsc::{SyncSender, sync_channel},
    thread::{self, JoinHandle},
};

use anyhow::{Result, anyhow};
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use glam::UVec2;
use tiltoy_chips::{Leds, MILLISECOND, Nanos};
use tiltoy_shell::State;
use tiltoy_sim::Simulator;

use super::{
    palette::{Palette, TRANSPARENT},
    view::View,
};
use crate::output::Output;

/// 25 frames a second, in GIF's hundredths.
const FRAME_CS: u16 = 4;
const FRAME: Nanos = FRAME_CS as Nanos * 10 * MILLISECOND;
/// How far the simulator may run ahead of the encoder.
const QUEUED_VIEWS: usize = 8;

pub struct Animation {
    /// `None` is the same picture again.
    views: SyncSender<Option<View>>,
    encoder: JoinHandle<Result<Output>>,
    last_leds: Option<Leds>,
}

impl Animation {
    /// Smaller views are centred in a picture of this size.
    pub fn start(out: Output, size: UVec2) -> Self {
        let (views, received) = sync_channel(QUEUED_VIEWS);
        let encoder = thread::spawn(move || encode(out, size, received));
        Self { views, encoder, last_leds: None }
    }

    /// The dark panel of a toy that is first booting is left out.
    pub fn add_frame_if_due(&mut self, simulator: &Simulator) {
        let is_first_boot = simulator.state() == State::Boot && simulator.frames().count() == 0;
        if is_first_boot || !simulator.now().is_multiple_of(FRAME) {
            return;
        }
        let leds = simulator.leds();
        let has_same_leds = leds.is_some() && leds == self.last_leds;
        self.last_leds = leds;
        let view = if has_same_leds { None } else { Some(View::of(simulator)) };
        // If the encoder has stopped, `finish` says why.
        self.views.send(view).ok();
    }

    pub fn finish(self) -> Result<()> {
        drop(self.views);
        let encoded = self.encoder.join().map_err(|_| anyhow!("the GIF encoder panicked"))?;
        encoded?.finish()
    }
}

fn encode(
    out: Output,
    size: UVec2,
    views: impl IntoIterator<Item = Option<View>>,
) -> Result<Output> {
    // The smallest global palette: two blacks. Each real frame brings its own.
    let global_palette = [0; 6];
    let mut encoder = Encoder::new(out, size.x as u16, size.y as u16, &global_palette)?;
    encoder.set_repeat(Repeat::Infinite)?;
    let mut palette = Palette::new();
    let mut shown: Option<View> = None;
    // A frame is written only once the next change shows how long it lasts.
    let mut pending: Option<Frame> = None;
    for view in views {
        let mut changes = None;
        if let Some(view) = view {
            let view = view.padded_to(size);
            changes = frame_of_changes(shown.as_ref(), &view, &mut palette);
            shown = Some(view);
        }
        if let Some(frame) = changes {
            if let Some(finished) = &pending {
                encoder.write_frame(finished)?;
            }
            pending = Some(frame);
        } else if let Some(frame) = &mut pending {
            frame.delay = frame.delay.saturating_add(FRAME_CS);
        }
    }
    // A GIF needs at least one frame.
    let one_pixel = Frame { width: 1, height: 1, buffer: vec![0].into(), ..Frame::default() };
    encoder.write_frame(&pending.unwrap_or(one_pixel))?;
    Ok(encoder.into_inner()?)
}

/// The rows from the first change to the last, transparent where unchanged; `None` if none changed.
fn frame_of_changes(
    shown: Option<&View>,
    view: &View,
    palette: &mut Palette,
) -> Option<Frame<'static>> {
    // A change of the backlight changes every pixel's colour.
    let shown = shown.filter(|shown| shown.dimming == view.dimming);
    let has_changed = |at: usize| shown.is_none_or(|shown| shown.pixels[at] != view.pixels[at]);
    let width = view.size.x as usize;
    let row_has_changed = |&y: &usize| {
        let row = y * width..(y + 1) * width;
        shown.is_none_or(|shown| shown.pixels[row.clone()] != view.pixels[row])
    };
    let rows = 0..view.size.y as usize;
    let top = rows.clone().find(row_has_changed)?;
    let bottom = rows.rev().find(row_has_changed)?;
    let places = top * width..(bottom + 1) * width;

    let changed_pixels = places.clone().filter(|&at| has_changed(at)).map(|at| view.pixels[at]);
    let entries = palette.choose(changed_pixels, |pixel| view.rgb(pixel));
    let index_at =
        |at| if has_changed(at) { palette.index_of(view.pixels[at]) } else { TRANSPARENT };
    Some(Frame {
        delay: FRAME_CS,
        dispose: DisposalMethod::Keep,
        transparent: Some(TRANSPARENT),
        top: top as u16,
        width: width as u16,
        height: (bottom + 1 - top) as u16,
        palette: Some(entries.into_flattened()),
        buffer: places.map(index_at).collect(),
        ..Frame::default()
    })
}
