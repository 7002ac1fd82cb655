//! Detects code that makes a source file unsafe to edit and run automatically: code that can run commands, remove
//! files, signal processes or write outside its folder.
//!
//! An edit can bring dead code to life or change an argument, so it is enough that such code is present. This guards
//! against accidents, and not against a source that hides what it does.

use super::languages::Role;
use super::tree::Tree;
use super::variables::Variables;
use regex_lite::Regex;

/// What the source can do, such as "run commands", and the line that does it.
pub fn hazard(tree: &Tree, variables: &Variables<'_>) -> Option<(&'static str, usize)> {
    let regex = |pattern: &str| Regex::new(&format!("(?m){pattern}")).expect("it is valid");
    let blanked =
        |text: &str| String::from_iter(text.bytes().map(|byte| if byte == b'\n' { '\n' } else { ' ' }));
    let (mut code, hazards) = (tree.text.clone(), &tree.language.hazards);
    for comment in &tree.comments {
        code.replace_range(comment.clone(), &blanked(&tree.text[comment.clone()]));
    }
    let pause = regex(r#"\bsystem\s*\(\s*["'](?i:pause)(?: *> *(?i:nul))?["']\s*\)"#);
    let with_strings =
        pause.replace_all(&code, |found: &regex_lite::Captures<'_>| blanked(&found[0])).into_owned();
    let mut code = with_strings.clone();
    // Strings are blanked out, except those with braces, since a Python f-string can hold code.
    for text in tree.root().walk().filter(|it| {
        it.is(Role::Text) && !it.text().contains('{') && !tree.text[..it.start()].ends_with("extern ")
    }) {
        code.replace_range(text.span(), &blanked(text.text()));
    }
    let kinds = [
        ("run commands", hazards.runs_commands),
        ("remove files", hazards.removes_files),
        ("signal processes", hazards.signals),
    ];
    let called = kinds.into_iter().find_map(|(what, pattern)| {
        let is_the_librarys = |found: &regex_lite::Captures<'_>| {
            found.name("name").or(found.name("other")).is_none_or(|name| !variables.has(name.as_str()))
        };
        let found = regex(pattern).captures_iter(&code).find(is_the_librarys)?;
        Some((what, tree.line_of(found.get(0)?.end() - 1)))
    });
    called.or_else(|| {
        let writes = regex(hazards.writes).is_match(&code)
            || regex(r#"["'](?:[wax][bt]?\+?[bt]?|r[bt]?\+[bt]?|rw)["']"#).is_match(&with_strings);
        let paths = regex(r#"["'](?:/[\w.]|~/|[A-Za-z]:[\\/]|\\\\\\\\|\.\.[\\/])[^"'\n]*"#);
        let is_a_file = |path: &regex_lite::Match<'_>| {
            !["/dev/std", "/dev/null"].iter().any(|it| path.as_str()[1..].starts_with(it))
        };
        let path = paths.find_iter(&with_strings).find(is_a_file).filter(|_| writes)?;
        Some(("write to a file outside its own folder", tree.line_of(path.start())))
    })
}
