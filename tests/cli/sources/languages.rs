//! Tests the special handling that each language needs before typical contest code builds and runs, such as trying
//! older C++ standards, recognising Python 2, and finding Java's main class.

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

#[test]
fn letters_of_a_code_page_keep_their_meaning_in_names_and_strings() {
    needs!("python3", "g++");
    let gbk = b"# coding=gbk\n\xb9\xe3, \xcb\xd1 = 8, -len('\xb9\xe3')\nprint(\xb9\xe3, \xcb\xd1)";
    let cyrillic =
        b"#!/bin/python\n# -*- coding: cp1251 -*-\n\xe0, \xe1 = 8, -('\xe0' < '\xe1')\nprint(\xe0, \xe1)";
    let dos = b"# coding: cp437\nprint(8, -('\x82' == '\\xe9'))";
    for source in [&gbk[..], cyrillic, dos] {
        judge("sol.py", source).exits(0);
    }
    judge("sol.cpp", b"#include <cstdio>\nchar word[3] = \"\xe4\xe0\"; int main() { puts(\"8 -1\"); }")
        .exits(0);
}

#[test]
#[cfg(target_arch = "x86_64")]
fn a_pragma_defines_its_macros() {
    needs!("gcc");
    let source = format!("#pragma GCC target(\"popcnt\")\n#ifndef __POPCNT__\n#error no target\n#endif\n{C}");
    judge("sol.c", source).exits(0);
}

#[test]
#[ignore = "slow"]
fn what_only_the_authors_machine_has_is_named_with_what_to_do() {
    needs!("python3", "g++", "node");
    let here = Sandbox::with_sample();
    here.write("helper.py", "").write("helper.js", "");
    for (name, source, verdict, advice) in [
        ("a.py", "import helper", "RTE", "-- python3 FILE"),
        ("a.js", "require('./helper')", "RTE", "-- node FILE"),
        ("a.cpp", "__int64 count;", "CE", "Write `long long`"),
        ("b.cpp", "#include <conio.h>", "CE", "Remove the `#include`"),
        ("a.rs", "use proconio::input; fn main() {}", "CE", "built without Cargo"),
    ] {
        here.write(name, source).run(&format!("{ON_SAMPLE} {name}")).exits(1).says(verdict).says(advice);
    }
}

#[test]
#[ignore = "javac is slow"]
fn one_array_may_take_nearly_all_of_javas_memory() {
    needs!("javac");
    for (mib, status) in [(46, 0), (60, 0), (70, 1)] {
        let array =
            format!("byte[] all = new byte[{mib} << 20]; java.util.Arrays.fill(all, (byte) 1); System.out");
        Sandbox::with_sample()
            .write("sol.java", JAVA.replace("System.out", &array))
            .run(&format!("{ON_SAMPLE} --memory-limit 64 sol.java"))
            .exits(status);
    }
}

#[test]
fn javascript_may_be_a_module_and_has_a_deep_stack_and_a_bounded_heap() {
    needs!("node");
    let deep = "const dive = depth => depth ? dive(depth - 1) + 0 : 8;\nconsole.log(dive(200000), -1);";
    judge("sol.js", format!("import fs from 'fs';\n{deep}")).exits(0);
    judge("sol.js", "let a;\nlet b = ;").exits(1).says("CE").says("sol.js:2 | let b = ;");
    Sandbox::with_sample()
        .write("sol.js", "for (const all = []; ; ) all.push(new Array(9999).fill(1.5));")
        .run(&format!("{ON_SAMPLE} --memory-limit 32 sol.js"))
        .exits(1)
        .says("MLE");
}

#[test]
#[ignore = "slow"]
fn go_takes_any_name_and_shows_its_compile_errors() {
    needs!("go");
    judge("a_test.go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(8, -1) }").exits(0);
    judge("a.go", "package main\nfunc main() {\nunused := 1 }").exits(1).says("CE").says("a.go:3 | unused");
    judge("a.go", "package other").exits(1).says("needs `package main`");
}

#[test]
#[ignore = "slow"]
fn pypy_fits_the_contests_memory_and_shows_its_crashes() {
    needs!("pypy3");
    let here = Sandbox::with_sample();
    let line = format!("PYTHON=pypy3 {ON_SAMPLE} --memory-limit 64 sol.py");
    here.write("sol.py", format!("import __pypy__\n{}", crate::sandbox::solver_source("robot.py")))
        .run(&line)
        .exits(0);
    here.write("sol.py", "import json\njson.loads('')").run(&line).exits(1).says("sol.py:2 | json.loads");
}
