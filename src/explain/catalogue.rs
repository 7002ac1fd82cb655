//! The catalogue of known bugs, with code that predicts what a solver with each bug would print. A report names a bug
//! when that prediction matches the real solver's output.
//!
//! A bug is either a *misreading* of one puzzle's rules, or a *slip* in counting, reading or printing that can happen
//! in both puzzles. A bug may have several variants, called *flavours*, such as different texts for a label before each
//! answer.

use crate::cases::Case;
use crate::model::{Answer, Class, Puzzle, most_plausible, parse_answer, printed};
use serde::Serialize;

/// A known bug that explains the solver's answers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnosis {
    /// Its name in the catalogue, such as `pig-eats-one`.
    pub name: &'static str,
    /// The rule that it misreads. `None` for a bug that has nothing to do with any rule.
    pub rule: Option<&'static str>,
    /// The failure as a sentence.
    pub text: String,
    /// What in a program most often has this effect.
    pub cause: &'static str,
    /// Whether it is one of two bugs that explain the answers together, and neither alone.
    pub is_one_of_two: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Slip {
    OneTooFew,
    OneTooMany,
    FirstCaseOnly,
    LastCaseDropped,
    LastCaseTwice,
    BestCarriedOver,
    Labels,
    NoSeparator,
    GivesUp,
    WrapsAt256,
    NotMinusOne,
}

#[derive(Clone, Copy)]
enum Way<K> {
    Misread(K),
    Slip(Slip),
}

/// One word of the output that a solver with a known bug is predicted to print.
#[derive(Clone, Debug, PartialEq)]
pub enum Said {
    Word(String),
    /// The solver finds no solution within the `most` moves that the statement promises. It may then print nothing, or
    /// any word but a number from 1 to `most`.
    Anything {
        found: Answer,
        most: u32,
    },
    /// The solver prints something else where -1 is right: nothing, or any word but -1 or a number from 1 to `most`.
    NotMinusOne {
        most: u32,
    },
}

#[derive(Clone)]
pub struct KnownBug<P: Puzzle> {
    pub name: &'static str,
    pub rule: Option<&'static str>,
    /// The bug's effect, worded to follow "answers as if".
    pub text: &'static str,
    pub cause: &'static str,
    pub flavours: usize,
    way: Way<P::Kind>,
}

/// Each slip with its name, its effect and its usual cause.
#[rustfmt::skip]
const SLIPS: [(Slip, &str, &str, &str); 11] = [
    (Slip::OneTooFew, "one-too-few", "the winning move did not count", "printing the depth of the position before the win"),
    (Slip::OneTooMany, "one-too-many", "the start counted as a move", "a depth that starts at 1, or 1 added twice"),
    (Slip::FirstCaseOnly, "first-case-only", "a file held only one case", "no loop over the cases, or a return inside it"),
    (Slip::LastCaseDropped, "last-case-dropped", "the last case of a file were not there", "a loop that ends one case early"),
    (Slip::LastCaseTwice, "last-case-twice", "the last case of a file stood there twice", "testing for the end of the file before reading, not after"),
    (Slip::BestCarriedOver, "best-carried-over", "the best answer so far were never reset between cases", "a global minimum that is set only once"),
    (Slip::Labels, "case-labels", "each answer had to follow a label such as `Case 1:`", "a template from another problem"),
    (Slip::NoSeparator, "no-separators", "the answers needed nothing between them", "no line end after the answer"),
    (Slip::GivesUp, "gives-up-early", "no board needed as many moves as the statement allows", "a cap on the depth that is too low, or < for <="),
    (Slip::WrapsAt256, "answer-in-a-byte", "the answer were kept in one byte", "distances stored in a char"),
    (Slip::NotMinusOne, "not-minus-one", "something other than -1 stood for no solution", "printing the initial value when the search runs dry"),
];

/// The known bugs that an input of this `class` can expose.
pub fn known_bugs<P: Puzzle>(class: Class) -> Vec<KnownBug<P>> {
    let misreadings = P::MISREADINGS.iter().map(|it| KnownBug {
        name: it.name,
        rule: it.rule.map(|rule| rule.name),
        text: it.text,
        cause: it.cause,
        flavours: it.flavours,
        way: Way::Misread(it.kind),
    });
    let (most, fewest) = (P::FORMAT.most_moves, Some(P::RULES.solvable.name));
    let slips = SLIPS.into_iter().map(|(slip, name, text, cause)| {
        let (flavours, rule) = match slip {
            Slip::OneTooFew | Slip::OneTooMany => (1, fewest),
            Slip::Labels => (LABELS.len(), None),
            Slip::GivesUp => (most.map_or(0, |most| most as usize - 1), fewest),
            Slip::WrapsAt256 => (most.is_none().into(), None),
            Slip::NotMinusOne => {
                ((most.is_none() || class > Class::Contest).into(), Some(P::RULES.unsolvable.name))
            }
            _ => (1, None),
        };
        KnownBug { name, rule, text, cause, flavours, way: Way::Slip(slip) }
    });
    misreadings.chain(slips).filter(|bug| bug.flavours > 0).collect()
}

const LABELS: [&str; 4] = ["Case {}:", "Case #{}:", "case {}:", "#{}"];

impl<P: Puzzle> KnownBug<P> {
    pub fn diagnosis(&self) -> Diagnosis {
        let see = self.rule.map(|rule| format!(": see rule {rule}")).unwrap_or_default();
        let text = format!("answers as if {}{see}", self.text);
        Diagnosis { name: self.name, rule: self.rule, text, cause: self.cause, is_one_of_two: false }
    }

    /// Whether this bug makes the output for a case depend on the rest of the file.
    pub fn spans_cases(&self) -> bool {
        use Slip::*;
        !matches!(
            self.way,
            Way::Misread(_) | Way::Slip(OneTooFew | OneTooMany | GivesUp | WrapsAt256 | NotMinusOne)
        )
    }

    /// Whether this is a slip in counting, reading or printing, and not a misreading of the rules.
    pub fn is_slip(&self) -> bool {
        matches!(self.way, Way::Slip(_))
    }

    /// The misreading of the rules that this bug is. `None` for a slip.
    pub fn misreading(&self) -> Option<P::Kind> {
        match self.way {
            Way::Misread(kind) => Some(kind),
            Way::Slip(_) => None,
        }
    }

    /// What a solver with this bug prints for a file. `None` if its search is too large to simulate.
    #[cfg(any(feature = "cli", feature = "arbitrary", feature = "quickcheck"))]
    pub fn says(&self, flavour: usize, cases: &[Case<P>]) -> Option<Vec<Said>> {
        said_by(&[(self, flavour)], cases)
    }

    /// Whether a solver with this bug gets a file wrong. `None` if that is too costly to find out.
    #[cfg(any(feature = "cli", feature = "arbitrary", feature = "quickcheck"))]
    pub fn fails(&self, flavour: usize, cases: &[Case<P>]) -> Option<bool> {
        let words = self.says(flavour, cases)?;
        Some(!words.iter().map(Said::typical).eq(cases.iter().map(|case| printed(case.answer).to_string())))
    }
}

/// What a solver with all of these bugs, each in the given flavour, prints for a file. At most one may be a slip.
pub fn said_by<P: Puzzle>(bugs: &[(&KnownBug<P>, usize)], cases: &[Case<P>]) -> Option<Vec<Said>> {
    let (mut misreadings, mut slip, mut flavour) = (Vec::new(), None, 0);
    for &(bug, its_flavour) in bugs {
        match bug.way {
            Way::Misread(kind) => misreadings.push((kind, its_flavour)),
            Way::Slip(its_slip) => (slip, flavour) = (Some(its_slip), its_flavour),
        }
    }
    let (mut words, mut best) = (Vec::new(), None);
    for (number, case) in (1..).zip(cases) {
        let answer = match misreadings[..] {
            [] => case.answer,
            _ => case.board.misread(misreadings.iter().copied(), 200_000 + 4 * case.positions)?,
        };
        best = [best, answer].into_iter().flatten().min();
        if slip == Some(Slip::Labels) {
            let label = LABELS[flavour].replace("{}", &number.to_string());
            words.extend(label.split(' ').map(|word| Said::Word(word.into())));
        }
        words.push(match (slip, answer) {
            (Some(Slip::OneTooFew), Some(moves)) => Said::Word((i64::from(moves) - 1).to_string()),
            (Some(Slip::OneTooMany), Some(moves)) => Said::Word((moves + 1).to_string()),
            (Some(Slip::WrapsAt256), Some(moves)) => Said::Word((moves % 256).to_string()),
            (Some(Slip::GivesUp), Some(moves)) if moves as usize > flavour + 1 => said::<P>(None),
            (Some(Slip::BestCarriedOver), _) => said::<P>(best),
            (Some(Slip::NotMinusOne), None) => Said::NotMinusOne { most: most_plausible(&case.board) },
            _ if misreadings.is_empty() => Said::Word(printed(answer).to_string()),
            _ => said::<P>(answer),
        });
    }
    match slip {
        Some(Slip::FirstCaseOnly) => words.truncate(1),
        Some(Slip::LastCaseDropped) => _ = words.pop(),
        Some(Slip::LastCaseTwice) => words.extend(words.last().cloned()),
        Some(Slip::NoSeparator) => words = vec![Said::Word(words.iter().map(Said::typical).collect())],
        _ => {}
    }
    Some(words)
}

fn said<P: Puzzle>(found: Answer) -> Said {
    match P::FORMAT.most_moves {
        Some(most) if found.is_none_or(|moves| moves > most) => Said::Anything { found, most },
        _ => Said::Word(printed(found).to_string()),
    }
}

impl Said {
    /// One concrete word that fits this prediction, for when the bug is run as a solver.
    pub fn typical(&self) -> String {
        match self {
            Said::Word(word) => word.clone(),
            Said::Anything { found, .. } => printed(*found).to_string(),
            Said::NotMinusOne { .. } => "0".into(),
        }
    }
}

/// Whether `words` is an output that `predicted` allows.
pub fn matches(predicted: &[Said], words: &[String]) -> bool {
    let mut words = words.iter().peekable();
    let all_fit = predicted.iter().all(|said| match said {
        // A long word is cut short and ends in "..." when the output is read.
        Said::Word(word) => words.next().is_some_and(|seen| {
            seen == word
                || seen.strip_suffix("...").is_some_and(|start| word != start && word.starts_with(start))
        }),
        Said::Anything { most, .. } | Said::NotMinusOne { most } => {
            let is_a_count = |word: &str| {
                parse_answer(word.as_bytes()).flatten().is_some_and(|it| (1..=*most).contains(&it))
            };
            let word = words.next_if(|word| !is_a_count(word));
            matches!(said, Said::Anything { .. }) || word.is_none_or(|word| word != "-1")
        }
    });
    all_fit && words.next().is_none()
}
