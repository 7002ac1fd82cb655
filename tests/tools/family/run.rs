//! Runs one of the deliberately wrong search algorithms on the graph of a board's positions, and returns the
//! answer that it would print. One configurable search imitates them all: its queue, visited set, estimate and
//! prunings come from a `Design`.

use super::graph::{Edge, Graph};
use super::{At, Closing, Design, Frontier, Meeting, Step, Turns, in_base, mixed};
use gridjudge::properties::inside::Direction;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A position that has been pushed.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    node: usize,
    cost: i32,
    tolls: f64,
    /// The entry before, and the move from it.
    pub came: Option<(usize, &'a Edge)>,
}

/// Every kind of frontier is stored as a heap. The choice of priority makes it behave as a queue, a stack or a deque.
type Heap = BinaryHeap<Reverse<([i64; 2], usize)>>;

struct Run<'a> {
    design: &'a Design,
    dial: i32,
    graph: &'a Graph,
    /// Picks one of 7 ways to break ties, 5 orders of the pieces and 24 of the directions.
    order: usize,
    /// For each direction, its index in the order in which this run tries the directions.
    places: [i32; 4],
}

/// `None` if the search finds no solution.
pub fn answer(design: &Design, dial: i32, order: usize, graph: &Graph) -> Option<i32> {
    let mut places = [0; 4];
    (0..)
        .zip(Direction::ordering(order * 11 % 24))
        .for_each(|(place, direction)| places[direction as usize] = place);
    let run = Run { design, dial, graph, order, places };
    match design.frontier {
        Frontier::Memo => run.remembered(0, 0, &mut vec![None; graph.nodes.len()]),
        Frontier::TwoSided(turns, meeting) => run.two_sided(turns, meeting),
        _ => run.one_sided(),
    }
}

impl<'a> Run<'a> {
    fn at(&self, index: usize) -> At<'a> {
        let (graph, variant) = (self.graph, self.design.variant);
        let salt = (self.order + 1000 * graph.nodes.len()) as i64;
        At { graph, node: &graph.nodes[index], index, dial: self.dial, variant, salt }
    }

    /// The moves from a position, in the order in which they are tried.
    fn moves(&self, node: usize, moves: &mut Vec<&'a Edge>) {
        let node = &self.graph.nodes[node];
        moves.clear();
        moves.extend(if self.design.strides { &node.strides } else { &node.moves });
        moves.sort_by_key(|edge| {
            let (cell, direction) = (edge.from.row * 8 + edge.from.col, self.places[edge.direction as usize]);
            let kind = i32::from(edge.mover == 'M') + 2 * i32::from(edge.mover == 'P');
            match self.order % 5 {
                0 => cell * 4 + direction,
                1 => -cell * 4 + direction,
                2 => (kind * 64 + cell) * 4 + direction + edge.cost * 4,
                3 => (-kind * 64 + cell) * 4 + direction,
                _ => direction,
            }
        });
    }

    /// Breaks the tie between entries of equal priority, as the later fields of a tuple do in a solver's heap.
    fn tie(&self, node: usize, cost: i32, number: usize) -> i64 {
        let position = || {
            let node = &self.graph.nodes[node];
            let others = (0..2).map(|place| node.others.get(place).map_or(0, |(_, at)| at.row * 8 + at.col));
            in_base(
                128,
                [node.hero.row, node.hero.col, self.places[node.heading as usize]].into_iter().chain(others),
            )
        };
        match self.order % 7 {
            0 => number as i64,
            1 => -(number as i64),
            2 => (i64::from(cost) << 40) + position(),
            3 => (i64::from(-cost) << 40) + position(),
            4 => position(),
            5 => -position(),
            _ => mixed([node as i64, self.order as i64]),
        }
    }

    fn priority(&self, entry: &Entry, toll: f64, number: usize) -> [i64; 2] {
        let estimate = || (self.design.estimate)(&self.at(entry.node));
        let first = match self.design.frontier {
            Frontier::Heap => ((f64::from(entry.cost) + entry.tolls + estimate()) * 1e6).round() as i64,
            Frontier::Beam => (i64::from(entry.cost) << 32) + estimate() as i64,
            Frontier::Stack => return [-(number as i64), 0],
            Frontier::Deque if toll == 0.0 => return [-(number as i64), 0],
            _ => return [number as i64, 0],
        };
        [first, self.tie(entry.node, entry.cost, number)]
    }

    fn one_sided(&self) -> Option<i32> {
        let Run { design, dial, graph, .. } = *self;
        let mut trail = vec![Entry { node: 0, cost: 0, tolls: 0.0, came: None }];
        let (mut heap, mut moves, mut level) = (Heap::from([Reverse(([0; 2], 0))]), Vec::new(), (0, 0));
        let mut marks = Marks {
            closing: design.closing,
            dial,
            keys: FxHashMap::default(),
            costs: vec![i32::MAX; graph.nodes.len()],
        };
        let key = |node| (design.key)(&self.at(node));
        marks.push(key(0), 0, 0);
        while let Some(Reverse((_, last))) = heap.pop() {
            let Entry { node, cost, tolls, .. } = trail[last];
            level = (cost, if level.0 == cost { level.1 + 1 } else { 1 });
            if design.frontier == Frontier::Beam && level.1 > dial || !marks.pop(|| key(node), node, cost) {
                continue;
            }
            if graph.nodes[node].is_won {
                return Some(cost);
            }
            self.moves(node, &mut moves);
            for &edge in &moves {
                let (from, to, cost) = (&graph.nodes[node], self.at(edge.to), cost + edge.cost);
                if design.memory.is_none() && marks.is_known(edge.to, cost) {
                    continue;
                }
                let step = Step { from, edge, to, cost, dial, trail: &trail, last };
                if !(design.allows)(&step) {
                    continue;
                }
                if design.stops_on_sight && step.to.node.is_won {
                    return Some(cost);
                }
                if !marks.push(key(edge.to) ^ design.memory.map_or(0, |memory| memory(&step)), edge.to, cost)
                {
                    continue;
                }
                let toll = (design.toll)(&step);
                let entry = Entry { node: edge.to, cost, tolls: tolls + toll, came: Some((last, edge)) };
                if design.closing == Closing::InPlace
                    && let Some(&Reverse((_, waiting))) =
                        heap.iter().find(|waiting| trail[waiting.0.1].node == edge.to)
                {
                    trail[waiting] = entry;
                } else {
                    heap.push(Reverse((self.priority(&entry, toll, trail.len()), trail.len())));
                    trail.push(entry);
                }
            }
        }
        None
    }

    fn remembered(&self, node: usize, depth: usize, results: &mut [Option<Option<i32>>]) -> Option<i32> {
        if self.graph.nodes[node].is_won {
            return Some(0);
        }
        // The depth is capped at 1,000, which is also Python's default recursion limit.
        if results[node].is_none() && depth < 1000 {
            results[node] = Some(None);
            let mut moves = Vec::new();
            self.moves(node, &mut moves);
            let costs = moves
                .iter()
                .filter_map(|edge| Some(self.remembered(edge.to, depth + 1, results)? + edge.cost));
            results[node] = Some(costs.min());
        }
        results[node]?
    }

    fn two_sided(&self, turns: Turns, meeting: Meeting) -> Option<i32> {
        let (count, mut moves) = (self.graph.nodes.len(), Vec::new());
        let mut sides = [(); 2].map(|()| Side {
            links: vec![Vec::new(); count],
            costs: vec![None; count],
            is_popped: vec![false; count],
            heap: Heap::new(),
        });
        for node in 0..count {
            self.moves(node, &mut moves);
            for edge in &moves {
                sides[0].links[node].push((edge.to, edge.cost));
                sides[1].links[edge.to].push((node, edge.cost));
            }
        }
        let mut pushes = 0..;
        let mut push = |side: &mut Side, node: usize, cost: i32| {
            side.costs[node] = Some(cost);
            side.heap.push(Reverse(([cost.into(), self.tie(node, cost, pushes.next().unwrap_or(0))], node)));
        };
        push(&mut sides[0], 0, 0);
        (0..count)
            .filter(|&node| self.graph.nodes[node].is_won)
            .for_each(|node| push(&mut sides[1], node, 0));
        for turn in self.order.. {
            let [forward, backward] = &mut sides;
            let goes_forward = match turns {
                Turns::Alternate => turn % 2 == 0,
                Turns::Smaller => forward.heap.len() <= backward.heap.len(),
                Turns::Nearer => forward.heap.peek()?.0.0[0] <= backward.heap.peek()?.0.0[0],
            };
            let (side, other) = if goes_forward { (forward, backward) } else { (backward, forward) };
            let Reverse((_, node)) = side.heap.pop()?;
            if std::mem::replace(&mut side.is_popped[node], true) {
                continue;
            }
            let cost = side.costs[node]?;
            if let Some(rest) =
                other.costs[node].filter(|_| meeting != Meeting::PoppedByBoth || other.is_popped[node])
            {
                return Some(cost + rest);
            }
            for (next, more) in std::mem::take(&mut side.links[node]) {
                if side.costs[next].is_none_or(|known| cost + more < known) {
                    if let Some(rest) = other.costs[next].filter(|_| meeting == Meeting::PushedByBoth) {
                        return Some(cost + more + rest);
                    }
                    push(side, next, cost + more);
                }
            }
        }
        None
    }
}

/// One end of a two-sided search.
struct Side {
    /// For each position, the next ones and the cost of each.
    links: Vec<Vec<(usize, i32)>>,
    costs: Vec<Option<i32>>,
    is_popped: Vec<bool>,
    heap: Heap,
}

/// What a search remembers of where it has been.
struct Marks {
    closing: Closing,
    dial: i32,
    /// For each key, its least cost or its number of visits.
    keys: FxHashMap<i64, i32>,
    /// The least cost at which each position was pushed.
    costs: Vec<i32>,
}

impl Marks {
    /// Whether pushing the position again could change nothing.
    fn is_known(&self, node: usize, cost: i32) -> bool {
        self.closing != Closing::Popped && self.costs[node] <= cost
    }

    /// Whether the position goes on the frontier.
    fn push(&mut self, key: i64, node: usize, cost: i32) -> bool {
        let known = self.keys.get(&key).copied();
        let (is_pushed, mark) = match self.closing {
            Closing::Popped => return known.is_none(),
            Closing::Pushed => (known.is_none(), 1),
            Closing::Visits => (known < Some(self.dial), known.unwrap_or(0) + 1),
            Closing::Never | Closing::InPlace => (known.is_none_or(|best| cost < best), cost),
            Closing::Slack => {
                (known.is_none_or(|best| cost < best + self.dial), cost.min(known.unwrap_or(cost)))
            }
        };
        if is_pushed {
            self.keys.insert(key, mark);
            self.costs[node] = cost;
        }
        is_pushed
    }

    /// Whether the position's moves are tried.
    fn pop(&mut self, key: impl Fn() -> i64, node: usize, cost: i32) -> bool {
        match self.closing {
            Closing::Popped => self.keys.insert(key(), 1).is_none(),
            Closing::Pushed => true,
            _ => cost == self.costs[node],
        }
    }
}
