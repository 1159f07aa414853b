//! Units, as headers and options spell them.

use tiltoy_base::STANDARD_GRAVITY_MS2;

pub(crate) const G_PER_MS2: f64 = 1.0 / STANDARD_GRAVITY_MS2 as f64;
pub(crate) const RAD_PER_DEG: f64 = std::f64::consts::PI / 180.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Dimension {
    Time,
    Accel,
    Rate,
    /// A field, an angle, a position or a speed: it has axes, but is of no use here.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Unit {
    pub dimension: Dimension,
    /// Seconds, g or rad/s in one of this unit.
    pub scale: f64,
}

impl Unit {
    /// A unit in any usual spelling: `m/s^2`, `m s^-2` and `m/s²` are one.
    pub fn named(name: &str) -> Option<Self> {
        use Dimension::*;
        let letters: String = (name.to_lowercase().chars())
            .filter(|c| c.is_alphanumeric() || "/°".contains(*c))
            .collect();
        let (dimension, scale) = match letters.replace(['µ', 'μ'], "u").replace('²', "2").as_str()
        {
            "s" | "sec" | "secs" | "seconds" => (Time, 1.0),
            "ms" | "msec" | "millis" | "milliseconds" => (Time, 1e-3),
            "us" | "usec" | "micros" | "microseconds" => (Time, 1e-6),
            "ns" | "nsec" | "nanos" | "nanoseconds" => (Time, 1e-9),
            "g" => (Accel, 1.0),
            "mg" => (Accel, 1e-3),
            "m/s2" | "ms2" | "m/s/s" | "mss" | "mps2" => (Accel, G_PER_MS2),
            "rad/s" | "rads" | "rads1" | "rad/sec" | "radps" => (Rate, 1.0),
            "deg/s" | "degs" | "degs1" | "deg/sec" | "°/s" | "º/s" | "dps" => (Rate, RAD_PER_DEG),
            "mdeg/s" | "mdps" => (Rate, RAD_PER_DEG * 1e-3),
            "ut" | "gauss" | "deg" | "°" | "rad" | "m" | "m/s" => (Other, 1.0),
            _ => return None,
        };
        Some(Self { dimension, scale })
    }

    /// A unit (`mg`), the size of one count (`0.061mg`), or the counts in a unit (`16384/g`).
    pub fn scaled(text: &str) -> Option<Self> {
        let text = text.trim();
        let (number, name) = text.split_at(text.find(|c: char| !"0123456789.-".contains(c))?);
        let number = if number.is_empty() { 1.0 } else { number.parse().ok()? };
        let (factor, name) = match name.trim_start().strip_prefix('/') {
            Some(name) => (1.0 / number, name),
            None => (number, name),
        };
        let unit = Self::named(name)?;
        let scale: f64 = unit.scale * factor;
        scale.is_normal().then_some(Self { scale, ..unit })
    }
}
