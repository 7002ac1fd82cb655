//! Tests the catalogue of known solver bugs. A solver with any one of them must fail on the fixed cases alone,
//! and the report must name that bug. The manual must list the same catalogue.

use crate::fixed::suite;
use gridjudge::judge::{Judge, Verdict};
use gridjudge::properties::inside::{Class, Generator, MIXED, Witness, explore, known_bugs, misplays};
use gridjudge::properties::{executable, unhurried};
use gridjudge::{Budget, Puzzle, Search};

crate::for_both!(
    #[ignore = "slow"]
    with_no_misreading_the_simulator_equals_the_reference,
    #[ignore = "slow"]
    every_entry_is_caught_by_the_fixed_cases_and_named_alone,
    every_flavour_is_caught_by_a_fixed_file,
    every_witness_catches_its_misreadings,
    the_manual_lists_the_catalogue,
    a_witness_of_a_misplay_has_a_move_that_is_misplayed,
    some_pairs_of_misreadings_answer_as_neither_does_alone,
);

fn with_no_misreading_the_simulator_equals_the_reference<P: Puzzle>() {
    for case in Generator::<P>::new(3, Class::Extended, MIXED).cases(&mut Search::new()).take(1500) {
        let reference = Search::new().engine(gridjudge::Engine::Reference).answer(&case.board).unwrap();
        assert_eq!(case.board.misread(None, usize::MAX), Some(reference), "{:?}", case.board);
    }
}

fn every_entry_is_caught_by_the_fixed_cases_and_named_alone<P: Puzzle>() {
    for (index, bug) in known_bugs::<P>(Class::Contest).iter().enumerate() {
        let report = unhurried(Judge::<P>::new().count(0)).run(executable(bug, index % bug.flavours));
        assert_eq!(report.verdict, Verdict::WrongAnswer, "{}", bug.name);
        assert_eq!(report.diagnosis, [bug.diagnosis()], "{report}");
    }
}

/// The fixed input files are also the test data that `export` writes.
fn every_flavour_is_caught_by_a_fixed_file<P: Puzzle>() {
    let suite = suite::<P>();
    for bug in known_bugs::<P>(Class::Contest) {
        for flavour in 0..bug.flavours {
            let is_caught = suite.quick.iter().any(|file| bug.fails(flavour, &file.cases) == Some(true));
            assert!(is_caught, "{} in flavour {flavour}", bug.name);
        }
    }
}

fn every_witness_catches_its_misreadings<P: Puzzle>() {
    let search = &mut Search::new();
    for witness in Witness::<P>::all() {
        let case =
            gridjudge::properties::inside::Case::new(witness.board.clone(), search, Class::Contest, 400);
        assert!(case.is_some_and(|case| witness.is_matched_by(&case)), "{:?}", witness.board);
    }
}

/// If a misreading played every move of the true search rightly, it would give the right answer, so its witness
/// must have a move that it plays wrongly.
fn a_witness_of_a_misplay_has_a_move_that_is_misplayed<P: Puzzle>() {
    let (mut misplayed, mut played_rightly) = (0, 0);
    for Witness { board, misreadings } in Witness::<P>::all() {
        let (misreading, flavour) = misreadings[0];
        let seen = explore(&board, Budget::default()).unwrap().seen;
        let moves =
            seen.keys().flat_map(|position| board.moves(position).map(move |chosen| (position, chosen)));
        let verdicts: Option<Vec<bool>> = moves
            .map(|(position, chosen)| misplays(&board, (misreading.kind, flavour), position, chosen))
            .collect();
        // A roll of the nut is not among the puzzle's moves.
        if let Some(verdicts) = verdicts.filter(|_| misreading.name != "nut-rolls") {
            assert!(verdicts.contains(&true), "{}: {board:?}", misreading.name);
            verdicts.iter().for_each(|&is_wrong| if is_wrong { misplayed += 1 } else { played_rightly += 1 });
        }
    }
    assert!(0 < misplayed && misplayed < played_rightly, "{misplayed} and {played_rightly}");
}

fn some_pairs_of_misreadings_answer_as_neither_does_alone<P: Puzzle>() {
    let mut new_answers = 0;
    for Witness { board, misreadings } in Witness::<P>::all().into_iter().filter(Witness::is_for_a_pair) {
        let [one, other] = [0, 1].map(|index| (misreadings[index].0.kind, misreadings[index].1));
        let said = |wrong: &[_]| board.misread(wrong.iter().copied(), 5000);
        assert_eq!(said(&[one, other]), said(&[other, one]), "{board:?}");
        new_answers += usize::from(![said(&[one]), said(&[other])].contains(&said(&[one, other])));
    }
    assert!(new_answers > 0);
}

fn the_manual_lists_the_catalogue<P: Puzzle>() {
    let row = |bug: &gridjudge::properties::inside::KnownBug<P>| {
        format!(
            "| `{}` | {} | {} |\n",
            bug.name,
            bug.text,
            bug.rule.map_or("none".into(), |rule| format!("`{rule}`"))
        )
    };
    let rows: String = known_bugs::<P>(Class::Extended).iter().map(row).collect();
    let table = format!("| --- | --- | --- |\n{rows}\n");
    assert!(
        format!("{}\n", include_str!("../../spec/catalogue.md")).contains(&table),
        "spec/catalogue.md needs:\n{table}"
    );
}
