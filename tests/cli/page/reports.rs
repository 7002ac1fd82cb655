//! Reports: evidence, failures, passes and tables of solvers.

use super::browser::{CONTROL, Tab};
use crate::sandbox::{Sandbox, needs};
use serde_json::json;

const CLIPBOARD: &str = "navigator.clipboard.readText()";

#[test]
#[ignore = "drives Chromium"]
fn the_input_and_the_replay_command_are_copied_exactly_by_keyboard() {
    needs!("chromium");
    let here = Sandbox::new();
    let report =
        here.run("gridjudge judge nut --json --shrink-seconds 0 --html page.html -- echo 99").exits(1).json();
    let saved = here.read(&format!("{}/counterexample.in", report["saved"].as_str().unwrap()));
    assert!(saved.starts_with('\n') && saved.ends_with('\n'));
    let mut tab = Tab::open(&here, "page.html");
    for (label, text) in [("Input", json!(saved)), ("Replay", report["replay"].clone())] {
        tab.reload().tab_to(&format!("[aria-label='Copy: {label}']")).press("Enter").shows(CLIPBOARD, &text);
        tab.get("navigator.clipboard.writeText('')");
        tab.press("Tab").press_with(CONTROL, "a").press_with(CONTROL, "c").shows(CLIPBOARD, &text);
    }
}
