//! What each language needs before contest code builds and runs.

use super::{C, JAVA, PYTHON, RUST, judge};
use crate::sandbox::{ON_SAMPLE, Sandbox, needs};

#[test]
fn c_gets_the_judges_macro_optimisation_and_mathematics() {
    needs!("gcc");
    let source = r#"#include <math.h>
#include <stdio.h>
int main(void) {
    volatile double square = 64;
#if !defined ONLINE_JUDGE || !defined __OPTIMIZE__
    freopen("out.txt", "w", stdout);
#endif
    printf("%.0f -1\n", pow(square, square / 128));
}"#;
    judge("sol.c", source).exits(0);
}

#[test]
fn an_older_standard_is_tried_and_named() {
    needs!("g++");
    let old = "#include <cstdio>\nint main() { char line[99]; gets(line); puts(\"8 -1\"); }";
    judge("sol.cpp", old).exits(0).says("built with -std=gnu++11, since gnu++20 gave: sol.cpp:2");
    assert!(!judge("sol.cpp", C).exits(0).out.contains("built with"));
}

#[test]
#[ignore = "it compiles large headers under six standards"]
fn names_that_the_library_took_later_still_build_and_are_not_blamed_for_a_typo() {
    needs!("g++");
    let using = |name: &str, print: &str| {
        format!(
            "#include <cstdio>\n#include <string>\nusing namespace std;\nint {name}[9];\nint main() {{\n{name}[0] = 8;\n{print}(\"8 -1\");\n}}"
        )
    };
    judge("sol.cpp", using("data", "puts")).exits(0).says("-std=gnu++14");
    judge("sol.cpp", using("hash", "puts")).exits(0).says("-std=gnu++98");
    let typo = judge("sol.cpp", using("hash", "putz")).exits(1).says("CE").says("sol.cpp:7 | putz(");
    assert!(!typo.out.contains("hash"), "{typo:?}");
}

#[test]
fn a_file_that_does_not_build_is_a_compile_error_with_its_line() {
    needs!("gcc", "python3");
    judge("sol.c", "int main(void) {\n    return one; // \x1b[2J\n    return two;\n}")
        .exits(1)
        .says("CE")
        .says("sol.c:2:12: error: ")
        .says(r"sol.c:2 | return one; // \u{1b}[2J");
    judge("sol.c", "").exits(1).says("sol.c: error: undefined reference to `main'");
    judge("sol.c", "#include <conio.h>").exits(1).says("conio.h: No such file");
    judge("sol.rs", "fn main() {\n    let one: u8 = \"\";\n}").exits(1).says("sol.rs:2:19: error[E0308]");
    judge("sol.py", "x = 1\nif x\n").exits(1).says("CE").says("sol.py:2: SyntaxError");
}

#[test]
fn python_2_is_named() {
    needs!("python3");
    judge("sol.py", "print 8, -1").exits(1).says("CE").says("looks like Python 2");
    judge("sol.py", "x = 1\nraw_input()")
        .exits(1)
        .says("RTE")
        .says("sol.py:2 | raw_input()")
        .says("looks like Python 2");
}

#[test]
fn python_imports_neither_a_neighbour_nor_itself() {
    needs!("python3");
    let here = Sandbox::with_sample();
    here.write("queue.py", "raise SystemExit(3)")
        .write("heapq.py", format!("from queue import Queue\n{PYTHON}"));
    here.run(&format!("{ON_SAMPLE} heapq.py")).exits(0);
}

#[test]
#[ignore = "slow"]
fn rust_has_edition_2021_the_judges_flag_any_name_and_its_modules() {
    let here = Sandbox::with_sample();
    let source = r#"#[path = "../shared/answer.rs"] mod answer;
#[cfg(ONLINE_JUDGE)]
fn main() { println!("{} -{}", u8::try_from(answer::FIRST).unwrap(), include_bytes!("byte").len()); }"#;
    here.write("own/B. Robot.rs", source).write("own/byte", [0xff]);
    for (first, status) in [(8, 0), (9, 1)] {
        here.write("shared/answer.rs", format!("pub const FIRST: i32 = {first};"));
        here.run(&format!("{ON_SAMPLE} --no-sanitize 'own/B. Robot.rs'")).exits(status);
    }
}

#[test]
#[ignore = "javac is slow"]
fn java_that_cannot_start_is_no_verdict() {
    needs!("javac");
    // No address space holds a heap of that size.
    Sandbox::with_sample()
        .write("sol.java", JAVA)
        .run(&format!("{ON_SAMPLE} --memory-limit 4000000000 sol.java"))
        .exits(2)
        .says("Java cannot start: ");
}

#[test]
#[ignore = "javac is slow"]
fn java_needs_no_matching_names_and_has_a_deep_stack() {
    needs!("javac");
    let source = r#"package contest.b;
/*
public class Old {}
*/
class Helper { static int dive(int depth) { return depth == 0 ? 8 : dive(depth - 1); } }
public class Answer { static int second = -1; }
class Start { public static void main(String... words) { System.out.println(Helper.dive(200000) + " " + Answer.second); } }"#;
    judge("-my solution.java", source).exits(0);
    judge("sol.java", "class Sol {}").exits(1).says("CE").says("no class has `public static void main");
    judge("sol.java", JAVA.replace("System.out.println", "\nprint"))
        .exits(1)
        .says("sol.java:2: error: cannot find symbol: method print");
}

#[test]
#[ignore = "javac is slow"]
fn java_is_charged_for_what_it_keeps_and_not_for_garbage() {
    needs!("javac");
    let churning = |kept: u32| {
        let churn = format!(
            "int[][] all = new int[{kept}][]; for (int i = 0; i < 3000; i++) all[i % {kept}] = new int[25000];"
        );
        let source = JAVA.replace("System.out", &format!("{churn} System.out"));
        Sandbox::with_sample()
            .write("sol.java", source)
            .run(&format!("{ON_SAMPLE} --memory-limit 64 sol.java"))
    };
    churning(300).exits(0);
    churning(3000).exits(1).says("MLE");
}

fn encodings(source: &str, comment: &str) -> [Vec<u8>; 3] {
    let legacy =
        [comment.as_bytes(), b" coding: gbk \xb9\xe3\xcb\xd1 caf\xe9\r\n", source.as_bytes()].concat();
    let marked = format!("\u{feff}{source}");
    [legacy, marked.encode_utf16().flat_map(u16::to_le_bytes).collect(), marked.into_bytes()]
}

#[test]
fn a_legacy_code_page_or_a_byte_order_mark_does_no_harm() {
    needs!("gcc", "python3");
    for (name, source, comment) in [("sol.c", C, "//"), ("sol.py", PYTHON, "#")] {
        for bytes in encodings(source, comment) {
            judge(name, bytes).exits(0);
        }
    }
}

#[test]
#[ignore = "javac is slow"]
fn nor_does_it_in_java_or_rust() {
    needs!("javac");
    for (name, source) in [("sol.java", JAVA), ("sol.rs", RUST)] {
        for bytes in encodings(source, "//") {
            judge(name, bytes).exits(0);
        }
    }
}
