//! Tests the options of `judge` whose effect depends on the solver's language: `--build-flags` and `--contest-limits`.

use super::{C, PYTHON};
use crate::sandbox::{ON_SAMPLE, Sandbox, needs};

const ADVICE: &str = "--contest-limits makes it a failure";

#[test]
fn flags_that_python_does_not_take_are_not_the_solvers_fault() {
    needs!("python3");
    let here = Sandbox::with_sample();
    here.write("a.py", format!("assert False\n{PYTHON}"));
    for flags in ["-DLOCAL", "--version"] {
        here.run(&format!("{ON_SAMPLE} --build-flags={flags} a.py")).exits(2).says("Python does not take");
    }
    here.run(&format!("{ON_SAMPLE} --build-flags=-O a.py")).exits(0);
}

#[test]
fn flags_are_for_one_language_or_for_c_and_cpp() {
    needs!("gcc", "g++");
    let here = Sandbox::with_sample();
    here.write("a.c", C).write("b.cpp", C).write("c.py", PYTHON);
    let line = format!("{ON_SAMPLE} --no-sanitize --build-flags -DLOCAL a.c b.cpp");
    here.run(&line).exits(0);
    here.run(&format!("{line} c.py")).exits(2).says("a.c and c.py take different flags");
}

#[test]
fn contest_limits_are_advised_only_where_no_stated_limit_wins_over_them() {
    needs!("python3");
    let here = Sandbox::with_sample();
    here.write("a.py", format!("large = b'x' * (70 << 20)\n{PYTHON}"));
    here.run(&format!("{ON_SAMPLE} a.py")).exits(0).says(ADVICE);
    let ran = here.run(&format!("{ON_SAMPLE} --contest-limits --time-limit 10 --memory-limit 200 a.py"));
    assert!(!ran.exits(0).says("more than the statement allows").out.contains(ADVICE));
}

#[test]
#[ignore = "javac is slow"]
fn java_is_not_warned_of_what_the_contest_allows_it() {
    needs!("javac");
    let here = Sandbox::new();
    let source = "public class Main { public static void main(String[] words) {
        byte[] large = new byte[40 << 20];
        java.util.Arrays.fill(large, (byte) 1);
        while (ProcessHandle.current().info().totalCpuDuration().get().toMillis() < 1200)
            java.util.Arrays.fill(large, (byte) 1);
        System.out.println(large[0]);
    } }";
    here.write("Main.java", source).write("one/a.in", format!("\nS.N#####\n{}", "########\n".repeat(5)));
    let ran = here.run("gridjudge judge nut --cases one --only-cases Main.java").exits(0);
    assert!(!ran.says("the statement allows 2 s").out.contains("more than the statement allows"));
}

#[test]
fn flags_are_split_as_a_shell_would_and_may_name_another_source_file() {
    needs!("gcc");
    let here = Sandbox::with_sample();
    here.write("my lib/first.h", "int first(void);").write("helper.c", "int first(void) { return 8; }");
    here.write(
        "a.c",
        "#include <stdio.h>\n#include <first.h>\nint main(void) { printf(\"%d -1\", first()); }",
    );
    let ran = here.run(&format!("{ON_SAMPLE} --build-flags \"-isystem 'my lib' helper.c\" a.c")).exits(0);
    assert!(!ran.out.contains("no checked build"), "{ran:?}");
    here.run(&format!("{ON_SAMPLE} --build-flags \"-I'my lib\" a.c")).exits(2).says("never closed");
}
