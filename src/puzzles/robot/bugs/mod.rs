//! The catalogue of known mistakes, called misreadings, in solvers for I, Robot. Each entry has a name, the rule
//! that it breaks, and the words that a report uses for it. [`simulator`] computes the answers that a solver with
//! such a mistake would give, so that a user's solver can be matched against them.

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

impl Kind {
    /// Whether the mistake changes the result of a single instruction. The other kinds go wrong in reading,
    /// starting, counting or searching, or add an instruction.
    pub fn changes_an_instruction(self) -> bool {
        matches!(
            self,
            GoSlides
                | GoAnyDistance
                | TurnIncludesGo
                | NoLeftTurn
                | NoRightTurn
                | WallsIgnored
                | WrapsRound
                | WalksOutside
                | RimIsWall
                | MustFaceNorth
        )
    }
}

pub const MISREADINGS: &[Misreading<Kind>] = crate::model::misreadings! {
    ColumnsFirst, 2, "columns-first", Some(ROWS_FIRST), "the first number counted the columns",
        "the two sizes swapped, in reading them or in the test of the bounds";
    Starts(Down), 1, "starts-south", Some(STARTS_NORTH), "the robot started facing south",
        "a table of directions in which north adds to the row";
    Starts(Right), 1, "starts-east", Some(STARTS_NORTH), "the robot started facing east",
        "starting with heading 0 in a table that begins with east, or with rows and columns swapped";
    Starts(Left), 1, "starts-west", Some(STARTS_NORTH), "the robot started facing west",
        "a table of directions with rows and columns swapped";
    StartsAnyWay, 1, "starts-any-way", Some(STARTS_NORTH), "the robot could choose its first heading",
        "pushing all four headings at the start, or not charging for the first turn";
    GoSlides, 2, "go-slides", Some(GO_ONE_CELL), "GO ran on until something was in the way",
        "a loop where GO needs one step";
    GoAnyDistance, 1, "go-any-distance", Some(GO_ONE_CELL), "one GO covered any number of cells",
        "pushing every cell of a straight run at the same cost";
    GoesBackwards, 1, "goes-backwards", Some(GO_ONE_CELL), "the robot could step backwards",
        "charging for a turn only when the axis changes";
    TurnsAreFree, 1, "turns-are-free", Some(FEWEST_INSTRUCTIONS), "turns did not count",
        "a search over cells that counts steps alone";
    TurnsCostTwo, 1, "turns-cost-two", Some(FEWEST_INSTRUCTIONS), "a quarter turn counted twice",
        "adding for a turn in two places";
    TurnIncludesGo, 2, "turn-includes-go", Some(TURN_LEFT), "a turn also moved the robot",
        "stepping ahead after every instruction, and not after GO alone";
    TurningRoundCostsOne, 1, "turning-round-costs-one", Some(TURN_LEFT), "one instruction turned the robot round",
        "charging 1 for any change of heading";
    NeverTurnsRound, 1, "never-turns-round", Some(TURN_RIGHT), "the robot could not turn twice in a row",
        "trying only ahead, left and right as steps, even at the start";
    NoLeftTurn, 1, "no-left-turn", Some(TURN_LEFT), "the robot could only turn right",
        "both turns adding 1 to the heading";
    NoRightTurn, 1, "no-right-turn", Some(TURN_RIGHT), "the robot could only turn left",
        "both turns adding 3 to the heading, or taking 1 from it";
    WallsIgnored, 1, "walls-ignored", Some(WALL_BLOCKS), "the robot could go through walls",
        "a test of the next cell that checks the bounds alone, or the wrong letter";
    WrapsRound, 2, "wraps-round", Some(BORDER_BLOCKS), "the robot came back in on the other side of the grid",
        "coordinates taken modulo the size, or a flat index with no check of the column";
    WalksOutside, 7, "walks-outside", Some(BORDER_BLOCKS), "the robot could walk just outside the grid",
        "a bound that is one too wide, or padding that is not filled with walls";
    RimIsWall, 7, "rim-is-wall", Some(BORDER_BLOCKS), "the robot could not enter an outermost row or column",
        "a bound that is one too tight, from counting both from 0 and from 1";
    MustFaceNorth, 1, "must-face-north", Some(ANY_HEADING_WINS), "the robot had to end facing north",
        "reading the target's distance for one heading and not the least of four";
    FewestCellsFirst, 1, "fewest-cells-first", Some(FEWEST_INSTRUCTIONS), "the best route had to be among those with the fewest cells",
        "finding the shortest paths first and counting their turns afterwards";
    SeenWithoutHeading, 24, "seen-without-heading", Some(FEWEST_INSTRUCTIONS), "the first route found to a cell were the best, whatever its turns",
        "a visited set keyed on the cell, without the heading";
};
