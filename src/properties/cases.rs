//! Property checks for the case generators and the shrinker. Generated and shrunk cases must have the right
//! answer and stay within the class that was asked for, and a shrunk failure must still make the solver fail.

use super::{Trial, small_budget};
use crate::base::Dice;
use crate::cases::generator::{Generator, profiles};
use crate::cases::{Case, input_of};
use crate::explain::Failure;
use crate::explain::ask::{Asker, Halt};
use crate::explain::catalogue::KnownBug;
use crate::explain::shrink::shrink;
use crate::grading::{Function, Runner, Terms, Verdict};
use crate::model::{Class, Puzzle, class_of, length, parse, printed};
use crate::solve::Search;
use crate::solve::plain::explore;
use crate::verify::Verifier;
use std::time::Duration;

/// A wrong solver from the catalogue, as a function from an input file to an output file.
pub fn executable<P: Puzzle>(bug: &KnownBug<P>, flavour: usize) -> impl Fn(&str) -> String + Sync {
    let search = std::sync::Mutex::new(Search::new());
    move |input| {
        let case =
            |board| Case::new(board, &mut search.lock().expect("no panic"), Class::Extended, usize::MAX);
        let cases: Option<Vec<_>> =
            parse::<P>(input).expect("a well-formed input").into_iter().map(case).collect();
        let words = bug.says(flavour, &cases.expect("no unsettled board")).expect("a small search");
        words.iter().map(|word| word.typical() + "\n").collect()
    }
}

/// Asserts, with the reference engine, that the case has the right answer and is within `class`.
fn assert_sound<P: Puzzle>(Case { board, answer, .. }: &Case<P>, class: Class) {
    let found = explore(board, Default::default()).expect("the default budget is ample");
    assert_eq!(printed(length(found.plan.as_deref())), printed(*answer), "the answer is wrong{board:?}");
    assert!(class_of(board, *answer) <= class, "the board is not of class {class:?}{board:?}");
}

/// Only this many groups are tried, because later ones have searches that would take the reference too long.
const GROUPS: u64 = 256;

pub fn generators_keep_their_class<P: Puzzle>(trial: &Trial<P>) {
    let dice: &mut dyn Dice = &mut &trial.choices[..];
    let class = *dice.pick(&[Class::Contest, Class::Extended]);
    let (profile, seed, group) =
        (dice.pick(&profiles::<P>(class)).0, dice.below(1 << 16), dice.below(1 << 16));
    let cases: Vec<_> = Generator::<P>::new(seed as u64, class, profile)
        .group(&mut Search::new(), group as u64 % GROUPS)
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
                parse::<P>(crate::model::input_file(std::slice::from_ref(&smaller))).ok(),
                Some(vec![smaller])
            );
        }
    }
    let dice: &mut dyn Dice = &mut &trial.choices[..];
    let terms =
        Terms { class: if dice.one_in(2) { Class::Extended } else { Class::Contest }, ..Terms::default() };
    let known_bugs = crate::explain::catalogue::known_bugs::<P>(terms.class);
    let bug = dice.pick(&known_bugs);
    let solver = Function(executable(bug, dice.below(bug.flavours)));
    let is_small =
        |board: &&P| board.size().area() < 400 && explore(*board, small_budget::<P>().share(8)).is_ok();
    let case = |board: &P| Case::new(board.clone(), &mut Search::new(), terms.class, usize::MAX);
    let cases: Vec<_> = trial.boards.iter().filter(is_small).filter_map(case).collect();
    let runner = Runner { solver: &solver, terms: &terms };
    let verdict = |cases: &[Case<P>]| runner.run(cases, terms.limits).expect("no judge error");
    let Some(first) =
        (!cases.is_empty()).then(|| verdict(&cases)).filter(|first| first.verdict == Verdict::WrongAnswer)
    else {
        return;
    };

    let mut failure = Failure::new("a trial", &cases, first);
    let ended = shrink(&mut Asker::new(runner, &failure), &mut failure, &[], Duration::from_millis(30));
    assert!(!matches!(ended, Err(Halt::Stopped(_))), "a judge error");
    failure.cases.iter().for_each(|case| assert_sound(case, terms.class));
    assert_eq!(verdict(&failure.cases).verdict, Verdict::WrongAnswer, "{} is lost in {trial:?}", bug.name);
    let weight = |cases: &[Case<P>]| cases.iter().map(|case| case.board.weight()).sum::<usize>();
    assert!(weight(&failure.cases) <= weight(&cases), "{trial:?}");
}
