//! Tests that the judge reports every irregularity that it sees, using simulated solvers. An occasional hang, a
//! forgiven timeout or a skipped check must show in the report as a verdict, a warning or a note.

use super::{ENDLESS, Needs, Simulated, asleep, defaults, seconds};
use crate::grading::Solver;
use crate::grading::Verdict::*;
use crate::judge::{Judge, Progress, Report, Watcher};
use crate::puzzles::robot::Maze;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

fn judge() -> Judge<Maze> {
    Judge { terms: defaults(), shrink_time: Some(Duration::ZERO), ..Judge::new().count(0) }
}

/// Judges a solver whose needs depend on how many times it has been started, counting from 1.
fn by_start(judge: &Judge<Maze>, watcher: &dyn Watcher, needs: impl Fn(usize) -> Needs + Sync) -> Report {
    let starts = AtomicUsize::new(1);
    judge.run_watched(&Simulated::new(|_: &[usize]| needs(starts.fetch_add(1, Relaxed))), watcher)
}

#[test]
fn a_spin_on_every_23rd_or_90th_start_is_a_flaky_timeout() {
    for (first, period) in [(23, 23), (1, 90)] {
        let needs = |start| seconds(if start % period == first % period { ENDLESS } else { 0.01 });
        let report = by_start(&judge().keep_going(true), &(), needs);
        assert_eq!((report.verdict, report.flaky), (TimeLimit, true), "{report}");
        assert!(report.passed < report.cases && report.to_string().contains("3 runs used up"), "{report}");
    }
}

#[test]
fn any_other_forgiven_run_is_counted_in_a_warning() {
    let warnings = |stalls: &[usize], stall: Needs, usual: f64| {
        let report =
            by_start(&judge(), &(), |start| if stalls.contains(&start) { stall } else { seconds(usual) });
        assert!(report.is_accepted(), "{report}");
        report.warnings
    };
    assert_eq!(warnings(&[], seconds(ENDLESS), 0.01), [""; 0]);
    assert_eq!(
        warnings(&[1], seconds(ENDLESS), 0.01),
        ["1 run exceeded a limit and was forgiven: TLE on sample"]
    );
    let counted =
        |runs| [format!("{runs} runs exceeded a limit and were forgiven; the first was TLE on sample")];
    assert_eq!(warnings(&[1, 20], seconds(ENDLESS), 0.01), counted(2));
    // Neither of these is a flaky timeout. Waiting may be the machine's fault, and a solver that usually needs
    // over a tenth of the time limit may just be slow.
    assert_eq!(warnings(&[1, 12, 24], asleep(ENDLESS), 0.01), counted(3));
    assert_eq!(warnings(&[1, 15, 30], seconds(ENDLESS), 1.1), counted(3));
}

#[derive(Default)]
struct Place(Mutex<Progress>);

impl Watcher for Place {
    fn reached(&self, progress: &Progress) {
        *self.0.lock().unwrap() = progress.clone();
    }
}

#[test]
fn a_resumed_campaign_remembers_the_spins_of_its_earlier_parts() {
    let (mut judge, place, mut reports) = (judge().count(15), Place::default(), Vec::new());
    for _ in 0..3 {
        judge.resumed = place.0.lock().unwrap().clone();
        reports.push(by_start(&judge, &place, |start| seconds(if start == 1 { ENDLESS } else { 0.01 })));
    }
    assert!(reports[1].is_accepted() && reports[1].warnings[0].starts_with("2 runs"), "{}", reports[1]);
    assert_eq!((reports[2].verdict, reports[2].flaky), (TimeLimit, true));
}

#[test]
fn a_wrong_answer_beside_a_slow_start_is_not_lost() {
    // Two input files of the fixed cases run at the same time. The solver stalls on the earlier one and is wrong
    // on the later one, each only the first time.
    let suite = crate::cases::suite::Suite::<Maze>::new(defaults().class);
    let sizes = |index: usize| Vec::from_iter(suite.quick[index].cases.iter().map(|case| case.positions));
    let (meeting, met) = (std::sync::Barrier::new(2), [AtomicUsize::new(0), AtomicUsize::new(0)]);
    let solver = Simulated::new(|sent: &[usize]| {
        let first_time = (0..2).find(|&index| sent == sizes(index) && met[index].fetch_add(1, Relaxed) == 0);
        first_time.map_or(seconds(0.0), |index| {
            meeting.wait();
            if index == 0 { asleep(ENDLESS) } else { Needs { is_wrong: true, ..seconds(0.0) } }
        })
    });
    let report = judge().jobs(2).run_watched(&solver, &());
    assert_eq!((report.verdict, report.flaky), (WrongAnswer, true), "{report}");
}

fn with_checked_build(plain: f64, checked: impl Fn(&[usize]) -> Needs + Sync) -> Report {
    let checked: &dyn Solver = &Simulated::new(checked);
    judge().run_watched(
        &Simulated { checked: Some(checked), ..Simulated::new(|_: &[usize]| seconds(plain)) },
        &(),
    )
}

#[test]
fn the_checked_build_gets_slow_files_for_a_while_and_the_rest_are_said_to_be_unchecked() {
    assert_eq!(with_checked_build(0.6, |_| Needs { crashes: true, ..seconds(1.0) }).verdict, RuntimeError);
    let quick = with_checked_build(0.4, |_| seconds(1.0));
    assert_eq!((quick.coverage.checked_build_cases, &quick.notes), (quick.cases, &Vec::new()));
    let slow = with_checked_build(0.6, |_| seconds(1.0));
    let skipped = slow.cases - slow.coverage.checked_build_cases;
    assert!(slow.is_accepted() && slow.coverage.checked_build_cases > 0, "{slow}");
    assert!(slow.notes[0].contains(&format!("was not run on {skipped} cases")), "{slow}");
}

#[test]
fn checks_that_a_limit_cuts_short_are_said_to_be() {
    let report = with_checked_build(0.01, |sizes| seconds(if sizes[0] > 20_000 { ENDLESS } else { 0.1 }));
    let cut_short = report.cases - report.coverage.checked_build_cases;
    assert!(report.is_accepted() && cut_short > 0, "{report}");
    assert!(report.notes[0].contains(&format!("stopped early on files of {cut_short} cases")), "{report}");
}
