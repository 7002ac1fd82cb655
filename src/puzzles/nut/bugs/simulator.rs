//! A deliberately wrong solver for Get the Nut, with a switch for each known mistake in the catalogue. It
//! predicts what a solver with those mistakes would answer. With every switch off it agrees with the reference
//! simulator, and it is separate so that the reference needs no switches.

use super::Kind::{self, *};
use super::meeting::*;
use crate::base::{Cell, Direction};
use crate::model::{Answer, Effect};
use crate::puzzles::cheapest::cheapest;
use crate::puzzles::nut::board::Tile::{self, Empty, Mouse, Nut, Pig, Squirrel, Tree};
use crate::puzzles::nut::board::{Forest, Roll, SIZE, Tiles};

/// The tiles, and the end cell and direction of the last roll. The last roll is kept only for the misreadings
/// that depend on it.
type State = (Tiles, Option<(Cell, Direction)>);

#[derive(PartialEq)]
enum Arrival {
    RollsOn,
    Stops,
    Won,
    Lost,
}

/// An animal that has just entered a cell.
struct Roller {
    at: Cell,
    direction: Direction,
    /// Whether the roll ends here even if the missed meetings are left out.
    stops_anyway: bool,
}

pub struct Simulator {
    start: Tiles,
    /// The switches that are on, each with its flavour.
    wrong: Vec<(Kind, usize)>,
}

impl Simulator {
    pub fn new(forest: &Forest, wrong: Vec<(Kind, usize)>) -> Simulator {
        let mut simulator = Simulator { start: forest.tiles, wrong };
        let others: Vec<Cell> = forest.tiles.find(|tile| matches!(tile, Mouse | Pig)).collect();
        if let (Some(flavour), [_, _, _, .., last]) = (simulator.flavour(DropsFifthAnimal), &others[..]) {
            simulator.start[*last] = [Empty, Tree][flavour];
        }
        simulator
    }

    fn flavour(&self, kind: Kind) -> Option<usize> {
        self.wrong.iter().find(|wrong| wrong.0 == kind).map(|wrong| wrong.1)
    }

    /// The flavour of the misreading that overlooks any of these `meetings`. If several do, the highest flavour
    /// prevails.
    fn misses(&self, meetings: u8) -> Option<usize> {
        let missed =
            self.wrong.iter().filter(|wrong| matches!(wrong.0, Misses(missed) if missed & meetings != 0));
        missed.map(|wrong| wrong.1).max()
    }

    fn is(&self, kind: Kind) -> bool {
        self.flavour(kind).is_some()
    }

    /// Whether a misreading with three flavours applies to one of two situations, which `side` tells apart.
    /// Flavour 0 applies to both, flavour 1 only if `side` is true, and flavour 2 only if it is false.
    fn is_on(&self, kind: Kind, side: bool) -> bool {
        self.flavour(kind).is_some_and(|flavour| flavour != 1 + usize::from(side))
    }

    fn rolls(&self, tile: Tile) -> bool {
        match tile {
            Mouse => !self.is(OnlySquirrelRolls) && !self.is(MiceNeverRoll),
            Pig => !self.is(OnlySquirrelRolls) && !self.is(PigsNeverRoll),
            Nut => self.is(NutRolls),
            _ => tile == Squirrel,
        }
    }

    pub fn play(&self, tiles: &Tiles, Roll { from, direction }: Roll) -> Vec<Effect<Tiles>> {
        let mut found = Vec::new();
        if self.rolls(tiles[from]) {
            self.roll(*tiles, from, direction, &mut found);
        }
        let effects =
            found.into_iter().map(|(_, next)| next.map_or(Effect::Wins, |(tiles, _)| Effect::Reaches(tiles)));
        effects.filter(|effect| *effect != Effect::Reaches(*tiles)).collect()
    }

    pub fn answer(&self, most: usize) -> Option<Answer> {
        let rolls = |tile| self.rolls(tile);
        cheapest((self.start, None), most, |&(tiles, last): &State, found| {
            for (from, direction) in
                tiles.find(rolls).flat_map(|from| Direction::ALL.map(|direction| (from, direction)))
            {
                let is_barred = last.is_some_and(|(at, went)| {
                    at == from
                        && (self.is(NeverRollsBack) && went == direction.turned(2)
                            || self.is(NeverTheSameAnimalTwice) && tiles[at] != Squirrel)
                });
                if !is_barred {
                    self.roll(tiles, from, direction, found);
                }
            }
        })
    }

    fn roll(
        &self,
        mut tiles: Tiles,
        mut at: Cell,
        direction: Direction,
        found: &mut Vec<(usize, Option<State>)>,
    ) {
        let (animal, mut cells) = (tiles[at], 0);
        // A solver that looks only straight ahead also meets a piece that is directly in front of the roll's
        // first cell.
        let looks_ahead = self.wrong.iter().any(|wrong| matches!(wrong, (Misses(_), 1)));
        while let Some(next) = self.ahead(&tiles, at, direction).or((looks_ahead && cells == 0).then_some(at))
        {
            (tiles[at], tiles[next], at, cells) = (Empty, animal, next, cells + 1);
            let roller = Roller { at, direction, stops_anyway: self.stops_anyway(&tiles, at, direction) };
            let arrival = match animal {
                Nut if tiles.is_beside(at, Squirrel) => Arrival::Won,
                Nut => Arrival::RollsOn,
                Pig => self.pig_arrives(&mut tiles, &roller),
                _ => self.prey_arrives(&mut tiles, &roller),
            };
            let falls =
                self.is(BorderIsACliff) && arrival == Arrival::RollsOn && SIZE.step(at, direction).is_none();
            if arrival == Arrival::Lost || falls {
                return;
            }
            let is_held =
                self.is(StopsBesideAnyAnimal) && SIZE.beside(at).any(|cell| tiles[cell].is_animal());
            let ends = arrival != Arrival::RollsOn
                || is_held
                || self.is(OneCellSteps)
                || self.ahead(&tiles, at, direction).is_none();
            if ends || self.is(StopsAnywhere) {
                let cost = if self.is(CountsCells) {
                    cells
                } else {
                    usize::from(animal == Squirrel || !self.is(OnlySquirrelCounts))
                };
                let last =
                    (self.is(NeverRollsBack) || self.is(NeverTheSameAnimalTwice)).then_some((at, direction));
                found.push((cost, (arrival != Arrival::Won).then_some((tiles, last))));
            }
            if ends {
                return;
            }
        }
    }

    fn ahead(&self, tiles: &Tiles, at: Cell, direction: Direction) -> Option<Cell> {
        let next = if self.is(RowsJoin) { flat_step(at, direction) } else { SIZE.step(at, direction) }?;
        match tiles[next] {
            Empty
                if self.start[next].is_animal()
                    && self.is_on(StartCellsStayBlocked, self.start[next] == Squirrel) =>
            {
                None
            }
            Empty => Some(next),
            Tree if self.is(RollsThroughTrees) => self.ahead(tiles, next, direction),
            Squirrel | Mouse | Pig if self.is(RollsThroughAnimals) => self.ahead(tiles, next, direction),
            _ => None,
        }
    }

    fn stops_anyway(&self, tiles: &Tiles, at: Cell, direction: Direction) -> bool {
        if self.misses(u8::MAX).is_none() {
            return false;
        }
        let meetings: &[(Tile, u8)] = match tiles[at] {
            Squirrel => &[(Nut, SQUIRREL_NUT), (Pig, SQUIRREL_PIG)],
            Mouse => &[(Nut, MOUSE_NUT), (Pig, MOUSE_PIG)],
            _ => &[(Nut, PIG_NUT), (Squirrel, PIG_SQUIRREL), (Mouse, PIG_MOUSE)],
        };
        let is_noticed =
            |&(tile, meeting): &(Tile, u8)| self.misses(meeting).is_none() && tiles.is_beside(at, tile);
        self.ahead(tiles, at, direction).is_none() || meetings.iter().any(is_noticed)
    }

    /// The cells with `tile` that the roller takes notice of in this kind of `meeting`.
    fn met(&self, tiles: &Tiles, roller: &Roller, tile: Tile, meeting: u8) -> Vec<Cell> {
        let Roller { at, direction, stops_anyway } = *roller;
        let wraps = self.is_on(RowEndsTouch, tile == Nut);
        let missed = self.misses(meeting);
        let beside = Direction::ALL.into_iter().filter(|&side| {
            missed.is_none_or(|flavour| [stops_anyway, side == direction, false, true][flavour])
        });
        let beside = beside.filter_map(|side| if wraps { flat_step(at, side) } else { SIZE.step(at, side) });
        let corners = self.is_on(CornersTouch, tile == Nut).then(|| SIZE.diagonal(at));
        beside.chain(corners.into_iter().flatten()).filter(|&cell| tiles[cell] == tile).collect()
    }

    /// Whether this kind of meeting stops the roller and does nothing else.
    fn is_harmless(&self, meeting: u8) -> bool {
        self.misses(meeting) == Some(3)
    }

    fn prey_arrives(&self, tiles: &mut Tiles, roller: &Roller) -> Arrival {
        let is_squirrel = tiles[roller.at] == Squirrel;
        let (with_pig, with_nut) =
            if is_squirrel { (SQUIRREL_PIG, SQUIRREL_NUT) } else { (MOUSE_PIG, MOUSE_NUT) };
        let at_pig = !self.met(tiles, roller, Pig, with_pig).is_empty();
        let at_nut = !self.met(tiles, roller, Nut, with_nut).is_empty();
        let nut_first = at_nut && (self.is(NutComesFirst(with_nut)) || self.is(NutComesFirst(AT_NUT)));
        if at_pig && !nut_first && !self.is_harmless(with_pig) {
            return if is_squirrel { Arrival::Lost } else { self.eat(tiles, &[roller.at], false) };
        }
        match (at_nut && !self.is_harmless(with_nut), is_squirrel) {
            (true, true) => Arrival::Won,
            (true, false) => Arrival::Lost,
            _ if at_pig || at_nut => Arrival::Stops,
            _ => Arrival::RollsOn,
        }
    }

    fn pig_arrives(&self, tiles: &mut Tiles, roller: &Roller) -> Arrival {
        let mut at_squirrel = !self.met(tiles, roller, Squirrel, PIG_SQUIRREL).is_empty();
        let at_nut = !self.met(tiles, roller, Nut, PIG_NUT).is_empty();
        let mut mice = self.met(tiles, roller, Mouse, PIG_MOUSE);
        if let Some(order) = self.flavour(PigEatsFirstFound).or(self.flavour(PigEatsOne)) {
            let mut sides =
                Direction::ordering(order).into_iter().filter_map(|side| SIZE.step(roller.at, side));
            let first = sides.find(|&cell| matches!(tiles[cell], Mouse | Squirrel));
            mice.retain(|&mouse| Some(mouse) == first);
            at_squirrel &= !self.is(PigEatsFirstFound) || mice.is_empty();
        }
        let spares_nut = self.is_harmless(PIG_NUT) || self.is(MouseSavesNut) && !mice.is_empty();
        if at_squirrel && !self.is_harmless(PIG_SQUIRREL) || at_nut && !spares_nut {
            return Arrival::Lost;
        }
        let other_pig = SIZE.beside(roller.at).find(|&cell| tiles[cell] == Pig);
        if let Some((other, flavour)) = other_pig.zip(self.flavour(PigEatsPig)) {
            tiles[[other, roller.at][flavour]] = Empty;
        }

        if !mice.is_empty() && !self.is_harmless(PIG_MOUSE) {
            let arrival = self.eat(tiles, &mice, true);
            if self.is(PigLandsOnPrey) {
                (tiles[roller.at], tiles[mice[0]]) = (Empty, Pig);
            }
            return if self.is(PigRollsOn) { Arrival::RollsOn } else { arrival };
        }
        let stops_at_pig = other_pig.is_some() && (self.is(PigStopsBesidePig) || self.is(PigEatsPig));
        if at_squirrel || at_nut || !mice.is_empty() || stops_at_pig {
            Arrival::Stops
        } else {
            Arrival::RollsOn
        }
    }

    fn eat(&self, tiles: &mut Tiles, mice: &[Cell], pig_rolled: bool) -> Arrival {
        for &mouse in mice {
            tiles[mouse] = if self.is_on(EatenMouseBlocks, pig_rolled) { Tree } else { Empty };
        }
        if self.is_on(EatenMouseLoses, pig_rolled) { Arrival::Lost } else { Arrival::Stops }
    }
}

/// The next cell as a buggy solver finds it in a flat array. The column is not checked, so a step can wrap into
/// another row.
fn flat_step(at: Cell, direction: Direction) -> Option<Cell> {
    let (down, right) = direction.offset();
    let index = SIZE.index(at).checked_add_signed(down * SIZE.cols as isize + right)?;
    (index < SIZE.area()).then(|| SIZE.cell(index))
}
