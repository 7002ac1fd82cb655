//! Parses the `.prob` file in which the editor plug-in CPH (Competitive Programming Helper) keeps the tests of
//! one source file. The file is JSON, and each test in it has an input and perhaps the expected output.

use crate::base::{NOT_UTF8, is_undecoded};

#[derive(Debug, PartialEq)]
pub struct CphTest {
    /// The test's number as the editor shows it, from 1.
    pub number: usize,
    pub input: String,
    pub answers: Option<String>,
}

/// The tests that have an input. The error says what is wrong with the file.
pub fn parse(bytes: &[u8]) -> Result<Vec<CphTest>, String> {
    #[derive(serde::Deserialize)]
    struct Problem {
        tests: Vec<Pair>,
    }
    #[derive(serde::Deserialize)]
    struct Pair {
        input: String,
        #[serde(default)]
        output: String,
    }
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let problem: Problem = serde_json::from_str(&text).map_err(|error| {
        if is_undecoded(text.as_bytes()) { NOT_UTF8.into() } else { format!("this is no CPH file: {error}") }
    })?;
    let filled = |text: String| (!text.trim().is_empty()).then_some(text);
    let test = |(number, Pair { input, output })| {
        Some(CphTest { number, input: filled(input)?, answers: filled(output) })
    };
    Ok((1..).zip(problem.tests).filter_map(test).collect())
}
