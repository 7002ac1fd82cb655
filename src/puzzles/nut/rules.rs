//! Declares a constant for each rule of Get the Nut. Each has the name that `spec/nut.md` gives the rule, and the
//! sentence that a trace of a game prints when the rule applies.

crate::model::rules! {
    ANY_ANIMAL_ROLLS "any-animal-rolls" "the {who} at {at} rolls",
    ONLY_ANIMALS_ROLL "only-animals-roll" "the {who} at {at} is not an animal",
    ROLL_MUST_MOVE "roll-must-move" "the {who} at {at} is blocked and cannot leave its cell",
    BORDER_STOPS "border-stops" "the {who} stops at {at}, at the border",
    TREE_STOPS "tree-stops" "the {who} stops at {at}, in front of a tree",
    ANIMAL_STOPS "animal-stops" "the {who} stops at {at}, in front of another animal",
    CORNERS_DO_NOT_TOUCH "corners-do-not-touch" "what is only corner to corner with {at} is not beside the {who}",
    SQUIRREL_GETS_NUT "squirrel-gets-nut" "the squirrel arrives at {at}, beside the nut, and gets it",
    MOUSE_TAKES_NUT "mouse-takes-nut" "the mouse arrives at {at}, beside the nut, and eats it",
    PIG_TAKES_NUT "pig-takes-nut" "the pig arrives at {at}, beside the nut, and eats it",
    SQUIRREL_MEETS_PIG "squirrel-meets-pig" "the squirrel arrives at {at}, beside a pig, and is eaten",
    MOUSE_MEETS_PIG "mouse-meets-pig" "the mouse arrives at {at}, beside a pig, and is eaten",
    PIG_CATCHES_SQUIRREL "pig-catches-squirrel" "the pig arrives at {at}, beside the squirrel, and eats it",
    PIG_CATCHES_MOUSE "pig-catches-mouse" "the pig arrives at {at}, beside a mouse, and stops to eat",
    PIG_EATS_ALL "pig-eats-all" "the pig eats every mouse beside {at}",
    PIG_IGNORES_PIG "pig-ignores-pig" "at {at} the pig is beside another pig, which does not stop it",
    SQUIRREL_EATEN_FIRST "squirrel-eaten-first" "the squirrel is eaten at {at} before it can get the nut",
    MOUSE_EATEN_FIRST "mouse-eaten-first" "the mouse is eaten at {at} before it can eat the nut",
    PIG_TAKES_BOTH "pig-takes-both" "at {at} the pig is beside a mouse and the nut, and the mouse does not save the nut",
    EATEN_CELL_IS_FREE "eaten-cell-is-free" "the eaten mouse leaves {at} free",
    ONLY_ARRIVAL_EATS "only-arrival-eats" "the mouse at {at} starts beside a pig, and lives until one of them arrives beside the other",
    FEWEST_MOVES "fewest-moves" "no shorter list of moves wins",
    NO_SOLUTION "no-solution" "no list of moves wins, so the answer is -1",
}
