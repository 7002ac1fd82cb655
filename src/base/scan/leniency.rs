//! Defines which characters a reader skips as whitespace between the words of a file. There are three choices,
//! because testlib checkers and ICPC judges skip less than what text editors may leave in a file.

/// What a reader passes over between words. Anything else is part of a word.
///
/// ```
/// use gridjudge::robot::Maze;
/// use gridjudge::verify::{Leniency, Verifier};
///
/// let [input, output] = ["1\n1 3\nS.T\n", "\u{feff}3\n"].map(str::as_bytes);
/// let rejection = |leniency| Verifier::<Maze>::new().leniency(leniency).verify(input, output).unwrap().rejection;
/// assert!(rejection(Leniency::Testlib).is_none() && rejection(Leniency::Icpc).is_some());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Leniency {
    /// Everything that an editor may leave in a saved file: any whitespace, zero-width spaces, byte-order marks
    /// and Ctrl-Z. UTF-16 is read if a byte-order mark announces it.
    Saved,
    /// What a testlib checker skips: spaces, tabs and line ends, and one UTF-8 byte-order mark at the start.
    Testlib,
    /// What an ICPC judge skips: spaces, tabs, line ends, vertical tabs and form feeds.
    Icpc,
}

impl Leniency {
    pub(super) fn is_space(self, letter: char) -> bool {
        match self {
            Leniency::Saved => letter.is_whitespace() || matches!(letter, '\u{200b}' | '\u{feff}' | '\u{1a}'),
            Leniency::Testlib => matches!(letter, ' ' | '\t' | '\r' | '\n'),
            Leniency::Icpc => matches!(letter, ' ' | '\t'..='\r'),
        }
    }
}
