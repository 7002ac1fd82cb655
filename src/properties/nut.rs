//! Property checks for the internals of the fast Get the Nut engine. Each of its shortcuts, lower bounds and
//! implementations of a roll is compared with the reference on its own, since a final answer could hide a fault
//! in one of them.

use super::{FastPaths, at_each_level, small_budget};
use crate::model::{Answer, Game, Played, Status};
use crate::puzzles::nut::board::{Forest, SIZE, Tiles};
use crate::puzzles::nut::fast::alone::{self, Course};
use crate::puzzles::nut::fast::bitboard::{AfterRoll, Animals, split};
use crate::puzzles::nut::fast::dense::{Dense, Guide};
use crate::puzzles::nut::fast::lanes::{LANES, Positions};
use crate::puzzles::nut::fast::numbering::Numbering;
use crate::puzzles::nut::fast::squirrels_region;
use crate::solve::Search;
use crate::solve::plain::explore;
use fearless_simd::{Level, dispatch};
use std::cell::RefCell;
use std::convert::Infallible;

fn animals(tiles: Tiles) -> Animals {
    split(&Forest { tiles }).1
}

impl FastPaths for Forest {
    fn searches() -> &'static std::thread::LocalKey<RefCell<Vec<Search<Forest>>>> {
        thread_local!(static SEARCHES: RefCell<Vec<Search<Forest>>> = at_each_level());
        &SEARCHES
    }

    fn check_each_path(&self, dense: &mut Dense, answer: Answer) {
        let (terrain, animals) = split(self);
        assert!(
            alone::answer(terrain, animals).is_none_or(|told| told == answer),
            "the squirrel's own rolls tell a wrong answer{self:?}"
        );
        if let Some(answer) = answer {
            assert!(
                alone::fewest_rolls(terrain, animals).is_some_and(|fewest| fewest <= answer),
                "the squirrel's fewest rolls are too many{self:?}"
            );
            assert!(
                animals.mice != 0 || Course::empty(terrain, false).hopeful() & animals.squirrel != 0,
                "a position with no mouse is dropped, but can be won{self:?}"
            );
        }
        // The engine answers most boards before it reaches the dense search, but that search must be right on them too.
        if let Some((terrain, animals)) = squirrels_region(terrain, animals)
            && Numbering::fits(terrain, animals)
        {
            let Ok(found) = dense.search(terrain, animals, Guide::LowerBound, |_| Ok::<_, Infallible>(()));
            assert_eq!(found.answer, answer, "the dense search differs{self:?}");
        }
        if let Some(bound) = self.lower_bound(self.tiles) {
            assert!(
                answer.is_none_or(|answer| u32::from(bound) <= answer),
                "the lower bound is too high{self:?}"
            );
        }
        assert_eq!(
            animals.winning_roll(terrain).is_some(),
            answer == Some(1),
            "the one-move shortcut is wrong{self:?}"
        );
    }

    fn check_position(&self, dense: &mut Dense, &tiles: &Tiles, _: usize) {
        let (terrain, before) = (split(self).0, animals(tiles));
        let numbering = Numbering::fits(terrain, before).then(|| Numbering::new(terrain));
        for roll in self.moves(&tiles) {
            let Played { position: after, status, .. } = self.play(&tiles, roll);
            let (from, place) = (SIZE.index(roll.from), Forest { tiles });
            let expected = match status {
                Status::Playing => AfterRoll::Next(animals(after)),
                Status::Won => AfterRoll::Won,
                Status::Lost => AfterRoll::Lost,
                Status::Illegal => AfterRoll::Blocked,
            };
            assert_eq!(
                before.roll(terrain, from, roll.direction),
                expected,
                "bitboards differ on {roll}{place:?}"
            );
            let Some(numbering) = &numbering else { continue };
            let (key, mut keys) = (numbering.key(before), [0; LANES]);
            let slot = (0..5)
                .find(|slot| key >> (5 * slot) & 31 == u32::from(numbering.number[from]))
                .expect("a slot");
            let (playing, at_nut, mice_left) = dispatch!(dense.level, simd => {
                let positions = Positions::unpack(simd, &[key; LANES], before.pigs.count_ones() as usize);
                let rolled = positions.roll(numbering, slot, roll.direction as usize, &mut keys);
                (rolled.playing, rolled.at_nut, rolled.mice_left)
            });
            let all = |holds: bool| if holds { u32::MAX } else { 0 };
            assert_eq!(playing, all(status == Status::Playing), "lanes differ on {roll}{place:?}");
            assert_eq!(
                at_nut & all(slot == 0),
                all(status == Status::Won),
                "lanes differ on {roll}{place:?}"
            );
            if status == Status::Playing {
                assert_eq!(mice_left, all(animals(after).mice != 0), "mice differ after {roll}{place:?}");
                assert_eq!(keys, [numbering.key(animals(after)); LANES], "keys differ after {roll}{place:?}");
            }
        }
    }
}

impl Forest {
    /// The dense search's bound for a position, if that search would take this board.
    fn lower_bound(&self, tiles: Tiles) -> Option<u8> {
        let (terrain, animals) = squirrels_region(split(self).0, animals(tiles))?;
        let numbering = Numbering::fits(terrain, animals).then(|| Numbering::new(terrain))?;
        let bounds = dispatch!(Level::baseline(), simd => numbering.lower_bounds(simd, terrain));
        Some(bounds[numbering.key(animals) as usize % 32])
    }
}

/// Checks what the pruning by lower bounds relies on: a position with a winning move has the bound 1, and no move
/// changes the bound by more than 1.
pub fn lower_bounds_are_consistent(forest: &Forest) {
    // The dense search must accept every board of contest size. If it refused them all, this check and the checks
    // of its SIMD rolls would pass without testing anything.
    let (terrain, animals) = split(forest);
    let is_contest_size =
        forest.broken_promises().is_empty() && !forest.is_unsettled() && terrain.by_nut != 0;
    assert!(
        !is_contest_size || Numbering::fits(terrain, animals),
        "the dense search does not take{forest:?}"
    );
    let Ok(found) = explore(forest, small_budget::<Forest>()) else { return };
    for (tiles, bound) in
        found.seen.keys().take(50).filter_map(|&tiles| Some((tiles, forest.lower_bound(tiles)?)))
    {
        for roll in forest.moves(&tiles) {
            match forest.play(&tiles, roll) {
                Played { status: Status::Won, .. } => {
                    assert_eq!(bound, 1, "{roll} wins{:?}", Forest { tiles })
                }
                Played { position: after, status: Status::Playing, .. } => {
                    let next = forest.lower_bound(after).expect("a settled board stays settled");
                    assert!(
                        next >= 1 && bound.abs_diff(next) <= 1,
                        "the bound jumps on {roll}{:?}",
                        Forest { tiles }
                    );
                }
                _ => {}
            }
        }
    }
}

/// Checks the pruning by regions: the reference gives the same answer when every pruned cell is made a tree.
pub fn only_the_squirrels_region_matters(forest: &Forest) {
    let answer = |forest: &Forest| {
        Search::new().engine(crate::solve::Engine::Reference).budget(small_budget::<Forest>()).answer(forest)
    };
    let (Ok(whole), (terrain, animals)) = (answer(forest), split(forest)) else { return };
    let Some((region, _)) = squirrels_region(terrain, animals) else {
        return assert_eq!(whole, None, "{forest:?}");
    };
    let kept =
        forest.moved(|cell| ((region.open | !terrain.open) >> SIZE.index(cell) & 1 == 1).then_some(cell));
    assert_eq!(answer(&kept.expect("the squirrel and the nut stay")), Ok(whole), "{forest:?}");
}
