//! Lists plausible but wrong search algorithms for I, Robot, such as A* with an estimate that is too high, or a visited
//! set that forgets part of the heading. The built-in test boards are chosen to make each of them give a wrong answer.

use super::graph::{Graph, Node, Spot};
use super::{At, Closing, Design, Family, Frontier, Meeting, NO_DIAL, OfMove, OfPosition, Turns};
use super::{common_designs, in_base, joined, moves};
use gridjudge::robot::Maze;

/// Dial settings for a weight of `1 + 1 / dial`, which falls from 2 to 1.01.
const WEIGHTS: &[i32] = &[1, 2, 3, 4, 5, 7, 10, 14, 20, 27, 35, 50, 65, 80, 100];
const COUNTS: &[i32] = &[0, 1, 2, 3, 4, 6, 8, 10, 13, 16, 20, 25, 30, 40, 50];
const WIDTHS: &[i32] = &[2, 4, 8, 12, 16, 24, 32, 48, 64, 80, 100, 128];
const BASES: &[i32] = &[4, 8, 10, 16, 31, 32, 50, 64];

/// Estimates of the instructions that remain, each of which is too high for some position.
const TOO_HIGH: &[OfPosition<f64>] = &[
    ("weighted-distance", WEIGHTS, |at| at.manhattan() * at.weight()),
    ("weighted-distance-and-turns", WEIGHTS, |at| (at.manhattan() + at.turns()) * at.weight()),
    ("weighted-walk", WEIGHTS, |at| at.walk() * at.weight()),
    ("weighted-distance-rounded-down", &[1, 2, 3, 4, 5, 7, 10, 14, 20], |at| {
        (at.manhattan() * at.weight()).floor()
    }),
    ("weighted-straight-line", &[1, 2, 3, 4, 5, 7, 10], |at| {
        f64::from(at.gap().0).hypot(at.gap().1.into()) * at.weight()
    }),
    ("squared-distance", NO_DIAL, |at| f64::from(at.gap().0.pow(2) + at.gap().1.pow(2))),
    ("distance-alone", NO_DIAL, |at| at.manhattan() * 1000.0),
    ("turns-twice", NO_DIAL, |at| at.manhattan() + 2.0 * at.turns()),
    ("turns-to-each-axis", NO_DIAL, |at| {
        at.manhattan() + at.needed().map(|way| at.turns_to(way)).sum::<f64>()
    }),
    ("bend-and-first-axis", NO_DIAL, |at| {
        at.manhattan() + at.bend() + at.needed().next().map_or(0.0, |way| at.turns_to(way))
    }),
    ("bend-and-second-axis", NO_DIAL, |at| {
        at.manhattan() + at.bend() + at.needed().last().map_or(0.0, |way| at.turns_to(way))
    }),
    ("bend-and-longer-axis", NO_DIAL, |at| at.manhattan() + at.bend() + at.turns_to_longer_axis()),
    ("longer-axis", NO_DIAL, |at| at.manhattan() + at.turns_to_longer_axis()),
    ("bend-twice", NO_DIAL, |at| at.manhattan() + at.bend() + at.turns()),
    ("two-for-a-bend", NO_DIAL, |at| at.manhattan() + 2.0 * at.bend()),
    ("a-turn-for-each-axis", NO_DIAL, |at| at.manhattan() + at.needed().count() as f64),
    ("two-for-any-turn", NO_DIAL, |at| at.manhattan() + 2.0 * at.turns().min(1.0)),
    ("one-more-for-any-turn", NO_DIAL, |at| at.manhattan() + at.turns() + at.turns().min(1.0)),
    ("one-more-everywhere", NO_DIAL, |at| at.manhattan() + at.turns() + at.manhattan().min(1.0)),
    ("two-more-everywhere", NO_DIAL, |at| at.manhattan() + 2.0 * at.manhattan().min(1.0)),
    ("staircase", &[1, 2, 3, 4], |at| {
        at.manhattan() + f64::from(at.gap().0.abs().min(at.gap().1.abs()) / at.dial)
    }),
    ("wall-ahead", NO_DIAL, |at| at.manhattan() + at.turns() + at.wall_ahead()),
    ("two-for-a-wall-ahead", NO_DIAL, |at| at.manhattan() + 2.0 * at.wall_ahead()),
    ("walls-in-the-way", NO_DIAL, |at| at.manhattan() + at.walls_in_the_way()),
    ("two-for-any-wall-in-the-way", NO_DIAL, |at| at.manhattan() + 2.0 * at.walls_in_the_way().min(1.0)),
    ("walk-and-turns-to-each-axis", NO_DIAL, |at| {
        at.walk() + at.needed().map(|way| at.turns_to(way)).sum::<f64>()
    }),
    ("walk-and-turns-twice", NO_DIAL, |at| at.walk() + at.bend() + at.turns()),
    ("target-transposed", NO_DIAL, |at| {
        at.node.hero.distance(Spot { row: at.graph.goal.col, col: at.graph.goal.row }).into()
    }),
    ("target-counted-from-one", NO_DIAL, |at| at.node.hero.distance(at.graph.goal.step(1).step(2)).into()),
    ("prefers-the-straight-line", &[1, 3, 10, 20, 50, 100, 200, 500, 1000], |at| {
        at.manhattan() + at.off_the_line() / f64::from(at.dial)
    }),
];

/// Estimates that are never too high, for searches that are wrong in another way.
const SOUND: &[OfPosition<f64>] = &[
    ("distance", NO_DIAL, |at| at.manhattan()),
    ("distance-and-bend", NO_DIAL, |at| at.manhattan() + at.bend()),
    ("distance-and-turns", NO_DIAL, |at| at.manhattan() + at.turns()),
    ("longer-gap", NO_DIAL, |at| at.gap().0.abs().max(at.gap().1.abs()).into()),
    ("walk", NO_DIAL, |at| at.walk()),
];

const KEYS: &[OfPosition<i64>] = &[
    ("key-of-axis", NO_DIAL, |at| at.cell() * 2 + i64::from(at.node.heading % 2)),
    ("key-of-half-the-heading", NO_DIAL, |at| at.cell() * 2 + i64::from(at.node.heading / 2)),
    ("key-with-three-headings", NO_DIAL, |at| at.cell() * 3 + i64::from(at.node.heading)),
    ("key-adds-heading", NO_DIAL, |at| at.cell() + i64::from(at.node.heading)),
    ("key-by-rows", NO_DIAL, |at| at.key_with_width(at.graph.size.rows as i32)),
    ("key-one-column-short", NO_DIAL, |at| at.key_with_width(at.graph.size.cols as i32 - 1)),
    ("key-with-narrow-rows", BASES, |at| at.key_with_width(at.dial)),
    ("key-of-polynomial", BASES, |at| in_base(at.dial, at.numbers())),
    ("key-of-low-bits", &[4, 8, 16, 32, 64], |at| in_base(128, at.numbers().map(|number| number % at.dial))),
    ("key-in-few-bits", &[64, 128, 256, 512, 1024, 2048, 4096], |at| {
        at.key_with_width(at.graph.size.cols as i32) % i64::from(at.dial)
    }),
    ("key-of-joined-digits", NO_DIAL, |at| joined(at.numbers())),
    ("key-of-joined-digits-from-one", NO_DIAL, |at| joined(at.numbers().map(|number| number + 1))),
    ("key-of-xor", NO_DIAL, |at| i64::from((at.node.hero.row ^ at.node.hero.col) * 4 + at.node.heading)),
    ("key-of-sorted-pair", NO_DIAL, |at| {
        let [row, col, heading] = at.numbers();
        in_base(128, [row.min(col), row.max(col), heading])
    }),
];

/// Unsound rules for skipping moves. They treat a GO with the turns before it as one move.
const PRUNINGS: &[OfMove<bool>] = &[
    ("short-detours", COUNTS, |step| step.detour() <= step.dial),
    ("few-retreats", COUNTS, |step| step.has_few(|edge| step.retreat(edge) > 0)),
    ("few-retreats-in-a-row", COUNTS, |step| step.has_few_in_a_row(|edge| step.retreat(edge) > 0)),
    ("few-bends", COUNTS, |step| step.has_few(|edge| edge.cost > 1)),
    ("near-the-box", COUNTS, |step| {
        let (start, goal, at) = (step.to.graph.nodes[0].hero, step.to.graph.goal, step.edge.end);
        let outside = |one: i32, other: i32, at: i32| (one.min(other) - at).max(at - one.max(other));
        outside(start.row, goal.row, at.row).max(outside(start.col, goal.col, at.col)) <= step.dial
    }),
    ("near-a-shortest-walk", &[0, 2, 4, 6, 8, 10, 12, 16, 20], |step| {
        let graph = step.to.graph;
        step.way().count() as i32 + graph.walk(step.edge.end) <= graph.walk(graph.nodes[0].hero) + step.dial
    }),
    ("turns-only-at-walls-or-in-line", NO_DIAL, |step| {
        let (at, graph) = (step.from.hero, step.to.graph);
        let is_in_line = at.row == graph.goal.row || at.col == graph.goal.col;
        step.edge.cost == 1
            || step.previous().is_none()
            || is_in_line
            || !graph.is_open(at.step(step.from.heading))
    }),
    ("turns-only-past-corners", NO_DIAL, |step| {
        let (at, graph, heading) = (step.from.hero, step.to.graph, step.from.heading);
        let is_past_corner = !graph.is_open(step.edge.end.step(heading + 2));
        let is_in_line = at.row == graph.goal.row || at.col == graph.goal.col;
        step.edge.cost == 1
            || step.previous().is_none()
            || is_in_line
            || is_past_corner
            || !graph.is_open(at.step(heading))
    }),
    ("goes-on-while-it-nears", NO_DIAL, |step| {
        let (ahead, graph) = (step.from.hero.step(step.from.heading), step.to.graph);
        step.edge.cost == 1 || !graph.is_open(ahead) || graph.walk(ahead) > graph.walk(step.from.hero)
    }),
    ("turns-round-only-in-a-dead-end", NO_DIAL, |step| {
        step.edge.cost < 3 || step.to.graph.exits(step.from.hero) == 1
    }),
    ("cost-within-the-area", NO_DIAL, |step| step.cost as usize <= step.to.graph.size.area()),
];

impl Family for Maze {
    const NODES: fn(&Maze, &Graph, usize) -> Option<Vec<Node>> = moves::of_maze;

    fn designs() -> Vec<Design> {
        let mut designs = common_designs();
        for &(name, dials, key) in KEYS {
            designs.extend([
                Design { key, ..Design::plain(name, dials) },
                Design { key, ..Design::cheapest(name, dials).in_strides() },
            ]);
        }
        designs.extend(in_strides_only());
        for &(name, dials, allows) in PRUNINGS {
            designs.push(Design { allows, ..Design::cheapest(name, dials).in_strides() });
        }
        for &(name, dials, estimate) in SOUND {
            let right = Design { estimate, ..Design::cheapest(name, dials) };
            let strides = right.in_strides();
            designs.extend([
                right.closing(Closing::Pushed),
                strides.closing(Closing::Pushed),
                strides.on_sight(),
            ]);
            designs.push(right.closing(Closing::InPlace));
            designs.push(Design { name: format!("{name}/key-of-cell"), key: |at| at.cell(), ..strides });
        }
        for &(name, dials, estimate) in TOO_HIGH {
            let single = Design { estimate, ..Design::cheapest(name, dials) };
            designs.extend([single.in_strides(), single.closing(Closing::Popped), single.on_sight(), single]);
        }
        // These estimates look up the turns that are needed in a table, and each variant has a different entry wrong.
        for variant in 0..36 {
            let estimate = |at: &At| {
                let entry = (at.gap().0.signum() * 3 + at.gap().1.signum() + 4) * 4 + at.node.heading;
                at.manhattan() + at.turns() + if entry == at.variant { 3.0 - f64::from(at.dial) } else { 0.0 }
            };
            let design =
                Design { estimate, variant, ..Design::cheapest(&format!("table-entry-{variant}"), &[1, 2]) };
            designs.push(design.closing(Closing::Popped));
        }
        let beam = |name| Design { frontier: Frontier::Beam, ..Design::plain(name, WIDTHS) };
        designs.extend([beam("full-level"), Design { estimate: |at| at.manhattan(), ..beam("beam") }]);
        for turns in [Turns::Alternate, Turns::Smaller, Turns::Nearer] {
            for meeting in [Meeting::PushedByBoth, Meeting::PoppedAndPushed, Meeting::PoppedByBoth] {
                let plain = Design::plain(&format!("two-sided/{turns:?}/{meeting:?}"), NO_DIAL);
                let single = Design { frontier: Frontier::TwoSided(turns, meeting), ..plain };
                designs.extend([single.in_strides(), single]);
            }
        }
        designs
    }
}

/// The searches that would be right if all moves cost the same, or if a cell's heading did not matter.
fn in_strides_only() -> Vec<Design> {
    let right = |name, dials| Design::cheapest(name, dials).in_strides();
    let queue = Design { frontier: Frontier::Queue, ..right("queue-for-heap", NO_DIAL) };
    let deque = Design {
        frontier: Frontier::Deque,
        toll: |step| f64::from(step.edge.cost - 1),
        ..right("deque-for-heap", NO_DIAL)
    };
    let by_cell = |name, dials, closing| Design { key: |at| at.cell(), closing, ..right(name, dials) };
    let tolled =
        |name, toll| Design { toll, closing: Closing::Popped, ..right(name, &[1, 2, 3, 4, 5, 7, 10]) };
    let mut designs = vec![
        right("least-cost", NO_DIAL).on_sight(),
        right("least-cost", NO_DIAL).closing(Closing::Pushed),
        by_cell("best-cost-of-cell", &[0, 1], Closing::Slack),
        by_cell("cell-closed-when-popped", NO_DIAL, Closing::Popped),
        by_cell("few-visits-to-a-cell", &[1, 2], Closing::Visits),
        Design {
            frontier: Frontier::Queue,
            ..by_cell("queue-and-best-cost-of-cell", &[0, 1], Closing::Slack)
        },
        tolled("turns-weigh-more", |step| f64::from(step.edge.cost - 1) * 2.0 / f64::from(step.dial)),
        tolled("steps-weigh-more", |step| 2.0 / f64::from(step.dial)),
        Design {
            toll: |step| -f64::from(step.edge.cost == 3),
            closing: Closing::Popped,
            ..right("turning-round-weighs-less", NO_DIAL)
        },
    ];
    for design in [queue, deque] {
        designs.extend([
            design.closing(Closing::Pushed),
            design.closing(Closing::Popped),
            design.on_sight(),
            design,
        ]);
    }
    designs
}

impl Design {
    fn in_strides(&self) -> Design {
        Design { name: format!("{}/strides", self.name), strides: true, ..self.clone() }
    }
}

impl At<'_> {
    fn numbers(&self) -> [i32; 3] {
        [self.node.hero.row, self.node.hero.col, self.node.heading]
    }

    fn cell(&self) -> i64 {
        self.key_with_width(self.graph.size.cols as i32) / 4
    }

    fn key_with_width(&self, width: i32) -> i64 {
        i64::from((self.node.hero.row * width + self.node.hero.col) * 4 + self.node.heading)
    }

    /// The headings that lead towards the target, with north or south first.
    fn needed(&self) -> impl Iterator<Item = i32> {
        let (down, right) = self.gap();
        [(down < 0, 0), (down > 0, 2), (right > 0, 1), (right < 0, 3)]
            .into_iter()
            .filter_map(|(is_needed, way)| is_needed.then_some(way))
    }

    fn turns_to(&self, way: i32) -> f64 {
        [0.0, 1.0, 2.0, 1.0][(way + 4 - self.node.heading) as usize % 4]
    }

    fn turns_to_longer_axis(&self) -> f64 {
        let way = if self.gap().0.abs() >= self.gap().1.abs() {
            self.needed().next()
        } else {
            self.needed().last()
        };
        way.map_or(0.0, |way| self.turns_to(way))
    }

    fn bend(&self) -> f64 {
        f64::from(self.needed().count() == 2)
    }

    /// The fewest turns to the target in a maze with no walls.
    fn turns(&self) -> f64 {
        self.bend() + self.needed().map(|way| self.turns_to(way)).reduce(f64::min).unwrap_or(0.0)
    }

    fn wall_ahead(&self) -> f64 {
        f64::from(!self.node.is_won && !self.graph.is_open(self.node.hero.step(self.node.heading)))
    }

    /// The number of walls on the route that goes straight to the target's row, and then along it.
    fn walls_in_the_way(&self) -> f64 {
        let (from, to) = (self.node.hero, self.graph.goal);
        let upright = (from.row.min(to.row)..=from.row.max(to.row)).map(|row| Spot { row, ..from });
        let level = (from.col.min(to.col)..=from.col.max(to.col)).map(|col| Spot { col, ..to });
        upright.chain(level).filter(|&spot| !self.graph.is_open(spot)).count() as f64
    }

    /// How far the robot is off the straight line from the start to the target, as a cross product.
    fn off_the_line(&self) -> f64 {
        let (start, goal) = (self.graph.nodes[0].hero, self.graph.goal);
        (self.gap().0 * (goal.col - start.col) - self.gap().1 * (goal.row - start.row)).abs().into()
    }
}
