//! Tests how the judge diagnoses solvers with planted bugs. It must report different bugs as separate failures,
//! and find the right cause for each, such as a size threshold or state left over from an earlier case.

use crate::judging::changed;
use gridjudge::judge::{EvidenceKind, Judge, Report, Verdict};
use gridjudge::properties::inside::{Case, Class, known_bugs};
use gridjudge::properties::{executable, unhurried, without_catalogue};
use gridjudge::{Search, parse, robot::Maze};

fn judge() -> Judge<Maze> {
    unhurried(Judge::new().count(0))
}

pub fn is_one_in(count: u64, maze: &Maze) -> bool {
    let hash = maze.to_string().bytes().fold(0, |hash: u64, byte| hash.wrapping_mul(31) ^ u64::from(byte));
    (hash.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40).is_multiple_of(count)
}

pub fn columns(maze: &Maze) -> usize {
    maze.to_string().lines().last().unwrap().len()
}

fn kinds(report: &Report) -> Vec<Vec<&'static str>> {
    let failures = report.failures.iter();
    failures.map(|failure| failure.evidence.iter().map(|it| it.kind.name()).collect()).collect()
}

#[test]
fn a_wrong_rule_and_stale_state_are_two_failures() {
    let solver =
        changed(|index, _: &Maze, answer| if answer < 0 { 0 } else { answer + i64::from(index == 1) });
    let report = judge().keep_going(true).run(solver);
    let [rule, stale] = &report.failures[..] else { panic!("{report}") };
    assert_eq!((rule.counterexample.cases, stale.counterexample.cases), (1, 2), "{report}");
    assert!(kinds(&report)[1] == ["earlier-case"], "{report}");
}

#[test]
fn crashes_in_two_places_are_two_failures() {
    let report = judge().keep_going(true).run(changed(|_, _: &Maze, answer| match answer {
        -1 => panic!("lost"),
        3 => panic!("three"),
        _ => answer,
    }));
    let mut answers = Vec::from_iter(report.failures.iter().map(|it| &it.counterexample.expected));
    answers.sort();
    assert_eq!(answers, ["-1\n", "3\n"], "{report}");
}

#[test]
fn keeping_going_gives_up_on_a_solver_that_gets_through_nothing() {
    let report = judge().count(1000).keep_going(true).run(|_| panic!());
    assert!(report.cases == 300 && report.to_string().contains("cut short"), "{report}");
}

#[test]
fn a_crash_on_some_probes_hides_no_others() {
    let probes = |crashes: bool| {
        let report = judge().run(changed(move |_, _: &Maze, answer| {
            assert!(!crashes || answer != 2);
            answer.max(0)
        }));
        assert_eq!(report.verdict, Verdict::WrongAnswer);
        Vec::from_iter(report.probes.iter().map(|score| score.total))
    };
    let totals = probes(false);
    assert!(totals.len() > 5 && !totals.contains(&0));
    assert_eq!(probes(true), totals);
}

#[test]
fn a_misreading_and_a_slip_are_named_together() {
    let catalogue = known_bugs::<Maze>(Class::Contest);
    let bug = catalogue.iter().find(|bug| bug.rule == Some("starts-north")).unwrap();
    let misreading = executable(bug, 0);
    let report = judge().run(|input| misreading(input).replace("-1", "0"));
    let named = Vec::from_iter(report.diagnosis.iter().map(|it| (it.name, it.is_one_of_two)));
    assert_eq!(named, [(bug.name, true), ("not-minus-one", true)], "{report}");
}

#[test]
fn a_fault_at_one_border_is_cured_by_shifting_the_board() {
    let report = judge().run(changed(|_, maze: &Maze, answer| {
        let starts_in_the_first_column = maze.to_string().lines().any(|row| row.starts_with('S'));
        answer + i64::from(starts_in_the_first_column && answer > 0)
    }));
    assert!(kinds(&report)[0].contains(&"place"), "{report}");
}

#[test]
fn a_limit_on_the_search_is_narrowed_to_a_few_hundredths() {
    let positions = |maze: &Maze| {
        let case = Case::new(maze.clone(), &mut Search::new(), Class::Extended, usize::MAX);
        case.unwrap().positions
    };
    let report = judge().run(changed(|_, maze, answer| if positions(maze) > 3000 { 0 } else { answer }));
    let EvidenceKind::Limit { measure, right_up_to, wrong_from, .. } = report.evidence[0].kind else {
        panic!("{report}")
    };
    assert!(
        measure == "positions" && (2800..=3000).contains(&right_up_to) && (3001..3200).contains(&wrong_from),
        "{report}"
    );
}

#[test]
fn a_misplayed_instruction_is_found_without_the_catalogue() {
    let catalogue = known_bugs::<Maze>(Class::Contest);
    // The first bug gives answers that are too low, and the second answers that are too high.
    for name in ["turn-includes-go", "no-left-turn"] {
        let bug = catalogue.iter().find(|bug| bug.name == name).unwrap();
        let report = without_catalogue(judge()).run(executable(bug, 0));
        assert!(kinds(&report)[0][0] == "move", "{report}");
    }
}

#[test]
fn a_limit_past_which_failures_are_rare_is_still_found_exactly() {
    let solver = changed(|_, maze, answer| if columns(maze) > 37 && is_one_in(4, maze) { 0 } else { answer });
    let report = judge().run(solver);
    let evidence = report.evidence.first().map(|it| &it.kind);
    assert!(
        matches!(evidence, Some(EvidenceKind::Limit { measure: "columns", wrong_from: 38, .. })),
        "{report}"
    );
}

#[test]
fn the_cases_between_two_that_fail_together_are_dropped() {
    let right = changed(|_, _: &Maze, answer| answer);
    let mazes = parse::<Maze>(format!("6  1 3 S#T {} 1 3 S.T", "1 2 ST ".repeat(4))).unwrap();
    let report = judge().explain(&mazes, |input| match right(input) {
        output if output.starts_with("-1") => output.replace('3', "4"),
        output => output,
    });
    assert_eq!(report.counterexample.unwrap().expected, "-1\n3\n");
}
