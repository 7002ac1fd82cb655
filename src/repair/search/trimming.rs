//! Takes back those edits of a candidate repair that it does not need.
//!
//! A first edit is kept because it cures some failures. If the second edit is the true cure, the first then does
//! nothing, and showing it would send the user to a line that is right.

use crate::programs::BuildError;

/// Takes back each earlier edit of `edited` without which it still passes. Returns the text that is left with its
/// build, or `None` if every edit is needed.
///
/// `versions` has the user's text, and then the text after each edit but the last. `build_if_it_passes` gives `None`
/// for a text that fails.
pub fn trimmed<Build>(
    versions: &[String],
    edited: &str,
    build_if_it_passes: impl Fn(&str) -> Result<Option<Build>, BuildError>,
) -> Result<Option<(String, Build)>, BuildError> {
    let mut shortest: Option<(String, Build)> = None;
    for [before, after] in versions.array_windows() {
        let latest = shortest.as_ref().map_or(edited, |(text, _)| text);
        // The merge undoes the step from `before` to `after`. It fails if another edit touches those lines or the next.
        if let Ok(text) = diffy::merge(after, before, latest)
            && let Some(build) = build_if_it_passes(&text)?
        {
            shortest = Some((text, build));
        }
    }
    Ok(shortest)
}

#[cfg(test)]
mod tests {
    use super::trimmed;

    /// Three edits each turn a line into a capital. The text passes if it has all the `needed` capitals.
    fn left_of_three_edits(needed: &str) -> Option<String> {
        let versions = ["a\n\nb\n\nc\n", "A\n\nb\n\nc\n", "A\n\nB\n\nc\n"].map(String::from);
        let passes = |text: &str| Ok(needed.chars().all(|capital| text.contains(capital)).then_some(()));
        trimmed(&versions, "A\n\nB\n\nC\n", passes).unwrap().map(|(text, ())| text)
    }

    #[test]
    fn only_the_edits_that_are_needed_stay() {
        assert_eq!(left_of_three_edits("C").unwrap(), "a\n\nb\n\nC\n");
        assert_eq!(left_of_three_edits("AC").unwrap(), "A\n\nb\n\nC\n");
        assert_eq!(left_of_three_edits("BC").unwrap(), "a\n\nB\n\nC\n");
        assert_eq!(left_of_three_edits("ABC"), None);
    }

    #[test]
    fn an_edit_stays_if_a_later_one_changed_its_line() {
        let versions = ["a + b\n", "A + b\n"].map(String::from);
        assert_eq!(trimmed(&versions, "A + B\n", |_| Ok(Some(()))).unwrap(), None);
    }
}
