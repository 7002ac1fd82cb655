//! Snapshot tests of the judge's reports. For each kind of evidence, a solver with a matching bug is judged, and
//! the whole text of the report must match its copy in `snapshots/`.

use crate::causes::{columns, is_one_in};
use crate::judging::changed;
use gridjudge::judge::{Judge, Report};
use gridjudge::properties::inside::{Class, known_bugs};
use gridjudge::properties::{executable, unhurried, without_catalogue};
use gridjudge::{Puzzle, nut::Forest, robot::Maze};
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::Duration;

fn judge<P: Puzzle>() -> Judge<P> {
    unhurried(Judge::new().count(0))
}

#[track_caller]
fn snapshot(name: &str, report: Report) {
    insta::with_settings!({ snapshot_path => "../../snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(format!("report-{name}"), report.to_string());
    });
}

/// Compares with its snapshot the report on a maze solver that computes its reply from each case's index in the
/// input file, its maze and its right answer.
#[track_caller]
fn of_mazes(name: &str, says: impl Fn(usize, &Maze, i64) -> i64 + Sync) {
    snapshot(name, judge::<Maze>().run(changed(says)));
}

fn with_known_bug<P: Puzzle>(judge: Judge<P>, name: &str) -> Report {
    judge.run(executable(known_bugs::<P>(Class::Contest).iter().find(|bug| bug.name == name).unwrap(), 0))
}

#[test]
fn moves() {
    snapshot("named", with_known_bug(judge::<Forest>(), "pig-eats-one"));
    snapshot("move-too-high", with_known_bug(without_catalogue(judge::<Maze>()), "no-left-turn"));
    snapshot("move-too-low", with_known_bug(without_catalogue(judge::<Forest>()), "squirrel-wins-first"));
}

#[test]
fn searches() {
    let is_missed = |maze: &Maze, answer| answer > 1 && is_one_in(25, maze);
    of_mazes(
        "search-too-high",
        |_, maze, answer| if is_missed(maze, answer) { 90 + answer * 2 } else { answer },
    );
    of_mazes("search-no-way", |_, maze, answer| if is_missed(maze, answer) { -1 } else { answer });
}

#[test]
fn sizes() {
    of_mazes("limit", |_, maze, answer| if columns(maze) > 37 { -1 } else { answer });
    of_mazes("limit-of-cases", |index, _, answer| if index < 9 { answer } else { 0 });
    of_mazes("size", |_, _, answer| answer + i64::from(answer == 17));
}

#[test]
fn conditions() {
    let starts_on_the_left = |maze: &Maze| maze.to_string().lines().any(|row| row.starts_with('S'));
    of_mazes("condition-and-place", |_, maze, answer| if starts_on_the_left(maze) { -1 } else { answer });
    of_mazes("answers", |_, _, _| -1);
}

#[test]
fn other_cases_in_the_file() {
    of_mazes("first-case", |index, _, answer| if index == 0 { 0 } else { answer });
    of_mazes("earlier-case", |index, _, answer| if index > 0 && answer > 2 { -1 } else { answer });
    let calls = AtomicI64::new(0);
    of_mazes("random", |_, _, answer| answer + i64::from(calls.fetch_add(1, Relaxed) % 97 < 96));
}

#[test]
fn outputs() {
    let right = changed(|_, _: &Maze, answer| answer);
    snapshot(
        "output",
        judge::<Maze>().run(|input| right(input).lines().map(|it| format!("moves={it}\n")).collect()),
    );
    snapshot(
        "output-of-a-move",
        judge::<Maze>().plans(true).run(|input| right(input).replace('\n', " GO\n")),
    );
}

#[test]
fn the_library_names_its_own_method_for_more_time() {
    let hurried = Judge::<Maze>::new().count(0).explain_time(Duration::from_nanos(1));
    let report = hurried.run(changed(|_, _: &Maze, answer| answer + 1)).to_string();
    assert!(report.contains("Judge::explain_time") && !report.contains("--"), "{report}");
}
