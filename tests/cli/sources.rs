//! Tests that `judge` builds and judges a source file in each supported language, as contest judges do. The modules
//! test the details, such as the build cache, compiler options and crashes.
//!
//! Most solvers here only print the sample's answers, and are sent only the sample.

mod builds;
mod caching;
mod checked;
mod crashes;
mod finding;
mod idioms;
mod languages;
mod options;

use crate::sandbox::{ON_SAMPLE, Ran, Sandbox, needs, solver_source};

const C: &str = "#include <stdio.h>\nint main(void) { puts(\"8 -1\"); return 0; }\n";
const PYTHON: &str = "print(8, -1)\n";
const JAVA: &str =
    "public class Main { public static void main(String[] words) { System.out.println(\"8 -1\"); } }\n";
const RUST: &str = "fn main() { println!(\"8 -1\"); }\n";

/// Judges the plain build of a file on the sample.
fn judge(name: &str, source: impl AsRef<[u8]>) -> Ran {
    Sandbox::with_sample().write(name, source).run(&format!("{ON_SAMPLE} --no-sanitize './{name}'"))
}

fn passes_and_explains(example: &str, right: &str, wrong: &str) {
    let (here, source) = (Sandbox::new(), solver_source(example));
    let name = format!("sol.{}", example.rsplit('.').next().unwrap());
    here.write(&name, &source)
        .run(&format!("gridjudge judge robot --count 15 --contest-limits {name}"))
        .exits(0);
    assert!(source.contains(right));
    here.write(&name, source.replace(right, wrong));
    here.run(&format!("gridjudge judge robot {name}")).exits(1).says("WA: ").says("see rule unreachable");
}

#[test]
#[ignore = "slow"]
fn c_is_passed_or_explained() {
    needs!("gcc");
    passes_and_explains("robot.c", "return -1", "return 0");
}

#[test]
#[ignore = "it runs two campaigns"]
fn cpp_is_passed_or_explained() {
    needs!("g++");
    passes_and_explains("robot.cpp", "return -1", "return 0");
}

#[test]
#[ignore = "it runs two campaigns"]
fn rust_is_passed_or_explained() {
    passes_and_explains("robot.rs", "unwrap_or(-1)", "unwrap_or(0)");
}

#[test]
#[ignore = "it runs two campaigns"]
fn java_is_passed_or_explained() {
    needs!("javac");
    passes_and_explains("Robot.java", "return -1", "return 0");
}

#[test]
#[ignore = "it runs two campaigns"]
fn python_is_passed_or_explained() {
    needs!("python3");
    passes_and_explains("robot.py", "print(-1)", "print(0)");
}

#[test]
#[ignore = "it runs two campaigns"]
fn go_is_passed_or_explained() {
    needs!("go");
    passes_and_explains("robot.go", "return -1", "return 0");
}

#[test]
#[ignore = "it runs two campaigns"]
fn javascript_is_passed_or_explained() {
    needs!("node");
    passes_and_explains("robot.js", "return -1", "return 0");
}
