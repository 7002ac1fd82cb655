//! Supplies the I, Robot mazes that are used to find out why a solver is wrong, by implementing `Experiments`.
//!
//! To find the step that a solver gets wrong, it makes an easier maze whose target is one cell earlier on a shortest
//! route. Advancing the start would not work: the robot always starts facing north, and rotating the maze to make up
//! for that would hide a bug that depends on direction. It also makes a maze with the target on each other open cell,
//! so that the solver's answers show the distance that it computes for each cell.

mod facts;
mod sizes;

use super::board::{Instruction, Maze};
use super::reference;
use crate::base::{Budget, Cell};
use crate::model::{Answer, Experiments, Fast, Scale, Segment};
use facts::Fact;
use indexmap::IndexSet;

type Scratch = <Maze as Fast>::Scratch;

impl Experiments for Maze {
    const SCALES: &'static [Scale<Maze>] = sizes::SCALES;
    type Fact = Fact;

    fn ladder() -> Vec<Maze> {
        sizes::ladder()
    }

    fn facts(&self, answer: Answer) -> Vec<Fact> {
        facts::of_board(self, answer)
    }

    fn segment(&self, scratch: &mut Scratch) -> Option<Segment<Maze, Fact>> {
        let mut lead = self.fast_plan(scratch, Budget::default()).ok()??;
        let turns = lead[..lead.len() - 1].iter().rev().take_while(|&&it| it != Instruction::Go).count();
        let moves = lead.split_off(lead.len() - 1 - turns);
        let play = |robot, &chosen| reference::play(self, robot, chosen).position;
        let before = lead.iter().fold(reference::start(self), play);
        let after = moves.iter().fold(before, play);
        let (gist, facts) = (facts::gist(before, after), facts::of_step(self, before, after));
        Some(Segment { lead, moves, rest: self.aimed_at(before.at), gist, facts })
    }

    /// True only for a solvable maze without loops, where there is just one route and no search can take a wrong one.
    fn needs_segment(&self, _: &mut Scratch) -> bool {
        let (mut reached, mut doors, mut next) = (IndexSet::from([self.start]), 0, 0);
        while let Some(&cell) = reached.get_index(next) {
            let open = self.size.beside(cell).filter(|&other| self.is_open(other));
            (doors, next) = (doors + open.clone().count(), next + 1);
            reached.extend(open);
        }
        // A door is an edge between two open cells. Each was counted from both sides, and a maze without loops
        // has one door fewer than it has cells.
        reached.contains(&self.target) && doors == 2 * (reached.len() - 1)
    }

    fn nearer(&self) -> Vec<Maze> {
        let targets = self.size.cells().filter(|&cell| self.is_open(cell) && cell != self.target);
        targets.filter_map(|cell| self.aimed_at(cell)).collect()
    }
}

impl Maze {
    /// The same maze with the target on another open cell. `None` if that cell is the start.
    fn aimed_at(&self, target: Cell) -> Option<Maze> {
        (target != self.start).then(|| Maze { target, ..self.clone() })
    }
}
