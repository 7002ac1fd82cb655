//! Converts a puzzle's LaTeX statement into an HTML page for an exported ICPC package, because some judges cannot
//! typeset LaTeX. It handles only the few commands that the two statements use.

use crate::model::Puzzle;

const SYMBOLS: [(&str, &str); 8] = [
    ("\n\n", "\n<p>"),
    ("\\begin{itemize}", "<ul>"),
    ("\\end{itemize}", "</ul>"),
    ("\\item ", "<li>"),
    ("\\le", "&le;"),
    ("\\#", "#"),
    ("$", ""),
    ("<p><ul>", "<ul>"),
];
const TAGS: [(&str, &str); 4] =
    [("\\problemname{", "h1"), ("\\section*{", "h2"), ("\\emph{", "em"), ("\\texttt{", "code")];

pub fn page<P: Puzzle>(sample_input: &str, sample_output: &str) -> String {
    let mut body = String::from(P::TEXTS.package.statement);
    for (symbol, html) in SYMBOLS {
        body = body.replace(symbol, html);
    }
    for (command, tag) in TAGS {
        let mut pieces = body.split(command);
        let first = pieces.next().unwrap_or_default().to_string();
        body = first
            + &String::from_iter(
                pieces.map(|rest| format!("<{tag}>{}", rest.replacen('}', &format!("</{tag}>"), 1))),
            );
    }
    // A browser drops the line break after `<pre>`, and a forest's input begins with one that matters.
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<title>{}</title>\n{}\
         <h2>Sample input</h2>\n<pre>\n{sample_input}</pre>\n<h2>Sample output</h2>\n<pre>\n{sample_output}</pre>\n</html>\n",
        P::TEXTS.title,
        body.replace("<p><h2>", "<h2>")
    )
}
