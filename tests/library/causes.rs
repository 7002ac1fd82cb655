//! Telling a solver's failures apart, and what is said of each.

use crate::judging::changed;
use gridjudge::judge::{EvidenceKind, Judge, Report, Verdict};
use gridjudge::properties::inside::{Case, Class, known_bugs};
use gridjudge::properties::{executable, unhurried, without_catalogue};
use gridjudge::{Search, parse, robot::Maze};

fn judge() -> Judge<Maze> {
    unhurried(Judge::new().count(0))
}

fn is_one_in(count: u64, maze: &Maze) -> bool {
    let hash = maze.to_string().bytes().fold(0, |hash: u64, byte| hash.wrapping_mul(31) ^ u64::from(byte));
    (hash.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40).is_multiple_of(count)
}

fn columns(maze: &Maze) -> usize {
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
fn a_search_that_loses_the_way_is_told_from_one_that_goes_round() {
    for (loses_it, hint) in [(false, "It always found some way"), (true, "it found no way at all")] {
        let missed = |answer| if loses_it { -1 } else { answer + 1 };
        let report =
            judge().run(changed(
                |_, maze, answer| if answer > 1 && is_one_in(25, maze) { missed(answer) } else { answer },
            ));
        assert!(kinds(&report) == [["search"]] && report.evidence[0].text.contains(hint), "{report}");
    }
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
fn a_misplayed_move_comes_with_how_often_it_fails_elsewhere() {
    let catalogue = known_bugs::<Maze>(Class::Contest);
    // The one answers too low, and the other too high.
    for name in ["turn-includes-go", "no-left-turn"] {
        let bug = catalogue.iter().find(|bug| bug.name == name).unwrap();
        let report = without_catalogue(judge()).run(executable(bug, 0));
        assert!(kinds(&report)[0][0] == "move" && report.evidence[0].text.contains("It fails "), "{report}");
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
fn a_crash_from_some_width_on_points_at_a_buffer_and_not_at_recursion() {
    let report = judge().run(changed(|_, maze, answer| if columns(maze) > 37 { panic!() } else { answer }));
    let text = &report.evidence[0].text;
    assert!(text.contains("37 columns, and gives RTE from 38") && text.contains("a buffer"), "{report}");
}

#[test]
fn a_right_answer_is_recognised_inside_a_label() {
    let right = changed(|_, _: &Maze, answer| answer);
    let report = judge().run(|input| right(input).lines().map(|line| format!("moves={line}\n")).collect());
    assert!(
        report.evidence[0].text.contains("holds the right answer, but with other text, as in `moves="),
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

#[test]
fn a_fault_of_the_search_that_only_wide_mazes_have_says_so() {
    let rows = |maze: &Maze| maze.to_string().lines().count() - 1;
    let is_wrong = |maze: &Maze, answer| answer > 0 && columns(maze) > rows(maze) && is_one_in(3, maze);
    let report = judge().run(changed(|_, maze, answer| answer + 2 * i64::from(is_wrong(maze, answer))));
    let text = &report.evidence[0].text;
    assert!(text.contains("boards when the maze has more columns than rows, and 0 of"), "{report}");
}
