//! Property checks for the parsers of three kinds of file: case files, a campaign's saved state, and the `.prob`
//! files of the editor plug-in CPH. Given any bytes, each parser must either give a safe error message or read
//! the file faithfully.

use crate::base::{Budget, InputError};
use crate::cases::case_file::CaseFile;
use crate::cases::case_file::bless::blessed;
use crate::cases::case_file::check::Difference;
use crate::model::Puzzle;
use crate::solve::plain::explore;

/// The same text as an editor on Windows may save it, in UTF-16 with CRLF. `None` if the bytes cannot be decoded,
/// or already have carriage returns.
fn resaved(bytes: &[u8]) -> Option<Vec<u8>> {
    let (text, _, is_undecoded) = encoding_rs::UTF_8.decode(bytes);
    let marked = || ["\u{feff}", &text.replace('\n', "\r\n")].concat();
    (!is_undecoded && !text.contains('\r'))
        .then(|| marked().encode_utf16().flat_map(u16::to_le_bytes).collect())
}

fn assert_is_one_safe_line(message: &str) {
    assert!(!message.is_empty() && !message.contains(char::is_control), "{message:?}");
}

/// Checks that an error points inside the file. A valid case file must read the same after it is printed or saved
/// in another encoding, and must pass after `--bless` has rewritten it.
pub fn case_files_read_back_and_bless<P: Puzzle>(bytes: &[u8], budget: Budget) {
    let stated = match CaseFile::<P>::parse(bytes) {
        Ok(stated) => stated,
        Err(InputError::Malformed(error)) => {
            assert!(error.line + error.column <= bytes.len() as u64 + 3, "{error} lies outside the file");
            assert!(error.excerpt.is_char_boundary(error.excerpt_offset), "{error:?}");
            return assert_is_one_safe_line(&(error.message + &error.excerpt));
        }
        Err(error) => panic!("bytes in memory cannot fail to be read: {error}"),
    };
    let read = |file: &[u8]| {
        CaseFile::<P>::parse(file).unwrap_or_else(|error| panic!("{error} in {}", file.escape_ascii()))
    };
    assert_eq!(read(stated.to_string().as_bytes()), stated, "print then parse differs");
    if let Some(file) = resaved(bytes) {
        assert_eq!(read(&file), stated, "the way of saving matters");
    }
    if explore(&stated.board, budget).is_err() {
        return;
    }
    let checked = stated.check().expect("a small search, on which the engines agree");
    let Some(file) = blessed(bytes, &stated, &checked.actual) else { return };
    if checked.differences.is_empty() {
        return assert_eq!(file, bytes, "blessing changes a case that holds");
    }
    let mended = read(&file);
    assert_eq!((&mended.board, &mended.play, &mended.about), (&stated.board, &stated.play, &stated.about));
    let left = mended.check().expect("the same search").differences;
    assert!(
        left.iter().all(|difference| matches!(difference, Difference::EndsEarly(_))),
        "{left:?} in the blessed {}",
        file.escape_ascii()
    );
}

#[cfg(feature = "__json")]
pub use json::*;

#[cfg(feature = "__json")]
mod json {
    use super::{assert_is_one_safe_line, resaved};
    use crate::cases::cph;
    use crate::judge::campaign_state::State;
    use serde_json::Value;

    fn untyped(bytes: &[u8]) -> Option<Value> {
        serde_json::from_str(&encoding_rs::UTF_8.decode(bytes).0).ok()
    }

    /// Checks that a parsed state has the file's counts, that they are far from overflowing, and that the state reads
    /// the same after it is written or saved in another encoding. A file that was cut short must be refused.
    pub fn campaign_states_read_back(bytes: &[u8]) {
        let state = match State::parse(bytes) {
            Ok(state) => state,
            Err(message) => return assert_is_one_safe_line(&message),
        };
        let progress = &state.progress;
        if let Some(cases) = untyped(bytes).and_then(|file| file["progress"]["cases"].as_u64()) {
            assert_eq!(progress.cases, cases);
        }
        let mut counts = progress.done.values().chain(progress.rules.values());
        assert!(counts.all(|count| count.checked_mul(1000).is_some()), "{state:?}");
        let text = State::new(state.identity.clone(), progress.clone()).text().into_bytes();
        for file in resaved(bytes).iter().chain([&text]) {
            assert_eq!(State::parse(file).as_ref(), Ok(&state), "{}", file.escape_ascii());
        }
        assert!(
            State::parse(&text[..bytes.len() % (text.len() - 1)]).is_err(),
            "a part passes for {state:?}"
        );
    }

    /// Checks that the parser finds the same tests, with the same numbers, as a naive reading of the JSON, in
    /// whichever encoding the file is saved.
    pub fn cph_files_give_their_tests(bytes: &[u8]) {
        let tests = match cph::parse(bytes) {
            Ok(tests) => tests,
            Err(message) => return assert_is_one_safe_line(&message),
        };
        if let Some(file) = resaved(bytes) {
            assert_eq!(cph::parse(&file).as_ref(), Ok(&tests), "the way of saving matters");
        }
        let file = untyped(bytes).unwrap_or_default();
        let Some(pairs) = file["tests"].as_array().filter(|pairs| pairs.iter().all(Value::is_object)) else {
            return;
        };
        let text = |value: &Value| value.as_str().filter(|text| !text.trim().is_empty()).map(String::from);
        let naive = (1..).zip(pairs).filter_map(|(number, pair)| {
            Some(cph::CphTest { number, input: text(&pair["input"])?, answers: text(&pair["output"]) })
        });
        assert_eq!(tests, Vec::from_iter(naive));
    }
}
