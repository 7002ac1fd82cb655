//! Tests, in a browser, that a report's web page opens on a picture of the solver's bug for each kind of evidence, such
//! as a wrongly played move or a size threshold.

use super::browser::Tab;
use crate::sandbox::{Sandbox, needs, planted_source, solver_source};

/// The page for a C++ solver. The experiments get time enough for a busy machine.
fn judged(puzzle: &str, source: &str) -> (Sandbox, Tab) {
    let here = Sandbox::new();
    let flags = "--count 1000 --shrink-seconds 120 --html page.html";
    here.compile(source).run(&format!("gridjudge judge {puzzle} {flags} -- ./solver")).exits(1);
    let tab = Tab::open(&here, "page.html");
    (here, tab)
}

/// Whether the first element that matches is seen whole without scrolling.
fn is_in_sight(selector: &str) -> String {
    format!("scrollY === 0 && boxes('{selector}')[0].bottom < innerHeight")
}

/// Whether the two boards of the last row of pictures are level, and apart.
const SIDE_BY_SIDE: &str = "(([one, other]) => one.top === other.top && one.right <= other.left)(boxes('.pictures .board').slice(-2))";

#[test]
#[ignore = "drives Chromium"]
fn a_misplayed_roll_is_marked_beside_what_the_rules_do() {
    needs!("chromium", "g++");
    let (_here, mut tab) = judged("nut", &planted_source("nut-eats-one-mouse"));
    tab.shows(&is_in_sight(".pictures .ring"), true)
        .reads("#failure-1", &["only one of the mice", "goes wrong at the roll"]);
    tab.shows("texts('.pictures figure:first-child :is(.coming, .ring)').length", 2);
    tab.shows("labels('.pictures .board').map((label) => label.split('M eaten').length - 1)", [0, 2]);
    tab.reads(".pictures ~ .events", &["The pig eats every mouse"])
        .reads(".pictures ~ .rules", &["pig-eats-all: Ruling."]);
    tab.fits_a_phone().shows(SIDE_BY_SIDE, true);
}

#[test]
#[ignore = "drives Chromium"]
fn a_board_that_is_right_elsewhere_stands_beside_the_wrong_one() {
    needs!("chromium", "g++");
    let (_here, mut tab) = judged(
        "robot",
        &solver_source("robot.cpp").replace("maze[i][j] == 'S'", "j > 0 && maze[i][j] == 'S'"),
    );
    tab.shows("texts('.pictures figcaption').slice(-2)", ["Wrong: -1", "Right: 1"]);
    tab.shows("labels('.pictures .board').slice(-2)", ["^ at 2,1", "^ at 2,2"]);
    tab.fits_a_phone().shows(SIDE_BY_SIDE, true);
}

#[test]
#[ignore = "drives Chromium"]
fn a_limit_shows_the_sizes_on_each_side() {
    needs!("chromium", "g++");
    let (_here, mut tab) = judged("robot", &planted_source("robot-byte-steps"));
    tab.shows(&is_in_sight(".scale"), true).reads(".scale", &["moves in the answer"]);
    tab.shows("texts('.bands strong')", ["✓ right up to 255", "✗ fails from 256"]);
    tab.reads(".bands .good p", &["; 255"]).reads(".bands .bad p", &["tried at 256"]).fits_a_phone();
}

#[test]
#[ignore = "drives Chromium"]
fn a_lossy_search_shows_how_its_answers_fall() {
    needs!("chromium", "g++");
    let (here, mut tab) = judged("robot", &planted_source("robot-turn-and-go-in-one-queue"));
    let report: serde_json::Value =
        serde_json::from_str(&here.read("gridjudge-failures/robot-1/report.json")).unwrap();
    let [high, all] = ["too_high", "probes"].map(|count| report["evidence"][0][count].as_u64().unwrap());
    let counts = [format!("{} right", all - high), format!("{high} too high"), "0 too low".into()];
    tab.shows(&is_in_sight(".shares"), true).reads(".shares", &counts.each_ref().map(String::as_str));
    tab.shows(
        "(([right, high, low]) => right.width > high.width && high.width > low.width)(boxes('.track span'))",
        true,
    );
    tab.fits_a_phone();
}

#[test]
#[ignore = "drives Chromium"]
fn a_case_that_an_earlier_one_spoils_is_drawn_after_it() {
    needs!("chromium", "g++");
    let (_here, mut tab) = judged("robot", &planted_source("robot-reset-three-headings"));
    tab.shows("texts('.pictures figcaption')", ["Case 1", "Case 2: right alone, but not in this file"]);
    tab.shows(&is_in_sight(".pictures"), true).fits_a_phone().shows(SIDE_BY_SIDE, true);
}

#[test]
#[ignore = "drives Chromium"]
fn a_misshapen_output_stands_beside_the_right_one() {
    needs!("chromium", "g++");
    let (_here, mut tab) = judged("robot", &solver_source("robot.cpp").replace(r"%d\n", r"%d\ndone\n"));
    tab.shows("texts('.label').includes('output')", true).shows(&is_in_sight(".row"), true);
    tab.shows("texts('mark.bad')", ["done"]).fits_a_phone();
}
