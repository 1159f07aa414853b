//! The simulator's one table of processor time.
//!
//! Code runs on the host in no virtual time, so each frame is charged from here, and from its app's
//! row. The entries are instructions. They are fitted to runs of the C3 firmware on the emulator,
//! and count a miss of the flash cache as the instructions that take as long. A test in `lab/`
//! holds them to those runs, and to the same firmware at the S3's clock and with its caches.

use glam::Vec2;
use tiltoy_apps::balls::Balls;
use tiltoy_board::{Chip, Wiring};
use tiltoy_chips::{Nanos, SECOND, TransferCosts};
use tiltoy_liquid::particles;
use tiltoy_physics::tuning::{MAX_BACKLOG_S, SUBSTEP_S};
use tiltoy_shell::{LedShell, PanelShell, Shell, State};

use crate::nanos;

/// A frame of the matrix.
const MATRIX_FRAME: u64 = 209_000;
/// Each LED past the first 64, where they are on or off.
const PLAIN_LED: u64 = 1_300;
/// The same for a coloured LED, which needs little floating point.
const COLOURED_LED: u64 = 1_400;
/// A frame of the idle matrix, which is longer and so takes in more samples.
const IDLE_MATRIX_FRAME: u64 = 330_000;
/// A frame of the companion with its screen dark.
const DARK_FRAME: u64 = 280_000;
/// Any other frame of the companion, apart from its app and its painting.
const SHELL_FRAME: u64 = 420_000;
/// One ball in one step of the physics.
const BALL_STEP: u64 = 2_500;
/// One particle in one step of the liquid.
const PARTICLE_STEP: u64 = 700;
/// Painting one byte that goes to the panel.
const PAINTED_BYTE: u64 = 11;

/// The medians on the emulator.
const C3_TRANSFERS: TransferCosts = TransferCosts { polled: 430, dma: 10_700, i2c: 420_000 };
/// The same drivers at one and a half times the clock, with no cache misses.
const S3_TRANSFERS: TransferCosts = TransferCosts { polled: 290, dma: 7_100, i2c: 37_333 };

/// One instruction is taken to need 1.5 cycles (estimate), at 160 MHz.
const C3_INSTRUCTION_PS: u64 = 9_375;
/// The same at 240 MHz.
const S3_INSTRUCTION_PS: u64 = 6_250;

/// How many times fewer instructions the S3's FPU needs for a frame that does little but filter
/// the motion (estimate). Such frames decide no frame rate, only the current.
const FPU_SPEED_UP: u64 = 8;

/// The liquid steps 60 times a second, but no more than twice in a frame.
const LIQUID_STEP: Nanos = SECOND / 60;
const MAX_LIQUID_STEPS: u64 = 2;

/// How long so many instructions take, apart from the transfers on the buses.
pub fn instruction_time(instructions: u64, chip: Chip) -> Nanos {
    let each_ps = match chip {
        Chip::Esp32C3 | Chip::Esp32C6 => C3_INSTRUCTION_PS,
        Chip::Esp32S3 => S3_INSTRUCTION_PS,
    };
    instructions * each_ps / 1000
}

/// All that the processor has been charged for.
#[derive(Clone, Copy, Debug)]
pub struct ProcessorUse {
    /// For its frames.
    pub instructions: u64,
    /// For its transfers.
    pub driver_time: Nanos,
}

/// The processor's time for one transfer of each kind, besides its bits.
pub fn transfer_costs(chip: Chip) -> TransferCosts {
    match chip {
        Chip::Esp32C3 | Chip::Esp32C6 => C3_TRANSFERS,
        Chip::Esp32S3 => S3_TRANSFERS,
    }
}

fn of_floating_point(instructions: u64, chip: Chip) -> u64 {
    if chip == Chip::Esp32S3 { instructions / FPU_SPEED_UP } else { instructions }
}

pub fn matrix_frame(shell: &LedShell, wiring: &Wiring) -> u64 {
    let leds = wiring.leds().expect("a matrix has LEDs");
    let frame = if shell.state() == State::Idle { IDLE_MATRIX_FRAME } else { MATRIX_FRAME };
    let each_led = if leds.has_colour() { COLOURED_LED } else { PLAIN_LED };
    of_floating_point(frame, wiring.chip) + each_led * u64::from(leds.count().saturating_sub(64))
}

/// A frame of the companion up to the start of its painting, this long after the last frame.
pub fn companion_frame(shell: &PanelShell, elapsed: Nanos, chip: Chip) -> u64 {
    match shell.state() {
        State::Idle => of_floating_point(DARK_FRAME, chip),
        State::Play | State::GameOver => SHELL_FRAME + app_frame(shell, elapsed),
        _ => SHELL_FRAME,
    }
}

pub fn painting(bytes: u64) -> u64 {
    PAINTED_BYTE * bytes
}

fn app_frame(shell: &PanelShell, elapsed: Nanos) -> u64 {
    let app = shell.running().app().inspect();
    let ball_steps = app.balls.map_or(0, |balls| ball_steps(balls, elapsed));
    let particle_steps = app.liquid.map_or(0, |liquid| particle_steps(liquid, elapsed));
    let frame = u64::from(shell.summary().mode.row().frame_instructions);
    frame + BALL_STEP * ball_steps + PARTICLE_STEP * particle_steps
}

/// The physics catches up on the time that has passed, so a slow frame makes the next one slower.
/// Once every ball is at rest it takes no steps.
fn ball_steps(balls: &Balls, elapsed: Nanos) -> u64 {
    if balls.iter().all(|(ball, _)| ball.velocity == Vec2::ZERO) {
        return 0;
    }
    let simulated = elapsed.min(nanos(MAX_BACKLOG_S.into()));
    balls.iter().count() as u64 * simulated / nanos(SUBSTEP_S.into())
}

fn particle_steps(liquid: &particles::ParticleTank, elapsed: Nanos) -> u64 {
    let steps = ((elapsed + LIQUID_STEP / 2) / LIQUID_STEP).min(MAX_LIQUID_STEPS);
    if liquid.is_asleep() { 0 } else { liquid.positions().count() as u64 * steps }
}
