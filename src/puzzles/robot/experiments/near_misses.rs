//! How a wrong solver might come to a target too soon: a step is counted short, or a blocked GO gets through.

use super::Scratch;
use super::facts::{self, HEADINGS};
use crate::base::{Budget, Cell, Direction};
use crate::model::{Experiments, Fast, NearMiss, Segment};
use crate::puzzles::robot::board::{Instruction, Maze};
use crate::puzzles::robot::reference::{self, Robot};

pub fn all(maze: &Maze, scratch: &mut Scratch) -> Vec<NearMiss<Maze>> {
    let (levels, size) = (Vec::from_iter(maze.levels()), maze.size);
    let mut found = Vec::from_iter(maze.segment(scratch).map(|segment| {
        let text = "this took fewer instructions".into();
        NearMiss { segment, cost: None, text, shape: None, oddities: 0 }
    }));
    let mut answer = |maze: &Maze| maze.fast_answer(scratch, Budget::default()).unwrap_or_default();
    let mut sides_tried = Vec::new();
    for (depth, robot) in
        levels.iter().enumerate().flat_map(|(depth, level)| level.iter().map(move |&it| (depth, it)))
    {
        let (Robot { at, heading }, side) = (robot, HEADINGS[robot.heading as usize]);
        let mut add = |cost: Option<u32>, shape: &str, text: String| {
            let (lead, moves) = (lead_to(maze, &levels[..depth], robot), vec![Instruction::Go]);
            let segment = Segment { facts: facts::of(maze, robot, &moves), lead, moves, rest: None };
            let near_miss = NearMiss { segment, cost, text, shape: Some(shape.into()), oddities: 0 };
            found.extend(cost.map(|_| near_miss));
        };
        match size.step(at, heading) {
            Some(ahead) if maze.is_open(ahead) => continue,
            Some(wall) => {
                let mut opened = maze.clone();
                opened.flip(wall);
                add(answer(&opened), "enters", format!("GO {side} entered the wall at {wall}"));
            }
            None if sides_tried.contains(&heading) => {}
            None => {
                sides_tried.push(heading);
                add(
                    answer(&maze.widened(heading, true)),
                    "leaves",
                    format!("GO could cross the {side} border"),
                );
            }
        }
        if landings(maze, at, heading).contains(&Some(maze.target)) {
            add(Some(depth as u32 + 1), "lands", format!("GO {side} from {at} came out at {}", maze.target));
        }
    }
    found
}

/// Where a blocked GO comes out if it jumps the wall, wraps round, or runs on in reading order.
fn landings(maze: &Maze, at: Cell, heading: Direction) -> [Option<Cell>; 3] {
    let (size, (down, right)) = (maze.size, heading.offset());
    let is_at_border = size.step(at, heading).is_none();
    let opposite = std::iter::successors(Some(at), |&cell| size.step(cell, heading.turned(2))).last();
    let following = size.index(at).checked_add_signed(right).filter(|&index| index < size.area());
    [
        size.shifted(at, (2 * down, 2 * right)),
        opposite.filter(|_| is_at_border),
        following.map(|index| size.cell(index)),
    ]
}

/// The instructions that lead through these levels to a robot in the next one.
fn lead_to(maze: &Maze, levels: &[Vec<Robot>], mut robot: Robot) -> Vec<Instruction> {
    let mut lead = Vec::new();
    for level in levels.iter().rev() {
        let mut steps = level.iter().flat_map(|&before| Instruction::ALL.map(|chosen| (before, chosen)));
        let step = steps.find(|&(before, chosen)| reference::play(maze, before, chosen).position == robot);
        let (before, chosen) = step.expect("each level follows from the one before");
        robot = before;
        lead.insert(0, chosen);
    }
    lead
}
