//! The drivers against the chip models, faults included.

mod cst816;
mod imu;
mod leds;
mod panel;
mod touch;
mod ws2812;

use tiltoy_board::{Board, Wiring};
use tiltoy_chips::{Nanos, TestBench};

fn wiring(board: &str) -> Wiring {
    Board::load(board).unwrap().wiring
}

fn wait(bench: &TestBench, span: Nanos) {
    bench.timeline().block_on(bench.timeline().after(span));
}

#[track_caller]
fn assert_no_rule_broken(bench: &TestBench) {
    assert_eq!(bench.circuit().protocol_errors().first, [""; 0]);
}
