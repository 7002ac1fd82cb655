//! Reads an input file of either puzzle into boards, and prints boards as an input file. This file handles the sequence
//! of cases and their count, and each puzzle parses its own board. `spec/input.md` says what is accepted.

use crate::base::{InputError, Leniency, Scanner, counted};
use crate::model::{Game, Puzzle};
use std::io::Read;
use std::marker::PhantomData;

/// Reads the cases of an input file one by one, in memory that does not grow with their number.
///
/// Line ends, byte-order marks, spacing and letter case do not matter. The first error is the last item.
///
/// ```
/// use gridjudge::robot::Maze;
///
/// let mut cases = gridjudge::read::<Maze>("2  1 2 ST  1 2 S?".as_bytes());
/// assert!(cases.next().unwrap().is_ok());
/// let error = cases.next().unwrap().unwrap_err();
/// assert!(error.to_string().starts_with("case 2, line 1, column 17: `?`"));
/// ```
pub fn read<'a, P: Puzzle>(file: impl Read + 'a) -> impl Iterator<Item = Result<P, InputError>> + 'a {
    let mut cases = CaseReader::new(Scanner::with(file, Leniency::Saved));
    let mut failed = false;
    std::iter::from_fn(move || {
        let item = (!failed).then(|| cases.next_board().transpose())??;
        failed = item.is_err();
        Some(item)
    })
}

/// Reads all cases of an input file, as [`read`] does.
///
/// ```
/// let mazes = gridjudge::parse::<gridjudge::robot::Maze>("1\n1 3\nS.T\n")?;
/// assert_eq!(mazes[0].to_string(), "1 3\nS.T\n");
/// # Ok::<(), gridjudge::InputError>(())
/// ```
pub fn parse<P: Puzzle>(file: impl AsRef<[u8]>) -> Result<Vec<P>, InputError> {
    read(file.as_ref()).collect()
}

/// Prints boards as an input file, laid out as the statement has it.
///
/// ```
/// let mazes = gridjudge::parse::<gridjudge::robot::Maze>("1 1 3 s.t")?;
/// assert_eq!(gridjudge::input_file(&mazes), "1\n1 3\nS.T\n");
/// # Ok::<(), gridjudge::InputError>(())
/// ```
pub fn input_file<P: Puzzle>(boards: &[P]) -> String {
    let mut file = file_header::<P>(boards.len());
    file.extend(boards.iter().map(case_text));
    file
}

/// The text before the first case of an input file: the number of cases, if the puzzle's format has one.
pub fn file_header<P: Game>(cases: usize) -> String {
    P::FORMAT.most_cases.map(|_| format!("{cases}\n")).unwrap_or_default()
}

/// A board as it stands in an input file, with the blank line before it if the format has one.
pub fn case_text<P: Game>(board: &P) -> String {
    // The gap's first line feed is the one that ends the case before.
    format!("{}{board}", &P::FORMAT.gaps.1[1..])
}

/// Reads a list of built-in boards. Each section of `text` is a line `== LABEL` and then an input file of one case.
pub fn labelled<P: Puzzle>(text: &'static str) -> impl Iterator<Item = (&'static str, P)> {
    text.split("== ").skip(1).map(|section| {
        let (label, input) = section.split_once('\n').unwrap_or_default();
        (label, parse(input).expect("shipped boards are well formed").remove(0))
    })
}

/// A board as it was read from an input file, with the line on which it starts.
pub struct RawCase<P> {
    pub line: u64,
    /// `None` if the text is not a valid board. The scanner's `flaws` then say why.
    pub board: Option<P>,
}

/// Reads the boards of an input file one by one, and checks their number against the count that the file announces.
pub struct CaseReader<'a, P> {
    pub scanner: Scanner<'a>,
    /// The number of cases that the file announced.
    pub announced: Option<u64>,
    done: u64,
    puzzle: PhantomData<P>,
}

impl<'a, P: Game> CaseReader<'a, P> {
    pub fn new(scanner: Scanner<'a>) -> Self {
        CaseReader { scanner, announced: None, done: 0, puzzle: PhantomData }
    }

    pub fn next_board(&mut self) -> Result<Option<P>, InputError> {
        let case = self.next_case();
        match self.scanner.flaws.drain(..).next() {
            Some(flaw) => Err(Box::new(flaw).into()),
            None => Ok(case?.and_then(|case| case.board)),
        }
    }

    pub fn next_case(&mut self) -> Result<Option<RawCase<P>>, InputError> {
        let scanner = &mut self.scanner;
        if self.done == 0 && P::FORMAT.most_cases.is_some() {
            scanner.skip_gap("")?;
            self.announced = Some(scanner.number("the number of cases")?);
        }
        let more = scanner.skip_gap(if self.done == 0 { P::FORMAT.gaps.0 } else { P::FORMAT.gaps.1 })?;
        scanner.case = self.done + 1;
        let (announced, done) = (self.announced.unwrap_or_default(), self.done);
        let announcement = || format!("the file announces {}", counted(announced, "case"));
        match (more, self.announced.map(|announced| done < announced)) {
            (true, Some(false)) => Err(scanner.unexpected(0, format!("{}, but it goes on", announcement()))),
            (false, Some(true)) => {
                Err(scanner.error_behind(format!("{}, but it ends after {done}", announcement())).into())
            }
            (false, None) if done == 0 => Err(scanner.error_behind("the file holds no case".into()).into()),
            (false, _) => Ok(None),
            (true, _) => {
                self.done += 1;
                Ok(Some(RawCase { line: scanner.line(), board: P::read_case(scanner)? }))
            }
        }
    }
}
