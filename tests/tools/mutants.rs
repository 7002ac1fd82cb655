//! A maintainer's tool that looks for wrong solvers which pass all the small fixed cases. It makes small edits to a
//! right solver in C or C++, and sends those that survive a great many generated boards:
//!
//!     cargo run --features __tools --example mutants -- nut SOLVER EDITS BOARDS FOLDER
//!
//! Each wrong one is written to the folder, with an input that it fails. `gridjudge judge nut FOLDER` then shows which
//! of them a default run passes.

use gridjudge::properties::inside::{Case, Class, Generator, MIXED, Suite, answers_of, input_of, positions};
use gridjudge::properties::mutants::{Mutant, mutants};
use gridjudge::{Puzzle, Search, nut::Forest, robot::Maze};
use rayon::prelude::*;
use std::collections::HashSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

/// Fixed files with up to this many positions are first tried in a shared, slow build. Edits that fail there need
/// no build of their own.
const TINY_FILE: usize = 600;
/// Generated boards are kept if their search has at most this many positions, so that there is time for very many.
const SMALL_SEARCH: usize = 150;
/// `judge` uses this seed only if it is asked to, so the boards are not those of a default run.
const SEED: u64 = 77;
const BOARDS_IN_A_FILE: usize = 20_000;
/// A file with a wrong answer is cut to this many cases, which is legal for both puzzles.
const CASES_KEPT: usize = 15;

/// An input file on disk.
struct Test<P> {
    path: PathBuf,
    cases: Vec<Case<P>>,
    answers: String,
}

impl<P: Puzzle> Test<P> {
    fn new(path: PathBuf, cases: &[Case<P>]) -> Test<P> {
        fs::write(&path, input_of(cases)).unwrap();
        Test { path, cases: cases.into(), answers: answers_of(cases) }
    }

    /// The index of the first case that a program gets wrong, or does not answer within five seconds.
    fn first_miss(&self, program: &Path) -> Option<usize> {
        let run =
            Command::new("timeout").arg("5").arg(program).stdin(File::open(&self.path).unwrap()).output();
        let printed = String::from_utf8_lossy(&run.unwrap().stdout).into_owned();
        let right =
            printed.lines().zip(self.answers.lines()).take_while(|(got, wanted)| got == wanted).count();
        (printed != self.answers).then_some(right.min(self.cases.len() - 1))
    }
}

fn small_boards<P: Puzzle>(count: usize) -> Vec<Case<P>> {
    let (generator, mut search) = (Generator::<P>::new(SEED, Class::Contest, MIXED), Search::new());
    let mut seen = HashSet::new();
    let cases = generator.cases(&mut search).filter(|case| case.positions <= SMALL_SEARCH);
    cases.filter(|case| seen.insert(case.board.clone())).take(count).collect()
}

/// Builds a mutant in a folder, and returns its program.
fn build(mutant: &Mutant, file_name: &Path, folder: &Path) -> Option<PathBuf> {
    fs::write(folder.join(file_name), &mutant.source).unwrap();
    let mut compiler = Command::new(if file_name.extension()? == "c" { "gcc" } else { "g++" });
    let built =
        compiler.args(["-O2", "-w", "-s", "-o", "program"]).arg(file_name).current_dir(folder).output();
    built.unwrap().status.success().then(|| folder.join("program"))
}

/// What became of a mutant that passed the tiny fixed files.
#[derive(PartialEq)]
enum Fate {
    /// It compiles to the same program as the solver or another mutant, or does not compile alone.
    Repeat,
    FailsAFixedCase,
    FailsAGeneratedCase,
    Survives,
}

fn study<P: Puzzle>(solver: &Path, edits: usize, boards: usize, out: &Path) {
    let (source, file_name) = (fs::read_to_string(solver).unwrap(), Path::new(solver.file_name().unwrap()));
    let (suite, scratch) = (Suite::<P>::new(Class::Contest), tempfile::tempdir().unwrap());
    let mut files = Vec::from_iter(suite.quick.iter().map(|file| &file.cases[..]));
    files.sort_by_key(|cases| positions(cases) + cases.len());
    let tiny = files.iter().copied().filter(|cases| positions(cases) + cases.len() <= TINY_FILE);
    let texts = [&suite.samples.cases[..]].into_iter().chain(tiny).map(|it| (input_of(it), answers_of(it)));
    let texts = Vec::from_iter(texts);
    let language = if solver.extension().is_some_and(|it| it == "c") { "C" } else { "C++" };
    let mut all = mutants(language, &source, edits, &texts);
    println!("{} mutants", all.len());
    all.retain(|mutant| mutant.files_passed > 0);
    println!("{} pass the sample", all.len());
    all.retain(|mutant| mutant.files_passed == texts.len());
    println!("{} pass the tiny fixed files", all.len());

    let generated = small_boards::<P>(boards);
    let files = files.into_iter().chain(generated.chunks(BOARDS_IN_A_FILE)).enumerate();
    let tests =
        Vec::from_iter(files.map(|(index, it)| Test::new(scratch.path().join(format!("{index}.in")), it)));
    let (fixed, generated) = tests.split_at(suite.quick.len());
    let original = Mutant { change: String::new(), source, files_passed: 0 };
    let original = build(&original, file_name, scratch.path()).expect("the solver compiles");
    assert!(tests.iter().all(|test| test.first_miss(&original).is_none()), "the solver itself is wrong");
    let programs = Mutex::new(HashSet::from([fs::read(original).unwrap()]));
    fs::create_dir_all(out).unwrap();

    let fate = |(number, mutant): (usize, &Mutant)| {
        let folder = tempfile::tempdir().unwrap();
        let is_new = |program: &PathBuf| programs.lock().unwrap().insert(fs::read(program).unwrap());
        let Some(program) = build(mutant, file_name, folder.path()).filter(is_new) else {
            return Fate::Repeat;
        };
        if fixed.iter().any(|test| test.first_miss(&program).is_some()) {
            return Fate::FailsAFixedCase;
        }
        // A mutant may fail only because a file is longer than the statement allows, so the failure is tried again.
        let legal_failure = |test: &Test<P>| {
            let miss = test.first_miss(&program)?;
            let cuts = [&test.cases[miss..=miss], &test.cases[(miss + 1).saturating_sub(CASES_KEPT)..=miss]];
            let fails = |cases: &&[Case<P>]| {
                Test::new(folder.path().join("in"), cases).first_miss(&program).is_some()
            };
            cuts.into_iter().find(fails).map(input_of)
        };
        let Some(input) = generated.iter().find_map(legal_failure) else { return Fate::Survives };
        let saved = out.join(format!("{number}-{}", file_name.display()));
        fs::write(saved.with_extension("in"), input).unwrap();
        fs::write(&saved, &mutant.source).unwrap();
        println!("{}: {}", saved.display(), mutant.change);
        Fate::FailsAGeneratedCase
    };
    let fates: Vec<Fate> = all.par_iter().enumerate().with_max_len(1).map(fate).collect();
    for (fate, words) in [
        (Fate::Repeat, "repeat another program"),
        (Fate::FailsAFixedCase, "fail another fixed case"),
        (Fate::FailsAGeneratedCase, "fail only a generated case"),
        (Fate::Survives, "fail nothing"),
    ] {
        println!("{} of those {words}", fates.iter().filter(|&it| *it == fate).count());
    }
}

fn main() {
    let arguments = Vec::from_iter(std::env::args().skip(1));
    let [puzzle, solver, edits, boards, out] = &arguments[..] else {
        panic!("the arguments are PUZZLE SOLVER EDITS BOARDS FOLDER")
    };
    let study = if puzzle == "nut" { study::<Forest> } else { study::<Maze> };
    study(Path::new(solver), edits.parse().unwrap(), boards.parse().unwrap(), Path::new(out));
}
