//! Tests when `judge` forgives a solver for exceeding a time, memory or output limit on a large search or a long input
//! file. A solver that is merely slow must pass, and one that hangs or floods its output must not.

use crate::sandbox::{Sandbox, needs, solver_source};
use serde_json::Value;

const RIGHT: &str = "gridjudge solve robot --jobs 1";

/// `misbehave` does what the variable `WAY` says.
const WAYS: &str = r#"
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <sys/wait.h>
#include <unistd.h>
int dive(volatile char *above) { volatile char frame[4000]; frame[0] = *above; return dive(frame) + frame[1]; }
void *volatile block;
bool is(const char *way) { return !strcmp(getenv("WAY"), way); }
void misbehave() {
    while (is("flood")) printf("%4000d\n", 0);
    while (is("log")) fprintf(stderr, "%4000d\n", 0);
    while (is("allocate")) block = memset(malloc(1 << 20), 1, 1 << 20);
    while (is("spin")) block = 0;
    while (is("sleep")) pause();
    while (is("drip")) puts(""), fflush(stdout), usleep(50000);
    if (is("wait")) fork() ? wait(0) : pause();
    if (is("recurse")) dive(getenv("WAY"));
    if (is("abort")) abort();
    if (is("quit")) exit(0);
}
"#;

/// Builds the example solver so that it runs `code` for each position, with `head` of them behind it.
fn solver_with(puzzle: &str, code: &str) -> Sandbox {
    let step = if puzzle == "nut" { "if (expand(queue[head]))" } else { "State s = queue[head++];" };
    let here = Sandbox::new();
    let source = solver_source(&format!("{puzzle}.cpp"));
    assert!(source.contains(step));
    here.compile(&(WAYS.to_string() + &source.replace(step, &format!("{code}\n{step}"))));
    here
}

/// It is right up to a search well above the size from which limits may be forgiven.
fn misbehaving(puzzle: &str) -> Sandbox {
    solver_with(
        puzzle,
        &format!("if (head == {}) misbehave();", if puzzle == "nut" { 100_000 } else { 30_000 }),
    )
}

#[track_caller]
fn assert_verdict(here: &Sandbox, arguments: &str, way: &str, verdicts: &[&str]) -> Value {
    let line =
        format!("WAY={way} gridjudge judge {arguments} --out {way} --shrink-seconds 0 --json -- ./solver");
    let report = here.run(&line).exits(1).json();
    assert!(verdicts.iter().any(|verdict| report["verdict"] == *verdict), "{line}: {}", report["verdict"]);
    // A crash does not show which case of its file it was at, so each is measured.
    let (puzzle, saved) = (report["puzzle"].as_str().unwrap(), report["saved"].as_str().unwrap());
    let solved = here.run(&format!("gridjudge solve {puzzle} {saved}/found.in --json --positions")).json();
    let largest = solved["cases"].as_array().unwrap().iter().map(|case| case["positions"].as_u64()).max();
    assert!(largest.flatten() > Some(20_000), "{line}");
    report
}

#[test]
fn a_flood_on_a_large_search_is_not_forgiven_even_where_no_smaller_case_is_sent() {
    needs!("g++");
    let here = misbehaving("robot");
    here.run("mkdir own; cp $ROOT/spec/records/robot-states.in own");
    let report = assert_verdict(&here, "robot --cases own --only-cases", "flood", &["OLE"]);
    assert_eq!(report["cases"], 1);
    assert!(report["counterexample"]["cause"].to_string().contains("smaller searches led us to expect"));
}

#[test]
#[ignore = "slow"]
fn misbehaving_only_on_large_searches_gets_the_true_verdict() {
    needs!("g++");
    for puzzle in ["nut", "robot"] {
        let (here, arguments) = (&misbehaving(puzzle), &format!("{puzzle} --count 0 --jobs 1"));
        std::thread::scope(|scope| {
            // These only wait for the default limit, so they can do it together.
            for way in ["sleep", "drip", "wait"] {
                scope.spawn(move || assert_verdict(here, arguments, way, &["TLE"]));
            }
            let ways =
                [("flood", "OLE"), ("log", "OLE"), ("allocate", "MLE"), ("abort", "RTE"), ("quit", "WA")];
            for (way, verdict) in ways {
                assert_verdict(here, arguments, way, &[verdict]);
            }
            let report = assert_verdict(here, arguments, "recurse", &["RTE", "MLE"]);
            assert!(report["counterexample"]["cause"].to_string().contains("stack"), "{puzzle}");
        });
    }
}

#[test]
#[ignore = "slow"]
fn spinning_on_a_large_search_is_a_timeout() {
    needs!("g++");
    assert_verdict(&misbehaving("nut"), "nut --count 0", "spin", &["TLE"]);
}

/// A right solver that exceeds the default output limit from 34,000 positions on.
fn chatty() -> Sandbox {
    solver_with("robot", r#"if (head % 100 == 99) fwrite(queue, 1, 50000, stderr);"#)
}

#[test]
#[ignore = "slow"]
fn a_log_that_grows_with_the_search_leaves_large_ones_unchecked_unless_the_limit_is_given() {
    needs!("g++");
    let here = chatty();
    let ran = here.run("gridjudge judge robot --count 0 -- ./solver").exits(0);
    let first_line = ran.out.lines().next().unwrap();
    assert!(
        first_line.starts_with("AC: ") && first_line.contains("legal cases were too slow to check"),
        "{ran:?}"
    );
    ran.says("positions): exceeded a limit").says("open-unreachable").says("positions): skipped");
    here.run("gridjudge judge robot --count 0 --output-limit 16 --shrink-seconds 0 -- ./solver")
        .exits(1)
        .says("OLE: ");
}

#[test]
fn a_campaign_that_checks_nothing_is_no_pass() {
    needs!("g++");
    let here = chatty();
    here.run("mkdir own; cp $ROOT/spec/records/robot-states.in own");
    let line = "gridjudge judge robot --cases own --only-cases --shrink-seconds 0 --";
    here.run(&format!("{line} ./solver")).exits(2).says("no case could be checked");
    here.run(&format!("{line} yes")).exits(1).says("OLE: ");
}

/// Judges on one file of 15 small mazes a right solver that first runs `script`, with their number in `$cases`.
fn on_fifteen_mazes(options: &str, script: &str) -> crate::sandbox::Ran {
    Sandbox::new()
        .write("own/a.in", format!("15\n{}", "1 2\nST\n".repeat(15)))
        .write(
            "solver.sh",
            format!("input=$(cat); read cases <<< \"$input\"; {script}; {RIGHT} <<< \"$input\""),
        )
        .run(&format!("gridjudge judge robot --cases own --only-cases {options} -- bash solver.sh"))
}

#[test]
fn a_leak_from_case_to_case_is_a_warning() {
    on_fifteen_mazes("--memory-limit 64", "head -c $((cases * 6))M /dev/zero | tail -n 1 > /dev/null")
        .exits(0)
        .says("a file of 15 cases gave MLE, as its parts gave reason to expect");
}

#[test]
fn the_line_that_names_an_error_is_cut_only_if_it_is_long() {
    for (length, is_cut) in [(3, false), (3000, true)] {
        let error = format!(
            "echo \"a.c:1:1: runtime error: index 9 out of bounds for type $(seq -s '' {length})\" >&2"
        );
        let report = on_fifteen_mazes("--shrink-seconds 0 --json", &error).exits(1).json();
        assert_eq!(
            report["counterexample"]["cause"][0].as_str().unwrap().ends_with("..."),
            is_cut,
            "{report}"
        );
    }
}

#[test]
fn a_flood_that_takes_ten_cases_is_too_much_output() {
    on_fifteen_mazes("--shrink-seconds 0", "(( cases < 10 )) || yes").exits(1).says("OLE: ");
}

#[test]
#[ignore = "slow"]
fn plain_python_passes() {
    needs!("python3");
    let ran = Sandbox::new().run("gridjudge judge nut --seconds 1 $ROOT/tests/solvers/nut.py").exits(0);
    assert!(ran.out.lines().next().unwrap().contains("too slow to check"), "{ran:?}");
}
