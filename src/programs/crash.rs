//! Reads standard error for the line that names an error, and for its place.

use super::listing::{Place, SourceFile, first_place, shown};
use crate::grading::{Ending, Run};
use regex_lite::Regex;
use std::sync::LazyLock;

/// So many lines of a trace are read.
const LONGEST_TRACE: usize = 2000;
const UNDEFINED: &str = ": runtime error: ";
/// What UBSan reports that is a bad access, or a certain crash. All else may well work on a judge.
const FAULTS: [&str; 5] =
    ["out of bounds", "null pointer of type", "insufficient space", "division by zero", "point to an object"];
const PYTHON_2_NAMES: [&str; 4] = ["'raw_input'", "'xrange'", "'Queue'", "'maxint'"];

/// An error as a language's runtime reports it.
struct Error<'a> {
    headline: String,
    /// Innermost call first.
    trace: Vec<&'a str>,
}

/// Fills in `cause`, `place` and `warnings`. A sanitizer's report is a crash, whatever the exit status.
pub fn explain(run: &mut Run, files: &[SourceFile]) {
    let text = String::from_utf8_lossy(&run.errors);
    let (faults, harmless): (Vec<_>, Vec<_>) =
        undefined_behaviour(&text).partition(|error| FAULTS.iter().any(|it| error.headline.contains(it)));
    let place = |error: &Error| first_place(files, error.trace.iter().copied());
    run.warnings = harmless.iter().map(|error| warning(&error.headline, place(error))).collect();
    let report = faults.into_iter().next().or_else(|| sanitizer_report(&text));
    if report.is_some() && matches!(run.ending, Ending::Finished | Ending::Crashed(_)) {
        run.ending = Ending::Crashed(FAILED_A_CHECK.into());
    }
    let has_crashed = matches!(run.ending, Ending::Crashed(_));
    // Java and Python exit with 0 when a thread dies, and contestants run `main` on one for its larger stack.
    let has_died = has_crashed || text.contains("Exception in thread ");
    let Some(error) = report.or_else(|| has_died.then(|| runtime_error(&text))?) else { return };
    let place = place(&error);
    let lines =
        [Some(error.headline.clone()), place.as_ref().and_then(Place::quoted), advice(&error.headline)];
    run.cause.splice(..0, lines.into_iter().flatten());
    run.place = place.as_ref().filter(|_| run.ending != Ending::Finished).map(Place::name);
}

/// How a run ends that a sanitizer has reported.
pub const FAILED_A_CHECK: &str = "failed a sanitizer's check";

fn warning(headline: &str, place: Option<Place>) -> String {
    // The operands differ from run to run, and one line of source should give one warning.
    let what = ["signed integer overflow", "misaligned address", "shift out of range", "negation overflow"]
        .into_iter()
        .find(|kind| kind.split(' ').next().is_some_and(|word| headline.split(' ').any(|it| it == word)));
    let what = what.unwrap_or(headline.trim_start_matches("runtime error: "));
    place.map_or(what.into(), |place| format!("{}: {what}", place.name()))
}

fn advice(headline: &str) -> Option<String> {
    if PYTHON_2_NAMES.iter().any(|name| headline.contains(name)) {
        return Some("this looks like Python 2, and it was run as Python 3".into());
    }
    let is_too_deep =
        ["stack-overflow", "StackOverflowError", "RecursionError"].iter().any(|it| headline.contains(it));
    is_too_deep.then(|| "the stack overflowed: the recursion is too deep, or never ends".into())
}

/// The lines from the one that holds the byte at `offset`.
fn lines_from(text: &str, offset: usize) -> impl Iterator<Item = &str> {
    text[text[..offset].rfind('\n').map_or(0, |end| end + 1)..].lines().take(LONGEST_TRACE)
}

fn undefined_behaviour(text: &str) -> impl Iterator<Item = Error<'_>> {
    let after_a_place =
        |&(offset, _): &(usize, &str)| text[..offset].ends_with(|it: char| it.is_ascii_digit());
    text.match_indices(UNDEFINED).filter(after_a_place).take(100).filter_map(|(offset, _)| {
        let mut lines = lines_from(text, offset);
        let first = lines.next()?;
        let frames = lines.take_while(|line| !line.is_empty() && !line.contains(UNDEFINED));
        let headline = shown(text[offset + 2..].lines().next()?);
        Some(Error { headline, trace: [first].into_iter().chain(frames).collect() })
    })
}

/// Leaks are no fault, and nor is a sanitizer that cannot start.
fn sanitizer_report(text: &str) -> Option<Error<'_>> {
    let openings = [
        "==ERROR: AddressSanitizer: ",
        "==ERROR: UndefinedBehaviorSanitizer: ",
        "==WARNING: MemorySanitizer: ",
        "WARNING: ThreadSanitizer: ",
    ];
    let offset = openings.iter().find_map(|opening| text.find(opening))?;
    let trace: Vec<_> = lines_from(text, offset).collect();
    let (_, named) = text[offset..].lines().next()?.split_once(": ")?;
    // Addresses mean nothing to the reader, and differ from run to run.
    let named = named.split(" on ").next()?.split(" (p").next()?;
    let access =
        trace.iter().take(3).find(|line| line.starts_with("READ of") || line.starts_with("WRITE of"));
    let headline = match (runtime_error(&text[..offset]), access.and_then(|line| line.split(" at ").next())) {
        (Some(aborted), _) if named.ends_with("ABRT") => aborted.headline,
        (_, Some(access)) => shown(&format!("{named}, {access}")),
        _ => shown(named),
    };
    Some(Error { headline, trace })
}

fn runtime_error(text: &str) -> Option<Error<'_>> {
    python(text).or_else(|| announced(text)).or_else(|| javascript(text))
}

fn python(text: &str) -> Option<Error<'_>> {
    let mut lines = lines_from(text, text.rfind("Traceback (most recent call last):")?).skip(1).peekable();
    let mut trace: Vec<_> = std::iter::from_fn(|| lines.next_if(|line| line.starts_with(' '))).collect();
    trace.reverse();
    Some(Error { headline: shown(lines.next()?), trace })
}

/// An error whose first line has a fixed phrase, and whose trace follows.
fn announced(text: &str) -> Option<Error<'_>> {
    /// The phrase, and whether the message goes on in the next line.
    const PHRASES: [(&str, bool); 9] = [
        ("Caused by: java.", false),
        ("Exception in thread \"", false),
        (" panicked at ", true),
        (" has overflowed its stack", false),
        ("memory allocation of ", false),
        ("Assertion ", false),
        ("terminate called ", true),
        ("*** stack smashing", false),
        ("panic: ", false),
    ];
    let (offset, goes_on) =
        PHRASES.iter().find_map(|&(phrase, goes_on)| Some((text.find(phrase)?, goes_on)))?;
    let trace: Vec<_> = lines_from(text, offset).collect();
    let next = trace.get(1).filter(|line| goes_on && !line.ends_with(":DEADLYSIGNAL")).unwrap_or(&"").trim();
    let first = text[offset..].lines().next()?;
    let first = if first.starts_with(" has") { "the solver has overflowed its stack" } else { first };
    Some(Error { headline: shown(&format!("{first} {next}")), trace })
}

fn javascript(text: &str) -> Option<Error<'_>> {
    static NAME: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"^[\w.]*(Error|Exception)\b").expect("it is valid"));
    let offset = text.find("\n    at ")?;
    let headline = text[..offset].lines().rev().take(30).find(|line| NAME.is_match(line))?;
    Some(Error { headline: shown(headline), trace: lines_from(text, offset).collect() })
}
