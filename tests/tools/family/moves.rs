//! Lists all the reachable positions of a forest or a maze and the moves between them, as the graph on which the
//! deliberately wrong searches run. It has its own quick copy of the rules, because the search for test boards
//! spends most of its time here, and the reference simulator would take ten times as long. A test checks that a
//! right search of this graph gives the right answers.

use super::graph::{Edge, Graph, Node, Spot};
use gridjudge::properties::inside::Game;
use gridjudge::{nut::Forest, robot::Maze};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::hash::Hash;

/// `expand` gets a state, and a function that gives the index of any state. `None` past `most` states.
fn explore<S: Copy + Eq + Hash>(
    start: S,
    most: usize,
    expand: impl Fn(S, &mut dyn FnMut(S) -> usize) -> Node,
) -> Option<Vec<Node>> {
    let (mut seen, mut nodes) = (IndexSet::<S, FxBuildHasher>::from_iter([start]), Vec::new());
    while let Some(&state) = seen.get_index(nodes.len()) {
        nodes.push(expand(state, &mut |next| seen.insert_full(next).0));
        if seen.len() > most {
            return None;
        }
    }
    Some(nodes)
}

pub fn of_maze(maze: &Maze, graph: &Graph, most: usize) -> Option<Vec<Node>> {
    let mut nodes = explore((Spot::of(maze.start().at), 0), most, |(hero, heading), index_of| {
        let (ahead, is_won) = (hero.step(heading), hero == graph.goal);
        let ends = [(ahead, heading), (hero, (heading + 3) % 4), (hero, (heading + 1) % 4)];
        let legal = (0..).zip(ends).filter(|(_, (end, _))| !is_won && graph.is_open(*end));
        let edge = |(direction, (end, heading))| Edge {
            to: index_of((end, heading)),
            cost: 1,
            mover: 'S',
            from: hero,
            end,
            direction,
            eaten: 0,
        };
        Node {
            hero,
            heading,
            others: Vec::new(),
            is_won,
            moves: legal.map(edge).collect(),
            strides: Vec::new(),
        }
    })?;
    (0..nodes.len()).for_each(|index| nodes[index].strides = strides(&nodes, index));
    Some(nodes)
}

fn strides(nodes: &[Node], from: usize) -> Vec<Edge> {
    let [.., left, right] = &nodes[from].moves[..] else { return Vec::new() };
    let back = nodes[right.to].moves.last().expect("a robot can turn again");
    let stride = |(index, cost): (usize, i32)| {
        let go = nodes[index].moves.first().filter(|edge| edge.from != edge.end)?;
        Some(Edge { cost, direction: nodes[index].heading, ..*go })
    };
    [(from, 1), (left.to, 2), (right.to, 2), (back.to, 3)].into_iter().filter_map(stride).collect()
}

/// A state is the squirrel, the mice and the pigs, each as a bit for each cell.
pub fn of_forest(forest: &Forest, graph: &Graph, most: usize) -> Option<Vec<Node>> {
    let bit = |spot: Spot| 1u64 << (spot.row * 8 + spot.col);
    let (pieces, nut) = (forest.pieces(&forest.start()), bit(graph.goal));
    let start = ['S', 'M', 'P'].map(|letter| {
        pieces.iter().filter(|piece| piece.letter == letter).map(|piece| bit(Spot::of(piece.at))).sum()
    });
    let floor =
        forest.size().cells().map(Spot::of).filter(|&spot| graph.is_open(spot)).map(bit).sum::<u64>() ^ nut;
    explore(start, most, |[squirrel, mice, pigs]: [u64; 3], index_of| {
        let letter = |animal| {
            if animal & mice != 0 {
                'M'
            } else if animal & pigs != 0 {
                'P'
            } else {
                'S'
            }
        };
        let (is_won, free) = (squirrel & beside(nut) != 0, floor & !(squirrel | mice | pigs));
        let mut moves = Vec::with_capacity(12);
        for from in ones(squirrel | mice | pigs).filter(|_| !is_won) {
            let (mover, stops) =
                (letter(from), beside(nut | if from & pigs != 0 { squirrel | mice } else { pigs }));
            for direction in (0..4).filter(|&direction| step(from, direction) & free != 0) {
                let mut end = step(from, direction);
                while end & stops == 0 && step(end, direction) & free != 0 {
                    end = step(end, direction);
                }
                let near = beside(end);
                let next = match mover {
                    'S' if near & pigs == 0 => [end, mice, pigs],
                    'M' if near & pigs != 0 => [squirrel, mice ^ from, pigs],
                    'M' if near & nut == 0 => [squirrel, mice ^ from ^ end, pigs],
                    'P' if near & (nut | squirrel) == 0 => [squirrel, mice & !near, pigs ^ from ^ end],
                    _ => continue,
                };
                let eaten = match mover {
                    'M' if near & pigs != 0 => end,
                    'P' => mice & near,
                    _ => 0,
                };
                moves.push(Edge {
                    to: index_of(next),
                    cost: 1,
                    mover,
                    from: spot(from),
                    end: spot(end),
                    direction,
                    eaten,
                });
            }
        }
        let others = ones(mice | pigs).map(|animal| (letter(animal), spot(animal))).collect();
        let hero = if is_won { graph.goal } else { spot(squirrel) };
        Node { hero, heading: 0, others, is_won, moves, strides: Vec::new() }
    })
}

fn step(cells: u64, direction: i32) -> u64 {
    const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
    [cells >> 8, cells << 1 & !FIRST_COLUMN, cells << 8, (cells & !FIRST_COLUMN) >> 1][direction as usize]
}

fn beside(cells: u64) -> u64 {
    (0..4).fold(0, |all, direction| all | step(cells, direction))
}

/// Splits the mask `cells` into masks of one cell each.
fn ones(cells: u64) -> impl Iterator<Item = u64> {
    let rests = std::iter::successors(Some(cells), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest & rest.wrapping_neg())
}

fn spot(bit: u64) -> Spot {
    Spot { row: bit.trailing_zeros() as i32 / 8, col: bit.trailing_zeros() as i32 % 8 }
}
