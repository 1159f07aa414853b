//! The reply to `status`.

use serde::Serialize;

/// How a part is doing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Health {
    /// It answers as it should.
    Ok,
    /// It does not.
    Fault,
    /// It cannot be asked, or has not been yet.
    #[default]
    Unknown,
    /// The board has none.
    None,
}

impl From<Option<bool>> for Health {
    /// From whether a part works, if that is known.
    fn from(works: Option<bool>) -> Self {
        works.map_or(Self::Unknown, |works| if works { Self::Ok } else { Self::Fault })
    }
}

/// How a toy is. What it does not have is left out.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Status {
    /// `companion` or `matrix`.
    pub toy: &'static str,
    /// The name of its [`crate::State`].
    pub state: &'static str,
    /// The name of its [`crate::Mode`].
    pub mode: &'static str,
    /// Points in this game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<u32>,
    /// Most points in any game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub record: Option<u32>,
    /// The face's expression.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub expression: Option<&'static str>,
    /// Charge in percent; null without a cell.
    pub battery: Option<u8>,
    /// The cell's voltage; null without one.
    pub battery_mv: Option<u16>,
    /// Frames in the last second.
    pub fps: u8,
    /// The motion sensor.
    pub imu: Health,
    /// The panel or the LEDs.
    pub display: Health,
    /// The touch controller.
    pub touch: Health,
    /// The flash that holds saved data.
    pub storage: Health,
    /// `none`, `off`, `on`, `asking` or `connected`.
    pub radio: &'static str,
}
