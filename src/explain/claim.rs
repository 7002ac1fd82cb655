//! Defines the *claims* that a report can make about a failing solver, such as "it fails only on boards with 38 or more
//! columns". A claim is data and not yet a sentence, so that every number in it can be checked against the log of runs
//! before it is printed.

use super::catalogue::KnownBug;
use super::log::{Experiment, Reply};
use crate::cases::Case;
use crate::grading::Verdict;
use crate::model::{Puzzle, Segment};

pub enum Claim<P: Puzzle> {
    /// These one or two bugs of the catalogue, each in one flavour, give all of the solver's answers.
    Known(Vec<(KnownBug<P>, usize)>),
    /// The mistake is in reading the input or in printing the output.
    Output(Shape),
    /// One board got two different replies: in two runs of the same file, or else in different files or at different
    /// indexes in a file.
    Varies { case: Case<P>, replies: [Reply; 2], in_the_same_file: bool },
    /// The solver is wrong on the board as the first case of a file, and right on it as a later case. `first` and
    /// `later` count the failures among all first cases and all later ones.
    FirstCase { shown: Shown<P>, first: Share, later: Share },
    /// The solver is right on the case at `index` of the failing file when that case is sent alone. `twice` is the
    /// verdict on a file of two copies of the case.
    EarlierCase { file: Vec<Case<P>>, index: usize, twice: Option<Verdict> },
    /// The solver fails on files with at least some number of cases. The range counts files, not boards.
    ManyCases(Range),
    /// The solver fails only on boards in a range of sizes. The index into `P::SCALES` says which kind of size.
    Sized(usize, Range),
    /// The solver fails only on boards where all of these facts hold.
    Condition { facts: Vec<P::Fact>, inside: Share, outside: Share },
    /// The solver is wrong on a board, but right on `rest`, the board that is left once a *segment* (a few moves at one
    /// end of a shortest plan) is taken off. `as_if` is a guess at how the solver plays those moves.
    Step {
        shown: Shown<P>,
        segment: Segment<P, P::Fact>,
        rest: Option<Shown<P>>,
        trials: Option<Trials<P>>,
        as_if: Option<&'static str>,
    },
    /// The solver's answer is lower than the rules allow. That one of the suspect moves is to blame is a guess.
    Shortcut { shown: Shown<P>, suspects: Vec<Misplay<P>>, tally: Tally },
    /// The solver is right on a mirrored or shifted copy of a board that it fails. `image` is the index of that change
    /// in `P::IMAGES`. The same change also cures `cured` of `tried` other failures.
    Place { wrong: Shown<P>, right: Shown<P>, image: usize, cured: usize, tried: usize },
    /// The solver sometimes misses the shortest way, but never claims a shorter one, and no single move is to blame.
    Search(Tally),
    /// No cause was found, so the solver's answers are only counted.
    Answers(Tally),
    /// The time or memory that the solver needs for the failing file and for the hardest case, if allowed to finish.
    Cost { here: Need, hardest: Option<Need> },
    /// This many runs were stopped by the experiments' short time limit.
    Unanswered(usize),
}

impl<P: Puzzle> Claim<P> {
    /// The experiment that must have finished for this claim to be made. `None` if any run can show it.
    pub fn rests_on(&self) -> Option<Experiment> {
        match self {
            Claim::Varies { .. } | Claim::Unanswered(_) => None,
            Claim::Known(_) => Some(Experiment::Probes),
            Claim::Output(_) => Some(Experiment::Output),
            Claim::FirstCase { .. } => Some(Experiment::Repeats),
            Claim::EarlierCase { .. } | Claim::ManyCases(_) => Some(Experiment::Files),
            Claim::Condition { .. } | Claim::Answers(_) => Some(Experiment::Survey),
            Claim::Sized(..) => Some(Experiment::Sizes),
            Claim::Step { .. } | Claim::Shortcut { .. } | Claim::Search(_) => Some(Experiment::Moves),
            Claim::Place { .. } => Some(Experiment::Place),
            Claim::Cost { .. } => Some(Experiment::Cost),
        }
    }
}

/// A board, and the reply to a file of just that board.
#[derive(Clone)]
pub struct Shown<P> {
    pub case: Case<P>,
    pub reply: Reply,
}

/// How many out of a set of boards failed with the verdict that is being explained.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Share {
    pub failed: usize,
    pub all: usize,
}

impl FromIterator<bool> for Share {
    fn from_iter<T: IntoIterator<Item = bool>>(failures: T) -> Share {
        let add = |it: Share, fails| Share { failed: it.failed + usize::from(fails), all: it.all + 1 };
        failures.into_iter().fold(Share::default(), add)
    }
}

impl Share {
    pub fn rate(self) -> f64 {
        self.failed as f64 / self.all.max(1) as f64
    }
}

/// The range of sizes in which the solver fails. No failure was seen outside it.
#[derive(Clone, Debug, PartialEq)]
pub struct Range {
    pub from: usize,
    /// `None` if the failures go on to the largest sizes that were tried.
    pub to: Option<usize>,
    pub inside: Share,
    /// How many boards or files were tried outside the range.
    pub outside: usize,
    /// The sizes at which the solver was right at least once, and those at which it failed, both sorted.
    pub right_at: Vec<usize>,
    pub wrong_at: Vec<usize>,
}

/// How the solver did on boards that each test one move: `inside` where the move has all of `facts`, else `outside`.
pub struct Trials<P: Puzzle> {
    pub facts: Vec<P::Fact>,
    pub inside: Share,
    pub outside: Share,
}

/// A move that would explain a wrong answer, if the solver played it according to a misreading of the rules.
pub struct Misplay<P: Puzzle> {
    /// The legal moves from the board's start up to the suspect move.
    pub lead: Vec<P::Move>,
    pub chosen: P::Move,
    /// The misreading, worded to follow "as if".
    pub as_if: &'static str,
}

/// Counts of the solver's answers, by how they are wrong, over the legal boards on which it finished.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub boards: usize,
    pub too_high: usize,
    pub too_low: usize,
    pub no_way: usize,
    pub invented: usize,
    pub no_answer: usize,
    /// The word that the solver printed for every board that it got wrong, if that is always the same.
    pub always: Option<String>,
    /// The difference between each wrong answer and the right one, if that is always the same.
    pub off_by: Option<i64>,
    /// The largest number among the wrong answers.
    pub highest: Option<i64>,
    /// The size of the smallest search among the wrong boards.
    pub smallest_search: usize,
}

impl Tally {
    pub fn wrong(&self) -> usize {
        self.too_high + self.too_low + self.no_way + self.invented + self.no_answer
    }
}

/// What is wrong with the output for the failing file.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    NeverReads,
    /// Plans were asked for, and the solver printed only numbers.
    NoMoves,
    /// This word stands where a move belongs.
    BadMove(String),
    /// The right answers have nothing between them.
    RunTogether,
    /// The right answers are there, and so is this word.
    StrayText(String),
    /// The output has `words` numbers, among them the right answers. If `come_first`, the others all follow those.
    StrayNumbers {
        words: usize,
        come_first: bool,
    },
    /// The output has `words` words and no plain answer, and it had none for any of `tried` smallest boards either.
    NeverPlain {
        words: usize,
        stray: Option<String>,
        tried: usize,
    },
    /// The solver printed only the first `words` answers, all right, and is right on each case alone.
    StopsEarly {
        words: usize,
    },
}

/// What a run used when it was given far more than the time limit and the memory limit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Need {
    Finished { seconds: f64, memory: Option<u64>, is_right: bool },
    MoreTimeThan(f64),
    MoreMemoryThan(u64),
}
