//! Generates the random cases that `judge` sends to a solver, in numbered *groups* of one input file each. A
//! group depends only on the seed and its number, so any thread can make it, and a run can be repeated.
//!
//! Each case comes from a *profile*, a named kind of board, and the mix of profiles changes as the group number
//! rises. More and more cases are made in the *late* way, which avoids boards that have probably been sent
//! already. Each group also gets ever larger searches from [climbs](super::climb).

use super::Case;
use super::age::Age;
use super::climb::Climber;
use super::witness::Witness;
use crate::base::{Dice, Seeded};
use crate::model::{Class, Profile, Puzzle, labelled, varied};
use crate::solve::Search;

/// The profile that draws from all the others.
pub const MIXED: &str = "mixed";
/// The profile that varies the built-in near ties, which are boards on which a faulty search misses the shortest
/// plan. It has no share of the early mix, so that regenerating the ties does not change the fixed random cases.
pub const TIES: &str = "ties";
/// Hard cases whose names have this prefix are hard only in their exact shape, so changed copies would be of no use.
const EXACT: &str = "widest-";
/// There are millions of boards with this many cells, so a board of this size is unlikely to be a repeat.
const AMPLE_CELLS: usize = 15;
/// A late case that is made from a witness gets `WITNESS_CHANGES` further changes, and at most `WITNESS_TRIES`
/// changes are tried to find them.
const WITNESS_CHANGES: usize = 2;
const WITNESS_TRIES: usize = 16;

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
    /// The profile's weight among the early cases, and among the late ones.
    shares: [usize; 2],
    source: Source<P>,
}

fn recipes<P: Puzzle>(class: Class) -> Vec<Recipe<P>> {
    let drawn = P::PROFILES.iter().filter(|profile| profile.class <= class);
    let mut recipes: Vec<_> = drawn
        .map(|profile| Recipe {
            name: profile.name,
            about: profile.about,
            shares: [profile.share, if profile.fades { 0 } else { profile.share }],
            source: Source::Drawn(profile),
        })
        .collect();
    let total: usize = recipes.iter().map(|recipe| recipe.shares[0]).sum();
    recipes.extend([
        Recipe {
            name: "decisive",
            about: "one misreading of a rule changes the answer",
            shares: [total / 15, total / 30],
            source: Source::Decisive,
        },
        Recipe {
            name: "pairs",
            about: "misreadings of two rules each change the answer",
            shares: [total / 30, total / 20],
            source: Source::Pairs,
        },
        Recipe {
            name: TIES,
            about: "near ties, on which a wrong search misses the shortest way",
            shares: [0, total / 15],
            source: Source::Ties,
        },
        Recipe {
            name: "hard",
            about: "the smaller of the shipped hard cases, changed a little",
            shares: [1, 1],
            source: Source::Hard,
        },
    ]);
    recipes
}

/// The name and description of each profile.
pub fn profiles<P: Puzzle>(class: Class) -> Vec<(&'static str, &'static str)> {
    let mixed = (MIXED, "all of the others, with some near twins, and ever harder cases as it goes on");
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
    /// The hard cases that are too large for the profile `hard`.
    summits: Vec<P>,
}

impl<P: Puzzle> Generator<P> {
    /// `profile` must be among the [`profiles`] of `class`.
    pub fn new(seed: u64, class: Class, profile: &str) -> Self {
        let mut recipes = recipes::<P>(class);
        recipes.retain(|recipe| profile == MIXED || recipe.name == profile);
        let uses = |name| recipes.iter().any(|recipe| recipe.name == name);
        let witnesses = if uses("decisive") || uses("pairs") { Witness::all() } else { Vec::new() };
        let (pairs, singles) = witnesses.into_iter().partition(Witness::is_for_a_pair);
        let ties = labelled(if uses(TIES) { P::TEXTS.ties } else { "" }).map(|(_, board)| board).collect();
        let hard = uses("hard").then(P::hard_cases).into_iter().flatten();
        let hard = hard.filter(|(name, _)| !name.starts_with(EXACT)).map(|(_, board)| board);
        let mut search = Search::new();
        let (hard, summits) = hard.partition(|board| search.measure(board, P::GENERATED_POSITIONS).is_some());
        Generator { seed, class, recipes, singles, pairs, ties, hard, summits }
    }

    fn is_mixed(&self) -> bool {
        self.recipes.len() > 1
    }

    /// The number of cases in a group. Most groups fill an input file, and every 16th has from 1 to 15 cases in turn.
    fn group_size(&self, group: u64) -> usize {
        let full =
            P::FORMAT.most_cases.map_or(100, |most| most + usize::from(self.class > Class::Contest) * 5);
        if group % 16 == 15 { 1 + (group / 16 % 15) as usize } else { full }
    }

    /// The number of cases in all the groups before `group`. The group sizes repeat after 240 groups.
    pub fn cases_before(&self, group: u64) -> u64 {
        let first = |groups| (0..groups).map(|group| self.group_size(group) as u64).sum::<u64>();
        group / 240 * first(240) + first(group % 240)
    }

    /// The cases of a group, made as they are asked for.
    pub fn group(&self, search: &mut Search<P>, group: u64) -> impl Iterator<Item = Case<P>> {
        let (size, age) = (self.group_size(group), Age(self.cases_before(group)));
        let (mut seeded, mut last) = (Seeded::new(self.seed, group), None::<P>);
        // The cases from climbs are consecutive. They start at a random index, so that small cases come before
        // and after them.
        let mut climbs_at = (self.is_mixed() && age.positions() > 0).then(|| seeded.below(size.div_ceil(2)));
        let mut climbed = Vec::new();
        (0..size).map(move |index| {
            let dice: &mut dyn Dice = &mut seeded;
            if climbs_at.take_if(|at| *at == index).is_some() {
                let mut climber = Climber { class: self.class, summits: &self.summits, search, dice };
                climbed = climber.cases(age.positions());
                climbed.reverse();
            }
            let case = climbed.pop().unwrap_or_else(|| self.after(last.take(), age, search, dice));
            last = Some(case.board.clone());
            case
        })
    }

    /// Makes the case that follows the board `last`. Some cases are copies or near copies of `last`, because
    /// state that a solver leaves over from one case misleads it most on a case that is nearly the same.
    fn after(&self, last: Option<P>, age: Age, search: &mut Search<P>, dice: &mut dyn Dice) -> Case<P> {
        let is_late = age.picks_late(dice);
        let twin = last.filter(|_| self.is_mixed() && dice.one_in(8)).and_then(|last| {
            let is_exact = !is_late && dice.one_in(4);
            self.case(if is_exact { last } else { last.mutated(dice) }, search)
        });
        let mut case = twin.unwrap_or_else(|| self.draw(is_late, search, dice));
        while is_late && self.is_mixed() && is_likely_a_repeat(&case.board, dice) {
            case = self.draw(is_late, search, dice);
        }
        case
    }

    /// The cases of all groups, in order.
    pub fn cases(&self, search: &mut Search<P>) -> impl Iterator<Item = Case<P>> {
        (0..).flat_map(|group| self.group(search, group).collect::<Vec<_>>())
    }

    fn case(&self, board: P, search: &mut Search<P>) -> Option<Case<P>> {
        Case::new(board, search, self.class, P::GENERATED_POSITIONS)
    }

    fn recipe(&self, is_late: bool, dice: &mut dyn Dice) -> &Recipe<P> {
        // A profile that the user asked for by name always has a share, however early or late the case is.
        let share = |recipe: &Recipe<P>| {
            if self.is_mixed() { recipe.shares[usize::from(is_late)] } else { recipe.shares[0].max(1) }
        };
        let mut lot = dice.below(self.recipes.iter().map(share).sum());
        let is_drawn = |recipe: &&Recipe<P>| lot.checked_sub(share(recipe)).map(|rest| lot = rest).is_none();
        self.recipes.iter().find(is_drawn).expect("the lot is below the sum of the shares")
    }

    fn draw(&self, is_late: bool, search: &mut Search<P>, dice: &mut dyn Dice) -> Case<P> {
        let source = &self.recipe(is_late, dice).source;
        // A late board gets one more random change, which multiplies the boards that a recipe can give. A profile
        // that was asked for by name keeps its exact kind of board, unless it varies built-in boards anyway.
        let is_stirred = is_late && (self.is_mixed() || matches!(source, Source::Ties | Source::Hard));
        let stirred = |board: P, dice: &mut dyn Dice| if is_stirred { board.mutated(dice) } else { board };
        loop {
            let case = match source {
                Source::Drawn(profile) => (profile.draw)(dice)
                    .and_then(|board| self.lengthened(stirred(board, dice), profile.climb, search, dice)),
                Source::Decisive => self.like_witness(dice.pick(&self.singles), is_late, search, dice),
                Source::Pairs => self.like_witness(dice.pick(&self.pairs), is_late, search, dice),
                Source::Ties => self.case(stirred(near(dice.pick(&self.ties), dice), dice), search),
                Source::Hard => self.case(stirred(near(dice.pick(&self.hard), dice), dice), search),
            };
            if let Some(case) = case {
                return case;
            }
        }
    }

    /// Tries `changes` small changes to the board, and keeps each unless it shortens the answer.
    fn lengthened(
        &self,
        board: P,
        changes: usize,
        search: &mut Search<P>,
        dice: &mut dyn Dice,
    ) -> Option<Case<P>> {
        let mut best = self.case(board, search)?;
        // An unsolvable board is left as it is, because the changes would make nearly all such boards solvable.
        for _ in 0..best.answer.map_or(0, |_| changes) {
            let next = self.case(best.board.mutated(dice), search);
            best = next.filter(|next| next.answer >= best.answer).unwrap_or(best);
        }
        Some(best)
    }

    fn like_witness(
        &self,
        witness: &Witness<P>,
        is_late: bool,
        search: &mut Search<P>,
        dice: &mut dyn Dice,
    ) -> Option<Case<P>> {
        let mut matching = |board| self.case(board, search).filter(|case| witness.is_matched_by(case));
        let mut case = matching(near(&witness.board, dice))?;
        let mut changes_left = if is_late { WITNESS_CHANGES } else { 0 };
        for _ in 0..WITNESS_TRIES {
            if changes_left == 0 {
                return Some(case.made_for(witness.rules()));
            }
            if let Some(next) = matching(case.board.mutated(dice)) {
                (case, changes_left) = (next, changes_left - 1);
            }
        }
        None
    }
}

/// Decides at random whether to reject a small board as a likely repeat. Each cell below `AMPLE_CELLS` halves the
/// number of possible boards, so it also halves the chance that the board is kept.
fn is_likely_a_repeat<P: Puzzle>(board: &P, dice: &mut dyn Dice) -> bool {
    !dice.one_in(1 << AMPLE_CELLS.saturating_sub(board.size().area()))
}

/// A randomly shifted or mirrored copy of the board, with up to two small changes.
fn near<P: Puzzle>(board: &P, dice: &mut dyn Dice) -> P {
    let moved = varied(board, dice);
    (0..dice.below(3)).fold(moved, |board, _| board.mutated(dice))
}
