//! Lists the languages whose source files `judge --repair` can edit (C, C++, Java, Python and Rust), and finds a
//! language's description by its name.

mod c;
mod description;
mod java;
mod python;
mod rust;

pub use description::{Fork, Harness, Language, Role, Rule, Switch, filled};

/// Each language, with the name that `programs/` knows it by.
pub static ALL: [(&str, &Language); 5] = [
    ("C", &c::C),
    ("C++", &c::CPP),
    ("Java", &java::JAVA),
    ("Python", &python::PYTHON),
    ("Rust", &rust::RUST),
];

pub fn named(name: &str) -> Option<&'static Language> {
    ALL.iter().find(|(known, _)| *known == name).map(|&(_, language)| language)
}
