//! Playing one move at a time.

use super::solving::{FOREST, MAZE};
use gridjudge::{Position, Puzzle, Status, Step, nut::Forest, parse, robot::Maze};

pub fn run() {
    let forest = ["S..N####", "##.#####", "##P#####", "########", "########", "########"];
    assert_eq!(play::<Forest>(FOREST, "2,3:D", "tree-stops"), (Status::Playing, Some(forest.join(" "))));
    assert_eq!(play::<Forest>(FOREST, "1,1:R", "squirrel-eaten-first"), (Status::Lost, None));
    assert_eq!(play::<Forest>(FOREST, "1,1:U", "roll-must-move"), (Status::Illegal, None));
    assert_eq!(play::<Maze>(MAZE, "R", "turn-right"), (Status::Playing, Some(">.T".into())));
    assert_eq!(play::<Maze>("1 2 1 T S", "G", "any-heading-wins"), (Status::Won, None));

    let names: [&'static str; 4] =
        [Status::Playing, Status::Won, Status::Lost, Status::Illegal].map(Status::name);
    assert_eq!(names, ["playing", "won", "lost", "illegal"]);
}

/// Plays a first move that has to fire `rule`, and gives its status and the rows after it.
fn play<P: Puzzle>(file: &str, word: &str, rule: &str) -> (Status, Option<String>) {
    let (board, wanted) = (&parse::<P>(file).unwrap()[0], word.parse::<P::Move>().unwrap());
    let start: Position<'_, P> = Position::start(board);
    let (rows, legal): (Vec<String>, Vec<P::Move>) = (start.rows(), start.moves());
    assert_eq!(start.to_string(), rows.join("\n") + "\n");

    let Step { before, chosen, status, after, rules, .. } = step_from(board, wanted);
    let (after, rules): (Option<Position<'_, P>>, Vec<&'static str>) = (after, rules);
    assert_eq!((before, chosen), (start, wanted));
    assert_eq!(legal.contains(&chosen), status != Status::Illegal);
    assert!(rules.contains(&rule), "{rules:?}");
    (status, after.map(|position| position.rows().join(" ")))
}

/// A step borrows the board, and outlives the position that it was made from.
fn step_from<P: Puzzle>(board: &P, chosen: P::Move) -> Step<'_, P> {
    Position::start(board).step(chosen)
}
