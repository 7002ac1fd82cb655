//! Declares a constant for each rule of I, Robot. Each has the name that `spec/robot.md` gives the rule, and the
//! sentence that a trace of a game prints when the rule applies.

crate::model::rules! {
    ROWS_FIRST "rows-first" "the first number counts the rows, and the second the columns",
    STARTS_NORTH "starts-north" "the robot starts at {at}, facing north",
    GO_ONE_CELL "go-one-cell" "the robot goes {who} to {at}",
    TURN_LEFT "turn-left" "the robot turns left to face {who}",
    TURN_RIGHT "turn-right" "the robot turns right to face {who}",
    WALL_BLOCKS "wall-blocks" "a wall is in the way",
    BORDER_BLOCKS "border-blocks" "the border is in the way",
    BLOCKED_GO_COUNTS "blocked-go-counts" "the robot stays at {at}, and the instruction still counts",
    ANY_HEADING_WINS "any-heading-wins" "the robot is on the target, facing {who}",
    FEWEST_INSTRUCTIONS "fewest-instructions" "no shorter list of instructions reaches the target",
    UNREACHABLE "unreachable" "no list of instructions reaches the target, so the answer is -1",
}
