//! Which few facts about a move best tell the boards where it is misplayed from those where it is not.

use crate::base::{joined, ones};

/// A fact must make the trials so many times likelier, as a natural logarithm, to be worth naming.
const PRICE: f64 = 3.0;

/// One board that calls for a move like the suspected one.
#[derive(Clone, Copy)]
pub struct Trial {
    /// A bit for each of the suspected move's facts that holds here too.
    pub facts: u64,
    pub is_wrong: bool,
}

#[derive(Clone, Copy, Default)]
pub struct Share {
    pub wrong: usize,
    pub all: usize,
}

impl Share {
    pub fn of<'a>(trials: impl IntoIterator<Item = &'a Trial>) -> Share {
        let add = |it: Share, trial: &Trial| Share {
            wrong: it.wrong + usize::from(trial.is_wrong),
            all: it.all + 1,
        };
        trials.into_iter().fold(Share::default(), add)
    }

    pub fn rate(self) -> f64 {
        self.wrong as f64 / self.all.max(1) as f64
    }

    fn log_likelihood(self) -> f64 {
        let term = |count: usize| {
            if count == 0 { 0.0 } else { count as f64 * (count as f64 / self.all as f64).ln() }
        };
        term(self.wrong) + term(self.all - self.wrong)
    }
}

/// The bits for those of `facts` that are among `others`.
pub fn shared(facts: &[String], others: &[String]) -> u64 {
    (0..).zip(facts).take(64).map(|(bit, fact)| u64::from(others.contains(fact)) << bit).sum()
}

/// The trials in which all of these facts hold, and the rest.
pub fn split(trials: &[Trial], facts: u64) -> [Share; 2] {
    [true, false]
        .map(|holds| Share::of(trials.iter().filter(|trial| (trial.facts & facts == facts) == holds)))
}

/// At most three facts. Of two that fit equally well, the earlier is taken.
pub fn best(trials: &[Trial]) -> u64 {
    let varying = trials.iter().fold(0, |varying, trial| varying | (trial.facts ^ trials[0].facts));
    let choices: Vec<u64> = [0].into_iter().chain(ones(varying).map(|bit| 1 << bit)).collect();
    let mut best = (Share::of(trials).log_likelihood(), 0);
    for (index, first) in choices.iter().enumerate() {
        for (later, second) in choices.iter().enumerate().skip(index) {
            for facts in choices[later..].iter().map(|third| first | second | third) {
                let [inside, outside] = split(trials, facts);
                let score = inside.log_likelihood() + outside.log_likelihood()
                    - PRICE * f64::from(facts.count_ones());
                if inside.rate() > outside.rate() && score > best.0 + 1e-9 {
                    best = (score, facts);
                }
            }
        }
    }
    best.1
}

/// A sentence on where it fails, among boards of the given kind.
pub fn sentence(trials: &[Trial], chosen: u64, facts: &[String], boards: &str) -> String {
    let [inside, outside] = split(trials, chosen);
    let fails = format!("It fails {} of {} {boards}", inside.wrong, inside.all);
    match joined(ones(chosen).map(|bit| &facts[bit]), " and ") {
        when if when.is_empty() => format!("{fails}."),
        when => format!("{fails} when {when}, and {} of {} otherwise.", outside.wrong, outside.all),
    }
}
