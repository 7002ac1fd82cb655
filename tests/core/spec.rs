//! Tests that the manual and the code agree. Both must list the same rules, every rule must have an example case
//! file that passes, and the samples must give their published answers.

use gridjudge::properties::inside::{examples, samples};
use gridjudge::properties::{FastPaths, compare};
use gridjudge::{Engine, Puzzle, Search, nut::Forest, robot::Maze};
use std::collections::BTreeSet;

crate::for_both!(
    the_manual_and_the_simulator_list_the_same_rules,
    every_rule_says_where_it_comes_from,
    every_rule_has_a_case_and_every_case_names_rules,
    each_case_holds,
    each_case_is_in_the_printed_layout_and_states_all_that_it_can,
);

fn the_manual_and_the_simulator_list_the_same_rules<P: Puzzle>() {
    let in_manual: Vec<_> = P::TEXTS.rules().map(|(name, _)| name).collect();
    assert_eq!(in_manual, P::RULES.all.iter().map(|rule| rule.name).collect::<Vec<_>>());
}

fn every_rule_says_where_it_comes_from<P: Puzzle>() {
    for (name, text) in P::TEXTS.rules() {
        assert!(text.starts_with("Statement. ") || text.starts_with("Ruling. "), "{name}");
    }
}

fn every_rule_has_a_case_and_every_case_names_rules<P: Puzzle>() {
    let mut named = BTreeSet::new();
    for case in examples::<P>() {
        assert!(!case.rules.is_empty() && !case.about.is_empty(), "no rules or no about line in\n{case}");
        named.extend(case.rules);
    }
    assert_eq!(named, P::RULES.all.iter().map(|rule| rule.name.to_string()).collect());
}

fn each_case_holds<P: FastPaths>() {
    for case in examples::<P>() {
        assert_eq!(case.check().unwrap().differences, [], "{case}");
        assert!(compare(&case.board, Default::default()), "{case}");
    }
}

fn each_case_is_in_the_printed_layout_and_states_all_that_it_can<P: Puzzle>() {
    for ((name, text), case) in P::TEXTS.case_files.iter().zip(examples::<P>()) {
        assert_eq!(&case.to_string(), text, "{name}");
        assert!(case.answer.is_some(), "{name} lacks its answer");
        assert!(
            case.play.is_empty() || case.ending.is_some() && case.after.is_some(),
            "{name} lacks the end of its play"
        );
    }
}

#[test]
fn the_samples_give_the_published_answers() {
    fn answers<P: Puzzle>(engine: Engine) -> Vec<Option<u32>> {
        samples::<P>().iter().map(|board| Search::new().engine(engine).answer(board).unwrap()).collect()
    }
    for engine in [Engine::Fast, Engine::Reference] {
        assert_eq!(answers::<Forest>(engine), [4, 4, 5, 15].map(Some));
        assert_eq!(answers::<Maze>(engine), [Some(8), None]);
    }
}
