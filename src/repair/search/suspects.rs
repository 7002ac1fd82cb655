//! Picks the source lines that are most likely at fault, for when the search finds no complete repair. They are the
//! lines at which edits cured the most failing inputs and broke the fewest passing ones.

use super::inputs::Outcome;
use crate::base::{counted, printable};
use crate::judge::advice::Suspect;
use crate::repair::rewrite::{Change, Edit, Tree};
use indexmap::IndexMap;
use std::collections::HashSet;

pub const MOST_SUSPECTS: usize = 3;
/// An edit whose gain is below this does not make its line a suspect. Such a gain is nearly always luck.
const LEAST_GAIN: f64 = 0.2;

/// What an edit did to the inputs that it was run on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    /// The number of inputs that the unedited source fails. `cured` counts those that it passes with the edit.
    pub failing: usize,
    pub cured: usize,
    /// The number of inputs that the unedited source passes. `broken` counts those that it fails with the edit.
    pub passing: usize,
    pub broken: usize,
    /// How many of the inputs that the edit did not pass were cut short, and so did not really fail.
    pub stopped: usize,
}

impl Score {
    /// Whether the edit has passed every input so far, or has cured a failure and was merely stopped on a few others.
    pub fn may_be_flawless(self) -> bool {
        let passed = self.cured + self.passing - self.broken;
        let excused = if self.cured > 0 { 2 + passed / 4 } else { 0 };
        passed + self.stopped.min(excused) == self.failing + self.passing
    }

    pub fn add(&mut self, text_fails: bool, outcome: Outcome) {
        if text_fails {
            self.failing += 1;
            self.cured += usize::from(outcome == Outcome::Passed);
        } else {
            self.passing += 1;
            self.broken += usize::from(outcome != Outcome::Passed);
        }
        self.stopped += usize::from(outcome == Outcome::Stopped);
    }

    /// The edit's net benefit: from 1 if it cures everything and breaks nothing, down to -1.
    pub fn gain(self) -> f64 {
        self.cured as f64 / self.failing.max(1) as f64 - self.broken as f64 / self.passing.max(1) as f64
    }

    /// Whether the edit did enough good to make its line a suspect.
    fn points_somewhere(self) -> bool {
        // If every input fails, printing any fixed answer cures some, so an edit then has to cure most of them.
        let is_telling = self.passing > 0 && self.cured > 1 || 2 * self.cured > self.failing;
        is_telling && self.gain() >= LEAST_GAIN
    }
}

/// Why an edit that passed every small input is still not called the repair.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Remark {
    FailedItsCampaign,
    UnfinishedCampaign,
    MayBeRarer,
    MayHaveMoved,
    IsAnAlternative,
}

/// An edit that cured some failures.
pub struct Lead<'a> {
    pub edit: &'a Edit,
    pub score: Score,
    pub remark: Option<Remark>,
}

impl Lead<'_> {
    /// The gain, less a penalty for luck. An unusual edit cures failures by luck more often than a plain one, and a
    /// single cure among several failures is often luck.
    pub fn weight(&self) -> f64 {
        let luck = if self.score.cured == 1 && self.score.failing > 1 { 0.05 } else { 0.0 };
        self.score.gain() - f64::from(self.edit.cost) / 250.0 - luck
    }

    /// The edit's line as a suspect. `others` counts the further edits of that line that cured some failures.
    pub fn suspect(&self, tree: &Tree, others: usize) -> Suspect {
        let line = self.edit.line(tree);
        let code = tree.text.lines().nth(line - 1).unwrap_or_default().replace('\t', "    ");
        Suspect { line: line as u64, text: self.sentences(tree, others), code: printable(code) }
    }

    fn sentences(&self, tree: &Tree, others: usize) -> String {
        let Score { cured, failing, broken, passing, stopped } = self.score;
        let mut text =
            format!("{} cured {cured} of {}", self.edit.described(tree), counted(failing, "failing input"));
        if passing > 0 {
            let broken = if broken == 0 { "none".into() } else { broken.to_string() };
            text += &format!(", and broke {broken} of {}", counted(passing, "passing input"));
        }
        if stopped > 0 {
            text += &format!(" (on {} it was stopped for taking long)", counted(stopped, "input"));
        }
        text += match self.remark {
            None => ".",
            Some(Remark::FailedItsCampaign) => ". The solver then failed another case.",
            Some(Remark::UnfinishedCampaign) => {
                ". The search ended before this edit had been through a campaign."
            }
            Some(Remark::MayBeRarer) => {
                ". But no limit or overrun shows that this size is too small, so the failure may only have become rarer."
            }
            Some(Remark::MayHaveMoved) => {
                ". But a smaller and a larger number both do that, so the failure may only have moved."
            }
            Some(Remark::IsAnAlternative) => {
                ". That may be the change to make instead of the repair, but it has not been through a campaign."
            }
        };
        if others > 0 {
            text += &format!(" {} on this line cured some too.", counted(others, "other edit"));
        }
        printable(text)
    }
}

/// Picks the suspect lines from `leads`, which must be sorted with the most promising first.
pub fn suspects(tree: &Tree, mut leads: Vec<Lead<'_>>) -> Vec<Suspect> {
    // The same new statement often helps at many lines, so only its most promising line is kept.
    let mut inserted = HashSet::new();
    leads.retain(|lead| match &lead.edit.changes[..] {
        [Change::Insert(_, code)] => inserted.insert(code),
        _ => true,
    });
    leads.retain(|lead| lead.score.points_somewhere());
    let mut lines = IndexMap::<usize, Vec<&Lead<'_>>>::new();
    leads.iter().for_each(|lead| lines.entry(lead.edit.line(tree)).or_default().push(lead));
    // Further edits on a line add to its weight, though each adds less than the one before.
    let weight = |leads: &Vec<&Lead<'_>>| {
        leads.iter().zip([1.0, 0.15, 0.08, 0.04]).map(|(lead, share)| share * lead.weight()).sum::<f64>()
    };
    lines.sort_by(|_, one, _, other| weight(other).total_cmp(&weight(one)));
    lines.values().take(MOST_SUSPECTS).map(|leads| leads[0].suspect(tree, leads.len() - 1)).collect()
}

#[cfg(test)]
mod tests {
    use super::Score;

    #[test]
    fn a_few_lucky_cures_make_no_suspect() {
        let points =
            |cured, passing| Score { failing: 16, cured, passing, ..Score::default() }.points_somewhere();
        assert_eq!([points(2, 10), points(4, 10)], [false, true]);
        assert_eq!([points(8, 0), points(9, 0)], [false, true]);
    }
}
