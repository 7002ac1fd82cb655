//! Tests that `gridjudge replay` says how soon the game can be won after the given moves, and lists the legal next
//! moves. Play starts either from an input file or from a position drawn as text.

use crate::sandbox::Sandbox;
use serde_json::json;

const MAZE: &str = "1\n2 3\n..T\nS#.\n";

#[test]
fn a_replay_ends_with_a_shortest_way_on() {
    let here = Sandbox::new();
    here.write("maze.in", MAZE);
    for (moves, status, remaining, text) in [
        ("", 0, 4, "from here, the shortest win takes 4 more moves: G R G G\n"),
        ("R G", 0, 5, "from here, the shortest win takes 5 more moves: L G R G G\n"),
        ("G R G", 0, 1, "the shortest win takes 1 more move: G\n"),
        ("G R G G", 0, 0, "won in 4 moves\n"),
        ("G R G G L", 1, 0, "won in 4 moves; 1 later move not played\n"),
    ] {
        let ran = here.run(&format!("gridjudge replay robot maze.in {moves}")).exits(status);
        assert!(ran.out.ends_with(text), "{}", ran.out);
        let report = here.run(&format!("gridjudge replay robot maze.in {moves} --json")).exits(status).json();
        assert_eq!((&report["remaining"], report.get("moves")), (&json!(remaining), None));
    }
    here.run("gridjudge replay robot robot.in --case 2").exits(0).says("from here, nothing wins");
    let lost = here.run("gridjudge replay nut nut.in --case 1 3,4:U 1,4:R --moves --json").exits(1).json();
    assert_eq!(json!([lost["remaining"], lost["plan"], lost["moves"]]), json!([-1, null, []]));
    here.run("gridjudge replay nut nut.in --case 1 3,4:L")
        .exits(1)
        .says("from the position before that move, the shortest win takes 4 more moves");
}

#[test]
fn the_moves_are_listed_with_all_the_best_ones_marked() {
    let here = Sandbox::new();
    let table = "move  outcome  moves after it  rules
G     playing  3               border-blocks, blocked-go-counts
L     playing  2 (best)        turn-left
R     playing  2 (best)        turn-right
";
    here.run("echo 1 2 1 S T | gridjudge replay robot - --moves").exits(0).says(table);
    let report = here.run("echo '>T' | gridjudge replay robot - --moves --json").exits(0).json();
    let won =
        json!({ "move": "G", "status": "won", "rules": ["go-one-cell", "any-heading-wins"], "remaining": 0 });
    assert_eq!([&report["moves"][0], &report["plan"]], [&won, &json!(["G"])]);
    here.run("gridjudge replay nut nut.in --case 1 3,4:U --moves")
        .exits(0)
        .says("1,4:R  lost     nothing wins");
}

#[test]
fn a_search_that_passes_its_budget_is_not_known_and_leaves_the_exit_status() {
    let (here, flags) = (Sandbox::new(), "$ROOT/spec/records/robot-states.in R --moves --max-memory 1");
    here.run(&format!("gridjudge replay robot {flags}"))
        .exits(0)
        .says("it is not known what wins")
        .says("not known  ");
    let report = here.run(&format!("gridjudge replay robot {flags} --json")).exits(0).json();
    assert_eq!(
        json!([report["remaining"], report["plan"], report["moves"][0]["remaining"]]),
        json!([null, null, null])
    );
}

#[test]
fn a_position_is_pasted_from_a_trace_or_a_step() {
    let here = Sandbox::new();
    let trace = here.write("maze.in", MAZE).run("gridjudge replay robot maze.in R --moves").exits(0).out;
    let step = here.run("gridjudge replay robot maze.in R --json").json()["steps"][0]["after"].take();
    for drawn in [
        &trace[trace.find("move 1").unwrap()..],
        &step.to_string(),
        &format!("{step:#}"),
        "..T\n>#.",
        "\u{feff}  ..t \r\n  >#.\r\n\r\n",
        "2 3\n..T\n>#.\n",
        "1\n2 3\n..T\n>#.\n",
    ] {
        let ran = here.write("drawn", drawn).run("gridjudge replay robot drawn").exits(0);
        assert_eq!(
            ran.out,
            "start\n  1 ..T\n  2 >#.\nnot won after 0 moves\nfrom here, the shortest win takes 5 more moves: L G R G G\n"
        );
    }
    let trace = here.run("gridjudge replay nut nut.in --case 1 3,4:U").exits(0).out;
    here.write("drawn", &trace[trace.find("move 1").unwrap()..]);
    here.run("gridjudge replay nut drawn").exits(0).says(trace.lines().last().unwrap());
}

#[test]
fn a_drawing_that_is_no_position_is_refused_at_its_line() {
    let here = Sandbox::new();
    for (drawn, message) in [
        ("..T\n>x.\n", "line 2, column 2: `x`"),
        ("..T\n>#\n...\n", "line 2, column 3"),
        ("[\"<.T\",\">#.\"]", "line 1, column 9: a second S"),
        ("move 4: G\n  1 ..>\n  2 .#.\n", "no T (target)"),
        ("start\n  1 ^T\nmove 1: R\n  1 >T\n", "line 4, column 3: a second board"),
        ("  3 ^T\n  4 ..\n", "line 1, column 5: this is only a part"),
        ("start\n  1 ^T\n  3 ..\n", "line 3, column 3: expected row 2"),
        ("2\n1 2\nST\n", "announces 2 cases"),
    ] {
        here.write("drawn", drawn).run("gridjudge replay robot drawn").exits(2).says(message);
    }
    // The window on a tall maze starts at row 1, so only the title shows that rows are missing.
    here.write("tall.in", format!("1\n20 1\nS\nT\n{}", ".\n".repeat(18)));
    here.run("gridjudge replay robot tall.in | gridjudge replay robot -").exits(2).says("only a part");
}
