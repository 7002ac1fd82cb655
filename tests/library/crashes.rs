//! Tests the code that explains a solver's crash, on the error output of real programs in several languages. It
//! must find the error message, the source line of the crash and its callers.
//!
//! Each file in `tests/crashes/` has a source file and its standard error. Its name ends in how the program ended.

use gridjudge::properties::inside::Ending;
use gridjudge::properties::{read_record, targets};
use std::fs;

/// For each record: its name, how the run must be classified, words that the error must contain, and the source
/// lines of its stack trace, innermost call first.
const EXPECTED: [(&str, &str, &str, &[usize]); 23] = [
    ("clang-heap.crashed", "crash", "heap-buffer-overflow, WRITE of size 1", &[2, 3, 4]),
    ("clang-no-symbolizer.crashed", "crash", "heap-buffer-overflow", &[]),
    ("clang-rows.finished", "crash", "index 4 out of bounds for type 'int[4]'", &[5]),
    ("gcc-assertion.crashed", "crash", "Assertion `count == 2' failed", &[2]),
    ("gcc-debug-library.crashed", "crash", "index 1, but container only holds 1 elements", &[3]),
    ("gcc-division.crashed", "crash", "division by zero", &[2]),
    ("gcc-exception.crashed", "crash", "'std::out_of_range' what():", &[3]),
    ("gcc-heap.crashed", "crash", "heap-buffer-overflow, WRITE of size 1", &[2, 3, 4]),
    ("gcc-overflow.finished", "pass", "", &[]),
    ("gcc-rows.finished", "crash", "index 4 out of bounds for type 'int [4]'", &[5]),
    ("gcc-vector.crashed", "crash", "Assertion '__n < this->size()' failed", &[3]),
    ("go-goroutine.crashed", "crash", "index out of range [0] with length 0", &[2, 3, 4]),
    ("java-caught.crashed", "crash", "ArrayIndexOutOfBoundsException: Index 1", &[2, 4]),
    ("java-cause.crashed", "crash", "NumberFormatException", &[2, 4]),
    ("java-full-heap-on-a-thread.finished", "a thread's memory", "Java heap space", &[2]),
    ("node-null.crashed", "crash", "TypeError: Cannot read properties of null", &[1, 2, 3]),
    ("node-thrown-text.crashed", "crash", "uncaught exception: no start", &[2]),
    ("pypy-second-error.crashed", "crash", "IndexError", &[3]),
    ("python-library.crashed", "crash", "JSONDecodeError", &[2, 3]),
    ("python-recursion.crashed", "crash", "RecursionError", &[1, 2]),
    ("python-thread.finished", "a thread's crash", "IndexError", &[2, 3]),
    ("rust-stack.crashed", "crash", "overflowed its stack", &[]),
    ("rust-thread.finished", "a thread's crash", "index out of bounds: the len is 0", &[1, 2]),
];

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/crashes");

fn record(name: &str) -> String {
    fs::read_to_string(format!("{FOLDER}/{name}")).unwrap()
}

fn ending(name: &str) -> Ending {
    if name.ends_with(".finished") { Ending::Finished } else { Ending::Crashed("crashed".into()) }
}

/// The result must be the same with Windows line ends, and when the solver's own debug text comes first.
#[test]
fn each_error_is_read_with_its_line_and_its_callers() {
    assert_eq!(fs::read_dir(FOLDER).unwrap().count(), EXPECTED.len());
    for (name, counts_as, words, lines) in EXPECTED {
        let clean = record(name);
        let (head, errors) = clean.split_once("---\n").unwrap();
        for errors in [errors.into(), errors.replace('\n', "\r\n"), format!("queue: 1 2 3\ncase 1\n{errors}")]
        {
            let (run, file) = read_record(format!("{head}---\n{errors}").as_bytes(), ending(name));
            let result = match (&run.ending, &run.thread_ending) {
                (Ending::Crashed(_), _) => "crash",
                (Ending::Finished, Some(Ending::OutOfMemory)) => "a thread's memory",
                (Ending::Finished, Some(Ending::Crashed(_))) => "a thread's crash",
                (Ending::Finished, None) => "pass",
                other => panic!("{name}: {other:?}"),
            };
            let place = |line: &String| {
                let line = line.trim_start_matches("called from ").strip_prefix(&file.name)?;
                line.strip_prefix(':')?.split_once(" | ")?.0.parse::<usize>().ok()
            };
            let shown = Vec::from_iter(run.cause.iter().skip(1).filter_map(place));
            assert_eq!((result, &shown[..]), (counts_as, lines), "{name}: {:?}", run.cause);
            assert!(run.cause.first().map_or("", String::as_str).contains(words), "{name}: {:?}", run.cause);
            assert_eq!(run.place, lines.first().map(|line| format!("{}:{line}", file.name)), "{name}");
        }
    }
}

#[test]
fn what_touches_no_memory_is_a_warning_with_its_place() {
    let warnings = |name| read_record(record(name).as_bytes(), ending(name)).0.warnings;
    assert_eq!(warnings("gcc-overflow.finished"), ["sol.c:2: signed integer overflow"]);
    assert!(warnings("gcc-rows.finished")[0].starts_with("sol.cpp:4: an address outside an array"));
}

/// A program that exceeds its time limit or output limit may be killed in the middle of its stack trace.
#[test]
fn a_record_that_is_cut_anywhere_is_still_shown_truly() {
    for (name, ..) in EXPECTED {
        let record = record(name).into_bytes();
        (0..record.len()).step_by(3).for_each(|end| targets::crashes(&record[..end]));
    }
}
