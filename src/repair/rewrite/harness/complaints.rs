//! Parses the error messages of GCC, Clang, javac and rustc for the line numbers and the names that they mention. When
//! a program that holds many candidate edits does not compile, these show which edits to drop.

use super::toolchain::Recipe;
use regex_lite::Regex;

/// One error of a compiler.
pub struct Complaint {
    /// The lines of the schema that the error names, starting with the one that it is about.
    pub lines: Vec<usize>,
    /// The identifiers that the error quotes.
    pub names: Vec<String>,
    pub is_of_an_unknown_name: bool,
}

impl Recipe {
    pub fn complaints(&self, errors: &str) -> Vec<Complaint> {
        let file = self.schema.file_name().unwrap_or_default().to_string_lossy();
        let regex = |pattern: &str| Regex::new(pattern).expect("it is valid");
        let (place, margin) =
            (regex(&format!(r"^{}:(\d+)", regex_lite::escape(&file))), regex(r"^ *(\d+) \|"));
        let quoted = regex(r"[`'‘](\w+)[`'’]|variable (\w+)");
        let mut complaints = Vec::<Complaint>::new();
        for line in errors.lines() {
            // GCC says where a template was used before it gives the error inside that.
            if line.starts_with("error") || line.contains(": error: ") || line.contains("required from here")
            {
                let names = quoted
                    .captures_iter(line)
                    .filter_map(|it| Some(it.get(1).or(it.get(2))?.as_str().into()));
                let is_of_an_unknown_name = line.contains("not declared") || line.contains("undeclared");
                complaints.push(Complaint {
                    lines: Vec::new(),
                    names: names.collect(),
                    is_of_an_unknown_name,
                });
            }
            let named = line
                .find(&*file)
                .map_or_else(|| margin.captures(line), |start| place.captures(&line[start..]));
            if let Some((complaint, found)) = complaints.last_mut().zip(named) {
                complaint.lines.extend(found[1].parse::<usize>());
            }
        }
        complaints
    }
}
