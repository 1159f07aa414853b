//! Each app's way of writing the same motion reads back as that motion.

mod common;

use std::io::{Write, stderr};
use std::path::Path;

use common::*;
use glam::Vec3;
use tiltoy_recording::{Recording, Row, Writer};

const GYRO: bool = true;
const NO_GYRO: bool = false;

#[track_caller]
fn check_with(bytes: impl AsRef<[u8]>, options: &str, has_gyro: bool) -> Recording {
    let recording = read(bytes, options).map_err(|error| error.to_string()).unwrap();
    recording.check_playable().unwrap();
    assert_eq!(recording.rows().len(), ROWS);
    for (index, row) in recording.rows().iter().enumerate() {
        assert!((row.t_s - index as f64 * STEP_S).abs() < 1e-5, "{row:?}");
        assert!(row.accel_g.distance(up(row.t_s)) < 2e-3, "{row:?}");
        let is_right = |gyro: Vec3| gyro.distance(RATE_RAD_S) < 2e-3;
        assert_eq!(row.gyro_rad_s.map(is_right), has_gyro.then_some(true), "{row:?}");
    }
    recording
}

#[track_caller]
fn check(bytes: impl AsRef<[u8]>, has_gyro: bool) -> Recording {
    check_with(bytes, "{}", has_gyro)
}

/// A comma-separated table of time, acceleration and rate, in the given multiples of s, g and rad/s.
fn csv(header: &str, per_s: f64, per_g: f32, per_rad_s: f32) -> String {
    table(&format!("{header}\n"), |t, a, g| {
        format!("{:.2},{},{}", t * per_s, join(a * per_g, ","), join(g * per_rad_s, ","))
    })
}

fn one_sensor(header: &str, value: impl Fn(Vec3, Vec3) -> Vec3) -> String {
    table(&format!("{header}\n"), |t, a, g| format!("{t:E},{}", join(value(a, g), ",")))
}

#[test]
fn headers_are_read_by_meaning() {
    for (header, per_s, per_g, per_rad_s) in [
        ("time,gFx,gFy,gFz,wx,wy,wz", 1.0, 1.0, 1.0),
        ("millis,AcX,AcY,AcZ,GyX,GyY,GyZ", 1e3, 1.0, DEG),
        ("time_us,xacc,yacc,zacc,xgyro,ygyro,zgyro", 1e6, MS2, DEG),
        ("t_ms,acc_x_mg,acc_y_mg,acc_z_mg,gyr_x_dps,gyr_y_dps,gyr_z_dps", 1e3, 1e3, DEG),
        (
            "Zeit (µs),Beschl. x (m/s²),Beschl. y (m/s²),Beschl. z (m/s²),x (°/s),y (°/s),z (°/s)",
            1e6,
            MS2,
            DEG,
        ),
        ("T,AX,AY,AZ,GX,GY,GZ\nms,mg,mg,mg,deg/s,deg/s,deg/s", 1e3, 1e3, DEG),
        (
            "#timestamp [ns],a_RS_S_x [m s^-2],a_RS_S_y [m s^-2],a_RS_S_z [m s^-2],\
             w_RS_S_x [rad s^-1],w_RS_S_y [rad s^-1],w_RS_S_z [rad s^-1]",
            1e9,
            MS2,
            1.0,
        ),
        (
            "seconds,linear_acceleration.x,linear_acceleration.y,linear_acceleration.z,\
             angular_velocity.x,angular_velocity.y,angular_velocity.z",
            1.0,
            MS2,
            1.0,
        ),
    ] {
        assert_eq!(
            check(csv(header, per_s, per_g, per_rad_s), GYRO).notices(),
            [""; 0],
            "{header}"
        );
    }
}

#[test]
fn unstated_units_follow_from_the_data() {
    for per_s in [1.0, 1e3, 1e6, 1e9] {
        for (per_g, per_rad_s) in [(1.0, 1.0), (1.0, DEG), (MS2, 1.0), (MS2, DEG)] {
            let recording = check(csv("t,ax,ay,az,gx,gy,gz", per_s, per_g, per_rad_s), GYRO);
            assert_eq!(recording.notices().len(), usize::from(per_s > 1.0));
        }
    }
}

#[test]
fn punctuation_does_not_matter() {
    let plain = plain();
    let reversed = |line: &str| line.rsplit(',').collect::<Vec<_>>().join(",") + "\n";
    let quoted = |line: &str| format!("\"{}\"\n", line.replace(',', "\",\"").replace('.', ","));
    for text in [
        plain.replace(',', ";").replace('.', ",").replace('-', "−"),
        plain.replace(',', "\t").replace('.', ","),
        plain.replace(',', "   "),
        plain.replace(',', ", "),
        plain.replace('\n', "\r"),
        plain.replace('\n', ",\r\n \r\n,,,\r\n# a comment\r\n"),
        plain.trim_end().into(),
        plain.lines().map(reversed).collect(),
        plain.lines().map(quoted).collect(),
        format!("\u{feff}{plain}"),
        format!("sep=,\nMy x, y, z walk\nTaken on,2024,5,1\n\n{plain}"),
    ] {
        assert_eq!(check(text, GYRO).notices(), [""; 0]);
    }
    check(
        format!("\u{feff}{plain}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>(),
        GYRO,
    );
}

#[test]
fn clocks_and_dates_may_pass_midnight() {
    type Stamp = fn(bool, u32, u32) -> String;
    let stamps: [Stamp; 8] = [
        |late, s, ms| format!("{}:{s:02}.{ms:03}", if late { "00:00" } else { "23:59" }),
        |late, s, ms| format!("{}:{s:02}:{ms}", if late { "00:00" } else { "23:59" }),
        |late, s, ms| format!("{}:{s:02}:{ms:03}", if late { "01:00" } else { "12:59" }),
        |late, s, ms| format!("{}:{s:02}.{ms:03}", if late { "00" } else { "59" }),
        |late, s, ms| {
            format!(
                "{}:{s:02}.{ms:03}Z",
                if late { "2024-03-01T00:00" } else { "2024-02-29T23:59" }
            )
        },
        |late, s, ms| {
            format!("{}:{s:02}.{ms:03}", if late { "02/01/2024 0:00" } else { "01/01/2024 23:59" })
        },
        |late, s, ms| {
            if late {
                format!("12:00:{s:02}.{ms:03} AM")
            } else {
                format!("11:59:{s:02}.{ms:03} PM")
            }
        },
        |late, s, ms| {
            let (time, zone) = if late { ("02:00", "+01:00") } else { ("02:59", "+0200") };
            format!("2024-10-27 {time}:{s:02}.{ms:03} {zone}")
        },
    ];
    for stamp in stamps {
        let text = table("time,gFx,gFy,gFz\n", |t, a, _| {
            let ms = 58_000 + (t * 1e3).round() as u32;
            format!("{},{}", stamp(ms >= 60_000, ms / 1000 % 60, ms % 1000), join(a, ","))
        });
        check(text, NO_GYRO);
    }
}

#[test]
fn xsens_counters_wrap() {
    let header = "PacketCounter\tSampleTimeFine\tAcc_X\tAcc_Y\tAcc_Z\n";
    for (comment, ticks_per_s) in
        [("// Update Rate: 50.0Hz\n", None), ("", Some(1e4)), ("", Some(1e6))]
    {
        let text = table(&format!("{comment}{header}"), |t, a, _| {
            let counter = 65_500_u16.wrapping_add((t / STEP_S).round() as u16);
            let ticks = ticks_per_s.map(|per_s| ((t * per_s).round() as u32).wrapping_sub(9_000));
            let ticks = ticks.map(|ticks| ticks.to_string()).unwrap_or_default();
            format!("{counter}\t{ticks}\t{}\t", join(a * MS2, "\t"))
        });
        check(text, NO_GYRO);
    }
}

#[test]
fn phyphox_zip_and_spreadsheet() {
    let header = |unit| format!(r#""Time (s)","X ({unit})","Y ({unit})","Z ({unit})""#);
    let slower_gyro: Vec<_> =
        one_sensor(&header("rad/s"), |_, g| g).lines().step_by(3).map(String::from).collect();
    let archive = zip(&[
        ("Linear Accelerometer.csv", &one_sensor(&header("m/s^2"), |_, _| Vec3::ZERO)),
        ("Magnetometer.csv", &one_sensor(&header("µT"), |a, _| a)),
        ("Gyroscope.csv", &slower_gyro.join("\n")),
        ("Accelerometer.csv", &one_sensor(&header("m/s^2"), |a, _| a * MS2)),
        ("meta/device.csv", "\"property\",\"value\"\n\"version\",\"1.1\"\n"),
    ]);
    check(archive, GYRO);
    check(xlsx(&one_sensor(&header("m/s^2").replace('"', ""), |a, _| a * MS2)), NO_GYRO);
}

#[test]
fn sensor_logger_zips() {
    let sensor = |value: fn(Vec3, Vec3) -> Vec3| {
        table("time,seconds_elapsed,z,y,x\n", |t, a, g| {
            let Vec3 { x, y, z } = value(a, g);
            format!("{},{t},{z},{y},{x}", 1.7e18 + t * 1e9)
        })
    };
    let (gyro, linear) = (sensor(|_, g| g), sensor(|_, _| Vec3::X));
    let both = [("Gyroscope.csv", &*gyro), ("Accelerometer.csv", &*linear), ("Annotation.csv", "")];
    let android =
        [("TotalAcceleration.csv", &*sensor(|a, _| a * MS2)), ("Magnetometer.csv", &gyro)];
    check(zip(&[&both[..], &android].concat()), GYRO);
    let iphone = [
        ("Gravity.csv", &*sensor(|a, _| -a * MS2 - Vec3::X)),
        ("Metadata.csv", "version,platform,standardisation\n3,ios,false"),
    ];
    check(zip(&[&both[..], &iphone].concat()), GYRO);
    assert!(read(zip(&both), "{}").unwrap().check_playable().is_err());
}

#[test]
fn physics_toolbox_with_every_sensor() {
    let text = table("\ntime;ax;ay;az;gFx;gFy;gFz;wx;wy;wz;Gain;\n", |t, a, g| {
        format!("{t};1;0;0;{};{};−∞;", join(a, ";"), join(g, ";")).replace('.', ",")
    });
    check(text, GYRO);
}

#[test]
fn serial_dumps() {
    let boot = "ets Jun  8 2016 00:22:57\nrst:0x1 (POWERON_RESET),boot:0x13\nMPU6050 Found!\n";
    let plotter = table(boot, |t, Vec3 { x, y, z }, _| {
        format!("09:15:{t:06.3} -> AcX = {x} | AcY = {y} | AcZ = {z}\nTemperature: 21.5 C")
    });
    check(plotter, NO_GYRO);
    let adafruit =
        table(boot, |_, Vec3 { x, y, z }, _| format!("Acceleration X: {x}, Y: {y}, Z: {z}"));
    check_with(adafruit, r#"{"rate": 50}"#, NO_GYRO);

    let counts = table(&format!("{boot}12\t0\t0\t470\n"), |_, a, g| {
        let (a, g) = ((a * 16384.0).round(), (g * DEG * 16.4).round());
        format!("a/g:\t{}\t{}", join(a, "\t"), join(g, "\t"))
    });
    let options = r#"{"columns": "-,ax,ay,az,gx,gy,gz", "rate": 50,
        "accel_unit": "16384/g", "gyro_unit": "16.4/dps"}"#;
    assert!(check_with(counts, options, GYRO).notices()[0].contains("line 4: dropped"));
}

#[test]
fn a_last_line_cut_anywhere_is_dropped_with_a_notice() {
    let last = "4.00,-1.00000,2.00000,9.00000,0.00000,0.00000,-0.50000";
    for length in 1..last.len() {
        let recording = check(plain() + &last[..length], GYRO);
        assert_eq!(recording.notices(), ["file, line 202: dropped, as it is cut short"]);
    }
}

#[test]
fn what_is_written_reads_back() {
    for has_gyro in [GYRO, NO_GYRO] {
        let mut writer = Writer::new(Vec::new()).unwrap();
        for row in check(plain(), GYRO).rows() {
            writer.write(&Row { gyro_rad_s: row.gyro_rad_s.filter(|_| has_gyro), ..*row }).unwrap();
        }
        assert_eq!(check(writer.finish().unwrap(), has_gyro).notices(), [""; 0]);
    }
}

#[test]
fn playback_covers_bursts_and_gaps() {
    let text = "t (s),ax (g),ay (g),az (g),wx,wy,wz\n\
        7,0,0,1,0,0,1\n7,0.2,0,1,0,0,1\n7.5,0.4,0,1,0,0,3\n17.5,0.4,0,1,0,0,3\n";
    let recording = read(text, "{}").unwrap();
    assert_eq!(recording.original_times_s(), [7.0, 7.0, 7.5, 17.5]);
    assert_eq!(recording.samples().map(|s| s.dt_s).collect::<Vec<_>>(), [0.0, 0.25, 0.25, 10.0]);
    assert_eq!(recording.notices(), ["file: 1 gap(s) of over 1.5 s, the first at 0.5 s"]);
    let at = |t_s| (recording.at(t_s).accel_g.x, recording.at(t_s).gyro_rad_s.unwrap().z);
    assert_eq!([-1.0, 0.125, 5.0, 99.0].map(at), [(0.0, 0.0), (0.1, 1.0), (0.4, 0.0), (0.4, 0.0)]);
    assert_eq!(at(0.375).1, 2.0);
}

#[test]
fn real_exports_give_their_known_readings() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../shared/motion/exports");
    let Ok(expected) = std::fs::read(folder.join("expected.json")) else {
        // Unlike eprintln, this is not captured, so the skip is seen.
        return stderr()
            .write_all(format!("skipped: the exports are not in {}\n", folder.display()).as_bytes())
            .unwrap();
    };
    let expected: serde_json::Map<_, _> = serde_json::from_slice(&expected).unwrap();
    assert!(!expected.is_empty());
    let raw_counts = r#"{"columns": "ax,ay,az,gx,gy,gz,-,-,-,t,-", "time_unit": "ms",
        "accel_unit": "0.061mg", "gyro_unit": "4.375mdeg/s"}"#;
    for (name, expected) in expected {
        let options = options(if name.contains("raw_counts") { raw_counts } else { "{}" });
        let summary = Recording::open(folder.join(&name), &options).unwrap().summary();
        let summary = serde_json::to_value(summary).unwrap();
        for (key, expected) in expected.as_object().unwrap() {
            let numbers = summary[key].as_f64().zip(expected.as_f64());
            let agrees = numbers.map_or(summary[key] == *expected, |(a, b)| (a - b).abs() < 6e-4);
            assert!(agrees, "{name}: {key} is {}, not {expected}", summary[key]);
        }
    }
}
