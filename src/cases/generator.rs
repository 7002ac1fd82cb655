//! Seeded groups of cases. A group depends on the seed and its number alone, so any job can make it.

use super::Case;
use super::witness::Witness;
use crate::base::{Dice, Seeded};
use crate::model::{Class, Profile, Puzzle, labelled};
use crate::solve::Search;

/// The profile that draws from all the others but [`TIES`].
pub const MIXED: &str = "mixed";
/// The profile that varies the shipped near ties. It stays out of the mix, so that a new hunt changes no seed's cases.
pub const TIES: &str = "ties";
/// Hard cases whose names begin so live on their exact shape, so changed copies would be of no use.
const EXACT: &str = "widest-";

enum Source<P: Puzzle> {
    Drawn(&'static Profile<P>),
    Decisive,
    Pairs,
    Ties,
    Hard,
}

struct Recipe<P: Puzzle> {
    name: &'static str,
    about: &'static str,
    share: usize,
    source: Source<P>,
}

fn recipes<P: Puzzle>(class: Class) -> Vec<Recipe<P>> {
    let drawn = P::PROFILES.iter().filter(|profile| profile.class <= class);
    let mut recipes: Vec<_> = drawn
        .map(|profile| Recipe {
            name: profile.name,
            about: profile.about,
            share: profile.share,
            source: Source::Drawn(profile),
        })
        .collect();
    let total: usize = recipes.iter().map(|recipe| recipe.share).sum();
    recipes.extend([
        Recipe {
            name: "decisive",
            about: "one misreading of a rule changes the answer",
            share: total / 15,
            source: Source::Decisive,
        },
        Recipe {
            name: "pairs",
            about: "misreadings of two rules each change the answer",
            share: total / 30,
            source: Source::Pairs,
        },
        Recipe {
            name: TIES,
            about: "near ties, on which a wrong search misses the shortest way",
            share: 1,
            source: Source::Ties,
        },
        Recipe {
            name: "hard",
            about: "the smaller of the shipped hard cases, changed a little",
            share: 1,
            source: Source::Hard,
        },
    ]);
    recipes
}

/// The name and description of each profile.
pub fn profiles<P: Puzzle>(class: Class) -> Vec<(&'static str, &'static str)> {
    let mixed = (MIXED, "all of the others but `ties`, with some cases followed by a near twin");
    [mixed].into_iter().chain(recipes::<P>(class).iter().map(|recipe| (recipe.name, recipe.about))).collect()
}

pub struct Generator<P: Puzzle> {
    seed: u64,
    class: Class,
    recipes: Vec<Recipe<P>>,
    singles: Vec<Witness<P>>,
    pairs: Vec<Witness<P>>,
    ties: Vec<P>,
    hard: Vec<P>,
}

impl<P: Puzzle> Generator<P> {
    /// `profile` must be among the [`profiles`] of `class`.
    pub fn new(seed: u64, class: Class, profile: &str) -> Self {
        let mut recipes = recipes::<P>(class);
        recipes.retain(|recipe| profile == MIXED && recipe.name != TIES || recipe.name == profile);
        let uses = |name| recipes.iter().any(|recipe| recipe.name == name);
        let witnesses = if uses("decisive") || uses("pairs") { Witness::all() } else { Vec::new() };
        let (pairs, singles) = witnesses.into_iter().partition(Witness::is_for_a_pair);
        let ties = labelled(if uses(TIES) { P::TIES } else { "" }).map(|(_, board)| board).collect();
        let hard = uses("hard").then(P::hard_cases).into_iter().flatten();
        let mut hard =
            Vec::from_iter(hard.filter(|(name, _)| !name.starts_with(EXACT)).map(|(_, board)| board));
        let mut search = Search::new();
        hard.retain(|board| search.measure(board, P::GENERATED_POSITIONS).is_some());
        Generator { seed, class, recipes, singles, pairs, ties, hard }
    }

    /// Mostly a full file, and now and then each smaller number of cases.
    fn group_size(&self, group: u64) -> usize {
        let full =
            P::FORMAT.most_cases.map_or(100, |most| most + usize::from(self.class > Class::Contest) * 5);
        if group % 16 == 15 { 1 + (group / 16 % 15) as usize } else { full }
    }

    /// The sizes repeat after 240 groups.
    pub fn cases_before(&self, group: u64) -> u64 {
        let first = |groups| (0..groups).map(|group| self.group_size(group) as u64).sum::<u64>();
        group / 240 * first(240) + first(group % 240)
    }

    /// The cases of a group, made as they are asked for.
    pub fn group(&self, search: &mut Search<P>, group: u64) -> impl Iterator<Item = Case<P>> {
        let (mut seeded, mut last) = (Seeded::new(self.seed, group), None::<P>);
        let cases = std::iter::repeat_with(move || {
            let dice: &mut dyn Dice = &mut seeded;
            // What a solver leaves over from one case misleads it most on a case that is nearly the same.
            let twin = last.take().filter(|_| self.recipes.len() > 1 && dice.one_in(8));
            let case = match twin {
                Some(twin) if dice.one_in(4) => self.case(twin, search),
                Some(twin) => self.case(twin.mutated(dice), search),
                None => Some(self.draw(search, dice)),
            };
            last = case.as_ref().map(|case| case.board.clone());
            case
        });
        cases.flatten().take(self.group_size(group))
    }

    /// The cases of all groups, in order.
    pub fn cases(&self, search: &mut Search<P>) -> impl Iterator<Item = Case<P>> {
        (0..).flat_map(|group| self.group(search, group).collect::<Vec<_>>())
    }

    fn case(&self, board: P, search: &mut Search<P>) -> Option<Case<P>> {
        Case::new(board, search, self.class, P::GENERATED_POSITIONS)
    }

    fn draw(&self, search: &mut Search<P>, dice: &mut dyn Dice) -> Case<P> {
        let mut lot = dice.below(self.recipes.iter().map(|recipe| recipe.share).sum());
        let recipe =
            self.recipes.iter().find(|recipe| lot.checked_sub(recipe.share).map(|rest| lot = rest).is_none());
        let source = &recipe.expect("the lot is below the sum of the shares").source;
        loop {
            let case = match source {
                Source::Drawn(profile) => self.climbed(profile, search, dice),
                Source::Decisive => self.like_witness(dice.pick(&self.singles), search, dice),
                Source::Pairs => self.like_witness(dice.pick(&self.pairs), search, dice),
                Source::Ties => self.case(near(dice.pick(&self.ties), dice), search),
                Source::Hard => self.case(near(dice.pick(&self.hard), dice), search),
            };
            if let Some(case) = case {
                return case;
            }
        }
    }

    fn climbed(&self, profile: &Profile<P>, search: &mut Search<P>, dice: &mut dyn Dice) -> Option<Case<P>> {
        let mut best = self.case((profile.draw)(dice)?, search)?;
        // An unsolvable board stays as it is: a climb would hardly leave any.
        for _ in 0..best.answer.map_or(0, |_| profile.climb) {
            let next = self.case(best.board.mutated(dice), search);
            best = next.filter(|next| next.answer >= best.answer).unwrap_or(best);
        }
        Some(best)
    }

    fn like_witness(
        &self,
        witness: &Witness<P>,
        search: &mut Search<P>,
        dice: &mut dyn Dice,
    ) -> Option<Case<P>> {
        let case = self.case(near(&witness.board, dice), search)?;
        witness.is_matched_by(&case).then(|| case.made_for(witness.rules()))
    }
}

/// The board in another place, with up to two small changes.
fn near<P: Puzzle>(board: &P, dice: &mut dyn Dice) -> P {
    let varied = board.varied(dice);
    (0..dice.below(3)).fold(varied, |board, _| board.mutated(dice))
}
