//! Tests the parser of input files, above all on faulty files. Each must get an error that gives the case, line
//! and column, and says what is wrong.

use crate::forest_text;
use gridjudge::properties::inside::{Material, samples};
use gridjudge::{InputError, Malformed, Puzzle, nut::Forest, parse, read, robot::Maze};
use std::io::{self, Read};

fn fault<P: Puzzle>(file: impl AsRef<[u8]>) -> Malformed {
    match parse::<P>(file) {
        Err(InputError::Malformed(fault)) => *fault,
        other => panic!("{other:?}"),
    }
}

#[test]
fn faulty_mazes_are_located() {
    let faults = [
        ("", "case 1, line 1, column 1: the file ends before the number of cases"),
        ("Sample\n1\n", "case 1, line 1, column 1: expected the number of cases, found `Sample`"),
        ("2\n1 2\nST\n", "case 2, line 3, column 3: the file announces 2 cases, but it ends after 1"),
        ("1\n1 2\nST\n1 2\nST\n", "case 2, line 4, column 1: the file announces 1 case, but it goes on"),
        ("1\n1", "case 1, line 2, column 2: the file ends before the number of columns"),
        ("1\n0 2\n", "case 1, line 2, column 1: the number of rows must be from 1 to 10000"),
        ("1\n2 10001\n", "case 1, line 2, column 3: the number of columns must be from 1 to 10000"),
        (
            "1\n99999999999999999999 2\n",
            "case 1, line 2, column 1: the number of rows must be from 1 to 10000",
        ),
        ("1\n10000 10000\nS.T\n", "case 1, line 3, column 4: this row has 3 cells, not 10000"),
        ("1\n2 3\nS.\n..T\n", "case 1, line 3, column 3: this row has 2 cells, not 3"),
        ("1\r\n2 3\r\nS...\r\n..T", "case 1, line 3, column 4: this row has more than 3 cells"),
        ("1\r2 3\rS..\r", "case 1, line 3, column 4: the file ends before the last row"),
        ("1\n2 3\nS..\n.t", "case 1, line 4, column 3: this row has 2 cells, not 3"),
        ("1\n1 3\n\u{a0}\u{3000}SST", "case 1, line 3, column 4: a second S (start)"),
        ("1\n1 3\nS..", "case 1, line 3, column 4: no T (target) in the case that starts on line 2"),
    ];
    for (file, message) in faults {
        assert_eq!(fault::<Maze>(file).to_string(), message);
    }
    assert_eq!(fault::<Maze>("x".repeat(99)).message.matches('x').count(), 1 + 64);
    assert!(fault::<Maze>(format!("{}1 1 2 ST", "0".repeat(63))).message.contains("must be from"));
}

#[test]
fn faulty_forests_are_located() {
    let faults = [
        ("S.N.S", "line 9, column 5: a second S (squirrel)"),
        ("S.N.N", "line 9, column 5: a second N (nut)"),
        ("..N", "line 14, column 9: no S (squirrel) in the case that starts on line 9"),
        ("S..", "line 14, column 9: no N (nut) in the case that starts on line 9"),
        ("SN", "line 9, column 2: the nut starts beside the squirrel, which would end the game at once"),
        ("S.N/##M", "line 10, column 3: the mouse starts beside the nut, which would end the game at once"),
        ("S.N/P", "line 10, column 1: the pig starts beside the squirrel, which would end the game at once"),
        (
            "S.N/.x",
            "line 10, column 2: `x` is not a cell: a row is made of . # S M P N, and there are no titles or comments",
        ),
        ("S.N/.........", "line 10, column 9: this row has more than 8 cells"),
    ];
    for (rows, message) in faults {
        assert_eq!(
            fault::<Forest>(forest_text("S.N") + &forest_text(rows)).to_string(),
            format!("case 2, {message}")
        );
    }
    assert_eq!(fault::<Forest>(" \n").message, "the file holds no case");
}

#[test]
fn an_error_quotes_its_line_with_nothing_that_steers_a_terminal() {
    let found = fault::<Maze>(b"1\n2 4\nS..T\n  .\x1b[ \xff\nmore");
    assert_eq!((found.excerpt.as_str(), found.excerpt_offset), ("  .\\u{1b}[ \\xff", 3));
    assert!(found.message.starts_with("`\\u{1b}` is not a cell"));
    assert!(fault::<Maze>("1 1 2 Sé").message.starts_with("`é` is not a cell"));
}

#[test]
fn every_reader_says_to_save_another_encoding_as_utf8() {
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| format!("\u{feff}{text}").chars().flat_map(|letter| u32::from(letter).to_le_bytes()).collect(),
        |text| format!("\u{feff}{text}").chars().flat_map(|letter| u32::from(letter).to_be_bytes()).collect(),
        // A no-break space in Windows-1252.
        |text| [text.as_bytes(), b"\xa0\n"].concat(),
    ];
    let (verifier, input) = (gridjudge::verify::Verifier::<Maze>::new(), Maze::TEXTS.sample.as_bytes());
    let mut proof = Vec::new();
    verifier.certify(input, &mut proof).unwrap();
    for encode in encodings {
        let (answers, proof) = (encode("8\n-1\n"), encode(str::from_utf8(&proof).unwrap()));
        let messages = [
            fault::<Maze>(encode(Maze::TEXTS.sample)).message,
            fault::<Forest>(encode(Forest::TEXTS.sample)).message,
            verifier.verify(input, &answers[..]).unwrap().to_string(),
            verifier.verify_with_answers(input, &b"8 -1"[..], &answers[..]).unwrap_err().to_string(),
            verifier.check_certificate(input, &proof[..]).unwrap().to_string(),
        ];
        assert!(messages.iter().all(|message| message.contains("save it as UTF-8")), "{messages:#?}");
    }
}

#[test]
fn an_error_far_into_a_long_line_quotes_what_is_around_it() {
    for cases in (9340..9370).chain([20_000]) {
        let found =
            fault::<Maze>(format!("99999 {}1 2 S? {}", "1 2 ST ".repeat(cases), "1 2 ST ".repeat(50)));
        assert_eq!((found.case, found.line, found.column), (cases as u64 + 1, 1, 7 * cases as u64 + 12));
        assert_eq!(
            (found.excerpt.find('?'), found.excerpt_offset, found.excerpt.len()),
            (Some(120), 120, 240)
        );
    }
    let found = fault::<Maze>(format!("2 1 2 ST{}", " ".repeat(200_000)));
    assert_eq!((found.column, found.excerpt.as_str()), (9, ""));
    let cut_off = fault::<Maze>(format!("99 {}{}", "1 2 ST ".repeat(50), " ".repeat(100)));
    assert_eq!(cut_off.excerpt_offset, 120);
}

#[test]
fn the_samples_read_as_published_on_one_line() {
    assert_eq!(parse::<Forest>(Forest::TEXTS.sample.replace('\n', " ")).unwrap(), samples::<Forest>());
    assert_eq!(parse::<Maze>(Maze::TEXTS.sample.replace('\n', " ") + "\u{1a}").unwrap(), samples::<Maze>());
    assert_eq!(parse::<Maze>("0\n").unwrap(), []);
}

#[test]
fn a_failed_read_is_an_error_and_an_interrupted_one_is_repeated() {
    struct FailsOnce(Option<io::ErrorKind>);
    impl Read for FailsOnce {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            self.0.take().map_or(Ok(0), |kind| Err(kind.into()))
        }
    }
    let cases =
        |kind| read::<Maze>(b"1\n1 2\n".chain(FailsOnce(Some(kind))).chain(&b"ST\n"[..])).collect::<Vec<_>>();
    assert!(matches!(cases(io::ErrorKind::Interrupted)[..], [Ok(_)]));
    assert!(matches!(cases(io::ErrorKind::PermissionDenied)[..], [Err(InputError::Io(_))]));
}

#[test]
fn a_file_that_comes_byte_by_byte_gives_the_same_result_and_the_same_excerpt() {
    struct ByteByByte<'a>(&'a [u8]);
    impl Read for ByteByByte<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }
    let long =
        format!("\n\n\n99 {}1 2 S? {}", "1\u{3000}2\u{3000}ST\u{3000}".repeat(30), "1 2 ST ".repeat(30));
    let wide = format!("\n\n\n1 1 200 {}?{}", ".".repeat(150), ".".repeat(200));
    for file in ["\n\n\n1\n1 2\nST\u{3000}", "\n\n\n1\n1 2\nSTT and more", &long, &wide] {
        let in_pieces: Result<Vec<Maze>, _> = read(ByteByByte(file.as_bytes())).collect();
        assert_eq!(format!("{in_pieces:?}"), format!("{:?}", parse::<Maze>(file)));
    }
}
