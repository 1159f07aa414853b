//! The form of a board file. Values that can be wrong keep their place in the text.

use serde::Deserialize;
use tiltoy_wiring::{Chip, ImuPart, PanelKind, Side};
use toml::Spanned;

pub type Pin = Spanned<i64>;
pub type Number = Spanned<f64>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct File {
    pub name: Spanned<String>,
    pub module: Option<String>,
    pub chip: Chip,
    #[serde(default)]
    pub check: bool,
    pub panel: Option<Panel>,
    pub touch: Option<Touch>,
    pub leds: Option<Leds>,
    pub imu: Imu,
    pub battery: Option<Battery>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Panel {
    pub part: Spanned<PanelKind>,
    pub sck: Pin,
    pub mosi: Pin,
    pub miso: Option<Pin>,
    pub dc: Pin,
    pub cs: Pin,
    pub cs_right: Option<Pin>,
    pub reset: Option<Pin>,
    pub backlight: Option<Pin>,
    pub clock_mhz: Option<Number>,
    pub invert: Option<bool>,
    pub bgr: Option<bool>,
    #[serde(default)]
    pub mirror: bool,
    #[serde(default)]
    pub turned: bool,
    pub follow_scan: Option<bool>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Touch {
    pub cs: Pin,
    pub swap_xy: Option<bool>,
    pub mirror_x: Option<bool>,
    #[serde(default)]
    pub mirror_y: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Leds {
    pub clk: Pin,
    pub din: Pin,
    pub load: Pin,
    pub clock_mhz: Option<Number>,
    #[serde(default)]
    pub swap_xy: bool,
    #[serde(default)]
    pub mirror_x: bool,
    #[serde(default)]
    pub mirror_y: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Imu {
    pub part: ImuPart,
    pub sda: Pin,
    pub scl: Pin,
    pub clock_khz: Option<Number>,
    pub x: Side,
    pub y: Spanned<Side>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Battery {
    pub pin: Pin,
    pub divider: Option<Number>,
    pub trim: Option<Number>,
}
