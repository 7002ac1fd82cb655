//! Snapshot tests of traces, the move-by-move drawings of a game. The trace of each sample and of each case file
//! in the manual must match its copy in `snapshots/`.

use gridjudge::properties::inside::{Palette, Trace, examples, play, samples};
use gridjudge::{Engine, Puzzle, Search, nut::Forest, robot::Maze};

crate::for_both!(samples_have_these_traces, cases_have_these_traces);

fn snapshot<P: Puzzle>(name: &str, text: String) {
    insta::with_settings!({ snapshot_path => "../../snapshots", prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(format!("{}-{name}", P::NAME), text);
    });
}

fn optimal<P: Puzzle>(board: &P) -> String {
    let plan = Search::new().engine(Engine::Reference).plan(board).unwrap();
    Trace::new(&play::optimal(board, plan.as_deref()), Palette::PLAIN).to_string()
}

fn played<P: Puzzle>(board: &P, moves: &str) -> String {
    let moves: Vec<P::Move> = moves.split(' ').map(|chosen| chosen.parse().unwrap()).collect();
    Trace::new(&play::played(board, &moves), Palette::PLAIN).to_string()
}

fn samples_have_these_traces<P: Puzzle>() {
    for (number, board) in (1..).zip(samples::<P>()) {
        snapshot::<P>(&format!("sample-{number}"), optimal(&board));
    }
}

fn cases_have_these_traces<P: Puzzle>() {
    for ((name, _), case) in P::TEXTS.case_files.iter().zip(examples::<P>()) {
        let play = (!case.play.is_empty())
            .then(|| format!("\n{}", Trace::new(&play::played(&case.board, &case.play), Palette::PLAIN)));
        snapshot::<P>(
            name,
            format!("{}\n\n{}{}", case.about, optimal(&case.board), play.unwrap_or_default()),
        );
    }
}

#[test]
fn the_published_move_lists_replay_as_explained() {
    let lists = ["3,4:U 1,4:L 6,4:U 1,4:R", "4,6:U 3,6:L 3,4:U 4,2:R", "4,5:D 3,5:D 2,5:D 2,1:R 2,6:D"];
    for ((number, board), moves) in (1..).zip(samples::<Forest>()).zip(lists) {
        snapshot::<Forest>(&format!("sample-{number}-published"), played(&board, moves));
    }
    snapshot::<Maze>("sample-1-published", played(&samples::<Maze>()[0], "G G R G G R G G"));
}

#[test]
fn a_large_maze_is_drawn_through_a_window() {
    let row = |row: usize| if row == 20 { format!("{0}S.T{0}", ".".repeat(30)) } else { "#.#".repeat(21) };
    let maze = crate::maze(&(0..40).map(row).collect::<Vec<_>>().join("/"));
    snapshot::<Maze>("window", played(&maze, "R G G G"));
}
