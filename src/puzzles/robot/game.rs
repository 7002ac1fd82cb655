//! Connects the parser and the reference simulator of I, Robot to the code that both puzzles share, by implementing
//! the trait `Game`. It also checks a maze against the statement's size limits. For drawings, it shows the robot as
//! `^`, `>`, `v` or `<`, according to the way it faces, and reads the robot's position back from such a character.

use super::board::{Instruction, Maze};
use super::parse::{ARROWS, CONTEST_SIDE};
use super::reference::Robot;
use super::{events, parse, reference, rules};
use crate::base::{Cell, Direction, InputError, Scanner, Size};
use crate::model::{Event, Format, Game, Piece, Played, Rulebook};

impl Game for Maze {
    const NAME: &'static str = "robot";
    const FORMAT: Format = parse::FORMAT;
    const RULES: Rulebook =
        Rulebook { all: rules::ALL, solvable: rules::FEWEST_INSTRUCTIONS, unsolvable: rules::UNREACHABLE };
    type Move = Instruction;
    type Position = Robot;

    fn read_case(scanner: &mut Scanner<'_>) -> Result<Option<Maze>, InputError> {
        parse::read_case(scanner)
    }

    fn broken_promises(&self) -> Vec<String> {
        let sides = [(self.size.rows, "rows"), (self.size.cols, "columns")];
        let broken = sides.into_iter().filter(|&(count, _)| count > CONTEST_SIDE);
        broken
            .map(|(count, what)| format!("{count} {what}; the statement promises at most {CONTEST_SIDE}"))
            .collect()
    }

    fn start(&self) -> Robot {
        reference::start(self)
    }

    fn moves(&self, _: &Robot) -> impl Iterator<Item = Instruction> {
        Instruction::ALL.into_iter()
    }

    fn play(&self, before: &Robot, chosen: Instruction) -> Played<Robot> {
        reference::play(self, *before, chosen)
    }

    fn events(&self, before: &Robot, made: Option<(Instruction, &Played<Robot>)>) -> Vec<Event> {
        made.map_or_else(|| events::at_start(self, before), |(_, played)| events::of_move(played))
    }

    fn size(&self) -> Size {
        self.size
    }

    fn terrain(&self, cell: Cell) -> char {
        match self.is_open(cell) {
            _ if cell == self.target => 'T',
            true => '.',
            false => '#',
        }
    }

    fn pieces(&self, robot: &Robot) -> Vec<Piece> {
        vec![Piece { letter: ARROWS[robot.heading as usize], at: robot.at }]
    }

    fn position(&self, pieces: &[Piece]) -> Option<Robot> {
        let &[Piece { letter, at }] = pieces else { return None };
        let heading = Direction::ALL[ARROWS.iter().position(|arrow| arrow.eq_ignore_ascii_case(&letter))?];
        (self.size.contains(at) && self.is_open(at)).then_some(Robot { at, heading })
    }

    fn starting_at(&self, robot: &Robot) -> Option<Maze> {
        (robot.heading == Direction::Up && robot.at != self.target)
            .then(|| Maze { start: robot.at, ..self.clone() })
    }
}
