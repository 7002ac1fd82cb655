//! Replays the committed fuzz corpus and the saved fuzz failures through the fuzz targets, so that `cargo test`
//! covers them without a fuzzer.

use arbitrary::{Arbitrary, Unstructured};
use gridjudge::properties::inside::explore;
use gridjudge::properties::{EitherTrial, Large, Small, Trial, targets};
use gridjudge::{nut::Forest, robot::Maze};
use std::fs;
use std::path::{Path, PathBuf};

fn files(folder: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("fuzz").join(folder)).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    assert!(!paths.is_empty(), "fuzz/{folder} is empty");
    paths.sort();
    paths
}

fn decoded<'a, T: Arbitrary<'a>>(bytes: &'a [u8]) -> T {
    T::arbitrary_take_rest(Unstructured::new(bytes)).unwrap()
}

macro_rules! corpus_tests {
    ($($target:ident $(: $borrow:tt)?),*) => {
        const TARGETS: &[&str] = &[$(stringify!($target)),*];
        $(
            #[test]
            fn $target() {
                for path in files(concat!("corpus/", stringify!($target))) {
                    println!("{}", path.display());
                    targets::$target($($borrow)? decoded(&fs::read(path).unwrap()));
                }
            }
        )*
    };
}

corpus_tests!(
    campaign_state, case_files, certificates: &, crashes, deep: &, explaining, input_bytes, layouts: &,
    nut_answers: &, nut_moves: &, outputs: &, prob_files, robot_answers: &, robot_moves: &, schemas, searches: &,
    shrinking: &, source_bytes
);

/// A quick target skips a board whose search is too large, so its runs would prove little if it skipped most boards.
#[test]
fn the_quick_targets_compare_most_of_their_corpus() {
    fn check<P: Small>(folder: &str) {
        let boards = |path| decoded::<Trial<P>>(&fs::read(path).unwrap()).boards;
        let boards: Vec<P> = files(folder).into_iter().flat_map(boards).collect();
        let compared = boards.iter().filter(|&board| explore(board, P::quick_budget()).is_ok()).count();
        assert!(compared > boards.len() * 3 / 4, "{compared} of {} in {folder}", boards.len());
    }
    check::<Forest>("corpus/nut_answers");
    check::<Maze>("corpus/robot_answers");
}

#[test]
fn kept_failures_pass_every_target_that_takes_them() {
    for path in files("regressions") {
        println!("{}", path.display());
        let bytes = fs::read(&path).unwrap();
        if path.extension().is_some_and(|extension| extension == "bytes") {
            [
                targets::input_bytes,
                targets::case_files,
                targets::campaign_state,
                targets::prob_files,
                targets::crashes,
            ]
            .iter()
            .for_each(|target| target(&bytes));
            continue;
        }
        let text = String::from_utf8(bytes).unwrap();
        let trial = Trial::from_text(&text)
            .map(EitherTrial::Nut)
            .or_else(|| Trial::from_text(&text).map(EitherTrial::Robot));
        let trial = trial.expect("a trial, as a fuzz target prints it");
        match &trial {
            EitherTrial::Nut(trial) => {
                [targets::nut_answers, targets::nut_moves].iter().for_each(|target| target(trial))
            }
            EitherTrial::Robot(trial) => {
                [targets::robot_answers, targets::robot_moves].iter().for_each(|target| target(trial))
            }
        }
        [targets::searches, targets::layouts, targets::outputs, targets::certificates, targets::shrinking]
            .iter()
            .for_each(|target| target(&trial));
        targets::deep(&Large(trial));
    }
}

#[test]
fn the_manual_and_the_fuzz_folder_have_the_same_targets() {
    let on_disk: Vec<_> = files("fuzz_targets")
        .iter()
        .map(|path| path.file_stem().unwrap().to_string_lossy().into_owned())
        .collect();
    let table = include_str!("../../spec/fuzzing.md")
        .split("| target |")
        .nth(1)
        .unwrap()
        .split("\n\n")
        .next()
        .unwrap();
    let mut in_manual: Vec<_> =
        table.lines().filter_map(|row| row.strip_prefix("| `")?.split('`').next()).collect();
    in_manual.sort();
    assert!(on_disk == TARGETS && in_manual == TARGETS, "{on_disk:?} {in_manual:?}");
}
