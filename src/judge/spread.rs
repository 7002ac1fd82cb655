//! Counts how varied a campaign's cases were, for the part of a report that says what a pass covered. Cases are counted
//! in bands by their answer and by the size of their search. It also counts the *situations* seen: the distinct kinds
//! of move, such as who stops where and beside what.

use crate::cases::suite::Suite;
use crate::cases::{Case, RuleSet, situation};
use crate::model::{Puzzle, printed};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The lowest value of each band. The last band has no upper end.
const ANSWER_BANDS: [i64; 9] = [-1, 1, 2, 4, 10, 20, 100, 1000, 10_000];
const SEARCH_BANDS: [i64; 7] = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000];

/// The running counts. They are stored with a campaign's state, and their size does not grow with the number of cases.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Spread {
    /// The number of cases in each band, keyed by the band's lowest value.
    answers: BTreeMap<i64, u64>,
    searches: BTreeMap<i64, u64>,
    /// The cases whose situations were noted.
    examined: u64,
    /// Each situation's code, with the number of the first case that showed it.
    situations: BTreeMap<u64, u64>,
}

/// The counts in the form that a report shows.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Breadth {
    pub answers: Vec<Band>,
    pub searches: Vec<Band>,
    pub situations: Option<Situations>,
    /// The rules that no case of this campaign's class can fire.
    pub impossible_rules: Vec<&'static str>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Band {
    pub from: i64,
    pub to: Option<i64>,
    pub cases: u64,
}

#[derive(Clone, Debug, Serialize)]
pub struct Situations {
    pub seen: u64,
    pub total: u64,
    /// The number of cases in which situations were looked for.
    pub examined: u64,
    /// The number of the last case that showed a new situation.
    pub last_new_at: Option<u64>,
}

impl Spread {
    /// Counts one case. `number` is its serial number in the campaign, from 1.
    pub fn add<P>(&mut self, case: &Case<P>, number: u64) {
        let band = |bands: &[i64], value| bands[bands.partition_point(|&from| from <= value).max(1) - 1];
        *self.answers.entry(band(&ANSWER_BANDS, printed(case.answer))).or_default() += 1;
        *self.searches.entry(band(&SEARCH_BANDS, case.positions as i64)).or_default() += 1;
        self.examined += u64::from(case.situations.is_some());
        for &code in case.situations.iter().flatten() {
            self.situations.entry(code).or_insert(number);
        }
    }

    /// Makes `self` a copy of `later`. This runs after every file, so the situations are copied only if there are new
    /// ones.
    pub fn catch_up(&mut self, later: &Spread) {
        (self.answers, self.searches, self.examined) =
            (later.answers.clone(), later.searches.clone(), later.examined);
        if self.situations.len() != later.situations.len() {
            self.situations.clone_from(&later.situations);
        }
    }

    #[cfg(feature = "__json")]
    pub fn counts(&self) -> impl Iterator<Item = &u64> {
        self.answers.values().chain(self.searches.values()).chain([&self.examined])
    }

    /// Summarises the counts. Listing all possible situations takes a tenth of a second, so it is done only if
    /// `with_situations` is set.
    pub fn breadth<P: Puzzle>(&self, suite: &Suite<P>, with_situations: bool) -> Breadth {
        // The manual has an example of every rule, and each example that is legal is among the probes.
        let possible =
            Vec::from_iter(suite.probes.iter().map(|case| case.made_for).flat_map(RuleSet::indexes));
        let impossible = P::RULES.all.iter().enumerate().filter(|(index, _)| !possible.contains(index));
        Breadth {
            answers: bands(&ANSWER_BANDS, &self.answers),
            searches: bands(&SEARCH_BANDS, &self.searches),
            situations: (with_situations && self.examined > 0).then(|| self.among_steps::<P>()),
            impossible_rules: impossible.map(|(_, rule)| rule.name).collect(),
        }
    }

    fn among_steps<P: Puzzle>(&self) -> Situations {
        let all = situation::in_steps::<P>();
        let first_cases = Vec::from_iter(all.iter().filter_map(|code| self.situations.get(code).copied()));
        Situations {
            seen: first_cases.len() as u64,
            total: all.len() as u64,
            examined: self.examined,
            last_new_at: first_cases.into_iter().max(),
        }
    }
}

/// Lists the bands, from the first that has a case to the last that has one.
fn bands(starts: &[i64], counts: &BTreeMap<i64, u64>) -> Vec<Band> {
    let band = |(index, &from): (usize, &i64)| Band {
        from,
        // No answer is 0, so -1 stands alone.
        to: starts.get(index + 1).map(|next| if from < 0 { from } else { next - 1 }),
        cases: counts.get(&from).copied().unwrap_or(0),
    };
    let mut bands = Vec::from_iter(starts.iter().enumerate().map(band).skip_while(|band| band.cases == 0));
    while bands.pop_if(|band| band.cases == 0).is_some() {}
    bands
}
