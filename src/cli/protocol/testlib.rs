//! Lets `verify` and `validate` act as a checker and a validator written with testlib, the library that Polygon and
//! Codeforces use. It has testlib's exit statuses, message formats and report files.

use super::bounds::Reach;
use crate::base::counted;
use crate::cli::terminal::tell;
use crate::model::{Puzzle, case_text, file_header};
use crate::store::{Output, Outputs};
use crate::verify::{Fault, Verification};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub const FAIL: u8 = 3;

/// testlib's verdicts. The value of each is its exit status.
#[derive(Clone, Copy)]
pub enum Grade {
    Accepted = 0,
    WrongAnswer = 1,
    PresentationError = 2,
    Fail = FAIL as isize,
}

/// A grade, and the message that goes with it.
pub struct Ruling(pub Grade, pub String);

impl From<Verification> for Ruling {
    fn from(checked: Verification) -> Ruling {
        let Some(found) = &checked.rejection else {
            return Ruling(Grade::Accepted, counted(checked.cases, "case"));
        };
        // To testlib, a number that does not fit in 64 bits is not an integer, and so is a presentation error.
        let overflows = found.fault == Fault::WrongAnswer && found.got.parse::<i64>().is_err();
        let is_unreadable = found.fault.is_presentation() || overflows;
        let grade = if is_unreadable { Grade::PresentationError } else { Grade::WrongAnswer };
        Ruling(grade, checked.to_string().trim_end().into())
    }
}

impl Ruling {
    pub fn failure(error: anyhow::Error) -> Ruling {
        Ruling(Grade::Fail, format!("{error:#}"))
    }

    /// The message for standard error. Judging systems tell the grade by its opening words.
    fn text(&self) -> String {
        let opening = ["ok", "wrong answer", "wrong output format", "FAIL"][self.0 as usize];
        format!("{opening} {}", self.1)
    }

    /// The report under `-appes`. It is all ASCII, so it is valid in the encoding that testlib declares.
    fn xml(&self) -> String {
        let grade = ["accepted", "wrong-answer", "presentation-error", "fail"][self.0 as usize];
        let escaped = |letter: char| match letter {
            '&' | '<' | '>' | '"' | '\u{7f}'.. => format!("&#{};", u32::from(letter)),
            _ => letter.into(),
        };
        let message: String = self.1.chars().map(escaped).collect();
        format!(
            "<?xml version=\"1.0\" encoding=\"windows-1251\"?><result outcome = \"{grade}\">{message}</result>\n"
        )
    }

    /// As in testlib, the plain report has the message alone, with no grade before it and no line end after it.
    pub fn report(self, report: &Output, as_xml: bool) -> anyhow::Result<Ruling> {
        report.write(if as_xml { self.xml() } else { self.1.clone() }).map(|()| self)
    }

    /// Prints the message, and gives the exit status.
    pub fn announce(self) -> u8 {
        tell(self.text());
        self.0 as u8
    }
}

/// Hidden options with which Polygon asks a validator to write extra files about a legal input.
#[derive(clap::Args)]
pub struct Requests {
    #[arg(long = "testOverviewLogFileName", hide = true, requires = "protocol")]
    overview: Option<PathBuf>,
    #[arg(long = "testMarkupFileName", hide = true, requires = "protocol")]
    markup: Option<PathBuf>,
    #[arg(long = "testCase", hide = true, requires = "protocol")]
    case: Option<std::num::NonZeroUsize>,
    #[arg(long = "testCaseFileName", hide = true, requires = "protocol")]
    case_file: Option<PathBuf>,
}

/// Writes one requested file about the boards of a legal input.
pub type Note<P> = Box<dyn FnOnce(&[P]) -> anyhow::Result<()>>;

impl Requests {
    pub fn claim<P: Puzzle>(&self, outputs: &mut Outputs) -> anyhow::Result<Vec<Note<P>>> {
        let mut notes = Vec::new();
        if let Some(path) = &self.overview {
            notes.push(note(outputs, "--testOverviewLogFileName", path, |boards| {
                Some(overview(boards).into())
            })?);
        }
        if let Some(path) = &self.markup {
            notes.push(note(outputs, "--testMarkupFileName", path, |boards| Some(markup(boards)))?);
        }
        if let Some(number) = self.case {
            let case = move |boards: &[P]| boards.get(number.get() - 1).map(|board| case_text(board).into());
            let path = self.case_file.as_deref().unwrap_or(Path::new("stdout"));
            notes.push(note(outputs, "--testCaseFileName", path, case)?);
        }
        Ok(notes)
    }
}

/// Claims one requested file, to be filled from `contents`. As in testlib, `stdout` and `stderr` name the streams.
fn note<P>(
    outputs: &mut Outputs,
    flag: &str,
    path: &Path,
    contents: impl FnOnce(&[P]) -> Option<Vec<u8>> + 'static,
) -> anyhow::Result<Note<P>> {
    let is_stderr = path == "stderr";
    let file = outputs.optional(flag, Some(path).filter(|&path| path != "stdout" && !is_stderr))?;
    Ok(Box::new(move |boards| match (contents(boards), file) {
        (None, _) => Ok(()),
        (Some(bytes), Some(file)) => file.write(bytes),
        (Some(bytes), None) if is_stderr => Ok(io::stderr().write_all(&bytes)?),
        (Some(bytes), None) => Ok(io::stdout().write_all(&bytes)?),
    }))
}

fn overview<P: Puzzle>(boards: &[P]) -> String {
    let (mut reaches, mut parts) = (Reach::of(boards), [const { String::new() }; 3]);
    reaches.sort_by_key(|reach| reach.name);
    for reach @ Reach { name, allowed, .. } in &reaches {
        let (low, high) = reach.hits();
        let (low, high) = (if low { " min-value-hit" } else { "" }, if high { " max-value-hit" } else { "" });
        parts[0] += &format!("\"{name}\":{low}{high}\n");
        parts[1] += &format!("constant-bounds \"{name}\": {} {}\n", allowed.start(), allowed.end());
        parts[2] += &format!("variable \"{name}\"\n");
    }
    parts.concat()
}

/// The input in testlib's markup, with a mark before each case. No legal input has a character that needs escaping.
fn markup<P: Puzzle>(boards: &[P]) -> Vec<u8> {
    let mut text = file_header::<P>(boards.len());
    text.extend((1..).zip(boards).map(|(number, board)| format!("!c{number};{}", case_text(board))));
    [b"MU\xf3\x01", text.as_bytes()].concat()
}
