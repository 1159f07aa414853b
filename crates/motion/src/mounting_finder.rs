//! Learns how the sensor sits in the toy, from two poses: flat with the picture up, then upright.
//!
//! At rest an accelerometer reads 1 g towards the sky. So the first pose shows which of its axes
//! comes out of the glass, and the second which runs to the top of the picture.

use glam::Vec3;
use tiltoy_core::{Mounting, Sample, Side};

use crate::signal::{Steady, approach, bounded, exceeds, ramp};

/// A reading this far from 1 g is not gravity, whatever the sensor's offset.
const MAX_ERROR_G: f32 = 0.6;
/// The axis to the sky reads this many times as much as its rival, which allows 34° of slant.
const CLEAR_LEAD: f32 = 1.5;
/// Raising the toy by 47° changes the reading by this much, and no offset changes with it.
const RAISED_G: f32 = 0.8;
/// And it puts at least this much on an axis in the glass.
const UPRIGHT_G: f32 = 0.5;
/// The time to take in the first picture, before any pose counts. By taste.
const READING_S: f32 = 2.0;
/// A toy has been moved once its reading has changed by this much: a turn of 29°.
const MOVED_G: f32 = 0.5;
/// That reading is smoothed over this time, so that the jolt of a button is no turn.
const RECENT_S: f32 = 0.2;
/// A pose is held for this long. By taste.
const HOLD_S: f32 = 1.5;
/// How steady it must be: the first lies on a table, and the second is in a hand.
const FLAT_STEADY_G: f32 = 0.06;
const UPRIGHT_STEADY_G: f32 = 0.15;

/// A way to hold the toy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pose {
    /// Lying on a table, with the picture facing the ceiling.
    Flat,
    /// Standing, with the top of the picture towards the ceiling.
    Upright,
}

/// Why two readings show no mounting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PoseError {
    /// A reading is far from 1 g.
    NotGravity,
    /// The toy leans so far in this pose that two axes could be meant.
    Crooked(Pose),
    /// The toy was not stood up between the two.
    NotRaised,
    /// The toy is as it was when it asked, which says nothing of how that is.
    NotMoved,
    /// The sensor is known to lie parallel to the glass, and it is not flat.
    NotFlat,
}

/// Where the axes of two mean readings point, which were taken in the two poses.
///
/// If a board file's mounting has already turned the readings, the sensor's own mounting is
/// `that.then(found)`.
pub fn solve_mounting(flat_g: Vec3, upright_g: Vec3) -> Result<Mounting, PoseError> {
    let front = front_side(flat_g)?;
    require_gravity(upright_g)?;
    let mut in_glass_g = upright_g;
    in_glass_g[flat_g.abs().max_position()] = 0.0;
    if !exceeds(upright_g - flat_g, RAISED_G) || !exceeds(in_glass_g, UPRIGHT_G) {
        return Err(PoseError::NotRaised);
    }
    let crooked = PoseError::Crooked(Pose::Upright);
    let top = leading_side(in_glass_g).ok_or(crooked)?;
    // These are the picture's axes among the sensor's. Right, top and front are in cyclic order.
    let [_, _, right] = Mounting::new(top, front).ok_or(crooked)?.sides();
    Mounting::new(right, top).map(Mounting::inverse).ok_or(crooked)
}

fn require_gravity(reading_g: Vec3) -> Result<(), PoseError> {
    let is_gravity = (reading_g.length() - 1.0).abs() < MAX_ERROR_G;
    if is_gravity { Ok(()) } else { Err(PoseError::NotGravity) }
}

fn front_side(flat_g: Vec3) -> Result<Side, PoseError> {
    require_gravity(flat_g)?;
    leading_side(flat_g).ok_or(PoseError::Crooked(Pose::Flat))
}

/// The end of an axis that a reading clearly points to.
fn leading_side(reading_g: Vec3) -> Option<Side> {
    let mut others_g = reading_g.abs();
    let axis = others_g.max_position();
    others_g[axis] = 0.0;
    let is_clear = reading_g[axis].abs() > CLEAR_LEAD * others_g.max_element();
    is_clear.then(|| Side::along(axis, reading_g[axis] < 0.0))
}

/// Waits for each pose in turn to be held still. It needs no button.
///
/// A pose counts only if the user has moved the toy into it, or has confirmed it.
#[derive(Clone, Debug)]
pub struct MountingFinder {
    is_z_known: bool,
    age_s: f32,
    /// The first reading, until the user has moved the toy or has confirmed its pose.
    untouched_g: Option<Vec3>,
    recent_g: Vec3,
    steady: Steady,
    flat_g: Option<Vec3>,
    error: Option<PoseError>,
}

impl MountingFinder {
    /// Waiting for [`Pose::Flat`]. `is_z_known` says that z runs through the glass, either way.
    pub const fn new(is_z_known: bool) -> Self {
        Self {
            is_z_known,
            age_s: 0.0,
            untouched_g: None,
            recent_g: Vec3::ZERO,
            steady: Steady::new(),
            flat_g: None,
            error: None,
        }
    }

    /// The pose that it is waiting for.
    pub fn pose(&self) -> Pose {
        if self.flat_g.is_some() { Pose::Upright } else { Pose::Flat }
    }

    /// How much of the time to hold that pose has passed, from 0 to 1.
    pub fn progress(&self) -> f32 {
        if self.error.is_some() { 0.0 } else { ramp(self.steady.for_s, 0.0, HOLD_S) }
    }

    /// What is wrong with the way that the toy is held just now.
    pub fn error(&self) -> Option<PoseError> {
        self.error
    }

    /// The user says that the toy is flat already. That counts only once they have been asked.
    pub fn confirm_flat(&mut self) {
        if self.error == Some(PoseError::NotMoved) {
            self.untouched_g = None;
        }
    }

    /// Takes a sample. Once both poses have been held, it returns what [`solve_mounting`] does.
    pub fn update(&mut self, sample: &Sample) -> Option<Mounting> {
        let Sample { accel_g, dt_s, .. } = bounded(sample)?;
        if self.age_s == 0.0 {
            self.untouched_g = Some(accel_g);
            self.recent_g = accel_g;
        }
        self.age_s += dt_s;
        self.recent_g += (accel_g - self.recent_g) * approach(dt_s, RECENT_S);
        self.untouched_g.take_if(|first_g| exceeds(self.recent_g - *first_g, MOVED_G));
        if self.age_s < READING_S {
            return None;
        }
        let tolerance_g = if self.flat_g.is_some() { UPRIGHT_STEADY_G } else { FLAT_STEADY_G };
        self.steady.update(accel_g, tolerance_g, dt_s);
        let mean_g = self.steady.mean;
        let outcome = match self.flat_g {
            Some(flat_g) => solve_mounting(flat_g, mean_g).map(Some),
            None => self.check_flat(mean_g).map(|()| None),
        };
        self.error = outcome.err();
        if self.error.is_some() {
            self.steady = Steady::starting_at(accel_g);
        }
        if self.steady.for_s < HOLD_S {
            return None;
        }
        self.flat_g.get_or_insert(mean_g);
        self.steady = Steady::new();
        outcome.ok().flatten()
    }

    fn check_flat(&self, reading_g: Vec3) -> Result<(), PoseError> {
        let front = front_side(reading_g)?;
        if self.is_z_known && !front.is_through_glass() {
            return Err(PoseError::NotFlat);
        }
        if self.untouched_g.is_some() { Err(PoseError::NotMoved) } else { Ok(()) }
    }
}
