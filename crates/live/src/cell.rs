//! The charge that a voltage stands for, read with the toys' own gauge so that the page agrees.

use std::{collections::BTreeMap, future::pending};

use tiltoy_base::{Clock, Micros, System};
use tiltoy_power::Gauge;
use tiltoy_wiring::BatteryWiring;

/// Percent for every 10 mV from an empty cell to a full one.
pub fn percent_by_mv() -> BTreeMap<u16, u8> {
    let direct = BatteryWiring { pin: 0, divider: 1.0, trim: 1.0 };
    let gauged = |mv| embassy_futures::block_on(Gauge::new(Some(direct), &mut Voltmeter(mv), 0.0));
    (3200..=4200).step_by(10).filter_map(|mv| Some((mv, gauged(mv).charge()?.percent))).collect()
}

/// A processor that does nothing but read this many millivolts.
struct Voltmeter(u16);

impl Clock for Voltmeter {
    fn now(&self) -> Micros {
        Micros::ZERO
    }

    async fn wait_until(&self, _moment: Micros) {}
}

impl System for Voltmeter {
    async fn battery_pin_mv(&mut self) -> Option<u16> {
        Some(self.0)
    }

    async fn light_sleep_until(&mut self, _moment: Micros) {}

    async fn deep_sleep(&mut self, _span: Micros) -> ! {
        pending().await
    }

    fn woke_from_deep_sleep(&self) -> bool {
        false
    }

    fn host_attached(&mut self) -> bool {
        false
    }

    fn feed_watchdog(&mut self) {}
}
