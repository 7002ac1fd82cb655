//! The part of a puzzle that serves the testing of solvers.

use super::class::Class;
use super::rule::{Rule, Status};
use super::{Answer, Game, Image, Played};
use crate::base::Dice;
use std::ops::RangeInclusive;

/// Boards to send, and deliberately wrong solvers. The caller solves boards, and drops those of the wrong class.
pub trait Material: Game {
    const TEXTS: Texts;
    const PROFILES: &'static [Profile<Self>];
    /// The largest search that a profile's board may need. Larger ones come from climbs, or are hard cases.
    const GENERATED_POSITIONS: usize;
    const CLIMBS: Climbs<Self>;
    const HUNT: Hunt<Self>;
    const IMAGES: &'static [Image<Self>];
    type Kind: Copy + Send + Sync + 'static;
    const MISREADINGS: &'static [Misreading<Self::Kind>];

    /// Contest-class boards at the limits, by name. The large searches come in order of size.
    fn hard_cases() -> Vec<(String, Self)>;
    /// Single moves, each with its position, that between them show every rule in every direction and place.
    fn scenes() -> impl Iterator<Item = (Self, Self::Position, Self::Move)>;
    /// A board of the size that `class` allows, with few choices between a fuzzer's byte and a cell.
    fn draw(dice: &mut dyn Dice, class: Class) -> Self;
    /// A board nearer to keeping the promise about the answer. Repeating this gets there.
    fn eased(&self) -> Self {
        self.clone()
    }
    /// Another board, one small change away. The dice must not run out.
    fn mutated(&self, dice: &mut dyn Dice) -> Self;
    /// What shrinking lowers.
    fn weight(&self) -> usize;
    /// Well-formed boards of lower weight.
    fn smaller(&self) -> impl Iterator<Item = Self>;
    /// The answer under all these misreadings at once, each in one of its flavours. Where two decide the same
    /// thing, one prevails. `None` past `most` positions.
    fn misread(&self, wrong: impl IntoIterator<Item = (Self::Kind, usize)>, most: usize) -> Option<Answer>;
    /// All that one move may lead to under a misreading: nothing if it loses, is refused or changes nothing.
    /// `None` for a misreading that changes no single move, such as one of counting or searching.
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

/// What a search gains from a move.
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
    /// Small boards that catch the misreadings, as [`labelled`](super::labelled) reads them.
    pub witnesses: &'static str,
    /// Boards that defeat wrong searches, in the same form, smallest search first.
    pub ties: &'static str,
    /// What the statement calls a move.
    pub move_name: &'static str,
    /// Where a board's [segment](super::Segment) lies. Completes "a shortest plan".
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
    /// These two are C++.
    pub validator: &'static str,
    pub solution: &'static str,
    /// Wrong solutions: a name, a piece of the solution, and what takes its place.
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

/// A named way to draw boards.
pub struct Profile<P> {
    pub name: &'static str,
    pub about: &'static str,
    /// Its share of a mix of all profiles.
    pub share: usize,
    /// `None` asks for another try.
    pub draw: fn(&mut dyn Dice) -> Option<P>,
    /// Small changes to try afterwards, each kept unless it shortens the answer.
    pub climb: usize,
    pub class: Class,
    /// It has few boards, so its share of the mix falls as a campaign goes on.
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

/// How a long campaign gets to large searches and long answers.
pub struct Climbs<P> {
    /// Draws a first board, for a search of at most so many positions. `None` asks for another try.
    pub start: fn(&mut dyn Dice, usize) -> Option<P>,
    /// The most changes that one climb tries. None are needed where hard boards can simply be drawn.
    pub steps: usize,
    pub per_file: usize,
}

/// A plausible way to get the puzzle wrong.
pub struct Misreading<K> {
    pub kind: K,
    /// How many slightly different solvers it stands for.
    pub flavours: usize,
    pub name: &'static str,
    /// `None` for a slip that misreads no rule.
    pub rule: Option<Rule>,
    /// Completes "answers as if".
    pub text: &'static str,
    /// What most often does this in a program. Completes "The usual cause is".
    pub cause: &'static str,
}

/// A list of misreadings, with the fields in their order.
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

/// Guessing at hard cases. The caller scores the guesses.
pub struct Hunt<P> {
    /// The typical share of its score that a climb gives up in a step down.
    pub slack: f64,
    /// Guesses without a new peak before a climb is given up.
    pub patience: usize,
    pub first_guess: fn(&mut dyn Dice, Goal) -> Option<P>,
    /// Takes the goal, and the most moves that a guess may need.
    pub guesser: fn(Goal, Option<u32>) -> Guesser<P>,
}

/// Makes the next guess from the last one, and may keep notes between guesses.
pub type Guesser<P> = Box<dyn FnMut(&P, &mut dyn Dice) -> Option<P>>;
