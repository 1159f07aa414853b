//! From noisy readings of the divider to a steady charge, and the verdict that the cell is empty.

use core::{fmt, ops::RangeInclusive};

use tiltoy_base::{Micros, System};
use tiltoy_wiring::BatteryWiring;

const READ_EVERY: Micros = Micros::millis(90);
/// The median of this many readings outvotes two wild ones.
const VOTES: usize = 5;
/// A protected cell cuts off near 2.5 V and is full at 4.2 V. Anything else is an open pin, a
/// charger with no cell, or a fault of the ADC.
const PLAUSIBLE_V: RangeInclusive<f32> = 2.5..=4.5;
/// Empty is under this voltage for this long (description).
const EMPTY_V: f32 = 3.4;
const EMPTY_FOR: Micros = Micros::secs(5);
/// An empty cell rebounds a little at rest; only charging lifts it past this (estimate).
const RECHARGED_V: f32 = 3.6;
/// The middle of the 0.15-0.3 Ω that small cells are said to have (estimate).
const CELL_OHMS: f32 = 0.2;
/// The share of each reading in the shown voltage: a time constant of about 2 s.
const SMOOTHING: f32 = 0.05;
/// A change this large is a charger or another cell, not noise, and shows at once.
const JUMP_V: f32 = 0.1;
/// The shown percent holds until the true one is this far from it.
const PERCENT_HYSTERESIS: f32 = 1.5;

/// Resting volts against percent, from Ampow's LiPo chart; good to about 10 points.
const CURVE: [(f32, f32); 12] = [
    (3.27, 0.0),
    (3.61, 5.0),
    (3.69, 10.0),
    (3.73, 20.0),
    (3.77, 30.0),
    (3.80, 40.0),
    (3.84, 50.0),
    (3.87, 60.0),
    (3.95, 70.0),
    (4.02, 80.0),
    (4.11, 90.0),
    (4.20, 100.0),
];

/// What is in the cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Charge {
    /// As a multimeter would read it now.
    pub millivolts: u16,
    /// By the LiPo curve, with the load's drop added back.
    pub percent: u8,
}

impl fmt::Display for Charge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let centivolts = (self.millivolts + 5) / 10;
        write!(f, "{}% {}.{:02} V", self.percent, centivolts / 100, centivolts % 100)
    }
}

/// Watches the cell.
pub struct Gauge {
    wiring: Option<BatteryWiring>,
    readings_v: [f32; VOTES],
    next_reading: Micros,
    /// Smoothed, with the load's drop added back.
    resting_v: f32,
    charge: Option<Charge>,
    low_since: Option<Micros>,
}

impl Gauge {
    /// Takes a first set of readings. `load_ma` is about what the toy draws.
    pub async fn new(
        wiring: Option<BatteryWiring>,
        system: &mut impl System,
        load_ma: f32,
    ) -> Self {
        let mut gauge = Self {
            wiring,
            readings_v: [0.0; VOTES],
            next_reading: Micros::ZERO,
            resting_v: 0.0,
            charge: None,
            low_since: None,
        };
        for _ in 0..VOTES {
            gauge.read(system).await;
        }
        gauge.judge(system.now(), load_ma);
        gauge
    }

    /// Takes a reading if one is due.
    pub async fn poll(&mut self, system: &mut impl System, load_ma: f32) {
        let now = system.now();
        if now >= self.next_reading {
            self.next_reading = now + READ_EVERY;
            self.read(system).await;
            self.judge(now, load_ma);
        }
    }

    /// `None` without a cell.
    pub fn charge(&self) -> Option<Charge> {
        self.charge
    }

    /// Whether the cell has been too low for too long.
    pub fn is_empty(&self, now: Micros) -> bool {
        self.low_since.is_some_and(|since| now - since >= EMPTY_FOR)
    }

    /// Whether a toy that slept for an empty cell must sleep on.
    pub fn needs_charging(&self) -> bool {
        self.charge.is_some() && self.resting_v < RECHARGED_V
    }

    async fn read(&mut self, system: &mut impl System) {
        let volts = self
            .wiring
            .zip(system.battery_pin_mv().await)
            .map(|(wiring, mv)| wiring.cell_volts(mv));
        self.readings_v.rotate_left(1);
        self.readings_v[VOTES - 1] = volts.unwrap_or_default();
    }

    fn judge(&mut self, now: Micros, load_ma: f32) {
        let mut sorted = self.readings_v;
        sorted.sort_unstable_by(f32::total_cmp);
        let volts = sorted[VOTES / 2];
        if !PLAUSIBLE_V.contains(&volts) {
            (self.charge, self.low_since) = (None, None);
            return;
        }
        self.low_since = (volts < EMPTY_V).then_some(self.low_since.unwrap_or(now));

        let drop_v = load_ma * 1e-3 * CELL_OHMS;
        let change_v = volts + drop_v - self.resting_v;
        let jumped = self.charge.is_none() || change_v.abs() > JUMP_V;
        self.resting_v += change_v * if jumped { 1.0 } else { SMOOTHING };

        let percent = percent_at(self.resting_v);
        let held = self.charge.map(|charge| charge.percent);
        let held = held.filter(|&held| {
            (f32::from(held) - percent).abs() < PERCENT_HYSTERESIS && percent < 100.0
        });
        self.charge = Some(Charge {
            millivolts: ((self.resting_v - drop_v) * 1e3) as u16,
            percent: held.unwrap_or((percent + 0.5) as u8),
        });
    }
}

/// The line for the boot log.
impl fmt::Display for Gauge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.charge, self.wiring) {
            (Some(charge), _) => write!(f, "battery: {charge}"),
            (None, Some(wiring)) => write!(
                f,
                "battery: none; if one is fitted, check its divider on GPIO{}",
                wiring.pin
            ),
            (None, None) => write!(f, "battery: not sensed on this board"),
        }
    }
}

/// The charge of a cell that reads this at rest.
pub fn percent_at(volts: f32) -> f32 {
    let gained = |&[(low_v, low), (high_v, high)]: &[(f32, f32); 2]| {
        (high - low) * ((volts - low_v) / (high_v - low_v)).clamp(0.0, 1.0)
    };
    CURVE.array_windows().map(gained).sum()
}

#[cfg(test)]
mod tests {
    use super::percent_at;

    #[test]
    fn percent_follows_the_curve() {
        for (volts, percent) in [(3.0, 0.0), (3.44, 2.5), (3.785, 35.0), (4.2, 100.0), (4.4, 100.0)]
        {
            assert!((percent_at(volts) - percent).abs() < 0.01, "{volts} V");
        }
    }
}
