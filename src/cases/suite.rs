//! Assembles the fixed cases, which are the same for every seed: the sample, small boards for each rule and each
//! known bug, boards at the statement's limits, and more. `judge` sends them to a solver, and `export` writes
//! them as test data.

use super::generator::{Generator, MIXED};
use super::witness::Witness;
use super::{Case, TestFile};
use crate::cases::case_file::{examples, samples};
use crate::model::{Class, Puzzle, labelled, mirrors};
use crate::solve::Search;
use std::collections::HashSet;

/// On a search with more positions than this, a right solver in a slow language may exceed the default time or
/// memory limit.
pub const LARGE_SEARCH: usize = 20_000;

/// Hard cases whose names have this prefix are small boards with long answers, on which any misreading is quick
/// to simulate.
const LONG_AND_SMALL: &str = "moves-";

/// A near tie with no more positions than this is sent early, as it costs even a slow solver little.
const SMALL_TIE: usize = 200;

/// The number of cases in the longest file. It overflows an array of 1,000 or 1,024 entries, and a counter of one byte.
const MANY_CASES: usize = 1100;

pub struct Suite<P> {
    pub samples: TestFile<P>,
    /// Small cases that between them catch every misreading, simplest board first.
    pub probes: Vec<Case<P>>,
    /// Near ties, which are boards where a longer plan looks almost as good as the shortest. Between them they
    /// defeat the plausible wrong searches. The simplest board comes first.
    pub ties: Vec<Case<P>>,
    /// The probes, the ties and everything else that is quick to solve. The files that reveal most for their cost
    /// come first.
    pub quick: Vec<TestFile<P>>,
    /// The large searches by name, smallest first.
    pub large: Vec<(String, P)>,
}

impl<P: Puzzle> Suite<P> {
    pub fn new(class: Class) -> Suite<P> {
        let search = &mut Search::new();
        let mut case = |board| Case::new(board, search, class, LARGE_SEARCH);
        let samples =
            TestFile { name: "sample".into(), cases: samples().into_iter().filter_map(&mut case).collect() };
        let (mut singles, mut pairs) = (Vec::new(), Vec::new());
        for example in examples::<P>() {
            singles.extend(
                case(example.board).map(|case| case.made_for(example.rules.iter().map(String::as_str))),
            );
        }
        for witness in Witness::<P>::all() {
            let list = if witness.is_for_a_pair() { &mut pairs } else { &mut singles };
            list.extend(case(witness.board.clone()).map(|case| case.made_for(witness.rules())));
        }
        let mut probes = Vec::new();
        for original in singles {
            let mirrors =
                mirrors(&original.board).into_iter().map(|board| Case { board, ..original.clone() });
            probes.extend([original.clone()].into_iter().chain(mirrors));
        }
        let mut seen = HashSet::new();
        probes.retain(|case| seen.insert((case.board.clone(), case.made_for)));
        probes.sort_by_key(|case| case.board.weight());
        let mut quick = by_rule(&probes);
        let mut ties = Vec::from_iter(labelled(P::TEXTS.ties).filter_map(|(_, board)| case(board)));
        ties.sort_by_key(|case| case.board.weight());
        let (small_ties, larger_ties) = ties.iter().cloned().partition(|case| case.positions <= SMALL_TIE);
        quick.extend(TestFile::split("near-ties", small_ties));
        quick.extend(TestFile::split("pairs-of-rules", pairs));
        let (mut hard, mut large) = (Vec::new(), Vec::new());
        let mut case = |board| Case::shipped(board, search, class, LARGE_SEARCH);
        for (name, board) in P::hard_cases() {
            let small = case(board.clone());
            probes.extend(small.clone().filter(|_| name.starts_with(LONG_AND_SMALL)));
            match small {
                Some(small) => hard
                    .extend([Some(small), mirrors(&board).pop().and_then(&mut case)].into_iter().flatten()),
                None => large.push((name, board)),
            }
        }
        probes.sort_by_key(|case| case.board.weight());
        quick.extend(sequences(&probes, &hard, search, class));
        quick.extend(TestFile::split("limits-and-long-answers", hard));
        quick.extend(TestFile::split("larger-near-ties", larger_ties));
        quick.extend(random(search, class));
        Suite { samples, probes, ties, quick, large }
    }

    /// A few hundred small cases, spread over all the quick files.
    pub fn assorted(&self) -> Vec<Case<P>> {
        let small = self.quick.iter().flat_map(|file| &file.cases).filter(|case| case.positions <= 400);
        let small = Vec::from_iter(
            indexmap::IndexMap::<_, _>::from_iter(small.map(|it| (&it.board, it))).into_values(),
        );
        small.iter().step_by(small.len() / 400 + 1).map(|&case| case.clone()).collect()
    }
}

/// Each case goes in the file of the first rule that it was made for.
fn by_rule<P: Puzzle>(cases: &[Case<P>]) -> Vec<TestFile<P>> {
    let files = (0..=P::RULES.all.len()).flat_map(|index| {
        let belongs = |case: &&Case<P>| case.made_for.indexes().next().unwrap_or(P::RULES.all.len()) == index;
        let name = P::RULES.all.get(index).map_or("slips".into(), |rule| format!("rule-{}", rule.name));
        TestFile::split(&name, cases.iter().filter(belongs).cloned().collect())
    });
    files.collect()
}

/// Input files that test how a solver handles a sequence of cases, by their order or their number.
fn sequences<P: Puzzle>(
    light: &[Case<P>],
    heavy: &[Case<P>],
    search: &mut Search<P>,
    class: Class,
) -> Vec<TestFile<P>> {
    let spread = |cases: &'_ [Case<P>]| {
        cases.iter().step_by(cases.len().div_ceil(7).max(1)).cloned().collect::<Vec<_>>()
    };
    let twice = spread(light).into_iter().flat_map(|case| [case.clone(), case]).collect();
    let alternating = spread(heavy).into_iter().zip(spread(light)).flat_map(<[_; 2]>::from).collect();
    let mut files = vec![
        TestFile { name: "one-case".into(), cases: light[..1].into() },
        TestFile { name: "most-cases".into(), cases: drawn("tiny", MANY_CASES, search, class) },
    ];
    // A solver may mark visited positions with the case's number, to avoid clearing its table. If that number is
    // kept in a byte, it wraps round, and a mark from a much earlier case looks fresh.
    for (lag, marked) in [256, 255, 128, 127]
        .into_iter()
        .filter(|_| P::FORMAT.most_cases.is_none())
        .zip(light.iter().rev().step_by(3))
    {
        let mut cases = vec![light[0].clone(); lag + 1];
        (cases[0], cases[lag]) = (marked.clone(), marked.clone());
        files.push(TestFile { name: format!("same-case-{lag}-later"), cases });
    }
    files.extend(TestFile::split("same-case-twice", twice));
    files.extend(TestFile::split("large-then-small", alternating));
    files
}

/// A file from each profile.
fn random<P: Puzzle>(search: &mut Search<P>, class: Class) -> Vec<TestFile<P>> {
    let profiles = P::PROFILES.iter().filter(|profile| profile.class <= class).map(|profile| profile.name);
    let files = |profile| TestFile::split(&format!("random-{profile}"), drawn(profile, 40, search, class));
    profiles.filter(|&name| name != "tiny").chain([MIXED]).flat_map(files).collect()
}

/// As many cases as the statement allows in a file, or `count` if it sets no bound.
fn drawn<P: Puzzle>(profile: &str, count: usize, search: &mut Search<P>, class: Class) -> Vec<Case<P>> {
    Generator::new(0, class, profile).cases(search).take(P::FORMAT.most_cases.unwrap_or(count)).collect()
}

/// An input file with one large search. `turn` chooses between the board and its mirror images, which a solver's
/// hash table or queue may handle differently.
pub fn large_file<P: Puzzle>(name: &str, board: &P, turn: usize, search: &mut Search<P>) -> TestFile<P> {
    let mut images = [vec![board.clone()], mirrors(board)].concat();
    let case = Case::shipped(images.swap_remove(turn % images.len()), search, Class::Contest, usize::MAX);
    TestFile { name: name.into(), cases: vec![case.expect("shipped cases are contest-class")] }
}
