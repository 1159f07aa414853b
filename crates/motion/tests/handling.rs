//! A made-up hand moves the toy, so that the truth is known exactly.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::{Quat, Vec2, Vec3};
use tiltoy_core::{Rng, Sample};
use tiltoy_motion::{DoubleFlip, Gesture, Gestures, Reading, Stillness, Tracker};

struct Hand {
    up: Vec3,
    dt_s: f32,
    /// The gyro's range, or `None` while it is off.
    gyro_range_rad_s: Option<f32>,
    gain: f32,
    offset_g: Vec3,
    rng: Rng,
    tracker: Tracker,
    gestures: Gestures,
    stillness: Stillness,
}

/// What the toy made of one move.
#[derive(Default)]
struct Felt {
    readings: Vec<Reading>,
    gestures: Vec<(f32, Gesture)>,
    moved: bool,
}

impl Felt {
    fn first(&self, kind: Gesture) -> Option<f32> {
        self.gestures.iter().find(|(_, gesture)| *gesture == kind).map(|(t, _)| *t)
    }

    fn kinds(&self) -> Vec<Gesture> {
        let mut kinds: Vec<_> = self.gestures.iter().map(|(_, gesture)| *gesture).collect();
        kinds.sort_by_key(|&gesture| gesture as u8);
        kinds.dedup();
        kinds
    }

    fn peak_shake_g(&self) -> f32 {
        self.readings.iter().map(|reading| reading.shake_g.length()).fold(0.0, f32::max)
    }
}

impl Hand {
    fn new(rate_hz: f32, gyro: bool) -> Self {
        Self {
            up: Vec3::Y,
            dt_s: 1.0 / rate_hz,
            gyro_range_rad_s: gyro.then_some(2000_f32.to_radians()),
            gain: 1.0,
            offset_g: Vec3::ZERO,
            rng: Rng::new(1),
            tracker: Tracker::new(),
            gestures: Gestures::new(),
            stillness: Stillness::new(),
        }
    }

    fn rested(mut self) -> Self {
        self.rest(3.0);
        self
    }

    /// `motion` gives the angular rate and the acceleration at each time. Samples come unevenly.
    fn act(&mut self, seconds: f32, motion: impl Fn(f32) -> (Vec3, Vec3)) -> Felt {
        let mut felt = Felt::default();
        let mut t = 0.0;
        while t < seconds {
            let dt_s = self.dt_s * self.rng.between(0.8, 1.2);
            t += dt_s;
            let (rate, push_g) = motion(t);
            self.up = (Quat::from_scaled_axis(-rate * dt_s) * self.up).normalize();
            let noise = Vec3::from([(); 3].map(|()| self.rng.between(-0.01, 0.01)));
            let clip = |range: f32| (rate + noise * 0.3).map(|axis| axis.clamp(-range, range));
            let accel_g = (self.up + push_g) * self.gain + self.offset_g + noise;
            let sample = Sample { accel_g, gyro_rad_s: self.gyro_range_rad_s.map(clip), dt_s };
            self.tracker.update(&sample);
            let reading = self.tracker.reading();
            felt.readings.push(reading);
            felt.gestures.extend(self.gestures.update(&sample, &reading).map(|g| (t, g)));
            felt.moved |= self.stillness.update(&sample);
        }
        felt
    }

    fn rest(&mut self, seconds: f32) -> Felt {
        self.push(seconds, |_| Vec3::ZERO)
    }

    fn push(&mut self, seconds: f32, push_g: impl Fn(f32) -> Vec3) -> Felt {
        self.act(seconds, |t| (Vec3::ZERO, push_g(t)))
    }

    fn turn(&mut self, rad: Vec3, seconds: f32) -> Felt {
        self.act(seconds, |_| (rad / seconds, Vec3::ZERO))
    }

    fn shake(&mut self, peak_g: Vec3, seconds: f32) -> Felt {
        self.push(seconds, |t| peak_g * (5.0 * TAU * t).sin())
    }

    fn error_deg(&self) -> f32 {
        self.tracker.reading().up.distance(self.up).to_degrees()
    }
}

fn every_hand() -> impl Iterator<Item = Hand> {
    [50.0, 100.0, 224.0, 1000.0].into_iter().flat_map(|hz| [true, false].map(|g| Hand::new(hz, g)))
}

#[test]
fn picture_directions() {
    assert_eq!(Tracker::new().reading().gravity(), Vec2::Y);
    let to_the_top_right = Reading { shake_g: Vec3::new(1.0, 1.0, 0.0), ..Reading::UPRIGHT };
    assert_eq!(to_the_top_right.push(), Vec2::new(-1.0, 1.0));
}

#[test]
fn up_is_right_from_the_first_sample() {
    for up in [Vec3::X, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z] {
        for mut hand in every_hand() {
            hand.up = up;
            let felt = hand.rest(2.0);
            assert!(felt.readings.iter().all(|reading| reading.up.distance(up) < 0.03));
            assert_eq!(
                (felt.peak_shake_g(), felt.kinds().contains(&Gesture::PickedUp)),
                (0.0, false)
            );
        }
    }
}

#[test]
fn a_tilt_never_overshoots() {
    for gain in [1.0, 1.11] {
        for hand in every_hand() {
            let mut hand = Hand { gain, ..hand }.rested();
            assert_eq!(hand.turn(Vec3::Z * FRAC_PI_2, 0.3).peak_shake_g(), 0.0);
            assert!(hand.error_deg() < if hand.gyro_range_rad_s.is_some() { 0.5 } else { 7.0 });
            assert_eq!(hand.rest(0.15).peak_shake_g(), 0.0);
            assert!(hand.error_deg() < 1.0);
        }
    }
}

#[test]
fn a_slow_tilt_is_followed() {
    for deg_s in [0.5_f32, 1.5, 3.0, 10.0] {
        let mut hand = Hand::new(100.0, true).rested();
        for _ in 0..40 {
            assert_eq!(hand.turn(Vec3::Z * deg_s.to_radians() * 0.5, 0.5).peak_shake_g(), 0.0);
            assert!(hand.error_deg() < 3.0, "{} at {deg_s} °/s", hand.error_deg());
        }
    }
}

#[test]
fn a_shake_is_not_a_tilt() {
    for hand in every_hand() {
        let mut hand = hand.rested();
        assert!(hand.shake(Vec3::Y * 3.0, 2.0).peak_shake_g() > 2.5);
        assert!(hand.error_deg() < 2.0);
        hand.rest(0.3);
        assert_eq!(hand.rest(1.0).peak_shake_g(), 0.0);
    }
}

/// As by a child who turns on the spot, or swings an arm round.
#[test]
fn whirling_is_not_a_tilt() {
    for (hz, radius_m) in [(0.5, 0.6), (0.7, 0.6), (1.0, 0.5), (2.0, 0.3)] {
        let mut hand = Hand::new(100.0, true).rested();
        let peak_g = (TAU * hz).powi(2) * radius_m / 9.81;
        let round = |t: f32| Quat::from_rotation_y(TAU * hz * t) * Vec3::X;
        let felt = hand.push(12.0, |t| round(t) * peak_g * (t / 2.0).min(1.0));
        let errors = felt.readings.iter().map(|reading| reading.up.angle_between(Vec3::Y));
        let worst_deg = errors.fold(0.0, f32::max).to_degrees();
        assert!(worst_deg < 3.0, "{worst_deg}° at {hz} Hz");
    }
}

#[test]
fn an_offset_is_never_a_push_or_a_movement() {
    for hand in every_hand() {
        let mut hand = Hand { offset_g: Vec3::new(0.06, 0.11, -0.08), ..hand };
        for _ in 0..4 {
            let felt = hand.rest(5.0);
            assert_eq!((felt.peak_shake_g(), felt.moved), (0.0, false));
            hand.turn(Vec3::Z * FRAC_PI_2, 0.3);
            hand.rest(0.3);
        }
    }
}

#[test]
fn up_recovers_from_a_jump_that_the_gyro_missed() {
    let mut hand = Hand::new(100.0, true).rested();
    hand.up = Vec3::Z;
    hand.rest(0.2);
    assert!(hand.error_deg() < 1.0);
}

#[test]
fn up_recovers_from_a_gap() {
    let mut hand = Hand::new(100.0, true).rested();
    hand.up = Vec3::X;
    hand.dt_s = 2.0;
    assert_eq!(hand.rest(0.1).peak_shake_g(), 0.0);
    assert!(hand.error_deg() < 1.0);
}

#[test]
fn up_recovers_from_a_clipped_gyro() {
    for range_deg_s in [250_f32, 2000.0] {
        let mut hand = Hand::new(200.0, true).rested();
        hand.gyro_range_rad_s = Some(range_deg_s.to_radians());
        hand.turn(Vec3::Z * 5.0, 0.1);
        hand.rest(0.2);
        assert!(hand.error_deg() < 1.0);
    }
}

#[test]
fn the_gyro_may_sleep() {
    let mut hand = Hand::new(100.0, true).rested();
    let range = hand.gyro_range_rad_s.take();
    hand.turn(Vec3::X * 2.0, 1.0);
    hand.rest(0.2);
    hand.gyro_range_rad_s = range;
    assert_eq!(hand.turn(Vec3::Z, 0.5).peak_shake_g(), 0.0);
    assert!(hand.error_deg() < 1.0);
}

#[test]
fn a_lift_a_tap_and_a_gentle_tilt_are_movement() {
    for rate_hz in [100.0, 224.0] {
        let rested = || Hand { gain: 1.11, ..Hand::new(rate_hz, false) }.rested();
        assert!(!rested().rest(600.0).moved);
        assert!(rested().push(0.1, |_| Vec3::Y * 0.07).moved);
        assert!(rested().push(0.001, |_| Vec3::Z * 0.2).moved);
        assert!(rested().turn(Vec3::Z * 6_f32.to_radians(), 3.0).moved);
    }
}

#[test]
fn each_gesture_is_named() {
    use Gesture::*;
    for (rate_hz, gyro) in [(100.0, true), (224.0, true), (100.0, false)] {
        let rested = || Hand::new(rate_hz, gyro).rested();
        let tap = rested().push(2.0, |t| Vec3::Z * if t < 0.02 { 2.0 } else { 0.0 });
        assert_eq!(tap.kinds(), [Tapped]);

        let fall = rested().push(1.0, |t| match t {
            ..0.4 => Vec3::NEG_Y,
            ..0.45 => Vec3::Y * 8.0,
            _ => Vec3::ZERO,
        });
        assert!(fall.first(Dropped).unwrap() < 0.085);
        assert_eq!(fall.first(Shaken).or(fall.first(Tapped)), None);

        for peak_g in [1.0, 1.3, 2.0, 3.0, 8.0] {
            let shake = rested().shake(Vec3::Y * peak_g, 2.0);
            assert!(shake.first(Shaken).unwrap() < if peak_g < 2.0 { 1.5 } else { 0.075 });
            assert_eq!(shake.first(Dropped), None);
        }

        let rock = rested().act(6.0, |t| (Vec3::Z * (0.7 * TAU * t).cos(), Vec3::ZERO));
        assert_eq!(rock.kinds(), [PickedUp, Rocked]);

        for (rad, pose) in [(Vec3::Z * PI, UpsideDown), (Vec3::X * FRAC_PI_2, FaceDown)] {
            let mut hand = rested();
            assert_eq!(hand.turn(rad, 1.0).kinds(), [PickedUp]);
            assert_eq!(hand.rest(2.0).kinds(), [PutDown, pose]);
        }
    }
    assert_eq!(Hand::new(100.0, true).rested().turn(Vec3::Z * TAU, 1.0).kinds(), [Spun, PickedUp]);
}

#[test]
fn two_sloppy_flips_count_and_one_does_not() {
    let mut rng = Rng::new(1);
    for _ in 0..300 {
        // From flat on its back to upright, over any edge, and at any pace.
        let edge = Vec2::from_angle(rng.between(0.0, TAU)).extend(0.0);
        let (home_rad, turn_s) = (rng.between(0.0, FRAC_PI_2), rng.between(0.3, 1.0));
        let mut pose = |from_flat_rad: f32| {
            let slip = Vec3::from([(); 3].map(|()| rng.between(-0.14, 0.14)));
            (Vec3::Z * from_flat_rad.cos() + edge * from_flat_rad.sin() + slip).normalize()
        };
        for flips in [1, 2] {
            let mut poses = vec![pose(home_rad); 3];
            (0..flips).for_each(|_| poses.extend([1.6, 2.85, 1.6, home_rad].map(&mut pose)));
            poses.extend([poses[poses.len() - 1]; 6]);
            let steps = (turn_s * 50.0) as usize;
            let ups = poses.windows(2).flat_map(|pair| {
                (0..steps).map(|step| pair[0].slerp(pair[1], step as f32 / steps as f32))
            });
            let mut gesture = DoubleFlip::new(Vec3::Z, 45.0);
            let still = std::iter::repeat_n(poses[0], 30);
            let count = still.chain(ups).filter(|&up| gesture.update(up, 0.01)).count();
            assert_eq!(count, flips - 1, "{poses:.2?} in {turn_s} s a turn");
        }
    }
}

#[test]
fn nonsense_does_no_lasting_harm() {
    const ODD: [f32; 9] = [f32::NAN, f32::INFINITY, f32::MIN, 0.0, -1.0, 1.0, 1e-30, 0.01, 30.0];
    let mut hand = Hand::new(100.0, true);
    let mut rng = Rng::new(2);
    for _ in 0..200_000 {
        let [a, b, c, d, e, f, dt_s] = [(); 7].map(|()| ODD[rng.below(9) as usize]);
        let gyro_rad_s = rng.chance(0.9).then_some(Vec3::new(d, e, f));
        let sample = Sample { accel_g: Vec3::new(a, b, c), gyro_rad_s, dt_s };
        hand.tracker.update(&sample);
        let reading = hand.tracker.reading();
        assert!(reading.up.is_normalized(), "{reading:?}");
        assert!(reading.shake_g.is_finite() && reading.gyro_rad_s.is_finite());
        hand.gestures.update(&sample, &reading).for_each(drop);
        hand.stillness.update(&sample);
    }
    hand.rest(5.0);
    let felt = hand.rest(2.0);
    assert!(hand.error_deg() < 1.0);
    assert_eq!((felt.peak_shake_g(), felt.moved, felt.kinds()), (0.0, false, vec![]));
}
