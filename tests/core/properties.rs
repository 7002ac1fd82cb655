//! Seeded quickcheck properties. The fuzz targets run the same functions.

use gridjudge::properties::inside::{Class, class_of, explore};
use gridjudge::properties::{self, FastPaths, Trial, small_budget};
use gridjudge::{Extended, Puzzle, Search, input_file, nut::Forest, robot::Maze};
use quickcheck::{Arbitrary, Gen, QuickCheck, Testable};
use std::collections::BTreeSet;

crate::for_both!(
    fast_matches_reference,
    fast_matches_reference_move_by_move,
    mirrors_keep_the_answer,
    print_then_parse_is_the_identity,
    readers_agree_on_damaged_files,
    verify_accepts_exactly_the_right_outputs,
    certificates_prove_only_the_truth,
    the_drawn_trials_fire_every_rule_and_are_mostly_compared,
    trials_read_back_from_their_text,
);

const TRIALS: u64 = 250;

fn source() -> Gen {
    Gen::from_size_and_seed(100, 5010)
}

fn holds(trials: u64, property: impl Testable) {
    QuickCheck::new()
        .rng(source())
        .tests(trials)
        .max_tests(trials)
        .min_tests_passed(trials)
        .quickcheck(property);
}

fn fast_matches_reference<P: FastPaths>() {
    holds(TRIALS, (|trial| _ = properties::fast_matches_reference(&trial)) as fn(Trial<P>));
}

fn fast_matches_reference_move_by_move<P: FastPaths>() {
    holds(TRIALS / 2, (|trial| properties::fast_matches_reference_move_by_move(&trial)) as fn(Trial<P>));
}

fn mirrors_keep_the_answer<P: FastPaths>() {
    holds(TRIALS, (|trial| properties::mirrors_keep_the_answer(&trial)) as fn(Trial<P>));
}

fn print_then_parse_is_the_identity<P: Puzzle>() {
    holds(TRIALS, (|trial| properties::print_then_parse_is_the_identity(&trial)) as fn(Trial<P>));
}

fn readers_agree_on_damaged_files<P: Puzzle>() {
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
    holds(TRIALS, property::<P> as fn(Trial<P>));
}

fn verify_accepts_exactly_the_right_outputs<P: Puzzle>() {
    holds(
        TRIALS,
        (|trial| properties::verify_accepts_exactly_the_right_outputs(&trial, small_budget::<P>()))
            as fn(Trial<P>),
    );
}

fn certificates_prove_only_the_truth<P: Puzzle>() {
    holds(
        TRIALS,
        (|trial| properties::certificates_prove_only_the_truth(&trial, small_budget::<P>())) as fn(Trial<P>),
    );
}

#[test]
fn lower_bounds_are_consistent() {
    holds(
        TRIALS,
        (|trial| trial.boards.iter().for_each(properties::lower_bounds_are_consistent)) as fn(Trial<Forest>),
    );
}

#[test]
fn only_the_squirrels_region_matters() {
    holds(
        TRIALS,
        (|Extended(forest)| properties::only_the_squirrels_region_matters(&forest)) as fn(Extended<Forest>),
    );
}

#[test]
fn a_direct_route_is_shortest() {
    holds(TRIALS, (|maze| properties::a_direct_route_is_shortest(&maze)) as fn(Maze));
}

#[test]
fn bare_boards_are_drawn_and_shrunk_within_the_promises() {
    fn is_contest<P: Puzzle + Arbitrary>(board: P) -> bool {
        let mut search = Search::new();
        board
            .shrink()
            .take(5)
            .chain([board])
            .all(|board| class_of(&board, search.answer(&board).unwrap()) == Class::Contest)
    }
    holds(TRIALS, is_contest as fn(Forest) -> bool);
    holds(TRIALS / 5, is_contest as fn(Maze) -> bool);
}

/// The properties above would hold for nothing if their trials were trivial, or all passed over.
fn the_drawn_trials_fire_every_rule_and_are_mostly_compared<P: Puzzle>() {
    let mut source = source();
    let boards: Vec<P> = (0..TRIALS).flat_map(|_| Trial::arbitrary(&mut source).boards).collect();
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
    // A search tries only the animals' moves. The manual's case for that rule rolls the nut.
    let searched = P::RULES.all.iter().map(|rule| rule.name).filter(|&name| name != "only-animals-roll");
    assert_eq!(fired, searched.collect());
    assert!(
        compared > boards.len() * 4 / 5 && longer > 50,
        "{compared} of {} compared, {longer} longer",
        boards.len()
    );
}

fn trials_read_back_from_their_text<P: Puzzle>() {
    holds(20, (|trial| Trial::from_text(&format!("{trial:?}")) == Some(trial)) as fn(Trial<P>) -> bool);
}
