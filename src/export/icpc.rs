//! The parts of a legacy ICPC package other than its data.

use super::File;
use crate::model::{Package, Puzzle};
use crate::run::Limits;

pub fn package<P: Puzzle>() -> Vec<File> {
    let Package { source, statement, validator, solution, bugs, .. } = P::TEXTS.package;
    let (title, seconds, mib) = (P::TEXTS.title, Limits::CONTEST_SECONDS, Limits::CONTEST_MIB);
    let mut files = vec![
        (
            "problem.yaml".into(),
            format!(
                "name: \"{title}\"\nsource: \"{source}\"\nvalidation: default\nlimits:\n  memory: {mib}\n"
            ),
        ),
        // The legacy format derives a time limit from the accepted solution. Judges take a fixed one from here.
        (".timelimit".into(), format!("{seconds}\n")),
        ("problem_statement/problem.en.tex".into(), statement.into()),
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
