//! Property checks for the part of `judge --repair` that edits a solver's source text. Editing any bytes must be
//! safe and give valid patches. A *schema*, which is one program that holds many edits behind run-time switches,
//! must behave like the source with the chosen edit applied.

use super::workbench::{Workbench, compile, toolchain, write};
use crate::base::Dice;
use crate::repair::rewrite::harness::{Effort, Ending, Toolchain};
use crate::repair::rewrite::languages::{self, Harness, Language, Role};
use crate::repair::rewrite::{
    Choices, Edit, Hints, Kind, SavedFile, Schema, Slots, Tree, Variables, edits, hazard,
};
use std::collections::HashSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// A bound on one run that is far above what any program here needs, unless it never ends.
const AMPLE: Effort = Effort { steps: 3_000_000, micros: 300_000 };

fn language_named(name: &str) -> &'static Language {
    languages::named(name).expect("it is a language that is edited")
}

/// Parses a source, and gives `work` its slots and its candidate edits.
pub(super) fn with_edits<T>(language: &str, source: &str, work: impl FnOnce(&Slots<'_>, &[Edit]) -> T) -> T {
    let hints =
        Hints { largest_search: 40_000, most_moves: Some(30), cells: vec!['#', '.'], ..Hints::default() };
    let tree = Tree::parse(language_named(language), source);
    let variables = Variables::of(&tree);
    work(&Slots::of(&tree, &variables), &edits(&tree, &variables, &hints))
}

/// The source as each of its candidate edits would leave it, the likeliest first.
pub fn edited_sources(language: &str, source: &str) -> Vec<String> {
    with_edits(language, source, |slots, edits| edits.iter().map(|edit| edit.applied(slots.tree)).collect())
}

/// Checks that editing any bytes as source code does not panic, that each edit's patch gives the edited copy, and
/// that no string literal is edited except a print format.
pub fn any_source_is_edited_without_harm(language: &str, bytes: &[u8]) {
    let file = SavedFile::new(bytes.into());
    assert_eq!(file.holding(&file.text), bytes);
    with_edits(language, &file.text, |slots, edits| edits_do_no_harm(&file, bytes, slots, edits));
}

fn edits_do_no_harm(file: &SavedFile, bytes: &[u8], slots: &Slots<'_>, edits: &[Edit]) {
    let tree = slots.tree;
    hazard(tree, &Variables::of(tree));
    let some = || edits.iter().enumerate().step_by(edits.len() / 25 + 1);
    Schema::new(slots, some());
    let strings = |tree: &Tree| {
        HashSet::<String>::from_iter(
            tree.root().walk().filter(|it| it.is(Role::Text)).map(|it| it.text().into()),
        )
    };
    for (_, edit) in some() {
        let text = edit.applied(tree);
        let (patch, copy) = (file.patch(&text, "solver"), file.holding(&text));
        let patch = diffy::Patch::from_bytes(&patch).expect("it is a unified diff");
        assert_eq!(diffy::apply_bytes(bytes, &patch).expect("it applies"), copy);
        assert!(!file.changed_lines(&text).is_empty(), "{}", edit.described(tree));
        let edited = Tree::parse(tree.language, &text);
        if edit.kind != Kind::Output && !tree.root().has_error() && !edited.root().has_error() {
            let is_old = |string: &String| {
                // The one new string that an edit may bring is the format with which `scanf` skips white space.
                string == r#"" ""#
                    || strings(tree).iter().any(|old| old.split_whitespace().eq(string.split_whitespace()))
            };
            assert!(strings(&edited).iter().all(is_old), "{}", edit.described(tree));
        }
    }
}

/// Checks that a schema with no edit switched on prints what its source prints, and with one edit on, what the
/// patched source prints.
///
/// It picks `count` edits at random, and returns the number that could be compared. An edit whose patched source
/// crashes or overruns an array is not compared, since what such a program prints is not defined. In Java, the
/// class must be named `Main`.
pub fn schemas_answer_as_patches_do(
    language: &str,
    source: &str,
    input: &str,
    count: usize,
    dice: &mut dyn Dice,
) -> usize {
    with_edits(language, source, |slots, edits| compare_with_patches(slots, edits, input, count, dice))
}

fn compare_with_patches(
    slots: &Slots<'_>,
    edits: &[Edit],
    input: &str,
    count: usize,
    dice: &mut dyn Dice,
) -> usize {
    let (tree, source) = (slots.tree, &slots.tree.text);
    assert!(!tree.root().has_error(), "{source}");
    // Squaring the random index favours the early, cheap edits, among which there are the most different kinds.
    let drawn = Vec::from_iter((0..count).map(|_| dice.below(edits.len()).pow(2) / edits.len()));
    let others = (0..edits.len()).step_by(edits.len() / 200 + 1);
    let chosen = Vec::from_iter(std::collections::BTreeSet::from_iter(drawn.iter().copied().chain(others)));

    let (harness, bench) = (tree.language.harness, Workbench::new(slots, edits, chosen));
    let (folder, built) = (bench.folder.path(), &bench.built);
    let run = |recipe, choices| bench.run(recipe, input, AMPLE, [choices]).pop().unwrap_or_default();
    let (_, first) = built.first().unwrap_or_else(|| panic!("no schema of this builds:\n{source}"));
    let no_edit = Choices::new();
    let unedited = run(first, &no_edit).output;
    let plain =
        plain_output(harness, source, folder).unwrap_or_else(|| panic!("this does not run:\n{source}"));
    assert_eq!(String::from_utf8_lossy(&unedited), plain, "with no edit of:\n{source}");

    let is_compared = |number: &usize| {
        let (schema, recipe) = built.iter().find(|(schema, _)| schema.choices.contains_key(number))?;
        let (reply, patched) = (run(recipe, &schema.choices[number]), edits[*number].applied(tree));
        let expected =
            (reply.ending != Ending::Stopped).then(|| plain_output(harness, &patched, folder))??;
        let (got, edit) = (String::from_utf8_lossy(&reply.output), edits[*number].described(tree));
        assert_eq!((reply.ending, &*got), (Ending::Finished, &*expected), "{edit} gives:\n{patched}");
        Some(())
    };
    drawn.iter().filter_map(is_compared).count()
}

/// Builds all the edits of a source that can share a schema. Returns how many runs of the compiler that took, and the
/// edited source of each edit that compiled.
pub fn built_edits(language: &str, source: &str) -> (usize, Vec<String>) {
    with_edits(language, source, |slots, edits| {
        let bench = Workbench::new(slots, edits, (0..edits.len()).collect());
        let built = bench.built.iter().flat_map(|(schema, _)| schema.choices.keys());
        (bench.builds, built.map(|&edit| edits[edit].applied(slots.tree)).collect())
    })
}

/// Whether the language's compiler is installed.
pub fn can_build(language: &str) -> bool {
    let compiler = &toolchain(language_named(language).harness).compiler[0];
    cfg!(unix) && Command::new(compiler).arg("--version").output().is_ok()
}

/// What a source prints for the input in `folder` when it is built in the usual way. `None` unless it builds and
/// exits successfully.
fn plain_output(harness: Harness, source: &str, folder: &Path) -> Option<String> {
    let Toolchain { compiler, file_name, .. } = toolchain(harness);
    let (file, program, output) = (folder.join(file_name), folder.join("plain"), folder.join("output"));
    write(&file, source);
    // An edit may leave a variable unset, or a function without its result. GCC detects that only when it optimises.
    let strict = "-O1 -fsanitize=address,undefined -fno-sanitize-recover=all -Werror=uninitialized \
        -Werror=maybe-uninitialized -Werror=return-type -Werror=sequence-point -Werror=format -o";
    let mut command =
        Command::new(if matches!(harness, Harness::Java) { "java".into() } else { compiler[0].clone() });
    match harness {
        Harness::Java | Harness::Python => command.arg(&file),
        Harness::C | Harness::Cpp | Harness::Rust => {
            let options = if harness == Harness::Rust { "--edition=2021 -o" } else { strict };
            let options = options.split_whitespace().map(OsString::from);
            compile(&Vec::from_iter(
                compiler.into_iter().chain(options).chain([program.clone().into(), file.into()]),
            ))
            .ok()?;
            command = Command::new(&program);
            command.env("ASAN_OPTIONS", "detect_leaks=0")
        }
    };
    command
        .stdin(File::open(folder.join("0")).ok()?)
        .stdout(File::create(&output).ok()?)
        .stderr(Stdio::null());
    let (mut child, started) = (command.spawn().expect("it starts"), Instant::now());
    while child.try_wait().ok()?.is_none() && started.elapsed() < Duration::from_secs(30) {
        std::thread::sleep(Duration::from_millis(5));
    }
    let _ = child.kill();
    child
        .wait()
        .ok()?
        .success()
        .then(|| String::from_utf8_lossy(&fs::read(output).unwrap_or_default()).into())
}
