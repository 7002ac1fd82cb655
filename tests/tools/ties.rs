//! Searches for the built-in *near ties*: a small set of boards on which every plausible wrong search algorithm
//! in the [family](crate::family) gives a wrong answer several times.
//!
//! The algorithms, called designs, are taken in turn. Most have a dial, a parameter whose higher settings are
//! harder to catch. If the set does not defeat a design often enough, a random walk changes a board until it
//! defeats one setting after another. That board is then improved and added to the set. Effort is counted in
//! positions, not in time, so the result does not depend on the machine's speed.

use crate::family::graph::Graph;
use crate::family::{Design, Family, HUNTED_ORDERS, UNSEEN_ORDERS, defeats};
use gridjudge::properties::inside::{
    Cell, Class, Dice, Game, Generator, Material, Seeded, Size, Sketch, varied,
};
use gridjudge::{Search, nut::Forest, robot::Maze};
use indexmap::IndexSet;
use std::rc::Rc;

/// How many boards must defeat each member, under each order.
const TIMES: usize = 3;
/// A setting of a dial is given up after this many walks have failed.
const WALKS: usize = 3;
/// One idea in this many is held back until the end, to measure how the set does on searches that it was not
/// chosen for.
const HELD_OUT: usize = 4;

pub trait Hunted: Family {
    /// The generator profiles that the first boards come from.
    const SOURCES: &[&str];
    /// The most positions that can be reached on a board of the set.
    const MOST_NODES: usize;
    /// Whether a walk shrinks its board at each setting. Growing a maze is easy, and growing a forest is not.
    const SHRINKS: bool;
    /// The positions that one walk may visit.
    const EFFORT: usize;
    /// How many boards are chosen for their [`fragility`] alone.
    const FRAGILE: usize;

    fn changed(&self, dice: &mut dyn Dice) -> Option<Self>;
}

impl Hunted for Forest {
    const SOURCES: &[&str] = &["cramped", "crowded", "borders", "deep"];
    const MOST_NODES: usize = 1500;
    const SHRINKS: bool = false;
    const EFFORT: usize = 900_000;
    const FRAGILE: usize = 8;

    fn changed(&self, dice: &mut dyn Dice) -> Option<Forest> {
        Some(if dice.one_in(20) { varied(self, dice) } else { self.mutated(dice) })
    }
}

impl Hunted for Maze {
    const SOURCES: &[&str] = &["small", "rivals", "rivals", "corridors"];
    const MOST_NODES: usize = 5000;
    const SHRINKS: bool = true;
    const EFFORT: usize = 600_000;
    const FRAGILE: usize = 0;

    /// Makes a small change, or repeats or drops a row or column. The latter changes all routes across that line
    /// alike, so a near tie stays a near tie at any scale.
    fn changed(&self, dice: &mut dyn Dice) -> Option<Maze> {
        if !dice.one_in(4) {
            return Some(if dice.one_in(30) { varied(self, dice) } else { self.mutated(dice) });
        }
        let size = self.size();
        let mut lines = [size.rows, size.cols].map(|count| Vec::from_iter(0..count));
        let changed = &mut lines[dice.below(2)];
        let (at, more) = (dice.below(changed.len()), dice.between(1, changed.len().div_ceil(3)));
        let copies = if dice.one_in(2) { 0 } else { 1 + more };
        changed.splice(at..=at, vec![at; copies]);
        let [rows, cols] = lines;
        let place = |lines: &[usize], old| lines.iter().position(|&line| line == old);
        let moved = |old: Cell| Some(Cell::new(place(&rows, old.row())?, place(&cols, old.col())?));
        let target = size.cells().find(|&cell| self.terrain(cell) == 'T')?;
        let is_open = |cell: Cell| self.terrain(Cell::new(rows[cell.row()], cols[cell.col()])) != '#';
        Sketch::from_fn(Size { rows: rows.len(), cols: cols.len() }, is_open)
            .maze(moved(self.start().at)?, moved(target)?)
    }
}

struct Board<P> {
    board: P,
    graph: Graph,
}

/// A design, the setting of its dial, and an order.
type Runner<'a> = (&'a Design, i32, usize);

struct Hunter<'a, P: Hunted> {
    dice: Box<dyn Dice>,
    /// Positions visited so far.
    spent: usize,
    pool: Vec<Rc<Board<P>>>,
    /// The set, with the member that each board was found for.
    chosen: Vec<(String, Rc<Board<P>>)>,
    /// The searches that needed a board of their own.
    stubborn: Vec<Runner<'a>>,
}

/// The boards of the set with their labels, smallest search first.
pub fn hunt<P: Hunted>() -> Vec<(String, P)> {
    let (designs, dice) = (P::designs(), Box::new(Seeded::new(0, 0)));
    let mut hunter =
        Hunter::<P> { dice, spent: 0, pool: Vec::new(), chosen: Vec::new(), stubborn: Vec::new() };
    hunter.fill_pool();
    (0..P::FRAGILE).for_each(|_| hunter.add_fragile());
    let ideas = IndexSet::<_>::from_iter(designs.iter().map(idea));
    let (held_out, first): (Vec<_>, Vec<_>) = designs
        .iter()
        .partition(|design| ideas.get_index_of(idea(design)).is_some_and(|index| index % HELD_OUT == 1));
    first.into_iter().for_each(|design| hunter.cover(design));
    hunter.report("held-out designs, before their turn", &held_out);
    held_out.iter().for_each(|design| hunter.cover(design));
    hunter.report("held-out designs, after it", &held_out);
    hunter.chosen.sort_by_key(|(_, board)| board.graph.nodes.len());
    hunter.chosen.into_iter().map(|(label, board)| (label, board.board.clone())).collect()
}

/// The first part of a design's name. It is shared by the designs that make the same mistake in different forms
/// of search.
fn idea(design: &Design) -> &str {
    design.name.split('/').next().unwrap_or_default()
}

impl<'a, P: Hunted> Hunter<'a, P> {
    fn board(&mut self, board: P, most: usize) -> Option<Rc<Board<P>>> {
        self.spent += 50 + board.size().area();
        if board.is_unsettled() || !board.broken_promises().is_empty() {
            return None;
        }
        let graph = Graph::new(&board, most);
        self.spent += 3 * graph.as_ref().map_or(most / 2, |graph| graph.nodes.len());
        let graph =
            graph.filter(|graph| P::FORMAT.most_moves.is_none_or(|most| graph.answer as u32 <= most))?;
        Some(Rc::new(Board { board, graph }))
    }

    /// A board one or two changes away, and not much larger.
    fn near(&mut self, board: &Board<P>) -> Option<Rc<Board<P>>> {
        let mut next = board.board.changed(&mut *self.dice)?;
        if self.dice.one_in(3) {
            next = next.changed(&mut *self.dice)?;
        }
        self.board(next, P::MOST_NODES.min(100 + board.graph.nodes.len() * 3 / 2))
    }

    fn defeats(&mut self, board: &Board<P>, (design, dial, order): Runner) -> bool {
        self.spent += board.graph.nodes.len();
        design.is_defeated(dial, order, &board.graph)
    }

    fn report(&self, what: &str, designs: &[&Design]) {
        let graphs = Vec::from_iter(self.chosen.iter().map(|(_, board)| &board.graph));
        let (defeated, all) = defeats(designs.iter().copied(), UNSEEN_ORDERS, &graphs);
        eprintln!("{what}: {defeated} of {all} runs under unseen orders go wrong");
    }

    fn fill_pool(&mut self) {
        for (seed, profile) in (0..).zip(P::SOURCES) {
            let generator = Generator::<P>::new(seed, Class::Contest, profile);
            let count = if *profile == "deep" { 100 } else { 800 };
            let cases = Vec::from_iter(
                generator.cases(&mut Search::new()).filter(|case| case.answer > Some(3)).take(count),
            );
            let boards = Vec::from_iter(cases.into_iter().filter_map(|case| self.board(case.board, 400)));
            self.pool.extend(boards);
        }
    }

    /// Adds a board of high `fragility`. No board can be aimed at an unknown hash function, but a fragile one
    /// gives a collision the most chances to change the answer.
    fn add_fragile(&mut self) {
        let mut starts = Vec::from_iter(
            P::hard_cases().into_iter().filter_map(|(_, board)| self.board(board, P::MOST_NODES)),
        );
        starts.retain(|board| board.graph.answer >= 20);
        let (mut best, end) = (self.dice.pick(&starts).clone(), self.spent + 4 * P::EFFORT);
        while self.spent < end {
            best = self
                .near(&best)
                .filter(|next| fragility(&next.graph) >= fragility(&best.graph))
                .unwrap_or(best);
        }
        eprintln!("fragility {} in {} positions", fragility(&best.graph), best.graph.nodes.len());
        self.chosen.push(("fragile".into(), best));
    }

    /// For each order, how many more boards must defeat the member before `times` boards do.
    fn shortfalls(&mut self, design: &Design, dial: i32, times: usize) -> Vec<usize> {
        let mut shortfalls = vec![times; HUNTED_ORDERS.len()];
        self.chosen.sort_by_key(|(_, board)| board.graph.nodes.len());
        for (_, board) in self.chosen.clone() {
            self.credit(&board, design, dial, &mut shortfalls);
        }
        shortfalls
    }

    fn credit(&mut self, board: &Board<P>, design: &Design, dial: i32, shortfalls: &mut [usize]) {
        // A large board is not worth trying under every order.
        let mut patience = if board.graph.nodes.len() > 400 { 2 } else { shortfalls.len() };
        for (order, short) in shortfalls.iter_mut().enumerate().filter(|(_, short)| **short > 0) {
            if self.defeats(board, (design, dial, order)) {
                (*short, patience) = (*short - 1, usize::MAX);
            } else if patience == 1 {
                return;
            }
            patience -= 1;
        }
    }

    /// Adds boards until each setting of the design is defeated often enough, or the walks keep failing.
    fn cover(&mut self, design: &'a Design) {
        let mut setting = design.dials.len() - 1;
        // For each setting, the boards from walks that aimed at a higher setting but reached only this one.
        let mut spares = vec![Vec::new(); design.dials.len()];
        loop {
            let dial = design.dials[setting];
            let (mut shortfalls, mut failures) = (self.shortfalls(design, dial, TIMES), 0);
            while failures < WALKS {
                let orders = Vec::from_iter(HUNTED_ORDERS.filter(|&order| shortfalls[order] > 0));
                if orders.is_empty() {
                    break;
                }
                // Under some orders a search may be right, so the orders under which it is known to fail are
                // tried first.
                let failing =
                    orders.iter().find(|&&order| shortfalls[order] < TIMES).filter(|_| failures == 0);
                let order = failing.copied().unwrap_or(*self.dice.pick(&orders));
                let found = spares[setting].pop().map(|board| (setting, board));
                match found.or_else(|| self.ascend(design, setting, order)) {
                    Some((reached, board)) if reached == setting => {
                        let runners = Vec::from_iter(orders.iter().map(|&order| (design, dial, order)));
                        let (board, before) = (self.polish(board, &runners), shortfalls.clone());
                        if self.chosen.iter().all(|(_, known)| known.board != board.board) {
                            self.credit(&board, design, dial, &mut shortfalls);
                        }
                        if shortfalls == before {
                            failures += 1;
                        } else {
                            self.stubborn.push((design, dial, order));
                            self.chosen.push((format!("{}/{dial}", design.name), board));
                        }
                    }
                    lower => {
                        lower.into_iter().for_each(|(reached, board)| spares[reached].push(board));
                        failures += 1;
                    }
                }
            }
            if failures == WALKS {
                eprintln!("{}/{dial} falls short by {shortfalls:?}", design.name);
            }
            // A setting that no walk reached is passed over.
            let is_reached = |&lower: &usize| {
                failures < WALKS || !spares[lower].is_empty() || shortfalls.iter().any(|&short| short < TIMES)
            };
            let Some(lower) = (0..setting).rev().find(is_reached) else { return };
            setting = lower;
        }
    }

    /// Walks towards a board that defeats the setting `top`. Returns the highest setting that it reached, and the
    /// board that defeats it.
    fn ascend(&mut self, design: &Design, top: usize, order: usize) -> Option<(usize, Rc<Board<P>>)> {
        let runner = |setting: usize| (design, design.dials[setting], order);
        let known = Vec::from_iter(self.chosen.iter().map(|(_, board)| board.clone()));
        let (mut end, mut reached, mut best) = (self.spent + P::EFFORT, 0, None::<Rc<Board<P>>>);
        // The first eighth of the effort samples the pool and the neighbours of the set's boards. The rest walks
        // from the best board found.
        let walks_from = self.spent + P::EFFORT / 8;
        while self.spent < end && reached <= top {
            let next = match &best {
                Some(best) if self.spent > walks_from => self.near(&best.clone()),
                _ if known.is_empty() || !self.dice.one_in(4) => Some(self.dice.pick(&self.pool).clone()),
                _ => {
                    // The lower of two random indexes favours the small boards, which are cheaper to try.
                    let index = self.dice.below(known.len()).min(self.dice.below(known.len()));
                    self.near(&known[index])
                }
            };
            let Some(next) = next else { continue };
            let is_walking = self.spent > walks_from;
            if is_walking && reached > 0 && !self.defeats(&next, runner(reached - 1)) {
                continue;
            }
            let before = reached;
            while reached <= top && self.defeats(&next, runner(reached)) {
                (reached, end) = (reached + 1, end.max(self.spent + P::EFFORT));
            }
            if reached > before {
                best = Some(self.shrink(next, runner(reached - 1)));
                continue;
            }
            let is_lean = |best: &Rc<Board<P>>| next.graph.nodes.len() <= best.graph.nodes.len().max(200);
            if is_walking && reached > 0 && (best.as_ref().is_some_and(is_lean) || self.dice.one_in(3)) {
                best = Some(next);
            }
        }
        best.map(|best| (reached - 1, best))
    }

    fn shrink(&mut self, mut best: Rc<Board<P>>, runner: Runner) -> Rc<Board<P>> {
        let end = self.spent + P::EFFORT / 4;
        while P::SHRINKS
            && let Some(smaller) = best.clone().board.smaller().find_map(|board| {
                (self.spent < end)
                    .then(|| self.board(board, P::MOST_NODES))?
                    .filter(|board| self.defeats(board, runner))
            })
        {
            best = smaller;
        }
        best
    }

    /// Changes a board so that it defeats more of the `runners`. Among equals it prefers a board that is small
    /// and also defeats other stubborn searches.
    fn polish(&mut self, mut best: Rc<Board<P>>, runners: &[Runner]) -> Rc<Board<P>> {
        let others =
            Vec::from_iter((0..self.stubborn.len().min(16)).map(|_| *self.dice.pick(&self.stubborn)));
        let (end, mut score) = (self.spent + P::EFFORT / 2, (1, i64::MIN));
        let mut next = Some(best.clone());
        for _ in 0..1500 {
            if let Some(next) = next
                && let Some(own) = self.count(&next, runners, score.0)
            {
                let more = self.count(&next, &others, 0).unwrap_or(0);
                let next_score =
                    (own, 40 * more as i64 - (next.graph.nodes.len() + next.graph.size.area()) as i64);
                if next_score >= score {
                    (best, score) = (next, next_score);
                }
            }
            if self.spent > end {
                break;
            }
            next = self.near(&best);
        }
        best
    }

    /// How many of the runners a board defeats, or `None` if that is fewer than `least`.
    fn count(&mut self, board: &Board<P>, runners: &[Runner], least: usize) -> Option<usize> {
        runners.iter().try_fold(runners.len(), |most, &runner| {
            Some(most - usize::from(!self.defeats(board, runner))).filter(|&most| most >= least)
        })
    }
}

/// Counts the pairs of a position that every shortest plan needs and a position that is stored before it. If a
/// solver's key confuses the two positions of any such pair, its answer is wrong.
fn fragility(graph: &Graph) -> usize {
    let (nodes, answer) = (&graph.nodes, graph.answer as usize);
    let depths = Vec::from_iter(graph.depths.iter().map(|&depth| depth as usize));
    let (mut is_on_a_plan, mut levels) = (vec![false; nodes.len()], vec![Vec::new(); answer + 1]);
    for (index, node) in nodes.iter().enumerate().rev().filter(|&(index, _)| depths[index] <= answer) {
        is_on_a_plan[index] = node.is_won
            || node.moves.iter().any(|edge| is_on_a_plan[edge.to] && depths[edge.to] > depths[index]);
        levels[depths[index]].extend(is_on_a_plan[index].then_some(index));
    }
    levels[..answer].iter().filter(|level| level.len() == 1).map(|level| level[0]).sum()
}
