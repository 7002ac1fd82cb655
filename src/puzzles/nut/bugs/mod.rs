//! The catalogue of known mistakes, called misreadings, in solvers for Get the Nut. Each entry has a name, the
//! rule that it breaks, and the words that a report uses for it. [`simulator`] computes the answers that a solver
//! with such a mistake would give, so that a user's solver can be matched against them.

pub mod simulator;

use crate::model::Misreading;
use crate::puzzles::nut::rules::*;

/// A bit for each kind of meeting. The name gives the animal that arrives, and then what it arrives beside.
pub mod meeting {
    pub const SQUIRREL_NUT: u8 = 1;
    pub const MOUSE_NUT: u8 = 2;
    pub const PIG_NUT: u8 = 4;
    pub const SQUIRREL_PIG: u8 = 8;
    pub const MOUSE_PIG: u8 = 16;
    pub const PIG_SQUIRREL: u8 = 32;
    pub const PIG_MOUSE: u8 = 64;
    pub const AT_NUT: u8 = SQUIRREL_NUT | MOUSE_NUT | PIG_NUT;
    pub const WITH_PIG: u8 = !AT_NUT;
}
use meeting::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    OnlySquirrelRolls,
    MiceNeverRoll,
    PigsNeverRoll,
    NutRolls,
    OneCellSteps,
    StopsAnywhere,
    RowsJoin,
    BorderIsACliff,
    RollsThroughTrees,
    RollsThroughAnimals,
    StopsBesideAnyAnimal,
    StartCellsStayBlocked,
    CornersTouch,
    RowEndsTouch,
    /// The solver overlooks the meetings that have these bits. In flavour 0 it notices them only where the roll
    /// ends anyway, in flavour 1 only straight ahead, and in flavour 2 never. In flavour 3 they stop the roll and
    /// have no other effect.
    Misses(u8),
    EatenMouseLoses,
    PigRollsOn,
    PigLandsOnPrey,
    PigEatsOne,
    PigEatsFirstFound,
    PigStopsBesidePig,
    PigEatsPig,
    NutComesFirst(u8),
    MouseSavesNut,
    EatenMouseBlocks,
    NeverRollsBack,
    NeverTheSameAnimalTwice,
    CountsCells,
    OnlySquirrelCounts,
    DropsFifthAnimal,
}
use Kind::*;

impl Kind {
    /// Whether the mistake changes the result of a single roll. The other kinds go wrong in reading or counting,
    /// or depend on earlier rolls.
    pub fn changes_a_roll(self) -> bool {
        !matches!(
            self,
            StartCellsStayBlocked
                | NeverRollsBack
                | NeverTheSameAnimalTwice
                | CountsCells
                | OnlySquirrelCounts
                | DropsFifthAnimal
        )
    }
}

pub const MISREADINGS: &[Misreading<Kind>] = crate::model::misreadings! {
    OnlySquirrelRolls, 1, "only-squirrel-rolls", Some(ANY_ANIMAL_ROLLS), "only the squirrel could be rolled",
        "a visited set keyed on the squirrel alone, or a loop that tries only his rolls";
    MiceNeverRoll, 1, "mice-never-roll", Some(ANY_ANIMAL_ROLLS), "mice could not be rolled",
        "a loop that passes over the mice, or a visited key that leaves them out";
    PigsNeverRoll, 1, "pigs-never-roll", Some(ANY_ANIMAL_ROLLS), "pigs could not be rolled",
        "a loop that passes over the pigs, or a visited key that leaves them out";
    OneCellSteps, 1, "one-cell-steps", Some(ANY_ANIMAL_ROLLS), "an animal moved one cell at a time",
        "an `if` where the roll needs a loop";
    StopsAnywhere, 1, "stops-anywhere", Some(ANY_ANIMAL_ROLLS), "a roll could be stopped in any cell",
        "pushing the new position inside the roll's loop and not after it";
    NutRolls, 1, "nut-rolls", Some(ONLY_ANIMALS_ROLL), "the nut could be rolled too",
        "rolling whatever is neither `.` nor `#`";
    RowsJoin, 1, "rows-join", Some(BORDER_STOPS), "an animal rolled off the end of a row into the next row",
        "a flat cell index that is stepped by 1 with no check of the column";
    BorderIsACliff, 1, "border-is-a-cliff", Some(BORDER_STOPS), "a roll that ends at the border were not allowed",
        "dropping the move when the next cell is out of bounds, where the roll should only end";
    RollsThroughTrees, 1, "rolls-through-trees", Some(TREE_STOPS), "an animal could roll through trees",
        "`continue` at a tree where the roll needs `break`, or a test of the next cell that leaves out `#`";
    RollsThroughAnimals, 1, "rolls-through-animals", Some(ANIMAL_STOPS), "an animal could roll through another",
        "`continue` at an animal where the roll needs `break`, or testing the next cell on a map without the animals";
    StopsBesideAnyAnimal, 1, "stops-beside-any-animal", Some(ANIMAL_STOPS), "an animal stopped on coming beside any other",
        "ending the roll at any neighbour, before asking who it is";
    StartCellsStayBlocked, 3, "start-cells-stay-blocked", None, "an animal's first cell stayed blocked after it left",
        "leaving the animals' letters in the map after reading it";
    CornersTouch, 3, "corners-touch", Some(CORNERS_DO_NOT_TOUCH), "cells that share a corner were beside each other",
        "a loop over eight neighbours, or a distance test on each axis alone";
    RowEndsTouch, 3, "row-ends-touch", Some(CORNERS_DO_NOT_TOUCH), "the end of a row were beside the start of the next",
        "taking flat indexes that differ by 1 for neighbours";
    Misses(SQUIRREL_NUT), 2, "squirrel-misses-nut", Some(SQUIRREL_GETS_NUT), "the squirrel could roll past the nut",
        "testing for the win after the roll's loop, or in the cell ahead alone";
    Misses(AT_NUT), 2, "all-miss-nut", Some(SQUIRREL_GETS_NUT), "an animal had to run into the nut, or come to rest beside it",
        "looking for the nut after the roll's loop, or in the cell ahead alone";
    Misses(MOUSE_NUT), 4, "mouse-spares-nut", Some(MOUSE_TAKES_NUT), "a mouse could come beside the nut and leave it",
        "a test for the nut that leaves out mice, or does not drop the position";
    Misses(PIG_NUT), 4, "pig-spares-nut", Some(PIG_TAKES_NUT), "a pig could come beside the nut and leave it",
        "a pig's branch that looks for prey and not for the nut";
    Misses(MOUSE_NUT | PIG_NUT), 4, "others-spare-nut", Some(MOUSE_TAKES_NUT), "mice and pigs could come beside the nut and leave it",
        "looking for the nut only when the squirrel rolls";
    Misses(SQUIRREL_PIG), 4, "squirrel-slips-past", Some(SQUIRREL_MEETS_PIG), "the squirrel could roll up to a pig and live",
        "not looking for pigs on all four sides of each cell that the squirrel enters";
    Misses(MOUSE_PIG), 4, "mouse-slips-past", Some(MOUSE_MEETS_PIG), "a mouse could roll up to a pig and live",
        "not looking for pigs on all four sides of each cell that a mouse enters";
    Misses(SQUIRREL_PIG | MOUSE_PIG), 4, "prey-slips-past", Some(SQUIRREL_MEETS_PIG), "the squirrel and mice could roll up to a pig and live",
        "looking for a meal only when the pig is the one that rolls";
    Misses(PIG_SQUIRREL), 4, "pig-spares-squirrel", Some(PIG_CATCHES_SQUIRREL), "a pig could roll up to the squirrel and not eat it",
        "a pig's branch that looks for mice and not for the squirrel";
    Misses(PIG_MOUSE), 4, "pig-spares-mice", Some(PIG_CATCHES_MOUSE), "a pig could roll up to a mouse and not eat it",
        "a pig's branch that does not look for mice in each cell, or does not remove them";
    Misses(PIG_SQUIRREL | PIG_MOUSE), 4, "pig-spares-prey", Some(PIG_CATCHES_MOUSE), "a pig could roll up to any prey and not eat it",
        "asking whether the rolling animal is eaten, and never whether it eats";
    Misses(WITH_PIG), 2, "no-eating-in-passing", Some(MOUSE_MEETS_PIG), "pigs and their prey could roll past each other",
        "testing for meals after the roll's loop, or in the cell ahead alone";
    Misses(u8::MAX), 2, "nothing-in-passing", Some(SQUIRREL_GETS_NUT), "nothing happened until a roll had ended",
        "looking at the neighbours after the roll's loop and not inside it";
    EatenMouseLoses, 3, "eaten-mouse-loses", Some(MOUSE_MEETS_PIG), "the game were lost when a mouse is eaten",
        "one branch for all prey, which drops the position";
    PigRollsOn, 1, "pig-eats-and-rolls-on", Some(PIG_CATCHES_MOUSE), "a pig rolled on after eating",
        "no `break` after a meal, or one that leaves only the loop over neighbours";
    PigLandsOnPrey, 1, "pig-lands-on-prey", Some(PIG_CATCHES_MOUSE), "a pig moved into the cell of the mouse that it ate",
        "writing the pig to the neighbour's cell and not to its own";
    PigEatsOne, 24, "pig-eats-one", Some(PIG_EATS_ALL), "a pig ate only one of the mice beside it",
        "a `break` after the first mouse, or one variable for the mouse that is eaten";
    PigEatsFirstFound, 24, "pig-eats-first-found", Some(PIG_EATS_ALL), "a pig ate only the first animal that it found beside it, even sparing the squirrel",
        "leaving the loop over neighbours at the first animal";
    PigStopsBesidePig, 1, "pig-stops-beside-pig", Some(PIG_IGNORES_PIG), "a pig stopped on coming beside another pig",
        "a test for a pig nearby that does not ask whether the roller is a pig";
    PigEatsPig, 2, "pig-eats-pig", Some(PIG_IGNORES_PIG), "pigs ate each other",
        "a test for prey that takes any other animal";
    NutComesFirst(SQUIRREL_NUT), 1, "squirrel-wins-first", Some(SQUIRREL_EATEN_FIRST), "the squirrel won beside both a pig and the nut",
        "testing for the win before looking for pigs";
    NutComesFirst(MOUSE_NUT), 1, "mouse-takes-nut-first", Some(MOUSE_EATEN_FIRST), "a mouse beside both a pig and the nut ate the nut",
        "dropping the position at the nut before asking whether the mouse is eaten";
    NutComesFirst(AT_NUT), 1, "nut-comes-first", Some(SQUIRREL_EATEN_FIRST), "any animal reached the nut before a pig could eat it",
        "testing for the nut before testing for pigs";
    MouseSavesNut, 1, "mouse-saves-nut", Some(PIG_TAKES_BOTH), "a pig beside both a mouse and the nut ate only the mouse",
        "an `else` between the pig's meal and its test for the nut";
    EatenMouseBlocks, 3, "eaten-mouse-blocks", Some(EATEN_CELL_IS_FREE), "an eaten mouse still blocked its cell",
        "marking a mouse as dead, but leaving it in the map or in the test for obstacles";
    NeverRollsBack, 1, "never-rolls-back", Some(FEWEST_MOVES), "an animal could not be rolled straight back",
        "a pruning that skips the reverse of the last roll, which may end somewhere new";
    NeverTheSameAnimalTwice, 1, "others-never-roll-twice", Some(FEWEST_MOVES), "no mouse or pig could be rolled twice in a row",
        "a pruning that skips the animal that rolled last";
    CountsCells, 1, "counts-cells", Some(FEWEST_MOVES), "each cell of a roll counted as a move",
        "adding to the count inside the roll's loop";
    OnlySquirrelCounts, 1, "only-squirrel-counts", Some(FEWEST_MOVES), "only the squirrel's rolls counted",
        "adding to the count in the squirrel's branch alone";
    DropsFifthAnimal, 2, "drops-fifth-animal", None, "there were room for only four animals",
        "an array, a loop or a packed key with room for four";
};
