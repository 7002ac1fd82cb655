//! Tests the features of `Judge` that a user needs to run it from their own `cargo test`: saving a failure and
//! retrying it first, running a folder of case files, and stopping at a deadline.

use gridjudge::judge::{Judge, Report, Verdict};
use gridjudge::{Search, robot::Maze};
use std::fs;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

/// A solver that is right, except that it prints `no_way` where nothing wins.
fn solver(no_way: i64) -> impl Fn(&str) -> String + Sync {
    move |input| {
        let answer = |maze: &Maze| Search::new().answer(maze).unwrap().map_or(no_way, i64::from);
        gridjudge::parse(input).unwrap().iter().map(|maze| format!("{}\n", answer(maze))).collect()
    }
}

fn says(report: &Report, text: &str) -> bool {
    report.to_string().split_whitespace().collect::<Vec<_>>().join(" ").contains(text)
}

#[test]
fn a_failure_is_saved_once_tried_first_and_kept_as_a_case_file() {
    let folder = tempfile::tempdir().unwrap();
    let judge = Judge::<Maze>::new().count(0).keep_failures(folder.path());
    let first = judge.run(solver(0));
    let saved = fs::read_to_string(folder.path().join("robot-1/counterexample.in")).unwrap();
    assert!(says(&first, "is saved in") && first.counterexample.unwrap().input == saved);

    let again = judge.run(solver(0));
    assert!(says(&again, "still fails:") && again.cases == 1, "{again}");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    let mended = judge.run(solver(-1));
    assert!(mended.is_accepted() && says(&mended, "mended:"), "{mended}");

    let replayed = |no_way| Judge::<Maze>::new().run_case_files(&folder, solver(no_way));
    assert_eq!([0, -1].map(|no_way| replayed(no_way).verdict), [Verdict::WrongAnswer, Verdict::Accepted]);
}

#[test]
fn a_flaky_failure_is_not_called_mended_and_one_that_cannot_be_saved_still_fails() {
    let (folder, has_run) = (tempfile::tempdir().unwrap(), AtomicBool::new(false));
    let once = |input: &str| solver(if has_run.swap(true, Relaxed) { -1 } else { 0 })(input);
    let judge = Judge::<Maze>::new().count(0);
    assert!(judge.clone().keep_failures(folder.path()).run(once).flaky);
    assert!(says(&judge.clone().keep_failures(folder.path()).run(once), "it was flaky"));
    let report = judge.keep_failures(folder.path().join("robot-1/found.in")).run(solver(0));
    assert!(report.verdict == Verdict::WrongAnswer && says(&report, "cannot save the failure"), "{report}");
}

#[test]
fn case_files_that_cannot_be_used_are_no_pass() {
    let folder = tempfile::tempdir().unwrap();
    let run = || Judge::<Maze>::new().run_case_files(&folder, solver(-1));
    for (text, error) in
        [(None, "holds no file named"), (Some("answer: 9\n---\n1 2\nST"), "a.case: it expects")]
    {
        text.into_iter().for_each(|text| fs::write(folder.path().join("a.case"), text).unwrap());
        assert!(run().verdict == Verdict::JudgeError && says(&run(), error), "{}", run());
    }
    let manuals = Judge::<Maze>::new().run_case_files("spec/cases/robot", solver(-1));
    assert!(manuals.is_accepted() && manuals.cases > 5, "{manuals}");
}

#[test]
fn a_deadline_that_has_passed_gives_no_verdict() {
    let report = Judge::<Maze>::new().deadline(Duration::ZERO).run(|_| unreachable!());
    assert!(report.verdict == Verdict::JudgeError && says(&report, "the deadline came"), "{report}");
}
