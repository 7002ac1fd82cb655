//! Defines the graph of all the positions that can be reached on a board, and the moves between them. It is built
//! once for each board, so that hundreds of deliberately wrong searches can run on it cheaply.

use super::Family;
use gridjudge::properties::inside::{Cell, Size};
use std::cell::OnceCell;
use std::collections::VecDeque;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot {
    pub row: i32,
    pub col: i32,
}

impl Spot {
    pub fn of(cell: Cell) -> Spot {
        Spot { row: cell.row() as i32, col: cell.col() as i32 }
    }

    pub fn distance(self, other: Spot) -> i32 {
        (self.row - other.row).abs() + (self.col - other.col).abs()
    }

    /// Directions count clockwise from north.
    pub fn step(self, direction: i32) -> Spot {
        let (down, right) = [(-1, 0), (0, 1), (1, 0), (0, -1)][direction as usize % 4];
        Spot { row: self.row + down, col: self.col + right }
    }
}

pub struct Node {
    /// The cell of the robot or the squirrel. In a won position it is the goal's cell.
    pub hero: Spot,
    pub heading: i32,
    /// The mice and the pigs with their letters, in reading order.
    pub others: Vec<(char, Spot)>,
    pub is_won: bool,
    pub moves: Vec<Edge>,
    /// The robot's strides from here. A stride is a GO with the turns before it, taken as one move.
    pub strides: Vec<Edge>,
}

#[derive(Clone, Copy)]
pub struct Edge {
    pub to: usize,
    pub cost: i32,
    /// The letter of the animal that moves, or `S` for the robot. It moves from `from` to `end`.
    pub mover: char,
    pub from: Spot,
    pub end: Spot,
    /// The direction of a roll or a stride. For a single instruction, it is the index among GO, LEFT and RIGHT.
    pub direction: i32,
    /// A bit for each cell in which a mouse is eaten.
    pub eaten: u64,
}

impl Edge {
    pub fn eats(&self) -> bool {
        self.eaten != 0
    }
}

/// The distance of a cell from which the goal cannot be reached.
pub const FAR: i32 = 1 << 20;

pub struct Graph {
    /// The start comes first, and the rest by their distance from it.
    pub nodes: Vec<Node>,
    pub depths: Vec<i32>,
    pub answer: i32,
    pub goal: Spot,
    pub size: Size,
    open: Vec<bool>,
    /// For each cell, what `walk`, `lines` and `rolls` give.
    lengths: [OnceCell<Vec<i32>>; 3],
}

impl Graph {
    /// `None` if the board has no solution, or more than `most` positions can be reached.
    pub fn new<P: Family>(board: &P, most: usize) -> Option<Graph> {
        let (size, terrain) =
            (board.size(), Vec::from_iter(board.size().cells().map(|cell| board.terrain(cell))));
        let goal = Spot::of(size.cell(terrain.iter().position(char::is_ascii_alphabetic)?));
        let open = terrain.into_iter().map(|letter| letter != '#').collect();
        let mut graph = Graph {
            nodes: Vec::new(),
            depths: Vec::new(),
            answer: 0,
            goal,
            size,
            open,
            lengths: Default::default(),
        };
        graph.nodes = (P::NODES)(board, &graph, most)?;
        graph.depths = vec![FAR; graph.nodes.len()];
        graph.depths[0] = 0;
        for (index, node) in graph.nodes.iter().enumerate() {
            for edge in &node.moves {
                graph.depths[edge.to] = graph.depths[edge.to].min(graph.depths[index] + 1);
            }
        }
        graph.answer = graph.depths[graph.nodes.iter().position(|node| node.is_won)?];
        Some(graph)
    }

    fn index(&self, spot: Spot) -> usize {
        spot.row as usize * self.size.cols + spot.col as usize
    }

    pub fn is_open(&self, spot: Spot) -> bool {
        (0..self.size.rows as i32).contains(&spot.row)
            && (0..self.size.cols as i32).contains(&spot.col)
            && self.open[self.index(spot)]
    }

    /// The number of open cells beside a cell.
    pub fn exits(&self, spot: Spot) -> usize {
        (0..4).filter(|&direction| self.is_open(spot.step(direction))).count()
    }

    /// The fewest steps to the goal, if only walls were in the way.
    pub fn walk(&self, from: Spot) -> i32 {
        self.lengths[0].get_or_init(|| self.lengths(0, 1, |_, _| true))[self.index(from)]
    }

    /// The fewest straight lines to a cell beside the goal.
    pub fn lines(&self, from: Spot) -> i32 {
        self.lengths[1].get_or_init(|| self.lengths(1, usize::MAX, |_, _| true))[self.index(from)]
    }

    /// The fewest rolls with which the squirrel would win if there were no other animals.
    pub fn rolls(&self, from: Spot) -> i32 {
        let can_end = |end: Spot, beyond| end.distance(self.goal) == 1 || !self.is_open(beyond);
        self.lengths[2].get_or_init(|| self.lengths(1, usize::MAX, can_end))[self.index(from)]
    }

    /// The fewest straight runs of at most `longest` cells that end within `reach` of the goal.
    fn lengths(&self, reach: i32, longest: usize, can_end: impl Fn(Spot, Spot) -> bool) -> Vec<i32> {
        let mut lengths = vec![FAR; self.open.len()];
        let ends = self
            .size
            .cells()
            .map(Spot::of)
            .filter(|&spot| self.is_open(spot) && spot.distance(self.goal) <= reach);
        let mut queue = VecDeque::from_iter(ends);
        queue.iter().for_each(|&end| lengths[self.index(end)] = 0);
        while let Some(end) = queue.pop_front() {
            for back in (0..4).filter(|back| can_end(end, end.step(back + 2))) {
                let run = std::iter::successors(Some(end.step(back)), |spot| Some(spot.step(back)));
                for spot in run.take_while(|&spot| self.is_open(spot)).take(longest) {
                    if lengths[self.index(spot)] == FAR {
                        lengths[self.index(spot)] = lengths[self.index(end)] + 1;
                        queue.push_back(spot);
                    }
                }
            }
        }
        lengths
    }
}
