//! Tests *steps*, the single moves in JSON that `replay --json` prints and `export --format steps` writes. The exported
//! set must cover every rule, and expose each bug that is planted in the example simulators.

use super::block;
use crate::sandbox::{ROOT, Ran, Sandbox, needs};
use gridjudge::properties::inside::misplays;
use gridjudge::{Position, Puzzle, nut::Forest, robot::Maze};
use serde::Deserialize;
use serde_json::json;
use std::collections::BTreeSet;
use std::sync::OnceLock;

#[derive(Deserialize, Debug)]
struct Line {
    version: u32,
    puzzle: String,
    before: Vec<String>,
    #[serde(rename = "move")]
    chosen: String,
    status: String,
    after: Option<Vec<String>>,
    rules: Vec<String>,
}

const ARROWS: [char; 4] = ['^', '>', 'v', '<'];

impl Line {
    /// The board, and the moves from its start to `before`.
    fn set_up<P: Puzzle>(&self) -> (P, Vec<P::Move>) {
        let rows = self.before.join("\n");
        let turns = ARROWS.iter().position(|&arrow| rows.contains(arrow));
        let size = turns.map(|_| format!("1 {} {}\n", self.before.len(), self.before[0].len()));
        let board =
            gridjudge::parse(size.unwrap_or_default() + &rows.replace(ARROWS, "S")).unwrap().remove(0);
        (board, (0..turns.unwrap_or(0)).map(|_| "R".parse().unwrap()).collect())
    }

    /// The roll's direction or the robot's heading, in quarter turns clockwise from up.
    fn direction(&self) -> usize {
        let heading = ARROWS.iter().position(|&arrow| self.before.concat().contains(arrow));
        heading.or_else(|| "URDL".find(self.chosen.chars().last()?)).unwrap()
    }
}

fn exported(puzzle: &str) -> &'static str {
    static FILES: [OnceLock<String>; 2] = [const { OnceLock::new() }; 2];
    FILES[usize::from(puzzle == "nut")].get_or_init(|| {
        let here = Sandbox::new();
        here.run(&format!("gridjudge export {puzzle} out --format steps")).exits(0);
        here.read("out/steps.jsonl")
    })
}

fn lines(file: &str) -> Vec<Line> {
    file.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn replay_prints_each_step_until_the_game_ends() {
    let here = Sandbox::new();
    here.write("maze.in", "1\n1 2\nST\n");
    let steps = json!([
        {"before": ["^T"], "move": "G", "status": "playing", "after": ["^T"], "rules": ["border-blocks", "blocked-go-counts"]},
        {"before": ["^T"], "move": "R", "status": "playing", "after": [">T"], "rules": ["turn-right"]},
        {"before": [">T"], "move": "G", "status": "won", "after": null, "rules": ["go-one-cell", "any-heading-wins"]},
    ]);
    for (moves, status) in [("G R G", 0), ("GRG", 0), ("3 g rg", 0), ("GRGL", 1)] {
        let printed =
            here.run(&format!("gridjudge replay robot maze.in {moves} --json")).exits(status).json();
        assert_eq!(
            printed,
            json!({"version": 1, "puzzle": "robot", "steps": steps, "remaining": 0, "plan": []})
        );
    }
    here.run("gridjudge replay robot maze.in GXG").exits(2).says("`GXG` is not a move");
    here.run("gridjudge replay robot maze.in 2 GRG").exits(2).says("`2` is not a move");
    let illegal = here.run("gridjudge replay nut nut.in --case 1 1,8:L 3,4:U --json").exits(1).json();
    assert_eq!(illegal["steps"].as_array().unwrap().len(), 1);
    assert_eq!(
        (&illegal["steps"][0]["status"], &illegal["steps"][0]["after"]),
        (&json!("illegal"), &json!(null))
    );
}

#[test]
fn steps_of_version_1_are_still_what_the_library_gives() {
    fn check<P: Puzzle>(line: &Line, stored: &str) {
        let (board, turns) = line.set_up::<P>();
        let before = turns.iter().fold(Position::start(&board), |at, &turn| at.step(turn).after.unwrap());
        let mut step = serde_json::to_value(before.step(line.chosen.parse().unwrap())).unwrap();
        (step["version"], step["puzzle"]) = (1.into(), P::NAME.into());
        assert_eq!(step, serde_json::from_str::<serde_json::Value>(stored).unwrap());
        assert_eq!(
            before.moves().iter().any(|legal| legal.to_string() == line.chosen),
            line.status != "illegal"
        );
    }
    let fresh = ["nut", "robot"].map(|puzzle| exported(puzzle).lines().next().unwrap());
    for stored in include_str!("steps-1.jsonl").lines().chain(fresh) {
        let line = &lines(stored)[0];
        if line.puzzle == "nut" { check::<Forest>(line, stored) } else { check::<Maze>(line, stored) }
    }
}

/// `unplayed` are the rules that no move fires, and `combinations` counts the sets of rules that one can.
fn is_small_legal_and_complete<P: Puzzle>(unplayed: &[&str], combinations: usize, statuses: &[&str]) {
    let (file, mut shown) = (exported(P::NAME), BTreeSet::new());
    assert!(file.len() < 600_000, "{} bytes", file.len());
    let lines = lines(file);
    for line in &lines {
        let (board, turns) = line.set_up::<P>();
        assert!(line.version == 1 && !board.is_unsettled() && board.broken_promises().is_empty(), "{line:?}");
        assert_eq!(line.after.is_some(), line.status == "playing");
        let before = turns.iter().fold(board.start(), |at, &turn| board.play(&at, turn).position);
        let (end, size) = (board.play(&before, line.chosen.parse().unwrap()).at, board.size());
        // Which borders the move ends at, as the mover sees them: ahead, to the right, behind, to the left.
        let mut borders =
            [end.row() == 0, end.col() + 1 == size.cols, end.row() + 1 == size.rows, end.col() == 0];
        borders.rotate_left(line.direction());
        shown.insert((line.rules.clone(), borders, line.direction()));
    }
    for (rules, borders, _) in &shown {
        let mirrored = [borders[0], borders[3], borders[2], borders[1]];
        for (borders, direction) in
            (0..4).flat_map(|direction| [(*borders, direction), (mirrored, direction)])
        {
            assert!(
                shown.contains(&(rules.clone(), borders, direction)),
                "no {rules:?} {borders:?} {direction}"
            );
        }
    }
    assert_eq!(BTreeSet::from_iter(lines.iter().map(|line| &line.rules)).len(), combinations);
    let fired = BTreeSet::from_iter(lines.iter().flat_map(|line| &line.rules).map(String::as_str));
    let missing = P::RULES.all.iter().map(|rule| rule.name).filter(|name| !fired.contains(name));
    assert_eq!(Vec::from_iter(missing), unplayed);
    assert_eq!(Vec::from_iter(BTreeSet::from_iter(lines.iter().map(|line| line.status.as_str()))), statuses);
}

#[test]
fn the_set_has_every_rule_in_every_direction_and_at_every_border() {
    let unplayed = ["only-arrival-eats", "fewest-moves", "no-solution"];
    // A roll is illegal (2), or stops (3, and a corner can matter only before a tree), or ends in a squirrel's
    // or a mouse's meeting (3 each) or a pig's (5). A pig may have passed a pig before any of its 9.
    is_small_legal_and_complete::<Forest>(
        &unplayed,
        2 + 4 + 6 + 5 + 9,
        &["illegal", "lost", "playing", "won"],
    );
    let unplayed = ["rows-first", "starts-north", "fewest-instructions", "unreachable"];
    is_small_legal_and_complete::<Maze>(&unplayed, 6, &["playing", "won"]);
}

/// Says how many entries change one move.
fn exposed<P: Puzzle>() -> usize {
    let set_up = |line: &Line| {
        let (board, turns) = line.set_up::<P>();
        let before = turns.iter().fold(board.start(), |at, &turn| board.play(&at, turn).position);
        (board, before, line.chosen.parse::<P::Move>().unwrap())
    };
    let (steps, mut exposed) = (Vec::from_iter(lines(exported(P::NAME)).iter().map(set_up)), BTreeSet::new());
    for (entry, flavour) in
        P::MISREADINGS.iter().flat_map(|entry| (0..entry.flavours).map(move |flavour| (entry, flavour)))
    {
        let mut misplays = steps
            .iter()
            .map(|(board, before, chosen)| misplays(board, (entry.kind, flavour), before, *chosen));
        match misplays.find(|&misplays| misplays != Some(false)) {
            Some(Some(_)) => exposed.insert(entry.name),
            Some(None) => false,
            None => panic!("no step exposes flavour {flavour} of {}", entry.name),
        };
    }
    exposed.len()
}

#[test]
fn the_set_exposes_every_entry_of_the_catalogue_that_changes_one_move() {
    let counts = (exposed::<Forest>(), exposed::<Maze>());
    assert!(counts.0 >= 38 && counts.1 >= 10, "{counts:?}");
}

/// The puzzle, a piece of its simulator, and what takes its place.
const PLANTED: [(&str, &str, &str); 15] = [
    // The squirrel wins beside both a pig and the nut.
    ("nut", r#"roller == "S" and beside("P"):"#, r#"roller == "S" and beside("P") and not beside("N"):"#),
    // A mouse beside both takes the nut.
    ("nut", r#"roller == "M" and beside("P"):"#, r#"roller == "M" and beside("P") and not beside("N"):"#),
    // A mouse saves the nut from a pig.
    ("nut", r#"or beside("N")):"#, r#"or beside("N") and not beside("M")):"#),
    // A pig eats two of three mice.
    ("nut", r#"in beside("M"):"#, r#"in beside("M")[:2]:"#),
    // A pig stops beside a pig.
    ("nut", r#"roller == "P" and beside("M"):"#, r#"roller == "P" and beside("M") + beside("P"):"#),
    // An eaten mouse blocks its cell.
    ("nut", r#"grid[mouse] = ".""#, r##"grid[mouse] = "#""##),
    // A mouse takes the nut only when it comes to rest.
    (
        "nut",
        r#"roller == "M" and beside("N"):"#,
        r#"roller == "M" and beside("N") and not is_free((r + dr, c + dc)):"#,
    ),
    // The row above the first is the last, as with a negative index.
    ("nut", "grid.get((r + y, c + x)) ==", "grid.get((5 if r + y < 0 else r + y, c + x)) =="),
    // A pig also eats the mouse behind one that it eats.
    (
        "nut",
        r#"in beside("M"):"#,
        r#"in [at for y, x in beside("M") for at in [(y, x), (2 * y - r, 2 * x - c)] if grid.get(at) == "M"]:"#,
    ),
    // The nut rolls.
    ("nut", r#"not in "SMP""#, r#"not in "SMPN""#),
    // A roll that cannot leave its cell is a move.
    ("nut", r#" or not is_free((r + dr, c + dc)):"#, ":"),
    // The column before the first is the last.
    ("robot", "0 <= x <", "-1 <= x <"),
    // Rows and columns change places.
    ("robot", "x < len(grid[0])", "x < min(len(grid), len(grid[0]))"),
    // The turns change places.
    ("robot", r#"move == "R""#, r#"move == "L""#),
    // The robot cannot win facing west.
    ("robot", r#"== "T":"#, r#"== "T" and robot != "<":"#),
];

fn simulator(puzzle: &str) -> String {
    std::fs::read_to_string(format!("{ROOT}/tests/simulators/{puzzle}.py")).unwrap()
}

fn manuals_loop(puzzle: &str, simulator: String) -> Ran {
    let here = Sandbox::new();
    here.write("steps.jsonl", exported(puzzle)).write("simulator.py", simulator);
    here.write("loop.py", block("python")).run("python3 -B loop.py")
}

#[test]
fn the_manuals_loop_passes_another_simulator() {
    needs!("python3");
    for puzzle in ["nut", "robot"] {
        manuals_loop(puzzle, simulator(puzzle)).exits(0).says("all steps agree");
    }
}

#[test]
#[ignore = "slow"]
fn the_manuals_loop_exposes_each_planted_bug() {
    needs!("python3");
    for (puzzle, right, wrong) in PLANTED {
        assert_eq!(simulator(puzzle).matches(right).count(), 1, "{right}");
        manuals_loop(puzzle, simulator(puzzle).replace(right, wrong)).exits(1).says("AssertionError");
    }
}
