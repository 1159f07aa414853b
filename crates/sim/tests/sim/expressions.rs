//! The commands that store expressions, on a whole toy.

use proptest::{prelude::*, test_runner::RngSeed};
use tiltoy_board::{Board, partitions::EXPRESSIONS};
use tiltoy_chips::MILLISECOND;
use tiltoy_face::{
    Expression,
    custom::{CustomExpression, Values},
};
use tiltoy_runtime::console::is_reply;
use tiltoy_sim::{Action, ScenarioFile, Simulator, Step};

fn companion() -> Simulator {
    let wiring = Board::load("companion").unwrap().wiring;
    let mut setup = ScenarioFile::<Step>::default().begin(wiring, 1.0).unwrap().setup;
    setup.usb_host = true;
    let mut toy = Simulator::new(setup, None);
    toy.run_until(1000 * MILLISECOND);
    toy
}

/// Types all the lines at once, and waits for a reply to each.
fn ask(toy: &mut Simulator, lines: &[String]) -> Vec<String> {
    lines.iter().for_each(|line| toy.act(Action::Type(line.clone())));
    let mut replies = Vec::new();
    for _ in 0..500 {
        toy.run_until(toy.now() + 20 * MILLISECOND);
        replies.extend(toy.take_console().into_iter().filter(|line| is_reply(line)));
        if replies.len() == lines.len() {
            return replies;
        }
    }
    panic!("{lines:?} got only {replies:?}");
}

/// It has the longest name, and so makes the longest line.
fn add_command(number: usize) -> String {
    let name = format!("sixteen-letters{number}").parse().unwrap();
    CustomExpression { name, values: Values::of(Expression::ALL[number]) }.command().to_string()
}

fn stored_bytes(toy: &Simulator) -> Vec<u8> {
    let start = EXPRESSIONS.offset as usize;
    toy.circuit().flash.image.bytes()[start..][..EXPRESSIONS.size as usize].to_vec()
}

#[test]
fn of_nine_sent_at_once_eight_are_listed_and_the_ninth_is_refused() {
    let toy = &mut companion();
    let replies = ask(toy, &(0..9).map(add_command).collect::<Vec<_>>());
    assert_eq!(replies[..8], ["ok"; 8]);
    assert_eq!(replies[8], "error: the toy keeps 8 expressions; make room with faces delete NAME");
    let listing = ask(toy, &["faces".into()]).remove(0);
    assert_eq!(listing.split(' ').count(), 1 + Expression::ALL.len() + 8);
    assert!(listing.ends_with(" sixteen-letters7"), "{listing}");
}

#[test]
fn a_flood_of_changes_is_slowed_to_one_a_second_and_each_is_stored_by_its_ok() {
    let toy = &mut companion();
    let name = "mine".parse().unwrap();
    let began = toy.now();
    for look in 0..20 {
        let expression = CustomExpression { name, values: Values::of(Expression::ALL[look]) };
        assert_eq!(ask(toy, &[expression.command().to_string()]), ["ok"]);
        let packed = expression.pack();
        assert!(stored_bytes(toy).windows(packed.len()).any(|bytes| bytes == packed));
    }
    assert_eq!((toy.now() - began) / (1000 * MILLISECOND), 20 - 8);
    assert_eq!(toy.circuit().flash.erases, 1);
}

fn damaged_line() -> impl Strategy<Value = String> {
    let whole = add_command(1);
    let spliced = (1..whole.len(), 1..20_usize, "[ -~é]{0,4}").prop_map(move |(at, cut, new)| {
        format!("{}{new}{}", &whole[..at], whole.get(at + cut..).unwrap_or(""))
    });
    prop_oneof![spliced, "faces? (add |delete )?[!-~é]{0,18} [ -~é]{0,110}"]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 4,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn damaged_lines_are_each_answered_and_change_nothing(
        lines in prop::collection::vec(damaged_line(), 150),
    ) {
        let toy = &mut companion();
        prop_assert_eq!(ask(toy, &[add_command(1)]), ["ok"]);
        let before = stored_bytes(toy);
        ask(toy, &lines);
        prop_assert!(stored_bytes(toy) == before);
    }
}
