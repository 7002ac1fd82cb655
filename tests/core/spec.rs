//! The manual, its cases and the simulator agree.

use gridjudge::properties::inside::{Example, examples, replay, samples};
use gridjudge::properties::{FastPaths, compare};
use gridjudge::{Engine, Puzzle, Search, nut::Forest, robot::Maze};
use std::collections::BTreeSet;

crate::for_both!(
    the_manual_and_the_simulator_list_the_same_rules,
    every_rule_says_where_it_comes_from,
    every_rule_has_a_case_and_every_case_names_rules,
    each_case_has_its_result_and_fires_its_rules,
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
        assert!(
            !case.rules.is_empty() && !case.about.is_empty(),
            "{} lacks its rules or its about line",
            case.name
        );
        named.extend(case.rules);
    }
    assert_eq!(named, P::RULES.all.iter().map(|rule| rule.name.to_string()).collect());
}

fn each_case_has_its_result_and_fires_its_rules<P: FastPaths>() {
    for Example { name, rules, answer, play, board, .. } in examples::<P>() {
        let mut search = Search::new().engine(Engine::Reference);
        assert_eq!(search.answer(&board), Ok(answer), "{name}");
        assert!(compare(&board, Default::default()), "{name}");
        let mut fired =
            vec![if answer.is_some() { P::RULES.solvable.name } else { P::RULES.unsolvable.name }];
        let mut log = |moves: &[P::Move]| {
            let steps: Vec<_> = replay(&board, moves).collect();
            fired.extend(steps.iter().flat_map(|step| &step.events).map(|event| event.rule.name));
            assert_eq!(steps.len(), moves.len() + 1, "{name} ends early");
            format!("{:?}", steps[moves.len()].status).to_lowercase()
        };
        log(&search.plan(&board).unwrap().unwrap_or_default());
        if let Some((moves, ending)) = play {
            assert_eq!(log(&moves), ending, "{name}");
        }
        for rule in rules {
            assert!(fired.contains(&rule.as_str()), "{name} never fires {rule}");
        }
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

#[test]
fn a_faulty_case_file_is_explained() {
    let faults = [
        ("rules: a\nanswer: 1\n", "no `---` line"),
        ("rules: a\n---\n1 1 2 ST", "no answer"),
        ("rule: a\n---\n1 1 2 ST", "unknown field `rule`"),
        ("answer: 2\n---\n2 1 2 ST 1 2 ST", "more or less than one case"),
    ];
    for (text, why) in faults {
        assert_eq!(Example::<Maze>::parse("x", text).unwrap_err(), why);
    }
    assert_eq!(
        Example::<Maze>::parse("x", "\u{feff}Answer: 2 \r\n\r\n---\r\n1 1 2 ST").unwrap().answer,
        Some(2)
    );
}
