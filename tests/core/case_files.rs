//! Tests case files (`NAME.case`), which state what is expected of one board. They must parse however they are
//! saved, a faulty one must get an error with its line, and each kind of expectation must be able to fail.

use gridjudge::properties::inside::CaseFile;
use gridjudge::properties::inside::check::Difference;
use gridjudge::{nut::Forest, robot::Maze};

const CLEAN: &str = "rules: turn-right go-one-cell\nabout: East.\nanswer: 3\nplay: R G R => playing\n---\n1\n1 3\nS.T\n---\n.vT\n";

fn differences(text: &str) -> Vec<Difference> {
    CaseFile::<Maze>::parse(text).unwrap().check().unwrap().differences
}

#[test]
fn a_file_as_people_save_it_reads_as_the_clean_one() {
    let clean = CaseFile::<Maze>::parse(CLEAN).unwrap();
    assert_eq!(clean.to_string(), CLEAN);
    let utf16 = format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace("---\n1\n", "---\n"),
        CLEAN.replace('\n', " \t\n\n  ") + "\u{1a}",
        CLEAN.replace(' ', "\u{a0}").trim_end().into(),
        "PLAY:rgr=>Playing\nAnswer : 03\nAbout: East.\nRules: Turn-Right, GO-ONE-CELL\n-----\n1 1 3 s.t\n---\n1 3\n.vT".into(),
    ];
    for file in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(CaseFile::parse(&file).unwrap(), clean, "{}", file.escape_ascii());
    }
}

#[test]
fn a_faulty_file_is_explained_with_its_line() {
    let faults = [
        ("", "line 1, column 1: no `---` line"),
        ("1\n1 2\nST\n", "line 1, column 1: no `---` line"),
        ("about: x\nplay: G\n---\n1 1 2 ST", "line 3, column 1: the file expects nothing"),
        ("\nAnwser: 2\n---\n1 1 2 ST", "line 2, column 1: unknown header `Anwser`; did you mean `answer`?"),
        ("title: x\n---\n1 1 2 ST", "unknown header `title`; expected one of: rules, about, answer, play"),
        (
            "rules: turn-left trun-right\n---\n1 1 2 ST",
            "column 18: unknown rule `trun-right`; did you mean `turn-right`?",
        ),
        ("a\0n\0:\0\n\0-\0-\0-\0", "line 1, column 1: this file cannot be read as text"),
        ("answer 2\n---\n1 1 2 ST", "line 1, column 1: expected a header"),
        ("answer: two\n---\n1 1 2 ST", "line 1, column 9: an answer is a number"),
        ("answer:\n---\n1 1 2 ST", "line 1, column 8: an answer is a number"),
        ("answer: 2\r\nanswer: 3\r\n---\r\n1 1 2 ST", "line 2, column 1: a second `answer` header"),
        ("play: R \u{1b}X => won\n---\n1 1 2 ST", "line 1, column 9: `\\u{1b}X` is not a move"),
        ("play: => won\n---\n1 1 2 ST", "line 1, column 7: expected moves"),
        ("play: G => win\n---\n1 1 2 ST", "column 12: unknown ending `win`; did you mean `won`?"),
        ("answer: 2\r---\r1\r1 2\rSX", "line 5, column 2: `X` is not a cell"),
        ("answer: 2\n---\n1 2\nSX", "line 4, column 2: `X` is not a cell"),
        ("answer: 2\n---\n\n", "line 2, column 1: expected one board after this line, found 0"),
        ("answer: 2\n---\n2 1 2 ST 1 2 ST", "expected one board after this line, found 2"),
        ("answer: 2\n---\n1 1 2 ST\n---\n>T", "line 4, column 1: rows are expected after `play`"),
        ("play: R\n---\n1 1 2 ST\n---\n>T\n---\n", "line 6, column 1: a third `---`"),
    ];
    for (text, why) in faults {
        let error = CaseFile::<Maze>::parse(text).unwrap_err().to_string();
        assert!(error.contains(why), "{text:?}: {error}");
    }
}

#[test]
fn each_kind_of_expectation_can_fail() {
    assert_eq!(differences(CLEAN), []);
    assert_eq!(differences(&CLEAN.to_uppercase()), []);
    let changes = [
        ("answer: 3", "answer: -1", Difference::Answer { expected: "-1".into(), actual: "3".into() }),
        ("playing", "?", Difference::Ending { expected: "?".into(), actual: "playing".into() }),
        (".vT", ".>T", Difference::Rows { expected: vec![".>T".into()], actual: vec![".vT".into()] }),
        ("go-one-cell", "wall-blocks", Difference::Silent("wall-blocks".into())),
    ];
    for (old, new, difference) in changes {
        assert_eq!(differences(&CLEAN.replace(old, new)), [difference]);
    }
    let early = Difference::EndsEarly("won at move 2, with 1 later move".into());
    assert_eq!(differences("play: RGG => won\n---\n1 1 2 ST"), [early]);
}

#[test]
fn a_rule_may_fire_in_any_shortest_plan_but_not_in_a_longer_one() {
    assert_eq!(differences("rules: turn-left turn-right\n---\n1 2 1 S T"), []);
    assert_eq!(differences("rules: turn-left\n---\n1 1 2 ST"), [Difference::Silent("turn-left".into())]);
}

#[test]
fn a_new_case_keeps_any_text_on_its_about_line() {
    let case = CaseFile::<Forest>::new(crate::forest("S.#N"), None, "two\n---\nanswer: 1 \u{1b}[2J");
    assert!(
        case.to_string().starts_with("about: two --- answer: 1 \\u{1b}[2J\nanswer: -1\n---\n\nS.#N####\n")
    );
    assert_eq!(CaseFile::parse(case.to_string()).unwrap(), case);
}
