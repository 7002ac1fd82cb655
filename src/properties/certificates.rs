//! A property check for certificates, the proofs that an answer is the minimum. The checker must accept an honest
//! certificate, and no randomly forged one may make it accept a false answer.

use super::Trial;
use super::outputs::tamper;
use crate::base::{Budget, Dice, joined};
use crate::model::{Played, Puzzle, Status, input_file, length, printed};
use crate::solve::plain::explore;
use crate::solve::replay::wins;
use crate::verify::Verifier;

/// True certificates pass, and no forgery proves a false answer.
pub fn certificates_prove_only_the_truth<P: Puzzle>(trial: &Trial<P>, budget: Budget) {
    let (verifier, dice): (_, &mut dyn Dice) = (Verifier::<P>::new().budget(budget), &mut &trial.choices[..]);
    let input = input_file(&trial.boards[..1]);
    let (board, other) = (&trial.boards[0], &trial.boards[trial.boards.len() - 1]);
    let certificate = |board: &P| {
        let mut bytes = Vec::new();
        verifier.certify(input_file(std::slice::from_ref(board)).as_bytes(), &mut bytes).ok()?;
        String::from_utf8(bytes).ok()
    };
    let (Ok(found), Some(honest)) = (explore(board, budget), certificate(board)) else { return };
    let truth = [printed(length(found.plan.as_deref()))];
    let check = |text: &str| Verifier::<P>::new().check_certificate(input.as_bytes(), text.as_bytes());
    assert_eq!(
        check(&honest).ok().map(|checked| (checked.answers, checked.refutation)),
        Some((truth.into(), None))
    );

    let mut lines: Vec<String> = honest.lines().map(String::from).collect();
    match (dice.below(4), found.plan) {
        (0, _) => lines = certificate(other).unwrap_or(honest).lines().map(String::from).collect(),
        (1, Some(_)) => _ = lines.splice(1..3, ["answer -1".into()]),
        (2, Some(plan)) => {
            if let Some(longer) = detour(board, &plan, dice) {
                lines.splice(
                    1..3,
                    [format!("answer {}", longer.len()), format!("plan {}", joined(longer, " "))],
                );
            }
        }
        _ => {}
    }
    // A forger would drop the positions that expose the false answer, or list them at a greater depth.
    for _ in 0..dice.below(6) {
        let index = dice.below(lines.len());
        if let Some((depth, pieces)) =
            lines[index].split_once(' ').filter(|(depth, _)| depth.parse::<u32>().is_ok())
        {
            lines[index] =
                if dice.one_in(2) { String::new() } else { format!("{depth}{} {pieces}", dice.below(10)) };
        }
    }
    let mut words: Vec<String> =
        lines.iter().flat_map(|line| line.split_whitespace()).map(String::from).collect();
    tamper(&mut words, dice, &["0", "-1", "end", "answer", "S1,1", "^1,1", "4294967295"].map(String::from));
    let forged = words.join(" ");
    if let Ok(checked) = check(&forged) {
        assert!(truth.starts_with(&checked.answers), "a false answer is proved\n{trial:?}{forged}");
        assert!(
            checked.refutation.is_some() || checked.answers == truth,
            "a case is left out\n{trial:?}{forged}"
        );
    }
}

/// A longer winning plan: `plan` after a few moves that lead back to the start, or that do no harm.
fn detour<P: Puzzle>(board: &P, plan: &[P::Move], dice: &mut dyn Dice) -> Option<Vec<P::Move>> {
    let (mut position, mut moves) = (board.start(), Vec::new());
    for _ in 0..8 {
        let chosen = *dice.pick(&board.moves(&position).collect::<Vec<_>>());
        if let Played { position: next, status: Status::Playing, .. } = board.play(&position, chosen) {
            position = next;
            moves.push(chosen);
            let longer = [&moves, plan].concat();
            if wins(board, &longer) {
                return Some(longer);
            }
        }
    }
    None
}
