//! Tests the code that generates candidate edits for `judge --repair`. An edit that is switched on in a *schema* (one
//! program that holds many edits) must behave like the same edit made in the source. And no source, however damaged or
//! oddly encoded, may cause a panic.

mod proposals;

use gridjudge::properties::inside::{Dice, Seeded};
use gridjudge::properties::programs::random_program;
use gridjudge::properties::rewriter::{
    any_source_is_edited_without_harm, builds_needed, can_build, schemas_answer_as_patches_do,
};

const MAZES: &str = include_str!("../../spec/samples/robot.in");
const SOLVERS: [(&str, &str); 5] = [
    ("C", include_str!("../solvers/robot.c")),
    ("C++", include_str!("../../src/puzzles/robot/data/solution.cpp")),
    ("Java", include_str!("../solvers/Robot.java")),
    ("Python", include_str!("../solvers/robot.py")),
    ("Rust", include_str!("../solvers/robot.rs")),
];

/// Compares so many edits of a solver, and of each of some random programs.
fn compare(language: &str, programs: u64, edits: usize) {
    if !can_build(language) {
        assert!(std::env::var_os("CI").is_none(), "CI must be able to build {language}");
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
    let source = "template <int N> struct Row { Row(int) {} };\n\
        struct Table { Table(int, Row<4>) {} };\n\
        int main() { int rows = 7, columns = 9; Table table(rows, Row<4>(columns)); }\n";
    assert!(!can_build("C++") || builds_needed("C++", source) == 2);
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
