//! Lists plausible but wrong search algorithms for Get the Nut, such as A* with an estimate that is too high, or
//! a visited set whose key confuses two positions. The built-in test boards are chosen to make each of them give
//! a wrong answer.

mod prunings;

use super::graph::{FAR, Graph, Node, Spot};
use super::{At, Closing, Design, Family, Frontier, NO_DIAL, OfPosition, Step};
use super::{common_designs, in_base, joined, mixed, moves};
use gridjudge::nut::Forest;
use prunings::{MANY, PRUNINGS, SEQUELS, TOLLS};

const WIDTHS: &[i32] = &[2, 4, 8, 12, 16, 24, 32, 48, 64, 80, 100, 128, 160, 200];

/// Estimates of the moves that remain, each of which is too high for some position.
const TOO_HIGH: &[OfPosition<f64>] = &[
    ("share-of-distance", &[1, 2, 3, 4, 5], |at| at.cells_to_go() / f64::from(at.dial)),
    ("share-of-distance-rounded-up", &[1, 2, 3, 4, 5], |at| (at.manhattan() / f64::from(at.dial)).ceil()),
    ("share-of-distance-rounded-down", &[1, 2, 3, 4], |at| (at.cells_to_go() / f64::from(at.dial)).floor()),
    ("share-of-walk", &[1, 2, 3, 4, 5], |at| (at.walk() / f64::from(at.dial)).ceil()),
    ("longer-gap", &[1, 2, 3], |at| f64::from(at.gap().0.abs().max(at.gap().1.abs()) / at.dial)),
    ("distance-alone", NO_DIAL, |at| at.manhattan() * 1000.0),
    ("a-roll-for-each-axis", NO_DIAL, |at| at.axes()),
    ("one-more-than-the-axes", NO_DIAL, |at| at.axes() + at.axes().min(1.0)),
    ("weighted-axes", &[1, 2], |at| at.axes() * at.weight()),
    ("weighted-lines", &[1, 2, 3, 4, 5], |at| at.lines() * at.weight()),
    ("squirrel-alone", NO_DIAL, |at| at.rolls_or(100)),
    ("squirrel-alone-or-nothing", NO_DIAL, |at| at.rolls_or(0)),
    ("squirrel-alone-or-two", NO_DIAL, |at| at.rolls_or(2)),
    ("squirrel-alone-at-most", &[-5, -4, -3], |at| at.rolls_or(100).min(f64::from(-at.dial))),
    ("a-roll-for-each-mouse", &[1, 2], |at| {
        at.lines() + at.cells_of("M").count() as f64 / f64::from(at.dial)
    }),
    ("mice-alone", NO_DIAL, |at| at.cells_of("M").count() as f64),
    ("a-roll-for-each-in-line", NO_DIAL, |at| {
        at.lines() + at.count("MP", |spot| is_in_line(spot, at.node.hero, 0))
    }),
    ("a-roll-for-each-in-the-box", NO_DIAL, |at| {
        let (hero, goal) = (at.node.hero, at.graph.goal);
        at.lines() + at.count("MP", |spot| hero.distance(spot) + spot.distance(goal) == hero.distance(goal))
    }),
    ("a-roll-for-each-pig-near-the-nut", &[-4, -3, -2], |at| {
        at.lines() + at.count("P", |spot| spot.distance(at.graph.goal) <= -at.dial)
    }),
    ("a-roll-for-each-pig-near-the-squirrel", &[-3, -2], |at| {
        at.lines() + at.count("P", |spot| spot.distance(at.node.hero) <= -at.dial)
    }),
    ("two-if-he-cannot-win-at-once", NO_DIAL, |at| {
        let wins = at.node.is_won || at.node.moves.iter().any(|edge| at.graph.nodes[edge.to].is_won);
        at.lines() + if wins { 0.0 } else { 2.0 }
    }),
];

/// Estimates that are never too high, for searches that are wrong in another way.
const SOUND: &[OfPosition<f64>] = &[
    ("lines", NO_DIAL, |at| at.lines()),
    ("one-or-two", NO_DIAL, |at| {
        if is_in_line(at.node.hero, at.graph.goal, 1) { at.axes().min(1.0) } else { 2.0 }
    }),
    ("seventh-of-distance", NO_DIAL, |at| (at.cells_to_go() / 7.0).ceil()),
];

const KEYS: &[OfPosition<i64>] = &[
    ("key-without-mice", NO_DIAL, |at| at.key(at.cells_of("P"))),
    ("key-without-pigs", NO_DIAL, |at| at.key(at.cells_of("M"))),
    ("key-counts-mice", NO_DIAL, |at| at.key(at.cells_of("P").chain([at.node.others.len() as i32]))),
    ("key-without-kinds", NO_DIAL, |at| at.key(at.cells_of("MP"))),
    ("key-of-taken-cells", NO_DIAL, |at| at.cells().map(|cell| 1 << cell).sum()),
    ("key-takes-squirrel-for-mouse", NO_DIAL, |at| {
        mixed([bits(at.cells_of("M").chain([cell(at.node.hero)])), bits(at.cells_of("P"))])
    }),
    ("key-of-first-few", &[1, 2, 3], |at| at.key(at.cells().skip(1).take(at.dial as usize))),
    ("key-of-last-few", &[1, 2, 3], |at| at.key(at.cells().skip(1).rev().take(at.dial as usize))),
    ("key-of-near-animals", &[1, 2, 3, 4, 5, 6, 7, 8], |at| {
        at.key(
            at.node
                .others
                .iter()
                .filter(|(_, spot)| spot.distance(at.node.hero) <= at.dial)
                .map(|&(letter, spot)| cell(spot) + 64 * letter as i32),
        )
    }),
    ("key-of-sum", NO_DIAL, |at| at.key([at.cells_of("MP").sum()])),
    ("key-of-sums", NO_DIAL, |at| at.key(["M", "P"].map(|kind| at.cells_of(kind).sum()))),
    ("key-of-squares", NO_DIAL, |at| {
        at.key(["M", "P"].map(|kind| at.cells_of(kind).map(|cell| cell * cell).sum()))
    }),
    ("key-of-products", NO_DIAL, |at| {
        at.key(["M", "P"].map(|kind| at.cells_of(kind).map(|cell| cell + 1).product()))
    }),
    ("key-of-xors", NO_DIAL, |at| {
        at.key(["M", "P"].map(|kind| at.cells_of(kind).fold(0, |all, cell| all ^ cell)))
    }),
    ("key-of-rows-and-columns", NO_DIAL, |at| {
        at.key(
            ["M", "P"]
                .map(|kind| at.cells_of(kind).fold(0, |all, cell| all | 256 << (cell / 8) | 1 << (cell % 8))),
        )
    }),
    ("key-of-polynomial", &[8, 10, 13, 16, 31, 32, 33, 37, 40], |at| in_base(at.dial, at.cells())),
    ("key-of-polynomial-backwards", &[8, 10, 13, 16, 31, 32, 33, 37, 40], |at| {
        in_base(at.dial, at.cells().rev())
    }),
    ("key-of-overlapping-fields", &[4, 5], |at| {
        at.cells().fold(0, |key, cell| key << at.dial | i64::from(cell))
    }),
    ("key-of-overlapping-fields-backwards", &[4, 5], |at| {
        at.cells().rev().fold(0, |key, cell| key << at.dial | i64::from(cell))
    }),
    ("key-of-overlapping-xors", &[3, 4, 5], |at| {
        at.cells().fold(0, |key, cell| key << at.dial ^ i64::from(cell))
    }),
    ("key-of-low-bits", &[16, 32], |at| in_base(64, at.cells().map(|cell| cell % at.dial))),
    ("key-with-narrow-rows", &[5, 6, 7], |at| {
        in_base(64, at.cells().map(|cell| cell / 8 * at.dial + cell % 8))
    }),
    ("key-of-joined-digits", NO_DIAL, |at| joined(at.cells())),
    ("key-of-joined-digits-in-reading-order", NO_DIAL, |at| {
        let kinds = at.node.others.iter().map(|&(letter, _)| letter as i64);
        mixed(kinds.chain([joined([cell(at.node.hero)].into_iter().chain(at.cells_of("MP")))]))
    }),
    ("key-in-few-bits", &[16, 24], |at| in_base(64, at.cells()) % (1 << at.dial)),
    ("key-of-narrow-masks", &[32, 40, 47], |at| {
        mixed([
            cell(at.node.hero).into(),
            bits(at.cells_of("M")) % (1 << at.dial),
            bits(at.cells_of("P")) % (1 << at.dial),
        ])
    }),
    ("key-of-folded-masks", NO_DIAL, |at| {
        mixed([
            cell(at.node.hero).into(),
            bits(at.cells_of("M").map(|cell| cell % 32)),
            bits(at.cells_of("P").map(|cell| cell % 32)),
        ])
    }),
    ("key-of-weighted-masks", &[2, 3, 4], |at| {
        mixed([
            cell(at.node.hero).into(),
            bits(at.cells_of("M")) + bits(at.cells_of("P")) * i64::from(at.dial),
        ])
    }),
    ("key-puts-the-eaten-in-the-first-cell", NO_DIAL, |at| {
        at.key(at.cells_of("M").filter(|&cell| cell != 0).chain(at.cells_of("P")))
    }),
    ("key-puts-the-eaten-in-the-last-cell", NO_DIAL, |at| {
        at.key(at.cells_of("M").filter(|&cell| cell != 47).chain(at.cells_of("P")))
    }),
    ("key-of-mirror-images", &[7, 40, 47], |at| {
        let image = |flip: fn(i32, i32) -> i32| {
            mixed(
                ["M", "P"]
                    .map(|kind| bits(at.cells_of(kind).map(|cell| flip(cell, at.dial))))
                    .into_iter()
                    .chain([flip(cell(at.node.hero), at.dial).into()]),
            )
        };
        image(|cell, _| cell)
            .min(image(|cell, corner| (cell / 8 - corner / 8).abs() * 8 + (cell % 8 - corner % 8).abs()))
    }),
];

impl Family for Forest {
    const NODES: fn(&Forest, &Graph, usize) -> Option<Vec<Node>> = moves::of_forest;

    fn designs() -> Vec<Design> {
        let mut designs = common_designs();
        designs.extend(
            PRUNINGS.iter().map(|&(name, dials, allows)| Design { allows, ..Design::plain(name, dials) }),
        );
        for &(name, dials, allows) in SEQUELS {
            let memory = Some::<fn(&Step) -> i64>(|step| {
                mixed([cell(step.edge.from), cell(step.edge.end)].map(i64::from))
            });
            let remembering =
                Design { allows, memory, ..Design::plain(&format!("{name}/last-roll-in-key"), dials) };
            designs.extend([remembering, Design { allows, ..Design::plain(name, dials) }]);
        }
        let memory =
            Some::<fn(&Step) -> i64>(|step| step.way().fold(0, |cells, edge| cells ^ edge.eaten as i64));
        let key = |at: &At| at.key(at.cells_of("P")) ^ bits(at.cells_of("M"));
        designs.push(Design { key, memory, ..Design::plain("key-keeps-the-eaten", NO_DIAL) });
        let beam =
            |name, estimate| Design { frontier: Frontier::Beam, estimate, ..Design::plain(name, WIDTHS) };
        designs.extend([
            beam("full-level", |_| 0.0),
            beam("beam", |at| at.manhattan()),
            beam("beam-by-walk", |at| at.walk()),
        ]);
        let by_squirrel =
            |name, dials, closing| Design { key: |at| at.key([]), closing, ..Design::plain(name, dials) };
        designs.extend([
            by_squirrel("soon-after-his-first-visit", MANY, Closing::Slack),
            by_squirrel("few-visits-to-his-cell", WIDTHS, Closing::Visits),
        ]);
        designs.extend(KEYS.iter().map(|&(name, dials, key)| Design { key, ..Design::plain(name, dials) }));
        for &(name, dials, toll) in TOLLS {
            designs.push(Design { toll, closing: Closing::Popped, ..Design::cheapest(name, dials) });
            designs.push(Design {
                toll,
                frontier: Frontier::Deque,
                ..Design::plain(&format!("{name}/deque"), &[1])
            });
        }
        for &(name, dials, estimate) in SOUND {
            let right = Design { estimate, ..Design::cheapest(name, dials) };
            designs.extend([right.closing(Closing::Pushed), right.closing(Closing::InPlace)]);
        }
        for &(name, dials, estimate) in TOO_HIGH {
            let design = Design { estimate, ..Design::cheapest(name, dials) };
            designs.extend([
                design.closing(Closing::Popped).on_sight(),
                design.closing(Closing::Pushed),
                design,
            ]);
        }
        designs
    }
}

fn cell(spot: Spot) -> i32 {
    spot.row * 8 + spot.col
}

fn bits(cells: impl Iterator<Item = i32>) -> i64 {
    cells.fold(0, |bits, cell| bits | 1 << cell)
}

/// Whether the rows or the columns differ by no more than `margin`.
fn is_in_line(one: Spot, other: Spot, margin: i32) -> bool {
    (one.row - other.row).abs().min((one.col - other.col).abs()) <= margin
}

impl At<'_> {
    fn cells_of(&self, letters: &'static str) -> impl DoubleEndedIterator<Item = i32> {
        self.node.others.iter().filter(move |other| letters.contains(other.0)).map(|other| cell(other.1))
    }

    /// The squirrel's cell, the mice's and the pigs'.
    fn cells(&self) -> std::vec::IntoIter<i32> {
        Vec::from_iter([cell(self.node.hero)].into_iter().chain(self.cells_of("M")).chain(self.cells_of("P")))
            .into_iter()
    }

    /// A hash of the squirrel's cell and the numbers in `rest`.
    fn key(&self, rest: impl IntoIterator<Item = i32>) -> i64 {
        mixed([cell(self.node.hero)].into_iter().chain(rest).map(i64::from))
    }

    fn count(&self, letters: &str, counts: impl Fn(Spot) -> bool) -> f64 {
        let counted =
            self.node.others.iter().filter(|&&(letter, spot)| letters.contains(letter) && counts(spot));
        if self.node.is_won { 0.0 } else { counted.count() as f64 }
    }

    fn cells_to_go(&self) -> f64 {
        (self.manhattan() - 1.0).max(0.0)
    }

    fn axes(&self) -> f64 {
        f64::from(self.gap().0.signum().abs() + self.gap().1.signum().abs())
    }

    fn lines(&self) -> f64 {
        self.graph.lines(self.node.hero).into()
    }

    fn rolls_or(&self, hopeless: i32) -> f64 {
        Some(self.graph.rolls(self.node.hero)).filter(|&rolls| rolls < FAR).unwrap_or(hopeless).into()
    }
}
