//! Defines `Trial`, the input of the property checks with which gridjudge tests itself. A trial holds some boards, and
//! bytes that decide any further random choices. It can be made by quickcheck or from a fuzzer's bytes, and it prints
//! as text that can be read back to repeat a failure.

use crate::arbitrary_boards::drawn;
use crate::base::{Dice, joined};
use crate::model::{Class, Puzzle, input_file, parse};
use crate::puzzles::nut::Forest;
use crate::puzzles::robot::Maze;
use std::fmt;

#[derive(Clone, PartialEq, Eq)]
pub struct Trial<P> {
    pub boards: Vec<P>,
    pub choices: Vec<u8>,
}

impl<P: Puzzle> Trial<P> {
    fn draw_board(dice: &mut dyn Dice) -> P {
        let class = *dice.pick(&[Class::Contest, Class::Extended, Class::Unsettled]);
        drawn(dice, class)
    }

    /// Reads what `Debug` prints. `None` if the text is not a trial of this puzzle.
    pub fn from_text(text: &str) -> Option<Self> {
        let (header, input) = text.split_once("---")?;
        let mut words = header.split_whitespace().skip_while(|&word| word != "choices:").skip(1);
        let choices =
            words.try_fold(Vec::new(), |bytes, word| Some([bytes, vec![word.parse().ok()?]].concat()))?;
        Some(Trial { boards: parse(input).ok()?, choices })
    }
}

/// The text after the `---` line is an input file, ready to paste.
impl<P: Puzzle> fmt::Debug for Trial<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "puzzle: {}\nchoices: {}\n---\n{}",
            P::NAME,
            joined(&self.choices, " "),
            input_file(&self.boards)
        )
    }
}

/// A trial of either puzzle, for the targets that cover both.
pub enum EitherTrial {
    Nut(Trial<Forest>),
    Robot(Trial<Maze>),
}

impl fmt::Debug for EitherTrial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            EitherTrial::Nut(trial) => trial.fmt(f),
            EitherTrial::Robot(trial) => trial.fmt(f),
        }
    }
}

/// A trial on a board of any size, as the public `Arbitrary` makes it. The boards that a fuzzer makes for a plain
/// `Trial` are small.
pub struct Large(pub EitherTrial);

impl fmt::Debug for Large {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[cfg(feature = "arbitrary")]
mod from_bytes {
    use super::{Dice, EitherTrial, Large, Puzzle, Trial};
    use crate::properties::Small;
    use arbitrary::{Arbitrary, Result, Unstructured};

    const MOST_CHOICES: usize = 100;

    fn with_choices<P>(boards: Vec<P>, bytes: &mut Unstructured<'_>) -> Result<Trial<P>> {
        Ok(Trial { boards, choices: bytes.bytes(bytes.len().min(MOST_CHOICES))?.to_vec() })
    }

    impl<'a, P: Small> Arbitrary<'a> for Trial<P> {
        fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
            let count = match bytes.below(32) {
                30 => 2,
                31 => 3,
                _ => 1,
            };
            with_choices((0..count).map(|_| P::small(bytes)).collect(), bytes)
        }
    }

    impl<'a> Arbitrary<'a> for EitherTrial {
        fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
            Ok(if bytes.arbitrary()? {
                EitherTrial::Nut(bytes.arbitrary()?)
            } else {
                EitherTrial::Robot(bytes.arbitrary()?)
            })
        }
    }

    impl<'a> Arbitrary<'a> for Large {
        fn arbitrary(bytes: &mut Unstructured<'a>) -> Result<Self> {
            fn large<P: Puzzle>(bytes: &mut Unstructured<'_>) -> Result<Trial<P>> {
                with_choices(vec![Trial::draw_board(bytes)], bytes)
            }
            Ok(Large(if bytes.arbitrary()? {
                EitherTrial::Nut(large(bytes)?)
            } else {
                EitherTrial::Robot(large(bytes)?)
            }))
        }
    }
}

/// Half of the boards come from the generators' profiles, since uniform ones are nearly all trivial.
#[cfg(feature = "quickcheck")]
impl<P: Puzzle> quickcheck::Arbitrary for Trial<P> {
    fn arbitrary(source: &mut quickcheck::Gen) -> Self {
        let dice: &mut dyn Dice = &mut crate::base::Seeded::new(source.below(1 << 24) as u64, 0);
        let mut boards = Vec::from_iter((0..dice.between(1, 3)).map(|_| Trial::draw_board(dice)));
        boards.extend((0..2).filter_map(|_| (dice.pick(P::PROFILES).draw)(dice)));
        Trial { boards, choices: (0..dice.below(60)).map(|_| dice.below(256) as u8).collect() }
    }

    fn shrink(&self) -> Box<dyn Iterator<Item = Self>> {
        let mut smaller = Vec::new();
        for (index, board) in self.boards.iter().enumerate() {
            let with = |middle: &[P]| Trial {
                boards: [&self.boards[..index], middle, &self.boards[index + 1..]].concat(),
                choices: self.choices.clone(),
            };
            smaller.extend((self.boards.len() > 1).then(|| with(&[])));
            smaller.extend(board.smaller().take(200).map(|board| with(&[board])));
        }
        let boards = self.boards.clone();
        Box::new(
            smaller
                .into_iter()
                .chain(self.choices.shrink().map(move |choices| Trial { boards: boards.clone(), choices })),
        )
    }
}
