//! Judging a solver in process.

use super::solving::{FOREST, MAZE};
use gridjudge::judge::{Counterexample, Coverage, Diagnosis, Judge, Report, RuleScore};
use gridjudge::judge::{Split, Stop, TooSlow, Verdict};
use gridjudge::{Puzzle, Search, nut::Forest, parse, robot::Maze};
use std::time::Duration;

pub fn run() {
    for_any_puzzle::<Forest>(FOREST, "nut", "2 2,3:D 1,1:R");
    for_any_puzzle::<Maze>(MAZE, "robot", "3 R G G");

    let judge = Judge::<Maze>::new().seed(7u64).count(20u64).jobs(2usize).extended(true).keep_going(true);
    let report: Report = judge.run(|input| solve::<Maze>(input, 0));
    assert!(report.is_accepted(), "{report}");
    let Report { verdict, flaky, seed, extended, cases, passed, rules, coverage, error, .. } = report;
    assert_eq!((verdict, flaky, seed, extended, error), (Verdict::Accepted, false, 7u64, true, None));
    assert!(cases > 20u64 && passed == cases);
    assert_eq!(totals(rules).iter().filter(|(_, passed, total)| passed != total).count(), 0);
    read_coverage(coverage);
    let empty = judge.explain(&[], |_| String::new());
    assert_eq!((empty.verdict, empty.error), (Verdict::JudgeError, Some(Stop::NothingChecked)));

    for (verdict, name) in [
        (Verdict::Accepted, "AC"),
        (Verdict::WrongAnswer, "WA"),
        (Verdict::TimeLimit, "TLE"),
        (Verdict::MemoryLimit, "MLE"),
        (Verdict::OutputLimit, "OLE"),
        (Verdict::RuntimeError, "RTE"),
        (Verdict::JudgeError, "JE"),
        (Verdict::CompileError, "CE"),
    ] {
        assert_eq!([<&str>::from(verdict), &verdict.to_string()], [name; 2]);
    }
    for stop in [Stop::Interrupted, Stop::Unconfirmed("why".to_owned()), Stop::CannotRun("why".to_owned())] {
        assert_eq!(stop.to_string(), String::from(stop));
    }
}

/// A solver whose answers are too large by `excess`.
pub fn solve<P: Puzzle>(input: &str, excess: i64) -> String {
    let mut search = Search::<P>::new();
    let mut answer = |board| search.answer(board).unwrap().map_or(-1, |moves| i64::from(moves) + excess);
    parse::<P>(input).unwrap().iter().map(|board| format!("{}\n", answer(board))).collect()
}

fn for_any_puzzle<P: Puzzle>(file: &str, name: &str, plan: &str) {
    let (judge, boards) = (Judge::<P>::default().time(Duration::from_secs(1)), parse::<P>(file).unwrap());
    let (right, wrong) = (|input: &str| solve::<P>(input, 0), |input: &str| solve::<P>(input, 1));

    assert!(judge.check(&boards[0], right).is_ok());
    assert!(judge.clone().plans(true).check(&boards[0], |_| plan.to_owned()).is_ok());
    let checked: Result<(), Box<Counterexample>> = judge.check(&boards[0], wrong);
    let Counterexample { input, expected, got, cases, case, reason, standard_error, origin, .. } =
        *checked.unwrap_err();
    assert_eq!(
        [input, expected, got, standard_error],
        [file.into(), right(file), wrong(file), String::new()]
    );
    assert_eq!([cases, case], [1u64; 2]);
    assert!(!String::is_empty(&reason) && !String::is_empty(&origin));

    let Report { puzzle, verdict, counterexample, diagnosis, probes, .. } = judge.explain(&boards, wrong);
    let (puzzle, found): (&'static str, Option<Counterexample>) = (puzzle, counterexample);
    assert_eq!((puzzle, verdict), (name, Verdict::WrongAnswer));
    assert!(found.is_some_and(|found| found.got == wrong(&found.input)));
    assert!(totals(probes).iter().any(|(_, passed, total)| passed < total));
    let diagnosis: Vec<Diagnosis> = diagnosis;
    let Diagnosis { name, rule, text, .. } = diagnosis[0].clone();
    let (name, rule, text): (&'static str, Option<&'static str>, String) = (name, rule, text);
    assert!(name == "one-too-many" && rule.is_some() && !text.is_empty());

    let crashed = judge.check(&boards[0], |_| panic!("a solver's panic is a failure"));
    assert!(crashed.is_err());
}

pub fn totals(scores: Vec<RuleScore>) -> Vec<(&'static str, u64, u64)> {
    scores.into_iter().map(|RuleScore { rule, passed, total, .. }| (rule, passed, total)).collect()
}

fn read_coverage(coverage: Coverage) {
    assert!(coverage.longest_answer > 0u32 && coverage.largest_search > 0u64);
    let _: Option<String> = coverage.slowest_case;
    let _: (Option<f64>, Option<u64>) = (coverage.slowest_case_seconds, coverage.peak_memory_bytes);
    let too_slow: Vec<TooSlow> = coverage.too_slow;
    let too_slow: Vec<(String, u64, bool)> =
        too_slow.into_iter().map(|case| (case.name, case.positions, case.was_tried)).collect();
    let split: Option<(Verdict, u64)> = coverage.split.map(|Split { verdict, cases, .. }| (verdict, cases));
    assert_eq!((coverage.unchecked, too_slow, split), (0u64, vec![], None), "no limits apply in process");
}
