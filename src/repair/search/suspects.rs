//! With no repair, the lines at which edits did the most good.

use crate::base::{counted, printable};
use crate::judge::advice::Suspect;
use crate::repair::rewrite::{Change, Edit, Tree};
use indexmap::IndexMap;
use std::collections::HashSet;

const MOST_SUSPECTS: usize = 3;
/// An edit that gains less points nowhere.
const LEAST_GAIN: f64 = 0.1;

/// What an edit did to the inputs that it was run on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Score {
    /// The inputs that the text fails, and those of them that it passes with the edit.
    pub failing: usize,
    pub cured: usize,
    /// The inputs that the text passes, and those of them that it fails with the edit.
    pub passing: usize,
    pub broken: usize,
}

impl Score {
    pub fn add(&mut self, text_fails: bool, edit_passes: bool) {
        if text_fails {
            self.failing += 1;
            self.cured += usize::from(edit_passes);
        } else {
            self.passing += 1;
            self.broken += usize::from(!edit_passes);
        }
    }

    /// From 1 for an edit that cures all and breaks nothing, down to -1.
    pub fn gain(self) -> f64 {
        self.cured as f64 / self.failing.max(1) as f64 - self.broken as f64 / self.passing.max(1) as f64
    }
}

/// What is known of an edit beyond its score.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Remark {
    FailedItsCampaign,
    UnfinishedCampaign,
    MayBeRarer,
    MayHaveMoved,
}

/// An edit that cured some failures.
pub struct Lead<'a> {
    pub edit: &'a Edit,
    pub score: Score,
    pub remark: Option<Remark>,
}

impl Lead<'_> {
    /// Odd edits cure a failure by luck more often than plain ones do, and so does any edit if few failures are known.
    pub fn weight(&self) -> f64 {
        let luck = if self.score.cured == 1 && self.score.failing > 1 { 0.05 } else { 0.0 };
        self.score.gain() - f64::from(self.edit.cost) / 250.0 - luck
    }

    fn points_somewhere(&self) -> bool {
        // If every input fails, to print any fixed answer cures some.
        let is_telling =
            self.score.passing > 0 && self.score.cured > 1 || 2 * self.score.cured > self.score.failing;
        is_telling && self.score.gain() >= LEAST_GAIN
    }

    fn sentences(&self, tree: &Tree, others: usize) -> String {
        let Score { cured, failing, broken, passing } = self.score;
        let mut text =
            format!("{} cured {cured} of {}", self.edit.described(tree), counted(failing, "failing input"));
        if passing > 0 {
            let broken = if broken == 0 { "none".into() } else { broken.to_string() };
            text += &format!(", and broke {broken} of {}", counted(passing, "passing input"));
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
        };
        if others > 0 {
            text += &format!(" {} on this line cured some too.", counted(others, "other edit"));
        }
        printable(text)
    }
}

/// The leads come with the most promising first.
pub fn suspects(tree: &Tree, mut leads: Vec<Lead<'_>>) -> Vec<Suspect> {
    // A new statement often does the same good in many places, and only the likeliest of them says anything.
    let mut inserted = HashSet::new();
    leads.retain(|lead| match &lead.edit.changes[..] {
        [Change::Insert(_, code)] => inserted.insert(code),
        _ => true,
    });
    leads.retain(Lead::points_somewhere);
    let mut lines = IndexMap::<usize, Vec<&Lead<'_>>>::new();
    leads.iter().for_each(|lead| lines.entry(lead.edit.line(tree)).or_default().push(lead));
    // Further edits on a line speak for it, though each says less than the one before.
    let weight = |leads: &Vec<&Lead<'_>>| {
        leads.iter().zip([1.0, 0.15, 0.08, 0.04]).map(|(lead, share)| share * lead.weight()).sum::<f64>()
    };
    lines.sort_by(|_, one, _, other| weight(other).total_cmp(&weight(one)));
    let suspect = |(line, leads): (usize, Vec<&Lead<'_>>)| Suspect {
        line: line as u64,
        text: leads[0].sentences(tree, leads.len() - 1),
        code: printable(tree.text.lines().nth(line - 1).unwrap_or_default().replace('\t', "    ")),
    };
    lines.into_iter().take(MOST_SUSPECTS).map(suspect).collect()
}
