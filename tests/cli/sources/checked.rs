//! Tests the *checked build*, the second build of a solver that has sanitizers. It must fail a solver for a bad memory
//! access, but not for an overflow, a leak, or the extra time and stack that the checks take.

use super::{C, RUST};
use crate::sandbox::{ON_SAMPLE, Ran, Sandbox, needs, solver_source};

fn checked(name: &str, source: &str) -> Ran {
    Sandbox::with_sample().write(name, source).run(&format!("{ON_SAMPLE} {name}"))
}

/// A C program that answers the sample after these statements, which are on line 5.
fn after(statements: &str) -> String {
    let dive = "int dive(int depth) { char frame[99]; sprintf(frame, \"\"); return depth ? dive(depth - 1) + *(volatile char *)frame : 0; }";
    format!(
        "#include <stdio.h>\n#include <stdlib.h>\n{dive}\nint main(void) {{ volatile int one = 1;\n{statements}\nputs(\"8 -1\"); }}"
    )
}

#[test]
#[ignore = "slow"]
fn a_read_before_the_first_row_is_a_crash_with_its_line() {
    needs!("g++");
    let (here, careless) = (
        Sandbox::new(),
        "return *(volatile char *)&maze[r][c] != '#' && r >= 0 && r < n && c >= 0 && c < m;",
    );
    let source = solver_source("robot.cpp")
        .replace("return r >= 0 && r < n && c >= 0 && c < m && maze[r][c] != '#';", careless);
    here.write("sol.cpp", source).run("gridjudge judge robot --count 0 --no-sanitize sol.cpp").exits(0);
    here.run("gridjudge judge robot --count 0 --shrink-seconds 1 sol.cpp")
        .exits(1)
        .says("RTE")
        .says(&format!("sol.cpp:21 | {careless}"));
}

#[test]
fn an_overrun_of_the_heap_is_a_crash() {
    needs!("gcc");
    checked("sol.c", &after("volatile char *cells = malloc(one); cells[one] = 0;"))
        .exits(1)
        .says("heap-buffer-overflow, WRITE of size 1")
        .says("sol.c:5 | volatile char");
}

#[test]
#[ignore = "it compiles a large header twice"]
fn a_vectors_spare_room_is_out_of_bounds() {
    needs!("g++");
    let source = "#include <cstdio>\n#include <vector>\nint main() { std::vector<int> cells(1); cells.reserve(9);\ncells[1] = 8;\nputs(\"8 -1\"); }";
    checked("sol.cpp", source).exits(1).says("Assertion").says("sol.cpp:4 | cells[1] = 8;");
}

#[test]
fn an_overflow_is_a_warning_and_a_leak_is_nothing() {
    needs!("gcc");
    let source = after(
        "one = one * 2000000000; one = one * 31; for (int i = 0; i < 9; i++) { void *volatile lost = malloc(99); }",
    );
    checked("sol.c", &source).exits(0).says("sol.c:5: signed integer overflow");
    let overflow = "\nstd::hint::black_box(std::hint::black_box(u8::MAX) + 1); println";
    checked("sol.rs", &RUST.replace("println", overflow))
        .exits(0)
        .says("sol.rs:2: attempt to add with overflow");
}

#[test]
#[ignore = "slow"]
fn undefined_behaviour_that_touches_no_memory_is_a_warning() {
    needs!("g++");
    let source = "#include <cstdio>\nint answer() { puts(\"8 -1\"); }\n\
        int main() { volatile int zero = 0; zero = __builtin_clz(zero); answer(); }";
    Sandbox::with_sample()
        .write("sol.cpp", source)
        .run(&format!("{ON_SAMPLE} --build-flags -O0 sol.cpp"))
        .exits(0)
        .says("sol.cpp:3: passing zero to")
        .says("sol.cpp:2: execution reached the end");
}

#[test]
#[ignore = "it fills large stacks"]
fn only_recursion_that_the_plain_build_cannot_bear_is_blamed() {
    needs!("gcc");
    checked("sol.c", &after("one = dive(2000000);")).exits(0);
    checked("sol.c", &after("one = dive(-one);")).exits(1).says("the stack");
}

#[test]
fn time_and_memory_are_judged_on_the_plain_build() {
    needs!("gcc");
    let source = after(
        "#ifdef __SANITIZE_ADDRESS__\nvolatile char *all = malloc(99 << 20); for (int i = 0; i < 99 << 8; i++) all[i << 12] = 1; sleep(1);\n#endif",
    );
    let line = format!("{ON_SAMPLE} --memory-limit 32 --time-limit 0.1 sol.c");
    Sandbox::with_sample().write("sol.c", format!("#include <unistd.h>\n{source}")).run(&line).exits(0);
}

#[test]
fn sanitizers_that_are_missing_or_cannot_start_are_a_note() {
    needs!("gcc");
    let here = Sandbox::with_sample();
    here.write("sol.c", C)
        .run(&format!("ulimit -v 3000000; {ON_SAMPLE} sol.c"))
        .exits(0)
        .says("the sanitizers cannot start");
    here.run(&format!("LD_PRELOAD=libm.so.6 {ON_SAMPLE} sol.c")).exits(0).says("the sanitizers cannot start");
    here.write(
        "cc",
        "#!/bin/sh\ncase \"$*\" in *-fsanitize*-lm) exec gcc \"$@\" -lmissing-asan;; esac\nexec gcc \"$@\"",
    );
    here.run(&format!("chmod +x cc; CC=./cc {ON_SAMPLE} sol.c")).exits(0).says("cannot find -lmissing-asan");
}
