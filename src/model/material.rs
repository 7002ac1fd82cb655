//! Defines `Material`, the trait through which a puzzle supplies what is needed to test other people's solvers.
//! That includes random board generators, built-in hard boards and texts, ways to shrink a board, and a catalogue
//! of *misreadings*, which are plausible mistakes that gridjudge can simulate.

use super::class::Class;
use super::rule::{Rule, Status};
use super::{Answer, Game, Image, Played};
use crate::base::Dice;
use std::ops::RangeInclusive;

/// Supplies boards to send to a solver, and deliberately wrong solvers. The caller solves the boards, and drops
/// those of the wrong class.
pub trait Material: Game {
    const TEXTS: Texts;
    const PROFILES: &'static [Profile<Self>];
    /// The most positions that the search of a profile's board may have. Larger searches come only from
    /// [`Climbs`] and from the hard cases.
    const GENERATED_POSITIONS: usize;
    const CLIMBS: Climbs<Self>;
    const HUNT: Hunt<Self>;
    const IMAGES: &'static [Image<Self>];
    type Kind: Copy + Send + Sync + 'static;
    const MISREADINGS: &'static [Misreading<Self::Kind>];

    /// Named contest-class boards that reach the statement's limits. Those with large searches come in order of size.
    fn hard_cases() -> Vec<(String, Self)>;
    /// Single moves, each with its board and position. Together they show every rule in every direction, and at
    /// every border and corner.
    fn scenes() -> impl Iterator<Item = (Self, Self::Position, Self::Move)>;
    /// A random board of a size that `class` allows, for fuzzing. Each choice decides cells almost directly, so a
    /// small change to a fuzzer's bytes tends to be a small change to the board.
    fn draw(dice: &mut dyn Dice, class: Class) -> Self;
    /// An easier board. Repeated calls end at a board whose answer is within the statement's limits.
    fn eased(&self) -> Self {
        self.clone()
    }
    /// A different board that is one small random change away. This retries until it finds one, so `dice` must
    /// not be a fuzzer's bytes, which run out.
    fn mutated(&self, dice: &mut dyn Dice) -> Self;
    /// A measure of how complex the board is. Shrinking looks for a failing board of lower weight.
    fn weight(&self) -> usize;
    /// Well-formed boards of lower weight.
    fn smaller(&self) -> impl Iterator<Item = Self>;
    /// The answer of a solver that has all the misreadings in `wrong`, each given as its kind and its flavour.
    /// Where two of them decide the same thing, one prevails. `None` if the search exceeds `most` positions.
    fn misread(&self, wrong: impl IntoIterator<Item = (Self::Kind, usize)>, most: usize) -> Option<Answer>;
    /// Every result that one move may have under a misreading. The list is empty if the move loses, is refused or
    /// changes nothing. `None` for a misreading that changes no single move, such as one of counting or searching.
    fn misplay(
        &self,
        wrong: (Self::Kind, usize),
        position: &Self::Position,
        chosen: Self::Move,
    ) -> Option<Vec<Effect<Self::Position>>>;
}

/// Whether [`misplay`](Material::misplay) differs from the reference on this move.
pub fn misplays<P: Material>(
    board: &P,
    wrong: (P::Kind, usize),
    position: &P::Position,
    chosen: P::Move,
) -> Option<bool> {
    let right = Effect::of(position, board.play(position, chosen));
    Some(board.misplay(wrong, position, chosen)? != right.as_slice())
}

/// The result of a move that a search can use: a win, or a new position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect<Position> {
    Wins,
    Reaches(Position),
    /// Play goes on outside the grid.
    LeavesTheBoard,
}

impl<Position: PartialEq> Effect<Position> {
    /// `None` for a move from `before` that loses, is illegal or changes nothing.
    pub fn of(before: &Position, played: Played<Position>) -> Option<Self> {
        match played.status {
            Status::Won => Some(Effect::Wins),
            Status::Playing if played.position != *before => Some(Effect::Reaches(played.position)),
            _ => None,
        }
    }
}

/// The texts about a puzzle that are built in.
pub struct Texts {
    pub title: &'static str,
    pub rules_page: &'static str,
    /// The name and text of each file in `spec/cases/`.
    pub case_files: &'static [(&'static str, &'static str)],
    pub sample: &'static str,
    /// Small boards on which the misreadings give wrong answers, in the form that [`labelled`](super::labelled) reads.
    pub witnesses: &'static str,
    /// Near ties, which are boards on which a faulty search misses the shortest plan. They have the same form as
    /// `witnesses`, and the smallest search comes first.
    pub ties: &'static str,
    /// What the statement calls a move.
    pub move_name: &'static str,
    /// The words after "a shortest plan" that say at which end of the plan the [segment](super::Segment) lies.
    pub segment_place: &'static str,
    /// Begins a sentence about the board that is left when its segment is taken off.
    pub without_segment: &'static str,
    /// A line for each hard case that is slow to solve: its rows, the size of its search, and a shortest plan.
    pub solved: &'static str,
    pub package: Package,
}

impl Texts {
    /// Each rule's name and text, in the order of the puzzle's page.
    pub fn rules(&self) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
        let sections = self.rules_page.split("\n### `").skip(1);
        sections.filter_map(|section| section.split_once('`')).map(|(name, text)| (name, text.trim()))
    }
}

/// The texts of an ICPC problem package.
pub struct Package {
    pub source: &'static str,
    /// In LaTeX.
    pub statement: &'static str,
    /// The input validator. Both it and `solution` are C++ source code.
    pub validator: &'static str,
    pub solution: &'static str,
    /// Wrong solutions. Each has a name, a piece of the text of `solution`, and the text that replaces that piece.
    pub bugs: &'static [(&'static str, &'static str, &'static str)],
    /// The statement's bounds, for tools that ask whether the tests reach them.
    pub bounds: &'static [(Quantity, RangeInclusive<usize>)],
}

/// Something in an input that a statement bounds.
#[derive(Clone, Copy)]
pub enum Quantity {
    Cases,
    Rows,
    Columns,
    Animals,
    OpenCells,
    Moves,
}

/// A named generator of one kind of random board, which the user can choose with `--profile`.
pub struct Profile<P> {
    pub name: &'static str,
    pub about: &'static str,
    /// The profile's weight in the mix of all profiles.
    pub share: usize,
    /// Generates a board. On `None` the caller tries again.
    pub draw: fn(&mut dyn Dice) -> Option<P>,
    /// How many small changes to try on a generated board. Each is kept unless it shortens the answer.
    pub climb: usize,
    pub class: Class,
    /// Whether the profile's share of the mix falls as a campaign goes on, because it has few distinct boards.
    pub fades: bool,
}

impl<P> Profile<P> {
    pub const fn new(
        name: &'static str,
        about: &'static str,
        share: usize,
        draw: fn(&mut dyn Dice) -> Option<P>,
    ) -> Self {
        Profile { name, about, share, draw, climb: 0, class: Class::Contest, fades: false }
    }

    pub const fn climbing(self, climb: usize) -> Self {
        Profile { climb, ..self }
    }

    pub const fn extended(self) -> Self {
        Profile { class: Class::Extended, ..self }
    }

    pub const fn fading(self) -> Self {
        Profile { fades: true, ..self }
    }
}

/// A puzzle's settings for climbs. A climb makes a board harder by repeated small changes, and is how a long
/// campaign reaches large searches and long answers.
pub struct Climbs<P> {
    /// Generates a climb's first board, given the most positions that its search should have. On `None` the
    /// caller tries again.
    pub start: fn(&mut dyn Dice, usize) -> Option<P>,
    /// The most changes that one climb tries. It is 0 for a puzzle whose hard boards can be generated directly.
    pub steps: usize,
    pub per_file: usize,
}

/// A plausible way to get the puzzle wrong.
pub struct Misreading<K> {
    pub kind: K,
    /// The number of flavours, which are slightly different variants of the mistake, numbered from 0.
    pub flavours: usize,
    pub name: &'static str,
    /// The rule that is misread, or `None` for a programming slip that concerns no rule.
    pub rule: Option<Rule>,
    /// The words that follow "answers as if" in a report.
    pub text: &'static str,
    /// The mistake in a program that most often has this effect. It follows "The usual cause is" in a report.
    pub cause: &'static str,
}

/// Builds a list of misreadings from rows that give the fields of [`Misreading`] in order.
macro_rules! misreadings {
    ($($kind:expr, $flavours:literal, $name:literal, $rule:expr, $text:literal, $cause:literal;)*) => {
        &[$(Misreading { kind: $kind, flavours: $flavours, name: $name, rule: $rule, text: $text, cause: $cause }),*]
    };
}
pub(crate) use misreadings;

/// What makes a case hard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    /// The longest answer.
    Moves,
    /// The most positions in a plain breadth-first search.
    States,
}

/// A puzzle's settings for `hunt`, which searches for the hardest board by simulated annealing. The puzzle
/// proposes boards, called guesses, and the caller scores them.
pub struct Hunt<P> {
    /// The typical fraction of its score that the annealing may give up to accept a worse guess.
    pub slack: f64,
    /// The number of guesses without a new best score after which the annealing restarts.
    pub patience: usize,
    pub first_guess: fn(&mut dyn Dice, Goal) -> Option<P>,
    /// Makes a guesser, given the goal and the most moves that a guess may need.
    pub guesser: fn(Goal, Option<u32>) -> Guesser<P>,
}

/// Makes the next guess from the last one, and may keep notes between guesses.
pub type Guesser<P> = Box<dyn FnMut(&P, &mut dyn Dice) -> Option<P>>;
