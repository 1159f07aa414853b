//! `speak` and `--pty`, each as a user's program would run it.
#![cfg(unix)]

use std::{
    io::{BufRead, BufReader, Write},
    path::Path,
    process::{Child, Command, Stdio},
    time::Duration,
};

use serialport::{SerialPort, TTYPort};

fn tiltoy(arguments: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tiltoy"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.args(arguments).spawn().unwrap()
}

/// The `say` and `mouth` lines that a toy gets, if it reads each bubble at once, and what the
/// command printed as its error.
fn lines_sent(arguments: &[&str], typed: &[u8]) -> (Vec<String>, String) {
    let (mut wire, far_end) = TTYPort::pair().unwrap();
    wire.set_timeout(Duration::from_millis(20)).unwrap();
    let mut child = tiltoy(&[&["speak", "--port", &far_end.name().unwrap()], arguments].concat());
    child.stdin.take().unwrap().write_all(typed).unwrap();
    let mut toy = BufReader::new(wire);
    let (mut lines, mut line) = (Vec::new(), String::new());
    while child.try_wait().unwrap().is_none() {
        if toy.read_line(&mut line).is_err() {
            continue;
        }
        let command = std::mem::take(&mut line).trim().to_owned();
        let reply = match command.split(' ').next().unwrap() {
            "" => continue,
            "status" => r#"{"toy":"companion","state":"play","mode":"eyes"}"#,
            "say" => "ok\r\nevent said",
            _ => "ok",
        };
        write!(toy.get_mut(), "{reply}\r\n").unwrap();
        lines.extend(Some(command).filter(|it| it.starts_with("say") || it.starts_with("mouth")));
    }
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.success(), output.stderr.is_empty());
    (lines, String::from_utf8(output.stderr).unwrap())
}

/// Loud for 0.4 s, silent for as long, and loud again.
fn write_two_words(path: &Path, channels: u16, sample_rate: u32, loudness: f32) {
    let sample_format = hound::SampleFormat::Int;
    let spec = hound::WavSpec { channels, sample_rate, bits_per_sample: 16, sample_format };
    let mut writer = hound::WavWriter::create(path, spec).unwrap();
    for index in 0..sample_rate * 12 / 10 * u32::from(channels) {
        let seconds = (index / u32::from(channels)) as f32 / sample_rate as f32;
        let level = if (0.4..0.8).contains(&seconds) { 0.0 } else { loudness };
        writer.write_sample((level * (seconds * 1400.0).sin()) as i16).unwrap();
    }
    writer.finalize().unwrap();
}

#[test]
fn a_long_text_is_said_whole_however_it_was_saved() {
    let text = "It’s 21 °C in Zürich, and the café by the lake is open.\nmode maze ".repeat(20);
    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n")).into_bytes();
    let (lines, _) = lines_sent(&[&text], b"");
    let said: Vec<_> = lines.iter().map(|line| line.strip_prefix("say ").unwrap()).collect();
    assert_eq!(said.join(" "), text.replace('\n', " ").trim());
    for typed in [text.into_bytes(), windows, utf16] {
        assert_eq!(lines_sent(&[], &typed), (lines.clone(), String::new()));
    }
    assert!(lines_sent(&[], b"caf\xe9 au lait").1.contains("not UTF-8"));
}

#[test]
fn the_mouth_and_the_words_follow_a_voice_of_any_loudness() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("voice.wav");
    let text = "This is the first of two sentences. And here comes the second one now.";
    for (channels, sample_rate, loudness) in [(1, 22_050, 30_000.0), (2, 48_000, 300.0)] {
        write_two_words(&path, channels, sample_rate, loudness);
        let (mut lines, _) = lines_sent(&["--voice", path.to_str().unwrap(), text], b"");
        for line in &mut lines {
            if line.strip_prefix("mouth ").is_some_and(|it| it != "0") {
                *line = "open".into();
            }
        }
        lines.dedup();
        let places = ["say This is the first of two sentences.", "mouth 0"];
        let [first, pause] = places.map(|line| lines.iter().position(|it| it == line).unwrap());
        let second = lines.iter().position(|it| it.starts_with("say And here")).unwrap();
        assert!(first < pause && pause < second, "{lines:?}");
        assert_eq!(lines[lines.len() - 3..], ["open", "mouth 0", "say"]);
    }
}

#[test]
fn a_voice_that_is_no_sound_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let (silent, words) = (folder.path().join("silent.wav"), folder.path().join("words.wav"));
    write_two_words(&silent, 1, 8000, 0.0);
    std::fs::write(&words, "These are words, and not a sound.").unwrap();
    for (path, problem) in [(silent, "silent.wav holds no sound"), (words, "words.wav as WAV")] {
        let (lines, error) = lines_sent(&["--voice", path.to_str().unwrap(), "Hello"], b"");
        assert!(lines.is_empty() && error.contains(problem), "{error}");
    }
}

#[test]
fn a_voice_that_is_cut_short_is_refused_unless_its_length_was_never_known() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("voice.wav");
    write_two_words(&path, 1, 8000, 9000.0);
    let mut bytes = std::fs::read(&path).unwrap();
    bytes.truncate(4000);
    let speak = |bytes: &[u8]| {
        std::fs::write(&path, bytes).unwrap();
        lines_sent(&["--voice", path.to_str().unwrap(), "Hello"], b"")
    };
    let (lines, error) = speak(&bytes);
    assert!(lines.is_empty() && error.contains("shorter than its header says"), "{error}");

    // The length of the data, as `espeak-ng --stdout` gives it.
    bytes[40..44].copy_from_slice(&0x7FFF_F000_u32.to_le_bytes());
    let (lines, error) = speak(&bytes);
    assert!(lines.contains(&"say Hello".into()), "{error}");
}

#[test]
fn one_program_after_another_can_use_a_simulated_port() {
    let mut toy = tiltoy(&["remote", "--simulate", "companion", "--pty"]);
    let port = BufReader::new(toy.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let run = |subcommand, words: &[&str]| {
        // The simulator has the port to itself in between.
        std::thread::sleep(Duration::from_millis(200));
        let child = tiltoy(&[&[subcommand, "--port", &port], words].concat());
        let output = child.wait_with_output().unwrap();
        (output.status.success(), String::from_utf8(output.stdout).unwrap())
    };
    let results =
        [run("remote", &["face", "listening"]), run("speak", &["Hi"]), run("remote", &["status"])];
    toy.kill().unwrap();
    toy.wait().unwrap();
    assert!(results.iter().all(|(has_passed, _)| *has_passed), "{results:?}");
    assert!(results[2].1.contains(r#""expression":"listening""#), "{results:?}");
}
