//! Parses a case file (`NAME.case`), with errors that point at the line and column. The file has headers such as
//! `answer: 2`, a line of `---`, and an input file of one case. A second `---` may follow, with the rows that are
//! expected after the moves of the `play` header.

use super::lines::{Line, is_dashes, lines, trimmed, words};
use super::{CaseFile, UNKNOWN};
use crate::base::{InputError, printable};
use crate::model::{Puzzle, Status, file_header, parse, printed};
use crate::solve::replay::moves_in;

const HEADERS: [&str; 4] = ["rules", "about", "answer", "play"];

impl<P: Puzzle> CaseFile<P> {
    /// Line ends, a byte-order mark, spacing, letter case and the order of the headers do not matter.
    pub fn parse(file: impl AsRef<[u8]>) -> Result<Self, InputError> {
        let (text, ..) = encoding_rs::UTF_8.decode(file.as_ref());
        let lines = lines(&text);
        let separators: Vec<&Line<'_>> = lines.iter().filter(|line| line.is_separator()).collect();
        let parts: Vec<&[Line<'_>]> = lines.split(Line::is_separator).collect();
        let Some(first) = separators.first() else {
            let message =
                "no `---` line: a case file has headers such as `answer: 2`, `---`, and then a board";
            return Err(lines[0].fault(lines[0].text, message));
        };
        if let Some(third) = separators.get(2) {
            return Err(third.fault(third.text, "a third `---` line: a case file holds one case"));
        }
        let mut case = CaseFile { answer: None, ..CaseFile::new(board(first, parts[1])?, None, "") };
        case.read_headers(parts[0])?;
        if let Some(second) = separators.get(1) {
            for line in parts[2] {
                if let Some(dashes) = words(line.text).find(|word| is_dashes(word)) {
                    return Err(line.fault(dashes, "`---` among the rows: a case file holds one case"));
                }
            }
            // A maze's size, or the row numbers of a trace, may have been pasted with the rows.
            let rows = parts[2].iter().flat_map(|line| words(line.text));
            let rows = Vec::from_iter(rows.filter(|word| word.parse::<u64>().is_err()).map(printable));
            if case.play.is_empty() && !rows.is_empty() {
                return Err(
                    second.fault(second.text, "rows are expected after `play`, but there is no `play`")
                );
            }
            case.after = (!case.play.is_empty()).then_some(rows);
        }
        if case.rules.is_empty() && case.answer.is_none() && case.ending.is_none() && case.after.is_none() {
            let message =
                "the file expects nothing: add `answer: ?` above this line, and --bless fills it in";
            return Err(first.fault(first.text, message));
        }
        Ok(case)
    }

    fn read_headers(&mut self, lines: &[Line<'_>]) -> Result<(), InputError> {
        let mut seen = Vec::new();
        for line in lines.iter().filter(|line| !line.is_blank()) {
            let Some((written, value)) = line.header() else {
                return Err(line.fault(trimmed(line.text), "expected a header such as `answer: 2`, or `---`"));
            };
            let name = one_of(&HEADERS, "header", line, written)?;
            if seen.contains(&name) {
                return Err(line.fault(written, format!("a second `{name}` header")));
            }
            seen.push(name);
            match name {
                "rules" => self.rules = rules::<P>(line, value)?,
                "about" => self.about = printable(value),
                "answer" => self.answer = Some(answer(line, value)?),
                _ => self.read_play(line, value)?,
            }
        }
        Ok(())
    }

    fn read_play(&mut self, line: &Line<'_>, value: &str) -> Result<(), InputError> {
        let (moves, ending) = value.split_once("=>").map_or((value, None), |(moves, end)| (moves, Some(end)));
        let example = "as in `play: MOVES => won`";
        for word in words(moves) {
            let fault = |error| format!("`{}` is not a move: {error}, {example}", printable(word));
            self.play.extend(moves_in::<P>(word).map_err(|error| line.fault(word, fault(error)))?);
        }
        if self.play.is_empty() {
            return Err(line.fault(value, format!("expected moves, {example}")));
        }
        let endings = [Status::Playing, Status::Won, Status::Lost, Status::Illegal].map(Status::name);
        let read = |ending| one_of(&[&endings[..], &[UNKNOWN]].concat(), "ending", line, trimmed(ending));
        self.ending = ending.map(read).transpose()?.map(String::from);
        Ok(())
    }
}

fn board<P: Puzzle>(separator: &Line<'_>, lines: &[Line<'_>]) -> Result<P, InputError> {
    // Empty lines stand in for the headers, so that the line number in an error is that of the whole case file.
    let mut input = "\n".repeat(separator.number as usize);
    input.extend(lines.iter().flat_map(|line| [line.text, "\n"]));
    // The number of cases can only be 1, so it may be left out.
    let is_uncounted = words(&input).take(3).take_while(|word| word.parse::<u64>().is_ok()).count() == 2;
    if is_uncounted {
        input.insert_str(0, file_header::<P>(1).trim_end());
    }
    match <[P; 1]>::try_from(if trimmed(&input).is_empty() { Vec::new() } else { parse(input)? }) {
        Ok([board]) => Ok(board),
        Err(boards) => {
            let message = format!("expected one board after this line, found {}", boards.len());
            Err(separator.fault(separator.text, message))
        }
    }
}

fn rules<P: Puzzle>(line: &Line<'_>, value: &str) -> Result<Vec<String>, InputError> {
    let names: Vec<_> = P::RULES.all.iter().map(|rule| rule.name).collect();
    value.split(',').flat_map(words).map(|word| Ok(one_of(&names, "rule", line, word)?.into())).collect()
}

fn answer(line: &Line<'_>, value: &str) -> Result<String, InputError> {
    match value.parse::<u32>() {
        Ok(moves) => Ok(moves.to_string()),
        Err(_) if value == UNKNOWN || value == printed(None).to_string() => Ok(value.into()),
        Err(_) => Err(line.fault(value, "an answer is a number of moves, -1, or `?` for --bless to fill in")),
    }
}

/// The one of `names` that `word` spells, or an error that suggests the most similar name.
fn one_of(
    names: &[&'static str],
    what: &str,
    line: &Line<'_>,
    word: &str,
) -> Result<&'static str, InputError> {
    let lower = word.to_lowercase();
    if let Some(name) = names.iter().find(|&&name| name == lower) {
        return Ok(name);
    }
    let likeness = |name: &&str| strsim::normalized_damerau_levenshtein(name, &lower);
    let nearest = names.iter().copied().max_by(|one, other| likeness(one).total_cmp(&likeness(other)));
    let advice = match nearest.filter(|name| likeness(name) >= 0.5) {
        Some(name) => format!("did you mean `{name}`?"),
        None => format!("expected one of: {}", names.join(", ")),
    };
    Err(line.fault(word, format!("unknown {what} `{}`; {advice}", printable(word))))
}
