//! Tests that, for a source file in each language, the report on a crash names the source line and its callers, even
//! when the crash is on another thread.

use super::JAVA;
use crate::sandbox::{ON_SAMPLE, Ran, Sandbox, needs};

fn judged(name: &str, source: &str) -> Ran {
    Sandbox::with_sample().write(name, source).run(&format!("{ON_SAMPLE} --memory-limit 64 --json {name}"))
}

/// In `source`, line 2 crashes and line 3 calls it. `START` is replaced by each way to run line 3.
#[track_caller]
fn assert_shows_its_line(name: &str, source: &str, starts: [&str; 2]) {
    for start in starts {
        let report = judged(name, &source.replace("START", start)).exits(1).json();
        let failure = &report["counterexample"];
        assert_eq!(
            [&report["verdict"], &failure["place"]],
            ["RTE", &format!("{name}:2")],
            "{start}: {failure}"
        );
        let caller = format!("called from {name}:3 | {}", source.lines().nth(2).unwrap());
        assert_eq!(failure["cause"][2], caller, "{start}: {failure}");
    }
}

#[test]
#[ignore = "slow"]
fn in_c_and_cpp() {
    needs!("gcc", "g++");
    let source = "int *volatile cells;\nint cell(void) { return *cells; }\nvoid *solve(void *none) { return (char *)none + cell(); }\n\
        #include <pthread.h>\nint main(void) { pthread_t it; void *got; START; return got != 0; }";
    for name in ["sol.c", "sol.cpp"] {
        assert_shows_its_line(
            name,
            source,
            ["got = solve(0)", "pthread_create(&it, 0, solve, 0); pthread_join(it, &got)"],
        );
    }
}

#[test]
#[ignore = "slow"]
fn in_go() {
    needs!("go");
    let source = "package main\nfunc cell(cells []int) int { return cells[0] }\nfunc solve() { println(cell(nil)) }\nfunc main() { START }";
    assert_shows_its_line("sol.go", source, ["solve()", "go solve(); select {}"]);
}

#[test]
#[ignore = "javac is slow"]
fn in_java() {
    needs!("javac");
    let source = "public class Main {\nstatic int cell() { return Integer.parseInt(\"x\"); }\nstatic void solve() { cell(); }\n\
        public static void main(String[] words) { START } }";
    assert_shows_its_line("sol.java", source, ["solve();", "new Thread(Main::solve).start();"]);
    let caught = "try { solve(); } catch (Exception error) { error.printStackTrace(); System.exit(1); }";
    let wrapped = "try { solve(); } catch (Exception error) { throw new RuntimeException(error); }";
    assert_shows_its_line("sol.java", source, [caught, wrapped]);
}

#[test]
#[ignore = "slow"]
fn in_javascript() {
    needs!("node");
    let source = "const threads = require('worker_threads');\nconst cell = () => null.cell;\nconst solve = () => cell();\nSTART";
    assert_shows_its_line(
        "sol.js",
        source,
        ["solve()", "threads.isMainThread ? new threads.Worker(__filename) : solve()"],
    );
}

#[test]
#[ignore = "slow"]
fn in_python() {
    needs!("python3");
    let source = "import threading\ndef cell(): [][0]\ndef solve(): cell()\nSTART";
    assert_shows_its_line("sol.py", source, ["solve()", "threading.Thread(target=solve).start()"]);
}

#[test]
#[ignore = "slow"]
fn in_rust() {
    let source = "\nfn cell() -> u8 { Vec::<u8>::new()[std::hint::black_box(7)] }\nfn solve() { println!(\"{}\", cell()) }\nfn main() { START }";
    assert_shows_its_line("sol.rs", source, ["solve()", "let _ = std::thread::spawn(solve).join();"]);
}

#[test]
fn a_thread_that_dies_and_leaves_the_answers_right_is_a_warning() {
    needs!("python3");
    let source = "import threading\nthreading.Thread(target=lambda: [][0]).start()\nprint(8, -1)";
    judged("sol.py", source).exits(0).says("sol.py:2: a thread died");
}

#[test]
#[ignore = "javac is slow"]
fn java_that_fills_its_heap_on_another_thread_exceeds_the_memory_limit() {
    needs!("javac");
    let hungry =
        "new Thread(() -> System.out.println(new long[99 << 20].length)).start(); if (false) System.out";
    assert_eq!(judged("sol.java", &JAVA.replace("System.out", hungry)).exits(1).json()["verdict"], "MLE");
}

#[test]
#[ignore = "slow"]
fn a_failed_check_of_the_debug_library_has_its_message_and_place() {
    needs!("g++");
    let source = "#define _GLIBCXX_DEBUG\n#include <vector>\nint main() { std::vector<int> cells(3);\nreturn cells[5]; }";
    judged("sol.cpp", source)
        .exits(1)
        .says("index 5, but container only holds 3 elements")
        .says("sol.cpp:4 | ");
}

#[test]
fn right_answers_with_a_bad_exit_status_are_said_to_be_right() {
    needs!("gcc");
    let source = "#include <stdio.h>\nvoid main(void) { puts(\"8 -1\"); }";
    judged("sol.c", source).exits(1).says("RTE").says("answers were right").says("`void`");
    let wrong = judged("sol.c", &source.replace('8', "9")).exits(1).says("RTE");
    assert!(!wrong.out.contains("answers were right"), "{wrong:?}");
}
