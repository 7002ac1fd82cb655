//! Groups the tests of `gridjudge test`, of the hint about a file of the other puzzle, and of the single moves
//! (*steps*) that gridjudge exports for testing other simulators.

mod blessing;
mod cases;
mod hints;
mod steps;

/// The case file that the manual shows.
fn manuals_case() -> &'static str {
    block("text")
}

/// The manual's first block of code in a language.
fn block(language: &str) -> &'static str {
    let (_, rest) = include_str!("../../../spec/testing.md").split_once(&format!("```{language}\n")).unwrap();
    rest.split_once("```").unwrap().0
}
