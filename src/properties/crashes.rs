//! A property check for the code that explains a solver's crash from its source file and its standard error.
//! Whatever those hold, the explanation must be short, safe to print, and quote the right source line.
//!
//! The check takes both as one *record*: the file's name, the source, a line of `---`, and standard error. After
//! the file's name may come ` as ` and the name of the copy that was built.

use crate::base::printable;
use crate::grading::{Ending, Run};
use crate::programs::listing::{Listing, SourceFile};
use crate::programs::{crash, languages};
use std::path::Path;

/// An explanation has at most a headline, the source line of the crash, three callers and a piece of advice.
const MOST_LINES: usize = 6;
/// A line is cut at 300 characters, and escaping may turn each into ten. The rest allows for a file's name.
const LONGEST_LINE: usize = 4000;

/// Explains the crash in `record`, for a program that ended with `ending`. Returns the explained run and the
/// source file. A record whose file name shows no known language is read as C++.
pub fn read_record(record: &[u8], ending: Ending) -> (Run, SourceFile) {
    let (names, rest) = split_at(record, b"\n");
    let ((source, errors), names) = (split_at(rest, b"---\n"), printable(&names[..names.len().min(60)]));
    let (name, built_as) = names.split_once(" as ").unwrap_or((&names, &names));
    let language = languages::of(Path::new(name)).or(languages::of(Path::new("any.cpp")));
    let mut file = SourceFile::new(Path::new(name), source);
    // No preprocessor has run, so each line stands for its own expansion.
    file.expanded = (1..).zip(file.text.lines().map(String::from)).collect();
    file.built_as = built_as.into();
    let libraries = language.map(|language| language.libraries.into()).unwrap_or_default();
    let listing = Listing { files: vec![file.clone().into()], libraries, endings: Vec::new() };
    let mut run = Run { ending, errors: errors.into(), ..Run::default() };
    crash::explain(&mut run, language, &listing);
    (run, file)
}

fn split_at<'a>(bytes: &'a [u8], mark: &[u8]) -> (&'a [u8], &'a [u8]) {
    let start = bytes.windows(mark.len()).position(|window| window == mark);
    start.map_or((&[], bytes), |start| (&bytes[..start], &bytes[start + mark.len()..]))
}

/// Checks that the explanation is short and safe to print, and that a quoted source line is the one that the file
/// has at that number. Explaining must never turn a crash into a pass, or change the ending of a run that
/// exceeded its time limit.
pub fn crashes_are_shown_truly(record: &[u8]) {
    for ending in [Ending::Finished, Ending::Crashed("crashed".into()), Ending::OutOfCpuTime] {
        let (run, file) = read_record(record, ending.clone());
        match ending {
            Ending::Finished => {}
            Ending::Crashed(_) => assert_ne!(run.ending, Ending::Finished),
            _ => assert_eq!(run.ending, ending),
        }
        assert!(run.cause.len() <= MOST_LINES, "{:?}", run.cause);
        for line in run.cause.iter().chain(&run.warnings).chain(&run.place) {
            assert!(line.len() <= LONGEST_LINE && !line.contains(char::is_control), "{line:?}");
        }
        let Some(place) = &run.place else { continue };
        let number = place.strip_prefix(&format!("{}:", file.name)).expect("it is in the solver's file");
        let index = number.parse::<usize>().expect("it is a number").checked_sub(1);
        if let Some(code) = index.and_then(|index| file.text.lines().nth(index)) {
            let opening = String::from_iter(code.trim().chars().take(20).take_while(char::is_ascii_graphic));
            assert!(run.cause[1].starts_with(&format!("{place} | {opening}")), "{:?}", run.cause);
        }
    }
}
