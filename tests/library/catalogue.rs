//! Every wrong solver in the catalogue is caught by the fixed cases alone, and is named.

use gridjudge::judge::{Judge, Verdict};
use gridjudge::properties::executable;
use gridjudge::properties::inside::{Class, Generator, MIXED, Suite, Witness, known_bugs};
use gridjudge::{Puzzle, Search};

crate::for_both!(
    with_no_misreading_the_simulator_equals_the_reference,
    every_entry_is_caught_by_the_fixed_cases_and_named_alone,
    every_flavour_is_caught_by_a_fixed_file,
    every_witness_catches_its_misreadings,
    the_manual_lists_the_catalogue,
);

fn with_no_misreading_the_simulator_equals_the_reference<P: Puzzle>() {
    for case in Generator::<P>::new(3, Class::Extended, MIXED).cases(&mut Search::new()).take(1500) {
        let reference = Search::new().engine(gridjudge::Engine::Reference).answer(&case.board).unwrap();
        assert_eq!(case.board.misread(None, usize::MAX), Some(reference), "{:?}", case.board);
    }
}

fn every_entry_is_caught_by_the_fixed_cases_and_named_alone<P: Puzzle>() {
    for (index, bug) in known_bugs::<P>(Class::Contest).iter().enumerate() {
        let report = Judge::<P>::new().count(0).run(executable(bug, index % bug.flavours));
        assert_eq!(report.verdict, Verdict::WrongAnswer, "{}", bug.name);
        assert_eq!(report.diagnosis, [bug.diagnosis()], "{report}");
    }
}

/// These files are what `export` writes.
fn every_flavour_is_caught_by_a_fixed_file<P: Puzzle>() {
    let suite = Suite::<P>::new(Class::Contest);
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
