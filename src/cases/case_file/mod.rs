//! Case files, which say what should happen on one board, and the samples. `spec/testing.md` is the manual.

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

/// A board and what is expected of it, in the file's words. It prints as its file.
#[derive(Clone, Debug, PartialEq)]
pub struct CaseFile<P: Puzzle> {
    /// Each must fire in a shortest plan, or in `play`.
    pub rules: Vec<String>,
    pub about: String,
    pub answer: Option<String>,
    /// Moves that show a rule which a shortest plan may avoid.
    pub play: Vec<P::Move>,
    /// How the game stands after `play`.
    pub ending: Option<String>,
    pub board: P,
    /// The rows after `play`.
    pub after: Option<Vec<String>>,
}

impl<P: Puzzle> CaseFile<P> {
    /// A case that expects an answer and nothing else.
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
