//! The types that say which rules of a puzzle applied to a move, and whether the game is then won, lost or still
//! going. Every rule has the name that the manual gives it, so that traces and reports can cite it.

use crate::base::Cell;

/// A rule of a puzzle, known by the name that the manual gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    pub name: &'static str,
    /// What a trace says when the rule fires; `{who}` and `{at}` are filled in.
    pub phrase: &'static str,
}

/// A puzzle's rules, in the manual's order.
pub struct Rulebook {
    pub all: &'static [Rule],
    /// The rules that say what to print for a solvable and for an unsolvable board.
    pub solvable: Rule,
    pub unsolvable: Rule,
}

impl Rulebook {
    pub fn of_answer(&self, is_solvable: bool) -> Rule {
        if is_solvable { self.solvable } else { self.unsolvable }
    }
}

/// Declares a puzzle's rules as constants, and `ALL` as their list.
macro_rules! rules {
    ($($constant:ident $name:literal $phrase:literal,)*) => {
        use crate::model::Rule;
        $(pub const $constant: Rule = Rule { name: $name, phrase: $phrase };)*
        pub const ALL: &[Rule] = &[$($constant),*];
    };
}
pub(crate) use rules;

/// A record that a rule applied, with the values that fill in the rule's phrase.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Event {
    pub rule: Rule,
    pub who: &'static str,
    pub at: Cell,
}

impl Event {
    pub fn sentence(&self) -> String {
        self.rule.phrase.replace("{who}", self.who).replace("{at}", &self.at.to_string())
    }
}

/// How the game stands after a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// The game goes on.
    Playing,
    /// The squirrel has the nut, or the robot is on the target.
    Won,
    /// The squirrel or the nut has been eaten.
    Lost,
    /// The move cannot be made, and the position is as before.
    Illegal,
}

impl Status {
    /// `playing`, `won`, `lost` or `illegal`, as in a step or a case file.
    pub fn name(self) -> &'static str {
        ["playing", "won", "lost", "illegal"][self as usize]
    }
}
