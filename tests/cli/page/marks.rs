//! Tests, in a browser, that the web page marks the move or the line of output that went wrong, and that its charts and
//! bars do not mislead.

use super::browser::Tab;
use crate::sandbox::{Sandbox, needs};
use serde_json::json;

const OWN: &str = "--cases own --only-cases --shrink-seconds 0 --html page.html";

#[test]
#[ignore = "drives Chromium"]
fn a_replay_opens_at_its_bad_move_and_names_its_case() {
    needs!("chromium");
    let here = Sandbox::new();
    here.run("gridjudge replay nut nut.in --case 1 3,4:U 1,4:R 6,4:U --html lost.html").exits(1);
    let mut tab = Tab::open(&here, "lost.html");
    tab.size(390, 664).reload().sees(&[
        "Move 2 of 3, 1,4:R: lost",
        "this move loses",
        "beside the nut, and eats it",
    ]);
    here.write("four.in", here.read("nut.in").split_inclusive('\n').take(7).collect::<String>().repeat(4));
    here.run("gridjudge replay nut four.in --case 4 3,4:U 1,4:U --moves --html illegal.html").exits(1);
    tab.visit(&here, "illegal.html").sees(&["case 4", "this move cannot be made", "cannot leave its cell"]);
    tab.shows("texts('.ring, .moves .wrong')", ["", "1,4:U"]).reads("#outlook", &["shortest win", "(best)"]);
    tab.press("ArrowLeft").shows("location.hash", "#case-4-move-1");
}

#[test]
#[ignore = "drives Chromium"]
fn an_unsolvable_maze_shows_what_the_robot_reaches_and_the_view_moves_to_the_target() {
    needs!("chromium");
    let here = Sandbox::new();
    here.write("maze.in", format!("1\n2 60\nS..#{}T\n..#{}\n", ".".repeat(55), ".".repeat(57)));
    here.run("gridjudge solve robot maze.in --html page.html").exits(0);
    let (mut tab, drawn) =
        (Tab::open(&here, "page.html"), "['.reached', '.target', '.robot'].map((it) => boxes(it).length)");
    tab.sees(&["The robot can reach only the 5 dotted cells"]).shows(drawn, [5, 0, 1]);
    tab.click("[name=target]").shows(drawn, [0, 1, 1]).shows("texts('.number').includes('60')", true);
    tab.click(".map").shows(drawn, [5, 0, 1]);
}

#[test]
#[ignore = "drives Chromium"]
fn a_plan_that_walks_into_a_wall_is_marked_there_when_nothing_wins() {
    needs!("chromium");
    let here = Sandbox::new();
    here.write("own/a.in", "1\n1 4\nS.#T\n");
    here.run(&format!("gridjudge judge robot --plan {OWN} -- echo 4 R G G G")).exits(1);
    let mut tab = Tab::open(&here, "page.html");
    tab.shows("texts('.status')[0]", "Move 3 of 4, G ✗ this move is blocked")
        .shows("boxes('.ring').length", 1);
    tab.reads(".events", &["A wall is in the way"]).reads(".reach", &["2 dotted cells"]);
}

#[test]
#[ignore = "drives Chromium"]
fn an_output_that_ends_early_is_marked_at_its_end_and_level_with_the_right_line() {
    needs!("chromium");
    let here = Sandbox::new();
    here.write("own/a.in", format!("1100\n{}", "1 2\nST\n".repeat(1100)));
    let ran = here
        .run(&format!(
            "gridjudge judge robot --extended {OWN} -- sh -c 'gridjudge solve robot | sed 1001,1100d'"
        ))
        .exits(1);
    let mut tab = Tab::open(&here, "page.html");
    tab.shows("texts('mark, .listing small')", ["line 1001", "2", "line 1001", "(nothing more)"]);
    let is_level = "(([one, other], [box]) => Math.abs(one.top - other.top) < 2 && one.top > box.top && one.bottom <= box.bottom)";
    tab.shows(&format!("{is_level}(boxes('mark'), boxes('.row pre'))"), true);
    ran.says("    2\n    (nothing more)  <-");
}

#[test]
#[ignore = "drives Chromium"]
fn cases_that_were_not_run_after_ctrl_c_do_not_look_failed() {
    needs!("chromium", "python3");
    let here = Sandbox::new();
    // The first solver interrupts the judge that started it.
    let interrupts = "import os, time\nos.kill(int(open('judge.pid').read()), 2)\ntime.sleep(60)\n";
    let interrupts = interrupts.replace("judge.pid", here.path("judge.pid").to_str().unwrap());
    here.write("class/a.py", interrupts).write("class/b.py", "print(1)\n");
    here.run("echo $$ > judge.pid; exec gridjudge judge robot class --count 100 --html page.html").exits(2);
    let mut tab = Tab::open(&here, "page.html");
    let is_empty = "[...document.querySelectorAll('main > .scrolls :is(.bar, .bar *)')].map((bar) => getComputedStyle(bar).backgroundColor)";
    tab.shows(is_empty, ["rgba(0, 0, 0, 0)"; 2]).reads("tr:nth-child(3)", &["0 of ", " not run"]);
}

#[test]
#[ignore = "drives Chromium"]
fn the_plots_key_says_what_it_counts_and_why_it_differs_from_the_row() {
    needs!("chromium", "gcc");
    let here = Sandbox::new();
    // It crashes on the samples, and is wrong on every file of one case.
    let source =
        "#include <stdio.h>\nint main(void) { int n = 0; scanf(\"%d\", &n); puts(\"0\"); return n > 1; }\n";
    here.write("class/a.c", source).write("own/a.in", here.read("robot.in"));
    here.run(&format!("gridjudge judge robot class --no-sanitize --timings times.csv {OWN}")).exits(1);
    let mut tab = Tab::open(&here, "page.html");
    tab.reads("td:nth-child(2)", &["RTE"]);
    tab.reads(".plot figcaption", &["WA on a search of ", " position", "its verdict is RTE"]);
}

#[test]
#[ignore = "drives Chromium"]
fn the_plot_is_drawn_again_when_a_phone_is_turned_upright() {
    needs!("chromium");
    let here = Sandbox::new();
    here.write("own/a.in", "1\n1 2\nST\n");
    here.run(&format!("gridjudge judge robot --timings times.csv {OWN} -- gridjudge solve robot")).exits(0);
    let (mut tab, letters) = (Tab::open(&here, "page.html"), "Math.round(boxes('.plot text')[0].height)");
    let height = tab.size(844, 390).reload().get(letters);
    tab.size(390, 844).shows("boxes('.plot > svg')[0].width < 390", true).shows(letters, height);
}

#[test]
#[ignore = "drives Chromium"]
fn a_limit_on_the_number_of_cases_lists_each_size_once() {
    needs!("chromium");
    let here = Sandbox::new();
    here.run("gridjudge judge nut --count 0 --shrink-seconds 120 --html page.html -- sh -c 'gridjudge solve nut | sed 1001,9999d'").exits(1);
    let mut tab = Tab::open(&here, "page.html");
    tab.reads(".scale", &["cases"]);
    let sizes = "texts('.bands p').map((text) => text.match(/\\d+/g) ?? [])";
    tab.shows(
        &format!("{sizes}.map((sizes) => sizes.length - new Set(sizes).size).filter(Boolean)"),
        json!([]),
    );
}
