//! Lists facts about a forest or about one roll, such as "there are several pigs" or "the roll ends in the top row",
//! and words them for a report. The explainer looks for the facts that a wrong solver's failures have in common.

use crate::base::{Cell, Direction, counted};
use crate::model::{Answer, Game, Rule};
use crate::puzzles::nut::board::Tile::{self, Empty, Mouse, Pig, Tree};
use crate::puzzles::nut::board::{Forest, Roll, SIZE};
use indexmap::IndexSet;
use std::fmt;
use std::iter::successors;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fact {
    Rolls(Tile),
    Goes(Direction),
    GoesSideways(bool),
    Length(usize),
    LengthAtLeast(usize),
    Applies(Rule),
    CouldRollOn,
    /// This end of the roll is past the first 32 cells, so a solver with a 32-bit mask of cells loses it.
    PastCell32(End),
    InRim(End, Direction),
    /// The piece is on this side of the roll's last cell.
    BesideTheEnd(Tile, Direction),
    /// The piece is straight ahead of the roll's last cell, or else to its left or right.
    AheadOfTheEnd(Tile, bool),
    /// A piece beside the roll's last cell is in the outermost row or column on this side.
    MeetsInRim(Direction),
    /// The roll comes near this piece in this way. A direction adds that the piece is in the outermost row or
    /// column on that side.
    Comes(Near, Tile, Option<Direction>),
    /// The piece is diagonally next to a cell that the roll enters, at the corner that lies clockwise from this side.
    AtCorner(Tile, Direction),
    // The rest are about the whole forest.
    NothingWins,
    MouseAndPig,
    Several(Tile),
    StartsInRim(Tile, Direction),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum End {
    First,
    Last,
}

/// The ways in which a roll comes close to another piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Near {
    AtTheStart,
    InPassing,
    ByACorner,
    /// The roller is at the end of a row and the piece at the start of the next row, or the reverse.
    InReadingOrder,
    BySideOrCorner,
}

/// The facts about a roll from the forest's start. The first two say which animal rolls, and which way.
pub fn of_roll(forest: &Forest, roll: Roll) -> Vec<Fact> {
    let (Roll { from, direction }, mut others) = (roll, forest.tiles);
    let played = forest.play(&forest.tiles, roll);
    let end = played.at;
    others[from] = Empty;
    let entered = successors(Some(from), |&cell| SIZE.step(cell, direction).filter(|_| cell != end));
    let entered = Vec::from_iter(entered.skip(1));
    let is_piece = |cell: &Cell| !matches!(others[*cell], Empty | Tree);
    let mut facts = vec![
        Fact::Rolls(forest.tiles[from]),
        Fact::Goes(direction),
        Fact::GoesSideways(matches!(direction, Direction::Left | Direction::Right)),
        Fact::Length(entered.len()),
    ];
    let events = forest.events(&forest.tiles, Some((roll, &played)));
    facts.extend(events.iter().skip(1).map(|event| Fact::Applies(event.rule)));
    facts.extend((2..=entered.len().min(4)).map(Fact::LengthAtLeast));
    facts
        .extend(SIZE.step(end, direction).filter(|&ahead| others[ahead] == Empty).map(|_| Fact::CouldRollOn));
    for (cell, which) in [(from, End::First), (end, End::Last)] {
        facts.extend((SIZE.index(cell) >= 32).then_some(Fact::PastCell32(which)));
        facts.extend(SIZE.rims(cell).map(|side| Fact::InRim(which, side)));
    }
    for side in Direction::ALL {
        if let Some(cell) = SIZE.step(end, side).filter(is_piece) {
            facts.push(Fact::BesideTheEnd(others[cell], side));
            facts.push(Fact::AheadOfTheEnd(others[cell], side == direction));
            facts.extend(SIZE.step(cell, side).is_none().then_some(Fact::MeetsInRim(side)));
        }
    }
    let mut comes = |cells: &mut dyn Iterator<Item = Cell>, near: Near| {
        for cell in cells.filter(is_piece) {
            let rims = [None].into_iter().chain(SIZE.rims(cell).map(Some));
            facts.extend(rims.map(|rim| Fact::Comes(near, others[cell], rim)));
        }
    };
    let way = || entered.iter().copied();
    comes(&mut SIZE.beside(from), Near::AtTheStart);
    comes(&mut way().filter(|&cell| cell != end).flat_map(|cell| SIZE.beside(cell)), Near::InPassing);
    comes(&mut way().flat_map(|cell| SIZE.diagonal(cell)), Near::ByACorner);
    comes(&mut way().filter_map(round_the_end), Near::InReadingOrder);
    comes(&mut way().flat_map(|cell| SIZE.beside(cell).chain(SIZE.diagonal(cell))), Near::BySideOrCorner);
    for side in Direction::ALL {
        let corners = way().filter_map(|cell| SIZE.step(SIZE.step(cell, side)?, side.turned(1)));
        facts.extend(corners.filter(is_piece).map(|cell| Fact::AtCorner(others[cell], side)));
    }
    IndexSet::<Fact>::from_iter(facts).into_iter().collect()
}

pub fn of_board(forest: &Forest, answer: Answer) -> Vec<Fact> {
    let [mice, pigs] = [Mouse, Pig].map(|wanted| forest.tiles.count(|tile| tile == wanted));
    let whole = [
        (answer.is_none(), Fact::NothingWins),
        (mice.min(pigs) > 0, Fact::MouseAndPig),
        (mice > 1, Fact::Several(Mouse)),
        (pigs > 1, Fact::Several(Pig)),
    ];
    let mut facts =
        IndexSet::<Fact>::from_iter(whole.into_iter().filter_map(|(holds, fact)| holds.then_some(fact)));
    for cell in forest.tiles.find(|tile| !matches!(tile, Empty | Tree)) {
        facts.extend(SIZE.rims(cell).map(|side| Fact::StartsInRim(forest.tiles[cell], side)));
    }
    facts.into_iter().collect()
}

/// For a cell in the first or last column, its neighbour in reading order that lies in another row.
fn round_the_end(cell: Cell) -> Option<Cell> {
    let index = SIZE.index(cell);
    let indexes = [index.wrapping_sub(1), index + 1].into_iter().filter(|&other| other < SIZE.area());
    indexes.map(|other| SIZE.cell(other)).find(|other| other.row() != cell.row())
}

impl crate::model::Fact for Fact {
    fn advice(self) -> Option<&'static str> {
        match self {
            Fact::NothingWins => Some("Look at what your solver does when its search ends without a win."),
            Fact::Several(_) => {
                Some("Look at how your solver stores two animals of one kind and tells them apart.")
            }
            Fact::StartsInRim(..) => {
                Some("Look at how your solver reads that line of the board, and at its tests for the border.")
            }
            _ => None,
        }
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named =
            |tile: Tile| format!("{} {}", if matches!(tile, Mouse | Pig) { "a" } else { "the" }, tile.name());
        let verb = |end| if end == End::First { "starts" } else { "ends" };
        match *self {
            Fact::Rolls(animal) => write!(f, "{} rolls", named(animal)),
            Fact::Goes(way) => write!(f, "the roll goes {}", ["up", "right", "down", "left"][way as usize]),
            Fact::GoesSideways(true) => write!(f, "the roll goes left or right"),
            Fact::GoesSideways(false) => write!(f, "the roll goes up or down"),
            Fact::Length(cells) => write!(f, "the roll is {} long", counted(cells, "cell")),
            Fact::LengthAtLeast(cells) => write!(f, "the roll is at least {cells} cells long"),
            Fact::Applies(rule) => write!(f, "the rule {} applies", rule.name),
            Fact::CouldRollOn => write!(f, "the roll ends although the next cell is free"),
            Fact::PastCell32(end) => write!(f, "the roll {} in one of the last two rows", verb(end)),
            Fact::InRim(end, side) => write!(f, "the roll {} in {}", verb(end), side.rim()),
            Fact::BesideTheEnd(piece, side) => {
                let side = ["above", "to the right of", "below", "to the left of"][side as usize];
                write!(f, "{} is {side} the cell where the roll ends", named(piece))
            }
            Fact::AheadOfTheEnd(piece, true) => {
                write!(f, "the roll ends with {} straight ahead", named(piece))
            }
            Fact::AheadOfTheEnd(piece, false) => write!(f, "the roll ends with {} at its side", named(piece)),
            Fact::MeetsInRim(side) => {
                write!(f, "the roll ends beside an animal or the nut in {}", side.rim())
            }
            Fact::Comes(near, piece, rim) => {
                let how = match near {
                    Near::AtTheStart => "starts beside",
                    Near::InPassing => "passes",
                    Near::ByACorner => "comes corner to corner with",
                    Near::InReadingOrder => "enters a cell at the border that in reading order is next to",
                    Near::BySideOrCorner => "comes near",
                };
                write!(f, "the roll {how} {}", named(piece))?;
                rim.map_or(Ok(()), |side| write!(f, " in {}", side.rim()))
            }
            Fact::AtCorner(piece, side) => {
                let corner = ["top right", "bottom right", "bottom left", "top left"][side as usize];
                write!(f, "the roll enters a cell with {} at its {corner} corner", named(piece))
            }
            Fact::NothingWins => write!(f, "there is no solution"),
            Fact::MouseAndPig => write!(f, "there are both a mouse and a pig"),
            Fact::Several(animal) => {
                write!(f, "there are several {}", if animal == Mouse { "mice" } else { "pigs" })
            }
            Fact::StartsInRim(piece, side) => write!(f, "{} starts in {}", named(piece), side.rim()),
        }
    }
}
