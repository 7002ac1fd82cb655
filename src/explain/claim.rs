//! What can be said about a wrong solver, as data. Every number in a claim is counted from the log.

use super::catalogue::KnownBug;
use super::log::{Experiment, Reply};
use crate::cases::Case;
use crate::grading::Verdict;
use crate::model::{Puzzle, Segment};

pub enum Claim<P: Puzzle> {
    /// These one or two bugs of the catalogue, each in one flavour, give all of the solver's answers.
    Known(Vec<(KnownBug<P>, usize)>),
    /// The trouble is in reading or printing.
    Output(Shape),
    /// One board got these two replies, in two runs of the same file or else in two places.
    Varies { case: Case<P>, replies: [Reply; 2], in_the_same_file: bool },
    /// The board is wrong as the first case of a file, and right as a later one. The shares count cases.
    FirstCase { shown: Shown<P>, first: Share, later: Share },
    /// The case at this index of the failing file is right alone. `twice` is the verdict on a file of two copies of it.
    EarlierCase { file: Vec<Case<P>>, index: usize, twice: Option<Verdict> },
    /// Files fail from some number of cases on. The shares count files.
    ManyCases(Range),
    /// Boards fail only at some amounts of the scale with this index.
    Sized(usize, Range),
    /// Boards fail only where all of these facts hold.
    Condition { facts: Vec<P::Fact>, inside: Share, outside: Share },
    /// The board is wrong, and is right once its segment is taken off. `as_if` is a guess at how it is played.
    Step {
        shown: Shown<P>,
        segment: Segment<P, P::Fact>,
        rest: Option<Shown<P>>,
        trials: Option<Trials<P>>,
        as_if: Option<&'static str>,
    },
    /// The answer is lower than the rules allow. That one of these moves is to blame is a guess.
    Shortcut { shown: Shown<P>, suspects: Vec<Misplay<P>>, tally: Tally },
    /// The image with this index turns a board that fails into one that is right. So it does for `cured` of `tried` others.
    Place { wrong: Shown<P>, right: Shown<P>, image: usize, cured: usize, tried: usize },
    /// It never claims a way that is too short, and no single move is to blame.
    Search(Tally),
    /// Only the answers themselves can be told.
    Answers(Tally),
    /// What it needs for the failing file and for the hardest case, when it is let finish.
    Cost { here: Need, hardest: Option<Need> },
    /// So many runs were ended by the experiments' clock.
    Unanswered(usize),
}

impl<P: Puzzle> Claim<P> {
    /// The experiment that has to have been finished. `None` for what any run can show.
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

/// How many of some boards failed in the way that is being explained.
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

/// The sizes at which the solver fails. Nothing outside them does.
#[derive(Clone, Debug, PartialEq)]
pub struct Range {
    pub from: usize,
    /// `None` if the failures go on to the largest sizes that were tried.
    pub to: Option<usize>,
    pub inside: Share,
    /// How many were tried outside.
    pub outside: usize,
    /// The sizes at which something was right, and at which something failed, in order.
    pub right_at: Vec<usize>,
    pub wrong_at: Vec<usize>,
}

/// How the solver did on boards that each test one move: where that move has all of these facts, and elsewhere.
pub struct Trials<P: Puzzle> {
    pub facts: Vec<P::Fact>,
    pub inside: Share,
    pub outside: Share,
}

/// A move that would explain an answer, if it were played as a misreading has it.
pub struct Misplay<P: Puzzle> {
    /// The legal moves from the board's start up to it.
    pub lead: Vec<P::Move>,
    pub chosen: P::Move,
    /// Completes "as if".
    pub as_if: &'static str,
}

/// What the solver printed for the legal boards on which it finished.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tally {
    pub boards: usize,
    pub too_high: usize,
    pub too_low: usize,
    pub no_way: usize,
    pub invented: usize,
    pub no_answer: usize,
    /// The word that it printed for every wrong board, if that is always the same.
    pub always: Option<String>,
    /// What it adds to the right answer on every wrong board, if that is always the same.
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
    /// A plan was asked for, and it printed only numbers.
    NoMoves,
    /// This word stands where a move belongs.
    BadMove(String),
    /// The right answers have nothing between them.
    RunTogether,
    /// The right answers are there, and so is this word.
    StrayText(String),
    /// The right answers are among so many numbers. If `come_first`, the others all follow them.
    StrayNumbers {
        words: usize,
        come_first: bool,
    },
    /// It printed so many words, and no plain answer for the smallest boards either, of which `tried` were sent.
    NeverPlain {
        words: usize,
        stray: Option<String>,
        tried: usize,
    },
    /// It printed only so many answers, all right, and is right on each case alone.
    StopsEarly {
        words: usize,
    },
}

/// What a run used when it was given far more than the limits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Need {
    Finished { seconds: f64, memory: Option<u64>, is_right: bool },
    MoreTimeThan(f64),
    MoreMemoryThan(u64),
}
