//! Tests `judge --deadline` with simulated solvers. A run must end by its deadline and say which cases it left
//! out, and a lack of time must never fail a solver.

use super::{ENDLESS, Needs, Simulated, defaults, seconds};
use crate::grading::Verdict::*;
use crate::grading::{Solver, Terms};
use crate::judge::{Judge, Report};
use crate::puzzles::robot::Maze;
use std::time::Duration;

/// Judges a simulated program with a deadline of `time` seconds. Returns the report, and the seconds that the
/// campaign took.
fn within(time: f64, judge: Judge<Maze>, needs: impl Fn(&[usize]) -> Needs + Sync) -> (Report, f64) {
    let alarm = Duration::from_secs_f64(time);
    let solver = Simulated { alarm, ..Simulated::new(needs) };
    let report = Judge { terms: defaults(), ..judge.deadline(alarm) }.run_watched(&solver, &());
    (report, solver.clock().as_secs_f64())
}

fn first_line(report: &Report) -> String {
    report.to_string().lines().next().unwrap().into()
}

#[test]
fn a_pass_counts_exactly_the_cases_that_it_left_out() {
    let (report, took) = within(20.0, Judge::new().count(3000), |_| seconds(0.5));
    let number = |words: &String| words.split(' ').next().unwrap().parse::<u64>().unwrap();
    assert_eq!(
        Some(report.cases + report.left_out.iter().map(number).sum::<u64>()),
        report.total,
        "{report}"
    );
    let line = first_line(&report);
    assert!(line.starts_with("AC: no failure found, but the deadline left out "), "{line}");
    assert!(line.contains("fixed cases") && line.contains("generated cases") && took <= 17.0, "{line}");
    assert!(report.coverage.largest_search > 20_000, "the last stage got no time: {report}");
}

#[test]
fn a_deadline_that_is_not_reached_changes_nothing() {
    let (report, _) = within(600.0, Judge::new().count(30), |_| seconds(0.1));
    assert_eq!((report.verdict, Some(report.cases), report.left_out.len()), (Accepted, report.total, 0));
}

#[test]
fn a_long_campaign_gives_nearly_all_of_its_time_to_generated_cases() {
    let (report, took) = within(600.0, Judge::new().time(Duration::from_secs(9000)), |_| seconds(4.0));
    assert!(took > 560.0 && first_line(&report).contains(" s of generated cases"), "{took}: {report}");
}

#[test]
fn a_solver_that_was_checked_on_nothing_gets_no_verdict() {
    let (report, _) = within(5.0, Judge::new(), |_| seconds(ENDLESS));
    assert!(first_line(&report).starts_with("JE: the deadline came before any case was checked"), "{report}");
    assert!(
        first_line(&report).contains("on the samples, the solver had been running for 5.0 s"),
        "{report}"
    );
    assert_eq!(within(30.0, Judge::new(), |_| seconds(ENDLESS)).0.verdict, TimeLimit);
}

#[test]
fn a_limit_that_was_exceeded_once_is_neither_a_failure_nor_a_pass() {
    let hang = |sizes: &[usize]| {
        seconds(if sizes.iter().any(|size| (500..600).contains(size)) { ENDLESS } else { 0.01 })
    };
    let (report, _) = within(20.0, Judge::new(), hang);
    assert!(report.verdict == JudgeError && report.passed > 0, "{report}");
    assert!(first_line(&report).contains("one run gave TLE on "), "{report}");
    // If the deadline comes before the time limit is reached, the run is merely unfinished, and the solver passes
    // with a warning.
    let (report, _) = within(8.0, Judge::new(), hang);
    assert!(report.is_accepted() && report.warnings[0].contains("had been running for 7."), "{report}");
}

#[test]
fn a_failure_that_comes_late_is_still_shrunk() {
    // The solver is wrong from its 70th run on, when the time for sending cases is nearly used up.
    let runs = std::sync::atomic::AtomicUsize::new(1);
    let is_wrong = || runs.fetch_add(1, std::sync::atomic::Ordering::Relaxed) >= 70;
    let needs = |_: &[usize]| Needs { is_wrong: is_wrong(), ..seconds(0.17) };
    let (report, took) = within(20.0, Judge::new().time(Duration::from_secs(900)), needs);
    assert!(report.verdict == WrongAnswer && report.error.is_none(), "{report}");
    assert!(report.counterexample.unwrap().input.len() < 500 && took > 10.0, "{took}");
}

#[test]
fn a_function_is_not_given_what_would_take_it_too_long() {
    let judged = |judge: Judge<Maze>, seconds_each: f64| {
        let needs = |sizes: &[usize]| seconds(sizes.iter().sum::<usize>() as f64 * seconds_each);
        let solver = Simulated { is_a_function: true, ..Simulated::new(needs) };
        let terms =
            Terms { limits: defaults().limits.with_time(Duration::from_secs(9999)), ..Terms::default() };
        Judge { terms, ..judge.count(0) }.run_watched(&solver, &())
    };
    assert_eq!(judged(Judge::new(), 1e-6).coverage.unchecked, 0);
    let slow = judged(Judge::new(), 1e-4);
    let sent = slow.coverage.breadth.searches.last().unwrap().cases;
    assert!(
        slow.coverage.unchecked > 0 && sent > 0 && first_line(&slow).contains("too slow to check"),
        "{slow}"
    );
    assert!(slow.coverage.too_slow.iter().all(|case| !case.was_tried && case.positions > 20_000));
    let patient = judged(Judge::new().deadline(Duration::from_secs(9999)), 1e-4);
    assert_eq!((patient.coverage.unchecked, Some(patient.cases)), (0, patient.total));
}
