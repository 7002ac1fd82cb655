//! Tests `gridjudge test --bless`, which rewrites the expectations in a case file to the right results. It must change
//! only the values that are wrong or left blank, and lose nothing else in the file.

use super::manuals_case;
use crate::sandbox::Sandbox;
use std::fs;

/// Blesses a file, and sees that it then holds.
#[track_caller]
fn blessed(file: impl AsRef<[u8]>) -> Vec<u8> {
    let here = Sandbox::new();
    here.write("a.case", file).run("gridjudge test robot a.case").exits(1);
    here.run("gridjudge test robot a.case --bless").exits(0).says("blessed a.case");
    here.run("gridjudge test robot a.case").exits(0);
    fs::read(here.path("a.case")).unwrap()
}

#[test]
fn blessing_is_suggested_for_a_blank_and_not_for_a_wrong_value() {
    for (answer, is_suggested) in [("?", true), ("7", false)] {
        let here = Sandbox::new();
        here.write("a.case", format!("answer: {answer}\n---\n1\n1 2\nST\n"));
        let ran = here.run("gridjudge test robot a.case").exits(1);
        assert_eq!(ran.out.contains("add --bless"), is_suggested, "{}", ran.out);
    }
}

#[test]
fn only_the_stated_values_change() {
    let file = |answer, ending, rows| {
        format!(
            "\u{feff}PLAY :  r g=>{ending} \r\nabout: é answer: 9\r\n\r\n Answer:\t{answer}\r\n---\r\n1 2 2\ns. .t\r\n---\r\n\r\n{rows}\r\n\r\n"
        )
    };
    let (old, new) = (file("9", "Won", "..\r\n\r\n.>\r\n##"), file("4", "playing", ".>\r\n.T"));
    assert_eq!(blessed(&old), new.as_bytes());
    assert_eq!(blessed(old.replace("\r\n", "\r")), new.replace("\r\n", "\r").as_bytes());
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(bytes));
        assert_eq!(blessed(utf16(&old)), utf16(&new));
    }
}

#[test]
fn blanks_are_filled_in_and_nothing_is_added() {
    let changes = [
        (
            "answer: ?\nplay: R => ?\n---\n1 1 2 ST\n---\n",
            "answer: 2\nplay: R => playing\n---\n1 1 2 ST\n---\n>T\n",
        ),
        ("play: R\n---\n1 1 2 ST\n---", "play: R\n---\n1 1 2 ST\n---\n>T"),
        ("answer: 1\nplay: R\n---\n1 1 2 ST", "answer: 2\nplay: R\n---\n1 1 2 ST"),
        ("rules: turn-left, turn-right\n---\n1 1 2 ST", "rules: turn-right\n---\n1 1 2 ST"),
        (
            "rules: turn-left\n---\n1 3 1 S # T",
            "rules: rows-first starts-north unreachable\n---\n1 3 1 S # T",
        ),
    ];
    for (old, new) in changes {
        assert_eq!(String::from_utf8(blessed(old)).unwrap(), new);
    }
}

#[test]
fn the_changes_are_shown_and_a_file_that_holds_is_not_written() {
    let here = Sandbox::new();
    here.write("good.case", manuals_case())
        .write("stale.case", manuals_case().replace(": 2", ": 3").replace(">T", "<T"));
    let ran = here.run(
        "touch -t 200001010000 good.case mark; gridjudge test robot . --bless && ! test good.case -nt mark",
    );
    ran.exits(0).says("answer: was 3, now 2").says("1 <T    >T").says("1 passed, 0 failed, 1 blessed");
    assert_eq!(here.read("stale.case"), manuals_case());
}

#[test]
fn a_file_is_left_alone_where_blessing_would_lose_some_of_it() {
    let here = Sandbox::new();
    let refusals: [(&[u8], i32, &str); 3] = [
        (b"answer: 1\nplay: R G L => won\n---\n1 1 2 ST", 1, "won at move 2, with 1 later move"),
        (b"about: caf\xe9\nanswer: 1\n---\n1 1 2 ST", 2, "save it as UTF-8"),
        (b"anser: 1\n---\n1 1 2 ST", 2, "unknown header"),
    ];
    for (file, status, why) in refusals {
        here.write("a.case", file).run("gridjudge test robot a.case --bless").exits(status).says(why);
        assert_eq!(fs::read(here.path("a.case")).unwrap(), file);
    }
    here.run("gridjudge test robot --bless").exits(2).says("needs the case files");
    here.run("gridjudge test robot a.case --bless -- echo 1").exits(2).says("takes no solver");
}
