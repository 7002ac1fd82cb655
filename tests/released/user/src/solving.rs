//! Reading, printing and solving boards.

use gridjudge::nut::{Forest, Roll};
use gridjudge::robot::{Instruction, Maze};
use gridjudge::{BadMove, Budget, BudgetExceeded, Engine, InputError, Malformed, Puzzle, Search};
use gridjudge::{input_file, parse, read};
use std::io;

pub const FOREST: &str = "\nS..N####\n##P#####\n##.#####\n########\n########\n########\n";
pub const LARGE_FOREST: &str = "P.....M# ...##..# P..##..# .###...# ..N#...# .###..S#";
pub const MAZE: &str = "1\n1 3\nS.T\n";

pub fn run() {
    let rolls: Vec<Roll> = solve::<Forest>(FOREST, "2,3:D 1,1:R");
    assert_eq!("2,3:d".parse(), Ok(rolls[0]));
    let instructions: Vec<Instruction> = solve::<Maze>(MAZE, "R G G");
    assert_eq!(instructions, [Instruction::Right, Instruction::Go, Instruction::Go]);
    assert_eq!("l".parse(), Ok(Instruction::Left));

    let walled = &parse::<Maze>("1 1 3 S#T").unwrap()[0];
    assert_eq!((Search::new().answer(walled), Search::new().plan(walled)), (Ok(None), Ok(None)));
    assert_eq!(walled.to_string(), "1 3\nS#T\n");

    assert_eq!((Engine::default(), Budget::default()), (Engine::Fast, Budget::from_mib(2048)));
    let mut search = Search::new().engine(Engine::Reference).budget(Budget::from_mib(1));
    let BudgetExceeded { mib, .. } = search.answer(&parse::<Forest>(LARGE_FOREST).unwrap()[0]).unwrap_err();
    assert_eq!(mib, 1u64);
    errors();
}

/// Takes a file of one board, and that board's only shortest plan.
fn solve<P: Puzzle>(file: &str, plan: &str) -> Vec<P::Move> {
    let boards: Vec<P> = parse::<P>(file).unwrap();
    assert_eq!(parse::<P>(Vec::from(file)).unwrap(), boards);
    assert_eq!(read::<P>(file.as_bytes()).collect::<Result<Vec<P>, InputError>>().unwrap(), boards);
    assert_eq!(input_file::<P>(&boards), file);
    assert!(file.ends_with(&boards[0].to_string()));

    let moves = plan.split(' ').map(str::parse).collect::<Result<Vec<P::Move>, BadMove>>().unwrap();
    assert_eq!(moves.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "), plan);
    assert!("sideways".parse::<P::Move>().is_err());
    for engine in [Engine::Fast, Engine::Reference] {
        let mut search = Search::<P>::default().engine(engine).budget(Budget::from_mib(512));
        let answer: Result<Option<u32>, BudgetExceeded> = search.answer(&boards[0]);
        let found: Result<Option<Vec<P::Move>>, BudgetExceeded> = search.plan(&boards[0]);
        assert_eq!((answer, found), (Ok(Some(moves.len() as u32)), Ok(Some(moves.clone()))));
    }
    moves
}

/// A file that cannot be read.
pub struct Broken;

impl io::Read for Broken {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(io::ErrorKind::PermissionDenied.into())
    }
}

fn errors() {
    let mut boards = read::<Maze>("2\n1 2\nST\n1 3\nS?T\n".as_bytes());
    assert!(boards.next().unwrap().is_ok());
    let Some(Err(InputError::Malformed(fault))) = boards.next() else { panic!("`?` was read") };
    let fault: Box<Malformed> = fault;
    let Malformed { message, case, line, column, excerpt, excerpt_offset, .. } = *fault;
    assert_eq!([case, line, column], [2u64, 5, 2]);
    let (message, excerpt, offset): (String, String, usize) = (message, excerpt, excerpt_offset);
    assert!(!message.is_empty() && excerpt[offset..].starts_with('?'));
    assert!(boards.next().is_none());

    let Some(Err(InputError::Io(error))) = read::<Forest>(Broken).next() else { panic!("no I/O error") };
    assert_eq!(io::Error::kind(&error), io::ErrorKind::PermissionDenied);
}
