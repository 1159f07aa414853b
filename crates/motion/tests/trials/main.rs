//! Checks against trials whose true tilt is known. `--nocapture` prints the figures.
//!
//! Each check runs on recorded trials, which are outside the project, and on generated ones.

mod generated;
mod recorded;
mod variations;

use glam::{Quat, Vec3};
use tiltoy_core::{Rng, Sample};
use tiltoy_motion::{AccelOffset, DoubleFlip, Gesture, Gestures, Stillness, Tracker};

const NAMES: [&str; 5] =
    ["slow_rotation", "fast_rotation", "fast_translation", "tapping", "move_and_rest"];
const DT_S: f32 = 0.01;
/// Every trial opens with 5 s of rest, which is not scored.
const OPENING_ROWS: usize = 500;
const TARGET_DEG: f32 = 0.40;

/// Each sample with the true up, where the cameras saw it.
type Trial = Vec<(Sample, Option<Vec3>)>;

macro_rules! on_both_kinds_of_trial {
    ($($check:ident,)*) => {$(
        mod $check {
            #[test]
            #[ignore = "needs ../shared"]
            fn recorded() {
                super::$check(super::recorded::trials());
            }

            #[test]
            fn generated() {
                super::$check(super::generated::trials());
            }
        }
    )*};
}

on_both_kinds_of_trial! {
    up_is_accurate,
    up_is_accurate_as_the_toy_senses_it,
    up_is_accurate_with_a_hobby_sensor,
    up_is_accurate_under_harder_and_slower_shaking,
    up_is_found_with_no_rest_and_a_large_gyro_offset,
    a_remembered_gyro_offset_helps_at_once_and_a_wrong_one_is_unlearned,
    up_is_found_again_after_a_cut_into_the_middle_of_motion,
    up_recovers_in_motion_from_a_clipped_spin_a_fall_and_a_gap,
    without_a_gyro_up_beats_the_original_filter,
    rest_has_no_shake_and_no_movement,
    gestures_match_the_handling,
    handling_is_never_a_double_flip,
}

/// The RMS angle between the tracker's up and the truth, from row `from` on.
fn error_deg(mut tracker: Tracker, trial: &Trial, from: usize) -> f32 {
    let mut accel_offset = AccelOffset::new(Vec3::ZERO);
    let mut squares = Vec::new();
    for (index, (sample, truth)) in trial.iter().enumerate() {
        tracker.update(&accel_offset.correct(sample));
        let up = tracker.reading().up;
        if let Some(truth) = truth.filter(|_| index >= from) {
            squares.push(up.cross(truth).length().atan2(up.dot(truth)).powi(2));
        }
    }
    (squares.iter().sum::<f32>() / squares.len() as f32).sqrt().to_degrees()
}

fn mean_error_deg(label: &str, trials: &[Trial; 5], from: usize) -> f32 {
    let errors = trials.each_ref().map(|trial| error_deg(Tracker::new(), trial, from));
    let mean = errors.iter().sum::<f32>() / 5.0;
    println!("{label}: {errors:.3?}, mean {mean:.3}°");
    mean
}

fn up_is_accurate(trials: [Trial; 5]) {
    assert!(mean_error_deg("as recorded", &trials, OPENING_ROWS) <= TARGET_DEG);
}

fn up_is_accurate_as_the_toy_senses_it(trials: [Trial; 5]) {
    let trials = trials.each_ref().map(variations::as_on_the_toy);
    assert!(mean_error_deg("paired and clipped", &trials, OPENING_ROWS) <= TARGET_DEG);
}

/// The companion's sensor gives 200 samples a second, and the shell merges each two of them.
#[test]
fn up_is_accurate_when_fast_samples_are_paired() {
    let trials = generated::oversampled_trials(2).map(|trial| {
        let (pairs, _) = trial.as_chunks();
        pairs.iter().map(|[(first, _), (next, truth)]| (first.merged_with(next), *truth)).collect()
    });
    assert!(mean_error_deg("paired", &trials, OPENING_ROWS) <= TARGET_DEG);
}

/// The worst error over three grips, both as recorded and as the toy would sense it.
fn worst_error_deg(trial: &Trial, strength: f32, slowness: f32) -> f32 {
    let harder = variations::slower(&variations::stronger(trial, strength), slowness);
    let grips = [Vec3::ZERO, Vec3::new(0.9, 0.0, 0.4), Vec3::new(-0.6, 2.0, 1.1)];
    let errors = grips.map(|grip| {
        let trial = variations::turned(&harder, Quat::from_scaled_axis(grip));
        let from = (OPENING_ROWS as f32 * slowness) as usize;
        [variations::as_on_the_toy(&trial), trial].map(|it| error_deg(Tracker::new(), &it, from))
    });
    println!("{strength} times as strong, {slowness} times as slow: {errors:.2?}");
    errors.into_iter().flatten().fold(0.0, f32::max)
}

fn up_is_accurate_under_harder_and_slower_shaking(trials: [Trial; 5]) {
    let [_, _, shaking, ..] = &trials;
    let harder = [(1.3, 1.0), (1.0, 1.3), (1.6, 1.0), (2.0, 1.0), (1.0, 2.0), (1.5, 1.5)];
    let errors = harder.map(|(strength, slowness)| worst_error_deg(shaking, strength, slowness));
    assert!(errors.iter().all(|&error| error < 1.0), "{errors:?}");
}

#[test]
#[ignore = "needs ../shared"]
fn up_is_accurate_in_a_trial_of_harder_shaking() {
    let trial = recorded::hard_shaking();
    assert!(worst_error_deg(&trial, 1.0, 1.0) < 0.6);
    assert!(worst_error_deg(&trial, 1.5, 1.5) < 1.0);
}

fn up_is_accurate_with_a_hobby_sensor(trials: [Trial; 5]) {
    let mut rng = Rng::new(1);
    // Twelve uniform draws add up to nearly a unit normal one.
    let mut noise = || Vec3::from([(); 3].map(|()| (0..12).map(|_| rng.between(-0.5, 0.5)).sum()));
    for bias_deg_s in [0.5_f32, 1.0, 3.0, 15.0] {
        let mut trials = trials.clone();
        for (sample, _) in trials.iter_mut().flatten() {
            let bias = Vec3::new(1.0, -1.0, 0.7) * bias_deg_s.to_radians();
            sample.accel_g += noise() * 0.005;
            sample.gyro_rad_s =
                sample.gyro_rad_s.map(|g| g + bias + noise() * 0.1_f32.to_radians());
        }
        let label = format!("5 mg and 0.1 °/s of noise, {bias_deg_s} °/s of bias");
        assert!(mean_error_deg(&label, &trials, OPENING_ROWS) <= TARGET_DEG);
    }
}

/// As if switched on in a moving hand.
fn with_no_rest(trials: &[Trial; 5], offset_deg_s: Vec3) -> [Trial; 5] {
    let offset_rad_s = offset_deg_s.map(f32::to_radians);
    let add_offset = |&(sample, truth): &(Sample, _)| {
        (Sample { gyro_rad_s: sample.gyro_rad_s.map(|gyro| gyro + offset_rad_s), ..sample }, truth)
    };
    trials.each_ref().map(|trial| trial[OPENING_ROWS + 50..].iter().map(add_offset).collect())
}

fn up_is_found_with_no_rest_and_a_large_gyro_offset(trials: [Trial; 5]) {
    for signs in 0..8 {
        let offset_deg_s =
            Vec3::from([1, 2, 4].map(|bit| if signs & bit == 0 { 10.0 } else { -10.0 }));
        let label = format!("from 15 s on, with no rest and an offset of {offset_deg_s} °/s");
        assert!(mean_error_deg(&label, &with_no_rest(&trials, offset_deg_s), 1500) < 1.0);
    }
}

fn a_remembered_gyro_offset_helps_at_once_and_a_wrong_one_is_unlearned(trials: [Trial; 5]) {
    let recalling = |offset_rad_s| {
        let mut tracker = Tracker::new();
        tracker.recall_gyro_offset(offset_rad_s);
        tracker
    };
    let trials = with_no_rest(&trials, Vec3::splat(10.0));
    let [.., move_and_rest] = &trials;
    let mut tracker = Tracker::new();
    move_and_rest.iter().for_each(|(sample, _)| tracker.update(sample));
    let learned = tracker.gyro_offset_rad_s().unwrap();
    assert!(learned.map(f32::to_degrees).distance(Vec3::splat(10.0)) < 1.0, "{learned}");

    let mut fresh_deg = 0.0;
    let mut recalled_deg = 0.0;
    for trial in trials {
        let first_seconds = trial[..300].to_vec();
        fresh_deg += error_deg(Tracker::new(), &first_seconds, 0);
        recalled_deg += error_deg(recalling(learned), &first_seconds, 0);
        assert!(error_deg(recalling(-learned), &trial, 1500) < 2.0);
    }
    println!("first 3 s: {:.2}° fresh, {:.2}° remembered", fresh_deg / 5.0, recalled_deg / 5.0);
    assert!(recalled_deg < 0.8 * fresh_deg);
}

fn up_is_found_again_after_a_cut_into_the_middle_of_motion(trials: [Trial; 5]) {
    let cut = trials.map(|trial| {
        let elsewhere = Sample { accel_g: Vec3::NEG_X, ..trial[0].0 };
        [vec![(elsewhere, None); 300], trial[2000..3000].to_vec()].concat()
    });
    assert!(mean_error_deg("from 3 s after a cut", &cut, 600) < 3.0);
}

fn up_recovers_in_motion_from_a_clipped_spin_a_fall_and_a_gap(trials: [Trial; 5]) {
    let landing = Sample { accel_g: Vec3::new(8.0, -8.0, 3.0), gyro_rad_s: None, dt_s: DT_S };
    let clipped = Sample { gyro_rad_s: Some(Vec3::X * 2000_f32.to_radians()), ..landing };
    for (trial, at) in trials.iter().flat_map(|trial| [1500, 2500, 4700].map(|at| (trial, at))) {
        let (before, after) = trial[..at + 900].split_at(at);
        // These two hide 3 s of turning, so the toy comes out of them any way up.
        let spin = [before, &[(clipped, None); 30], &after[300..]].concat();
        let gap = [before, &[(Sample { dt_s: 3.0, ..landing }, None)], &after[300..]].concat();
        let mut fall = [before, after].concat();
        fall[at..][..50].iter_mut().for_each(|(sample, _)| sample.accel_g = Vec3::ZERO);
        fall[at + 50].0.accel_g = landing.accel_g;
        let errors = [spin, gap, fall].map(|it| error_deg(Tracker::new(), &it, at + 400));
        assert!(errors.iter().all(|&error| error < 1.5), "at row {at}: {errors:?}");
    }
}

fn without_a_gyro_up_beats_the_original_filter(mut trials: [Trial; 5]) {
    trials.iter_mut().flatten().for_each(|(sample, _)| sample.gyro_rad_s = None);
    assert!(mean_error_deg("no gyro", &trials, OPENING_ROWS) < 17.0);
}

fn rest_has_no_shake_and_no_movement(trials: [Trial; 5]) {
    for trial in trials {
        let mut tracker = Tracker::new();
        let mut stillness = Stillness::new();
        for (sample, _) in &trial[..400] {
            tracker.update(sample);
            assert_eq!(tracker.reading().shake_g, Vec3::ZERO);
            assert!(!stillness.update(sample));
        }
    }
}

fn gestures_match_the_handling(trials: [Trial; 5]) {
    use Gesture::*;
    let seen = trials.map(|trial| {
        let mut tracker = Tracker::new();
        let mut gestures = Gestures::new();
        let mut seen = Vec::new();
        for (index, (sample, _)) in trial.iter().enumerate() {
            tracker.update(sample);
            let t = index as f32 * DT_S;
            seen.extend(gestures.update(sample, &tracker.reading()).map(|gesture| (t, gesture)));
        }
        seen
    });
    let count = |seen: &[(f32, Gesture)], kind| seen.iter().filter(|(_, g)| *g == kind).count();
    for (name, seen) in NAMES.iter().zip(&seen) {
        let kinds =
            [Dropped, Shaken, Spun, Tapped, PickedUp, PutDown, Rocked, UpsideDown, FaceDown];
        println!("{name}: {:?}", kinds.map(|kind| (kind, count(seen, kind))));
    }
    for seen in &seen {
        assert!(seen[0].0 > 4.0, "{:?} at rest", seen[0]);
        assert!(seen.iter().any(|&(t, gesture)| gesture == PickedUp && t < 7.0));
    }
    let [slow, fast, shaking, tapping, resting] = &seen;
    for gentle in [slow, resting] {
        assert_eq!(count(gentle, Shaken) + count(gentle, Spun), 0);
    }
    assert_eq!(count(slow, Tapped), 0);
    // A hard downward thrust is as weightless as a fall, so shaking may count as one.
    assert_eq!([slow, fast, tapping, resting].map(|seen| count(seen, Dropped)), [0; 4]);
    assert!(count(shaking, Shaken) > 100);
    assert!(count(tapping, Tapped) > 20);
    assert_eq!(count(tapping, Shaken), 0);
    let during_rest: Vec<_> = resting.iter().filter(|(t, _)| (38.0..45.5).contains(t)).collect();
    assert!(matches!(during_rest[..], [(_, PutDown)]), "{during_rest:?}");
}

/// However the toy is gripped, some direction comes out of its glass. This tries 26 of them.
fn handling_is_never_a_double_flip(trials: [Trial; 5]) {
    let steps = (0..27).map(|n| Vec3::from([n % 3, n / 3 % 3, n / 9].map(|it| it as f32 - 1.0)));
    let fronts: Vec<Vec3> = steps.filter_map(Vec3::try_normalize).collect();
    let mut flips = Vec::new();
    for (name, trial) in NAMES.iter().zip(&trials) {
        for slowness in [0.7, 1.0, 1.5, 2.0] {
            let mut tracker = Tracker::new();
            let mut grips: Vec<_> = fronts.iter().map(|&it| DoubleFlip::new(it, 45.0)).collect();
            for (row, (sample, _)) in variations::slower(trial, slowness).iter().enumerate() {
                tracker.update(sample);
                for (grip, front) in grips.iter_mut().zip(&fronts) {
                    if grip.update(tracker.reading().up, DT_S) {
                        flips.push(format!("{name}, {slowness} times as slow, {front}, row {row}"));
                    }
                }
            }
        }
    }
    assert!(flips.is_empty(), "{}", flips.join("\n"));
}
