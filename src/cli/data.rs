//! Reads the user's own tests, for `--cases` and for `audit`. It solves each case, checks any answer files against the
//! right answers, and leaves out the cases that a solver may not be failed on.

use super::files::Name;
use super::terminal::warn;
use crate::base::{Budget, InputError, counted, printable, shown};
use crate::cases::case_file::stored::{Unusable, test_in, why_left_out};
use crate::cases::folder::{DataFile, Folder, LOOKED_FOR, Test};
use crate::cases::{Case, MOST_POSITIONS, TestFile};
use crate::model::{Answer, Class, Puzzle, read};
use crate::solve::Search;
use crate::verify::VerifyError;
use crate::verify::answers::AnswerFile;
use anyhow::{anyhow, ensure};
use std::path::Path;

/// The memory for solving a case that is left out. Its answer is checked only if this small search finds it.
const GLANCE_MIB: u64 = 16;

/// Lists the tests in a folder, and fails if there are none. Case files do not count, since a judge cannot use them.
pub fn list<P: Puzzle>(path: &Path) -> anyhow::Result<Folder> {
    let folder = listed::<P>(path, Folder::list)?;
    ensure!(!folder.tests.is_empty(), "{} holds no test. Looked for {LOOKED_FOR}", shown(path));
    Ok(folder)
}

fn listed<P: Puzzle>(path: &Path, list: fn(&Path) -> std::io::Result<Folder>) -> anyhow::Result<Folder> {
    let cannot =
        |error: std::io::Error| anyhow!("cannot read {}: {}", shown(path), printable(error.to_string()));
    let mut folder = list(path).map_err(cannot)?;
    // CPH, an editor plugin, keeps the tests of all problems in one folder, so other problems' files are skipped.
    let is_ours =
        |test: &Test| test.input.open().is_ok_and(|file| matches!(read::<P>(file).next(), Some(Ok(_))));
    let mut others = Vec::new();
    for tests in folder.tests.chunk_by(|one, next| one.input.path == next.input.path) {
        if tests[0].input.part.is_some() && !tests.iter().any(is_ours) {
            warn(format!(
                "{}: passed over, since no test in it is of {}",
                shown(&tests[0].input.path),
                P::TEXTS.title
            ));
            others.push(tests[0].input.path.clone());
        }
    }
    folder.tests.retain(|test| !others.contains(&test.input.path));
    Ok(folder)
}

/// The solved cases of one input file.
pub struct Solved<P> {
    /// The cases that a solver may be failed on.
    pub cases: Vec<Case<P>>,
    /// Every board in the file, each with its answer if that is known.
    boards: Vec<(P, Option<Answer>)>,
}

impl<P: Puzzle> Solved<P> {
    pub fn new(input: &DataFile, class: Class, search: &mut Search<P>) -> Result<Self, InputError> {
        let mut glance = Search::new().budget(Budget::from_mib(GLANCE_MIB));
        let mut solved = Solved { cases: Vec::new(), boards: Vec::new() };
        for board in read::<P>(input.open()?) {
            let board = board?;
            let case = Case::new(board.clone(), search, class, MOST_POSITIONS);
            let answer = case.as_ref().map(|case| case.answer).or_else(|| glance.answer(&board).ok());
            solved.cases.extend(case);
            solved.boards.push((board, answer));
        }
        Ok(solved)
    }

    pub fn check(&self, answers: &DataFile) -> Result<(), VerifyError> {
        let mut answers = AnswerFile::new(answers.open()?, Budget::default());
        self.boards.iter().try_for_each(|(board, optimum)| answers.expect(board, *optimum))?;
        answers.expect_end()
    }
}

/// The user's own cases, from a folder or one file. The answers that come with them must be right, and cases outside
/// `class` are left out.
pub fn own_cases<P: Puzzle>(path: &Path, class: Class) -> anyhow::Result<Vec<TestFile<P>>> {
    let list = if path.exists() && !path.is_dir() { Folder::of_file } else { Folder::list };
    let Folder { tests, case_files, .. } = listed::<P>(path, list)?;
    ensure!(
        !tests.is_empty() || !case_files.is_empty(),
        "{} holds no test. Looked for NAME.case, {LOOKED_FOR}",
        shown(path)
    );
    let warn_of = |name: String, left_out: usize| {
        if left_out > 0 {
            warn(format!("{name}: left out {} ({})", counted(left_out, "case"), why_left_out(class)));
        }
    };
    let (search, mut files) = (&mut Search::new(), Vec::new());
    for Test { input, answers } in tests {
        let solved =
            Solved::new(&input, class, search).map_err(|error| Name(input.name()).input_error(error))?;
        // Only the first answer file is checked: a `NAME.out` beside a `NAME.ans` is often the user's own output.
        if let Some(answers) = answers.first() {
            solved.check(answers).map_err(|error| Name(answers.name()).answers_error(error))?;
        }
        warn_of(input.name(), solved.boards.len() - solved.cases.len());
        files.extend(TestFile::legal_files(&input.name(), &solved.cases, class));
    }
    for path in case_files {
        let test = test_in(&path, class, search).map_err(|error| match error {
            Unusable::Input(error) => Name::of(&path).input_error(error),
            wrong => anyhow!("{}: {wrong}", shown(&path)),
        })?;
        warn_of(shown(&path), usize::from(test.is_none()));
        files.extend(test);
    }
    Ok(files)
}
