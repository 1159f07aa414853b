//! Two poses solve every mounting.

use glam::{Quat, Vec3};
use tiltoy_core::{Mounting, Rng, Sample};
use tiltoy_motion::{MountingFinder, Pose, PoseError, solve_mounting};

fn within(rng: &mut Rng, limit: f32) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| rng.between(-limit, limit)))
}

/// What a sensor reads when the toy is held up to `degrees` from the pose with this `up`.
fn reading(mounting: Mounting, up: Vec3, degrees: f32, rng: &mut Rng) -> Vec3 {
    let axis = within(rng, 1.0).normalize();
    let slant = Quat::from_axis_angle(axis, rng.between(0.0, degrees).to_radians());
    mounting.to_chip((slant * up).to_array()).into()
}

fn trials(degrees: f32, offset_g: f32) -> Vec<(Mounting, Result<Mounting, PoseError>)> {
    let mut rng = Rng::new(1);
    let trial = |mounting| {
        let offset = within(&mut rng, offset_g);
        let flat = reading(mounting, Vec3::Z, degrees, &mut rng) + offset;
        let upright = reading(mounting, Vec3::Y, degrees, &mut rng) + offset;
        (mounting, solve_mounting(flat, upright))
    };
    Mounting::all().flat_map(|mounting| [mounting; 500]).map(trial).collect()
}

#[test]
fn sloppy_poses_on_a_cheap_sensor_solve_all_24() {
    for (mounting, solved) in trials(20.0, 0.15) {
        assert_eq!(solved, Ok(mounting));
    }
}

#[test]
fn worse_poses_may_be_refused_but_are_never_misread() {
    let trials = trials(35.0, 0.25);
    assert!(trials.iter().any(|(_, solved)| solved.is_err()));
    for (mounting, solved) in trials {
        assert_eq!(solved.unwrap_or(mounting), mounting);
    }
}

#[test]
fn a_refusal_names_its_cause() {
    let diagonal = Vec3::new(0.7, 0.7, 0.0);
    assert_eq!(solve_mounting(Vec3::ZERO, Vec3::Y), Err(PoseError::NotGravity));
    assert_eq!(solve_mounting(Vec3::Z, Vec3::NAN), Err(PoseError::NotGravity));
    assert_eq!(solve_mounting(Vec3::Z, Vec3::Z), Err(PoseError::NotRaised));
    assert_eq!(solve_mounting(Vec3::Z, Vec3::NEG_Z), Err(PoseError::NotRaised));
    assert_eq!(solve_mounting(diagonal, Vec3::Z), Err(PoseError::Crooked(Pose::Flat)));
    assert_eq!(solve_mounting(Vec3::Z, diagonal), Err(PoseError::Crooked(Pose::Upright)));
}

fn hold(finder: &mut MountingFinder, accel_g: Vec3, seconds: f32) -> Option<Mounting> {
    let sample = Sample { accel_g, gyro_rad_s: None, dt_s: 0.01 };
    (0..(100.0 * seconds) as usize).find_map(|_| finder.update(&sample))
}

#[test]
fn the_finder_waits_for_each_pose_to_be_held() {
    for mounting in Mounting::all() {
        let mut finder = MountingFinder::new(false);
        let mut hold =
            |up: Vec3, seconds| hold(&mut finder, mounting.to_chip(up.to_array()).into(), seconds);
        assert_eq!(hold(Vec3::X, 20.0), None, "the user is still reading");
        assert_eq!(hold(Vec3::Z, 10.0), None);
        assert_eq!(hold(Vec3::X, 1.0), None, "a pose on the way");
        assert_eq!(hold(Vec3::Y, 2.0), Some(mounting));
    }
}

#[test]
fn a_toy_that_was_flat_already_must_be_confirmed_once_it_has_asked() {
    let mut finder = MountingFinder::new(false);
    hold(&mut finder, Vec3::Z, 0.3);
    finder.confirm_flat();
    hold(&mut finder, Vec3::Z * 4.0, 0.02);
    hold(&mut finder, Vec3::Z, 10.0);
    assert_eq!((finder.pose(), finder.error()), (Pose::Flat, Some(PoseError::NotMoved)));
    finder.confirm_flat();
    hold(&mut finder, Vec3::Z, 2.0);
    assert_eq!(hold(&mut finder, Vec3::Y, 2.0), Some(Mounting::ALIGNED));
}

#[test]
fn a_sensor_that_is_known_to_lie_flat_is_never_found_on_its_edge() {
    let mut finder = MountingFinder::new(true);
    hold(&mut finder, Vec3::X, 1.0);
    hold(&mut finder, Vec3::Y, 10.0);
    assert_eq!((finder.pose(), finder.error()), (Pose::Flat, Some(PoseError::NotFlat)));
    hold(&mut finder, Vec3::NEG_Z, 2.0);
    assert!(hold(&mut finder, Vec3::Y, 2.0).unwrap().is_flat());
}
