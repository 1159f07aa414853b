//! Chooses among a file's tracks, and joins them into one accelerometer and at most one gyro.

use glam::Vec3;

use crate::cells::Dialect;
use crate::column::{Quantity, mentions};
use crate::container::Text;
use crate::layout::Layout;
use crate::options::Overrides;
use crate::track::Track;
use crate::{Error, Problem, infer, limits, table};

/// Members that other devices or second sensors wrote. They are read only if nothing else will do.
const SECOND_CHOICES: [&str; 5] = ["uncalibrated", "wrist", "watch", "headphone", "highg"];

/// In g and rad/s, at the accelerometer's times.
pub(crate) struct Motion {
    pub accel: Track,
    pub gyro: Option<Vec<Vec3>>,
    pub gravity_included: bool,
}

pub(crate) fn assemble(
    name: &str,
    texts: Vec<Text>,
    overrides: &Overrides,
    notices: &mut Vec<String>,
) -> Result<Motion, Error> {
    let sign = if has_apple_signs(&texts) { -1.0 } else { 1.0 };
    let mut tracks = read_tracks(name, texts, overrides, notices)?;
    let gyro = take_first(&mut tracks, Quantity::Gyro);
    tracks.retain(|track| track.quantity != Quantity::Gyro);
    let (mut accel, gravity_included) = choose_accel(name, tracks, overrides, notices)?;
    accel.rescale(sign);
    check_peak(&accel, limits::ACCEL_G, "g")?;

    let gyro = gyro.map(|gyro| {
        let mut resampled = Track::new(&gyro.source, Quantity::Gyro, gyro.scale);
        resampled.values = gyro.resampled(&accel.times);
        let scale = match overrides.gyro_scale.or(resampled.scale) {
            Some(scale) => scale,
            None => infer::gyro_scale(&resampled, &accel, notices)
                .map_err(|problem| problem.in_file(&resampled.source))?,
        };
        resampled.rescale(scale);
        check_peak(&resampled, limits::GYRO_RAD_S, "rad/s").map(|()| resampled.values)
    });
    Ok(Motion { gyro: gyro.transpose()?, accel, gravity_included })
}

fn read_tracks(
    name: &str,
    mut texts: Vec<Text>,
    overrides: &Overrides,
    notices: &mut Vec<String>,
) -> Result<Vec<Track>, Error> {
    let is_second_choice = |text: &Text| mentions(&text.name().to_lowercase(), &SECOND_CHOICES);
    texts.sort_by_cached_key(|text| (is_second_choice(text), text.path.clone()));
    let is_only_text = texts.len() == 1;
    let mut tracks: Vec<Track> = Vec::new();
    for text in texts {
        if is_second_choice(&text) && !tracks.is_empty() {
            break;
        }
        match Layout::find(&text.content, text.name(), overrides) {
            Ok(layout) => tracks.extend(table::read(&text, &layout, overrides, notices)?),
            // A zip also holds the light sensor, the phone's model and so on.
            Err(Problem::NoRows | Problem::NoAccelerometer) if !is_only_text => {}
            Err(problem) => return Err(problem.in_file(&text.path)),
        }
    }
    if tracks.is_empty() && is_only_text { Err(Problem::NoRows.in_file(name)) } else { Ok(tracks) }
}

/// The first acceleration with gravity in it; or else one without, plus gravity if the file has it.
/// The track's `scale` is left as that of the unit it was written in.
fn choose_accel(
    name: &str,
    mut tracks: Vec<Track>,
    overrides: &Overrides,
    notices: &mut Vec<String>,
) -> Result<(Track, bool), Error> {
    let in_g = |mut track: Track| {
        let (scale, has_gravity) = infer::accel_scale(&track, overrides.accel_scale)
            .map_err(|problem| problem.in_file(&track.source))?;
        track.rescale(scale);
        track.scale = Some(scale);
        Ok::<_, Error>((track, has_gravity))
    };
    let gravity = take_first(&mut tracks, Quantity::Gravity);
    tracks.retain(|track| track.quantity != Quantity::Gravity);
    tracks.sort_by_key(|track| (track.quantity == Quantity::LinearAccel, track.scale.is_none()));
    let mut fallback = None;
    for candidate in tracks.into_iter().map(in_g) {
        match candidate {
            Ok((track, true)) => {
                if track.source != name {
                    notices.push(format!("acceleration read from {}", track.source));
                }
                return Ok((track, true));
            }
            other => fallback = fallback.or(Some(other)),
        }
    }
    match (fallback.transpose()?, gravity.map(in_g).transpose()?) {
        (Some((mut linear, _)), Some((gravity, true))) => {
            notices.push(format!("{}: gravity added back from {}", linear.source, gravity.source));
            let gravity = gravity.resampled(&linear.times);
            linear.values.iter_mut().zip(gravity).for_each(|(value, gravity)| *value += gravity);
            Ok((linear, true))
        }
        (Some(only), _) | (None, Some(only)) => Ok(only),
        (None, None) => Err(Problem::NoAccelerometer.in_file(name)),
    }
}

fn take_first(tracks: &mut Vec<Track>, quantity: Quantity) -> Option<Track> {
    tracks.iter().position(|track| track.quantity == quantity).map(|at| tracks.remove(at))
}

/// Sensor Logger on iOS reads -1 g along up, unless told to standardise (its CROSSPLATFORM.md).
fn has_apple_signs(texts: &[Text]) -> bool {
    texts.iter().filter(|text| text.name().eq_ignore_ascii_case("metadata.csv")).any(|text| {
        let mut rows = text.content.lines().map(|line| Dialect::Separated(',').cells(line));
        let (keys, values) = (rows.next().unwrap_or_default(), rows.next().unwrap_or_default());
        let says = |key, value| {
            keys.iter().zip(&values).any(|(k, v)| *k == key && v.eq_ignore_ascii_case(value))
        };
        says("platform", "ios") && !says("standardisation", "true")
    })
}

fn check_peak(track: &Track, limit: f32, unit: &str) -> Result<(), Error> {
    let is_within = |value: &Vec3| value.abs().cmple(Vec3::splat(limit)).all();
    match track.values.iter().position(|value| !is_within(value)) {
        None => Ok(()),
        Some(at) => {
            let limit = format!("{limit} {unit}, at sample {}", at + 1);
            Err(Problem::TooLarge(limit).in_file(&track.source))
        }
    }
}
