//! Parses the error reports that sanitizers and the C and C++ libraries write on standard error. Each report is classed
//! as a real fault, such as a write outside an array, or as only a warning, such as a signed overflow.

use super::addresses::may_be_only_an_address;
use crate::programs::listing::Listing;
use crate::programs::trace::{Crash, Kind, line_starting, lines_from, rest_of_line};
use regex_lite::Regex;
use std::sync::LazyLock;

const UNDEFINED: &str = ": runtime error: ";
/// The most reports from UBSan that are read. It makes only one for each source location.
const MOST_REPORTS: usize = 100;
/// How UBSan's reports of a bad access or a certain crash begin. An index out of bounds is judged separately.
const FAULTS: [&str; 5] = [
    "division by zero",
    "load of null pointer",
    "store to null pointer",
    "load of address",
    "store to address",
];
/// A phrase in a UBSan report, and the warning that replaces the report. A report quotes operands, which differ from
/// run to run, and one source line should give only one warning.
const WARNINGS: [(&str, &str); 7] = [
    ("signed integer overflow", "signed integer overflow"),
    ("misaligned", "misaligned address"),
    ("shift", "shift out of range"),
    ("negation", "negation overflow"),
    ("insufficient space", "an address outside its object is formed"),
    ("pointer index", "pointer arithmetic overflowed"),
    ("does not point to an object", "an object is used as one of another type"),
];
const END_ADDRESS: &str =
    "an address outside an array or a container is formed, and no read or write was seen there";

const WIDE_SCAN: &str =
    "the width in a format of scanf is more than its buffer holds, so an overrun there may go unseen";

pub fn read(text: &str, listing: &Listing) -> Vec<Crash> {
    let ending = sanitizer_report(text, listing).or_else(|| {
        let (offset, headline) = last_words(text)?;
        Some(Crash::new(Kind::Error, &headline, lines_from(text, offset), listing))
    });
    undefined_behaviour(text, listing).chain(ending).collect()
}

/// Whether the solver defines `operator new` or `operator delete`, and so may hand out memory from its own pool.
pub fn has_own_allocator(listing: &Listing) -> bool {
    static OPERATOR: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"[^:\s]\s*\boperator\s+(new|delete)\b").expect("it is valid"));
    let mut lines = listing.files.iter().flat_map(|file| file.expanded.values());
    lines.any(|line| line.contains("operator") && OPERATOR.is_match(&format!("; {line}")))
}

fn undefined_behaviour<'a>(text: &'a str, listing: &'a Listing) -> impl Iterator<Item = Crash> + 'a {
    let after_a_place =
        |&(offset, _): &(usize, &str)| text[..offset].ends_with(|it: char| it.is_ascii_digit());
    text.match_indices(UNDEFINED).filter(after_a_place).take(MOST_REPORTS).map(|(offset, _)| {
        let mut lines = lines_from(text, offset);
        let first = lines.next().unwrap_or_default();
        let frames = lines.take_while(|line| !line.is_empty() && !line.contains(UNDEFINED));
        let (headline, message) =
            (rest_of_line(text, offset + 2), rest_of_line(text, offset + UNDEFINED.len()));
        let crash = Crash::new(Kind::BadAccess, headline, [first].into_iter().chain(frames), listing);
        let warning = if message.contains("out of bounds") {
            let is_in_a_library = listing.places([first]).is_empty();
            let is_an_address = may_be_only_an_address(&crash.places, !is_in_a_library, listing);
            is_an_address.unwrap_or_else(|| is_the_end_of_rows(message)).then_some(END_ADDRESS)
        } else if FAULTS.iter().any(|fault| message.starts_with(fault)) {
            None
        } else {
            Some(WARNINGS.iter().find(|(word, _)| message.contains(word)).map_or(message, |&(_, said)| said))
        };
        match warning {
            Some(warning) => {
                Crash { places: crash.places, ..Crash::new(Kind::Harmless, warning, [], listing) }
            }
            None => crash,
        }
    })
}

/// Whether the message is like `index 100 out of bounds for type 'int [100][9]'`, which `&d[100][0]` gives.
fn is_the_end_of_rows(message: &str) -> bool {
    message.split(' ').nth(1).is_some_and(|index| {
        message.split_once('[').is_some_and(|(_, sizes)| sizes.starts_with(&format!("{index}][")))
    })
}

/// Finds a sanitizer's fatal report. Leaks, and a sanitizer that cannot start, are not counted.
fn sanitizer_report(text: &str, listing: &Listing) -> Option<Crash> {
    let openings = [
        "==ERROR: AddressSanitizer: ",
        "==ERROR: UndefinedBehaviorSanitizer: ",
        "==WARNING: MemorySanitizer: ",
        "WARNING: ThreadSanitizer: ",
    ];
    let offset = openings.iter().find_map(|opening| text.find(opening))?;
    let (_, named) = rest_of_line(text, offset).split_once(": ")?;
    // Addresses mean nothing to the reader, and differ from run to run.
    let named =
        [" on ", " (p", ": memory ranges"].iter().try_fold(named, |named, end| named.split(end).next())?;
    // Only the first trace has the callers. Later ones say where the memory was allocated or freed.
    let is_frame = |line: &&str| line.trim_start().starts_with('#');
    let trace = lines_from(text, offset).skip_while(|line| !is_frame(line)).take_while(is_frame);
    let mut access =
        lines_from(text, offset).take(3).filter(|it| it.starts_with("READ of") || it.starts_with("WRITE of"));
    let headline = match access.next().and_then(|line| line.split(" at ").next()) {
        Some(access) => format!("{named}, {access}"),
        None => named.into(),
    };
    if let Some(crash) = scanned_within_a_width(&headline, trace.clone(), listing) {
        return Some(crash);
    }
    let is = |words: &[&str]| words.iter().any(|word| named.contains(word));
    let kind = if is(&["param-overlap"]) || is(&["attempting free"]) && has_own_allocator(listing) {
        Kind::Objection
    } else if is(&["ABRT", "ILL", "stack-overflow", "allocat", "calloc", "out of memory", "bad parameters"]) {
        Kind::Error
    } else {
        Kind::BadAccess
    };
    Some(match last_words(&text[..offset]).filter(|_| named.ends_with("ABRT")) {
        Some((start, words)) => {
            let crash = Crash::new(kind, &words, trace, listing);
            weigh_abort(crash, lines_from(text, start).next().unwrap_or_default(), listing)
        }
        None => Crash::new(kind, &headline, trace, listing).too_deep_if("stack-overflow"),
    })
}

/// Whether the solver may read a string with a width, as in `scanf("%100s", row)`.
pub fn scans_with_a_width(listing: &Listing) -> bool {
    static WIDTH: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"%\d+[s\[]").expect("it is valid"));
    listing.files.iter().any(|file| WIDTH.is_match(&file.text))
}

/// AddressSanitizer takes `scanf("%100s", row)` to write 101 bytes, however short the word is. So its report of just
/// that many shows only that the buffer is smaller than the width.
fn scanned_within_a_width<'a>(
    headline: &str,
    mut trace: impl Iterator<Item = &'a str> + Clone,
    listing: &Listing,
) -> Option<Crash> {
    let width = headline.split_once("WRITE of size ")?.1.parse::<usize>().ok()?.checked_sub(1)?;
    let has_it = |text: &str| [format!("%{width}s"), format!("%{width}[")].iter().any(|it| text.contains(it));
    let crash = Crash::new(Kind::LibraryObjection, WIDE_SCAN, trace.clone(), listing);
    (trace.next()?.contains("scanf") && listing.files.iter().any(|file| has_it(&file.text))).then_some(crash)
}

/// Classes an abort. A failed assertion in the C++ library is a bad access if it is about a size, unless the source
/// line only takes an address.
fn weigh_abort(crash: Crash, said: &str, listing: &Listing) -> Crash {
    let Some((_, condition)) = said.split_once(": Assertion '").filter(|_| said.contains("c++")) else {
        return crash;
    };
    if !["size()", "empty()", "_Nm", "extent", "nullptr", "pointer()"].iter().any(|it| condition.contains(it))
    {
        return Crash { kind: Kind::LibraryObjection, ..crash };
    }
    match may_be_only_an_address(&crash.places, false, listing) {
        Some(false) => Crash { kind: Kind::BadAccess, ..crash },
        // A command cannot be rebuilt with fewer assertions to settle the doubt, so its crash stands.
        _ if listing.files.is_empty() => crash,
        _ => Crash { kind: Kind::LibraryObjection, headline: END_ADDRESS.into(), ..crash },
    }
}

/// The message that a library printed before it aborted, with its offset in the text.
fn last_words(text: &str) -> Option<(usize, String)> {
    let from = |phrase: &str| text.find(phrase).map(|offset| (offset, rest_of_line(text, offset).to_owned()));
    let uncaught = || {
        let (offset, first) = from("terminate called ")?;
        let what =
            lines_from(text, offset).nth(1).filter(|line| line.contains("what():")).unwrap_or_default();
        Some((offset, format!("{first} {}", what.trim())))
    };
    // Under `_GLIBCXX_DEBUG` the message is a paragraph.
    let debug_mode = || {
        let offset =
            line_starting(text, &["Error: "]).filter(|_| text.contains("Objects involved in the"))?;
        let lines = lines_from(text, offset).take_while(|line| !line.trim().is_empty());
        Some((offset, crate::base::joined(lines.map(str::trim), " ")))
    };
    debug_mode()
        .or_else(|| from("Assertion "))
        .or_else(uncaught)
        .or_else(|| from("*** "))
        .filter(|(_, words)| !words.starts_with("*** ") || words.contains(" detected ***"))
}
