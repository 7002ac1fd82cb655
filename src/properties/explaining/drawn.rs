//! Builds random wrong solvers for testing gridjudge's explanations of failures. Each bug is a condition, such as
//! "the maze has 38 or more columns", and a wrong reply to give when it holds. The solver records every run, so
//! that an explanation can be checked against what really happened.

use crate::base::{Dice, Seeded};
use crate::cases::Case;
use crate::cases::suite::Suite;
use crate::grading::{Ending, Limits, Run, Solver, Stop};
use crate::model::{Class, Measure, Puzzle, parse, printed};
use crate::solve::Search;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;
use std::sync::Mutex;
use std::time::Duration;

/// The explainer's default time for shrinking and experiments together.
const DEFAULT_TIME: Duration = Duration::from_secs(8);

#[derive(Clone, Debug)]
pub struct Bug<P: Puzzle> {
    pub when: When<P>,
    pub says: Says,
}

#[derive(Clone, Debug)]
pub enum When<P: Puzzle> {
    /// The board's amount on the scale with this index is in this range.
    Size(usize, std::ops::RangeInclusive<usize>),
    Fact(P::Fact),
    /// The board's segment has this fact.
    Move(P::Fact),
    /// The case's index in its file is in this range.
    Place(std::ops::RangeInclusive<usize>),
    /// The bug shows on one in this many of the boards that need several moves, and always on the same boards.
    OneBoardIn(u64),
    /// The bug shows at random, this many times in 20.
    Chance(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Says {
    Number(i64),
    More(i64),
    /// A random number, chosen afresh each time.
    AnyNumber,
    Text,
    Nothing,
    Crash,
    /// The answer under the misreading with this index.
    Misread(usize),
}

impl<P: Puzzle> Bug<P> {
    pub fn draw(suite: &Suite<P>, dice: &mut dyn Dice) -> Self {
        let Case { board, answer, .. } = dice.pick(&suite.probes);
        let scale = dice.below(P::SCALES.len());
        let size = (1 + dice.below(64) * (1 + dice.below(4))) % P::SCALES[scale].most + 1;
        let facts = board.segment(&mut Search::<P>::new().scratch).map(|segment| segment.facts);
        let when = match (dice.below(12), board.facts(*answer), facts) {
            (0, ..) => When::Place(0..=0),
            (1, ..) => When::Place(dice.between(1, 12)..=usize::MAX),
            (2, ..) => When::Size(scale, size..=size + dice.below(3)),
            (3 | 4, ..) => When::Size(scale, size..=usize::MAX),
            (5 | 6, facts, _) if !facts.is_empty() => When::Fact(*dice.pick(&facts)),
            (7 | 8, _, Some(facts)) => When::Move(*dice.pick(&facts)),
            (9, ..) => When::Chance(*dice.pick(&[1, 10, 19, 20])),
            _ => When::OneBoardIn(dice.between(1, 40) as u64),
        };
        let plain = [0, -1, 99, 1, -7].map(Says::Number).into_iter().chain([1, -1, 2].map(Says::More));
        let others = [Says::AnyNumber, Says::Text, Says::Nothing, Says::Crash];
        let misread = [(); 2].map(|()| Says::Misread(dice.below(P::MISREADINGS.len())));
        Bug { when, says: *dice.pick(&Vec::from_iter(plain.chain(others).chain(misread))) }
    }
}

/// The cases of one run, and the words that were printed. `None` for a crash.
pub type Noted<P> = (Vec<Case<P>>, Option<Vec<String>>);

pub struct Drawn<P: Puzzle> {
    pub bugs: Vec<Bug<P>>,
    /// How far each run advances the solver's simulated clock.
    tick: Duration,
    state: Mutex<(Search<P>, Seeded, Vec<Noted<P>>)>,
}

impl<P: Puzzle> Drawn<P> {
    pub fn new(bugs: Vec<Bug<P>>, runs: Option<usize>) -> Self {
        let tick = runs.map_or(Duration::ZERO, |runs| DEFAULT_TIME / runs as u32);
        Drawn { bugs, tick, state: Mutex::new((Search::new(), Seeded::new(0, 9), Vec::new())) }
    }

    pub fn take_record(&self) -> Vec<Noted<P>> {
        std::mem::take(&mut self.state.lock().expect("no panic").2)
    }

    pub fn forget(&self) {
        self.take_record();
    }
}

impl<P: Puzzle> When<P> {
    fn holds(&self, index: usize, case: &Case<P>, search: &mut Search<P>, dice: &mut dyn Dice) -> bool {
        let Case { ref board, answer, positions, .. } = *case;
        match self {
            When::Size(scale, sizes) => {
                sizes.contains(&(P::SCALES[*scale].of)(board, Measure { answer, positions }))
            }
            When::Fact(fact) => board.facts(answer).contains(fact),
            When::Move(fact) => board.segment(&mut search.scratch).is_some_and(|it| it.facts.contains(fact)),
            When::Place(places) => places.contains(&index),
            When::OneBoardIn(count) => {
                answer > Some(1) && (FxBuildHasher.hash_one(board.to_string()) >> 8).is_multiple_of(*count)
            }
            When::Chance(times) => dice.below(20) < *times,
        }
    }
}

impl<P: Puzzle> Solver for Drawn<P> {
    fn run(&self, input: &str, _: Limits) -> Result<Run, Stop> {
        let (search, dice, record) = &mut *self.state.lock().expect("no panic");
        let case = |board| Case::new(board, search, Class::Extended, usize::MAX).expect("no unsettled board");
        let cases = Vec::from_iter(parse::<P>(input).expect("a well-formed input").into_iter().map(case));
        let mut words = Some(Vec::new());
        for (index, case) in cases.iter().enumerate() {
            let right = printed(case.answer);
            let bug = self.bugs.iter().find(|bug| bug.when.holds(index, case, search, dice));
            let word = match bug.map_or(Says::More(0), |bug| bug.says) {
                Says::Number(number) => number.to_string(),
                Says::More(more) => (right + more).to_string(),
                Says::AnyNumber => dice.below(12).to_string(),
                Says::Misread(entry) => case
                    .board
                    .misread([(P::MISREADINGS[entry].kind, 0)], 3000)
                    .map_or(right, printed)
                    .to_string(),
                Says::Text => "none".into(),
                Says::Nothing => continue,
                Says::Crash => {
                    words = None;
                    break;
                }
            };
            words.iter_mut().for_each(|words| words.push(word.clone()));
        }
        let ending = if words.is_some() { Ending::Finished } else { Ending::Crashed("crashed".into()) };
        let output = words.as_deref().unwrap_or_default().join("\n").into();
        record.push((cases, words));
        Ok(Run { ending, output, ..Run::default() })
    }

    fn clock(&self) -> Duration {
        self.tick * self.state.lock().expect("no panic").2.len() as u32
    }
}
