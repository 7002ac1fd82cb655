//! Benchmarks the fast engines and the input parser separately, on several kinds of board and with each SIMD
//! instruction set. Run it with `cargo bench --bench engines`.

mod corners;
mod workloads;

use divan::{Bencher, counter::BytesCount, counter::ItemsCount};
use gridjudge::properties::{at_each_level, levels};
use gridjudge::{Puzzle, Search, nut::Forest, parse, read, robot::Maze};
use workloads::{FORESTS, MAZES, forests, mazes};

fn solve_all<P: Puzzle>(bencher: Bencher, file: String, mut search: Search<P>) {
    let boards = parse::<P>(file).unwrap();
    let bencher = bencher.counter(ItemsCount::new(boards.len()));
    bencher.bench_local(|| boards.iter().filter_map(|board| search.answer(board).unwrap()).sum::<u32>());
}

fn corner_to_corner(kind: &str, side: usize) -> Maze {
    parse(String::from_iter(corners::lines(kind, side))).unwrap().remove(0)
}

fn read_all<P: Puzzle>(bencher: Bencher, file: String) {
    bencher.counter(BytesCount::of_str(&file)).bench_local(|| read::<P>(file.as_bytes()).flatten().count());
}

#[divan::bench(args = FORESTS, sample_count = 20)]
fn nut(bencher: Bencher, kind: &str) {
    solve_all::<Forest>(bencher, forests(kind), Search::new());
}

#[divan::bench(args = MAZES, consts = [100, 1000], sample_count = 20)]
fn robot<const SIDE: usize>(bencher: Bencher, kind: &str) {
    solve_all::<Maze>(bencher, mazes(kind, SIDE), Search::new());
}

/// Names such as `deep Avx2`, for each of `kinds` with each instruction set that this processor has.
fn at_levels(kinds: &[&str]) -> Vec<String> {
    kinds.iter().flat_map(|kind| level_names().map(move |level| format!("{kind} {level}"))).collect()
}

fn level_names() -> impl Iterator<Item = String> {
    levels().map(|level| format!("{level:?}").chars().take_while(|&letter| letter != '(').collect())
}

fn solve_at_level<P: Puzzle>(bencher: Bencher, name: &str, file: impl Fn(&str) -> String) {
    let (kind, wanted) = name.split_once(' ').unwrap();
    let mut searches = level_names().zip(at_each_level::<P>().into_inner());
    solve_all(bencher, file(kind), searches.find(|(level, _)| level == wanted).unwrap().1);
}

#[divan::bench(args = at_levels(&FORESTS), sample_count = 10)]
fn levels_nut(bencher: Bencher, name: &str) {
    solve_at_level::<Forest>(bencher, name, forests);
}

#[divan::bench(args = at_levels(&MAZES[1..]), sample_count = 10)]
fn levels_robot(bencher: Bencher, name: &str) {
    solve_at_level::<Maze>(bencher, name, |kind| mazes(kind, 100));
}

/// Finds the plan for one maze from corner to corner. The time per cell should depend on neither the maze's kind
/// nor its size.
#[divan::bench(args = ["open", "winding"], consts = [949, 3001], sample_count = 10)]
fn robot_plan<const SIDE: usize>(bencher: Bencher, kind: &str) {
    let (maze, mut search) = (corner_to_corner(kind, SIDE), Search::new());
    bencher.counter(ItemsCount::new(SIDE * SIDE)).bench_local(|| search.plan(&maze).unwrap().unwrap().len());
}

#[divan::bench(sample_count = 20)]
fn read_nut(bencher: Bencher) {
    read_all::<Forest>(bencher, forests("easy"));
}

#[divan::bench(sample_count = 20)]
fn read_robot(bencher: Bencher) {
    read_all::<Maze>(bencher, mazes("dense", 100));
}

fn main() {
    divan::main();
}
