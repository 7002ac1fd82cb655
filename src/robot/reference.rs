//! I, Robot as `spec/robot.md` tells it, each branch naming its rule.

use super::board::{Instruction, Maze};
use super::rules::{self, *};
use crate::grid::{Cell, Direction};
use crate::puzzle::Reference;
use crate::rule::{Event, Rule, Status};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Robot {
    pub at: Cell,
    pub heading: Direction,
}

impl Robot {
    fn event(self, rule: Rule) -> Event {
        Event { rule, who: ["north", "east", "south", "west"][self.heading as usize], at: self.at }
    }
}

impl Reference for Maze {
    const RULES: &'static [Rule] = rules::ALL;
    const SOLVABLE: Rule = FEWEST_INSTRUCTIONS;
    const UNSOLVABLE: Rule = UNREACHABLE;
    type Position = Robot;

    fn start(&self, log: &mut impl FnMut(Event)) -> Robot {
        let robot = Robot { at: self.start, heading: Direction::Up };
        if self.size.rows != self.size.cols {
            log(robot.event(ROWS_FIRST));
        }
        log(robot.event(STARTS_NORTH));
        robot
    }

    fn moves(&self, _: &Robot) -> impl Iterator<Item = Instruction> {
        Instruction::ALL.into_iter()
    }

    fn play(&self, &robot: &Robot, instruction: Instruction, log: &mut impl FnMut(Event)) -> (Robot, Status) {
        let (robot, rule) = match instruction {
            Instruction::Left => (Robot { heading: robot.heading.turned(3), ..robot }, TURN_LEFT),
            Instruction::Right => (Robot { heading: robot.heading.turned(1), ..robot }, TURN_RIGHT),
            Instruction::Go => match self.size.step(robot.at, robot.heading) {
                Some(at) if self.is_open(at) => (Robot { at, ..robot }, GO_ONE_CELL),
                ahead => {
                    log(robot.event(if ahead.is_some() { WALL_BLOCKS } else { BORDER_BLOCKS }));
                    (robot, BLOCKED_GO_COUNTS)
                }
            },
        };
        log(robot.event(rule));
        if robot.at == self.target {
            log(robot.event(ANY_HEADING_WINS));
            return (robot, Status::Won);
        }
        (robot, Status::Playing)
    }
}
