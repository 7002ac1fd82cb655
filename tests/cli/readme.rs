//! Tests that the example report in the README is what the program really prints, and that every link in the manual
//! leads to a file.

use crate::sandbox::{ROOT, Sandbox, needs};
use std::path::Path;

#[test]
fn the_report_in_the_readme_is_real() {
    needs!("g++");
    let block =
        include_str!("../../README.md").split("```console\n$ ").nth(1).unwrap().split("```").next().unwrap();
    let (command, report) = block.split_once('\n').unwrap();
    // With time to spare, so that a busy machine changes nothing.
    let ran = Sandbox::new().run(&format!("ln -s $ROOT/tests; {command} --shrink-seconds 600"));
    assert_eq!(ran.exits(1).out, report);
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
