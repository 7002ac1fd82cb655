//! Tests navigation on the web page, in a browser: following a link from the table of solvers and going back, picking a
//! case or a move, and opening a URL that names something missing.

use super::browser::Tab;
use crate::sandbox::{Sandbox, needs};
use serde_json::json;

const STATUS: &str = "texts('.status')[0]";

/// A table of thirty solvers that only return 1, which is taller than the screen.
fn class() -> (Sandbox, Tab) {
    let here = Sandbox::new();
    here.write("own/a.in", "1\n1 4\nS..T\n");
    (10..40)
        .for_each(|number| _ = here.write(&format!("class/s{number}.c"), "int main(void) { return 1; }\n"));
    let flags = "--cases own --only-cases --no-sanitize --shrink-seconds 0 --html page.html";
    here.run(&format!("gridjudge judge robot class {flags}")).exits(1);
    let tab = Tab::open(&here, "page.html");
    (here, tab)
}

/// Mazes of one row. The first takes 2 moves, and each takes one more than the last, up to 51.
fn many_cases(count: usize) -> (Sandbox, Tab) {
    let maze = |index: usize| format!("1 {}\nS{}T\n", index % 50 + 2, ".".repeat(index % 50));
    let here = Sandbox::new();
    here.write("many.in", format!("{count}\n{}", String::from_iter((0..count).map(maze))));
    here.run("gridjudge solve robot many.in --html page.html").exits(0);
    let tab = Tab::open(&here, "page.html");
    (here, tab)
}

#[test]
#[ignore = "drives Chromium"]
fn a_link_from_the_table_lands_on_the_name_the_verdict_and_a_way_back() {
    needs!("chromium", "gcc");
    let (_here, mut tab) = class();
    for (width, height) in [(1366, 625), (390, 664)] {
        tab.size(width, height).click("tr:nth-child(3) td:last-child a");
        tab.sees(&["class/s11.c", "RTE: the solver exited with status 1", "Back to the table"]);
        tab.shows("$('#solver-2').innerText.includes('Won in')", false);
        tab.click("#solver-2 [name=last]").sees(&["class/s11.c", "RTE", "Move 4 of 4", "Back to the table"]);
        tab.click("#solver-2 header a").sees(&["class/s11.c", "class/s12.c"]);
        tab.press("Tab").shows("document.activeElement.textContent", "class/s12.c");
    }
}

#[test]
#[ignore = "drives Chromium"]
fn after_back_the_keys_belong_to_the_table_again() {
    needs!("chromium", "gcc");
    let (_here, mut tab) = class();
    tab.click("tr:nth-child(3) td:last-child a").click("#solver-2 [name=next]").get("history.back()");
    tab.shows("[location.hash, scrollY]", json!(["", 0]));
    tab.shows("document.activeElement.closest('tr')?.rowIndex", 2);
    tab.press("Tab").shows("document.activeElement.textContent", "class/s12.c");
    tab.press("ArrowRight").press("PageDown").shows("scrollY > 0", true);
    tab.shows("[location.hash, ...new Set(texts('.status'))]", ["", "Start"]);
}

#[test]
#[ignore = "drives Chromium"]
fn after_a_case_is_picked_the_keys_step_and_play_and_the_cases_passed_leave_no_history() {
    needs!("chromium");
    let (_here, mut tab) = many_cases(30);
    tab.tab_to("select");
    (0..20).for_each(|_| _ = tab.press("ArrowDown"));
    tab.press("ArrowRight")
        .shows("[$('select').value, location.hash]", ["Case 21: answer 22", "#case-21-move-1"]);
    tab.press(" ").shows("texts('[name=play]')", ["Pause"]).get("history.back()");
    tab.shows("[$('select').value, location.hash]", ["Case 1: answer 2", ""]);
}

#[test]
#[ignore = "drives Chromium"]
fn the_number_of_a_case_or_of_a_move_can_be_typed() {
    needs!("chromium");
    let (here, mut tab) = many_cases(300);
    tab.click("[name=case]").types("250").press("Enter").shows("$('select').value", "Case 250: answer 51");
    tab.press("ArrowRight").shows("location.hash", "#case-250-move-1");
    tab.click("[name=case]").types("301").press("Enter").sees(&["from 1 to 300", "Move 1 of 51"]);
    here.run("gridjudge solve robot $ROOT/spec/records/robot-moves.in --html long.html").exits(0);
    tab.visit(&here, "long.html").click("[name=move]").types("6000").press("Enter");
    tab.sees(&["Move 6000 of"]).shows("location.hash", "#case-1-move-6000");
}

#[test]
#[ignore = "drives Chromium"]
fn an_address_that_names_no_place_gets_a_notice() {
    needs!("chromium");
    let (here, mut tab) = many_cases(300);
    tab.visit(&here, "page.html#case-301").sees(&["no #case-301", "last case is 300"]);
    tab.press("ArrowRight").shows("boxes('.notice')[0].height", 0);
    tab.visit(&here, "page.html#case-4-move-2.").sees(&["It shows #case-4-move-2 instead"]);
    tab.shows(STATUS, "Move 2 of 5, G");
    tab.visit(&here, "page.html#case-4-move-9").sees(&["The last move here is 5"]);
    tab.visit(&here, "page.html#case-300-move-2").shows("boxes('.notice')[0].height", 0);
}

#[test]
#[ignore = "drives Chromium"]
fn the_board_the_moves_number_and_what_happened_are_in_sight_together() {
    needs!("chromium");
    let here = Sandbox::new();
    here.run("gridjudge solve nut nut.in --html forests.html").exits(0);
    here.run("gridjudge solve robot $ROOT/spec/records/robot-moves.in --html maze.html").exits(0);
    here.run("mkdir own; head -7 nut.in > own/a.in").exits(0);
    let flags = "--plan --cases own --only-cases --shrink-seconds 0 --html plans.html";
    here.run(&format!("gridjudge judge nut {flags} -- echo 2 3,4:U 1,4:R")).exits(1);
    let is_whole = "boxes('.status, .board, .events').every(({ top, bottom }) =>
        top >= boxes('.controls')[0].bottom - 1 && bottom <= innerHeight)";
    let mut tab = Tab::open(&here, "forests.html");
    for (width, height) in [(390, 664), (1366, 625)] {
        for (page, moves) in
            [("forests.html#case-2", 4), ("forests.html#case-4", 15), ("maze.html", 2), ("plans.html", 4)]
        {
            tab.size(width, height).visit(&here, page).click("[name=first]");
            (0..moves).for_each(|_| _ = tab.press("ArrowRight").shows(is_whole, true));
        }
    }
}
