//! Loads the built-in *witnesses*: small boards on which a known misreading of the rules gives a wrong answer. They
//! take too long to find at run time, so `tests/tools/data.rs` finds them in advance and writes them to data files.

use super::Case;
use crate::model::{Misreading, Puzzle, labelled};

/// A small board on which each of some misreadings gives a wrong answer.
pub struct Witness<P: Puzzle> {
    pub board: P,
    /// The misreadings, each with the flavour that goes wrong on this board. A witness for a pair of rules has two.
    pub misreadings: Vec<(&'static Misreading<P::Kind>, usize)>,
}

impl<P: Puzzle> Witness<P> {
    pub fn all() -> Vec<Witness<P>> {
        let misreading = |word: &str| {
            let (name, flavour) = word.split_once('/')?;
            Some((P::MISREADINGS.iter().find(|known| known.name == name)?, flavour.parse().ok()?))
        };
        let witness = |(label, board): (&str, P)| Witness {
            board,
            misreadings: label
                .split(' ')
                .map(|word| misreading(word).expect("a misreading and its flavour"))
                .collect(),
        };
        labelled(P::TEXTS.witnesses).map(witness).collect()
    }

    pub fn is_for_a_pair(&self) -> bool {
        self.misreadings.len() > 1
    }

    pub fn rules(&self) -> impl Iterator<Item = &'static str> {
        self.misreadings.iter().filter_map(|(misreading, _)| Some(misreading.rule?.name))
    }

    /// Whether this witness's misreadings all go wrong on `case` too.
    pub fn is_matched_by(&self, case: &Case<P>) -> bool {
        self.misreadings.iter().all(|&(misreading, flavour)| {
            let said = case.board.misread(Some((misreading.kind, flavour)), P::GENERATED_POSITIONS);
            said.is_some_and(|said| said != case.answer)
        })
    }
}
