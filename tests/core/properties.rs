//! Runs gridjudge's property checks on random boards with quickcheck, such as "the fast engine agrees with the
//! reference". The quick tests use a fixed seed, and the slow ones a fresh seed. The fuzz targets run the same checks.

use gridjudge::properties::inside::{Class, Seeded, class_of, explore};
use gridjudge::properties::{self, FastPaths, Small, Trial, small_budget};
use gridjudge::{Extended, Puzzle, Search, input_file, nut::Forest, robot::Maze};
use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};
use std::cell::Cell;
use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};

/// `cargo test` runs the first few trials of each property, and CI all of them.
const QUICK_TRIALS: u64 = 50;
const ALL_TRIALS: u64 = 400;

/// Declares a quick and a slow test from a function of the number of trials, for each puzzle if it is generic.
macro_rules! quick_and_slow {
    (@in $module:ident, $property:expr) => {
        mod $module {
            use crate::properties::*;

            #[test]
            fn quick() {
                $property(QUICK_TRIALS);
            }

            #[test]
            #[ignore = "slow"]
            fn slow() {
                draw_a_fresh_seed();
                $property(ALL_TRIALS);
            }
        }
    };
    ($($property:ident<P>),* $(,)?) => {$(
        mod $property {
            quick_and_slow!(@in nut, $property::<Forest>);
            quick_and_slow!(@in robot, $property::<Maze>);
        }
    )*};
    ($($property:ident),* $(,)?) => {$(quick_and_slow!(@in $property, $property);)*};
}

quick_and_slow!(
    fast_matches_reference<P>,
    fast_matches_reference_move_by_move<P>,
    mirrors_keep_the_answer<P>,
    print_then_parse_is_the_identity<P>,
    readers_agree_on_damaged_files<P>,
    verify_accepts_exactly_the_right_outputs<P>,
    certificates_prove_only_the_truth<P>,
);

quick_and_slow!(
    lower_bounds_are_consistent,
    only_the_squirrels_region_matters,
    a_direct_route_is_shortest,
    bare_boards_are_drawn_and_shrunk_within_the_promises,
);

crate::for_both!(trials_read_back_from_their_text, any_bytes_give_a_small_board_that_reads_back);

thread_local! {
    static SEED: Cell<u64> = const { Cell::new(5010) };
}

/// The slow tests try new boards on each run. A test that fails shows its seed, and setting `GRIDJUDGE_TEST_SEED`
/// to that seed repeats the run.
fn draw_a_fresh_seed() {
    let given = std::env::var("GRIDJUDGE_TEST_SEED").ok().map(|seed| seed.parse().expect("a number"));
    SEED.set(given.unwrap_or_else(|| RandomState::new().hash_one(())));
    println!("to repeat this, set GRIDJUDGE_TEST_SEED={}", SEED.get());
}

fn source() -> Gen {
    Gen::from_size_and_seed(100, SEED.get())
}

fn holds(trials: u64, property: impl Testable) {
    QuickCheck::new()
        .rng(source())
        .tests(trials)
        .max_tests(trials)
        .min_tests_passed(trials)
        .quickcheck(property);
}

fn fast_matches_reference<P: FastPaths>(trials: u64) {
    holds(trials, (|trial| _ = properties::fast_matches_reference(&trial)) as fn(Trial<P>));
}

fn fast_matches_reference_move_by_move<P: FastPaths>(trials: u64) {
    holds(trials / 2, (|trial| properties::fast_matches_reference_move_by_move(&trial)) as fn(Trial<P>));
}

fn mirrors_keep_the_answer<P: FastPaths>(trials: u64) {
    holds(trials, (|trial| properties::mirrors_keep_the_answer(&trial)) as fn(Trial<P>));
}

fn print_then_parse_is_the_identity<P: Puzzle>(trials: u64) {
    holds(trials, (|trial| properties::print_then_parse_is_the_identity(&trial)) as fn(Trial<P>));
}

fn readers_agree_on_damaged_files<P: Puzzle>(trials: u64) {
    fn property<P: Puzzle>(trial: Trial<P>) {
        let mut bytes = input_file(&trial.boards[..1]).into_bytes();
        properties::readers_agree::<P>(&bytes, small_budget::<P>());
        for &[high, low, byte] in trial.choices.as_chunks().0.iter().take(3) {
            let at = usize::from(u16::from_be_bytes([high, low])) % bytes.len();
            let byte = if byte < 200 { b"\n\r .#SMPNTs01\t"[usize::from(byte) % 14] } else { byte };
            bytes.splice(at..at + usize::from(high % 2), (low % 3 > 0).then_some(byte));
            properties::readers_agree::<P>(&bytes, small_budget::<P>());
        }
    }
    holds(trials, property::<P> as fn(Trial<P>));
}

fn verify_accepts_exactly_the_right_outputs<P: Puzzle>(trials: u64) {
    holds(
        trials,
        (|trial| properties::verify_accepts_exactly_the_right_outputs(&trial, small_budget::<P>()))
            as fn(Trial<P>),
    );
}

fn certificates_prove_only_the_truth<P: Puzzle>(trials: u64) {
    holds(
        trials,
        (|trial| properties::certificates_prove_only_the_truth(&trial, small_budget::<P>())) as fn(Trial<P>),
    );
}

fn lower_bounds_are_consistent(trials: u64) {
    holds(
        trials,
        (|trial| trial.boards.iter().for_each(properties::lower_bounds_are_consistent)) as fn(Trial<Forest>),
    );
}

fn only_the_squirrels_region_matters(trials: u64) {
    holds(
        trials,
        (|Extended(forest)| properties::only_the_squirrels_region_matters(&forest)) as fn(Extended<Forest>),
    );
}

fn a_direct_route_is_shortest(trials: u64) {
    holds(trials, (|maze| properties::a_direct_route_is_shortest(&maze)) as fn(Maze));
}

fn bare_boards_are_drawn_and_shrunk_within_the_promises(trials: u64) {
    fn is_contest<P: Puzzle + Arbitrary>(board: P) -> bool {
        let mut search = Search::new();
        board
            .shrink()
            .take(5)
            .chain([board])
            .all(|board| class_of(&board, search.answer(&board).unwrap()) == Class::Contest)
    }
    holds(trials, is_contest as fn(Forest) -> bool);
    holds(trials / 5, is_contest as fn(Maze) -> bool);
}

/// The properties above would prove nothing if their trials were trivial, or were all skipped as too large.
#[test]
#[ignore = "slow"]
fn the_drawn_trials_fire_every_rule_and_are_mostly_compared() {
    assert_trials_are_telling::<Forest>();
    assert_trials_are_telling::<Maze>();
}

fn assert_trials_are_telling<P: Puzzle>() {
    let mut source = source();
    let boards: Vec<P> = (0..ALL_TRIALS).flat_map(|_| Trial::arbitrary(&mut source).boards).collect();
    let (mut fired, mut compared, mut longer) = (BTreeSet::new(), 0, 0);
    for (board, found) in
        boards.iter().filter_map(|board| Some((board, explore(board, small_budget::<P>()).ok()?)))
    {
        compared += 1;
        longer += usize::from(found.plan.as_ref().is_some_and(|plan| plan.len() > 3));
        fired.insert(if found.plan.is_some() { P::RULES.solvable.name } else { P::RULES.unsolvable.name });
        let mut events = board.events(&board.start(), None);
        for position in found.seen.keys().take(100) {
            for chosen in board.moves(position) {
                events.extend(board.events(position, Some((chosen, &board.play(position, chosen)))));
            }
        }
        fired.extend(events.iter().map(|event| event.rule.name));
    }
    // A search tries only the animals' moves, so `only-animals-roll` never fires. The manual's case file for that
    // rule covers it by rolling the nut.
    let searched = P::RULES.all.iter().map(|rule| rule.name).filter(|&name| name != "only-animals-roll");
    assert_eq!(fired, searched.collect());
    assert!(
        compared > boards.len() * 4 / 5 && longer > ALL_TRIALS as usize / 5,
        "{compared} of {} compared, {longer} longer",
        boards.len()
    );
}

fn trials_read_back_from_their_text<P: Puzzle>() {
    holds(20, (|trial| Trial::from_text(&format!("{trial:?}")) == Some(trial)) as fn(Trial<P>) -> bool);
}

fn any_bytes_give_a_small_board_that_reads_back<P: Small>() {
    let repeated = (0..=255).map(|byte| P::small(&mut &[byte; 32][..]));
    for board in repeated.chain((0..2000).map(|seed| P::small(&mut Seeded::new(seed, 0)))) {
        let boards = vec![board];
        assert_eq!(gridjudge::parse(input_file(&boards)).ok(), Some(boards));
    }
}
