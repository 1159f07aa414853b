//! `remote` and `record`, against a simulated toy on the far end of a pseudo-terminal.
#![cfg(unix)]

use std::{
    io::{Read, Write},
    path::Path,
    process::{Command, Output, Stdio},
    time::{Duration, Instant},
};

use serialport::{SerialPort, TTYPort};
use tiltoy_recording::{Options, Recording};
use tiltoy_sim::{Scenario, Simulator};

fn tiltoy() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tiltoy"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// The toy plays its scenario in real time, and is unplugged when that ends.
fn with_toy(scenario: &str, subcommand: &str, arguments: &[&str], typed: &str) -> Output {
    let (mut wire, far_end) = TTYPort::pair().unwrap();
    wire.set_timeout(Duration::from_millis(2)).unwrap();
    let mut child = tiltoy()
        .args([subcommand, "--port", &far_end.name().unwrap()])
        .args(arguments)
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(typed.as_bytes()).unwrap();

    let mut scenario =
        Scenario::parse(&format!("usb_host = true\n{scenario}"), Path::new("test.toml")).unwrap();
    let (mut simulator, began) = (Simulator::new(scenario.setup, None), Instant::now());
    simulator.type_bytes(b"half a li");
    while child.try_wait().unwrap().is_none() && simulator.now() < scenario.duration {
        let mut bytes = [0; 256];
        let length = wire.read(&mut bytes).unwrap_or(0);
        simulator.type_bytes(&bytes[..length]);
        simulator.follow(&mut scenario.agenda, began.elapsed().as_nanos() as u64);
        simulator.take_console().iter().for_each(|line| drop(write!(wire, "{line}\r\n")));
    }
    drop((wire, far_end));
    child.wait_with_output().unwrap()
}

fn said(output: &Output) -> (Option<i32>, String) {
    (
        output.status.code(),
        String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into(),
    )
}

#[test]
fn one_command_prints_only_its_reply() {
    assert_eq!(
        said(&with_toy("seconds = 20", "remote", &["tilt", "-1", "0"], "")),
        (Some(0), "ok\n".into())
    );
    let (status, text) = said(&with_toy("seconds = 20", "remote", &["dance"], ""));
    assert!(status == Some(1) && text.starts_with("error"), "{text}");
}

#[test]
fn a_script_is_sent_line_by_line() {
    let (status, text) =
        said(&with_toy("seconds = 20", "remote", &[], "face love\r\n\nshake\nstatus\n"));
    assert!(
        status == Some(0) && text.lines().last().unwrap().contains(r#""expression":"love""#),
        "{text}"
    );
}

#[test]
fn recorded_motion_reads_back_and_survives_a_pulled_plug() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("motion.csv");
    for (scenario, seconds, has_gyro) in
        [("seconds = 20", "2", true), ("board = 'matrix'\nseconds = 3", "60", false)]
    {
        let scenario = format!("{scenario}\nat = [{{ t = 1, up = [1, 0, 0] }}]");
        let (status, text) = said(&with_toy(
            &scenario,
            "record",
            &[file.to_str().unwrap(), "--seconds", seconds],
            "",
        ));
        assert_eq!((status, text.contains("ends early")), (Some(0), !has_gyro), "{text}");
        let recording = Recording::open(&file, &Options::default()).unwrap();
        assert!(
            recording.summary().has_gyro == has_gyro
                && (1.5..3.0).contains(&recording.duration_s())
        );
        assert!(recording.rows().last().unwrap().accel_g.x > 0.95);
    }
}

#[test]
fn the_simulator_can_stand_in_and_a_missing_port_is_named() {
    let (status, text) =
        said(&tiltoy().args(["remote", "--simulate", "matrix", "status"]).output().unwrap());
    assert!(status == Some(0) && text.contains(r#""toy":"matrix""#), "{text}");
    let (status, text) =
        said(&tiltoy().args(["remote", "--port", "no-such-port", "status"]).output().unwrap());
    assert!(status == Some(2) && text.contains("no-such-port"), "{text}");
}
