//! Tests that, when a solver given as a command crashes, the report quotes its error message and names the source line,
//! whatever language the solver is in.

use crate::sandbox::{ON_SAMPLE, Ran, Sandbox, needs};

/// Judges a command that is built from C, with these statements on line 4.
fn built_with(options: &str, statements: &str) -> Ran {
    let source = format!(
        "#include <assert.h>\n#include <stdio.h>\nint cells[4]; int main(void) {{ volatile int one = 1;\n{statements}\nputs(\"8 -1\"); }}"
    );
    Sandbox::with_sample()
        .write("sol.c", source)
        .run(&format!("gcc -g -w {options} sol.c && {ON_SAMPLE} -- ./a.out"))
}

#[test]
fn a_sanitizers_report_is_a_crash_whatever_the_exit_status() {
    needs!("gcc");
    built_with("-fsanitize=undefined", "one = cells[-one];")
        .exits(1)
        .says("RTE")
        .says("index -1 out of bounds")
        .says("sol.c:4 | one = cells[-one];");
    built_with("-fsanitize=address", "cells[3 + one] = 1;")
        .exits(1)
        .says("AddressSanitizer: global-buffer-overflow, WRITE of size 4")
        .says("sol.c:4 | cells[3 + one] = 1;");
    built_with("-fsanitize=address", "while (one++ < 9) __builtin_malloc(9);").exits(0);
    built_with("", "fputs(\"debug: runtime error: none\", stderr);").exits(0);
}

#[test]
fn a_failed_assertion_has_its_place() {
    needs!("gcc");
    built_with("", "assert(one == 2);")
        .exits(1)
        .says("Assertion `one == 2' failed")
        .says("sol.c:4 | assert(one == 2);");
}

fn crashing(name: &str, source: &str, command: &str) -> Ran {
    Sandbox::with_sample().write(name, source).run(&format!("{ON_SAMPLE} {command}")).exits(1).says("RTE")
}

#[test]
fn all_of_standard_error_is_saved() {
    let here = Sandbox::with_sample();
    here.run(&format!("{ON_SAMPLE} -- sh -c 'seq 9999 >&2; exit 1'")).exits(1).says("9999");
    here.run("seq 9999 | cmp - gridjudge-failures/robot-1/counterexample.err").exits(0);
}

#[test]
fn python_names_the_solvers_line_and_not_the_librarys() {
    needs!("python3");
    crashing("my sol.py", "import json\ndef read():\n    json.loads('')\nread()", "-- python3 'my sol.py'")
        .says("json.decoder.JSONDecodeError: Expecting value")
        .says("my sol.py:3 | json.loads('')");
}

#[test]
fn node_names_the_error_above_a_long_trace() {
    needs!("node");
    crashing(
        "sol.js",
        "Error.stackTraceLimit = 99;\nconst dive = depth => depth ? dive(depth - 1) : null.cell;\ndive(99);",
        "-- node sol.js",
    )
    .says("TypeError: Cannot read properties of null")
    .says("sol.js:2 | const dive");
}

#[test]
fn a_panic_has_its_message_and_place() {
    crashing("sol.rs", "fn main() {\n    Vec::<u8>::new()[7];\n}", "--no-sanitize sol.rs")
        .says("index out of bounds: the len is 0")
        .says("sol.rs:2 | Vec::<u8>::new()[7];");
}

#[test]
#[ignore = "javac is slow"]
fn java_names_the_error_above_a_long_trace() {
    needs!("javac");
    let source = "public class Deep {\nstatic int dive(int depth) { return depth > 0 ? dive(depth - 1) : Integer.parseInt(\"x\"); }\n\
        public static void main(String[] words) { dive(99); } }";
    crashing("sol.java", source, "sol.java")
        .says("java.lang.NumberFormatException")
        .says("sol.java:2 | static int dive");
}
