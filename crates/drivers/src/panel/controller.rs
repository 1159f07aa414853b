//! What the driver needs to know of a controller, as a table.

use tiltoy_board::{PanelKind, PanelWiring};

use super::{dcs, gc9a01, ili9341, st7789};

/// A command, then its parameters.
pub type Command = heapless::Vec<u8, 3>;

pub struct Controller {
    /// The maker's register values.
    pub tuning: &'static [&'static [u8]],
    /// The lines of its memory, each of 240 pixels.
    pub lines: u16,
    /// The flip that puts the picture the right way round when the panel lies on its side.
    pub flip_on_its_side: u8,
    /// Whether its modules have a data output, and it answers as `reads.rs` expects.
    pub is_readable: bool,
    /// `None` if its refresh rate cannot be set.
    pub rates: Option<Rates>,
}

/// A controller's refresh rates. Each has a number.
pub struct Rates {
    pub count: u8,
    pub after_reset: u8,
    /// The lines of one refresh, with the porches.
    pub scan_lines: u16,
    /// For a panel that has not been timed.
    pub assumed_oscillator_hz: u32,
    pub clocks_a_line: fn(u8) -> u32,
    pub command: fn(u8) -> Command,
}

impl Rates {
    /// The slowest rate that refreshes at least this often, or else the fastest, which is 0.
    pub fn at_least(&self, hz: u32, oscillator_hz: u32) -> u8 {
        let most_clocks = oscillator_hz / hz.max(1).saturating_mul(self.scan_lines.into());
        let fast_enough = (0..self.count).filter(|&rate| (self.clocks_a_line)(rate) <= most_clocks);
        fast_enough.max_by_key(|&rate| (self.clocks_a_line)(rate)).unwrap_or(0)
    }
}

/// How a picture lies in a controller's memory.
#[derive(Clone, Copy)]
pub struct Layout {
    /// The orientation and colour order, for [`dcs::MEMORY_ACCESS`].
    pub memory_access: u8,
    /// The address of the picture's top left pixel.
    pub left: u16,
    pub top: u16,
}

impl Controller {
    pub const COLUMNS: u16 = 240;

    pub fn of(kind: PanelKind) -> &'static Self {
        match kind {
            PanelKind::Ili9341 => &ili9341::CONTROLLER,
            PanelKind::St7789 => &st7789::CONTROLLER,
            PanelKind::Gc9a01 | PanelKind::Gc9a01Pair => &gc9a01::CONTROLLER,
        }
    }

    /// On a panel that lies on its side, the refresh always travels from left to right.
    pub fn layout(&self, wiring: &PanelWiring) -> Layout {
        let PanelWiring { glass, quirks, .. } = wiring;
        let flips_x = quirks.mirror != quirks.turned;
        let flips_y = quirks.turned;
        let bits = |is_set: bool, bits: u8| if is_set { bits } else { 0 };
        let (orientation, memory_width, memory_height) = if wiring.is_on_its_side() {
            let flips = bits(flips_x, dcs::FLIP_ROWS | dcs::REFRESH_BACKWARDS)
                | bits(flips_y, dcs::FLIP_COLUMNS);
            (dcs::EXCHANGE | (flips ^ self.flip_on_its_side), self.lines, Self::COLUMNS)
        } else {
            let flips = bits(flips_x, dcs::FLIP_COLUMNS) | bits(flips_y, dcs::FLIP_ROWS);
            (flips, Self::COLUMNS, self.lines)
        };
        // A flip counts from the memory's other edge.
        let right_margin = memory_width.saturating_sub(glass.offset_x + glass.width);
        let bottom_margin = memory_height.saturating_sub(glass.offset_y + glass.height);
        Layout {
            memory_access: orientation | bits(quirks.bgr, dcs::BGR),
            left: if flips_x { right_margin } else { glass.offset_x },
            top: if flips_y { bottom_margin } else { glass.offset_y },
        }
    }
}
