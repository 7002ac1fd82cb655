//! A property check for `verify`, which judges a solver's output. It randomly tampers with a right output, and
//! `verify` must accept the result exactly if a naive check finds that it is still right.

use super::Trial;
use crate::base::{Budget, Dice};
use crate::model::{Puzzle, input_file, length, plan_line, printed};
use crate::solve::plain::explore;
use crate::solve::replay::wins;
use crate::verify::Verifier;
use crate::verify::words::{judged_reason, judged_words};

/// Changes, drops, repeats or swaps a few words, and sometimes types raw bytes into one.
pub fn tamper(words: &mut Vec<String>, dice: &mut dyn Dice, spare: &[String]) {
    for _ in 0..dice.below(4) {
        let Some(last) = words.len().checked_sub(1) else { return };
        let (index, other) = (dice.between(0, last), dice.between(0, last));
        match dice.below(7) {
            0 => _ = words.remove(index),
            1 => words.insert(index, words[other].clone()),
            2 => words.swap(index, other),
            3 => words.insert(index, dice.pick(spare).clone()),
            4 => words[index] = dice.pick(spare).clone(),
            5 => {
                words[index] =
                    (words[index].parse::<i64>().unwrap_or(0) + dice.below(5) as i64 - 2).to_string()
            }
            _ => {
                let at = dice.between(0, words[index].len());
                words[index].insert(at, (dice.between(33, 126) as u8).into());
            }
        }
    }
}

/// A right output, tampered with, passes if and only if it is still right.
pub fn verify_accepts_exactly_the_right_outputs<P: Puzzle>(trial: &Trial<P>, budget: Budget) {
    let (boards, dice): (_, &mut dyn Dice) = (&trial.boards, &mut &trial.choices[..]);
    let Ok(plans) = boards.iter().map(|board| explore(board, budget).map(|found| found.plan)).collect()
    else {
        return;
    };
    let (plans, with_plans): (Vec<_>, _) = (plans, dice.one_in(2));
    let line =
        |plan: Option<&[_]>| if with_plans { plan_line(plan) } else { printed(length(plan)).to_string() };
    let mut words: Vec<String> = Vec::new();
    plans.iter().for_each(|plan| words.extend(line(plan.as_deref()).split(' ').map(String::from)));
    let start = boards[0].start();
    let spare: Vec<String> =
        boards[0].moves(&start).map(|chosen| chosen.to_string()).chain(["-1".into()]).collect();
    tamper(&mut words, dice, &spare);

    let mut rest = words.iter();
    let first_wrong = boards.iter().zip(&plans).position(|(board, plan)| {
        let answer = length(plan.as_deref());
        if rest.next() != Some(&printed(answer).to_string()) {
            return true;
        }
        let moves = rest.by_ref().take(answer.filter(|_| with_plans).unwrap_or(0) as usize);
        let moves: Result<Vec<P::Move>, _> = moves.map(|word| word.parse()).collect();
        with_plans
            && answer.is_some()
            && !moves.is_ok_and(|moves| wins(board, &moves) && Some(moves.len() as u32) == answer)
    });
    let is_right = first_wrong.is_none() && rest.next().is_none();

    let output: String =
        words.iter().map(|word| format!("{word}{}", dice.pick(&[" ", "\n", "\r\n", "\t "]))).collect();
    let verifier = Verifier::<P>::new().plans(with_plans);
    let checked = verifier.verify(input_file(boards).as_bytes(), output.as_bytes()).expect("no judge error");
    assert_eq!(checked.rejection.is_none(), is_right, "{trial:?}{output}\n{checked}");
    if words.iter().all(|word| word.len() <= 64) {
        assert_eq!(Vec::from_iter(judged_words(output.as_bytes())), words);
    }
    if let Some(found) = &checked.rejection {
        let reason = judged_reason::<P>(&found.fault, output.as_bytes(), with_plans);
        assert!(reason.ends_with(found.cause.as_deref().unwrap_or_default()), "{reason}\n{checked}");
    }
    if let (Some(rejection), Some(index), false) = (checked.rejection, first_wrong, with_plans) {
        assert_eq!(rejection.case, index as u64 + 1, "{trial:?}{output}");
    }
}
