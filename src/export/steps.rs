//! Builds `steps.jsonl`, a list of single moves with their right outcomes, against which users can test their own
//! simulator in any language.
//!
//! A puzzle offers far more candidate moves, called scenes, than are worth keeping. A scene is kept if it shows a
//! [`Situation`] that no other kept scene shows. The moves of the sample's shortest plans are added, so that the
//! list also has ordinary boards.

use super::File;
use crate::cases::case_file::samples;
use crate::cases::situation::{Situation, is_within_the_statement, situations};
use crate::model::{Game, Puzzle};
use crate::solve::position::{Position, Step};
use crate::solve::replay::replay;
use crate::solve::{Engine, Search};
use rustc_hash::FxHashMap;

/// The `version` on each line of `steps.jsonl`.
const VERSION: u32 = 1;

type Scene<P> = (P, <P as Game>::Position, <P as Game>::Move);

#[derive(serde::Serialize)]
#[serde(bound = "")]
struct Line<'a, P: Puzzle> {
    version: u32,
    puzzle: &'static str,
    #[serde(flatten)]
    step: Step<'a, P>,
}

/// The name and contents of `steps.jsonl`. The simplest boards come first, so that a simulator's first failure is
/// its simplest.
pub fn file<P: Puzzle>() -> File {
    let mut scenes = [distinct_scenes::<P>(), sample_scenes::<P>()].concat();
    scenes.sort_by_cached_key(|(board, ..)| board.weight());
    let line = |(board, pieces, chosen): Scene<P>| {
        let step = Position { board: &board, pieces }.step(chosen);
        serde_json::to_string(&Line { version: VERSION, puzzle: P::NAME, step })
            .expect("a step is plain data")
            + "\n"
    };
    ("steps.jsonl".into(), scenes.into_iter().map(line).collect())
}

fn distinct_scenes<P: Puzzle>() -> Vec<Scene<P>> {
    let (mut kept, mut times_shown) = (Vec::new(), FxHashMap::<Situation, usize>::default());
    for (board, position, chosen) in P::scenes() {
        let shows = situations(&board, &position, chosen);
        let is_new = shows.iter().any(|situation| !times_shown.contains_key(situation));
        if is_new && is_within_the_statement(&board) {
            shows.iter().for_each(|&situation| *times_shown.entry(situation).or_default() += 1);
            kept.push(((board, position, chosen), shows));
        }
    }
    // Later scenes may have made an earlier one needless.
    kept.retain(|(_, shows)| {
        let is_needed = shows.iter().any(|situation| times_shown[situation] == 1);
        for &situation in shows.iter().filter(|_| !is_needed) {
            times_shown.entry(situation).and_modify(|times| *times -= 1);
        }
        is_needed
    });
    kept.into_iter().map(|(scene, _)| scene).collect()
}

fn sample_scenes<P: Puzzle>() -> Vec<Scene<P>> {
    let mut scenes = Vec::new();
    for board in samples::<P>() {
        let plan = Search::new()
            .engine(Engine::Reference)
            .plan(&board)
            .expect("the samples are small")
            .unwrap_or_default();
        scenes.extend(
            replay(&board, &plan).zip(&plan).map(|(step, &chosen)| (board.clone(), step.position, chosen)),
        );
    }
    scenes
}
