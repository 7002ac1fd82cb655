//! Implements `Experiments` for Get the Nut, which supplies the boards that are used to find out why a solver is
//! wrong. To locate a wrong move, it plays the first roll of a shortest plan and offers the resulting forest as a
//! new, easier board.

mod facts;
mod sizes;

use super::board::{Forest, Roll};
use crate::base::Budget;
use crate::model::{Answer, Experiments, Fast, Game, Scale, Segment, Status};
use facts::Fact;

type Scratch = <Forest as Fast>::Scratch;

impl Experiments for Forest {
    const SCALES: &'static [Scale<Forest>] = sizes::SCALES;
    type Fact = Fact;

    fn ladder() -> Vec<Forest> {
        sizes::ladder()
    }

    fn facts(&self, answer: Answer) -> Vec<Fact> {
        facts::of_board(self, answer)
    }

    fn segment(&self, scratch: &mut Scratch) -> Option<Segment<Forest, Fact>> {
        let roll = self.fast_plan(scratch, Budget::default()).ok()??[0];
        let gist = [Fact::Rolls(self.tiles[roll.from]), Fact::Goes(roll.direction)];
        let facts = facts::of_roll(self, roll);
        Some(Segment { lead: Vec::new(), moves: vec![roll], rest: self.after(roll), gist, facts })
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
}

impl Forest {
    /// The board after a roll, if the game goes on.
    fn after(&self, roll: Roll) -> Option<Forest> {
        let played = self.play(&self.tiles, roll);
        (played.status == Status::Playing).then_some(Forest { tiles: played.position })
    }
}
