//! The fast engines and the reader, each alone: `cargo bench --bench engines`.

mod workloads;

use divan::{Bencher, counter::BytesCount, counter::ItemsCount};
use gridjudge::{Puzzle, Search, nut::Forest, parse, read, robot::Maze};
use workloads::{FORESTS, MAZES, forests, mazes};

fn solve_all<P: Puzzle>(bencher: Bencher, file: String) {
    let (boards, mut search) = (parse::<P>(file).unwrap(), Search::new());
    let bencher = bencher.counter(ItemsCount::new(boards.len()));
    bencher.bench_local(|| boards.iter().filter_map(|board| search.answer(board).unwrap()).sum::<u32>());
}

fn read_all<P: Puzzle>(bencher: Bencher, file: String) {
    bencher.counter(BytesCount::of_str(&file)).bench_local(|| read::<P>(file.as_bytes()).flatten().count());
}

#[divan::bench(args = FORESTS, sample_count = 20)]
fn nut(bencher: Bencher, kind: &str) {
    solve_all::<Forest>(bencher, forests(kind));
}

#[divan::bench(args = MAZES, consts = [100, 1000], sample_count = 20)]
fn robot<const SIDE: usize>(bencher: Bencher, kind: &str) {
    solve_all::<Maze>(bencher, mazes(kind, SIDE));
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
