//! Tests the fast engines on chosen boards, mostly against the reference engine. The boards sit at the size thresholds
//! where an engine changes method, straddle the boundaries of its words and tiles, or exhaust its memory budget.

use crate::{LARGE_SEARCH, forest, maze};
use gridjudge::properties::compare;
use gridjudge::properties::inside::{
    Cell, Class, Dice, Direction, Material, Seeded, Size, Sketch, Workers, class_of, examples, explore,
    mirrors, replay, samples, varied,
};
use gridjudge::{Budget, Engine, Puzzle, Search, nut::Forest, nut::Roll, robot::Maze};

fn positions_by_depth<P: Puzzle>(board: &P) -> Vec<usize> {
    let found = explore(board, Budget::default()).unwrap();
    let depths = found.plan.map_or(usize::MAX, |plan| plan.len());
    let at = |depth| found.seen.values().filter(|arrival| arrival.depth as usize == depth).count();
    (0..depths).map(at).take_while(|&count| count > 0).collect()
}

/// The example solvers in Python give the same counts.
#[test]
fn the_samples_have_these_positions_at_each_depth() {
    let forests: Vec<_> = samples::<Forest>().iter().map(positions_by_depth).collect();
    assert_eq!(
        format!("{forests:?}"),
        "[[1, 3, 3, 3], [1, 6, 13, 16], [1, 6, 20, 43, 52], [1, 9, 39, 111, 243, 450, 709, 959, 1174, 1337, 1442, 1560, 1687, 1742, 1780]]"
    );
    let mazes: Vec<_> = samples::<Maze>().iter().map(positions_by_depth).collect();
    assert_eq!(format!("{mazes:?}"), "[[1, 3, 4, 3, 2, 3, 3, 2], [1, 3, 4, 3, 1]]");
}

#[test]
fn each_forest_example_agrees_when_shifted_turned_and_mirrored() {
    let mut dice = Seeded::new(1, 0);
    let is_quick = |board: &Forest| board.to_string().matches(['M', 'P']).count() < 5;
    for case in examples::<Forest>().iter().filter(|case| is_quick(&case.board)) {
        let answer = Search::new().engine(Engine::Reference).answer(&case.board).unwrap();
        for _ in 0..30 {
            let image = varied(&case.board, &mut dice);
            assert_eq!(Search::new().answer(&image), Ok(answer), "{image:?}");
            assert!(compare(&image, Budget::default()));
        }
    }
}

#[test]
fn each_maze_example_agrees_across_every_tile_and_word_edge() {
    for case in examples::<Maze>() {
        let answer = Search::new().engine(Engine::Reference).answer(&case.board).unwrap();
        let text = case.board.to_string();
        for (top, left) in [12, 13, 14, 15, 16, 60, 61, 62, 63, 64, 127]
            .into_iter()
            .flat_map(|far| [(far, 0), (0, far), (far, far)])
        {
            let rows: Vec<String> = text.lines().skip(1).map(|row| "#".repeat(left) + row).collect();
            let shifted = maze(&[vec!["#".repeat(rows[0].len()); top], rows].concat().join("/"));
            assert_eq!(Search::new().answer(&shifted), Ok(answer));
            assert!(compare(&shifted, Budget::default()));
        }
    }
}

#[test]
fn a_target_that_two_routes_enter_at_once_is_reached_in_every_column() {
    for left in 0..70 {
        let board = maze(&[".T.", ".#.", ".S."].map(|row| "#".repeat(left) + row).join("/"));
        assert_eq!(Search::new().answer(&board), Ok(Some(7)));
        assert!(compare(&board, Budget::default()));
    }
}

#[test]
fn a_large_search_agrees_and_its_answer_needs_little_memory() {
    let board = forest(LARGE_SEARCH);
    assert_eq!(Search::new().budget(Budget::from_mib(8)).answer(&board), Ok(Some(26)));
    assert_eq!(Search::new().plan(&board).unwrap().unwrap().len(), 26);
}

#[test]
fn boards_on_either_side_of_the_dense_searchs_limits_agree() {
    // The first boards have 31 and 32 resting cells. The later ones have four and five other animals, or no nut
    // within reach.
    for rows in [
        "S......./......../......../.....M../##.#####/##N#####",
        "S......./......../......../..#..M../##..####/##N#####",
    ] {
        assert!(compare(&forest(rows), Budget::default()));
        assert!(compare(&forest(&rows.replacen('.', "#", 1)), Budget::default()));
    }
    for rows in ["S.MMMM../#.#####./#N", "SMMMMM../#.#####./#N", "S.M.P#.N", "S..P.P/#.##P/#N##P"] {
        assert!(compare(&forest(rows), Budget::default()));
    }
}

#[test]
fn a_2000_by_2000_maze_is_solved() {
    let row = |row: usize| match row % 4 {
        1 => "#".repeat(1999) + ".",
        3 => ".".to_string() + &"#".repeat(1999),
        _ => ".".repeat(2000),
    };
    let rows = (0..2000).map(row).collect::<Vec<_>>().join("/");
    let last = rows.rfind('.').unwrap();
    let snake = maze(&format!("S{}T{}", &rows[1..last], &rows[last + 1..]));
    // The plan has a GO into each open cell but the start, and a turn at each end of each row.
    assert_eq!(Search::new().answer(&snake), Ok(Some(1000 * 2000 + 999 + 2000)));
}

#[test]
fn a_search_past_its_budget_says_so_and_the_next_one_is_right() {
    let wide = forest("S.M.M.M./.M.M.M../......../.P....../######.#/######N#");
    for engine in [Engine::Fast, Engine::Reference] {
        let mut search = Search::new().engine(engine).budget(Budget::from_mib(1));
        let exceeded = search.answer(&forest(LARGE_SEARCH)).unwrap_err();
        assert_eq!(exceeded.to_string(), "the search needs more than its budget of 1 MiB");
        assert!(search.plan(&forest(LARGE_SEARCH)).is_err());
        assert_eq!(search.answer(&samples::<Forest>()[0]), Ok(Some(4)));
        assert!(search.budget(Budget::from_mib(0)).answer(&wide).is_err());

        let mut search = Search::new().engine(engine).budget(Budget::from_mib(0));
        assert!(search.answer(&maze("S#T/.../...")).is_err() && search.plan(&maze("S#T")).is_err());
    }
}

#[test]
fn a_shared_budget_is_divided() {
    let workers = Workers::<Forest>::new(4, Engine::Fast, Budget::from_mib(8)).unwrap();
    assert_eq!(
        workers.map(&[forest(LARGE_SEARCH)], |search, board| search.plan(board).unwrap_err().mib),
        [2]
    );
}

#[test]
fn moves_print_and_parse() {
    for text in ["1,1:U", "6,8:D", "3,4:L", "2,7:R"] {
        assert_eq!(text.to_lowercase().parse::<Roll>().unwrap().to_string(), text);
    }
    for text in
        ["", "0,1:U", "7,1:U", "1,9:U", "1,1", "1,1:X", "1:U", "01,1:U", "-1,1:U", "1,1:UU", "65537,1:U"]
    {
        assert!(
            text.parse::<Roll>().unwrap_err().to_string().starts_with("a move looks like 3,4:U"),
            "{text}"
        );
    }
}

#[test]
fn the_orders_of_the_directions_are_all_different() {
    let orders = (0..24).map(|number| Direction::ordering(number).map(|direction| direction as u8));
    assert_eq!(std::collections::BTreeSet::from_iter(orders).len(), 24);
}

#[test]
fn a_board_debugs_as_an_input_file() {
    assert_eq!(format!("{:?}", maze("S.T")), "\n1\n1 3\nS.T\n");
    assert_eq!(format!("{:?}", forest("S.N")), crate::forest_text("S.N"));
}

#[test]
fn each_of_the_four_corners_is_noted_and_does_not_count() {
    for rows in ["##N/S.", "N#/#.S", "S./##N", "#.S/N"] {
        let (board, towards) = (forest(rows), if rows.contains(".S") { 'L' } else { 'R' });
        let squirrel = board.to_string().find('S').unwrap();
        let roll = format!("{},{}:{towards}", squirrel / 9 + 1, squirrel % 9 + 1).parse().unwrap();
        let last = replay(&board, &[roll]).last().unwrap();
        assert_eq!(last.events.last().unwrap().rule.name, "corners-do-not-touch", "{rows}");
    }
}

#[test]
fn one_broken_promise_makes_a_board_extended() {
    assert_eq!(class_of(&forest("S.N"), Some(30)), Class::Contest);
    assert_eq!(class_of(&forest("S.N"), Some(31)), Class::Extended);
    assert_eq!(class_of(&forest("S.N.MMMM/#######M"), Some(1)), Class::Extended);
    assert_eq!(class_of(&forest("S.N.MP"), Some(1)), Class::Unsettled);
}

#[test]
fn a_search_debugs_as_its_settings() {
    assert!(format!("{:?}", Search::<Maze>::default()).starts_with("Search { engine: Fast, budget:"));
}

#[test]
fn mazes_of_every_pattern_agree_across_tile_and_word_edges() {
    let dice: &mut dyn Dice = &mut Seeded::new(1, 0);
    for (rows, cols) in [(70, 70), (9, 135), (135, 9), (66, 130)] {
        let size = Size { rows, cols };
        let patterns = [0, 20, 35].map(|walls| Sketch::scattered(size, dice, walls));
        let winding =
            [Sketch::perfect(size, dice), Sketch::stairs(size, 1), Sketch::snake(size, rows < cols)];
        for sketch in patterns.into_iter().chain(winding) {
            let (first, last) = sketch.far_ends().unwrap();
            let middle = Cell::new(rows / 2, cols / 2);
            for (start, target) in [(first, last), (last, first), (middle, Cell::new(rows - 1, 0))] {
                assert!(compare(
                    &sketch.clone().flipped(dice, 9).maze(start, target).unwrap(),
                    Budget::default()
                ));
            }
        }
    }
}

#[test]
fn boards_have_these_mirrors() {
    assert_eq!(mirrors(&forest("S.N")), ["#####N.S", "/////S.N", "/////#####N.S"].map(forest));
    assert_eq!(mirrors(&maze("S.T/#..")), [maze("T.S/..#")]);
}

#[test]
fn animals_outside_the_squirrels_region_cost_no_memory() {
    for animal in ["M", "P"] {
        // The squirrel always rolls past the turning, so nothing wins, and a search has to visit every position
        // that it can reach.
        let board = forest(&"S..#x.x./#.##..../#N##.x.x/####x.../####.x.x/####x...".replace('x', animal));
        let mut search = Search::new().budget(Budget::from_mib(1));
        assert_eq!((search.answer(&board), search.plan(&board)), (Ok(None), Ok(None)));
    }
}

/// The memory budget is zero, so only a shortcut that needs no search can give an answer.
#[test]
fn the_squirrels_own_rolls_answer_without_a_search() {
    for (rows, answer) in [
        // The squirrel needs as few rolls as if it could stop anywhere.
        ("S..#M./##..../##.###/##N###", Some(2)),
        // The squirrel needs one roll more than if it could stop anywhere.
        ("S...#M/#.#.#./#N..#.", Some(3)),
        // Only a mouse could stop the squirrel at the turning, and there is none.
        ("S....P/#.####/#N####", None),
        // The pig is trapped beside the one cell that touches the nut.
        ("S.M..P/####N#", None),
    ] {
        assert_eq!(Search::new().budget(Budget::from_mib(0)).answer(&forest(rows)), Ok(answer), "{rows}");
        assert!(compare(&forest(rows), Budget::default()));
    }
}

#[test]
fn mazes_on_either_side_of_the_lattices_limits_agree() {
    let dice: &mut dyn Dice = &mut Seeded::new(1, 0);
    for (rows, cols) in [(128, 127), (129, 127), (128, 128)] {
        let sketch = Sketch::scattered(Size { rows, cols }, dice, 20);
        let (first, last) = sketch.far_ends().unwrap();
        assert!(compare(&sketch.maze(last, first).unwrap(), Budget::default()));
    }
}

#[test]
fn a_maze_shrinks_by_cuts_steps_and_walls() {
    assert!(maze("S.T/#.#").smaller().any(|smaller| smaller == maze("S.T/###")));
}

/// Plans must stay the same from release to release. The corridor search defines them, so the wave search must
/// break ties in the same way.
#[test]
fn both_maze_searches_give_the_same_plan() {
    let dice: &mut dyn Dice = &mut Seeded::new(1, 0);
    let (mut search, mut solvable) = (Search::<Maze>::new(), 0);
    for round in 0..3000 {
        let most = if round % 10 == 0 { 140 } else { 20 };
        let size = Size { rows: dice.between(2, most), cols: dice.between(2, most) };
        let sketch = match round % 7 {
            6 => Sketch::perfect(size, dice).flipped(dice, 30),
            tenths => Sketch::scattered(size, dice, 7 * tenths),
        };
        let mut end = || Cell::new(dice.between(1, size.rows) - 1, dice.between(1, size.cols) - 1);
        let Some(maze) = sketch.maze(end(), end()) else { continue };
        let scratch = gridjudge::properties::scratch_of(&mut search);
        let plan = scratch.corridors.plan(&maze, Budget::default()).unwrap();
        assert_eq!(scratch.wave.plan(&maze, Budget::default()).unwrap(), plan, "{maze:?}");
        solvable += usize::from(plan.is_some());
    }
    assert!(solvable > 2000, "{solvable}");
}
