//! Lists every rule of I, Robot that applied to an instruction which the reference simulator has already played.
//! Traces and rule coverage use the list. Nothing here affects the outcome of a move.

use super::board::Maze;
use super::reference::Robot;
use super::rules::*;
use crate::model::{Event, Played, Rule, Status};

pub fn at_start(maze: &Maze, robot: &Robot) -> Vec<Event> {
    fired(robot, [(maze.size.rows != maze.size.cols, ROWS_FIRST), (true, STARTS_NORTH)])
}

pub fn of_move(played: &Played<Robot>) -> Vec<Event> {
    let (is_blocked, has_won) =
        (matches!(played.rule, WALL_BLOCKS | BORDER_BLOCKS), played.status == Status::Won);
    fired(
        &played.position,
        [(true, played.rule), (is_blocked, BLOCKED_GO_COUNTS), (has_won, ANY_HEADING_WINS)],
    )
}

fn fired(robot: &Robot, rules: impl IntoIterator<Item = (bool, Rule)>) -> Vec<Event> {
    let who = ["north", "east", "south", "west"][robot.heading as usize];
    rules.into_iter().filter_map(|(fires, rule)| fires.then_some(Event { rule, who, at: robot.at })).collect()
}
