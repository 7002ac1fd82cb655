//! The root of the quick test suite, which covers the simulators, fast engines, parsers and verifier without
//! starting a child process. It also has helpers that build a board from a short string.

mod both;
mod case_files;
mod certificates;
mod engines;
mod layers;
mod outputs;
mod positions;
mod properties;
mod reading;
mod snapshots;
mod spec;
mod validation;

use both::for_both;
use gridjudge::nut::Forest;
use gridjudge::robot::Maze;

/// An input file of one forest, from rows that are separated by `/`. Missing cells and rows are filled with trees.
fn forest_text(rows: &str) -> String {
    let rows = rows.split('/').chain([""; 6]).take(6);
    rows.fold("\n".into(), |text, row| format!("{text}{row:#<8}\n"))
}

fn forest(rows: &str) -> Forest {
    gridjudge::parse(forest_text(rows)).unwrap().remove(0)
}

/// An input file of one maze, from rows that are separated by `/`.
fn maze_text(rows: &str) -> String {
    let rows: Vec<&str> = rows.split('/').collect();
    format!("1\n{} {}\n{}\n", rows.len(), rows[0].len(), rows.join("\n"))
}

fn maze(rows: &str) -> Maze {
    gridjudge::parse(maze_text(rows)).unwrap().remove(0)
}

/// A contest-class board whose plain search stores about 700,000 positions.
const LARGE_SEARCH: &str = "##....#./.P...#S./#P##...#/#.N##.../###...M./##..P.#.";
