//! Forests for experiments on a wrong solver.

mod facts;
mod near_misses;
mod sizes;

use super::board::{Forest, Roll, SIZE, Tile};
use crate::base::{Budget, Cell, Dice, Size};
use crate::model::{Dimension, Experiments, Fast, Game, Measure, NearMiss, Segment, Status};

type Scratch = <Forest as Fast>::Scratch;

impl Experiments for Forest {
    const MOVE: &'static str = "roll";
    const WITHOUT_SEGMENT: &'static str = "after that roll";
    const DIMENSIONS: &'static [Dimension] = {
        use Dimension::*;
        &[Answer, Animals, Mice, Pigs, OpenCells, Rows, Columns, Positions, Frontier]
    };

    fn dimension(&self, dimension: Dimension, measure: Measure) -> usize {
        match dimension {
            Dimension::Answer => measure.answer.unwrap_or(0) as usize,
            Dimension::Rows => self.extent(Tile::is_open).1.rows,
            Dimension::Columns => self.extent(Tile::is_open).1.cols,
            Dimension::Animals => self.tiles.count(Tile::is_animal),
            Dimension::Mice => self.tiles.count(|tile| tile == Tile::Mouse),
            Dimension::Pigs => self.tiles.count(|tile| tile == Tile::Pig),
            Dimension::OpenCells => self.tiles.count(Tile::is_open),
            Dimension::Positions => measure.positions,
            Dimension::Frontier => super::fast::frontier(self),
        }
    }

    fn sized(
        dimension: Dimension,
        value: usize,
        dice: &mut dyn Dice,
        scratch: &mut Scratch,
    ) -> Option<Forest> {
        sizes::sized(dimension, value, dice, scratch)
    }

    fn ladder() -> Vec<Forest> {
        sizes::ladder()
    }

    fn facts(&self) -> Vec<String> {
        facts::of_board(self)
    }

    fn images(&self) -> Vec<(&'static str, Forest)> {
        // A mirror image stays in the same rectangle, so that direction and place are varied one at a time.
        let (corner, Size { rows, cols }) = self.extent(|tile| tile != Tile::Tree);
        let (top, left) = (corner.row(), corner.col());
        let mapped = |to: &dyn Fn(usize, usize) -> (usize, usize)| {
            self.moved(|cell| {
                let (row, col) = to(cell.row() - top, cell.col() - left);
                Some(Cell::new(top + row, left + col))
            })
        };
        let outside = Cell::new(SIZE.rows, SIZE.cols);
        let shifted = |offset| self.moved(|cell| Some(SIZE.shifted(cell, offset).unwrap_or(outside)));
        let images = [
            ("shifted down", shifted((1, 0))),
            ("shifted right", shifted((0, 1))),
            ("shifted up", shifted((-1, 0))),
            ("shifted left", shifted((0, -1))),
            ("mirrored left to right", mapped(&|row, col| (row, cols - 1 - col))),
            ("mirrored top to bottom", mapped(&|row, col| (rows - 1 - row, col))),
            ("mirrored in its diagonal", mapped(&|row, col| (col, row))),
        ];
        images.into_iter().filter_map(|(how, image)| Some((how, image?))).collect()
    }

    fn segment(&self, scratch: &mut Scratch) -> Option<Segment<Forest>> {
        let roll = self.fast_plan(scratch, Budget::default()).ok()??[0];
        Some(self.segment_of(roll, self.after(roll)))
    }

    fn remainders(&self, scratch: &mut Scratch) -> Vec<Forest> {
        let plan = self.fast_plan(scratch, Budget::default()).unwrap_or_default().unwrap_or_default();
        let next = |forest: &mut Forest, roll| {
            *forest = forest.after(roll)?;
            Some(forest.clone())
        };
        plan.into_iter().scan(self.clone(), next).collect()
    }

    fn needs_segment(&self, scratch: &mut Scratch) -> bool {
        let mut answer = |forest: &Forest| forest.fast_answer(scratch, Budget::default()).unwrap_or_default();
        let Some(moves) = answer(self) else { return false };
        let is_best = |&roll: &Roll| match moves {
            1 => self.play(&self.tiles, roll).status == Status::Won,
            _ => self.after(roll).is_some_and(|next| answer(&next) == Some(moves - 1)),
        };
        self.moves(&self.tiles).filter(is_best).nth(1).is_none()
    }

    fn nearer(&self) -> Vec<Forest> {
        self.moves(&self.tiles).filter_map(|roll| self.after(roll)).collect()
    }

    fn near_misses(&self, scratch: &mut Scratch) -> Vec<NearMiss<Forest>> {
        near_misses::all(self, scratch)
    }
}

impl Forest {
    /// The board after a roll, if the game goes on.
    fn after(&self, roll: Roll) -> Option<Forest> {
        let played = self.play(&self.tiles, roll);
        (played.status == Status::Playing).then_some(Forest { tiles: played.position })
    }

    fn segment_of(&self, roll: Roll, rest: Option<Forest>) -> Segment<Forest> {
        Segment { lead: Vec::new(), moves: vec![roll], rest, facts: facts::of(self, roll) }
    }

    /// The top left corner and the size of the rectangle round the wanted tiles, among them the squirrel.
    fn extent(&self, wanted: fn(Tile) -> bool) -> (Cell, Size) {
        let span = |index: fn(Cell) -> usize| {
            let indexes = || self.tiles.find(wanted).map(index);
            let first = indexes().min().unwrap_or(0);
            (first, indexes().max().unwrap_or(0) + 1 - first)
        };
        let ((top, rows), (left, cols)) = (span(Cell::row), span(Cell::col));
        (Cell::new(top, left), Size { rows, cols })
    }
}
