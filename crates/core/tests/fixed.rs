//! Fixed-point numbers against floats.

use std::f64::consts::TAU;

use glam::vec2;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tiltoy_core::{Fixed, Point, point};

const STEP: f32 = 1.0 / 65536.0;

fn seeded() -> ProptestConfig {
    ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

fn wild() -> impl Strategy<Value = f32> {
    prop_oneof![prop::num::f32::ANY, -40_000.0..40_000.0f32, -2.0..2.0f32]
}

proptest! {
    #![proptest_config(seeded())]

    #[test]
    fn a_float_becomes_the_nearest_number(value in wild()) {
        // The cast saturates, and takes NaN to 0.
        let steps = (f64::from(value) * 65536.0).round() as i32;
        prop_assert_eq!(Fixed::new(value).to_f32(), steps as f32 * STEP);
    }

    #[test]
    fn arithmetic_agrees_with_floats(a in -100.0..100.0f32, b in 0.5..100.0f32) {
        let fixed = Fixed::new(a);
        let results = [
            (fixed + b, a + b),
            (b - fixed, b - a),
            (fixed * b, a * b),
            (fixed / -b, a / -b),
            (fixed.ramp(b, -b), ((b - a) / (2.0 * b)).clamp(0.0, 1.0)),
            (point(a, b).length(), vec2(a, b).length()),
        ];
        for (got, expected) in results {
            prop_assert!((got.to_f32() - expected).abs() < 0.01, "{got:?} is not {expected}");
        }
    }

    #[test]
    fn directions_agree_with_floats(turns in -100.0..100.0f32) {
        let turns = Fixed::new(turns);
        let (sin, cos) = (f64::from(turns.to_f32()) * TAU).sin_cos();
        let error = Point::from_turns(turns).to_vec2() - vec2(cos as f32, sin as f32);
        prop_assert!(error.abs().max_element() < 0.0002, "{error}");
    }

    /// Tests run with overflow checks, so any overflow would panic.
    #[test]
    fn wild_numbers_give_results_in_range(a in wild(), b in wild(), c in wild()) {
        let mixed = (Fixed::new(a) + b) * c / (a - Fixed::new(c));
        prop_assert!((Fixed::ZERO..=Fixed::ONE).contains(&mixed.ramp(b, c)));
        prop_assert!(mixed.sin_turns().abs() <= 1.001);
        prop_assert!(point(a, b).turned(point(b, c)).limited_to(2.0.into()).length() < 3.0);
    }
}
