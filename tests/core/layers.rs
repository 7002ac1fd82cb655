//! Tests that the source code keeps the architecture in `spec/architecture.md`, by scanning the text of `src/`. For
//! example, a folder may import only from the layers below it, and no files may import each other in a circle.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

fn src() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// The folders from the top down, as the manual lists them.
fn layers() -> Vec<&'static str> {
    let table = include_str!("../../spec/architecture.md").split("| in `src/` |").nth(1).unwrap();
    let rows = table.lines().take_while(|row| !row.is_empty());
    rows.filter_map(|row| Some(row.strip_prefix("| `")?.split_once("/`")?.0)).collect()
}

/// Each line of Rust under `path` that is not a comment, with its file name and line number.
fn code(path: &str) -> Vec<(String, String)> {
    let mut lines = Vec::new();
    for entry in walkdir::WalkDir::new(src().join(path)) {
        let file = entry.unwrap().into_path();
        if file.extension().is_some_and(|extension| extension == "rs") {
            let text = fs::read_to_string(&file).unwrap();
            let kept = (1..).zip(text.lines()).filter(|(_, line)| !line.trim_start().starts_with("//"));
            lines.extend(kept.map(|(number, line)| (format!("{}:{number}", file.display()), line.into())));
        }
    }
    lines
}

/// A line without its strings, some of which hold the code of a user's program.
fn outside_strings(line: &str) -> String {
    line.split('"').step_by(2).collect()
}

fn names_in(folder: &str, folders: bool) -> BTreeSet<String> {
    let entries = fs::read_dir(src().join(folder)).unwrap().map(Result::unwrap);
    let wanted = entries.filter(|entry| entry.path().is_dir() == folders);
    wanted.map(|entry| entry.file_name().into_string().unwrap()).collect()
}

#[track_caller]
fn assert_never_says(path: &str, words: &[&str]) {
    for (place, line) in code(path) {
        assert!(!words.iter().any(|word| line.contains(word)), "{place}: {line}");
    }
}

#[test]
fn the_manual_lists_every_folder_and_few_files_lie_loose() {
    assert_eq!(names_in("", true), layers().into_iter().map(String::from).collect());
    assert!(names_in("", false).len() <= 4);
}

#[test]
fn each_folder_imports_only_from_those_below_it() {
    let layers = layers();
    for (depth, layer) in layers.iter().enumerate() {
        for (place, line) in code(layer) {
            for path in outside_strings(&line).split("crate::").skip(1) {
                let folder =
                    path.split(|letter: char| !letter.is_alphabetic() && letter != '_').next().unwrap();
                assert!(layers[depth..].contains(&folder), "{place}: {line}");
            }
            // `super` would be another way out of the folder.
            let room = place.rsplit_once("/src/").unwrap().1.replace("/mod.rs", "").matches('/').count();
            assert!(!line.contains(&"super::".repeat(room + 1)), "{place}: {line}");
        }
    }
}

#[test]
fn only_the_command_line_knows_clap_and_only_it_and_the_properties_name_a_puzzle() {
    let layers = layers();
    for layer in layers.iter().filter(|&&layer| layer != "cli") {
        assert_never_says(layer, &["clap"]);
    }
    for layer in
        layers.iter().filter(|layer| !["properties", "cli", "arbitrary_boards", "puzzles"].contains(layer))
    {
        assert_never_says(layer, &["crate::puzzles"]);
    }
    assert_never_says("", &["allow(dead_code", "/tests/"]);
}

#[test]
fn both_puzzles_have_the_same_rooms() {
    for folders in [true, false] {
        assert_eq!(names_in("puzzles/nut", folders), names_in("puzzles/robot", folders));
    }
}

/// `Game` does not have the fast engine's methods, so code that is bounded only by `Game` cannot call them.
#[test]
fn the_checker_and_the_references_cannot_reach_the_fast_engine() {
    let checker = [
        "verify/certificate/check",
        "verify/certificate/depths",
        "verify/certificate/read",
        "solve/replay",
        "solve/plain",
    ];
    for file in checker {
        assert_never_says(&format!("{file}.rs"), &["fast", "Fast", "Search", "Puzzle"]);
    }
    for puzzle in ["nut", "robot"] {
        for file in ["reference", "game"] {
            assert_never_says(&format!("puzzles/{puzzle}/{file}.rs"), &["fast", "Fast", "bugs"]);
        }
        assert_never_says(&format!("puzzles/{puzzle}/fast"), &["reference", ".play(", "bugs"]);
    }
}

/// The files that a file names in a path from `super` or `crate`.
fn imports_of(file: &Path) -> BTreeSet<PathBuf> {
    let lines = code(file.to_str().unwrap()).into_iter().map(|(_, line)| line);
    let text = String::from_iter(lines);
    let is_in_a_path = |letter: char| letter.is_alphanumeric() || letter == '_' || letter == ':';
    let mut imports = BTreeSet::new();
    for (start, root) in [("super::", file.parent().unwrap().to_owned()), ("crate::", src())] {
        for rest in text.split(start).skip(1) {
            let (path, rest) = rest.split_at(rest.find(|letter| !is_in_a_path(letter)).unwrap_or(rest.len()));
            let group = rest.strip_prefix('{').map_or("", |group| group.split(';').next().unwrap());
            for member in group.split(|letter| !is_in_a_path(letter)) {
                let whole = root.join(format!("{path}{member}").replace("::", "/"));
                imports.extend(whole.ancestors().map(|module| module.with_extension("rs")));
            }
        }
    }
    imports.into_iter().filter(|import| import != file && import.is_file()).collect()
}

/// A folder's `mod.rs` gathers its files, and is not counted.
#[test]
fn no_files_import_each_other_in_a_circle() {
    let files = walkdir::WalkDir::new(src()).into_iter().map(|entry| entry.unwrap().into_path());
    let files =
        files.filter(|file| file.extension().is_some_and(|it| it == "rs") && !file.ends_with("mod.rs"));
    let mut left = Vec::from_iter(files.map(|file| (imports_of(&file), file)));
    assert!(left.iter().map(|(imports, _)| imports.len()).sum::<usize>() > 100, "the imports were not found");
    // A file is in no circle if it imports none of the remaining files, or if none of them imports it.
    let is_free = |(imports, file): &(BTreeSet<PathBuf>, PathBuf), left: &[(BTreeSet<PathBuf>, PathBuf)]| {
        !left.iter().any(|(_, other)| imports.contains(other))
            || !left.iter().any(|(others, _)| others.contains(file))
    };
    while let Some(index) = left.iter().position(|file| is_free(file, &left)) {
        left.swap_remove(index);
    }
    assert_eq!(Vec::from_iter(left.into_iter().map(|(_, file)| file)), Vec::<PathBuf>::new());
}

/// `supervisor.rs` is exempt, because a supervisor process talks to its campaign through its standard streams,
/// which are pipes.
#[test]
fn only_the_command_line_prints_or_exits() {
    let words = ["print!", "println!", "io::stdout", "io::stderr", "process::exit"];
    for layer in layers().into_iter().filter(|layer| !["cli", "properties"].contains(layer)) {
        for (place, line) in code(layer).into_iter().filter(|(place, _)| !place.contains("supervisor.rs")) {
            assert!(!words.iter().any(|word| outside_strings(&line).contains(word)), "{place}: {line}");
        }
    }
}
