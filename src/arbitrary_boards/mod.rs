//! Implements the `Arbitrary` traits of the crates `arbitrary` and `quickcheck` for forests and mazes, so that fuzzers
//! and property tests can generate valid boards. Each implementation is behind the feature of the same name.

use crate::base::Dice;
use crate::model::{Class, Puzzle, class_of};
use crate::puzzles::nut::Forest;
use crate::puzzles::robot::Maze;
use crate::solve::Search;

/// A board that may break the statement's promises, but is never unsettled.
///
/// A bare [`Forest`] or [`Maze`] is drawn within the promises. This one may have up to 8 animals and 47 open
/// cells, no solution, or 129 rows and columns.
///
/// ```
/// # #[cfg(feature = "arbitrary")] {
/// use arbitrary::{Arbitrary, Unstructured};
/// use gridjudge::{Extended, nut::Forest};
///
/// let Extended(forest) = Extended::<Forest>::arbitrary(&mut Unstructured::new(b"any bytes")).unwrap();
/// assert_eq!(forest.to_string().lines().count(), 6);
/// # }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Extended<P>(pub P);

/// The class of a board. A search is needed only if the statement promises something about the answer.
fn searched_class<P: Puzzle>(board: &P) -> Class {
    // The search for a plan sets up no large table, unlike the search for an answer, so it suits a fuzzer's many
    // short calls.
    let plan = P::FORMAT.most_moves.and_then(|_| Search::new().plan(board).ok()?);
    class_of(board, crate::model::length(plan.as_deref()))
}

/// A random board of `class`, or of a narrower class. A board that is too hard is made easier and never rejected,
/// so any bytes from a fuzzer give a board.
pub fn drawn<P: Puzzle>(dice: &mut dyn Dice, class: Class) -> P {
    let mut board = P::draw(dice, class);
    while class == Class::Contest && searched_class(&board) != class {
        board = board.eased();
    }
    board
}

#[cfg(feature = "arbitrary")]
impl Dice for arbitrary::Unstructured<'_> {
    fn below(&mut self, bound: usize) -> usize {
        self.int_in_range(0..=bound - 1).unwrap_or_default()
    }
}

#[cfg(feature = "quickcheck")]
impl Dice for quickcheck::Gen {
    fn below(&mut self, bound: usize) -> usize {
        // quickcheck favours 0, 1 and the largest number, which would skew every choice; `choose` does not.
        let bytes: [u8; 256] = std::array::from_fn(|byte| byte as u8);
        (0..3).fold(0, |number, _| number << 8 | self.choose(&bytes).map_or(0, |&byte| usize::from(byte)))
            % bound
    }
}

macro_rules! arbitrary_boards {
    ($($type:ty: $class:expr, $wrap:expr, $unwrap:pat => $board:expr;)*) => {$(
        #[cfg(feature = "arbitrary")]
        impl<'a> arbitrary::Arbitrary<'a> for $type {
            fn arbitrary(bytes: &mut arbitrary::Unstructured<'a>) -> arbitrary::Result<Self> {
                Ok($wrap(drawn(bytes, $class)))
            }
        }

        #[cfg(feature = "quickcheck")]
        impl quickcheck::Arbitrary for $type {
            fn arbitrary(source: &mut quickcheck::Gen) -> Self {
                $wrap(drawn(source, $class))
            }

            fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
                let $unwrap = self;
                let smaller: Vec<_> = crate::model::Material::smaller($board).collect();
                let fits = |board: &_| match $class {
                    Class::Contest => searched_class(board) == Class::Contest,
                    _ => !crate::model::Game::is_unsettled(board),
                };
                Box::new(smaller.into_iter().filter(fits).map($wrap))
            }
        }
    )*};
}

arbitrary_boards! {
    Forest: Class::Contest, std::convert::identity, board => board;
    Maze: Class::Contest, std::convert::identity, board => board;
    Extended<Forest>: Class::Extended, Extended, Extended(board) => board;
    Extended<Maze>: Class::Extended, Extended, Extended(board) => board;
}
