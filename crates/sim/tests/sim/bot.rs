//! A bot that plays by touch and tilt alone, and a checker that knows only the written rules.

use glam::{Vec2, vec2};
use tiltoy_chips::{Fault, FlashImage, MILLISECOND};
use tiltoy_core::Rng;
use tiltoy_sim::{Action, Agenda, BallView, CompanionView, Simulator, Step, seconds};

use tiltoy_board::partitions::SAVED;

use crate::parse;

/// Touches above this would press the buttons and the bin.
const TOP_BAR_PX: f32 = 62.0;
const BIN: Vec2 = vec2(20.0, 20.0);
/// Balls whose centres are closer than this are touching.
const TOUCHING_PX: f32 = 73.4;
/// A game ends when nothing has been scored for this long, level by level.
const TIMES_TO_SCORE_S: [f64; 12] = [15.0, 10.0, 9.0, 8.0, 8.0, 7.0, 7.0, 6.0, 6.0, 5.0, 5.0, 4.0];
const POINTS_A_LEVEL: u32 = 1000;
const BIN_COST_S: f64 = 5.0;

fn centre(ball: &BallView) -> Vec2 {
    vec2(ball.x, ball.y)
}

fn tap(at: Vec2) -> Step {
    Step { touch: Some(at.round().into()), span_s: Some(0.08), ..Step::default() }
}

fn drag(from: Vec2, to: Vec2) -> Step {
    Step { to: Some(to.round().into()), span_s: Some(0.25), ..tap(from) }
}

/// The bot's next move: light a bomb, tilt, bin a ball, or drop the next one near its colour.
fn choose(view: &CompanionView, rng: &mut Rng) -> Step {
    let mut reachable = view.balls.iter().filter(|ball| ball.y > TOP_BAR_PX);
    let unlit_bomb = reachable.clone().find(|ball| ball.bomb && ball.fuse.is_none());
    if view.balls.len() > 5
        && let Some(bomb) = unlit_bomb
    {
        return tap(centre(bomb));
    }
    let is_full = view.balls.len() == 12;
    if rng.chance(if is_full { 0.7 } else { 0.15 }) {
        let up = [rng.between(-0.8, 0.8), 1.0, rng.between(0.0, 0.5)];
        return Step { up: Some(up), ..Step::default() };
    }
    if is_full {
        let unwanted = reachable.nth(rng.below(5) as usize);
        return unwanted.map_or_else(Step::default, |ball| drag(centre(ball), BIN));
    }
    let same_colour = view.balls.iter().filter(|ball| ball.colour == view.next);
    let highest = same_colour.map(centre).min_by(|a, b| a.y.total_cmp(&b.y));
    let aim = highest.unwrap_or(vec2(rng.between(35.0, 285.0), 100.0));
    let spots = (0..40).map(|_| vec2(rng.between(20.0, 300.0), rng.between(63.0, 220.0)));
    let is_free = |spot: &Vec2| view.balls.iter().all(|ball| centre(ball).distance(*spot) > 55.0);
    let nearest = spots.filter(is_free).min_by(|a, b| a.distance(aim).total_cmp(&b.distance(aim)));
    nearest.map_or_else(Step::default, tap)
}

#[derive(Default)]
struct RuleChecker {
    last: CompanionView,
    scored_at: f64,
    ends_at: f64,
    binned: u32,
    /// Pops in a row that were each within 1.5 s of the one before.
    streak: u32,
    pops: u32,
    combos: u32,
    blasts: u32,
}

impl RuleChecker {
    fn check(&mut self, t: f64, state: &str, view: CompanionView) {
        let count = |view: &CompanionView, test: fn(&BallView) -> bool| {
            view.balls.iter().filter(|ball| test(ball)).count() as i64
        };
        let gone = |test| count(&self.last, test) - count(&view, test);
        let spawned = i64::from(self.last.dealt != view.dealt);
        let points = i64::from(view.score) - i64::from(self.last.score);
        let lost = gone(|_| true) + spawned;
        let exploded = count(&self.last, |ball| ball.fuse.is_some_and(|left| left < 0.04));
        let is_blast = exploded > 0 && (gone(|ball| ball.bomb) > 0 || spawned > 0);

        assert!(view.balls.len() <= 12 && view.record == view.score && points >= 0);
        for ball in &view.balls {
            assert_eq!(ball.r, 35.0);
            assert!(ball.fuse.is_none_or(|left| left > 0.0 && left <= 2.0));
        }
        assert!(!has_group(&view.balls), "three alike are touching");
        assert!(points > 0 || lost <= 1 + exploded, "{lost} balls went for nothing");
        if points > 0 {
            self.streak = if t - self.scored_at < 1.55 { self.streak } else { 0 };
            let most_bonus = 100 * i64::from(self.streak) * (lost / 3 + exploded);
            let allowed = if is_blast {
                let bombs_left = count(&view, |ball| ball.bomb);
                50 * (lost - exploded - 1 - lost / 3)..=100 * lost + 50 * bombs_left
            } else {
                // One of those lost may have gone into the bin.
                100 * (lost - 1 - 2 * (lost / 3)).max(1)..=100 * (lost - 2)
            };
            let (least, most) = allowed.into_inner();
            let unit = if is_blast { 50 } else { 100 };
            assert!((least..=most + most_bonus).contains(&points), "{points} for {lost}");
            assert_eq!(points % unit, 0, "{points} for {lost}");
            self.combos += u32::from(!is_blast && points > most);
            self.blasts += u32::from(is_blast);
            self.scored_at = t;
            self.ends_at = t + TIMES_TO_SCORE_S[(view.level as usize - 1).min(11)];
            self.streak += 1;
            self.pops += 1;
        }
        // A ball that goes as a fuse runs out may be that bomb.
        let has_lost_time = self.last.time_left - view.time_left > 0.08;
        if points == 0 && lost > 0 && (exploded == 0 || has_lost_time) {
            self.ends_at = (self.ends_at - BIN_COST_S).max(t + 1.0).min(self.ends_at);
            self.binned += 1;
        }
        assert_eq!(view.level, 1 + view.score / POINTS_A_LEVEL);
        let time_left = (self.ends_at - t).max(0.0);
        assert!(
            (time_left - f64::from(view.time_left)).abs() < 0.08,
            "{time_left} s should be left, not {}",
            view.time_left
        );
        assert_eq!(state == "game-over", view.time_left == 0.0);
        self.last = view;
    }
}

fn has_group(balls: &[BallView]) -> bool {
    let near = |a: &BallView, b: &BallView| {
        a != b && a.colour == b.colour && centre(a).distance(centre(b)) < TOUCHING_PX
    };
    balls
        .iter()
        .any(|ball| !ball.bomb && balls.iter().filter(|other| near(ball, other)).count() >= 2)
}

struct Outcome {
    checker: RuleChecker,
    longest_frame_ms: f64,
    fps: f64,
}

/// Plays until `enough`, or for ten minutes, and then lets the time run out.
fn play_game(seed: u64, enough: impl Fn(f64, &RuleChecker) -> bool) -> Outcome {
    // No sector is erased yet, and erasing is slow.
    let mut flash = FlashImage::blank();
    flash.bytes_mut()[SAVED.offset as usize..][..SAVED.size as usize].fill(0);
    let setup = parse(&format!("seed = {seed}\nparts.flash_erase_ms = 150")).setup;
    let mut simulator = Simulator::new(setup, Some(flash));
    simulator.set_unwatched(true);
    let mut agenda = Agenda::default();
    let mut rng = Rng::new(seed);
    simulator.run_until(500 * MILLISECOND);
    // The clock waits for the first ball.
    simulator.act(Action::Type("touch 60 100 20".into()));
    simulator.run_until(600 * MILLISECOND);
    let last = simulator.peek().companion.unwrap();
    let ends_at = 0.5 + TIMES_TO_SCORE_S[0];
    let mut checker = RuleChecker { last, scored_at: 0.5, ends_at, ..RuleChecker::default() };
    let erases_at_boot = simulator.circuit().flash.erases;
    let mut over_s = f64::MAX;
    for tick in 121.. {
        simulator.follow(&mut agenda, tick * 5 * MILLISECOND);
        let t = seconds(simulator.now());
        let seen = simulator.peek();
        checker.check(t, seen.state, seen.companion.unwrap());
        if seen.state == "game-over" {
            over_s = over_s.min(t);
        } else if tick % 80 == 0
            && checker.last.time_left > 0.5
            && !enough(t, &checker)
            && t < 600.0
        {
            agenda.add_step(&Step { t, ..choose(&checker.last, &mut rng) });
        }
        if t > over_s + 0.2 {
            break;
        }
    }
    assert_eq!((simulator.breach(), simulator.circuit().protocol_errors().count), (None, 0));
    assert_eq!(simulator.circuit().flash.erases, erases_at_boot, "an erase in play");
    let longest_frame_ms = simulator.frames().percentile_ms(1.0);
    simulator.act(Action::Begin(Fault::PowerCut));
    simulator.run_until(simulator.now() + 500 * MILLISECOND);
    assert_eq!(simulator.peek().companion.unwrap().record, checker.last.score, "seed {seed}");
    Outcome { checker, longest_frame_ms, fps: simulator.frames().fps_mean() }
}

fn play_games(count: u64) {
    let games: Vec<_> = (0..count).map(|seed| play_game(seed, |t, _| t > 20.0)).collect();
    let total =
        |of: fn(&RuleChecker) -> u32| games.iter().map(|game| of(&game.checker)).sum::<u32>();
    let pops = total(|checker| checker.pops);
    let blasts = total(|checker| checker.blasts);
    let combos = total(|checker| checker.combos);
    let binned = total(|checker| checker.binned);
    let slowest = games.iter().map(|game| game.fps).fold(f64::MAX, f64::min);
    println!("{count} games: {pops} pops, {blasts} blasts, {combos} combos, {binned} binned");
    println!("slowest game: {slowest:.1} FPS");
    assert!(pops > blasts && blasts > 0 && slowest >= 58.0);
}

#[test]
fn a_few_games_keep_the_rules() {
    play_games(6);
}

#[test]
#[ignore = "takes minutes: cargo xtask soak"]
fn soak_a_thousand_games_keep_the_rules() {
    play_games(1000);
}

#[test]
fn a_game_that_breaks_the_record_fifty_times_has_no_frame_over_25_ms() {
    // The levels end most of the bot's games sooner.
    let mut games = (0..40).map(|seed| play_game(seed, |_, checker| checker.pops >= 50));
    let game = games.find(|game| game.checker.pops >= 50).expect("the bot lasts for 50 pops");
    assert!(game.longest_frame_ms <= 25.0, "{}", game.longest_frame_ms);
}
