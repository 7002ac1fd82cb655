//! Builds the test data that the `export` command writes for use with other judges: pairs of input and answer files, or
//! a whole ICPC problem package. It returns the paths and contents of the files, and the caller writes them.

mod icpc;
mod statement;
pub mod steps;

use crate::cases::suite::{Suite, large_file};
use crate::cases::{TestFile, answers_of, input_of};
use crate::model::{Class, Puzzle};
use crate::solve::Search;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Oj,
    Icpc,
    Icpc2025,
}

/// A path below the exported folder, and the contents.
pub type File = (String, String);

/// All the files of an export. The tests are the sample, the other fixed cases, and then the user's `own` tests.
pub fn files<P: Puzzle>(format: Format, own: Vec<TestFile<P>>) -> Vec<File> {
    let (Suite { samples, quick, large, .. }, search) = (Suite::<P>::new(Class::Contest), &mut Search::new());
    let large = large.iter().enumerate().map(|(turn, (name, board))| large_file(name, board, turn, search));
    let own =
        own.into_iter().map(|file| TestFile { name: format!("own-{}", plain_name(&file.name)), ..file });
    let tests: Vec<_> = [samples].into_iter().chain(quick).chain(large).chain(own).collect();
    let (mut files, digits) = (Vec::new(), tests.len().to_string().len());
    for (number, TestFile { name, cases }) in tests.iter().enumerate() {
        let (folder, answers) = match format {
            Format::Oj => ("", "out"),
            Format::Icpc | Format::Icpc2025 => {
                (if number == 0 { "data/sample/" } else { "data/secret/" }, "ans")
            }
        };
        let stem = format!("{folder}{number:0digits$}-{name}");
        files.extend([
            (format!("{stem}.in"), input_of(cases)),
            (format!("{stem}.{answers}"), answers_of(cases)),
        ]);
    }
    files.extend(match format {
        Format::Oj => Vec::new(),
        Format::Icpc => icpc::legacy(&tests[0].cases),
        Format::Icpc2025 => icpc::of_2025(&tests[0].cases),
    });
    files
}

/// The stem of a path, in the few characters that every judge takes in a file name.
pub fn plain_name(path: &str) -> String {
    let stem = std::path::Path::new(path).file_stem().unwrap_or_default().to_string_lossy();
    let words = stem.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let name: String = crate::base::joined(words, "-").chars().take(60).collect();
    if name.is_empty() { "case".into() } else { name.trim_end_matches('-').into() }
}
