//! A maintainer's tool that searches for the test boards that are built into gridjudge, because they are too slow
//! to find at run time. Its argument says which data file of `src/puzzles/*/data/` to print:
//!
//!     cargo run --release --features __tools --example data -- nut-witnesses | robot-witnesses | nut-deep | nut-large
//!     cargo run --release --features __tools --example data -- nut-ties | robot-ties | nut-solved

mod family;
mod ties;

use gridjudge::properties::inside::{Case, Class, Dice, Generator, Goal, Material, Seeded, examples};
use gridjudge::{Puzzle, Search, input_file, nut::Forest, robot::Maze};

/// A misreading's index in the catalogue, and one of its flavours.
type Wrong = (usize, usize);

struct Finder<P: Puzzle> {
    search: Search<P>,
    dice: Seeded,
    /// The largest search that a board may need.
    most: usize,
}

impl<P: Puzzle> Finder<P> {
    fn new(most: usize) -> Self {
        Finder { search: Search::new(), dice: Seeded::new(0, 0), most }
    }

    fn case(&mut self, board: P) -> Option<Case<P>> {
        Case::new(board, &mut self.search, Class::Contest, self.most)
    }

    /// A random walk that keeps each small change unless `score` falls. `None` is the lowest score, and a score
    /// of `usize::MAX` ends the walk at once.
    fn climb(
        &mut self,
        mut case: Case<P>,
        steps: usize,
        score: impl Fn(&Case<P>) -> Option<usize>,
    ) -> Case<P> {
        let mut best = score(&case);
        for _ in 0..steps {
            let next = case.board.mutated(&mut self.dice);
            if let Some((next_score, next)) =
                self.case(next).map(|next| (score(&next), next)).filter(|(score, _)| *score >= best)
            {
                (best, case) = (next_score, next);
            }
            if best == Some(usize::MAX) {
                break;
            }
        }
        case
    }

    fn shrink(&mut self, mut case: Case<P>, holds: impl Fn(&Case<P>) -> bool) -> Case<P> {
        for _ in 0..2 {
            case = self
                .climb(case, 150, |case| holds(case).then(|| usize::MAX / 2 - case.board.weight() / 1024));
            while let Some(smaller) =
                case.clone().board.smaller().find_map(|board| self.case(board).filter(&holds))
            {
                case = smaller;
            }
        }
        case
    }
}

fn print<P: Puzzle>(label: &str, board: &P) {
    print!("== {label}\n{}\n", input_file(std::slice::from_ref(board)).trim());
}

fn said<P: Puzzle>((index, flavour): Wrong, case: &Case<P>) -> Option<Option<u32>> {
    case.board.misread(Some((P::MISREADINGS[index].kind, flavour)), 5000)
}

fn catches<P: Puzzle>(wrong: Wrong, case: &Case<P>) -> bool {
    said(wrong, case).is_some_and(|said| said != case.answer)
}

fn label<P: Puzzle>((index, flavour): Wrong) -> String {
    format!("{}/{flavour}", P::MISREADINGS[index].name)
}

fn witnesses<P: Puzzle>(profiles: &[&str]) {
    let mut finder = Finder::<P>::new(400);
    let mut pool: Vec<Case<P>> =
        examples::<P>().into_iter().filter_map(|example| finder.case(example.board)).collect();
    for profile in profiles {
        let generator = Generator::<P>::new(0, Class::Contest, profile);
        pool.extend(generator.cases(&mut finder.search).filter(|case| case.positions <= 150).take(6000));
    }
    pool.sort_by_key(|case| case.board.weight());
    let all = (0..P::MISREADINGS.len())
        .flat_map(|index| (0..P::MISREADINGS[index].flavours).map(move |flavour| (index, flavour)));
    let (all, mut kept): (Vec<Wrong>, Vec<(Wrong, Case<P>)>) = (all.collect(), Vec::new());
    let mut keep = |kept: &mut Vec<_>, wrong, holds: &dyn Fn(&Case<P>) -> bool| {
        let found = pool.iter().find(|&case| holds(case)).map(|case| finder.shrink(case.clone(), holds));
        kept.extend(found.clone().map(|case| (wrong, case)));
        found.is_some()
    };
    for &wrong in &all {
        // A wrong number is better evidence than finding no solution, on which a solver may print anything.
        let gives_a_number = |case: &Case<P>| catches(wrong, case) && said(wrong, case) != Some(None);
        for holds in [&(|case: &Case<P>| catches(wrong, case)) as &dyn Fn(&Case<P>) -> bool, &gives_a_number]
        {
            if !kept.iter().any(|(other, case): &(Wrong, _)| other.0 == wrong.0 && holds(case))
                && !keep(&mut kept, wrong, holds)
            {
                eprintln!("no witness, or none with a number, for {}", label::<P>(wrong));
            }
        }
    }
    for (&one, &other) in
        all.iter().flat_map(|one| all.iter().filter(|other| one.0 < other.0).map(move |other| (one, other)))
    {
        let differ = |case: &Case<P>| said(one, case) != said(other, case);
        let is_told = kept.iter().any(|(_, case)| differ(case));
        if !is_told
            && ![one, other]
                .into_iter()
                .any(|wrong| keep(&mut kept, wrong, &|case| catches(wrong, case) && differ(case)))
        {
            eprintln!("nothing tells {} from {}", label::<P>(one), label::<P>(other));
        }
    }
    kept.iter().for_each(|(wrong, case)| print(&label::<P>(*wrong), &case.board));
    pairs(&mut finder, &kept, &pool);
}

/// For each two rules, a board on which a misreading of either changes the answer.
fn pairs<P: Puzzle>(finder: &mut Finder<P>, singles: &[(Wrong, Case<P>)], pool: &[Case<P>]) {
    let for_rule = |&rule| {
        Vec::from_iter(singles.iter().filter(|((index, _), _)| P::MISREADINGS[*index].rule == Some(rule)))
    };
    let by_rule: Vec<_> =
        P::RULES.all.iter().map(for_rule).filter(|witnesses| !witnesses.is_empty()).collect();
    for (ones, others) in (0..by_rule.len())
        .flat_map(|index| by_rule[..index].iter().map(move |others| (index, others)))
        .map(|(index, others)| (&by_rule[index], others))
    {
        let found = (1..=6).find_map(|turn| {
            let [one, other] =
                [ones, others].map(|witnesses| witnesses[(6 * witnesses.len() - turn) % witnesses.len()]);
            let both = |case: &Case<P>| catches(one.0, case) && catches(other.0, case);
            let from = |(wrong, case): &(Wrong, Case<P>)| {
                let score =
                    |case: &Case<P>| catches(*wrong, case).then(|| if both(case) { usize::MAX } else { 0 });
                Some(finder.climb(case.clone(), 2500, score)).filter(both)
            };
            let found = [one, other]
                .into_iter()
                .find_map(from)
                .or_else(|| pool.iter().step_by(8).find(|case| both(case)).cloned())?;
            Some((format!("{} {}", label::<P>(other.0), label::<P>(one.0)), finder.shrink(found, both)))
        });
        match found {
            Some((name, case)) => print(&name, &case.board),
            None => eprintln!(
                "no board for the rules of {} and {}",
                label::<P>(others[0].0),
                label::<P>(ones[0].0)
            ),
        }
    }
}

/// The open cells, the mice and the pigs.
fn census(forest: &Forest) -> [usize; 3] {
    [&['.', 'S', 'M', 'P'][..], &['M'], &['P']].map(|letters| forest.to_string().matches(letters).count())
}

/// The open cells that are joined to the squirrel's without passing the nut.
fn squirrels_cells(forest: &Forest) -> usize {
    let (mut text, mut count) = (forest.to_string().into_bytes(), 0);
    let mut open = Vec::from_iter(text.iter().position(|&letter| letter == b'S'));
    while let Some(at) = open.pop() {
        if text.get(at).is_some_and(|letter| b".SMP".contains(letter)) {
            (text[at], count) = (b'#', count + 1);
            open.extend([at + 1, at + 9, at.wrapping_sub(1), at.wrapping_sub(9)]);
        }
    }
    count
}

/// A forest with 32 open cells and five animals, of which `pigs` are pigs, after `steps` changes were tried to
/// raise its `score`.
fn full(
    finder: &mut Finder<Forest>,
    pigs: usize,
    steps: usize,
    score: impl Fn(&Case<Forest>) -> usize,
) -> Case<Forest> {
    let is_full = |case: &Case<Forest>| census(&case.board) == [32, 4 - pigs, pigs];
    let generator = Generator::<Forest>::new(finder.dice.below(1 << 20) as u64, Class::Contest, "limits");
    let first = generator.cases(&mut finder.search).find(is_full).expect("the cases never end");
    finder.climb(first, steps, |case| is_full(case).then(|| score(case)))
}

/// Prints a small forest for each answer from 1 to 30, and then full-size forests with long answers for each mix
/// of animals.
fn deep() {
    let mut finder = Finder::<Forest>::new(1500);
    for moves in 1..=30 {
        let mut next_guess = (Forest::HUNT.guesser)(Goal::Moves, Some(moves));
        let mut case = Generator::<Forest>::new(moves.into(), Class::Contest, "cramped")
            .cases(&mut finder.search)
            .find(|case| case.answer <= Some(moves));
        while let Some(Case { board, answer, .. }) = case.clone().filter(|case| case.answer != Some(moves)) {
            let next = next_guess(&board, &mut finder.dice);
            let slack = u32::from(finder.dice.below(20) == 0);
            case = next
                .and_then(|next| finder.case(next))
                .filter(|next| next.answer.map(|next| next + slack) >= answer)
                .or(case);
        }
        print(
            &format!("moves-{moves}"),
            &finder.shrink(case.expect("the cases never end"), |case| case.answer == Some(moves)).board,
        );
    }
    finder.most = 4000;
    for (pigs, in_one_piece) in (0..=4).flat_map(|pigs| [(pigs, true), (pigs, false)]) {
        let reach = |case: &Case<Forest>| if in_one_piece { 100 * squirrels_cells(&case.board) } else { 0 };
        let case = full(&mut finder, pigs, 30_000, |case| reach(case) + case.answer.unwrap_or(0) as usize);
        print(&format!("full-{pigs}-pigs-{}-moves", case.answer.unwrap_or(0)), &case.board);
    }
}

/// Prints forests with searches of growing size, with every mix of animals among them.
fn large() {
    let mut found = Vec::new();
    for (most, pigs) in
        [(25_000, 1), (50_000, 3), (110_000, 2), (300_000, 0), (300_000, 4), (600_000, 3), (1_100_000, 1)]
    {
        found.push((full(&mut Finder::new(most), pigs, 5000, |case| case.positions), pigs));
    }
    found.sort_by_key(|(case, _)| case.positions);
    found.iter().for_each(|(case, pigs)| {
        print(&format!("search-{}k-{pigs}-pigs", case.positions / 1000), &case.board)
    });
}

fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("nut-witnesses") => witnesses::<Forest>(&["tiny", "cramped", "crowded", "borders"]),
        Some("robot-witnesses") => witnesses::<Maze>(&["tiny", "small", "rivals", "unreachable"]),
        Some("nut-deep") => deep(),
        Some("nut-large") => large(),
        Some("nut-solved") => print!("{}", gridjudge::properties::solved_hard_cases::<Forest>()),
        Some("nut-ties") => ties::hunt::<Forest>().iter().for_each(|(label, board)| print(label, board)),
        Some("robot-ties") => ties::hunt::<Maze>().iter().for_each(|(label, board)| print(label, board)),
        _ => eprintln!(
            "name a file: nut-witnesses, robot-witnesses, nut-ties, robot-ties, nut-deep, nut-large or nut-solved"
        ),
    }
}
