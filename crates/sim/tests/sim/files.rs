//! Scenario files as people write them, and as they should not.

use std::path::Path;

use proptest::{prelude::*, test_runner::RngSeed};
use tiltoy_sim::{Action, MAX_FILE_BYTES, Scenario, ScenarioFile, campaign};

use crate::{parse, play};

fn refusal(text: &str) -> String {
    Scenario::parse(text, Path::new("test.toml")).err().expect("it is refused").to_string()
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let cases = [
        ("seed = 1\nbord = 'matrix'", "line 2", "bord"),
        ("\nboard = 'toaster'", "line 2", "toaster"),
        ("\n\nmode = 'pong'", "line 3", "pong"),
        ("board = 'matrix'\nmode = 'eyes'", "line 2", "eyes"),
        ("mode = 'game'\nballs = 3", "line 2", "sandbox"),
        ("balls = 151", "line 1", "150"),
        ("seconds = nan", "line 1", "seconds"),
        ("seconds = 1e12", "line 1", "2592000"),
        ("[parts]\nimu_colour = 1", "line 2", "imu_colour"),
        ("[[at]]\nt = 1\n[[at]]\nt = -1", "line 3", "t must"),
        ("[[at]]\nt = 1\nwiggle = 2", "line 3", "wiggle"),
        ("[[at]]\nt = 1\nshake = inf", "line 1", "shake"),
        ("[[at]]\nt = 1\nup = [0, 0, 0]", "line 1", "up"),
        ("[[at]]\nt = 1\nfault = 'gremlins'", "line 3", "gremlins"),
        ("[[at]]\nt = 1\ntouch = [400, 1]", "line 1", "touch"),
        ("[[at]]\nt = 1\nrecording = 'absent.csv'", "line 1", "absent.csv"),
        ("[[at]]\nt = 1\nexpect = { mood = 1 }", "line 1", "mood"),
        ("[[at]]\nt = 1\nexpect = { score = { over = 1 } }", "line 1", "over"),
        ("seconds = 1\n[[at]]\nt = 2\nexpect = { score = 0 }", "line 2", "never be checked"),
        ("at = [\n{ t = 1 },\n\n{ t = 2, spin = 1e9 },\n]", "line 4", "spin"),
        ("at = [\n{ t = 1 }\n{ t = 2 },\n]", "line 3", "`,`"),
        ("at = [\n{ t = 1 },\n{ t = 2, up = [1, 0, 0 },\n{ t = 3 },\n]", "line 3", "array"),
        ("at = [{ t = 1 }] seed = 2", "line 1", "expected"),
        ("[[at]]\nt = 1\n[parts]\nimu_id = 1\n[at.expect]\nscore = ", "line 6", "quoted"),
        ("[[at]]\nt = 1\nT = 2", "line 3", "`T`"),
        ("[at]\nt = 1", "line 1", "expected a sequence"),
    ];
    for (text, line, cause) in cases {
        let message = refusal(text);
        assert!(
            message.contains(line) && message.lines().next().unwrap().contains(cause),
            "{text}: {message}"
        );
    }
    assert!(refusal(" \n").contains("empty"));
    assert!(refusal(&"#".repeat(MAX_FILE_BYTES + 1)).contains("limit"));
    let endless = format!("[[at]]\nt = 1\nup = [{}]", "1,".repeat(1_000_000));
    assert!(refusal(&endless).contains("line 3: a bracket is not closed, or a step is over"));
}

#[test]
fn a_file_that_is_not_utf8_is_named_with_its_line() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, b"seconds = 1\n# 90\xB0\n").unwrap();
    let message = Scenario::load(file.path()).err().unwrap().to_string();
    assert!(message.contains("line 2: this is not UTF-8"), "{message}");
}

#[test]
fn names_may_be_in_any_letter_case() {
    let text = "board = 'companion-c3'\nmode = 'eyes'\n\
        [parts]\nimu = 'mpu6050'\nimu_mounting = ['left', 'bottom']\n\
        [[at]]\nt = 1\nfault = 'imu-reset'\nconsole = 'face love'\n\
        [[at]]\nt = 2\nexpect = { state = 'play', expression = 'love', mode = { not = 'game' } }";
    let shouted = text.to_uppercase();
    let report = play(parse(&shouted));
    assert_eq!(report.failures, [""; 0]);
    assert_eq!(format!("{report:?}"), format!("{:?}", play(parse(text))));

    // What the toy prints is text, and not a name.
    let expect = |what| play(parse(&format!("at = [{{ t = 1, expect = {{ {what} }} }}]"))).failures;
    assert_eq!(expect("console = 'BMI160'").len(), 0);
    assert_eq!(expect("console = 'bmi160'").len(), 1);
    assert_eq!(expect("state = { not = 'Play' }").len(), 1);
}

/// The lines that a scenario types, in order.
fn typed(mut scenario: Scenario) -> Vec<String> {
    let actions = std::iter::from_fn(|| scenario.agenda.next_by(u64::MAX));
    let line_of = |(_, action)| match action {
        Action::Type(line) => Some(line),
        _ => None,
    };
    actions.filter_map(line_of).collect()
}

#[test]
fn a_wrong_expectation_fails_and_says_what_was_found() {
    let report = play(parse(
        "[[at]]\nt = 1\nexpect = { state = 'idle', score = { min = 1 }, console = 'nothing' }",
    ));
    assert_eq!(report.failures.len(), 3);
    assert!(
        report
            .failures
            .iter()
            .any(|failure| failure.ends_with(r#"expected state = "idle", found "play""#))
    );
}

#[test]
fn windows_files_and_steps_out_of_order_give_the_same_run() {
    let run = |text: &str| format!("{:?}", play(parse(text)));
    let windows = "\u{FEFF}balls = 3\r\n[[at]]\r\nt = 2\r\nshake = 2\r\n\
        [[at]]\r\nt = 1\r\nup = [1, 0, 0]\r\n";
    let plain = "balls = 3\n[[at]]\nt = 1.0\nup = [1.0, 0.0, 0.0]\n[[at]]\nt = 2.0\nshake = 2.0";
    assert_eq!(run(windows), run(plain));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    /// Steps are read one at a time. The TOML parser, given the whole file, is the judge of that.
    #[test]
    fn a_file_in_pieces_reads_as_it_does_whole(
        is_inline: bool,
        key in "at|\"at\"|'at'| at |\"\\\\u0061t\"",
        steps in prop::collection::vec(
            (
                "\"|'|\"\"\"|'''",
                "([\\]\\[{},#=é \n'\"]|\\\\\"|\\\\\\\\|\\[\\[at\\]\\]){0,4}",
                "( |\n|\r\n|#[\\]\\[{},'\"]{0,3}\n){0,2}",
            ),
            0..4,
        ),
    ) {
        let mut text = if is_inline { format!("{key} = [") } else { String::new() };
        for (quote, content, gap) in &steps {
            let console = format!("console = {quote}{content}{quote}");
            text += &match is_inline {
                true => format!("{gap}{{ t = 1, {console} }}{gap},"),
                false => format!("{gap}[[{key}]]{gap}\nt = 1\n{console}{gap}\n"),
            };
        }
        text += if is_inline { "]\n[parts]" } else { "[parts]" };
        let whole = toml::from_str::<ScenarioFile>(&text).ok();
        let whole = whole.map(|file| file.at.into_iter().flat_map(|step| step.console).collect());
        let in_pieces = Scenario::parse(&text, Path::new("test.toml")).ok();
        prop_assert_eq!(in_pieces.map(typed), whole);
    }

    #[test]
    fn a_mangled_file_is_refused_or_plays(
        seed in 0..50u64,
        edits in prop::collection::vec(
            (
                any::<prop::sample::Index>(),
                0..6usize,
                "nan|-inf|1e38|1e-40|-0|[0-9]{0,20}|[\\[\\]{}=\"'\n.,é]",
            ),
            1..4,
        ),
    ) {
        let text = campaign::scenario("matrix", seed, 2.0).unwrap();
        let mut text: Vec<char> = text.chars().collect();
        for (place, length, insert) in edits {
            let start = place.index(text.len());
            text.splice(start..(start + length).min(text.len()), insert.chars());
        }
        match Scenario::parse(&String::from_iter(text), Path::new("test.toml")) {
            Ok(scenario) => {
                let duration = scenario.duration.min(3_000_000_000);
                let short = Scenario { duration, expectations: Vec::new(), ..scenario };
                prop_assert_eq!(play(short).failures, [""; 0]);
            }
            Err(error) => prop_assert!(error.to_string().starts_with("test.toml")),
        }
    }
}

#[test]
fn a_menu_step_that_finds_nothing_or_has_no_time_fails_the_run() {
    for (text, failure) in [
        ("at = [{ t = 1, menu = 'pong' }]", "leads to no `pong`"),
        ("seconds = 1.1\nat = [{ t = 1, menu = 'maze' }]", "`maze` was not reached"),
    ] {
        let failures = crate::play(crate::parse(text)).failures;
        assert!(failures[0].contains(failure), "{failures:?}");
    }
}
