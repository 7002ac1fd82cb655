//! Tests that `judge` gives the right verdict to solvers that misbehave, such as by hanging, and accepts right solvers
//! with odd habits, such as a slow start or a flood of debug output.
//!
//! Most solvers here are shell scripts around `gridjudge solve`, which stands for any right solver.

mod crashes;
mod reports;
mod surroundings;

use crate::sandbox::{Ran, Sandbox, needs, solver_source};

const RIGHT: &str = "gridjudge solve robot --jobs 1";
/// Starts a child that would live for long, and notes its number.
const LEAVES_A_CHILD: &str = "sleep 1000 & echo $! >> pids";

fn judge(here: &Sandbox, options: &str, script: &str) -> Ran {
    here.write("solver.sh", script)
        .run(&format!("gridjudge judge robot --count 30 --jobs 2 {options} -- bash solver.sh"))
}

fn verdict(options: &str, script: &str) -> serde_json::Value {
    judge(&Sandbox::new(), &format!("--json {options}"), script).json()
}

fn assert_no_survivor(here: &Sandbox) {
    assert_eq!(here.run("for pid in $(cat pids); do kill -0 $pid 2> /dev/null && echo $pid; done").out, "");
    assert!(!here.read("pids").is_empty());
}

#[test]
#[ignore = "slow"]
fn odd_spacing_and_a_megabyte_of_standard_error_are_accepted() {
    for habit in
        ["| sed 's/$/\\r/'", "| sed 's/$/  /'", "| head -c -1", "| xargs", "; head -c 1000000 /dev/zero >&2"]
    {
        judge(&Sandbox::new(), "", &format!("{RIGHT} {habit}")).exits(0).says("AC: no failure found");
    }
}

#[test]
fn a_child_that_holds_the_output_is_no_timeout_and_is_gone_afterwards() {
    needs!("setsid");
    let here = Sandbox::new();
    judge(&here, "", &format!("{LEAVES_A_CHILD}; setsid {LEAVES_A_CHILD}; {RIGHT}")).exits(0);
    assert_no_survivor(&here);
}

#[test]
fn deep_recursion_gets_a_large_stack() {
    needs!("g++");
    let dive = "int dive(int depth) { volatile char frame[512]; frame[0] = 0; return depth ? dive(depth - 1) + frame[0] : 0; }";
    let here = Sandbox::new();
    here.compile(
        &solver_source("robot.cpp")
            .replace("int main() {", &format!("{dive}\nint main() {{ if (dive(40000)) return 1;")),
    );
    here.run("ulimit -Ss 8192; ./solver < robot.in; echo $?").says("139");
    here.run("ulimit -Ss 8192; gridjudge judge robot --count 30 -- ./solver").exits(0);
}

#[test]
#[ignore = "slow"]
fn java_fits_in_64_mib() {
    needs!("javac");
    let line = "javac -d . $ROOT/tests/solvers/Robot.java && gridjudge judge robot --count 30 --memory-limit 64 -- java Robot";
    Sandbox::new().run(line).exits(0).says("peak memory:");
}

#[test]
fn a_slow_first_start_is_forgiven() {
    judge(&Sandbox::new(), "--time-limit 1", &format!("mkdir started 2> /dev/null && sleep 100; {RIGHT}"))
        .exits(0)
        .says("warning: 1 run exceeded a limit and was forgiven");
}

#[test]
#[ignore = "slow"]
fn batching_alone_never_causes_a_verdict() {
    // Each case prints 400 KB, so three in one file exceed the limit.
    let chatty =
        format!("cat > $$.in; head -c $(( $(head -1 $$.in) * 400000 )) /dev/zero >&2; {RIGHT} $$.in");
    judge(&Sandbox::new(), "--output-limit 1", &chatty).exits(0);
}

#[test]
#[ignore = "slow"]
fn a_hang_on_the_second_case_is_shown_with_two_cases() {
    let report = verdict(
        "--time-limit 0.5",
        &format!("cat > $$.in; [ $(head -1 $$.in) = 1 ] || sleep 1000; {RIGHT} $$.in"),
    );
    assert_eq!(
        [&report["verdict"], &report["counterexample"]["input"]],
        ["TLE", "2\n2 1\nT\nS\n2 1\nT\nS\n"]
    );
}

#[test]
#[ignore = "slow"]
fn a_solver_that_never_ends_times_out_and_leaves_no_survivor() {
    for script in ["wait", "trap '' TERM; wait", "while :; do :; done"] {
        let here = Sandbox::new();
        judge(&here, "--time-limit 0.2", &format!("echo $$ >> pids; {LEAVES_A_CHILD}; {script}"))
            .exits(1)
            .says("TLE: ");
        assert_no_survivor(&here);
    }
}

#[test]
fn ending_the_judge_ends_the_solver() {
    for (signal, status) in [("INT", 2), ("TERM", 2), ("KILL", 137)] {
        let here = Sandbox::new();
        here.write(
            "solver.sh",
            format!("trap '' TERM INT; {LEAVES_A_CHILD}; echo $$ >> pids; touch ready; wait"),
        );
        // After SIGKILL the supervisor is on its own, and closes standard error once it is done.
        let line = format!(
            "set -m; gridjudge judge robot -- bash solver.sh & until [ -e ready ]; do sleep 0.05; done; kill -{signal} -$!; wait $!"
        );
        here.run(&line).exits(status);
        assert_no_survivor(&here);
    }
}

#[test]
fn an_interrupt_during_shrinking_keeps_the_failure() {
    let here = Sandbox::new();
    here.write("solver.sh", "mkdir first 2> /dev/null && exec echo 7 7; touch ready; sleep 1000");
    here.run("set -m; gridjudge judge robot -- bash solver.sh & until [ -e ready ]; do sleep 0.05; done; kill -INT $!; wait $!").exits(1).says("interrupted");
    assert_eq!(
        ["in", "got"].map(|kind| here.read(&format!("gridjudge-failures/robot-1/found.{kind}"))),
        [here.read("robot.in"), "7 7\n".into()]
    );
}

#[test]
#[ignore = "slow"]
fn a_flood_on_either_stream_is_too_much_output() {
    for script in ["yes 8", "yes >&2"] {
        let report = verdict("", script);
        assert!(report["verdict"] == "OLE" && report.to_string().len() < 20_000, "{script}");
    }
}

#[test]
#[ignore = "slow"]
fn touching_200_mib_under_a_limit_of_64_is_too_much_memory() {
    needs!("g++");
    let here = Sandbox::new();
    here.compile("#include <unistd.h>\nvolatile char all[200 << 20];\nint main(int count, char **) { for (auto &byte : all) byte = 1; if (count > 1) pause(); }");
    for command in ["./solver", "bash -c './solver wait; true'"] {
        here.run(&format!("gridjudge judge nut --memory-limit 64 -- {command}"))
            .exits(1)
            .says("MLE: more than 64 MiB");
    }
}

#[test]
fn a_crash_shows_its_signal_and_last_words_and_leaves_no_core_file() {
    needs!("g++");
    let here = Sandbox::new();
    here.compile("#include <cassert>\nint main(int count, char **) { if (count > 1) *(volatile int *)0 = 1; assert(0); }");
    here.run("ulimit -c $(ulimit -Hc); gridjudge judge nut -- ./solver")
        .exits(1)
        .says("RTE: the solver was killed by SIGABRT")
        .says("Assertion `0' failed");
    here.run("ulimit -c $(ulimit -Hc); gridjudge judge nut -- ./solver segv").exits(1).says("SIGSEGV");
    here.run("ls | grep core").exits(1);
    judge(&here, "", &format!("{RIGHT}; exit 3")).exits(1).says("exited with status 3");
    judge(&here, "", &format!("[ $(ulimit -c) = 0 ] && {RIGHT}")).exits(0);
}

#[test]
fn ignoring_or_echoing_150_kb_is_a_wrong_answer() {
    let here = Sandbox::new();
    here.run("mkdir own; gridjudge gen robot --profile limits > own/large.in; [ $(wc -c < own/large.in) -gt 150000 ]").exits(0);
    for solver in ["true", "cat"] {
        here.run(&format!("gridjudge judge robot --cases own --only-cases -- {solver}"))
            .exits(1)
            .says("WA: ");
    }
}

#[test]
fn foreign_bytes_are_escaped() {
    let (here, script) = (Sandbox::new(), r"printf '\xff\e[2J\xc2\x9b'; printf '\e]0;x\a' >&2");
    let ran =
        judge(&here, "", script).exits(1).says(r"got:      \xff\u{1b}[2J\u{9b}").says(r"\u{1b}]0;x\u{7}");
    assert!(!ran.out.contains('\x1b'));
    assert_eq!(verdict("", script)["counterexample"]["got"], r"\xff\u{1b}[2J\u{9b}");
}

#[test]
fn a_wrong_second_case_is_shown_with_two_cases() {
    let report = verdict("", &format!("{RIGHT} | sed '2s/.*/0/'"));
    assert_eq!(
        [&report["verdict"], &report["counterexample"]["expected"], &report["counterexample"]["got"]],
        ["WA", "1\n1\n", "1\n0\n"]
    );
}

#[test]
fn a_solver_that_is_wrong_now_and_then_is_flaky() {
    let here = Sandbox::new();
    let ran = judge(
        &here,
        "--json",
        &format!("echo >> runs; (( $(wc -l < runs) % 3 == 1 )) && exec echo 77; {RIGHT}"),
    )
    .exits(1)
    .json();
    assert!(ran["flaky"] == true && ran["counterexample"]["got"] == "77\n", "{ran}");
}

#[test]
fn a_solver_that_cannot_start_is_a_judge_error_with_its_cause() {
    let here = Sandbox::new();
    here.run("gridjudge judge nut -- ./missing").exits(2).says("cannot start `./missing`: No such file");
    here.run("gridjudge judge nut -- ./nut.in").exits(2).says("Permission denied");
    here.run("gridjudge judge nut -- 'python3 x.py'").exits(2).says("separate words");
    assert_eq!(here.run("gridjudge judge nut --json -- ./missing").exits(2).json()["verdict"], "JE");
}

#[test]
fn each_failure_gets_its_own_folder_and_a_command_that_replays_it() {
    let here = Sandbox::new();
    here.write("it's $(wrong).sh", format!("{RIGHT} | sed s/-1/0/"));
    let line = r#"gridjudge judge robot --json --time-limit 5 --out 'a b' -- bash "it's \$(wrong).sh""#;
    let reports = [here.run(line).exits(1).json(), here.run(line).exits(1).json()];
    assert_eq!(
        [&reports[0]["saved"], &reports[1]["saved"], &reports[0]["diagnosis"][0]["name"]],
        ["a b/robot-1", "a b/robot-2", "not-minus-one"]
    );
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&here.read("a b/robot-1/report.json")).unwrap(),
        reports[0]
    );
    let replay = reports[0]["replay"].as_str().unwrap();
    here.run(replay).exits(1).says("got:      0");
    here.write("it's $(wrong).sh", RIGHT).run(replay).exits(0);
}

#[test]
fn own_cases_are_checked_before_they_are_sent() {
    let here = Sandbox::new();
    let line = format!("gridjudge judge robot --cases own --only-cases -- {RIGHT}");
    here.write("own/a.in", format!("2 1 2 st\r\n1 101 ST{}", ".".repeat(99))).write("own/a.out", "2 2");
    here.run(&line).exits(0).says("own/a.in: left out 1 case").says("(1 case, seed 1)");
    here.write("own/a.out", "3 2").run(&line).exits(2).says("own/a.out: case 1: the answer file has `3`");
}

#[test]
fn trouble_with_the_page_or_a_hang_up_does_not_change_the_verdict() {
    let here = Sandbox::new();
    here.run("gridjudge judge robot --html /dev/stdout -- echo 9 | true").exits(1);
    here.run("gridjudge judge robot --html missing/page.html -- touch ran || ls ran")
        .exits(2)
        .says("cannot write missing/page.html: there is no folder");
    here.write("solver.sh", format!("touch ready; until [ -e go ]; do sleep 0.05; done; {RIGHT}"));
    here.run("nohup gridjudge judge robot --count 0 -- bash solver.sh & until [ -e ready ]; do sleep 0.05; done; kill -HUP $!; touch go; wait $!").exits(0);
}
