//! The catalogue of ways to get I, Robot wrong. [`simulator`] plays them.

pub mod simulator;

use crate::base::Direction::{self, Down, Left, Right};
use crate::model::Misreading;
use crate::puzzles::robot::rules::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    ColumnsFirst,
    Starts(Direction),
    StartsAnyWay,
    GoSlides,
    GoAnyDistance,
    GoesBackwards,
    TurnsAreFree,
    TurnsCostTwo,
    TurnIncludesGo,
    TurningRoundCostsOne,
    NeverTurnsRound,
    NoLeftTurn,
    NoRightTurn,
    WallsIgnored,
    WrapsRound,
    WalksOutside,
    RimIsWall,
    MustFaceNorth,
    FewestCellsFirst,
    SeenWithoutHeading,
}
use Kind::*;

pub const MISREADINGS: &[Misreading<Kind>] = crate::model::misreadings! {
    ColumnsFirst, 2, "columns-first", Some(ROWS_FIRST), "the first number counted the columns";
    Starts(Down), 1, "starts-south", Some(STARTS_NORTH), "the robot started facing south";
    Starts(Right), 1, "starts-east", Some(STARTS_NORTH), "the robot started facing east";
    Starts(Left), 1, "starts-west", Some(STARTS_NORTH), "the robot started facing west";
    StartsAnyWay, 1, "starts-any-way", Some(STARTS_NORTH), "the robot could choose its first heading";
    GoSlides, 2, "go-slides", Some(GO_ONE_CELL), "GO ran on until something was in the way";
    GoAnyDistance, 1, "go-any-distance", Some(GO_ONE_CELL), "one GO covered any number of cells";
    GoesBackwards, 1, "goes-backwards", Some(GO_ONE_CELL), "the robot could step backwards";
    TurnsAreFree, 1, "turns-are-free", Some(FEWEST_INSTRUCTIONS), "turns did not count";
    TurnsCostTwo, 1, "turns-cost-two", Some(FEWEST_INSTRUCTIONS), "a quarter turn counted twice";
    TurnIncludesGo, 2, "turn-includes-go", Some(TURN_LEFT), "a turn also moved the robot";
    TurningRoundCostsOne, 1, "turning-round-costs-one", Some(TURN_LEFT), "one instruction turned the robot round";
    NeverTurnsRound, 1, "never-turns-round", Some(TURN_RIGHT), "the robot could not turn twice in a row";
    NoLeftTurn, 1, "no-left-turn", Some(TURN_LEFT), "the robot could only turn right";
    NoRightTurn, 1, "no-right-turn", Some(TURN_RIGHT), "the robot could only turn left";
    WallsIgnored, 1, "walls-ignored", Some(WALL_BLOCKS), "the robot could go through walls";
    WrapsRound, 2, "wraps-round", Some(BORDER_BLOCKS), "the robot came back in on the other side of the grid";
    WalksOutside, 7, "walks-outside", Some(BORDER_BLOCKS), "the robot could walk just outside the grid";
    RimIsWall, 7, "rim-is-wall", Some(BORDER_BLOCKS), "the robot could not enter an outermost row or column";
    MustFaceNorth, 1, "must-face-north", Some(ANY_HEADING_WINS), "the robot had to end facing north";
    FewestCellsFirst, 1, "fewest-cells-first", Some(FEWEST_INSTRUCTIONS), "the best route had to be among those with the fewest cells";
    SeenWithoutHeading, 24, "seen-without-heading", Some(FEWEST_INSTRUCTIONS), "the first route found to a cell were the best, whatever its turns";
};
