//! Defines `Crash`, an error that a solver's runtime or a sanitizer reported on standard error, with its kind and its
//! source lines. Each language has a parser that produces these, using the text helpers in this file.

use super::listing::{Listing, Place, shown};

/// The most lines of a stack trace that are read.
const LONGEST_TRACE: usize = 2000;
const TOO_DEEP: &str = "the stack overflowed: the recursion is too deep, or never ends";

/// What an error means for the verdict.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// An ordinary error, which explains a crash. If the exit status is 0, the solver has caught it.
    Error,
    /// A thread died, which leaves the exit status at 0. Contestants run `main` on one for its larger stack.
    DeadThread,
    /// The heap is full, on any thread.
    FullHeap,
    /// A sanitizer saw a bad access or a division by zero. That fails the solver, whatever the exit status.
    BadAccess,
    /// A check ended the run over something that a plain build survives, and that touches no memory wrongly.
    Objection,
    /// An objection from a library's assertion, which a checked build with fewer assertions can get past.
    LibraryObjection,
    /// A check saw undefined behaviour that may well work on a judge, and the run went on.
    Harmless,
}

#[derive(Clone, Debug)]
pub struct Crash {
    pub kind: Kind,
    /// The line that names the error, safe to print.
    pub headline: String,
    /// The source locations in the solver's own files, innermost call first.
    pub places: Vec<Place>,
    pub advice: Option<&'static str>,
}

impl Crash {
    /// `trace` has the innermost call first.
    pub fn new<'a>(
        kind: Kind,
        headline: &str,
        trace: impl IntoIterator<Item = &'a str>,
        listing: &Listing,
    ) -> Crash {
        Crash { kind, headline: shown(headline), places: listing.places(trace), advice: None }
    }

    /// Adds the advice that the stack overflowed, if the headline contains `words`, the language's name for that.
    pub fn too_deep_if(self, words: &str) -> Crash {
        Crash { advice: self.advice.or(self.headline.contains(words).then_some(TOO_DEEP)), ..self }
    }

    /// The error as a one-line warning: its source location, and then its headline.
    pub fn warning(&self) -> String {
        let place = self.places.first().map_or(String::new(), |place| format!("{}: ", place.name()));
        format!("{place}{}", self.headline)
    }
}

/// The lines from the one that holds the byte at `offset`.
pub fn lines_from(text: &str, offset: usize) -> impl Iterator<Item = &str> + Clone {
    text[text[..offset].rfind('\n').map_or(0, |end| end + 1)..].lines().take(LONGEST_TRACE)
}

/// The rest of the line from the byte at `offset`.
pub fn rest_of_line(text: &str, offset: usize) -> &str {
    text[offset..].lines().next().unwrap_or_default()
}

/// The offset of the first line that starts with one of these openings.
pub fn line_starting(text: &str, openings: &[&str]) -> Option<usize> {
    let mut starts = std::iter::once(0).chain(text.match_indices('\n').map(|(end, _)| end + 1));
    starts.find(|&start| openings.iter().any(|opening| text[start..].starts_with(opening)))
}
