//! Decides from a C or C++ source line whether an out-of-bounds index was really read or written, or was only used to
//! form an address, as in `&d[100][0]`. The run-time checks report both alike, but only an access fails the solver.
//!
//! This file understands no more of C than names, brackets and `&`, so it can be sure only of an access. Where it
//! answers "may be an address", AddressSanitizer can still detect an access.

use crate::programs::listing::{Listing, Place};
use std::ops::Range;

/// A name with the subscripts and members that follow it, such as `s.rows[i][j]`.
struct Chain<'a> {
    span: Range<usize>,
    /// The last name, and the number of subscripts after it.
    name: &'a str,
    subscripts: usize,
    /// Whether there is a subscript or a call anywhere in it.
    selects: bool,
    /// Whether `&` takes its address.
    is_referred_to: bool,
    /// Whether `+` or `-` follows.
    is_offset: bool,
}

/// Whether the reported index may only have formed an address. Returns `None` if the source is not available.
///
/// `places` has the innermost call first. `has_column` says that the first one's column is that of the index.
pub fn may_be_only_an_address(places: &[Place], has_column: bool, listing: &Listing) -> Option<bool> {
    let (place, callers) = places.split_first()?;
    let code = place.code()?;
    let is_an_address = |chain: &Chain| {
        let is_a_row = || chain.subscripts < depth_of(chain.name, place, listing);
        chain.is_referred_to && chain.selects || (chain.subscripts > 0 || chain.is_offset) && is_a_row()
    };
    // A function may return a reference, whose address its caller takes.
    let takes_an_address = |caller| chains(expanded(caller)).iter().any(|it| it.is_referred_to && it.selects);
    if code.contains("return") && callers.first().is_some_and(takes_an_address) {
        return Some(true);
    }
    // Inside a macro's call, the column points at the macro's name, so the whole line has to be examined.
    let at_column = place.column.filter(|_| has_column).and_then(|column| {
        let around = chains(code).into_iter().filter(|it| it.span.contains(&column.saturating_sub(1)));
        around.min_by_key(|chain| chain.span.len()).filter(|chain| chain.subscripts > 0)
    });
    let is_read_there = at_column.is_some_and(|chain| !is_an_address(&chain));
    Some(!is_read_there && chains(expanded(place)).iter().any(is_an_address))
}

fn expanded(place: &Place) -> &str {
    place.file.expanded.get(&place.line).map(String::as_str).or(place.code()).unwrap_or_default()
}

/// The most subscripts that follow this name anywhere. With fewer, the name gives a row, which is used as an address.
fn depth_of(name: &str, place: &Place, listing: &Listing) -> usize {
    let files = listing.files.iter().chain([&place.file]);
    let lines = files.flat_map(|file| file.text.lines().chain(file.expanded.values().map(String::as_str)));
    let uses = lines.filter(|line| line.contains(name)).flat_map(chains);
    uses.filter(|chain| chain.name == name).map(|chain| chain.subscripts).max().unwrap_or(0)
}

fn is_in_a_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Each chain in a line, including those within brackets. Only the start of a very long line is read.
fn chains(line: &str) -> Vec<Chain<'_>> {
    let line = &line[..line.floor_char_boundary(2000)];
    let starts = line.char_indices().filter(|&(start, letter)| {
        let before = &line[..start];
        let is_a_member = before.trim_end().ends_with('.') || before.trim_end().ends_with("->");
        is_in_a_name(letter) && !letter.is_ascii_digit() && !before.ends_with(is_in_a_name) && !is_a_member
    });
    starts.map(|(start, _)| chain_at(line, start)).collect()
}

fn chain_at(line: &str, start: usize) -> Chain<'_> {
    let (mut rest, mut name, mut subscripts, mut selects) = (&line[start..], "", 0, false);
    loop {
        if name.is_empty() {
            (name, rest) = rest.split_at(rest.find(|it| !is_in_a_name(it)).unwrap_or(rest.len()));
            subscripts = 0;
        }
        let next = rest.trim_start();
        if let Some(member) = next.strip_prefix('.').or(next.strip_prefix("->")) {
            (name, rest) = ("", member.trim_start());
        } else if let Some(after) = after_brackets(next).filter(|_| !name.is_empty()) {
            (rest, selects) = (after, true);
            subscripts += usize::from(next.starts_with('['));
        } else {
            let is_offset = next.starts_with(['+', '-']);
            let span = start..line.len() - rest.len();
            return Chain {
                span,
                name,
                subscripts,
                selects,
                is_referred_to: refers(&line[..start]),
                is_offset,
            };
        }
    }
}

/// What follows the `[...]` or `(...)` that the text starts with.
fn after_brackets(text: &str) -> Option<&str> {
    let mut depth = 0;
    let closes = |letter| {
        depth += i32::from(matches!(letter, '[' | '(')) - i32::from(matches!(letter, ']' | ')'));
        depth == 0
    };
    text.starts_with(['[', '(']).then(|| text.find(closes))?.map(|end| &text[end + 1..])
}

/// Whether this text takes the address of what follows it.
fn refers(before: &str) -> bool {
    let before = before.trim_end_matches(|it: char| it == '(' || it.is_whitespace());
    let Some(operand) = before.strip_suffix('&').map(str::trim_end) else {
        return before.ends_with("addressof");
    };
    // After an operand, `&` means "and". A cast such as `(char *)` is no operand.
    let is_a_cast = operand.strip_suffix(')').is_some_and(|it| it.trim_end().ends_with('*'));
    let is_after_an_operand = operand.ends_with(|it| is_in_a_name(it) || ")]".contains(it));
    !before.ends_with("&&") && (!is_after_an_operand || is_a_cast || operand.ends_with("return"))
}
