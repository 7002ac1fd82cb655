//! Tests that the commands in the README and the tutorial really print what those pages show, and that every link in
//! the manual leads to a file.

use crate::sandbox::{ROOT, Sandbox, needs, solver_source};
use std::path::Path;

/// The words of a text. A number of cases or of mebibytes depends on the machine, so it is left out.
fn words(text: &str) -> String {
    let words = Vec::from_iter(text.split_whitespace());
    let is_measured = |index: usize| {
        let unit = words.get(index + 1).unwrap_or(&"");
        unit.starts_with("cases.") || unit.starts_with("cases,") || unit.starts_with("MiB")
    };
    let kept = (0..words.len()).filter(|&index| !is_measured(index)).map(|index| words[index]);
    Vec::from_iter(kept).join(" ")
}

/// Runs each command of a page's `console` blocks, and compares its output. A line `...` stands for any text.
fn assert_is_real(page: &str, here: &Sandbox) {
    let blocks = page.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
    let commands = Vec::from_iter(blocks.flat_map(|block| block.split("\n$ ").skip(1)));
    assert!(!commands.is_empty());
    for shown in commands {
        let (command, expected) = shown.split_once('\n').unwrap_or((shown, ""));
        // With time to spare, so that a busy machine changes nothing.
        let ran = here.run(&command.replace("--repair", "--repair --repair-seconds 900"));
        assert!(
            ran.status <= 1 && (ran.status == 0 || !expected.trim().is_empty()),
            "{command}: {}",
            ran.err
        );
        let printed = words(&ran.out);
        let mut rest = printed.as_str();
        for part in expected.split("...\n").flat_map(|part| part.split("\n...")).map(words) {
            rest =
                rest.split_once(&part).unwrap_or_else(|| panic!("{command}: no `{part}` in:\n{}", ran.out)).1;
        }
    }
}

#[test]
#[ignore = "slow"]
fn the_report_in_the_readme_is_real() {
    needs!("g++");
    let here = Sandbox::new();
    assert_is_real(
        include_str!("../../README.md"),
        here.write("tests/solvers/first_try.cpp", solver_source("first_try.cpp")),
    );
}

#[test]
#[ignore = "slow"]
fn the_tutorial_is_real() {
    needs!("g++", "git");
    let here = Sandbox::new();
    assert_is_real(
        include_str!("../../spec/tutorial.md"),
        here.write("sol.cpp", solver_source("first_try.cpp")),
    );
}

#[test]
fn every_link_in_the_manual_leads_to_a_file() {
    let pages = std::fs::read_dir(Path::new(ROOT).join("spec")).unwrap().map(|entry| entry.unwrap().path());
    for page in pages
        .filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain([Path::new(ROOT).join("README.md")])
    {
        for link in std::fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let target = link.split([')', '#']).next().unwrap();
            assert!(page.with_file_name(target).exists(), "{}: {target}", page.display());
        }
    }
}
