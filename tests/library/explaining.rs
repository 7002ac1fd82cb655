//! Tests gridjudge's explanations of failures on randomly generated wrong solvers. No explanation may say
//! anything false, and a solver with one simple bug must get the kind of evidence that matches that bug.

use gridjudge::judge::{EvidenceKind, Explanation};
use gridjudge::properties::explaining::{
    Bug, FORESTS, MAZES, Says, When, explanations_are_true, truly_explained,
};
use gridjudge::properties::inside::{Dice, Seeded, Suite};
use gridjudge::{Puzzle, nut::Forest, robot::Maze};
use quickcheck::{Gen, QuickCheck};
use std::hash::{BuildHasher, RandomState};

fn nothing_false_is_said(trials: u64, seed: u64) {
    println!("to repeat this, set GRIDJUDGE_TEST_SEED={seed}");
    let property = |seed: u64| {
        let dice: &mut dyn Dice = &mut Seeded::new(seed, 0);
        explanations_are_true(&Vec::from_iter((0..40).map(|_| dice.below(256) as u8)));
    };
    QuickCheck::new().rng(Gen::from_size_and_seed(100, seed)).tests(trials).quickcheck(property as fn(u64));
}

#[test]
fn nothing_false_is_said_of_a_few_drawn_solvers() {
    nothing_false_is_said(10, 5010);
}

#[test]
#[ignore = "slow"]
fn nothing_false_is_said_of_many_drawn_solvers() {
    let given = std::env::var("GRIDJUDGE_TEST_SEED").ok().map(|seed| seed.parse().expect("a number"));
    nothing_false_is_said(40, given.unwrap_or_else(|| RandomState::new().hash_one(0)));
}

/// The first evidence as `kind` or `kind:measure`.
fn first_claim(known: &Explanation) -> Option<String> {
    known.evidence.first().map(|evidence| match evidence.kind {
        EvidenceKind::Limit { measure, .. } | EvidenceKind::Size { measure, .. } => {
            format!("{}:{measure}", evidence.kind.name())
        }
        ref kind => kind.name().into(),
    })
}

fn size<P: Puzzle>(name: &str, from: usize, is_exact: bool) -> (When<P>, String) {
    let scale = P::SCALES.iter().position(|scale| scale.name == name).unwrap();
    let (kind, to) = if is_exact { ("size", from) } else { ("limit", usize::MAX) };
    (When::Size(scale, from..=to), format!("{kind}:{name}"))
}

/// Gives the number of solvers that were caught, and the number of those that got evidence.
fn explain_family<P: Puzzle>(
    suite: &Suite<P>,
    mut family: Vec<(When<P>, String)>,
    dice: &mut dyn Dice,
) -> [usize; 2] {
    family.extend([
        (When::Place(0..=0), "first-case".into()),
        (When::Place(1..=usize::MAX), "earlier-case".into()),
        (When::Place(dice.between(3, 12)..=usize::MAX), "limit:cases".into()),
        (When::OneBoardIn(dice.between(10, 40) as u64), "search".into()),
    ]);
    let mut counts = [0, 0];
    for (when, cause) in family {
        let replies = [Says::Number(0), Says::Number(-1), Says::Number(999), Says::More(1)];
        let bug = Bug { when, says: *dice.pick(&replies) };
        let Some(known) = truly_explained(suite, vec![bug.clone()], None) else { continue };
        let claim = first_claim(&known);
        assert!(
            claim.as_ref().is_none_or(|claim| *claim == cause),
            "{bug:?} is {cause}: {:?}",
            known.evidence[0].text
        );
        counts = [counts[0] + 1, counts[1] + usize::from(claim.is_some())];
    }
    counts
}

/// Nine in ten solvers have to get some evidence, so that an explainer that says nothing does not pass.
fn single_bugs_get_their_own_kind(seeds: std::ops::Range<u64>) {
    let [mut caught, mut explained] = [0, 0];
    for seed in seeds {
        let dice: &mut dyn Dice = &mut Seeded::new(seed, 0);
        let mut mazes = vec![
            size::<Maze>("open-cells", dice.between(50, 3000), false),
            size("positions", dice.between(300, 8000), false),
            size("answer", dice.between(8, 400), false),
            size("answer", dice.between(4, 20), true),
        ];
        for side in ["rows", "columns"] {
            mazes.extend([size(side, dice.between(5, 100), false), size(side, dice.between(1, 9), true)]);
        }
        let forests = vec![
            size::<Forest>("answer", dice.between(6, 25), false),
            size("open-cells", dice.between(17, 32), false),
            size("animals", 5, false),
        ];
        for [more_caught, more_explained] in
            [explain_family(&MAZES, mazes, dice), explain_family(&FORESTS, forests, dice)]
        {
            (caught, explained) = (caught + more_caught, explained + more_explained);
        }
    }
    println!("{explained} of {caught} got evidence");
    assert!(caught >= 15 && 10 * explained >= 9 * caught);
}

#[test]
#[ignore = "slow"]
fn some_single_bugs_get_their_own_kind() {
    single_bugs_get_their_own_kind(0..1);
}

#[test]
#[ignore = "slow"]
fn many_single_bugs_get_their_own_kind() {
    single_bugs_get_their_own_kind(1..3);
}

#[test]
fn a_lossy_search_never_gets_a_limit_wherever_the_time_runs_out() {
    for runs in (1..120).step_by(7) {
        let bug = Bug::<Maze> { when: When::OneBoardIn(6), says: Says::More(2) };
        let claim = first_claim(&truly_explained(&MAZES, vec![bug], Some(runs)).unwrap());
        assert!(matches!(claim.as_deref(), None | Some("search" | "answers")), "{claim:?} after {runs} runs");
    }
}

#[test]
fn a_solver_that_is_seldom_right_by_chance_gets_no_evidence() {
    let by_chance = |times| Bug::<Maze> { when: When::Chance(times), says: Says::More(1) };
    for idle in 0..200 {
        // A bug that never shows still throws the solver's dice, so each of these solvers is right at other times.
        let bugs = [vec![by_chance(0); idle], vec![by_chance(19)]].concat();
        let known = truly_explained(&MAZES, bugs, None).unwrap();
        assert_eq!(first_claim(&known), None, "with {idle} idle bugs");
    }
}
