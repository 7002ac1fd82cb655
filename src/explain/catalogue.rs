//! Every wrong solver that can be named: a puzzle's misreadings, and the slips that both puzzles invite.

use super::Diagnosis;
use crate::cases::Case;
use crate::model::{Answer, Class, Puzzle, parse_answer, printed};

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

enum Way<K> {
    Misread(K),
    Slip(Slip),
}

/// One word of a wrong solver's output.
#[derive(Clone, Debug, PartialEq)]
pub enum Said {
    Word(String),
    /// The statement promises a solution, so a solver that finds none may print anything, or nothing.
    Anything {
        found: Answer,
    },
    /// Whatever a solver prints in the place of -1.
    NotMinusOne,
}

pub struct KnownBug<P: Puzzle> {
    pub name: &'static str,
    pub rule: Option<&'static str>,
    /// Completes "answers as if".
    pub text: &'static str,
    pub flavours: usize,
    way: Way<P::Kind>,
}

/// The known bugs that inputs of `class` can catch.
pub fn known_bugs<P: Puzzle>(class: Class) -> Vec<KnownBug<P>> {
    let slip =
        |slip, flavours, name, rule, text| KnownBug { name, rule, text, flavours, way: Way::Slip(slip) };
    let mut known_bugs: Vec<_> = (P::MISREADINGS.iter())
        .map(|it| KnownBug {
            name: it.name,
            rule: it.rule.map(|rule| rule.name),
            text: it.text,
            flavours: it.flavours,
            way: Way::Misread(it.kind),
        })
        .collect();
    let fewest = Some(P::RULES.solvable.name);
    known_bugs.extend([
        slip(Slip::OneTooFew, 1, "one-too-few", fewest, "the winning move did not count"),
        slip(Slip::OneTooMany, 1, "one-too-many", fewest, "the start counted as a move"),
        slip(Slip::FirstCaseOnly, 1, "first-case-only", None, "a file held only one case"),
        slip(Slip::LastCaseDropped, 1, "last-case-dropped", None, "the last case of a file were not there"),
        slip(Slip::LastCaseTwice, 1, "last-case-twice", None, "the last case of a file stood there twice"),
        slip(
            Slip::BestCarriedOver,
            1,
            "best-carried-over",
            None,
            "the best answer so far were never reset between cases",
        ),
        slip(
            Slip::Labels,
            LABELS.len(),
            "case-labels",
            None,
            "each answer had to follow a label such as `Case 1:`",
        ),
        slip(Slip::NoSeparator, 1, "no-separators", None, "the answers needed nothing between them"),
    ]);
    known_bugs.push(match P::FORMAT.most_moves {
        Some(most) => slip(
            Slip::GivesUp,
            most as usize - 1,
            "gives-up-early",
            fewest,
            "no board needed as many moves as the statement allows",
        ),
        None => slip(Slip::WrapsAt256, 1, "answer-in-a-byte", None, "the answer were kept in one byte"),
    });
    if P::FORMAT.most_moves.is_none() || class > Class::Contest {
        known_bugs.push(slip(
            Slip::NotMinusOne,
            1,
            "not-minus-one",
            Some(P::RULES.unsolvable.name),
            "something other than -1 stood for no solution",
        ));
    }
    known_bugs
}

const LABELS: [&str; 4] = ["Case {}:", "Case #{}:", "case {}:", "#{}"];

impl<P: Puzzle> KnownBug<P> {
    pub fn diagnosis(&self) -> Diagnosis {
        let see = self.rule.map(|rule| format!(": see rule {rule}")).unwrap_or_default();
        Diagnosis { name: self.name, rule: self.rule, text: format!("answers as if {}{see}", self.text) }
    }

    /// Whether it may go wrong on a file but on none of the file's cases alone.
    pub fn is_slip(&self) -> bool {
        matches!(self.way, Way::Slip(_))
    }

    /// What this solver prints for a file. `None` if its search is too large to follow.
    pub fn says(&self, flavour: usize, cases: &[Case<P>]) -> Option<Vec<Said>> {
        let slip = match self.way {
            Way::Slip(slip) => slip,
            Way::Misread(kind) => {
                let answer =
                    |case: &Case<P>| case.board.misread(Some((kind, flavour)), 200_000 + 4 * case.positions);
                return cases.iter().map(|case| answer(case).map(said::<P>)).collect();
            }
        };
        let (mut words, mut best) = (Vec::new(), None);
        for (number, case) in (1..).zip(cases) {
            best = [best, case.answer].into_iter().flatten().min();
            if slip == Slip::Labels {
                words.extend(
                    LABELS[flavour]
                        .replace("{}", &format!("{number}"))
                        .split(' ')
                        .map(|word| Said::Word(word.into())),
                );
            }
            words.push(match (slip, case.answer) {
                (Slip::OneTooFew, Some(moves)) => Said::Word((moves - 1).to_string()),
                (Slip::OneTooMany, Some(moves)) => Said::Word((moves + 1).to_string()),
                (Slip::WrapsAt256, Some(moves)) => Said::Word((moves % 256).to_string()),
                (Slip::GivesUp, Some(moves)) if moves as usize > flavour + 1 => said::<P>(None),
                (Slip::BestCarriedOver, _) => said::<P>(best),
                (Slip::NotMinusOne, None) => Said::NotMinusOne,
                (_, answer) => Said::Word(printed(answer).to_string()),
            });
        }
        match slip {
            Slip::FirstCaseOnly => words.truncate(1),
            Slip::LastCaseDropped => _ = words.pop(),
            Slip::LastCaseTwice => words.extend(words.last().cloned()),
            Slip::NoSeparator => words = vec![Said::Word(words.iter().map(Said::typical).collect())],
            _ => {}
        }
        Some(words)
    }

    /// Whether this solver's output for a file would be wrong. `None` if that is too costly to find out.
    pub fn fails(&self, flavour: usize, cases: &[Case<P>]) -> Option<bool> {
        let words = self.says(flavour, cases)?;
        Some(!words.iter().map(Said::typical).eq(cases.iter().map(|case| printed(case.answer).to_string())))
    }
}

fn said<P: Puzzle>(found: Answer) -> Said {
    match P::FORMAT.most_moves {
        Some(most) if found.is_none_or(|moves| moves > most) => Said::Anything { found },
        _ => Said::Word(printed(found).to_string()),
    }
}

impl Said {
    /// What an executable form of the solver prints.
    pub fn typical(&self) -> String {
        match self {
            Said::Word(word) => word.clone(),
            Said::Anything { found } => printed(*found).to_string(),
            Said::NotMinusOne => "0".into(),
        }
    }
}

/// Whether `words` is an output that `predicted` allows.
pub fn matches<P: Puzzle>(predicted: &[Said], words: &[String]) -> bool {
    let could_be_an_answer = |word: &str| {
        let most = P::FORMAT.most_moves.unwrap_or(4 * 100 * 100);
        parse_answer(word.as_bytes()).flatten().is_some_and(|moves| (1..=most).contains(&moves))
    };
    let mut words = words.iter().peekable();
    let all_fit = predicted.iter().all(|said| match said {
        Said::Word(word) => words.next() == Some(word),
        Said::Anything { .. } | Said::NotMinusOne => {
            let word = words.next_if(|word| !could_be_an_answer(word));
            *said != Said::NotMinusOne || word.is_none_or(|word| word != "-1")
        }
    });
    all_fit && words.next().is_none()
}
