//! Defines `CaseFile`, the contents of a `NAME.case` file: one board with what is expected of it, such as its
//! answer or the result of some moves. This file also loads the manual's built-in case files and the statement's
//! sample. `spec/testing.md` describes the format.

#[cfg(any(feature = "cli", feature = "arbitrary", feature = "quickcheck"))]
pub mod bless;
#[cfg(any(feature = "cli", feature = "arbitrary", feature = "quickcheck"))]
pub mod check;
pub(super) mod lines;
mod read;
pub mod stored;

use crate::base::{joined, printable};
use crate::model::{Answer, Puzzle, case_text, file_header, parse, printed};
use std::fmt;

/// Stands for an answer or an ending that `--bless` is to fill in.
const UNKNOWN: &str = "?";

/// A board and what is expected of it, with the expectations kept as text. It prints as a case file.
#[derive(Clone, Debug, PartialEq)]
pub struct CaseFile<P: Puzzle> {
    /// The names of rules that must each fire in some shortest plan, or in `play`.
    pub rules: Vec<String>,
    pub about: String,
    pub answer: Option<String>,
    /// Moves to play from the start. They can show a rule that no shortest plan fires.
    pub play: Vec<P::Move>,
    /// How the game stands after `play`.
    pub ending: Option<String>,
    pub board: P,
    /// The rows after `play`.
    pub after: Option<Vec<String>>,
}

impl<P: Puzzle> CaseFile<P> {
    /// A case file that expects an answer and nothing else.
    pub fn new(board: P, answer: Answer, about: &str) -> Self {
        CaseFile {
            rules: Vec::new(),
            about: printable(joined(about.split_whitespace(), " ")),
            answer: Some(printed(answer).to_string()),
            play: Vec::new(),
            ending: None,
            board,
            after: None,
        }
    }
}

impl<P: Puzzle> fmt::Display for CaseFile<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ending = self.ending.as_ref().map(|ending| format!(" => {ending}"));
        let headers = [
            ("rules", self.rules.join(" ")),
            ("about", self.about.clone()),
            ("answer", self.answer.clone().unwrap_or_default()),
            ("play", joined(&self.play, " ") + &ending.unwrap_or_default()),
        ];
        for (name, value) in headers.iter().filter(|(_, value)| !value.is_empty()) {
            writeln!(f, "{name}: {value}")?;
        }
        write!(f, "---\n{}{}", file_header::<P>(1), case_text(&self.board))?;
        self.after.iter().try_for_each(|rows| writeln!(f, "---\n{}", rows.join("\n")))
    }
}

/// The files of `spec/cases/`, in the order of [`Texts::case_files`](crate::model::Texts::case_files).
pub fn examples<P: Puzzle>() -> Vec<CaseFile<P>> {
    let example = |&(name, text): &(&str, &str)| {
        CaseFile::parse(text).unwrap_or_else(|why| panic!("spec/cases/{}/{name}.case: {why}", P::NAME))
    };
    P::TEXTS.case_files.iter().map(example).collect()
}

pub fn samples<P: Puzzle>() -> Vec<P> {
    parse(P::TEXTS.sample).expect("the sample is well formed")
}
