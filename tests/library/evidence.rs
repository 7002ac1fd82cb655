//! Tests the evidence that a report gives for a bug that is not in the catalogue of known bugs. Each solver here
//! has one planted bug, and the judge must find the right size threshold, wrong move or other cause.

use crate::judging::changed;
use gridjudge::judge::{EvidenceKind, Judge, Report, Verdict};
use gridjudge::nut::Forest;
use gridjudge::properties::inside::{Class, Game, KnownBug, Material, known_bugs, misplays};
use gridjudge::properties::{executable, unhurried, without_catalogue};
use gridjudge::robot::Maze;
use gridjudge::{Puzzle, parse};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

fn judge<P: Puzzle>() -> Judge<P> {
    unhurried(Judge::new().count(0))
}

/// Judges a solver that computes its reply from each case's index in the input file, its board and its right answer.
fn judged<P: Puzzle>(says: impl Fn(usize, &P, i64) -> i64 + Sync) -> Report {
    judge::<P>().run(changed(says))
}

fn kinds(report: &Report) -> Vec<&'static str> {
    report.evidence.iter().map(|evidence| evidence.kind.name()).collect()
}

#[track_caller]
fn assert_limit(report: &Report, expected: (&str, u64, u64)) {
    assert_eq!(kinds(report), ["limit"], "{report}");
    let EvidenceKind::Limit { measure, right_up_to, wrong_from, .. } = report.evidence[0].kind else {
        return;
    };
    assert_eq!((measure, right_up_to, wrong_from), expected, "{report}");
}

#[test]
fn a_limit_on_the_answer_is_narrowed_to_its_value() {
    assert_limit(&judged::<Maze>(|_, _, answer| answer.min(77)), ("answer", 77, 78));
    assert_limit(&judged::<Forest>(|_, _, answer| answer.min(12)), ("answer", 12, 13));
}

#[test]
fn rows_are_told_from_columns() {
    let beyond = |size: usize, answer: i64| if size > 37 { answer + 2 } else { answer };
    let lines = |maze: &Maze| Vec::from_iter(maze.to_string().lines().skip(1).map(str::len));
    assert_limit(&judged::<Maze>(|_, maze, answer| beyond(lines(maze).len(), answer)), ("rows", 37, 38));
    assert_limit(&judged::<Maze>(|_, maze, answer| beyond(lines(maze)[0], answer)), ("columns", 37, 38));
}

#[test]
fn a_limit_on_the_cases_is_not_called_stale_state() {
    let report = judged::<Forest>(|index, _, answer| if index < 100 { answer } else { 0 });
    assert_limit(&report, ("cases", 100, 101));
}

#[test]
fn a_case_that_is_right_alone_blames_an_earlier_one() {
    let report = judged::<Maze>(|index, _, answer| if index > 0 && answer > 2 { 2 } else { answer });
    assert_eq!(kinds(&report), ["earlier-case"], "{report}");
    assert_eq!(report.counterexample.unwrap().cases, 2);
}

#[test]
fn a_solver_that_answers_at_random_is_told_so_and_nothing_else() {
    let scrambled = |seed: u64| (seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as i64 % 9 + 1;
    let calls = AtomicU64::new(0);
    let by_the_call = judged::<Forest>(|_, _, _| scrambled(calls.fetch_add(1, Relaxed)));
    let by_the_board = judged::<Forest>(|_, forest, _| {
        scrambled(
            forest.to_string().bytes().fold(0, |hash: u64, byte| hash.wrapping_mul(31) ^ u64::from(byte)),
        )
    });
    for report in [by_the_call, by_the_board] {
        assert!(report.to_string().replace("\n    ", " ").contains("at random"), "{report}");
        assert!(
            kinds(&report).iter().all(|&kind| kind == "answers") && report.diagnosis.is_empty(),
            "{report}"
        );
    }
}

/// What is wrong with the report's evidence of kind `move`, if anything. `is_misplayed` says whether the solver
/// really plays a roll wrongly.
fn fault_of_move(report: &Report, is_misplayed: impl Fn(&Forest, &str) -> bool) -> Option<&'static str> {
    let Some(EvidenceKind::Move { input, moves, .. }) = report.evidence.first().map(|it| &it.kind) else {
        return Some("no move");
    };
    let forest = &parse::<Forest>(input).unwrap()[0];
    match moves.len() {
        2 if !report.diagnosis.is_empty() && !moves.iter().all(|roll| is_misplayed(forest, roll)) => {
            Some("the name should have ruled one out")
        }
        1 | 2 => (!moves.iter().any(|roll| is_misplayed(forest, roll))).then_some("it plays that rightly"),
        _ => Some("too many rolls"),
    }
}

/// Judges every `stride`th misreading that changes the outcome of one roll, once without the catalogue and once
/// with it.
fn check_misplayed_rolls(stride: usize) {
    let (catalogue, mut faults) = (known_bugs::<Forest>(Class::Contest), Vec::new());
    // A roll of the nut is not among the puzzle's moves, so a report can name that bug but cannot show the move.
    let entries =
        Forest::MISREADINGS.iter().filter(|entry| entry.kind.changes_a_roll() && entry.name != "nut-rolls");
    for (index, entry) in entries.enumerate().step_by(stride) {
        let bug: &KnownBug<Forest> = catalogue.iter().find(|bug| bug.name == entry.name).unwrap();
        let flavour = index % bug.flavours;
        let is_misplayed = |forest: &Forest, roll: &str| {
            misplays(forest, (entry.kind, flavour), &forest.start(), roll.parse().unwrap()) == Some(true)
        };
        // The experiments send a Rust function boards beyond the statement's limits only under `extended(true)`.
        let judge = judge::<Forest>().extended(true);
        for (judge, named) in [(without_catalogue(judge.clone()), 0), (judge, 1)] {
            let report = judge.run(executable(bug, flavour));
            assert_eq!((report.verdict, report.diagnosis.len()), (Verdict::WrongAnswer, named), "{report}");
            faults.extend(
                fault_of_move(&report, is_misplayed).map(|fault| format!("{}: {fault}\n{report}", bug.name)),
            );
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
#[ignore = "slow"]
fn some_misplayed_rolls_are_found_without_the_catalogue() {
    check_misplayed_rolls(13);
}

#[test]
#[ignore = "slow"]
fn every_misplayed_roll_is_found_without_the_catalogue() {
    check_misplayed_rolls(1);
}
