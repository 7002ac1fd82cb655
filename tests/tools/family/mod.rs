//! Describes a family of plausible but wrong search algorithms, which is used to choose and to test gridjudge's
//! built-in boards. Each search plays every move by the rules, and may still miss the shortest plan.
//!
//! A [`Design`] is one way to write a search. Most have a *dial*, a parameter such as a beam's width, and a
//! design with its dial set is a *member* of the family. A member runs on the [`Graph`] of a board under a
//! numbered *order*, which decides the order in which it tries moves and how it breaks ties.

mod forests;
pub mod graph;
mod mazes;
mod moves;
mod run;

use graph::{Edge, Graph, Node};
use gridjudge::Puzzle;
use std::ops::Range;

/// The orders that the built-in boards were chosen for.
pub const HUNTED_ORDERS: Range<usize> = 0..14;
/// Orders that are used only to measure how well the boards generalise. They break ties in the same seven ways,
/// but try the moves in other orders.
pub const UNSEEN_ORDERS: Range<usize> = 14..21;

pub trait Family: Puzzle {
    /// Lists the positions of a board. It takes a graph that has only the terrain so far, and the most positions
    /// to list.
    const NODES: fn(&Self, &Graph, usize) -> Option<Vec<Node>>;

    fn designs() -> Vec<Design>;
}

/// Which position is taken next.
#[derive(Clone, Copy, PartialEq)]
enum Frontier {
    Queue,
    Stack,
    /// The position with the least sum of cost, tolls and estimate goes first.
    Heap,
    /// As in a 0-1 search: a move with no toll goes to the front.
    Deque,
    /// Keeps only the best positions of each level by their estimate. The dial says how many.
    Beam,
    /// Recursion that memoises each position's result, even one that was computed while a cycle hid some of its moves.
    Memo,
    /// Searches from the start and from the goal at once.
    TwoSided(Turns, Meeting),
}

/// Which end of a two-sided search goes next.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Turns {
    Alternate,
    Smaller,
    Nearer,
}

/// What a two-sided search takes for the meeting that ends it.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Meeting {
    PushedByBoth,
    PoppedAndPushed,
    PoppedByBoth,
}

/// When a search closes a position's key, after which it ignores other positions with that key.
#[derive(Clone, Copy, PartialEq)]
enum Closing {
    Pushed,
    Popped,
    /// The key is never closed: a cheaper way to it is always pushed.
    Never,
    /// Like `Never`, but a position that is still waiting keeps its old priority.
    InPlace,
    /// The key is closed to any cost that exceeds its best cost by the dial's value or more.
    Slack,
    /// The key is closed once it has been pushed as many times as the dial says.
    Visits,
}

#[derive(Clone)]
pub struct Design {
    pub name: String,
    /// The settings of the dial. Each is harder to catch than the one before.
    pub dials: &'static [i32],
    /// Whether a GO and the turns before it are one move, which costs up to three.
    strides: bool,
    frontier: Frontier,
    closing: Closing,
    /// Whether it answers on first sight of the goal, and not on taking it from the frontier.
    stops_on_sight: bool,
    estimate: fn(&At) -> f64,
    /// What a move adds to the priority, beyond its cost.
    toll: fn(&Step) -> f64,
    key: fn(&At) -> i64,
    /// What the key includes about the moves that led to a position.
    memory: Option<fn(&Step) -> i64>,
    allows: fn(&Step) -> bool,
    /// Tells apart designs that share their functions.
    variant: i32,
}

const NO_DIAL: &[i32] = &[0];

/// A named function for a design, and the settings of its dial.
type Part<F> = (&'static str, &'static [i32], F);
type OfPosition<T> = Part<fn(&At) -> T>;
type OfMove<T> = Part<fn(&Step) -> T>;

impl Design {
    /// A right breadth-first search. The wrong designs are made by changing parts of it.
    pub fn plain(name: &str, dials: &'static [i32]) -> Design {
        Design {
            name: name.into(),
            dials,
            strides: false,
            frontier: Frontier::Queue,
            closing: Closing::Pushed,
            stops_on_sight: true,
            estimate: |_| 0.0,
            toll: |_| 0.0,
            key: |at| at.index as i64,
            memory: None,
            allows: |_| true,
            variant: 0,
        }
    }

    /// A right search by least cost.
    pub fn cheapest(name: &str, dials: &'static [i32]) -> Design {
        let plain = Design::plain(name, dials);
        Design { frontier: Frontier::Heap, closing: Closing::Never, stops_on_sight: false, ..plain }
    }

    fn closing(&self, closing: Closing) -> Design {
        let name = match closing {
            Closing::Pushed => "closed-when-pushed",
            Closing::InPlace => "updated-in-place",
            _ => "closed-when-popped",
        };
        Design { name: format!("{}/{name}", self.name), closing, ..self.clone() }
    }

    fn on_sight(&self) -> Design {
        Design { name: format!("{}/on-sight", self.name), stops_on_sight: true, ..self.clone() }
    }

    pub fn is_defeated(&self, dial: i32, order: usize, graph: &Graph) -> bool {
        run::answer(self, dial, order, graph) != Some(graph.answer)
    }
}

/// Runs each member of these designs under each order. Returns the number of runs that are wrong on at least one
/// graph, and the number of all runs.
pub fn defeats<'a>(
    designs: impl IntoIterator<Item = &'a Design>,
    orders: Range<usize>,
    graphs: &[&Graph],
) -> (usize, usize) {
    let (mut defeated, mut all) = (0, 0);
    for design in designs {
        for (&dial, order) in
            design.dials.iter().flat_map(|dial| orders.clone().map(move |order| (dial, order)))
        {
            defeated += usize::from(graphs.iter().any(|graph| design.is_defeated(dial, order, graph)));
            all += 1;
        }
    }
    (defeated, all)
}

/// The wrong searches that apply to both puzzles.
fn common_designs() -> Vec<Design> {
    let depth_first =
        |name, dials, closing| Design { frontier: Frontier::Stack, closing, ..Design::plain(name, dials) };
    // Iterative deepening can give the right answer only at the first depth bound that is not below it, so only
    // that bound is simulated.
    let within_bound =
        |step: &Step| step.cost <= (step.to.graph.answer as u32).next_multiple_of(step.dial as u32) as i32;
    vec![
        depth_first("depth-first", NO_DIAL, Closing::Popped),
        depth_first("stack-for-queue", NO_DIAL, Closing::Pushed),
        depth_first("depth-first-with-costs", NO_DIAL, Closing::Never),
        Design { allows: within_bound, ..depth_first("deepening-with-visited-set", &[1], Closing::Popped) },
        Design { allows: within_bound, ..depth_first("deepening-marks-when-pushed", &[1], Closing::Pushed) },
        Design { allows: within_bound, ..depth_first("deepening-in-jumps", &[5, 3, 2], Closing::Never) },
        Design { frontier: Frontier::Memo, ..Design::plain("memo-in-cycles", NO_DIAL) },
        Design {
            key: |at| mixed([at.index as i64, at.salt]).rem_euclid(at.dial.into()),
            ..Design::plain("hash-without-compare", &[1009, 4096, 10_007, 65_536])
        },
    ]
}

/// A hash that is as good as random.
fn mixed(numbers: impl IntoIterator<Item = i64>) -> i64 {
    let stir = |hash: i64| (hash ^ (hash as u64 >> 31) as i64).wrapping_mul(0x2545_f491_4f6c_dd1d);
    numbers.into_iter().fold(1, |hash, number| stir(stir(stir(hash) ^ number))) >> 8
}

/// The number with these digits, which may be too large for the base.
fn in_base(base: i32, digits: impl IntoIterator<Item = i32>) -> i64 {
    digits.into_iter().fold(0, |number, digit| number * i64::from(base) + i64::from(digit))
}

/// The number whose decimal digits are those of `numbers`, written with nothing between them after a leading 1.
fn joined(numbers: impl IntoIterator<Item = i32>) -> i64 {
    numbers.into_iter().fold(1, |text, number| text * if number < 10 { 10 } else { 100 } + i64::from(number))
}

/// A position, as an estimate or a key sees it.
struct At<'a> {
    graph: &'a Graph,
    node: &'a Node,
    index: usize,
    dial: i32,
    variant: i32,
    /// Differs from order to order, as hash functions do from program to program.
    salt: i64,
}

impl At<'_> {
    /// The rows down and the columns right to the goal.
    fn gap(&self) -> (i32, i32) {
        (self.graph.goal.row - self.node.hero.row, self.graph.goal.col - self.node.hero.col)
    }

    fn manhattan(&self) -> f64 {
        self.node.hero.distance(self.graph.goal).into()
    }

    /// The steps to the goal round the walls.
    fn walk(&self) -> f64 {
        self.graph.walk(self.node.hero).into()
    }

    /// A factor above 1, which comes closer to 1 as the dial rises.
    fn weight(&self) -> f64 {
        1.0 + 1.0 / f64::from(self.dial)
    }
}

/// A move and the moves that led to it, as a pruning sees them.
struct Step<'a> {
    from: &'a Node,
    edge: &'a Edge,
    to: At<'a>,
    /// The cost from the start, including this move.
    cost: i32,
    dial: i32,
    trail: &'a [run::Entry<'a>],
    last: usize,
}

impl Step<'_> {
    /// This move and those before it, latest first.
    fn way(&self) -> impl Iterator<Item = &Edge> {
        let entries =
            std::iter::successors(Some(&self.trail[self.last]), |entry| Some(&self.trail[entry.came?.0]));
        [self.edge].into_iter().chain(entries.filter_map(|entry| Some(entry.came?.1)))
    }

    fn previous(&self) -> Option<&Edge> {
        self.way().nth(1)
    }

    /// Whether the number of moves so far that satisfy `counts` is at most the dial's value.
    fn has_few(&self, counts: impl Fn(&Edge) -> bool) -> bool {
        self.way().filter(|edge| counts(edge)).count() <= self.dial as usize
    }

    /// Like `has_few`, but counts only the unbroken run of such moves that ends with this one.
    fn has_few_in_a_row(&self, counts: impl Fn(&Edge) -> bool) -> bool {
        self.way().take_while(|edge| counts(edge)).count() <= self.dial as usize
    }

    /// How much further from the goal a move ends than it begins.
    fn retreat(&self, edge: &Edge) -> i32 {
        edge.end.distance(self.to.graph.goal) - edge.from.distance(self.to.graph.goal)
    }

    /// How much further from the goal the squirrel or the robot is than at the start.
    fn detour(&self) -> i32 {
        let graph = self.to.graph;
        self.to.node.hero.distance(graph.goal) - graph.nodes[0].hero.distance(graph.goal)
    }
}
