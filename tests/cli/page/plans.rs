//! Tests, in a browser, that the web page shows a solver's wrong plan beside a shortest one, marks its first wrong
//! move, and says how it ends.

use super::browser::Tab;
use crate::sandbox::{Sandbox, needs};
use serde_json::json;

/// The page for a solver that gives this reply to this one case.
fn judged(here: &Sandbox, puzzle: &str, input: &str, reply: &str) -> Tab {
    here.write("own/a.in", input).write("reply", reply);
    let flags = "--plan --cases own --only-cases --shrink-seconds 0 --html page.html";
    here.run(&format!("gridjudge judge {puzzle} {flags} -- cat reply")).exits(1);
    Tab::open(here, "page.html")
}

const MOVES: &str = "[...document.querySelectorAll('.moves')].map((list) => [...list.children].map((move) =>
    (move.matches('.wrong') ? '!' : '') + (move.matches('s') ? '~' : '') + move.textContent).join(' '))";

#[test]
#[ignore = "drives Chromium"]
fn the_first_wrong_move_is_marked_beside_the_closest_optimal_plan() {
    needs!("chromium");
    let (here, maze) = (Sandbox::new(), "1\n3 1\nS\n.\nT\n");
    for turn in ["L", "R"] {
        let mut tab = judged(&here, "robot", maze, &format!("6 {turn} {turn} G L R G"));
        tab.shows(MOVES, [format!("{turn} {turn} G !L R G"), format!("{turn} {turn} G G")]);
        tab.shows("texts('.status')", ["Move 4 of 6, L ✗ the first wrong move", "Move 4 of 4, G: won"]);
        tab.shows("texts('.player .ring').length", 1);
        tab.fits_a_phone()
            .shows("boxes('.player .board').map(({ top }) => top - boxes('.player .board')[0].top)", [0, 0]);
    }
}

#[test]
#[ignore = "drives Chromium"]
fn each_way_that_a_plan_can_end_has_its_note_and_no_move_vanishes() {
    needs!("chromium");
    let here = Sandbox::new();
    let forest = format!("\nS..N####\n{}", "########\n".repeat(5));
    for (puzzle, input, reply, moves, ending) in [
        ("robot", "1\n1 2\nST\n", "4 R G G L", "R G !~G ~L", "Won in 2 moves; 2 moves not played."),
        (
            "robot",
            "1\n1 2\nST\n",
            "3 R go G",
            "R !~go ~G",
            "Move 2, “go”, cannot be read; 2 moves not played.",
        ),
        ("robot", "1\n1 2\nST\n", "1 R", "R", "Not won after 1 move."),
        ("robot", "1\n1 2\nST\n", "-1", "", "It says -1, that nothing wins, and gives no moves."),
        ("nut", &forest, "2 1,1:U 1,1:R", "!1,1:U ~1,1:R", "Move 1 is illegal; 1 move not played."),
    ] {
        let mut tab = judged(&here, puzzle, input, reply);
        tab.shows(&format!("[{MOVES}[0], texts('.ending')[0]]"), json!([moves, ending]));
    }
}
