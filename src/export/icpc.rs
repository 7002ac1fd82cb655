//! Builds the files of an ICPC problem package other than its tests: `problem.yaml`, the statement, the
//! validators, and right and wrong solutions. It supports the legacy format and the 2025-09 format.

use super::{File, statement};
use crate::base::joined;
use crate::cases::{Case, answers_of, input_of};
use crate::grading::Limits;
use crate::model::{Package, Puzzle};

/// The package's memory limit. DOMjudge keeps 128 MiB of it for Java's virtual machine and stack, so Java cannot
/// start under the statements' 64 MiB.
const MEMORY_MIB: u64 = 256;

/// BAPCtools fails a package on any warning, and warns of the blank line that a statement may require.
const BLANK_FIRST_LINE: &str = "\
# The statement requires a blank line before each case.
ignore_warning: [\"Input starts with whitespace but was accepted!\"]
";

pub fn legacy<P: Puzzle>(sample: &[Case<P>]) -> Vec<File> {
    let mut files = shared(sample);
    files.extend([
        (
            "problem.yaml".into(),
            format!("{}validation: default\nlimits:\n  memory: {MEMORY_MIB}\n", identity::<P>()),
        ),
        // The legacy format derives a time limit from the accepted solution. Judges read a fixed time limit from
        // this file.
        (".timelimit".into(), format!("{}\n", Limits::CONTEST_SECONDS)),
        ("problem_statement/problem.en.tex".into(), P::TEXTS.package.statement.into()),
    ]);
    files
}

pub fn of_2025<P: Puzzle>(sample: &[Case<P>]) -> Vec<File> {
    let limits = format!("limits:\n  time_limit: {:.1}\n  memory: {MEMORY_MIB}\n", Limits::CONTEST_SECONDS);
    let mut files = shared(sample);
    files.extend([
        (
            "problem.yaml".into(),
            format!("problem_format_version: 2025-09\ntype: pass-fail\n{}{limits}", identity::<P>()),
        ),
        ("statement/problem.en.tex".into(), P::TEXTS.package.statement.into()),
        ("answer_validators/validator.cpp".into(), include_str!("answer_validator.cpp").into()),
    ]);
    let legal = input_of(sample);
    files.extend(legal.starts_with('\n').then(|| (".bapctools.yaml".into(), BLANK_FIRST_LINE.into())));
    let illegal = [
        ("carriage-returns", legal.replace('\n', "\r\n")),
        ("cut-short", legal[..legal.len() - 2].to_string() + "\n"),
        ("no-start", legal.replacen('S', ".", 1)),
    ];
    files.extend(illegal.map(|(name, text)| (format!("data/invalid_input/{name}.in"), text)));
    files
}

/// The lines of `problem.yaml` that say which problem this is. Every export of a puzzle has the same UUID.
fn identity<P: Puzzle>() -> String {
    let (title, source) = (P::TEXTS.title, P::TEXTS.package.source);
    let name = joined(P::NAME.bytes().take(6).map(|byte| format!("{byte:02x}")), "");
    format!("name: \"{title}\"\nuuid: 3d9c61f2-7b48-4e05-a6d3-{name:0>12}\nsource: \"{source}\"\n")
}

fn shared<P: Puzzle>(sample: &[Case<P>]) -> Vec<File> {
    let Package { validator, solution, bugs, .. } = P::TEXTS.package;
    let mut files = vec![
        ("problem.html".into(), statement::page::<P>(&input_of(sample), &answers_of(sample))),
        ("input_validators/validator.cpp".into(), validator.into()),
        ("submissions/accepted/bfs.cpp".into(), solution.into()),
    ];
    for &(name, right, wrong) in bugs {
        let code = format!(
            "// Wrong on purpose: {}.\n{}",
            name.replace('_', " "),
            solution.replacen(right, wrong, 1)
        );
        files.push((format!("submissions/wrong_answer/{name}.cpp"), code));
    }
    files
}
