//! Generates Get the Nut boards at random for testing solvers, and makes small random changes to a board. Each named
//! kind of board, such as "tiny" or "crowded", is called a *profile*. The code that both puzzles share gets these boards
//! through the trait `Material`, along with the built-in hard cases and the deliberately wrong solvers.

mod hunt;
mod images;
mod scenes;
mod shrink;

use super::bugs::{self, simulator::Simulator};
use super::data;
use crate::base::{Cell, Dice, Direction};
use crate::model::{
    Answer, Class, Climbs, Effect, Hunt, Image, Material, Misreading, Profile, Texts, labelled,
};
use crate::puzzles::nut::board::Tile::{self, Empty, Mouse, Nut, Pig, Squirrel, Tree};
use crate::puzzles::nut::board::{Forest, Roll, SIZE, Tiles};
use crate::puzzles::nut::parse::{MOST_ANIMALS, MOST_OPEN_CELLS};

impl Material for Forest {
    const TEXTS: Texts = data::TEXTS;
    const HUNT: Hunt<Forest> = hunt::HUNT;
    const IMAGES: &'static [Image<Forest>] = images::IMAGES;
    type Kind = bugs::Kind;
    const MISREADINGS: &'static [Misreading<bugs::Kind>] = bugs::MISREADINGS;
    const PROFILES: &'static [Profile<Forest>] = &[
        Profile::new("uniform", "any size and any animals, with no search for depth", 3, |dice| {
            let open = dice.between(4, MOST_OPEN_CELLS);
            grown(dice, open, 0, MOST_ANIMALS)
        }),
        Profile::new("tiny", "at most 9 open cells", 20, |dice| {
            let open = dice.between(3, 9);
            grown(dice, open, 0, MOST_ANIMALS)
        })
        .climbing(6)
        .fading(),
        Profile::new("cramped", "7 to 16 open cells, with animals in each other's way", 25, |dice| {
            let open = dice.between(7, 16);
            grown(dice, open, 3, MOST_ANIMALS)
        })
        .climbing(8),
        Profile::new("crowded", "five animals, in every mix", 15, |dice| {
            let open = dice.between(8, 16);
            grown(dice, open, MOST_ANIMALS, MOST_ANIMALS)
        })
        .climbing(6),
        Profile::new("borders", "paths along the borders and through the corners", 10, along_borders)
            .climbing(6),
        Profile::new("limits", "exactly 32 open cells and five animals", 2, |dice| {
            grown(dice, MOST_OPEN_CELLS, MOST_ANIMALS, MOST_ANIMALS)
        }),
        Profile::new("deep", "a short climb towards a long answer", 2, |dice| {
            let open = dice.between(10, 24);
            grown(dice, open, 2, 4)
        })
        .climbing(60),
        Profile::new("beyond", "up to 47 open cells and eight animals", 15, |dice| {
            let open = dice.between(12, 47);
            grown(dice, open, 1, 8)
        })
        .climbing(3)
        .extended(),
    ];
    const GENERATED_POSITIONS: usize = 2000;
    const CLIMBS: Climbs<Forest> = Climbs {
        start: |dice, _| {
            let (open, fewest) = (dice.between(20, MOST_OPEN_CELLS + 4), dice.between(4, MOST_ANIMALS));
            grown(dice, open.min(MOST_OPEN_CELLS), fewest, MOST_ANIMALS)
        },
        steps: 400,
        per_file: 2,
    };

    fn hard_cases() -> Vec<(String, Forest)> {
        let files = [include_str!("../data/deep.txt"), include_str!("../data/large.txt")];
        let record =
            crate::model::read(&include_bytes!("../../../../spec/records/nut-states.in")[..]).flatten();
        let cases =
            files.into_iter().flat_map(labelled).chain(record.map(|forest| ("largest-search", forest)));
        cases.map(|(name, forest)| (name.into(), forest)).collect()
    }

    fn scenes() -> impl Iterator<Item = (Forest, Self::Position, Self::Move)> {
        scenes::scenes()
    }

    fn draw(dice: &mut dyn Dice, class: Class) -> Forest {
        let mut tiles = Tiles([Tree; 48]);
        let (most_animals, most_open) =
            if class == Class::Contest { (MOST_ANIMALS, MOST_OPEN_CELLS) } else { (8, 47) };
        let others = (0..dice.below(most_animals)).map(|_| *dice.pick(&[Mouse, Pig])).collect::<Vec<_>>();
        for piece in [Nut, Squirrel].into_iter().chain(others) {
            place(&mut tiles, dice, piece, Tree, class);
        }
        for row in 0..SIZE.rows {
            let cleared = dice.below(256);
            for cell in (0..SIZE.cols).filter(|col| cleared >> col & 1 == 1).map(|col| Cell::new(row, col)) {
                if tiles[cell] == Tree && tiles.count(Tile::is_open) < most_open {
                    tiles[cell] = Empty;
                }
            }
        }
        Forest { tiles }
    }

    fn eased(&self) -> Forest {
        let mut tiles = self.tiles;
        if let Some(other) = tiles.find(|tile| matches!(tile, Mouse | Pig)).next() {
            tiles[other] = Empty;
            return Forest { tiles };
        }
        // Alone and two cells from the nut, the squirrel wins at once.
        let nut = self.only(Nut);
        let towards_middle = if nut.col() < SIZE.cols / 2 { 1 } else { -1 };
        let [gap, start] =
            [1, 2].map(|steps| Cell::new(nut.row(), nut.col().strict_add_signed(steps * towards_middle)));
        tiles[self.only(Squirrel)] = Tree;
        (tiles[gap], tiles[start]) = (Empty, Squirrel);
        if tiles.count(Tile::is_open) > MOST_OPEN_CELLS {
            tiles
                .find(|tile| tile == Empty)
                .filter(|&cell| cell != gap)
                .take(1)
                .for_each(|cell| tiles[cell] = Tree);
        }
        Forest { tiles }
    }

    fn mutated(&self, dice: &mut dyn Dice) -> Forest {
        loop {
            let mut tiles = self.tiles;
            let used: Vec<Cell> = tiles.find(|tile| tile != Tree).collect();
            let (cell, other) = (*dice.pick(&used), *dice.pick(&used));
            let near = SIZE.step(other, *dice.pick(&Direction::ALL)).unwrap_or(other);
            match dice.below(8) {
                0 => tiles[cell] = Tree,
                1 => tiles[near] = Empty,
                2 => tiles[cell] = *dice.pick(&[Empty, Mouse, Pig]),
                _ => (tiles[cell], tiles[near]) = (tiles[near], tiles[cell]),
            }
            if let Some(forest) = Forest::new(tiles).filter(|forest| forest != self) {
                return forest;
            }
        }
    }

    /// Open cells count most, then animals, then the distance from the top left corner.
    fn weight(&self) -> usize {
        let distance: usize = self.tiles.find(|tile| tile != Tree).map(|cell| cell.row() + cell.col()).sum();
        (self.tiles.count(Tile::is_open) * 48 + self.tiles.count(Tile::is_animal)) * 1024 + distance
    }

    fn smaller(&self) -> impl Iterator<Item = Forest> {
        shrink::smaller(self)
    }

    fn misread(&self, wrong: impl IntoIterator<Item = (bugs::Kind, usize)>, most: usize) -> Option<Answer> {
        Simulator::new(self, Vec::from_iter(wrong)).answer(most)
    }

    fn misplay(&self, wrong: (bugs::Kind, usize), tiles: &Tiles, chosen: Roll) -> Option<Vec<Effect<Tiles>>> {
        wrong.0.changes_a_roll().then(|| Simulator::new(self, vec![wrong]).play(tiles, chosen))
    }
}

/// Puts `piece` on an `onto` cell where the board stays in `class`, if there is one.
fn place(tiles: &mut Tiles, dice: &mut dyn Dice, piece: Tile, onto: Tile, class: Class) -> bool {
    let unsettles =
        |other| class != Class::Unsettled && matches!((piece, other), (Mouse, Pig) | (Pig, Mouse));
    let fits = |&cell: &Cell| {
        !SIZE.beside(cell).any(|other| tiles[other].clashes_with(piece) || unsettles(tiles[other]))
    };
    let cells: Vec<Cell> = tiles.find(|tile| tile == onto).filter(fits).collect();
    if !cells.is_empty() {
        tiles[*dice.pick(&cells)] = piece;
    }
    !cells.is_empty()
}

/// Puts the nut and from `fewest` to `most` animals on the empty cells. For a given number of animals, each split
/// into mice and pigs is equally likely.
fn peopled(mut tiles: Tiles, dice: &mut dyn Dice, fewest: usize, most: usize) -> Option<Forest> {
    let others = dice.between(fewest.max(1), most) - 1;
    let pigs = dice.between(0, others);
    let mut pieces =
        [Nut, Squirrel].into_iter().chain((0..others).map(|index| if index < pigs { Pig } else { Mouse }));
    pieces.all(|piece| place(&mut tiles, dice, piece, Empty, Class::Contest)).then_some(Forest { tiles })
}

/// A forest with `open` open cells and from `fewest` to `most` animals. Its clearing is grown at random from one cell.
fn grown(dice: &mut dyn Dice, open: usize, fewest: usize, most: usize) -> Option<Forest> {
    let mut tiles = Tiles([Tree; 48]);
    let mut cells = vec![Cell::new(dice.below(SIZE.rows), dice.below(SIZE.cols))];
    tiles[cells[0]] = Empty;
    // Thin clearings have corridors and pockets, where the order of moves matters.
    let thin = !dice.one_in(3);
    while cells.len() <= open {
        let Some(cell) = SIZE.step(*dice.pick(&cells), *dice.pick(&Direction::ALL)) else { continue };
        let widens = thin && SIZE.beside(cell).filter(|&other| tiles[other] == Empty).count() > 1;
        if tiles[cell] == Tree && (!widens || dice.one_in(5)) {
            tiles[cell] = Empty;
            cells.push(cell);
        }
    }
    peopled(tiles, dice, fewest, most)
}

fn along_borders(dice: &mut dyn Dice) -> Option<Forest> {
    let mut tiles = Tiles([Tree; 48]);
    let (row, col) = (dice.below(SIZE.rows), *dice.pick(&[0, SIZE.cols - 1]));
    for cell in SIZE.cells() {
        let on_path = cell.row() == row || cell.col() == col;
        let odds = if SIZE.beside(cell).count() < 4 { 3 } else { 10 };
        if on_path || dice.one_in(odds) {
            tiles[cell] = Empty;
        }
    }
    peopled(tiles, dice, 2, MOST_ANIMALS)
}
