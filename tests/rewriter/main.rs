//! Tests the code that generates candidate edits for `judge --repair`. An edit that is switched on in a *schema* (one
//! program that holds many edits) must behave like the same edit made in the source. And no source, however damaged or
//! oddly encoded, may cause a panic.

mod proposals;

use gridjudge::properties::inside::{Dice, Seeded};
use gridjudge::properties::programs::random_program;
use gridjudge::properties::rewriter::{
    any_source_is_edited_without_harm, built_edits, can_build, schemas_answer_as_patches_do,
};

const MAZES: &str = include_str!("../../spec/samples/robot.in");
const SOLVERS: [(&str, &str); 5] = [
    ("C", include_str!("../solvers/robot.c")),
    ("C++", include_str!("../../src/puzzles/robot/data/solution.cpp")),
    ("Java", include_str!("../solvers/Robot.java")),
    ("Python", include_str!("../solvers/robot.py")),
    ("Rust", include_str!("../solvers/robot.rs")),
];

/// Whether a language can be built here. A test is skipped if it cannot, but never in CI.
fn is_installed(language: &str) -> bool {
    let is_there = can_build(language);
    assert!(is_there || std::env::var_os("CI").is_none(), "CI must be able to build {language}");
    is_there
}

/// Compares so many edits of a solver, and of each of some random programs.
fn compare(language: &str, programs: u64, edits: usize) {
    if !is_installed(language) {
        return;
    }
    let (_, solver) = SOLVERS.iter().find(|(name, _)| *name == language).unwrap();
    let seed = std::env::var("SEED").map_or(1, |seed| seed.parse().unwrap());
    let solver = solver.replace("class Robot", "class Main");
    let mut compared =
        schemas_answer_as_patches_do(language, &solver, MAZES, edits, &mut Seeded::new(seed, 0));
    for stream in 1..=programs {
        let dice = &mut Seeded::new(seed, stream);
        compared +=
            schemas_answer_as_patches_do(language, &random_program(language, dice), "7\n", edits, dice);
    }
    assert!(3 * compared > edits * (programs as usize + 1), "only {compared} edits were compared");
}

#[test]
#[ignore = "slow"]
fn schemas_in_c_answer_as_patches_do() {
    compare("C", 4, 8);
}

#[test]
#[ignore = "slow"]
fn schemas_in_cpp_answer_as_patches_do() {
    compare("C++", 1, 6);
}

#[test]
#[ignore = "slow"]
fn schemas_in_java_answer_as_patches_do() {
    compare("Java", 1, 3);
}

#[test]
#[ignore = "slow"]
fn schemas_in_python_answer_as_patches_do() {
    compare("Python", 3, 10);
}

#[test]
#[ignore = "slow"]
fn schemas_in_rust_answer_as_patches_do() {
    compare("Rust", 1, 5);
}

#[test]
#[ignore = "slow"]
fn one_build_shows_all_the_edits_that_change_the_type_of_a_value() {
    let source = "template <int N> struct Row { explicit Row(int) {} };\n\
        struct Table { Table(int, Row<4>) {} };\n\
        int main() { int rows = 7, columns = 9; Table table(rows + 1, Row<4>(columns + 1)); }\n";
    if is_installed("C++") {
        assert_eq!(built_edits("C++", source).0, 2);
    }
}

#[test]
#[ignore = "slow"]
fn an_edit_that_adds_a_variable_to_the_head_of_a_loop_is_built() {
    let source =
        "int size(void) { return 3; }\nint main(void) { for (int k = 0; k < size(); k++) size(); }\n";
    let frozen = source.replace("0; k < size()", "0, length = size(); k < length");
    if is_installed("C") {
        assert!(built_edits("C", source).1.contains(&frozen));
    }
}

#[test]
fn a_source_is_edited_without_harm_however_it_was_saved() {
    for (language, _) in SOLVERS {
        let source = random_program(language, &mut Seeded::new(2, 0));
        let comment = if language == "Python" { "# " } else { "// " };
        let utf16 = "\u{feff}".encode_utf16().chain(source.encode_utf16()).flat_map(u16::to_le_bytes);
        let forms = [
            source.replace('\n', "\r\n").into_bytes(),
            source.replace('\n', "\r").into_bytes(),
            format!("\u{feff}{}\x1a", source.trim_end()).into_bytes(),
            [comment.as_bytes(), b"\xb2\xe2\xca\xd4\r\n", source.as_bytes()].concat(),
            utf16.collect(),
        ];
        forms.iter().for_each(|bytes| any_source_is_edited_without_harm(language, bytes));
    }
}

#[test]
fn a_damaged_source_is_edited_without_harm() {
    for ((language, solver), stream) in SOLVERS.into_iter().zip(0..) {
        let dice = &mut Seeded::new(3, stream);
        for _ in 0..4 {
            let (mut bytes, start) = (solver.as_bytes().to_vec(), dice.below(solver.len() - 40));
            bytes.drain(start..start + dice.below(40));
            any_source_is_edited_without_harm(language, &bytes);
        }
    }
}
