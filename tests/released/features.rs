//! Checks that the released Rust API behind the cargo features `arbitrary` and `quickcheck` still works: both crates
//! must be able to generate boards.

use arbitrary::Unstructured;
use gridjudge::{Extended, Puzzle, input_file, nut::Forest, parse, robot::Maze, verify::Verifier};
use quickcheck::Gen;

/// A board from each crate, and a smaller one if there is any.
fn drawn<T: for<'a> arbitrary::Arbitrary<'a> + quickcheck::Arbitrary>() -> Vec<T> {
    let fuzzed = <T as arbitrary::Arbitrary>::arbitrary(&mut Unstructured::new(b"any bytes will do"));
    let random = <T as quickcheck::Arbitrary>::arbitrary(&mut Gen::from_size_and_seed(10, 1));
    random.shrink().take(1).chain([fuzzed.unwrap(), random]).collect()
}

fn check<P: Puzzle>(contest: Vec<P>, extended: Vec<Extended<P>>) {
    let validation = Verifier::<P>::new().validate(input_file(&contest).as_bytes()).unwrap();
    assert!(validation.is_valid(), "{contest:?}");
    for wrapped in extended {
        let Extended(board) = wrapped.clone();
        let read = parse::<P>(input_file(&[board])).unwrap().remove(0);
        assert_eq!(Extended(read), wrapped);
    }
}

#[test]
fn both_crates_draw_boards() {
    fn is_eq<T: Eq + Send + Sync>() {}
    is_eq::<(Extended<Forest>, Extended<Maze>)>();
    check::<Forest>(drawn(), drawn());
    check::<Maze>(drawn(), drawn());
}
