//! Tests, in a browser, the web page that `judge --html` writes: the section for each failure, the buttons that copy an
//! input, the summary of a pass, and the table of several solvers.

use super::browser::{CONTROL, Tab};
use crate::sandbox::{Sandbox, needs, planted_source, solver_source};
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

/// Wrong on a maze of 2 x 1, and crashes on one of 3 x 1.
const TWO_FAULTS: &str = r#"input=$(cat)
case "$input" in *'3 1'*) echo '</script><img src=x onerror=alert(1)>' >&2; exit 7;; esac
case "$input" in *'2 1'*) echo 9;; *) echo "$input" | gridjudge solve robot;; esac"#;

#[test]
#[ignore = "drives Chromium"]
fn each_distinct_failure_has_a_section_and_the_totals_are_those_of_the_terminal() {
    needs!("chromium");
    let here = Sandbox::new();
    here.write("own/a.in", "1\n1 2\nST\n").write("own/b.in", "1\n2 1\nT\nS\n");
    here.write("own/c.in", "1\n3 1\nT\n.\nS\n").write("<b>s.sh", TWO_FAULTS);
    let flags = "--cases own --only-cases --keep-going --shrink-seconds 0 --html page.html";
    here.run(&format!("gridjudge judge robot {flags} -- sh '<b>s.sh'")).exits(1).says("passed 1 of 3");
    let mut tab = Tab::open(&here, "page.html");
    tab.reads("#failure-1 h2", &["Failure 1 of 2, WA"]).reads("#failure-2 h2", &["Failure 2 of 2, RTE"]);
    tab.reads("#cases", &["Passed 1 of 3", "go-one-cell\t1 of 3"]);
    // What the user wrote stays text.
    tab.reads("#failure-2", &["</script><img src=x onerror=alert(1)>"]).reads("h1", &["<b>s.sh"]);
    tab.shows("texts('img, b')", json!([]));

    tab.click("a[href='#failure-2']").shows("Math.abs(boxes('#failure-2')[0].top) < 1", true);
    tab.click("#failure-2 [name=next]").shows("location.hash", "#failure-2-plan-move-1");
    tab.reload().shows("texts('.status')", ["Start", "Move 1 of 2, G"]).get("history.back()");
    tab.shows("texts('.status')", ["Start", "Start"]);
    // A released link means the first plan.
    tab.visit(&here, "page.html#1")
        .shows("texts('.status')", ["Move 1 of 1, G: won", "Start"])
        .fits_a_phone();
}

#[test]
#[ignore = "drives Chromium"]
fn the_wrong_line_of_several_is_marked_and_its_case_is_named() {
    needs!("chromium");
    let here = Sandbox::new();
    here.write("own/a.in", format!("12\n{}", "1 2\nST\n".repeat(12)));
    let flags = "--cases own --only-cases --shrink-seconds 0 --html page.html";
    here.run(&format!("gridjudge judge robot {flags} -- sh -c 'gridjudge solve robot | sed 12s/2/5/'"))
        .exits(1);
    let mut tab = Tab::open(&here, "page.html");
    tab.reads("#failure-1-input h2", &["case 12 of 12"]).shows("texts('mark')", ["2", "5"]);
    tab.shows("$('mark.bad').previousSibling.textContent", ["2"; 11].join("\n")).fits_a_phone();
}

#[test]
#[ignore = "drives Chromium"]
fn a_failure_with_no_diagnosis_has_its_probes() {
    needs!("chromium");
    let here = Sandbox::new();
    here.write("own/a.in", "1\n1 7\nS.....T\n");
    here.write("s.sh", r#"input=$(cat); [ "$input" = "$(cat own/a.in)" ] && echo 99 || echo "$input" | gridjudge solve robot"#);
    let flags = "--cases own --only-cases --shrink-seconds 120 --json --html page.html";
    let report = here.run(&format!("gridjudge judge robot {flags} -- sh s.sh")).exits(1).json();
    let row = |score: &serde_json::Value| {
        format!("{}\t{} of {}", score["rule"].as_str().unwrap(), score["passed"], score["total"])
    };
    let mut tab = Tab::open(&here, "page.html");
    tab.reads("#failure-1-probes", &[&row(&report["probes"][0]), &row(&report["probes"][3])]).fits_a_phone();
}

#[test]
#[ignore = "drives Chromium"]
fn a_pass_shows_what_was_covered() {
    needs!("chromium");
    let here = Sandbox::new();
    here.write("own/a.in", "1\n1 3\nS.T\n");
    here.run("gridjudge judge robot --cases own --only-cases --html page.html -- gridjudge solve robot")
        .exits(0);
    let mut tab = Tab::open(&here, "page.html");
    tab.reads(".text.good", &["AC: no failure found"]);
    tab.reads(".figures", &["Longest answer\n3 moves", "Peak memory", "the statement allows 64 MiB"]);
    tab.reads(".figures", &["Situations", "last new one came at case 1"]);
    tab.shows(
        "texts('.spread > :not(.track)')",
        ["Cases by answer", "2-3", "1", "Cases by positions searched", "1-9", "1"],
    );
    tab.reads("#cases", &["turn-right\t1 of 1", "unreachable\tnot exercised"]).fits_a_phone();
}

#[test]
#[ignore = "drives Chromium"]
fn the_table_leads_to_each_failure_and_plots_the_times() {
    needs!("chromium", "g++");
    let here = Sandbox::new();
    here.write("class/a <i>.cpp", solver_source("robot.cpp")).write("class/c.cpp", "int main( {\n");
    here.write("class/b.cpp", planted_source("robot-byte-steps"));
    here.run("gridjudge judge robot class --no-sanitize --count 0 --shrink-seconds 0 --html page.html")
        .exits(1);
    let mut tab = Tab::open(&here, "page.html");
    let column = |number| format!("texts('main > .scrolls td:nth-child({number})')");
    tab.shows(&column(1), ["class/a <i>.cpp", "class/b.cpp", "class/c.cpp"])
        .shows(&column(2), ["AC", "WA", "CE"]);
    tab.reads("#solver-3", &["The compiler says", "error"])
        .reads(".plot", &["class/a <i>.cpp", "b.cpp (WA on a search of "]);
    // Each solver that was built has a line, which runs from left to right within the plot.
    let is_drawn =
        "[...document.querySelectorAll('.plot > svg polyline')].map(({ points }) => points.length > 4 &&
        [...points].every(({ x, y }, index) => y > 0 && y < 320 && x > (points[index - 1]?.x ?? 0)))";
    tab.shows(is_drawn, [true, true]);
    tab.click("td:last-child a").shows("location.hash", "#solver-2-failure-1");
    tab.reload().sees(&["class/b.cpp", "WA: "]).shows("scrollY > 0", true).get("history.back()");
    tab.shows("[location.hash, scrollY]", json!(["", 0]));
    tab.fits_a_phone().shows("$('.scrolls').scrollWidth <= $('.scrolls').clientWidth", true);
}

#[test]
#[ignore = "drives Chromium"]
fn a_row_of_the_table_says_that_its_score_is_partial_and_keeps_its_name_whole() {
    needs!("chromium", "gcc");
    let here = Sandbox::new();
    here.write("class/always_crashes.c", "int main(void) { return 3; }\n")
        .write("class/b.c", "int main( {\n");
    here.run("gridjudge judge robot class --no-sanitize --shrink-seconds 0 --html page.html").exits(1);
    let mut tab = Tab::open(&here, "page.html");
    tab.screen(800, "light").reads("td:last-child", &["cut short", "status 3"]);
    tab.shows("new Set(boxes('td:first-child a').map((box) => box.height)).size", 1).fits_a_phone();
}
