//! Tests the cases that gridjudge sends to solvers, both generated and built in. They must be legal inputs, be
//! the same for the same seed, reach the statement's limits, and get harder as a campaign goes on.

use crate::fixed::suite;
use gridjudge::properties::inside::{Class, Game, Generator, MIXED, class_of, input_of, profiles};
use gridjudge::properties::{self, Trial};
use gridjudge::verify::Verifier;
use gridjudge::{Puzzle, Search, input_file, nut::Forest, robot::Maze};
use quickcheck::{Gen, QuickCheck};
use std::collections::{BTreeSet, HashSet};

crate::for_both!(
    every_profile_and_fixed_file_is_a_legal_input,
    a_seed_gives_the_same_bytes_everywhere,
    extended_cases_go_beyond_the_promises,
    late_files_are_legal_new_and_harder_within_their_bound,
    #[ignore = "slow"]
    generators_and_shrinker_keep_their_class,
    #[ignore = "slow"]
    thousands_of_generated_cases_certify,
    #[ignore = "slow"]
    the_large_searches_are_legal_and_come_smallest_first,
);

fn generated<P: Puzzle>(seed: u64, class: Class, profile: &str, count: usize) -> Vec<P> {
    Generator::<P>::new(seed, class, profile)
        .cases(&mut Search::new())
        .take(count)
        .map(|case| case.board)
        .collect()
}

fn every_profile_and_fixed_file_is_a_legal_input<P: Puzzle>() {
    let drawn = profiles::<P>(Class::Contest)
        .into_iter()
        .map(|(name, _)| input_file(&generated::<P>(5, Class::Contest, name, 15)));
    for file in drawn.chain(suite::<P>().quick.iter().map(|file| input_of(&file.cases))) {
        let validation = Verifier::<P>::new().validate(file.as_bytes()).unwrap();
        assert!(validation.is_valid() && validation.warnings.is_empty(), "{validation:?}\n{file}");
    }
}

fn a_seed_gives_the_same_bytes_everywhere<P: Puzzle>() {
    let file = |seed| input_file(&generated::<P>(seed, Class::Contest, MIXED, 8));
    insta::with_settings!({ snapshot_path => "../../snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(format!("{}-generated-seed-1", P::NAME), file(1));
    });
    assert_ne!(file(1), file(2));
}

fn late_files_are_legal_new_and_harder_within_their_bound<P: Puzzle>() {
    let (generator, search) = (Generator::<P>::new(3, Class::Contest, MIXED), &mut Search::new());
    let first = (0..).step_by(240).find(|&group| generator.cases_before(group) > 200_000).unwrap();
    let files =
        Vec::from_iter((first..first + 16).map(|group| Vec::from_iter(generator.group(search, group))));
    for (group, file) in (first..).zip(&files) {
        let before = generator.cases_before(group);
        assert_eq!(before + file.len() as u64, generator.cases_before(group + 1));
        let climbed = file.iter().filter(|case| case.is_from_a_climb);
        assert!(climbed.map(|case| case.positions as u64).sum::<u64>() <= before);
        // The last case from a climb is a mirror image, whose answer was copied without a search.
        if let Some(case) = file.iter().rfind(|case| case.is_from_a_climb) {
            assert_eq!(search.answer(&case.board), Ok(case.answer));
        }
        let validation = Verifier::<P>::new().validate(input_of(file).as_bytes()).unwrap();
        assert!(validation.is_valid(), "{validation:?}");
    }
    // A fresh search must make the same file without making the earlier ones, as another thread would.
    assert_eq!(
        input_of(&Vec::from_iter(generator.group(&mut Search::new(), first + 9))),
        input_of(&files[9])
    );
    let cases = files.concat();
    let distinct = HashSet::<&P>::from_iter(cases.iter().map(|case| &case.board));
    assert!(100 * distinct.len() >= 98 * cases.len(), "{} of {}", distinct.len(), cases.len());
    assert!(cases.iter().filter(|case| case.positions > 10_000).count() >= 16);
    let long = P::FORMAT.most_moves.map_or(500, |most| most * 2 / 3);
    assert!(cases.iter().filter(|case| case.answer > Some(long)).count() >= 5);
}

#[test]
fn tiny_mazes_fade_from_the_mix_but_not_from_their_own_profile() {
    let tiny = |profile, group: u64| {
        let (generator, search) = (Generator::<Maze>::new(1, Class::Contest, profile), &mut Search::new());
        let cases = (group..group + 15).flat_map(|group| Vec::from_iter(generator.group(search, group)));
        cases.filter(|case| case.board.size().rows.max(case.board.size().cols) <= 4).count()
    };
    let [early, late] = [0, 16_000].map(|group| tiny(MIXED, group));
    assert!(early > 3 * late, "{early}, and then {late}");
    assert_eq!(tiny("tiny", 16_000), 15 * 15);
}

fn extended_cases_go_beyond_the_promises<P: Puzzle>() {
    let classes = generated::<P>(1, Class::Extended, MIXED, 1000)
        .into_iter()
        .map(|board| class_of(&board, Search::new().answer(&board).unwrap()));
    assert_eq!(BTreeSet::from_iter(classes), [Class::Contest, Class::Extended].into());
}

fn generators_and_shrinker_keep_their_class<P: Puzzle>() {
    fn property<P: Puzzle>(trial: Trial<P>) {
        properties::generators_keep_their_class(&trial);
        properties::shrinking_keeps_the_class_and_the_failure(&trial);
    }
    QuickCheck::new()
        .rng(Gen::from_size_and_seed(100, 1))
        .tests(100)
        .min_tests_passed(100)
        .quickcheck(property::<P> as fn(Trial<P>));
}

fn thousands_of_generated_cases_certify<P: Puzzle>() {
    let (verifier, mut certificate) = (Verifier::<P>::new(), Vec::new());
    let input = input_file(&generated::<P>(7, Class::Extended, MIXED, 3000));
    verifier.certify(input.as_bytes(), &mut certificate).unwrap();
    let checked = verifier.check_certificate(input.as_bytes(), &certificate[..]).unwrap();
    assert_eq!((checked.answers.len(), checked.refutation), (3000, None));
}

fn the_large_searches_are_legal_and_come_smallest_first<P: Puzzle>() {
    let search = &mut Search::new();
    let size = |(name, board): &(String, P)| {
        gridjudge::properties::inside::large_file(name, board, 0, search).cases[0].positions
    };
    let sizes: Vec<usize> = suite::<P>().large.iter().map(size).collect();
    assert!(sizes.len() >= 4 && sizes.is_sorted(), "{sizes:?}");
}

#[test]
fn the_fixed_forests_have_every_answer_and_mix_and_the_limits_of_size() {
    let cases: Vec<_> = suite::<Forest>().quick.iter().flat_map(|file| &file.cases).collect();
    assert_eq!(BTreeSet::from_iter(cases.iter().filter_map(|case| case.answer)), (1..=30).collect());
    let census = |forest: &Forest| {
        [&['.', 'S', 'M', 'P'][..], &['M'], &['P']].map(|letters| forest.to_string().matches(letters).count())
    };
    let counts = BTreeSet::from_iter(cases.iter().map(|case| census(&case.board)));
    assert_eq!(BTreeSet::from_iter(counts.iter().map(|&[_, mice, pigs]| (mice, pigs))).len(), 15);
    assert!((0..=4).all(|pigs| counts.contains(&[32, 4 - pigs, pigs])));
}

#[test]
fn the_fixed_mazes_have_a_full_file_of_full_size() {
    let is_full = |file: String| file.starts_with("15\n") && file.matches("100 100\n").count() == 15;
    assert!(suite::<Maze>().quick.iter().any(|file| is_full(input_of(&file.cases))));
}

#[test]
#[ignore = "slow"]
fn the_shipped_solutions_are_those_of_the_fast_engine() {
    let shipped = include_str!("../../src/puzzles/nut/data/solved.txt");
    assert!(shipped == properties::solved_hard_cases::<gridjudge::nut::Forest>(), "write nut-solved again");
}
