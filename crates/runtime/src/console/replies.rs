//! The replies to `help`, `status` and `settings`.

use core::fmt;

use serde::Serialize;
use tiltoy_apps::shell::{Health, RemoteState, Shell, Vitals};
use tiltoy_board::Toy;

use super::Command;

const MATRIX_COMMANDS: &[&str] =
    &["help", "status", "tilt", "stream", "events", "draw", "check", "orient", "erase"];

/// The commands that a toy takes.
pub struct Help(pub Toy);

impl fmt::Display for Help {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "ok ";
        for usage in Command::USAGES {
            let is_taken = match self.0 {
                Toy::Companion => usage.name != "draw",
                Toy::Matrix => MATRIX_COMMANDS.contains(&usage.name),
            };
            if is_taken {
                write!(f, "{separator}{}", usage.brief())?;
                separator = "; ";
            }
        }
        Ok(())
    }
}

/// How a toy is. What it does not have is left out. docs/console.md explains each key.
#[derive(Serialize)]
pub struct Status {
    toy: &'static str,
    state: &'static str,
    mode: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    record: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expression: Option<&'static str>,
    battery: Option<u8>,
    battery_mv: Option<u16>,
    fps: u8,
    imu: &'static str,
    display: &'static str,
    touch: &'static str,
    storage: &'static str,
    radio: &'static str,
}

impl Status {
    pub fn of(toy: Toy, shell: &mut impl Shell, vitals: &Vitals) -> Self {
        let summary = shell.summary();
        let touch = if summary.has_stuck_press { Health::Fault } else { vitals.touch };
        Self {
            toy: toy.name(),
            state: shell.state().name(),
            mode: summary.mode.name(),
            score: summary.score,
            record: summary.record,
            expression: summary.expression.map(|expression| expression.name()),
            battery: vitals.charge.map(|charge| charge.percent),
            battery_mv: vitals.charge.map(|charge| charge.millivolts),
            fps: vitals.fps,
            imu: vitals.imu.name(),
            display: vitals.display.name(),
            touch: touch.name(),
            storage: vitals.storage.name(),
            radio: radio_status(shell, vitals),
        }
    }
}

fn radio_status(shell: &mut impl Shell, vitals: &Vitals) -> &'static str {
    let Some(remote) = shell.remote().filter(|_| vitals.has_radio) else { return "none" };
    match remote.state() {
        _ if !remote.is_radio_on() => "off",
        RemoteState::Asking { .. } => "asking",
        RemoteState::Admitted => "connected",
        RemoteState::Absent | RemoteState::Confirmed | RemoteState::Rejected => "on",
    }
}

/// The settings in force.
#[derive(Serialize)]
pub struct SettingsReply {
    brightness: u8,
    balls: u8,
    size: &'static str,
    eyes: &'static str,
    calibrated: bool,
    liquid: &'static str,
    fill: &'static str,
    volume: &'static str,
    awake: bool,
    status: bool,
}

impl SettingsReply {
    /// `None` for a toy that has no settings.
    pub fn of(shell: &impl Shell) -> Option<Self> {
        let settings = shell.summary().settings?;
        Some(Self {
            brightness: settings.brightness,
            balls: settings.balls,
            size: settings.size.name(),
            eyes: settings.eyes().name,
            calibrated: shell.saved()?.calibration.is_some(),
            liquid: settings.look.name(),
            fill: settings.fill.name(),
            volume: settings.volume.name(),
            awake: settings.stays_awake,
            status: settings.shows_status,
        })
    }
}
