//! Parses a position from the rows of a drawn board, such as those that a user pastes from a trace or from a step
//! in JSON.
//!
//! The text is turned into an input file in which each row keeps its line and column. So the ordinary board
//! parser does the checking, and its errors still point into the user's text.

use super::case_file::lines::{Line, lines, words};
use crate::base::InputError;
use crate::model::{Piece, Puzzle, file_header, parse};
use crate::solve::position::Position;

/// What stands between the rows of a list in JSON or Python.
const PUNCTUATION: [char; 5] = ['[', ']', '"', '\'', ','];

/// A board and a position on it, read from its rows. The robot may be `^`, `>`, `v` or `<`.
///
/// ```
/// use gridjudge::{Budget, Drawing, robot::Maze};
///
/// let drawing = Drawing::<Maze>::parse("..T\n>#.")?;
/// assert_eq!(drawing.position().remaining(Budget::default())?, Some(5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drawing<P: Puzzle> {
    board: P,
    pieces: P::Position,
}

/// A word, and the line of which it is a slice.
type Word<'a> = (&'a Line<'a>, &'a str);

impl<P: Puzzle> Drawing<P> {
    /// Reads bare rows, the list of rows in a step, one board of a trace, or an input file of one case.
    ///
    /// Line ends, a byte-order mark, spacing and letter case do not matter.
    pub fn parse(text: impl AsRef<[u8]>) -> Result<Self, InputError> {
        let (text, ..) = encoding_rs::UTF_8.decode(text.as_ref());
        let lines = lines(&text);
        let mut kept = numbered_rows(&lines)?;
        if kept.is_empty() {
            kept = lines.iter().flat_map(bare_words).collect();
        }
        let header = missing_header::<P>(&kept);
        let (input, heading) = as_input::<P>(&lines, &kept);
        let boards = parse::<P>(header.clone() + &input).map_err(|error| match error {
            InputError::Malformed(fault) => {
                let line = &lines[(fault.line as usize).clamp(1, lines.len()) - 1];
                let shift = if fault.line == 1 { header.len() } else { 0 };
                let rest = line.text.char_indices().nth((fault.column as usize).saturating_sub(1 + shift));
                line.fault(&line.text[rest.map_or(line.text.len(), |(at, _)| at)..], fault.message)
            }
            other => other,
        })?;
        let [board] = <[P; 1]>::try_from(boards).map_err(|boards| {
            lines[0].fault(lines[0].text, format!("expected one position, found {}", boards.len()))
        })?;
        let start = board.start();
        let turned =
            heading.and_then(|letter| board.position(&[Piece { letter, ..board.pieces(&start)[0] }]));
        Ok(Drawing { pieces: turned.unwrap_or(start), board })
    }

    /// The position that was drawn.
    pub fn position(&self) -> Position<'_, P> {
        Position { board: &self.board, pieces: self.pieces.clone() }
    }
}

/// The drawing of the board's starting position.
impl<P: Puzzle> From<P> for Drawing<P> {
    fn from(board: P) -> Self {
        Drawing { pieces: board.start(), board }
    }
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

fn bare_words<'a>(line: &'a Line<'a>) -> impl Iterator<Item = Word<'a>> {
    line.text.split(PUNCTUATION).flat_map(words).map(move |word| (line, word))
}

/// The rows of a trace, each of which follows its number. Its titles and sentences are passed over.
fn numbered_rows<'a>(lines: &'a [Line<'a>]) -> Result<Vec<Word<'a>>, InputError> {
    const ONLY_A_PART: &str = "this is only a part of the board; `replay --json` prints all of its rows";
    let mut rows = Vec::new();
    for line in lines {
        if let Some(part) = ["(rows ", "(columns "].iter().find_map(|title| line.text.find(title)) {
            return Err(line.fault(&line.text[part..], ONLY_A_PART));
        }
        let mut parts = words(line.text);
        let (Some(number), Some(row)) = (parts.next(), parts.next()) else { continue };
        if !is_number(number) || is_number(row) {
            continue;
        }
        match number.parse::<usize>() {
            Ok(number) if number == rows.len() + 1 => rows.push((line, row)),
            _ if rows.is_empty() => return Err(line.fault(row, ONLY_A_PART)),
            Ok(1) => return Err(line.fault(number, "a second board begins here; keep only one")),
            _ => return Err(line.fault(number, format!("expected row {}", rows.len() + 1))),
        }
    }
    Ok(rows)
}

/// The numbers that must be put in front of the text to make an input file: the count of cases and the board's
/// size, if the format has them and the text lacks them.
fn missing_header<P: Puzzle>(words: &[Word<'_>]) -> String {
    let count = file_header::<P>(1).replace('\n', " ");
    match (words.iter().take_while(|(_, word)| is_number(word)).count(), words.first()) {
        (0, Some((_, row))) if P::FORMAT.has_size => {
            format!("{count}{} {} ", words.len(), row.chars().count())
        }
        (2, _) => count,
        _ => String::new(),
    }
}

/// The text with everything but the `kept` words blanked out, and with `S` in place of the robot's arrow. Also
/// returns that arrow.
fn as_input<P: Puzzle>(lines: &[Line<'_>], kept: &[Word<'_>]) -> (String, Option<char>) {
    let (mut input, mut heading) = (vec![String::new(); lines.len()], None);
    for words in kept.chunk_by(|(one, _), (other, _)| one.number == other.number) {
        let (line, mut done) = (words[0].0, 0);
        let text = &mut input[line.number as usize - 1];
        for (_, word) in words {
            let start = line.before(word).len();
            text.extend(line.text[done..start].chars().map(|_| ' '));
            for letter in word.chars() {
                let is_heading = P::FORMAT.headings.contains(&letter.to_ascii_lowercase());
                heading = heading.or(is_heading.then_some(letter));
                text.push(if is_heading { 'S' } else { letter });
            }
            done = start + word.len();
        }
    }
    (input.join("\n"), heading)
}
