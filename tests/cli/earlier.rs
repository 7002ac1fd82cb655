//! Tests that `judge` calls a saved failure mended only if the new run really shows that, and not, say, because the
//! time limit was raised. It also tests failures that are easy to miss, such as a solver that hangs only now and then.

use crate::sandbox::{Ran, Sandbox, needs, solver_source};
use serde_json::Value;

const RIGHT: &str = "gridjudge solve robot --jobs 1";
const JUDGE: &str = "gridjudge judge robot --count 0 --shrink-seconds 0";

fn judge(here: &Sandbox, options: &str, script: &str) -> Ran {
    here.write("sol.sh", script).run(&format!("{JUDGE} {options} -- sh sol.sh"))
}

#[test]
#[ignore = "slow"]
fn a_flaky_failure_is_not_mended_while_the_solver_is_unchanged() {
    let (here, once) = (Sandbox::new(), format!("mkdir ran 2> /dev/null && exec echo 7 7; {RIGHT}"));
    judge(&here, "--jobs 1", &once).exits(1).says("flaky");
    judge(&here, "--jobs 1", &once)
        .exits(0)
        .says("unchecked: gridjudge-failures/robot-1 (it passed this time");
    judge(&here, "--jobs 1", RIGHT).exits(0).says("mended: gridjudge-failures/robot-1");
    // One pass shows little, so the failure is sent many times.
    let seldom = format!("echo >> runs; [ $(wc -l < runs) = 5 ] && exec echo 7 7; {RIGHT}");
    judge(&here, "--jobs 1", &seldom).exits(1).says("still fails: gridjudge-failures/robot-1");
}

#[test]
fn a_limit_is_not_mended_by_raising_it() {
    let here = Sandbox::new();
    judge(&here, "", "yes").exits(1).says("OLE");
    judge(&here, "--output-limit 17", RIGHT).exits(0).says("robot-1 (it was found under a stricter limit)");
    judge(&here, "--output-limit 15", RIGHT).exits(0).says("mended: gridjudge-failures/robot-1");
}

#[test]
#[ignore = "slow"]
fn a_failure_that_the_checked_build_found_is_mended_only_under_it() {
    needs!("gcc");
    let (here, right) = (Sandbox::new(), solver_source("robot.c"));
    let overrun = right.replace(
        "    memset(distance",
        "    choice = *(volatile int *)&down[rows * 0 + 4];\n    memset(distance",
    );
    let run = |options: &str| here.run(&format!("{JUDGE} {options} sol.c"));
    here.write("sol.c", &overrun);
    run("").exits(1).says("RTE");
    run("--no-sanitize").exits(0).says("unchecked: gridjudge-failures/robot-1");
    here.write("sol.c", &right);
    run("--no-sanitize").exits(0).says("robot-1 (the checked build found it");
    run("--build-flags -DOTHER --no-sanitize").exits(0).says("robot-1 (it was found with other build flags");
    run("").exits(0).says("mended: gridjudge-failures/robot-1");
    // As an earlier release saved it.
    here.run("rm gridjudge-failures/robot-1/conditions.json").exits(0);
    run("--no-sanitize").exits(0).says("robot-1 (the checked build found it");
}

#[test]
fn a_failure_is_not_mended_if_only_some_of_it_can_be_sent() {
    let here = Sandbox::new();
    here.write("own/a.in", format!("2\n1 2\nST\n1 101\nST{}\n", ".".repeat(99)));
    judge(&here, "--extended", "echo 7").exits(1);
    here.run("cp own/a.in gridjudge-failures/robot-1/found.in").exits(0);
    judge(&here, "", RIGHT).exits(0).says("robot-1 (some of its cases are not sent");
}

#[test]
fn a_solver_that_spins_on_every_23rd_start_is_a_flaky_timeout() {
    needs!("gcc");
    let here = Sandbox::new();
    let count = "FILE *starts = fopen(\"starts\", \"a\"); fputc('.', starts); fflush(starts); while (ftell(starts) % 23 == 0);";
    here.write("sol.c", solver_source("robot.c").replace("    for (scanf", &format!("{count} for (scanf")));
    let report =
        here.run(&format!("gcc -w -O2 sol.c && {JUDGE} --jobs 1 --time-limit 0.3 --json -- ./a.out"));
    let report = report.exits(1).json();
    assert!(report["verdict"] == "TLE" && report["flaky"] == true, "{report}");
}

#[test]
#[ignore = "slow"]
fn a_bad_read_on_a_slow_case_is_seen() {
    needs!("gcc");
    // The solver is right, and only the sample, whose first maze has this second row, makes it slow.
    let slow =
        r##"if (!strcmp(maze[1], "#...#")) { while (clock() < CLOCKS_PER_SEC * 0.6); four = cells[four]; }"##;
    let right = solver_source("robot.c");
    let source = format!("#include <time.h>\nint cells[4]; volatile int four = 4;\n{right}")
        .replace("printf(", &format!("{slow}\nprintf("));
    Sandbox::new()
        .write("sol.c", source)
        .run("gridjudge judge robot --count 0 --shrink-seconds 0 sol.c")
        .exits(1)
        .says("RTE")
        .says("four = cells[four]");
}

#[test]
fn any_shell_reads_a_replay_line_and_a_command_keeps_its_stored_name() {
    needs!("dash");
    let (here, name) = (Sandbox::new(), "我的 it's cafe\u{301}.sh");
    let line = format!("{JUDGE} --resume --json --out '作业 1' -- sh \"{name}\"");
    let report = here.write(name, "echo 7").run(&line).exits(1).json();
    let replay = report["replay"].as_str().unwrap();
    assert!(replay.contains("--cases '作业 1/robot-1' ") && !replay.contains('$'), "{replay}");
    here.write("again.sh", replay).run("dash again.sh").exits(1).says("WA: ");

    // This is how commit 4afbb6d spelt the solver, in a report and in a campaign's state.
    let old = r"sh $'\xE6\x88\x91\xE7\x9A\x84 it\'s cafe\xCC\x81.sh'";
    here.write("作业 1/robot-1/report.json", serde_json::json!({ "solver": old }).to_string());
    let report = here.write(name, RIGHT).run(&line).exits(0).json();
    assert_eq!(report["earlier_failures"][0]["outcome"], "mended");
    let state: Value = here.run("cat '作业 1'/campaign-*.json").json();
    assert_eq!(state["solver"], old);
}

#[test]
fn an_interrupted_table_of_100_keeps_its_finished_rows_and_starts_no_other_solver() {
    needs!("python3");
    let here = Sandbox::with_sample();
    let started = format!("open({:?}, 'a').write('.')\n", here.path("started"));
    for number in 100..200 {
        let rest = if number < 102 { "print(8, -1)" } else { "import time; time.sleep(1000)" };
        here.write(&format!("class/{number}.py"), started.clone() + rest);
    }
    let line = format!("{} class --csv table.csv --html table.html", crate::sandbox::ON_SAMPLE);
    let wait = "until grep -sq '[.][.][.]' started; do kill -0 $! || exit; sleep 0.05; done";
    here.run(&format!("set -m; {line} & {wait}; kill -INT $!; wait $!")).exits(2);
    let table = here.read("table.csv");
    assert_eq!([",AC,2,2,", ",JE,0,2,"].map(|cells| table.matches(cells).count()), [2, 98], "{table}");
    assert_eq!(here.read("started"), "...");
}
