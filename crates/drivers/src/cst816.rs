//! CST816 capacitive touch controller. Sources: the CST816S and CST816T register sheets.
//!
//! Left to itself the chip stands by, and then answers no more than an absent or a hung one does.
//! So standby is turned off. The chip forgets that at any reset, and is told again as it plays.

use embedded_hal_async::i2c::{Error, ErrorKind, I2c};
use tiltoy_board::{Glass, Orientation};
use tiltoy_core::{Contact, Micros};

/// Its only address.
pub const ADDRESS: u8 = 0x15;
/// How long its reset pin must be low.
pub const RESET_PULSE: Micros = Micros::millis(6);

/// The count of fingers, then x and y in 12 bits each, high byte first.
const FINGERS: u8 = 0x02;
const COORDINATE_BITS: u16 = 0x0FFF;
const STANDBY_OFF: [u8; 2] = [0xFE, 0x01];
const STANDBY_ON: [u8; 2] = [0xFE, 0x00];
/// The chip resets itself under a finger that is held, and drops it. The S has two timers for that,
/// and the T one. IDs are often wrong, so each chip is sent all three.
const SETTINGS: [[u8; 2]; 6] =
    [STANDBY_OFF, [0xFB, 0], STANDBY_OFF, [0xFC, 0], STANDBY_OFF, [0xEA, 0]];
/// A T stands by within half a second of a reset, so it must be told not to sooner than that.
const SETTING_EVERY: Micros = Micros::millis(130);
/// Each try on a stuck bus costs a time-out.
const RETRY_STUCK_BUS: Micros = Micros::millis(200);
/// A finger can go unreported for this long. With the two polls that a lift then takes, that makes
/// 50 ms, where owners of the C6 board wait 40.
const DROPOUT: Micros = Micros::millis(30);
/// Sound units give a stray report of all ones. A broken one gives so many in a row (taste).
const GARBLED_AFTER_REPORTS: u8 = 20;
/// A point up to this far past the last pixel is a finger on the edge (estimate).
const OVERSHOOT_PX: u16 = 8;

/// What a poll found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reply {
    /// It answered. A press is in the picture's pixels.
    Contact(Contact),
    /// It did not acknowledge: it stands by, is starting, has hung or is not there.
    NoAnswer,
    /// The bus is held low.
    BusStuck,
    /// This unit breaks when standby is turned off. It needs a reset, and is then left to stand by.
    Garbled,
}

/// The touch controller.
pub struct Cst816 {
    width: u16,
    height: u16,
    orientation: Orientation,
    needs_standby: bool,
    /// Whether each of the last two reports had a finger, the newer one first.
    had_finger: [bool; 2],
    dropout_ends: Micros,
    all_ones_in_a_row: u8,
    next_setting: usize,
    setting_due: Micros,
    bus_stuck_until: Micros,
}

impl Cst816 {
    /// Sends nothing yet.
    pub fn new(glass: Glass, orientation: Orientation) -> Self {
        Self {
            width: glass.width,
            height: glass.height,
            orientation,
            needs_standby: false,
            had_finger: [false; 2],
            dropout_ends: Micros::ZERO,
            all_ones_in_a_row: 0,
            next_setting: 0,
            setting_due: Micros::ZERO,
            bus_stuck_until: Micros::ZERO,
        }
    }

    /// Whether this unit is left to stand by, so that its silence says nothing.
    pub fn needs_standby(&self) -> bool {
        self.needs_standby
    }

    /// Reads the finger, and now and then sends one setting again.
    pub async fn poll(&mut self, bus: &mut impl I2c, now: Micros) -> Reply {
        if now < self.bus_stuck_until {
            return Reply::BusStuck;
        }
        let mut report = [0; 5];
        let outcome = bus.write_read(ADDRESS, &[FINGERS], &mut report).await;
        match outcome.map_err(|error| error.kind()) {
            Ok(()) if report == [0xFF; 5] => self.count_all_ones(),
            Ok(()) => {
                self.all_ones_in_a_row = 0;
                self.send_due_setting(bus, now).await;
                Reply::Contact(self.contact(now, report))
            }
            Err(ErrorKind::NoAcknowledge(_)) => {
                self.had_finger = [false; 2];
                self.all_ones_in_a_row = 0;
                self.next_setting = 0;
                self.setting_due = now;
                Reply::NoAnswer
            }
            Err(_) => {
                self.bus_stuck_until = now + RETRY_STUCK_BUS;
                Reply::BusStuck
            }
        }
    }

    /// Lets it stand by. Its deeper sleep saves little more, and only a reset would end it.
    pub async fn suspend(&mut self, bus: &mut impl I2c) {
        bus.write(ADDRESS, &STANDBY_ON).await.ok();
    }

    async fn send_due_setting(&mut self, bus: &mut impl I2c, now: Micros) {
        if now < self.setting_due {
            return;
        }
        let setting = SETTINGS[self.next_setting];
        self.next_setting = (self.next_setting + 1) % SETTINGS.len();
        self.setting_due = now + SETTING_EVERY;
        if setting != STANDBY_OFF || !self.needs_standby {
            // One that is lost comes round again.
            bus.write(ADDRESS, &setting).await.ok();
        }
    }

    fn count_all_ones(&mut self) -> Reply {
        self.all_ones_in_a_row = self.all_ones_in_a_row.saturating_add(1);
        if self.all_ones_in_a_row < GARBLED_AFTER_REPORTS {
            return Reply::Contact(Contact::Unsure);
        }
        self.needs_standby = true;
        Reply::Garbled
    }

    /// A ghost lasts for one report, so a press takes two of three.
    fn contact(&mut self, now: Micros, report: [u8; 5]) -> Contact {
        let [fingers, x_high, x_low, y_high, y_low] = report;
        let had_finger = self.had_finger.contains(&true);
        self.had_finger = [fingers != 0, self.had_finger[0]];
        if fingers == 0 {
            return if now < self.dropout_ends { Contact::Unsure } else { Contact::Released };
        }
        self.dropout_ends = now + DROPOUT;
        let x = u16::from_be_bytes([x_high, x_low]) & COORDINATE_BITS;
        let y = u16::from_be_bytes([y_high, y_low]) & COORDINATE_BITS;
        match self.to_picture(x, y) {
            Some([x, y]) if had_finger => Contact::Pressed { x, y },
            _ => Contact::Unsure,
        }
    }

    /// `None` for a point that is well off the screen.
    fn to_picture(&self, x: u16, y: u16) -> Option<[u16; 2]> {
        let Orientation { swap_xy, mirror_x, mirror_y } = self.orientation;
        let [x, y] = if swap_xy { [y, x] } else { [x, y] };
        Some([to_pixel(x, self.width, mirror_x)?, to_pixel(y, self.height, mirror_y)?])
    }
}

fn to_pixel(reported: u16, size: u16, is_mirrored: bool) -> Option<u16> {
    let last = size.checked_sub(1)?;
    let pixel = reported.min(last);
    let is_near = reported - pixel <= OVERSHOOT_PX;
    is_near.then_some(if is_mirrored { last - pixel } else { pixel })
}
