//! The generators and the shrinker keep their class, and the shrinker keeps the failure.

use super::{Trial, small_budget};
use crate::answer::{length, printed};
use crate::cases::generator::{Generator, profiles};
use crate::cases::{Case, input_of};
use crate::class::{Class, class_of};
use crate::dice::Dice;
use crate::input::parse;
use crate::judge::bench::Bench;
use crate::judge::catalogue::Suspect;
use crate::judge::finding::Finding;
use crate::judge::shrink::Shrinker;
use crate::judge::solver::Function;
use crate::judge::{Judge, Verdict};
use crate::puzzle::Puzzle;
use crate::search::explore;
use crate::solve::Search;
use crate::verify::Verifier;
use std::time::Duration;

/// A wrong solver from the catalogue, as a function from an input file to an output file.
pub fn executable<P: Puzzle>(suspect: &Suspect<P>, flavour: usize) -> impl Fn(&str) -> String + Sync {
    let search = std::sync::Mutex::new(Search::new());
    move |input| {
        let case =
            |board| Case::new(board, &mut search.lock().expect("no panic"), Class::Extended, usize::MAX);
        let cases: Option<Vec<_>> =
            parse::<P>(input).expect("a well-formed input").into_iter().map(case).collect();
        let words = suspect.says(flavour, &cases.expect("no unsettled board")).expect("a small search");
        words.iter().map(|word| word.typical() + "\n").collect()
    }
}

/// By the reference, the case has its answer and is of `class`.
fn assert_sound<P: Puzzle>(Case { board, answer, .. }: &Case<P>, class: Class) {
    let found = explore(board, Default::default()).expect("the default budget is ample");
    assert_eq!(printed(length(found.plan.as_deref())), printed(*answer), "the answer is wrong{board:?}");
    assert!(class_of(board, *answer) <= class, "the board is not of class {class:?}{board:?}");
}

pub fn generators_keep_their_class<P: Puzzle>(trial: &Trial<P>) {
    let dice: &mut dyn Dice = &mut &trial.choices[..];
    let class = *dice.pick(&[Class::Contest, Class::Extended]);
    let (profile, seed, group) =
        (dice.pick(&profiles::<P>(class)).0, dice.below(1 << 16), dice.below(1 << 16));
    let cases: Vec<_> = Generator::<P>::new(seed as u64, class, profile)
        .group(&mut Search::new(), group as u64)
        .take(2)
        .collect();
    cases.iter().for_each(|case| assert_sound(case, class));
    let validation = Verifier::<P>::new().validate(input_of(&cases).as_bytes()).expect("no judge error");
    assert!(
        class > Class::Contest || validation.is_valid() && validation.warnings.is_empty(),
        "{validation:?}"
    );
}

pub fn shrinking_keeps_the_class_and_the_failure<P: Puzzle>(trial: &Trial<P>) {
    for board in trial.boards.iter().filter(|board| board.size().area() < 400) {
        for smaller in board.smaller().take(50) {
            assert!(smaller.weight() < board.weight(), "{board:?}is no heavier than{smaller:?}");
            assert_eq!(
                parse::<P>(crate::input_file(std::slice::from_ref(&smaller))).ok(),
                Some(vec![smaller])
            );
        }
    }
    let dice: &mut dyn Dice = &mut &trial.choices[..];
    let judge =
        Judge::<P> { shrink_time: Duration::from_millis(30), ..Judge::new().extended(dice.one_in(2)) };
    let suspects = crate::judge::catalogue::suspects::<P>(judge.class);
    let suspect = dice.pick(&suspects);
    let solver = Function(executable(suspect, dice.below(suspect.flavours)));
    let is_small =
        |board: &&P| board.size().area() < 400 && explore(*board, small_budget::<P>().share(8)).is_ok();
    let case = |board: &P| Case::new(board.clone(), &mut Search::new(), judge.class, usize::MAX);
    let cases: Vec<_> = trial.boards.iter().filter(is_small).filter_map(case).collect();
    let bench = Bench { judge: &judge, solver: &solver, watcher: &() };
    let verdict = |cases: &[Case<P>]| bench.run(cases, judge.limits).expect("no judge error");
    let Some(first) =
        (!cases.is_empty()).then(|| verdict(&cases)).filter(|first| first.verdict == Verdict::WrongAnswer)
    else {
        return;
    };

    let mut finding = Finding::new("a trial", &cases, first);
    Shrinker::new(bench, &[]).shrink(&mut finding).expect("no judge error");
    finding.cases.iter().for_each(|case| assert_sound(case, judge.class));
    assert_eq!(
        verdict(&finding.cases).verdict,
        Verdict::WrongAnswer,
        "{} is lost in {trial:?}",
        suspect.name
    );
    let weight = |cases: &[Case<P>]| cases.iter().map(|case| case.board.weight()).sum::<usize>();
    assert!(weight(&finding.cases) <= weight(&cases), "{trial:?}");
}
