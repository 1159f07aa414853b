//! Bluetooth, in the builds that have it. The controller has power only while the toy wants it.

extern crate alloc;

use alloc::boxed::Box;

use embassy_executor::Spawner;
use esp_hal::{efuse, peripherals::BT, rng::Trng};
use esp_radio::ble::{Config, controller::BleConnector};
use static_cell::StaticCell;
use tiltoy_runtime::bluetooth::{self, Bridge, ExternalController};

/// The heap, for the host and the controller, lies in the RAM that the bootloader gives back. It
/// has the 72 KiB of esp-radio's examples, except on the C3, which cannot spare that much. How
/// much the controller needs has not been measured.
const RECLAIMED_HEAP_BYTES: usize = if cfg!(feature = "esp32s3") { 72 * 1024 } else { 64 * 1024 };
/// What the C6's bootloader does not give back.
#[cfg(feature = "esp32c6")]
const STATIC_HEAP_BYTES: usize = 8 * 1024;
/// The C3 and the S3 count advertising as one, and keep memory for six unless told otherwise.
const CONNECTIONS: u8 = 2;
/// Commands that may be on their way to the controller at once.
const COMMAND_SLOTS: usize = 4;

/// Starts the task that serves the radio, switched off.
pub fn start_radio(spawner: Spawner) -> &'static Bridge {
    static BRIDGE: StaticCell<Bridge> = StaticCell::new();
    esp_alloc::heap_allocator!(#[esp_hal::ram(reclaimed)] size: RECLAIMED_HEAP_BYTES);
    #[cfg(feature = "esp32c6")]
    esp_alloc::heap_allocator!(size: STATIC_HEAP_BYTES);
    let bridge = &*BRIDGE.init_with(Bridge::default);
    spawner.spawn(serve(bridge).expect("it is started once"));
    bridge
}

#[embassy_executor::task]
async fn serve(bridge: &'static Bridge) {
    let mut address = [0; 6];
    address.copy_from_slice(efuse::base_mac_address().as_bytes());
    let power_up = || {
        #[allow(clippy::useless_conversion, reason = "the C6 takes a wider number")]
        let config = Config::default().with_max_connections(CONNECTIONS.into());
        // SAFETY: nothing else takes this peripheral, and `serve` drops one controller before it
        // asks for the next.
        let connector = BleConnector::new(unsafe { BT::steal() }, config);
        connector.ok().map(ExternalController::<_, COMMAND_SLOTS>::new)
    };
    // The host is allocated once, first, and never freed. Static RAM has no room for it on the C3.
    Box::pin(bluetooth::serve(bridge, address, power_up, random_bytes)).await
}

/// The chip's generator is a true one while the radio's noise feeds it, and `Trng` checks that.
fn random_bytes() -> Option<[u8; 8]> {
    let mut bytes = [0; 8];
    Trng::try_new().ok()?.read(&mut bytes);
    Some(bytes)
}
