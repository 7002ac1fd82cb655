//! The body of each fuzz target, which calls the property checks with suitable bounds. The bodies are in the
//! library so that `cargo test` can replay the fuzz corpus and the saved failures through them.
//!
//! The targets that take boards bound their searches so that a run takes under a millisecond. The exceptions are
//! `deep`, `explaining` and `shrinking`.

use super::*;
use crate::puzzles::nut::Forest;
use crate::puzzles::robot::Maze;

/// Evaluates the same generic code for a trial of either puzzle, with `P` as its board.
macro_rules! either {
    ($either:expr, |$trial:ident: Trial<$P:ident>| $body:expr) => {
        match $either {
            EitherTrial::Nut($trial) => {
                type $P = Forest;
                let $trial: &Trial<$P> = $trial;
                $body
            }
            EitherTrial::Robot($trial) => {
                type $P = Maze;
                let $trial: &Trial<$P> = $trial;
                $body
            }
        }
    };
}

pub fn nut_moves(trial: &Trial<Forest>) {
    fast_matches_reference_after_a_play(trial);
}

pub fn robot_moves(trial: &Trial<Maze>) {
    fast_matches_reference_after_a_play(trial);
}

pub fn nut_answers(trial: &Trial<Forest>) {
    fast_matches_reference_at_one_level(trial, Forest::quick_budget());
}

pub fn robot_answers(trial: &Trial<Maze>) {
    fast_matches_reference_at_one_level(trial, Maze::quick_budget());
}

pub fn searches(trial: &EitherTrial) {
    either!(trial, |trial: Trial<P>| fast_searches_agree(trial, 300));
}

pub fn layouts(trial: &EitherTrial) {
    either!(trial, |trial: Trial<P>| print_then_parse_is_the_identity(trial));
}

pub fn outputs(trial: &EitherTrial) {
    either!(trial, |trial: Trial<P>| verify_accepts_exactly_the_right_outputs(trial, P::quick_budget()));
}

pub fn certificates(trial: &EitherTrial) {
    either!(trial, |trial: Trial<P>| certificates_prove_only_the_truth(trial, P::quick_budget().share(3)));
}

pub fn input_bytes(bytes: &[u8]) {
    readers_agree::<Forest>(bytes, Forest::quick_budget());
    readers_agree::<Maze>(bytes, Maze::quick_budget());
}

pub fn case_files(bytes: &[u8]) {
    case_files_read_back_and_bless::<Forest>(bytes, Forest::quick_budget().share(2));
    case_files_read_back_and_bless::<Maze>(bytes, Maze::quick_budget().share(2));
}

#[cfg(feature = "__json")]
pub use files::{campaign_states_read_back as campaign_state, cph_files_give_their_tests as prob_files};

#[cfg(feature = "__programs")]
pub use crashes::crashes_are_shown_truly as crashes;
pub use explaining::explanations_are_true as explaining;

/// The first byte picks the language.
#[cfg(feature = "__rewriter")]
pub fn source_bytes(mut bytes: &[u8]) {
    let dice: &mut dyn crate::base::Dice = &mut bytes;
    let language = dice.pick(&["C", "C++", "Java", "Python", "Rust"]);
    rewriter::any_source_is_edited_without_harm(language, bytes);
}

/// The languages that are slow to build get few of the runs.
#[cfg(feature = "__rewriter")]
pub fn schemas(mut bytes: &[u8]) {
    let dice: &mut dyn crate::base::Dice = &mut bytes;
    let language = match dice.below(16) {
        0..7 => "C",
        7..13 => "Python",
        13 => "C++",
        14 => "Rust",
        _ => "Java",
    };
    if rewriter::can_build(language) {
        rewriter::schemas_answer_as_patches_do(
            language,
            &programs::random_program(language, dice),
            "7\n",
            2,
            dice,
        );
    }
}

pub fn deep(Large(trial): &Large) {
    either!(trial, |trial: Trial<P>| {
        fast_matches_reference(trial);
        mirrors_keep_the_answer(trial);
        verify_accepts_exactly_the_right_outputs(trial, P::budget_for(1000));
        certificates_prove_only_the_truth(trial, P::budget_for(1000));
    });
}

pub fn shrinking(trial: &EitherTrial) {
    // Only one run in eight checks the generators. They take far longer than shrinking, and gain little from the
    // fuzzer's guidance.
    either!(trial, |trial: Trial<P>| if trial.choices.last().is_some_and(|choice| choice % 8 == 7) {
        generators_keep_their_class(trial);
    } else {
        shrinking_keeps_the_class_and_the_failure(trial);
    });
}
