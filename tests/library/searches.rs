//! Tests that the fixed cases catch solvers that play the rules rightly but search wrongly, for example by A*
//! with an estimate that is too high. It runs a family of such searches on the built-in near ties, the boards
//! that were chosen to defeat them.

#[path = "../tools/family/mod.rs"]
mod family;

use crate::fixed::suite;
use family::graph::Graph;
use family::{Design, Family, HUNTED_ORDERS, UNSEEN_ORDERS, defeats};
use gridjudge::judge::{Judge, Verdict};
use gridjudge::properties::inside::{Case, Class, Generator, TIES, labelled};
use gridjudge::{Search, nut::Forest, parse, robot::Maze};
use std::collections::HashSet;
use std::sync::Mutex;
use std::time::Duration;

crate::for_both!(
    a_right_search_is_right_on_every_tie,
    each_tie_defeats_the_search_that_it_was_found_for,
    every_tie_is_a_fixed_case_and_the_small_ones_come_early,
);

fn graph<P: Family>(board: &P) -> Graph {
    Graph::new(board, usize::MAX).expect("a tie has a solution")
}

/// If a right search failed here, a wrong search's defeat could be the fault of the family's own copy of the rules.
fn a_right_search_is_right_on_every_tie<P: Family>() {
    for (order, case) in HUNTED_ORDERS.chain(UNSEEN_ORDERS).cycle().zip(&suite::<P>().ties) {
        let graph = graph(&case.board);
        assert_eq!(Some(graph.answer as u32), case.answer, "{:?}", case.board);
        for right in [Design::plain("queue", &[]), Design::cheapest("heap", &[])] {
            assert!(!right.is_defeated(0, order, &graph), "{} {order}{:?}", right.name, case.board);
        }
    }
}

fn each_tie_defeats_the_search_that_it_was_found_for<P: Family>() {
    let designs = P::designs();
    for (label, board) in labelled::<P>(P::TEXTS.ties).filter(|(label, _)| *label != "fragile") {
        let (name, dial) = label.rsplit_once('/').unwrap();
        let (design, graph) = (designs.iter().find(|it| it.name == name).expect(label), graph(&board));
        let is_defeated = |order| design.is_defeated(dial.parse().unwrap(), order, &graph);
        assert!(HUNTED_ORDERS.into_iter().any(is_defeated), "{label}{board:?}");
    }
}

/// The fixed input files are also the test data that `export` writes.
fn every_tie_is_a_fixed_case_and_the_small_ones_come_early<P: Family>() {
    let sent = Vec::from_iter(suite::<P>().quick.iter().flat_map(|file| file.cases.clone()));
    let place = |board: P| sent.iter().position(|case| case.board == board).expect("a tie is sent");
    let mut places = Vec::from_iter(labelled(P::TEXTS.ties).map(|(_, board)| place(board)));
    places.sort();
    let cost = |cases: &[Case<P>]| cases.iter().map(|case| case.positions).sum::<usize>();
    let (early, all) = (cost(&sent[..places[places.len() / 2]]), cost(&sent));
    assert!(places.len() > 100 && 5 * early < all, "half of the ties come after {early} of {all} positions");
}

/// The number of runs that the ties defeat, and the number of all runs. Some undefeated runs are of searches that
/// are in fact right.
fn runs_under_unseen_orders<P: Family>() -> (usize, usize) {
    let graphs = Vec::from_iter(suite::<P>().ties.iter().map(|case| graph(&case.board)));
    defeats(&P::designs(), UNSEEN_ORDERS, &Vec::from_iter(&graphs))
}

#[test]
#[ignore = "slow"]
fn the_ties_defeat_as_much_of_the_family_as_the_manual_says() {
    let [(forests, of_forests), (mazes, of_mazes)] =
        [runs_under_unseen_orders::<Forest>(), runs_under_unseen_orders::<Maze>()];
    let row = format!("| {forests} of {of_forests} | {mazes} of {of_mazes} |");
    let manual = include_str!("../../spec/hunting.md").replace(',', "");
    assert!(manual.contains(&row), "spec/hunting.md needs {row}");
}

/// This search is right on most mazes, and on all the fixed cases that aim at rules.
#[test]
fn an_estimate_that_is_a_little_too_high_fails_a_fixed_case_under_every_unseen_order() {
    let design = Maze::designs().into_iter().find(|it| it.name == "weighted-distance").unwrap();
    let fixed = suite::<Maze>();
    let [for_rules, ties] = [&fixed.probes, &fixed.ties]
        .map(|cases| Vec::from_iter(cases.iter().filter_map(|case| Graph::new(&case.board, 5000))));
    for order in UNSEEN_ORDERS {
        let is_defeated = |graph| design.is_defeated(20, order, graph);
        assert_eq!((for_rules.iter().any(is_defeated), ties.iter().any(is_defeated)), (false, true));
    }
}

/// Whether a right solver is sent the first of the seed's variations on the ties.
fn is_sent_variations(judge: Judge<Maze>) -> bool {
    let sent = Mutex::new(HashSet::new());
    let report = judge.seed(5).jobs(1).run(|input| {
        let mazes = parse::<Maze>(input).unwrap();
        sent.lock().unwrap().insert(mazes.clone());
        let answer = |maze| Search::new().answer(maze).unwrap().map_or(-1, i64::from);
        mazes.iter().map(|maze| format!("{}\n", answer(maze))).collect()
    });
    assert_eq!(report.verdict, Verdict::Accepted);
    let generator = Generator::<Maze>::new(5, Class::Contest, TIES);
    let first = Vec::from_iter(generator.group(&mut Search::new(), 0).map(|case| case.board));
    sent.into_inner().unwrap().contains(&first)
}

#[test]
#[ignore = "slow"]
fn a_timed_campaign_varies_the_ties_unless_another_profile_is_named() {
    let timed = || Judge::new().time(Duration::from_secs(4));
    assert!(is_sent_variations(timed()));
    assert!(!is_sent_variations(timed().profile("tiny")));
    assert!(!is_sent_variations(Judge::new().count(100)));
}
