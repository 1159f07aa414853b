//! The console, on the processor's own USB port.

use esp_hal::{Blocking, peripherals::USB_DEVICE, usb::usb_serial_jtag::UsbSerialJtag};
use tiltoy_base::Serial;

/// A serial port that never waits.
pub struct Usb(UsbSerialJtag<'static, Blocking>);

impl Usb {
    pub(crate) fn new(device: USB_DEVICE<'static>) -> Self {
        Self(UsbSerialJtag::new(device))
    }
}

impl Serial for Usb {
    fn receive(&mut self, buffer: &mut [u8]) -> usize {
        buffer.iter_mut().map_while(|slot| self.0.read_byte().ok().map(|byte| *slot = byte)).count()
    }

    fn send(&mut self, bytes: &[u8]) -> usize {
        // A host passes data on only at a packet that is not full, and a packet holds 64.
        const SHORT_PACKET: usize = 63;
        let packet = bytes.iter().take(SHORT_PACKET);
        let sent = packet.take_while(|&&byte| self.0.write_byte_nb(byte).is_ok()).count();
        if sent > 0 {
            self.0.flush_tx_nb().ok();
        }
        sent
    }
}

/// Whether a start-of-frame has come since the last call. A host sends one every millisecond; a
/// charger sends none.
pub fn take_sign_of_host() -> bool {
    let registers = USB_DEVICE::regs();
    let seen = registers.int_raw().read().sof().bit_is_set();
    registers.int_clr().write(|w| w.sof().clear_bit_by_one());
    seen
}
