//! The first step of `gridjudge audit`: finds mistakes in the test data itself, such as an input that the statement
//! does not allow, or an answer file that is wrong, missing or has no input.

use crate::base::{Budget, InputError, integer};
use crate::cases::TestFile;
use crate::cases::folder::{DataFile, Folder, Test};
use crate::cli::data::Solved;
use crate::cli::files::Name;
use crate::cli::terminal::warn;
use crate::model::{Class, Puzzle};
use crate::solve::Search;
use crate::verify::words::{judged_reason, judged_words};
use crate::verify::{Fault, Validation, Verifier, VerifyError};
use std::io::Read;

/// The memory for validating one input. It is ample for any legal board. A board that is too big gets only a small part
/// of it, and so is reported at once.
const VALIDATION_MIB: u64 = 512;

#[derive(serde::Serialize)]
pub struct FileProblem {
    pub file: String,
    pub message: String,
}

/// Returns the tests, each with only the cases that a solver may be failed on, and the problems found in the files.
pub fn check<P: Puzzle>(folder: &Folder) -> anyhow::Result<(Vec<TestFile<P>>, Vec<FileProblem>)> {
    let (mut tests, mut problems, search) = (Vec::new(), Vec::new(), &mut Search::new());
    let mut report =
        |file: &DataFile, message: String| problems.push(FileProblem { file: file.name(), message });
    for Test { input, answers } in &folder.tests {
        let validation = validate::<P>(input)?;
        validation.problems.iter().for_each(|found| report(input, found.to_string()));
        validation.warnings.iter().for_each(|warning| warn(format!("{}: {warning}", input.name())));
        let solved = match Solved::<P>::new(input, Class::Contest, search) {
            Err(InputError::Malformed(_)) => None,
            solved => Some(solved.map_err(|error| Name(input.name()).input_error(error))?),
        };
        if let Some(solved) = &solved {
            if answers.is_empty() {
                report(input, "it has no answer file".into());
            }
            for file in answers {
                let fault = fault_in(file, solved).map_err(|error| Name(file.name()).answers_error(error))?;
                fault.into_iter().for_each(|fault| report(file, fault));
            }
        }
        tests.push(TestFile {
            name: input.name(),
            cases: solved.map(|solved| solved.cases).unwrap_or_default(),
        });
    }
    for file in &folder.answers_without_input {
        report(file, "it has no input file".into());
    }
    for input in &folder.meant_to_be_illegal {
        let validation = validate::<P>(input)?;
        if validation.is_valid() && validation.warnings.is_empty() {
            report(input, "it is filed as an illegal input, but is legal".into());
        }
    }
    Ok((tests, problems))
}

fn validate<P: Puzzle>(input: &DataFile) -> anyhow::Result<Validation> {
    let (verifier, name) =
        (Verifier::<P>::new().budget(Budget::from_mib(VALIDATION_MIB)), Name(input.name()));
    let file = input.open().map_err(|error| name.input_error(error.into()))?;
    verifier.validate(file).map_err(|error| name.verify_error(error))
}

fn fault_in<P: Puzzle>(answers: &DataFile, solved: &Solved<P>) -> Result<Option<String>, VerifyError> {
    match solved.check(answers) {
        Err(wrong @ VerifyError::AnswerFile { .. }) => return Ok(Some(wrong.to_string())),
        checked => checked?,
    }
    // A judge compares outputs with the answer file word for word, so a plan or byte-order mark in it fails everyone.
    let mut bytes = Vec::new();
    answers.open()?.read_to_end(&mut bytes)?;
    let stray = judged_words(&bytes).position(|word| integer(word.as_bytes()).is_none());
    Ok(stray.map(|index| {
        format!("case {}: {}", index + 1, judged_reason::<P>(&Fault::NotANumber, &bytes, false))
    }))
}
