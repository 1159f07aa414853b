//! Scenario files as people write them, and as they should not.

use std::path::Path;

use proptest::{prelude::*, test_runner::RngSeed};
use tiltoy_sim::{MAX_FILE_BYTES, Scenario, campaign};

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
    assert_eq!(
        run(
            "\u{FEFF}balls = 3\r\n[[at]]\r\nt = 2\r\nshake = 2\r\n[[at]]\r\nt = 1\r\nup = [1, 0, 0]\r\n"
        ),
        run("balls = 3\n[[at]]\nt = 1.0\nup = [1.0, 0.0, 0.0]\n[[at]]\nt = 2.0\nshake = 2.0"),
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_mangled_file_is_refused_or_plays(
        seed in 0..50u64,
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..6usize, "nan|-inf|1e38|1e-40|-0|[0-9]{0,20}|[\\[\\]{}=\"'\n.,é]"), 1..4),
    ) {
        let mut text: Vec<char> = campaign::scenario("matrix", seed, 2.0).unwrap().chars().collect();
        for (place, length, insert) in edits {
            let start = place.index(text.len());
            text.splice(start..(start + length).min(text.len()), insert.chars());
        }
        match Scenario::parse(&String::from_iter(text), Path::new("test.toml")) {
            Ok(scenario) => {
                let short = Scenario { duration: scenario.duration.min(3_000_000_000), expectations: Vec::new(), ..scenario };
                prop_assert_eq!(play(short).failures, [""; 0]);
            }
            Err(error) => prop_assert!(error.to_string().starts_with("test.toml")),
        }
    }
}
