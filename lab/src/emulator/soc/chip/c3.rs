//! The ESP32-C3 (technical reference manual, through Espressif's register descriptions).

use super::{
    CRYSTAL_HZ, Clock, Description, PLL_HZ, PLL_RC_OR_CRYSTAL, RC_FAST_HZ,
    Role::{Fixed, Model, Random, Stored},
    Signals, block,
};
use crate::emulator::soc::{
    adc, gpio, i2c,
    interrupts::{self, Source},
    rmt, rtc, spi, timers, uart, usb,
};

/// A Winbond of 4 MB.
const FLASH_ID: u32 = 0x16_40EF;

pub const C3: Description = Description {
    blocks: &[
        block(0x6002_4000, 0xEC, Model(spi::BASE)),
        block(0x6000_4000, 0x5AC, Model(gpio::BASE)),
        block(0x6002_3000, 0x74, Model(timers::SYSTEM)),
        block(0x6001_F000, 0x100, Model(timers::GROUP)),
        block(0x600C_2000, 0xF8, Model(interrupts::LINE_OF_SOURCE)),
        block(0x600C_20F8, 8, Model(interrupts::ACTIVE_SOURCES)),
        block(0x600C_2104, 0x94, Model(interrupts::LINES_ENABLED)),
        block(0x600C_0028, 0x10, Model(interrupts::FROM_CPU)),
        block(0x6003_F000, 0x104, Model(spi::DMA)),
        block(0x6001_3000, 0x88, Model(i2c::BASE)),
        block(0x6000_8000, 0x128, Model(rtc::BASE)),
        block(0x6000_9000, 0x5C, Model(gpio::IO_MUX)),
        block(0x6001_9000, 0xD4, Model(gpio::LEDC)),
        block(0x6004_0000, 0x64, Model(adc::BASE)),
        block(0x6004_3000, 0x1C, Model(usb::BASE)),
        block(0x6000_0080, 4, Fixed(0)), // UART0's settings take effect at once
        block(0x6000_0000, 0x7C, Model(uart::BASE)),
        block(0x6001_6000, 0x74, Model(rmt::BASE)),
        block(0x6001_6400, rmt::MEMORY_BYTES, Model(rmt::MEMORY)),
        block(0x6002_60B0, 4, Random),
        block(0x6000_2000, 4, Fixed(0)), // A command to the flash is done at once
        block(0x6000_2058, 4, Fixed(FLASH_ID)),
        block(0x6000_8850, 4, Fixed(4 << 18)), // eFuses: chip revision 0.4,
        block(0x6000_886C, 4, Fixed(1)),       // ADC calibration of version 1,
        block(0x6000_882C, 0x50, Fixed(0)),    // and every correction zero
        block(0x600C_0000, 0x5C, Stored),      // SYSTEM: clock gates and resets
        block(0x6002_6000, 0xB0, Stored),      // APB_CTRL: memories' power and clocks
        block(0x6000_E040, 8, Stored),         // The analog bus
        block(0x6000_4F20, 4, Stored),         // The clock gates of the sigma-delta modulator,
        block(0x6000_20DC, 4, Stored),         // the two flash controllers,
        block(0x6000_30DC, 4, Stored),
        block(0x600C_4008, 4, Stored), // and the cache
        block(0x600C_40AC, 4, Stored),
        block(0x6000_50F0, 4, Stored), // The power of the radio's four blocks
        block(0x6000_6090, 4, Stored),
        block(0x6001_CCD4, 4, Stored),
        block(0x6001_D054, 4, Stored),
        block(0x600C_E098, 4, Fixed(0)),    // No debugger is attached
        block(0x6002_0048, 0x20, Stored),   // Timer group 1's watchdog, which is switched off
        block(0x6001_0000, 0x70, Fixed(0)), // UART1, which is idle
    ],
    after_reset: &[timers::AFTER_RESET, uart::AFTER_RESET, rmt::AFTER_RESET],
    source_number: |source| match source {
        Source::Spi => 19,
        Source::Uart => 21,
        Source::Usb => 26,
        Source::Rtc => 27,
        Source::Rmt => 28,
        Source::I2c => 29,
        Source::Timer => 32,
        Source::Adc => 43,
        Source::Dma => 44,
        Source::FromCpu => 50,
    },
    signals: Signals { pwm: 45, rmt: 51, scl: 53, sda: 54 },
    pads: 0..22,
    flash_pads: 14..18,
    always_on_pads: 0x3F,
    uart_tx_pad: 21,
    uart_rx_pad: 20,
    input_pad_bits: 5,
    pwm_resolution_bits: 4,
    dma_finished: 1 << 3 | 1 << 4 | 1 << 8,
    woke: 1,
    uart_threshold_bits: 9,
    uart_fifo_reset: 17,
    adc: adc::Curve {
        full_scale_mv: 2700.0,
        mv_per_count: 1370.0 / 2000.0,
        error_mv: &[-1.491_226, -0.022_855, 3.563_919e-5, -1.799_646e-8, 4.204_6e-12],
    },
    calibrated_clocks_hz: [rtc::SLOW_CLOCK_HZ, RC_FAST_HZ as u64 / 256, 32_768],
    spi_clock: Clock {
        register: spi::BASE + 0xE8,
        choice: 2..3,
        choices_hz: &[CRYSTAL_HZ, PLL_HZ],
        divider: None,
    },
    i2c_clock: Clock {
        register: i2c::BASE + 0x54,
        choice: 20..21,
        choices_hz: &[CRYSTAL_HZ, RC_FAST_HZ],
        divider: Some(0..8),
    },
    timer_clock: Clock {
        register: timers::GROUP,
        choice: 9..10,
        choices_hz: &[PLL_HZ, CRYSTAL_HZ],
        divider: None,
    },
    uart_clock: Clock {
        register: uart::BASE + 0x78,
        choice: 20..22,
        choices_hz: PLL_RC_OR_CRYSTAL,
        divider: Some(12..20),
    },
    rmt_clock: Clock {
        register: rmt::BASE + 0x68,
        choice: 24..26,
        choices_hz: PLL_RC_OR_CRYSTAL,
        divider: Some(4..12),
    },
    pwm_clock: Clock {
        register: gpio::LEDC + 0xD0,
        choice: 0..2,
        choices_hz: PLL_RC_OR_CRYSTAL,
        divider: None,
    },
};
