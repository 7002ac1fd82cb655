//! Lists the tests in a user's folder of test data, by pairing each input file with its answer files. It knows
//! the layouts of ICPC and Polygon packages, of online judges and of the editor plug-in CPH.

mod names;
mod walk;

pub use names::{LOOKED_FOR, is_named_as_input};
pub use walk::{OFFERS, is_icpc_package};

use super::case_file::stored::is_named_as_case;
use super::cph::{self, CphTest};
use crate::base::shown;
use indexmap::IndexMap;
use names::{Key, Naming, Role, lowered, recognise};
use std::collections::HashSet;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// An input file or an answer file.
#[derive(Clone)]
pub struct DataFile {
    pub path: PathBuf,
    /// For a part of a file that holds many tests: the test's number, and the text.
    pub part: Option<(usize, String)>,
}

pub struct Test {
    pub input: DataFile,
    /// Each file that is named as the answers to this input. A `NAME.ans` comes before a `NAME.out`.
    pub answers: Vec<DataFile>,
}

#[derive(Default)]
pub struct Folder {
    pub tests: Vec<Test>,
    /// The deliberately illegal inputs that a package keeps for testing its input validator.
    pub meant_to_be_illegal: Vec<DataFile>,
    pub answers_without_input: Vec<DataFile>,
    /// The case files, except for any beside a `NAME.in` of the same name, which has the same board.
    pub case_files: Vec<PathBuf>,
}

impl DataFile {
    fn whole(path: PathBuf) -> DataFile {
        DataFile { path, part: None }
    }

    pub fn name(&self) -> String {
        let part = self.part.as_ref().map(|(number, _)| format!(", test {number}"));
        shown(&self.path) + &part.unwrap_or_default()
    }

    pub fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        Ok(match &self.part {
            Some((_, text)) => Box::new(text.as_bytes()),
            None => Box::new(fs::File::open(&self.path)?),
        })
    }
}

/// The files that have one [`Key`].
#[derive(Default)]
struct Group {
    inputs: Vec<DataFile>,
    answers: Vec<DataFile>,
}

impl Group {
    /// Whether these files are certainly a test. A lone `5010` may be a program, and an `input.txt` someone's
    /// scratch file. Such doubtful files count only if their folder has a certain test with the same style of
    /// name, or if there are no certain tests at all.
    fn is_surely_a_test(&self, key: &Key) -> bool {
        !self.inputs.is_empty()
            && (key.naming == Naming::Endings || !self.answers.is_empty() && !key.label.is_empty())
    }
}

impl Folder {
    /// Lists what is in `root` and below it, in order of name.
    pub fn list(root: &Path) -> io::Result<Folder> {
        let (mut groups, mut from_cph) = (IndexMap::<Key, Group>::new(), Vec::new());
        let mut case_files = Vec::new();
        for path in walk::files(root)? {
            if is_named_as_case(&path) {
                case_files.push(path);
            } else if walk::is_cph_problem(&path) {
                from_cph.extend(cph_tests(&path)?);
            } else if let Some((key, role)) = recognise(&path) {
                let group = groups.entry(key).or_default();
                if role == Role::Input { &mut group.inputs } else { &mut group.answers }
                    .push(DataFile::whole(path));
            }
        }
        case_files.retain(|path| {
            let group = recognise(&path.with_extension("in")).and_then(|(key, _)| groups.get(&key));
            group.is_none_or(|group| group.inputs.is_empty())
        });
        let sure = groups.iter().filter(|(key, group)| group.is_surely_a_test(key));
        let in_use: HashSet<_> = sure.map(|(key, _)| (key.naming, key.folder.clone())).collect();
        let takes_all = in_use.is_empty() && from_cph.is_empty();
        let mut folder = Folder { case_files, ..Folder::default() };
        for (key, Group { inputs, mut answers }) in groups {
            if !takes_all && !in_use.contains(&(key.naming, key.folder)) {
                continue;
            }
            answers.sort_by_key(|file| lowered(file.path.extension()));
            if inputs.is_empty() {
                // `a.out` is far more likely to be a compiled program than an answer file.
                folder
                    .answers_without_input
                    .extend(answers.drain(..).filter(|file| !file.path.ends_with("a.out")));
            }
            for input in inputs {
                if is_meant_to_be_illegal(root, &input.path) {
                    folder.meant_to_be_illegal.push(input);
                } else {
                    folder.tests.push(Test { input, answers: answers.clone() });
                }
            }
        }
        folder.tests.extend(from_cph);
        Ok(folder)
    }

    /// The tests of one file. Unless its name marks it as a case file or a CPH file, it is taken as an input
    /// file, and is paired with the answer files beside it.
    pub fn of_file(path: &Path) -> io::Result<Folder> {
        if is_named_as_case(path) {
            return Ok(Folder { case_files: vec![path.into()], ..Folder::default() });
        }
        if walk::is_cph_problem(path) {
            return Ok(Folder { tests: cph_tests(path)?, ..Folder::default() });
        }
        let wanted =
            recognise(path).filter(|&(_, role)| role == Role::Input).map(|(key, _)| (key, Role::Answers));
        let beside = fs::read_dir(path.with_file_name(".")).into_iter().flatten().flatten();
        let beside = beside.map(|entry| path.with_file_name(entry.file_name()));
        let mut answers =
            Vec::from_iter(beside.filter(|it| wanted.is_some() && recognise(it) == wanted && it.is_file()));
        answers.sort_by_key(|file| lowered(file.extension()));
        let answers = answers.into_iter().map(DataFile::whole).collect();
        Ok(Folder { tests: vec![Test { input: DataFile::whole(path.into()), answers }], ..Folder::default() })
    }
}

fn is_meant_to_be_illegal(root: &Path, input: &Path) -> bool {
    let below = input.strip_prefix(root).unwrap_or(input);
    below.iter().any(|name| name == "invalid_input" || name == "invalid_inputs")
}

fn cph_tests(path: &Path) -> io::Result<Vec<Test>> {
    let cannot = |why: String| io::Error::other(format!("{}: {why}", path.display()));
    let bytes = fs::read(path).map_err(|error| cannot(error.to_string()))?;
    let test = |CphTest { number, input, answers }| {
        let part = |text| DataFile { path: path.into(), part: Some((number, text)) };
        Test { input: part(input), answers: Vec::from_iter(answers.map(part)) }
    };
    Ok(cph::parse(&bytes).map_err(cannot)?.into_iter().map(test).collect())
}
