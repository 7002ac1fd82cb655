//! Whether the same game is answered rightly in another place or direction.

use crate::base::{Dice, Seeded};
use crate::explain::oracle::Oracle;
use crate::explain::{Evidence, EvidenceKind, Figure};
use crate::grading::Verdict;
use crate::model::{Puzzle, input_file};
use crate::solve::play;

/// The cure must repeat on three in four of up to so many other failures, and on at least three.
const OTHERS: usize = 8;

pub fn find<P: Puzzle>(oracle: &mut Oracle<'_, P>, board: &P) -> Option<Evidence> {
    let (wrong, mut cures) = (oracle.alone(board)?, board.images());
    cures.retain(|(_, image)| is_right(oracle, image) == Some(true));
    let others = if cures.is_empty() { Vec::new() } else { other_failures(oracle, board) };
    let tried = cures.into_iter().rev().map(|(how, image)| {
        let images =
            others.iter().filter_map(|other| other.images().into_iter().find(|(name, _)| *name == how));
        let results: Vec<bool> = images.filter_map(|(_, image)| is_right(oracle, &image)).collect();
        (results.iter().filter(|&&is_right| is_right).count(), results.len(), how, image)
    });
    let repeating = tried.filter(|&(cured, tried, ..)| cured >= 3 && 4 * cured >= 3 * tried);
    let (cured, tried, how, image) = repeating.max_by_key(|&(cured, tried, ..)| 100 * cured / tried)?;
    let right = oracle.alone(&image)?;
    let text = format!(
        "It is right on the same board {how}. That also cures {cured} of {tried} other boards that it fails."
    );
    let figure = |caption, board| Figure { caption, play: play::played(board, &[]).stored(), lead: 0 };
    let figures = vec![
        figure(format!("it {}", wrong.versus_truth()), board),
        figure(format!("it {}", right.versus_truth()), &image),
    ];
    Some(Evidence { kind: EvidenceKind::Place { input: input_file(&[image]) }, text, figures })
}

/// `None` if it cannot be asked, or fails in another way.
fn is_right<P: Puzzle>(oracle: &mut Oracle<'_, P>, board: &P) -> Option<bool> {
    let reply = oracle.alone(board)?;
    let is_right = reply.verdict == Verdict::Accepted || !reply.is_legal && reply.is_right();
    (is_right || reply.verdict == oracle.verdict).then_some(is_right)
}

/// Failures from the other experiments, and if those are few, from boards near this one.
fn other_failures<P: Puzzle>(oracle: &mut Oracle<'_, P>, board: &P) -> Vec<P> {
    let dice: &mut dyn Dice = &mut Seeded::new(0, 1);
    let mut others = Vec::new();
    for _ in 0..8 {
        let failed = oracle
            .legal_replies()
            .filter(|reply| reply.verdict == oracle.verdict && reply.case.board != *board);
        others = failed.map(|reply| reply.case.board.clone()).collect();
        if others.len() >= OTHERS {
            break;
        }
        let mut near = || (0..3).fold(board.varied(dice), |board, _| board.mutated(dice));
        oracle.ask(&[(); 12].map(|()| near()));
    }
    others.sort_by_key(P::weight);
    others.truncate(OTHERS);
    others
}
