//! Tests the library's `Judge` from end to end, with solvers that are Rust functions. A right solver must pass,
//! and a wrong, flaky or panicking one must fail with a useful report. The tests also check which input files
//! each setting sends.

use gridjudge::judge::{Judge, Verdict};
use gridjudge::properties::inside::{plan_line, printed};
use gridjudge::{Puzzle, Search, nut::Forest, parse, robot::Maze};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// A solver that finds each right answer and prints what `change` makes of it. `change` also gets the case's
/// index in the input file, and its board.
pub fn changed<P: Puzzle>(change: impl Fn(usize, &P, i64) -> i64 + Sync) -> impl Fn(&str) -> String + Sync {
    move |input| {
        let mut search = Search::new();
        let line =
            |(index, board)| format!("{}\n", change(index, board, printed(search.answer(board).unwrap())));
        parse::<P>(input).unwrap().iter().enumerate().map(line).collect()
    }
}

#[test]
fn a_right_solver_passes_and_the_report_says_what_was_covered() {
    let report = Judge::<Forest>::new().count(500).jobs(2).run(changed(|_, _: &Forest, answer| answer));
    assert!(report.is_accepted() && report.passed == report.cases && report.cases > 2000, "{report}");
    assert!(report.to_string().contains("rules exercised: 21 of 21\nlongest answer:  30 moves"), "{report}");
    assert!(report.coverage.largest_search > 1_000_000);
    let report = Judge::<Maze>::new()
        .time(std::time::Duration::from_millis(100))
        .extended(true)
        .run(changed(|_, _: &Maze, answer| answer));
    assert!(
        report.is_accepted()
            && report.to_string().contains("11 of 11")
            && report.to_string().contains("beyond the statement"),
        "{report}"
    );
}

#[test]
fn the_same_files_are_sent_whatever_the_number_of_jobs() {
    let sent = |jobs, count| {
        let (files, right) = (Mutex::new(Vec::new()), changed(|_, _: &Maze, answer| answer));
        let report = Judge::<Maze>::new().seed(9).count(count).jobs(jobs).run(|input| {
            files.lock().unwrap().push(input.to_string());
            right(input)
        });
        let mut files = files.into_inner().unwrap();
        files.sort();
        (report.cases, files)
    };
    assert_eq!(sent(1, 700), sent(3, 700));
    assert_eq!(sent(1, 700).0, sent(1, 0).0 + 700);
}

#[test]
fn a_bug_outside_the_catalogue_is_shrunk_and_not_guessed_at() {
    let is_wide = |maze: &Maze| maze.to_string().lines().nth(1).unwrap().len() > 70;
    let report =
        Judge::<Maze>::new().count(0).run(changed(|_, maze, answer| answer + i64::from(is_wide(maze))));
    assert!(
        report.diagnosis.is_empty() && report.evidence[0].text.contains("71 or more columns"),
        "{report}"
    );
    let input = report.counterexample.unwrap().input;
    assert!(input.starts_with("1\n1 71\n") && !input.contains('.'), "{input}");
}

#[test]
fn a_bug_on_the_third_case_keeps_three_cases() {
    let report = Judge::<Forest>::new()
        .count(0)
        .run(changed(|index, _: &Forest, answer| answer + i64::from(index == 2)));
    let failure = report.counterexample.unwrap();
    assert_eq!(
        (failure.cases, failure.case, failure.expected.as_str(), failure.got.as_str()),
        (3, 3, "1\n1\n1\n", "1\n1\n2\n")
    );
}

#[test]
fn a_failure_that_does_not_repeat_is_flaky() {
    let calls = AtomicUsize::new(0);
    let report = Judge::<Maze>::new()
        .count(0)
        .run(changed(|_, _: &Maze, answer| if calls.fetch_add(1, Relaxed) == 0 { 77 } else { answer }));
    assert!(
        report.flaky && report.verdict == Verdict::WrongAnswer && report.diagnosis.is_empty(),
        "{report}"
    );
    assert_eq!(report.counterexample.unwrap().got, "77\n-1\n");
}

#[test]
fn a_panic_is_a_failure_and_is_shrunk() {
    let report = Judge::<Forest>::new()
        .count(0)
        .run(changed(|_, _: &Forest, answer| if answer == 7 { panic!("at {answer}") } else { answer }));
    let failure = report.counterexample.unwrap();
    assert_eq!(
        (report.verdict, failure.reason.as_str(), failure.expected.as_str()),
        (Verdict::RuntimeError, "the solver panicked: at 7", "7\n")
    );
}

#[test]
fn keeping_going_counts_the_same_failures_whether_the_solver_errs_or_crashes() {
    let judge = Judge::<Maze>::new().count(300).keep_going(true);
    let wrong = judge.run(changed(|_, _: &Maze, answer| answer.max(0)));
    let unreachable = wrong.rules.iter().find(|score| score.rule == "unreachable").unwrap();
    assert!(
        unreachable.total > 20 && wrong.cases - wrong.passed == unreachable.total - unreachable.passed,
        "{wrong}"
    );
    assert!(wrong.to_string().contains(&format!("passed {} of {}; by rule:", wrong.passed, wrong.cases)));
    let crashing =
        judge.run(changed(
            |_, _: &Maze, answer| if answer < 0 { std::panic::resume_unwind(Box::new(())) } else { answer },
        ));
    assert_eq!((crashing.cases, crashing.passed, crashing.rules), (wrong.cases, wrong.passed, wrong.rules));
}

#[test]
fn plans_are_replayed() {
    let planner = |edit: fn(String) -> String| {
        move |input: &str| {
            let line = |maze: &Maze| edit(plan_line(Search::new().plan(maze).unwrap().as_deref())) + "\n";
            parse::<Maze>(input).unwrap().iter().map(line).collect()
        }
    };
    let judge = Judge::<Maze>::new().count(100).plans(true);
    assert!(judge.run(planner(|line| line.replace("R R", "L L"))).is_accepted());
    let report = judge.run(planner(|line| line.replace('L', "R")));
    let failure = report.counterexample.unwrap();
    assert_eq!(
        (failure.input.as_str(), failure.expected.as_str(), report.diagnosis),
        ("1\n1 2\nTS\n", "2 L G\n", vec![])
    );
}

#[test]
fn check_passes_over_what_would_not_be_sent_and_prints_a_failure_ready_to_paste() {
    let input = format!("\nS#N#####\n{}", "########\n".repeat(5));
    let walled = &parse::<Forest>(&input).unwrap()[0];
    assert!(Judge::new().check(walled, |_| "0".into()).is_ok());
    let failure = Judge::new().extended(true).check(walled, |_| "0".into()).unwrap_err();
    assert_eq!(
        format!("{failure:?}"),
        format!("wrong answer on this input:\n{input}expected: -1\ngot:      0\n")
    );
}

#[test]
fn a_solver_may_use_threads_of_its_own() {
    use rayon::prelude::*;
    let solver = |input: &str| {
        let line = |maze| format!("{}\n", printed(Search::<Maze>::new().answer(maze).unwrap()));
        parse(input).unwrap().par_iter().map(line).collect()
    };
    assert!(Judge::<Maze>::new().count(300).jobs(4).run(solver).is_accepted());
}

#[test]
fn a_solver_gets_the_stack_of_a_program() {
    fn dive(depth: usize) -> u8 {
        let frame = std::hint::black_box([0; 1024]);
        if depth == 0 { 0 } else { dive(depth - 1) + std::hint::black_box(&frame)[0] }
    }
    let maze = &parse::<Maze>("1 1 2 ST").unwrap()[0];
    assert!(Judge::new().check(maze, |_| (2 + dive(100_000)).to_string()).is_ok());
}

/// The panic hook is shared by the whole process, so the test runs itself again in a child process to see what is
/// printed.
#[test]
fn a_panic_is_told_once_with_its_place_and_other_panics_still_print() {
    if std::env::var_os("PANICKING_SOLVER").is_some() {
        let (line, solver) = (line!(), |_: &str| -> String { panic!("unwritten") });
        let report = Judge::new().explain(&parse::<Maze>("1 2 3 S.. ..T").unwrap(), solver);
        assert_eq!(report.counterexample.as_ref().unwrap().place, Some(format!("{}:{line}", file!())));
        return println!("{report}{}", std::thread::spawn(|| panic!("elsewhere")).join().is_err());
    }
    let name = std::thread::current().name().unwrap().to_string();
    let mut again = std::process::Command::new(std::env::current_exe().unwrap());
    let ran = again.args([&name, "--exact", "--nocapture"]).env("PANICKING_SOLVER", "1").output().unwrap();
    let printed = String::from_utf8([ran.stdout, ran.stderr].concat()).unwrap();
    let times = ["unwritten", "unwritten, at tests", "elsewhere"].map(|text| printed.matches(text).count());
    assert!(ran.status.success() && times == [1, 1, 1], "{printed}");
}

#[test]
fn the_running_input_is_on_disk_for_as_long_as_it_runs() {
    let folder =
        std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("running-{}", std::process::id()));
    let read = |name| std::fs::read_to_string(folder.join(name)).ok();
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(folder.join("running-1.in"), "left by a hang").unwrap();
    let checked =
        Judge::new().keep_running_inputs(&folder).check(&parse::<Maze>("1 1 2 ST").unwrap()[0], |input| {
            assert_eq!(read("running-2.in").unwrap(), input);
            "2".into()
        });
    checked.unwrap();
    assert_eq!([read("running-1.in"), read("running-2.in")], [Some("left by a hang".into()), None]);
    std::fs::remove_dir_all(&folder).unwrap();
}

#[test]
fn a_profile_and_the_users_own_cases_decide_what_is_sent() {
    let sent = |judge: Judge<Maze>| {
        let (files, right) = (Mutex::new(Vec::new()), changed(|_, _: &Maze, answer| answer));
        let report = judge.run(|input| {
            files.lock().unwrap().push(input.to_string());
            right(input)
        });
        assert!(report.is_accepted(), "{report}");
        files.into_inner().unwrap()
    };
    let own = parse::<Maze>(format!("2 1 9 #S..#..T# 1 101 ST{}", ".".repeat(99))).unwrap();
    let fixed = sent(Judge::new().count(0));
    let mut added = sent(Judge::new().count(150).profile("tiny").cases(&own));
    added.retain(|file| !fixed.contains(file));
    assert_eq!((added.len(), added[0].as_str()), (11, "1\n1 9\n#S..#..T#\n"));
    assert!(added.iter().flat_map(|file| file.lines()).all(|line| line.len() < 20));
    let unknown = Judge::<Maze>::new().profile("tinny").run(|_| unreachable!());
    assert!(unknown.verdict == Verdict::JudgeError && unknown.to_string().contains("tiny"), "{unknown}");
}

#[test]
fn explain_sends_only_legal_files() {
    let right = changed(|index, _: &Maze, answer| if index < 15 { answer } else { 0 });
    assert!(
        Judge::new().explain(&vec![parse::<Maze>("1 1 2 ST").unwrap().remove(0); 20], &right).is_accepted()
    );
    assert_eq!(Judge::<Maze>::new().explain(&[], &right).error, Some(gridjudge::judge::Stop::NothingChecked));
}
