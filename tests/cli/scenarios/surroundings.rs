//! Tests that a solver is never blamed for its surroundings, such as a low `ulimit`, gridjudge's own memory use, or the
//! judge being suspended or reinstalled during a run.

use super::RIGHT;
use crate::sandbox::{ON_SAMPLE, Sandbox, needs};

const DIVE: &str = "int dive(int depth) { volatile char frame[512]; frame[0] = 0; return depth ? dive(depth - 1) + frame[0] : 0; }";

fn compiled(source: &str) -> Sandbox {
    let here = Sandbox::with_sample();
    here.write(
        "sol.c",
        format!(
            "#include <pthread.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n{source}"
        ),
    );
    here.run("gcc -w -pthread -o solver sol.c").exits(0);
    here
}

#[test]
fn threads_and_deep_recursion_fit_in_limited_address_space() {
    needs!("gcc");
    let start =
        "pthread_t thread; for (int i = 0; i < 4; i++) if (pthread_create(&thread, 0, pause, 0)) abort();";
    compiled(&format!("{DIVE} int main() {{ {start} dive(60000); puts(\"8 -1\"); }}"))
        .run(&format!("ulimit -v 3000000; {ON_SAMPLE} -- ./solver"))
        .exits(0);
}

#[test]
fn the_stack_is_named_when_it_is_the_cause() {
    needs!("gcc");
    let here = compiled(&format!(
        "{DIVE} int main(int count, char **words) {{ dive(atoi(words[1])); puts(\"8 -1\"); }}"
    ));
    here.run(&format!("ulimit -s 8192; {ON_SAMPLE} -- ./solver 60000"))
        .exits(1)
        .says("the stack could not be raised above 8 MiB");
    here.run(&format!("{ON_SAMPLE} --memory-limit 32 -- ./solver -1"))
        .exits(1)
        .says("MLE")
        .says("recursion that never ends");
    assert!(!here.run(&format!("{ON_SAMPLE} -- ./solver")).exits(1).says("SIGSEGV").out.contains("stack"));
}

#[test]
fn memory_is_watched_after_the_main_thread_has_ended() {
    needs!("gcc");
    // Only the first run lingers, because a later one is allowed to finish, to measure what the solver needs.
    let hog = r#"void *hog(void *_) {
        int is_first = fopen("started", "wx") != 0;
        for (int i = 0; i < 20000; i++) *(volatile char *)malloc(4096) = 1;
        if (is_first) sleep(5), fopen("unwatched", "w");
    }"#;
    let here = compiled(&format!(
        "{hog} int main() {{ pthread_t thread; pthread_create(&thread, 0, hog, 0); pthread_exit(0); }}"
    ));
    here.run(&format!("{ON_SAMPLE} --memory-limit 32 -- ./solver")).exits(1).says("MLE");
    assert!(!here.path("unwatched").exists());
}

#[test]
#[ignore = "it reads a 36 MB maze"]
fn a_large_input_is_not_the_solvers_memory() {
    let (here, wall) = (Sandbox::new(), "#".repeat(6000) + "\n");
    here.write("large/a.in", format!("1\n6000 6000\nST{}{}", &wall[2..], wall.repeat(5999)));
    here.run("gridjudge judge robot --extended --cases large --only-cases --memory-limit 32 -- echo 2")
        .exits(0);
}

#[test]
fn a_command_that_cannot_mean_what_it_says_gets_what_to_type() {
    let here = Sandbox::with_sample();
    here.write("test", "echo 8 -1").write("sol.cpp", "").run("chmod +x test").exits(0);
    here.run(&format!("{ON_SAMPLE} -- ./test")).exits(2).says("`#!/bin/sh`").says("`-- sh ./test`");
    here.run(&format!("{ON_SAMPLE} -- test")).exits(2).says("write `-- ./test`");
    here.run(&format!("{ON_SAMPLE} -- sol.cpp")).exits(2).says("leave out the `--`");
    here.run(&format!("{ON_SAMPLE} -- sh test")).exits(0);
}

#[test]
fn a_script_that_reads_a_file_is_told_from_one_that_reopens_its_input() {
    let here = Sandbox::with_sample();
    here.write("in.txt", "9")
        .write("file.sh", "cat < in.txt")
        .write("device.sh", "cat /dev/stdin # not 'in.txt'");
    here.run(&format!("{ON_SAMPLE} -- sh file.sh")).exits(1).says("seems to open in.txt");
    assert!(!here.run(&format!("{ON_SAMPLE} -- sh device.sh")).exits(1).out.contains("in.txt"));
}

#[test]
fn a_campaign_goes_on_when_gridjudge_is_reinstalled() {
    let here = Sandbox::with_sample();
    // After a megabyte of output the supervisor is replaced, so the second file needs a new one.
    here.write("solver.sh", format!("rm -f installed; head -c 2000000 /dev/zero >&2; {RIGHT}"));
    let line = ON_SAMPLE.replacen("gridjudge", "./installed", 1);
    here.run(&format!(
        "cp robot.in sample/again.in; cp $(which gridjudge) installed; {line} --jobs 1 -- sh solver.sh"
    ))
    .exits(0)
    .says("4 cases");
}

#[test]
#[cfg(target_os = "linux")]
fn no_core_is_piped_to_a_crash_reporter() {
    let script = "grep -Eq \"core file size +1 \" /proc/self/limits && echo 8 -1";
    Sandbox::with_sample().run(&format!("[ $(ulimit -Hc) = 0 ] || {ON_SAMPLE} -- sh -c '{script}'")).exits(0);
}

#[test]
#[cfg(target_os = "linux")]
fn suspending_the_judge_stops_the_solver_and_its_clock() {
    let here = Sandbox::with_sample();
    here.write("solver.sh", "echo $$ >> runs; until [ -e go ]; do sleep 0.05; done; echo 8 -1");
    // Job control gives the judge a group that can be stopped. Left on, it would end our loops at the stop.
    let line = format!(
        "set -m; {ON_SAMPLE} --time-limit 1 -- bash solver.sh & set +m; until [ -s runs ]; do sleep 0.01; done; kill -TSTP $!
        for look in $(seq 200); do grep -q stopped /proc/$(head -1 runs)/status && touch stopped && break; sleep 0.05; done
        sleep 2.5; touch go; kill -CONT $!; wait $!"
    );
    here.run(&line).exits(0);
    assert!(here.path("stopped").exists());
    assert_eq!(here.read("runs").lines().count(), 1);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "it keeps a core busy for seconds"]
fn waiting_for_a_core_is_not_the_solvers_time() {
    needs!("gcc", "taskset");
    // At the lowest priority, a twentieth of a second of work takes longer than the wall limit of 1.2 s.
    let here = compiled(
        "#include <time.h>\nint main() { nice(19); while (clock() < CLOCKS_PER_SEC / 20); puts(\"8 -1\"); }",
    );
    let line = format!(
        "core=$(taskset -pc $$ | grep -o '[0-9]*$'); taskset -c $core sh -c 'while :; do :; done' &
        {ON_SAMPLE} --time-limit 0.2 -- taskset -c $core ./solver; status=$?; kill $!; exit $status"
    );
    here.run(&line).exits(0);
}
