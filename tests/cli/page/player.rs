//! Tests, in a browser, the web page's player, which steps through a solution move by move: its buttons and keys, its
//! links to a case and a move, and the map of a large maze.

use super::browser::{SHIFT, Tab};
use crate::sandbox::{Sandbox, needs};
use serde_json::json;

const PLACE: &str = "[$('select').value, texts('.status')[0], labels('.board')[0]]";
const STATUS: &str = "texts('.status')[0]";

fn samples(fragment: &str) -> (Sandbox, Tab) {
    let here = Sandbox::new();
    here.run("gridjudge solve nut nut.in --html page.html").exits(0);
    let tab = Tab::open(&here, &format!("page.html{fragment}"));
    (here, tab)
}

#[test]
#[ignore = "drives Chromium"]
fn the_page_steps_and_plays_through_a_solution_and_shows_the_rules() {
    needs!("chromium");
    let (_here, mut tab) = samples("#case-2");
    tab.press("ArrowRight").click("[name=next]");
    tab.shows(PLACE, ["Case 2: answer 4", "Move 2 of 4, 4,6:L", "S at 4,2; P at 4,4; M eaten at 4,3"]);
    tab.reads(".events", &["The pig arrives at 4,4, beside a mouse"]);
    tab.reads(".rules", &["pig-catches-mouse: Statement. When a pig"]);
    tab.press("ArrowLeft").shows(STATUS, "Move 1 of 4, 4,4:L");
    tab.click("[name=play]").shows("texts('.status, [name=play]')", ["Play", "Move 4 of 4, 4,2:R: won"]);
    tab.click(".moves span").shows(STATUS, "Move 1 of 4, 4,4:L");
    tab.fits_a_phone().shows("new Set(boxes('.controls button').map(({ top }) => top)).size", 1);
}

#[test]
#[ignore = "drives Chromium"]
fn the_address_names_the_case_and_move_through_reloads_edits_and_back() {
    needs!("chromium");
    let (here, mut tab) = samples("");
    let start = tab.get(PLACE);
    tab.tab_to("select").press("End").tab_to("[name=next]");
    (0..7).for_each(|_| _ = tab.press("Enter"));
    let place = tab.shows("location.hash", "#case-4-move-7").get(PLACE);
    assert!(
        place[0] == "Case 4: answer 15" && place[1].as_str().unwrap().starts_with("Move 7 of 15"),
        "{place}"
    );
    tab.reload().shows(PLACE, &place);
    tab.get("location.hash = 'case-2-move-1'");
    tab.shows(STATUS, "Move 1 of 4, 4,4:L").get("history.back()");
    tab.shows(PLACE, &place).get("location.href = 'about:blank'");
    tab.shows("location.href", "about:blank").get("history.back()");
    tab.shows(PLACE, &place).get("history.back()");
    tab.shows(PLACE, &start);

    for nonsense in ["2.5", "-1", "%", "case-9-move-1", "case-1-move-x", "constructor", "\\\"]", "1e1"] {
        tab.get("location.hash = 'case-4-move-7'");
        tab.shows(PLACE, &place).get(&format!("location.hash = {}", json!(nonsense)));
        tab.shows(PLACE, &start);
    }
    tab.visit(&here, "page.html#2.5").shows(PLACE, &start);
    tab.visit(&here, "page.html#2").shows(STATUS, "Move 2 of 4, 1,4:L");
    tab.visit(&here, &format!("page.html#{}", "9".repeat(400))).shows(STATUS, "Move 4 of 4, 1,4:R: won");
}

#[test]
#[ignore = "drives Chromium"]
fn keys_scroll_a_report_unless_the_player_has_the_focus() {
    needs!("chromium");
    let here = Sandbox::new();
    here.write("own/a.in", "1\n1 9\nS.......T\n");
    here.run("gridjudge judge robot --cases own --only-cases --shrink-seconds 0 --html page.html -- echo 3")
        .exits(1);
    let mut tab = Tab::open(&here, "page.html");
    tab.screen(340, "light");
    for key in ["PageDown", "End", " "] {
        tab.press(key).shows("scrollY > 0", true).shows(STATUS, "Start").press("Home").shows("scrollY", 0);
    }
    tab.click("[name=next]").shows(STATUS, "Move 1 of 9, R");
    for key in ["ArrowRight", "ArrowLeft", "End", " ", "PageDown"] {
        tab.press_with(SHIFT, key).shows("texts('.status, [name=play]')", ["Play", "Move 1 of 9, R"]);
    }
    // After a click, space plays, and does not press the button again.
    tab.press(" ").shows("texts('[name=play]')", ["Pause"]).press("Home").shows(STATUS, "Start");
    tab.press("PageDown").shows(STATUS, "Move 1 of 9, R").press("End").shows(STATUS, "Move 9 of 9, G: won");
    tab.tab_to("[name=back]").press(" ").shows("texts('.status, [name=play]')", ["Play", "Move 8 of 9, G"]);
    tab.tab_to("[type=range]")
        .press_with(SHIFT, "ArrowLeft")
        .press("ArrowLeft")
        .shows(STATUS, "Move 7 of 9, G");
}

#[test]
#[ignore = "drives Chromium"]
fn a_large_maze_has_a_map_with_its_target_and_its_walls() {
    needs!("chromium");
    let here = Sandbox::new();
    let answer =
        here.run("gridjudge solve robot $ROOT/spec/records/robot-moves.in --html long.html").exits(0).out;
    here.write("thin.in", format!("1\n1 100\n#S{}T#\n", ".".repeat(96)));
    here.run("gridjudge solve robot thin.in --html thin.html").exits(0);
    let mut tab = Tab::open(&here, "long.html");
    tab.fits_a_phone().click("[name=last]").shows(STATUS, format!("Move {0} of {0}, G: won", answer.trim()));
    let pins_meet = "new Set(boxes('.pin').map(({ x, y, width }) => [x, y].map((edge) => Math.round(edge + width / 2)).join())).size";
    tab.shows(pins_meet, 1).shows("texts('.goal')", ["T"]);

    tab.visit(&here, "thin.html")
        .shows("boxes('.map')[0].height > 25", true)
        .shows("$('.goal').style.left", "98.5%");
    tab.shows(
        "[0, 1, 99].map((x) => $('canvas').getContext('2d').getImageData(x, 0, 1, 1).data[3])",
        [255, 0, 255],
    );
    tab.shows("getComputedStyle($('canvas')).opacity > 0.5", true);
}

#[test]
#[ignore = "drives Chromium"]
fn a_replay_shows_what_was_eaten_and_how_it_ends() {
    needs!("chromium");
    let here = Sandbox::new();
    here.run("gridjudge replay nut nut.in --case 1 3,4:U 1,4:R 6,4:U --html lost.html").exits(1);
    here.run("gridjudge replay nut nut.in --case 1 3,4:U --html open.html").exits(0);
    here.write("pigs.in", format!("P...####\n#P######\nS.N#####\n{}", "########\n".repeat(3)));
    here.run("gridjudge replay nut pigs.in 1,1:R --html pigs.html").exits(0);
    let mut tab = Tab::open(&here, "lost.html#1");
    tab.shows("texts('.nut, .eaten')", ["N"]).shows("texts('.eaten')", json!([]));
    tab.press("ArrowRight").shows("texts('.nut')", json!([])).shows("texts('.eaten')", ["N"]);
    tab.shows("texts('.ending, .moves s')", ["6,4:U", "Lost on move 2; 1 move not played."]);
    tab.visit(&here, "open.html").shows("texts('.ending')", ["Not won after 1 move."]);
    // Passing another pig is an event, but not the end of the roll.
    tab.visit(&here, "pigs.html#1").shows("labels('.board')", ["P at 1,4; P at 2,2; S at 3,1"]);
}
