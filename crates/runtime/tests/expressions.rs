//! Users' expressions on the modelled flash, and the commands that carry them.

use proptest::{prelude::*, test_runner::RngSeed};
use tiltoy_board::{Board, partitions::EXPRESSIONS};
use tiltoy_chips::{Parts, TestBench};
use tiltoy_core::Rng;
use tiltoy_face::{
    Expression,
    custom::{CustomExpression, Values},
};
use tiltoy_runtime::storage::{ExpressionError, ExpressionStore, Expressions, MAX_EXPRESSIONS};

const PARTITION: std::ops::Range<usize> =
    EXPRESSIONS.offset as usize..EXPRESSIONS.range().end as usize;

struct Rig(TestBench);

impl Rig {
    fn new() -> Self {
        Self(TestBench::new(&Board::load("companion").unwrap().wiring, &Parts::default(), 1))
    }

    /// A new one each time, as after a restart.
    fn store(&self) -> impl Expressions {
        ExpressionStore::new(self.0.flash(EXPRESSIONS.range()))
    }

    fn bytes(&self) -> Vec<u8> {
        self.0.circuit().flash.image.bytes()[PARTITION].to_vec()
    }

    fn flash(&self, bytes: &[u8]) {
        self.0.circuit().flash.image.bytes_mut()[PARTITION].copy_from_slice(bytes);
    }

    fn add(&self, expression: CustomExpression) -> Result<(), ExpressionError> {
        self.0.timeline().block_on(self.store().add(&expression))
    }

    fn delete(&self, expression: CustomExpression) -> Result<(), ExpressionError> {
        self.0.timeline().block_on(self.store().delete(&expression.name))
    }

    fn all(&self) -> Vec<CustomExpression> {
        let names = self.0.timeline().block_on(self.store().names()).unwrap();
        let find = |name| self.0.timeline().block_on(self.store().find(name)).unwrap();
        names.iter().map(find).collect()
    }

    /// Cuts the power at every byte of one change, and returns how many there were.
    fn cut_everywhere(&self, change: impl Fn() -> Result<(), ExpressionError>) -> usize {
        let (before, old) = (self.bytes(), self.all());
        change().unwrap();
        let new = self.all();
        assert_ne!(old, new);
        let finishes = |&cut: &usize| {
            self.flash(&before);
            self.0.circuit().flash.cut_power_after(cut);
            let is_finished = change().is_ok();
            self.0.circuit().power_cycle();
            let found = self.all();
            assert!(found == new || (found == old && !is_finished), "cut at {cut}");
            if found == old {
                change().unwrap();
                assert_eq!(self.all(), new, "no recovery from a cut at {cut}");
            }
            is_finished
        };
        (0..).find(finishes).unwrap()
    }
}

fn expression(name: usize, look: usize) -> CustomExpression {
    let name = format!("mine-{name}").parse().unwrap();
    CustomExpression { name, values: Values::of(Expression::ALL[look]) }
}

#[test]
fn eight_are_kept_and_a_ninth_is_refused() {
    let rig = Rig::new();
    let eight: Vec<_> = (0..8).map(|n| expression(n, n)).collect();
    eight.iter().for_each(|&expression| rig.add(expression).unwrap());
    let before = rig.bytes();
    assert_eq!(rig.add(expression(8, 0)), Err(ExpressionError::Full));
    assert_eq!(rig.bytes(), before);
    assert_eq!(rig.all(), eight);
}

#[test]
fn the_same_expression_again_writes_nothing() {
    let rig = Rig::new();
    rig.add(expression(1, 1)).unwrap();
    let before = rig.bytes();
    rig.0.circuit().flash.cut_power_after(0);
    assert_eq!(rig.add(expression(1, 1)), Ok(()));
    assert!(!rig.0.circuit().flash.has_lost_power());
    assert_eq!(rig.bytes(), before);
}

#[test]
fn a_cut_at_any_byte_leaves_the_old_set_or_the_new() {
    let rig = Rig::new();
    assert!(rig.cut_everywhere(|| rig.add(expression(1, 1))) > 88);
    rig.add(expression(2, 2)).unwrap();
    assert!(rig.cut_everywhere(|| rig.add(expression(1, 3))) > 80);
    assert!(rig.cut_everywhere(|| rig.delete(expression(1, 3))) > 88);
    (0..45).for_each(|look| rig.add(expression(1, look % 2)).unwrap());
    assert!(rig.cut_everywhere(|| rig.add(expression(1, 3))) > 4096, "the sector was full");
}

#[test]
fn one_change_in_forty_erases() {
    let rig = Rig::new();
    (0..400).for_each(|n| rig.add(expression(n % 5, n % 2)).unwrap());
    assert_eq!(rig.0.circuit().flash.erases, 10);
}

/// The bytes that stored expressions were released with.
#[test]
fn format_1_still_opens_and_takes_more() {
    let rig = Rig::new();
    let released = include_bytes!("expressions-1.bin");
    rig.flash(&[&released[..], &vec![0xFF; PARTITION.len() - released.len()]].concat());
    rig.add(expression(3, 3)).unwrap();
    let code = "AWRkUAAjHgAeZAAAAAAAAAAKeGRkZFAAIx4AHmQAAAAAAAAA\
                CnhkZGRkZGQAAABkZABkAAAAAAAAAAAAAAAAAAAAAABYL2JQ";
    let old = CustomExpression::from_code("e0".parse().unwrap(), code).unwrap();
    assert_eq!(rig.all(), [old, expression(3, 3)]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn from_any_old_bytes_the_store_behaves_as_a_list(
        seed: u64,
        changes in prop::collection::vec((0..11_usize, 0..8_usize), 0..120),
    ) {
        let rig = Rig::new();
        let mut rng = Rng::new(seed);
        rig.flash(&PARTITION.map(|_| rng.bits() as u8).collect::<Vec<_>>());
        let mut list: Vec<CustomExpression> = Vec::new();
        for (name, look) in changes {
            let new = expression(name, look);
            let is_delete = look == 0;
            let outcome = if is_delete { rig.delete(new) } else { rig.add(new) };
            let mut expected = Ok(());
            match list.iter().position(|old| old.name == new.name) {
                Some(index) if is_delete => _ = list.remove(index),
                Some(index) => list[index] = new,
                None if is_delete => expected = Err(ExpressionError::NotFound),
                None if list.len() == MAX_EXPRESSIONS => expected = Err(ExpressionError::Full),
                None => list.push(new),
            }
            prop_assert_eq!(outcome, expected);
            prop_assert_eq!(&rig.all(), &list);
        }
    }
}
