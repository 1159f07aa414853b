//! What the page is told of a toy in each of its frames.

use serde::Serialize;
use tiltoy_chips::PinWave;

use super::{
    message::{Outcome, Reply},
    pixels::PageCanvas,
};
use crate::{Simulator, seconds};

/// What has happened since the page's last frame.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct News {
    pub console: Vec<String>,
    /// Each change on the buzzer's pin.
    pub sound: Vec<PinWave>,
    /// Why inputs were not taken.
    pub refused: Vec<String>,
    /// How often the saved data has changed since the toy's start.
    pub saved_changes: u32,
}

/// Counts run from the toy's start.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Frame {
    t: f64,
    state: &'static str,
    mode: Option<&'static str>,
    record: Option<u32>,
    leds: Option<Vec<String>>,
    /// Rows of colours such as #20a0ff, with spaces between them.
    colours: Option<Vec<String>>,
    intensity: Option<u8>,
    backlight: Option<f32>,
    up: [f32; 3],
    accel_g: [f32; 3],
    frames: u64,
    bus_busy_s: f64,
    charge_mas: f64,
    #[serde(flatten)]
    news: News,
}

pub fn frame(simulator: &Simulator, canvas: &mut PageCanvas, news: News) -> Outcome {
    let seen = simulator.peek();
    let picture = simulator.picture();
    let felt = simulator.felt();
    let charge_mas = simulator.charge_mas();
    let up = simulator.up();
    let circuit = simulator.circuit();
    let frame = Frame {
        t: seen.t,
        state: seen.state,
        mode: seen.companion.as_ref().map(|companion| companion.mode),
        record: seen.companion.as_ref().map(|companion| companion.record),
        leds: seen.leds,
        colours: seen.colours,
        intensity: seen.intensity,
        backlight: picture.as_ref().map(|picture| picture.backlight),
        up: up.to_array(),
        accel_g: felt.map_or(up, |motion| motion.accel_g).to_array(),
        frames: simulator.frames().count(),
        bus_busy_s: seconds(circuit.spi_usage().busy),
        charge_mas,
        news,
    };
    let changes = picture.map(|picture| canvas.update(picture.pixels, picture.width));
    Ok((Reply::Advance(frame), changes.unwrap_or_default()))
}
