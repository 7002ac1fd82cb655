//! The parts of the puzzle trait that serve the testing of solvers.

use super::{Answer, Board};
use crate::class::Class;
use crate::dice::Dice;
use crate::rule::Rule;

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
}

impl<P> Profile<P> {
    pub const fn new(
        name: &'static str,
        about: &'static str,
        share: usize,
        draw: fn(&mut dyn Dice) -> Option<P>,
    ) -> Self {
        Profile { name, about, share, draw, climb: 0, class: Class::Contest }
    }

    pub const fn climbing(self, climb: usize) -> Self {
        Profile { climb, ..self }
    }

    pub const fn extended(self) -> Self {
        Profile { class: Class::Extended, ..self }
    }
}

/// Making boards. The caller solves them, and drops those of the wrong class.
pub trait Generate: Board {
    const PROFILES: &'static [Profile<Self>];
    /// The largest search that a generated board may need. Larger ones are among the hard cases.
    const GENERATED_POSITIONS: usize;

    /// Small boards that catch the misreadings, as [`labelled`](crate::input::labelled) reads them.
    const WITNESSES: &'static str;

    /// Contest-class boards at the limits, by name. The large searches come in order of size.
    fn hard_cases() -> Vec<(String, Self)>;
    /// A board of the size that `class` allows, with few choices between a fuzzer's byte and a cell.
    fn draw(dice: &mut dyn Dice, class: Class) -> Self;
    /// A board nearer to keeping the promise about the answer. Repeating this gets there.
    fn eased(&self) -> Self {
        self.clone()
    }
    /// Another board, one small change away. The dice must not run out.
    fn mutated(&self, dice: &mut dyn Dice) -> Self;
    /// The mirror images that have the same answer.
    fn mirrors(&self) -> Vec<Self>;
    /// The same puzzle in another place or orientation, so with the same answer.
    fn varied(&self, dice: &mut dyn Dice) -> Self;
}

/// Making boards smaller.
pub trait Shrink: Board {
    fn weight(&self) -> usize;
    /// Well-formed boards of lower weight.
    fn smaller(&self) -> impl Iterator<Item = Self>;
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
}

/// A list of misreadings, one to a line.
macro_rules! misreadings {
    ($($kind:expr, $flavours:literal, $name:literal, $rule:expr, $text:literal;)*) => {
        &[$(Misreading { kind: $kind, flavours: $flavours, name: $name, rule: $rule, text: $text }),*]
    };
}
pub(crate) use misreadings;

/// Deliberately wrong solvers.
pub trait Misread: Board {
    type Kind: Copy + Send + Sync + 'static;
    const MISREADINGS: &'static [Misreading<Self::Kind>];

    /// The answer under a misreading in one of its flavours. `None` past `most` positions.
    fn misread(&self, wrong: Option<(Self::Kind, usize)>, most: usize) -> Option<Answer>;
}

/// What makes a case hard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    /// The longest answer.
    Moves,
    /// The most positions in a plain breadth-first search.
    States,
}

/// Guessing at hard cases. The caller scores the guesses.
pub trait Hunt: Board {
    /// Memory kept from one guess to the next.
    type Notes: Default;
    /// The typical share of its score that a climb gives up in a step down.
    const SLACK: f64;
    /// Guesses without a new peak before a climb is given up.
    const PATIENCE: usize;

    fn first_guess(dice: &mut dyn Dice, goal: Goal) -> Option<Self>;
    fn next_guess(
        &self,
        notes: &mut Self::Notes,
        dice: &mut dyn Dice,
        goal: Goal,
        most_moves: Option<u32>,
    ) -> Option<Self>;
}
