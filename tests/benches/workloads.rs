//! Generates the input files that the benchmarks run on: several kinds of forest and of maze. The seeds are
//! fixed, so every run measures the same boards.

use gridjudge::properties::inside::{Cell, Class, Dice, Generator, Material, Seeded, Size, Sketch};
use gridjudge::{Search, input_file, nut::Forest};

pub const FORESTS: [&str; 3] = ["deep", "easy", "unsolvable"];
pub const MAZES: [&str; 5] = ["open", "sparse", "dense", "perfect", "winding"];

pub fn forests(kind: &str) -> String {
    let search = &mut Search::new();
    let boards: Vec<Forest> = if kind == "deep" {
        Forest::hard_cases()
            .into_iter()
            .map(|(_, board)| board)
            .filter(|board| search.answer(board).unwrap() >= Some(15))
            .collect()
    } else {
        let generator = Generator::new(1, Class::Extended, "uniform");
        let cases = generator.cases(search).filter(|case| case.answer.is_some() == (kind == "easy"));
        cases.take(10_000).map(|case| case.board).collect()
    };
    input_file(&boards)
}

/// An input file of square mazes with ten million cells in all. The start and the target are on random open cells.
pub fn mazes(kind: &str, side: usize) -> String {
    let (size, dice): (_, &mut dyn Dice) = (Size { rows: side, cols: side }, &mut Seeded::new(1, 0));
    let maze = |_| {
        let sketch = match kind {
            "open" => Sketch::scattered(size, dice, 0),
            "sparse" => Sketch::scattered(size, dice, 15),
            "dense" => Sketch::scattered(size, dice, 35),
            "perfect" => Sketch::perfect(size, dice),
            _ => Sketch::snake(size, false),
        };
        let open: Vec<Cell> = size.cells().filter(|&cell| sketch.open[size.index(cell)]).collect();
        std::iter::repeat_with(|| sketch.maze(*dice.pick(&open), *dice.pick(&open))).flatten().next().unwrap()
    };
    input_file(&(0..10_000_000 / size.area()).map(maze).collect::<Vec<_>>())
}
