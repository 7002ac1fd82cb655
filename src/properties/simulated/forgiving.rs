//! Tests when the judge forgives a solver for exceeding the time, memory or output limit, using simulated solvers. A
//! solver that is merely slow on a large search or a long input file should pass, and one that hangs should fail.

use super::{ENDLESS, Needs, Simulated, asleep, defaults, seconds};
use crate::cases::TestFile;
use crate::grading::Verdict::{self, *};
use crate::grading::forgive::ladder;
use crate::grading::{Runner, Terms};
use crate::judge::settle::{Checking, Settler};
use crate::judge::tally::Tally;
use crate::puzzles::robot::Maze;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

/// Judges an input file of `count` copies of one maze. The maze is 2 x 2, or if `is_large` is set, an open 100 x
/// 100 one with 40,000 positions.
fn settled(
    terms: &Terms,
    is_large: bool,
    count: usize,
    needs: impl Fn(&[usize]) -> Needs + Sync,
) -> Tally<Maze> {
    let case = if is_large { ladder().last() } else { ladder().next() };
    let (file, mut tally) =
        (TestFile { name: "a file".into(), cases: vec![case.unwrap(); count] }, Tally::apart());
    Settler::new(Runner { solver: &Simulated::new(needs), terms })
        .settle(&file, Vec::new(), Checking::Never, &mut tally)
        .unwrap();
    tally
}

/// The verdict, and the number of cases that went unchecked.
fn result(tally: &Tally<Maze>) -> (Verdict, u64) {
    (tally.failures.first().map_or(Accepted, |failure| failure.outcome.verdict), tally.coverage.unchecked)
}

/// The result for a solver that needs `large` on the large search. On a smaller search it needs `start` plus a
/// proportional share of `expected`, so the judge predicts `expected` for the large one.
fn on_a_large_search(terms: &Terms, start: Needs, expected: Needs, large: Needs) -> (Verdict, u64) {
    let smaller = |share: f64| Needs {
        seconds: start.seconds + share * expected.seconds,
        mib: start.mib + share * expected.mib,
        log_mib: start.log_mib + share * expected.log_mib,
        ..Needs::default()
    };
    result(&settled(
        terms,
        true,
        1,
        |sizes| if sizes[0] > 30_000 { large } else { smaller(sizes[0] as f64 / 40e3) },
    ))
}

#[test]
fn a_large_search_gets_a_hundred_times_its_prediction_up_to_half_a_minute() {
    for (start, expected, large, wanted) in [
        (0.0, 0.001, ENDLESS, (TimeLimit, 0)),
        (0.0, 0.001, 10.5, (TimeLimit, 0)),
        (0.0, 0.2, 19.0, (Accepted, 0)),
        (0.0, 0.2, 21.0, (TimeLimit, 0)),
        (0.0, 0.29, ENDLESS, (TimeLimit, 0)),
        (0.0, 0.31, ENDLESS, (Accepted, 1)),
        (0.0, 15.0, 15.0, (Accepted, 1)),
        (2.0, 0.001, ENDLESS, (TimeLimit, 0)),
        (2.0, 0.2, 21.0, (Accepted, 0)),
        (2.0, 0.2, 23.0, (TimeLimit, 0)),
    ] {
        let found = on_a_large_search(&defaults(), seconds(start), seconds(expected), seconds(large));
        assert_eq!(found, wanted, "{start} s to start, {expected} s expected, {large} s needed");
    }
}

#[test]
fn memory_and_output_are_predicted_as_time_is() {
    let (none, memory) = (Needs::default(), |mib| Needs { mib, ..Needs::default() });
    let log = |log_mib| Needs { log_mib, ..Needs::default() };
    for (index, (expected, large, wanted)) in [
        (memory(1.0), memory(ENDLESS), (MemoryLimit, 0)),
        (memory(20.0), memory(1900.0), (Accepted, 0)),
        (memory(20.0), memory(2100.0), (MemoryLimit, 0)),
        (memory(50.0), memory(ENDLESS), (Accepted, 1)),
        (none, log(ENDLESS), (OutputLimit, 0)),
        (log(0.2), log(19.0), (Accepted, 0)),
        (log(0.2), log(21.0), (OutputLimit, 0)),
        (log(20.0), log(20.0), (Accepted, 1)),
    ]
    .into_iter()
    .enumerate()
    {
        assert_eq!(on_a_large_search(&defaults(), none, expected, large), wanted, "row {index}");
    }
}

#[test]
fn noise_on_the_ladder_excuses_no_hang() {
    let hang = |noise: &(dyn Fn(usize) -> bool + Sync)| {
        let needs = |size| {
            seconds(if size > 30_000 {
                ENDLESS
            } else if noise(size) {
                0.2
            } else {
                0.001
            })
        };
        result(&settled(&defaults(), true, 1, |sizes| needs(sizes[0])))
    };
    assert_eq!(hang(&|size| (100..3000).contains(&size)), (TimeLimit, 0));
    let runs = AtomicUsize::new(0);
    assert_eq!(hang(&|_| runs.fetch_add(1, Relaxed).is_multiple_of(2)), (TimeLimit, 0));
}

#[test]
fn a_slow_solver_is_not_taken_far_up_the_ladder() {
    let runs = AtomicUsize::new(0);
    let slow = |sizes: &[usize]| {
        runs.fetch_add(usize::from((2000..30_000).contains(&sizes[0])), Relaxed);
        seconds(sizes[0] as f64 / 2000.0)
    };
    assert_eq!((result(&settled(&defaults(), true, 1, slow)), runs.into_inner()), ((Accepted, 1), 0));
}

#[test]
fn the_ladder_is_climbed_only_to_half_the_size() {
    let runs = AtomicUsize::new(0);
    settled(&defaults(), true, 1, |sizes| {
        runs.fetch_add(usize::from(sizes[0] > 20_000), Relaxed);
        seconds(if sizes[0] > 20_000 { ENDLESS } else { 0.001 })
    });
    assert_eq!(runs.into_inner(), 2);
}

#[test]
fn a_limit_that_the_user_set_is_not_forgiven() {
    let found = on_a_large_search(&Terms::default(), seconds(0.0), seconds(15.0), seconds(15.0));
    assert_eq!(found, (TimeLimit, 0));
}

#[test]
fn a_second_limit_is_reviewed_as_the_first_was() {
    // This solver exceeds the time limit first, and exceeds the memory limit only when it is given longer.
    let creeping = Needs { mib: 70.0 * ENDLESS, ..seconds(ENDLESS) };
    assert_eq!(on_a_large_search(&defaults(), seconds(0.0), seconds(0.2), creeping), (MemoryLimit, 0));
    let hungry = Needs { mib: 1200.0, ..seconds(0.2) };
    assert_eq!(on_a_large_search(&defaults(), seconds(0.0), hungry, creeping), (Accepted, 1));
    // Each case alone is within the time limit and the memory limit, so the leak that shows in a longer run is
    // not a failure.
    let leaking =
        |sizes: &[usize]| Needs { mib: 100.0 * sizes.len() as f64, ..seconds(2.0 * sizes.len() as f64) };
    assert_eq!(result(&settled(&defaults(), false, 15, leaking)), (Accepted, 0));
}

#[test]
fn a_solver_that_fails_while_a_limit_is_reviewed_is_not_passed() {
    let slow = |sizes: &[usize]| seconds(sizes[0] as f64 / 2000.0);
    let is_a_rung = |sizes: &[usize]| (1000..2000).contains(&sizes[0]);
    let wrong = settled(&defaults(), true, 1, |sizes| Needs { is_wrong: is_a_rung(sizes), ..slow(sizes) });
    assert_eq!((result(&wrong), wrong.cases), ((WrongAnswer, 1), 0));
    let hung =
        settled(&defaults(), true, 1, |sizes| if is_a_rung(sizes) { seconds(ENDLESS) } else { slow(sizes) });
    assert_eq!(result(&hung).0, TimeLimit);
    let on_a_half = |sizes: &[usize]| match sizes.len() {
        7 => Needs { is_wrong: true, ..seconds(0.5) },
        cases => seconds(cases as f64 * 0.7),
    };
    assert_eq!(result(&settled(&defaults(), false, 15, on_a_half)).0, WrongAnswer);
}

#[test]
fn a_long_file_is_forgiven_only_what_its_halves_predict() {
    let sudden =
        settled(&defaults(), false, 400, |sizes| seconds(if sizes.len() > 100 { ENDLESS } else { 0.01 }));
    assert_eq!((result(&sudden).0, sudden.failures[0].cases.len()), (TimeLimit, 200));
    assert_eq!(sudden.failures[0].outcome.run.cause, ["the halves of this file led us to expect 0.010 s"]);
    let steady = settled(&defaults(), false, 400, |sizes| seconds(sizes.len() as f64 * 0.06));
    assert_eq!((result(&steady), steady.passed), ((Accepted, 0), 400));
    assert_eq!(steady.coverage.split.map(|split| (split.verdict, split.cases)), Some((TimeLimit, 200)));
    // The file's halves take 0.1 s each without start-up, which earns the whole file an allowance of 20 s.
    for (whole, wanted) in [(20.0, Accepted), (21.0, TimeLimit)] {
        let needs = |sizes: &[usize]| seconds([0.5, 0.6, whole][sizes.len() / 20]);
        assert_eq!(result(&settled(&defaults(), false, 40, needs)).0, wanted, "{whole} s");
    }
}

#[test]
fn a_few_cases_get_the_allowance_of_each_and_no_more() {
    let each = |time: f64| move |sizes: &[usize]| seconds(time * sizes.len() as f64);
    let fair = settled(&defaults(), false, 2, each(9.9));
    assert_eq!((result(&fair), fair.passed, fair.coverage.split.is_some()), ((Accepted, 0), 2, true));
    let only_together = |sizes: &[usize]| seconds(if sizes.len() > 1 { 20.1 } else { 9.9 });
    assert_eq!(result(&settled(&defaults(), false, 2, only_together)).0, TimeLimit);
}

#[test]
fn a_cost_of_each_case_is_not_taken_for_start_up() {
    let log = |sizes: &[usize]| Needs { log_mib: 9.0 * sizes.len() as f64, ..Needs::default() };
    let tally = settled(&defaults(), false, 2, log);
    assert_eq!((result(&tally), tally.passed), ((Accepted, 0), 2));
}

#[test]
fn searches_as_large_as_one_that_was_too_slow_are_skipped() {
    let tally = settled(&defaults(), true, 3, |sizes| seconds(sizes.iter().sum::<usize>() as f64 / 2000.0));
    let tried = Vec::from_iter(tally.coverage.too_slow.iter().map(|case| case.was_tried));
    assert_eq!((result(&tally), tally.cases, tried), ((Accepted, 3), 0, vec![true, false, false]));
}

#[test]
fn a_large_search_among_small_ones_does_not_leave_the_small_ones_one_to_a_file() {
    let mut cases = vec![ladder::<Maze>().next().unwrap(); 15];
    cases[6] = ladder().last().unwrap();
    let solver = Simulated::new(|sizes: &[usize]| seconds(sizes.iter().sum::<usize>() as f64 / 2000.0));
    let (terms, mut tally) = (defaults(), Tally::apart());
    let (file, mut settler) =
        (TestFile { name: "a file".into(), cases }, Settler::new(Runner { solver: &solver, terms: &terms }));
    settler.settle(&file, Vec::new(), Checking::Never, &mut tally).unwrap();
    assert_eq!((result(&tally), tally.passed), ((Accepted, 1), 14));
    assert_eq!(settler.capacity.takes(&file.cases[7..]), 8);
}

/// Terms with a time limit that the user has stated.
fn within(milliseconds: u64) -> Terms {
    let terms = Terms::default();
    Terms { limits: terms.limits.with_time(Duration::from_millis(milliseconds)), ..terms }
}

#[test]
fn a_wait_for_each_case_is_no_timeout_in_a_file_of_many() {
    let tally = settled(&within(500), false, 15, |sizes| asleep(0.2 * sizes.len() as f64));
    assert_eq!((result(&tally), tally.passed), ((Accepted, 0), 15));
}

#[test]
fn a_hang_on_the_second_case_is_found_behind_a_slow_start() {
    let tally =
        settled(&within(500), false, 2, |sizes| asleep(if sizes.len() == 1 { 0.35 } else { ENDLESS }));
    assert_eq!(result(&tally).0, TimeLimit);
}

#[test]
fn a_hang_that_takes_ten_cases_is_a_timeout() {
    let tally =
        settled(&within(100), false, 15, |sizes| asleep(if sizes.len() < 10 { 0.01 } else { ENDLESS }));
    assert!(result(&tally).0 == TimeLimit && tally.failures[0].cases.len() >= 10);
}

#[test]
fn a_limit_for_the_whole_file_earns_only_a_second_run() {
    let terms = Terms { limits_whole_files: true, ..within(1000) };
    let each = |sizes: &[usize]| seconds(0.6 * sizes.len() as f64);
    assert_eq!(result(&settled(&terms, false, 2, each)).0, TimeLimit);
    assert_eq!(result(&settled(&within(1000), false, 2, each)).0, Accepted);
    let runs = AtomicUsize::new(0);
    let cold = |_: &[usize]| seconds(if runs.fetch_add(1, Relaxed) == 0 { 2.0 } else { 0.5 });
    assert_eq!(result(&settled(&terms, false, 2, cold)).0, Accepted);
}
