//! Defines `Language`, the description of a programming language that the search for a repair works from. It covers the
//! syntax tree, the spelling of new code, library idioms and unsafe calls. The code that proposes edits is written
//! against this description, so that it serves all languages.
//!
//! In a template, `$1`, `$2` and `$3` stand for pieces of code.

/// What a node of the syntax tree is, in terms that fit all the languages.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Function,
    Lambda,
    /// A class or a struct.
    Record,
    Block,
    /// The statements under one label of a switch.
    Case,
    If,
    Else,
    Loop,
    Switch,
    /// One branch of a `match`, or of a switch with arrows.
    Arm,
    Return,
    Break,
    Continue,
    /// A statement that is just an expression.
    Simple,
    Declaration,
    /// A macro that stands for a value.
    Define,
    Binary,
    Unary,
    Assignment,
    /// `++` or `--`.
    Update,
    Call,
    Arguments,
    Index,
    Field,
    Name,
    /// The name after a dot.
    Member,
    Number,
    Letter,
    Text,
    Truth,
    Parens,
    /// An expression that chooses between two values.
    Choice,
    /// A tuple, or the entries of a table.
    List,
    Cast,
    Range,
    Type,
    Comment,
    /// Something that is neither edited nor looked into, such as an import.
    Closed,
    Other,
}

pub struct Language {
    pub grammar: fn() -> tree_sitter::Language,
    /// The grammar's names for each role, with spaces between them.
    pub roles: &'static [(Role, &'static str)],
    /// The kinds of node that declare variables, each with the field that holds the names. An empty field name means
    /// the whole node.
    pub binders: &'static [(&'static str, &'static str)],
    /// Rewrites code that the grammar cannot parse, such as some macros, into code of the same length that it can.
    pub disguise: fn(&str) -> String,
    pub habits: Habits,
    pub spelling: Spelling,
    pub library: Library,
    pub hazards: Hazards,
    /// `None` for a language that compiles so quickly that its harness patches the text for each run.
    pub switch: Option<Switch>,
    pub harness: Harness,
}

/// Which harness runs a language's schemas, and so how they are built.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Harness {
    C,
    Cpp,
    Java,
    Python,
    Rust,
}

impl Harness {
    /// The most edits that one schema should hold. A Java method must not pass 64 KiB, and rustc grows slow.
    pub fn most_edits(self) -> usize {
        match self {
            Harness::C | Harness::Cpp | Harness::Python => 2400,
            Harness::Java | Harness::Rust => 1200,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Habits {
    /// Whether blocks are made by indenting, and a variable lives from its first assignment to the function's end.
    pub is_indented: bool,
    /// Whether the compiler rejects a variable that may not have been set.
    pub checks_assignment: bool,
    /// Whether the last expression of a block is its value.
    pub blocks_have_values: bool,
    /// Whether `a & b == c` compares first.
    pub compares_before_bits: bool,
    /// Whether `0 <= a < n` tests both bounds.
    pub chains_comparisons: bool,
}

pub struct Spelling {
    pub and: &'static str,
    pub or: &'static str,
    pub not: &'static str,
    pub yes: &'static str,
    pub no: &'static str,
    /// What ends a simple statement.
    pub end: &'static str,
    pub else_if: &'static str,
    /// The template for a statement that does `$2` if `$1` holds.
    pub guard: &'static str,
    /// The template for an expression that gives `$2` if `$1` holds, and otherwise `$3`.
    pub choice: &'static str,
    /// The template for the smaller of `$1` and `$2`. `distance` is that for the absolute value of `$1`.
    pub smaller: &'static str,
    pub distance: &'static str,
    /// The templates for the length of `$1`, one for each kind of list. Those that do not compile are dropped.
    pub lengths: &'static [&'static str],
    /// The suffix of a 64-bit number.
    pub long: &'static str,
    /// Operators that another of the languages has, and this one does not.
    pub lacks: &'static [&'static str],
}

/// A regular expression, and a template whose `$1` and so on are its groups.
pub type Rule = (&'static str, &'static str);

/// Names and idioms of the standard library, for the kinds of edit that need them.
pub struct Library {
    /// Groups of calls that are easily mistaken for one another, with spaces between the names.
    /// The first name of a group is the one that a breadth-first search most often needs.
    pub alike: &'static [&'static str],
    /// Rules from a variable's type to a statement that empties the variable, which is `$0`.
    pub resets: &'static [Rule],
    /// The names of the calls that empty or refill a collection, by which the source's own resets are known.
    pub emptying: &'static [&'static str],
    /// Rules from an expression or a statement to the idiom that was probably meant.
    pub idioms: &'static [Rule],
    /// Rules from a statement that adds something to a set, to the test for it. `marks` has the reverse rules.
    pub tests: &'static [Rule],
    pub marks: &'static [Rule],
    /// Rules from a statement to one that often has to come just before it.
    pub preludes: &'static [Rule],
    /// Templates that copy a value which would otherwise be shared.
    pub copies: &'static [&'static str],
    /// Calls whose type is inferred from their context. They cannot become part of a larger expression.
    pub inferred: &'static [&'static str],
    /// Pairs of a type and a wider one.
    pub wider: &'static [(&'static str, &'static str)],
    /// Rules from a statement that prints to one that prints just the number `$0` on a line.
    pub prints: &'static [Rule],
}

/// Regular expressions for the code that makes a source unsafe to edit. A group named `name` or `other` captures a
/// library function's name, and the match does not count if the source defines that name itself.
pub struct Hazards {
    pub runs_commands: &'static str,
    pub removes_files: &'static str,
    pub signals: &'static str,
    /// Ways to write a file that need no mode such as `"w"`.
    pub writes: &'static str,
}

/// How one build holds many versions of a piece of code, and picks among them as it runs.
pub struct Switch {
    /// What goes before the source, and after it.
    pub prologue: &'static str,
    pub epilogue: &'static str,
    /// A statement that only counts a step at slot `$1`.
    pub step: &'static str,
    pub statement: Fork,
    pub value: Fork,
    /// The template that casts `$2` to the type `$1`, so that the versions of a value cannot change each other's type.
    pub cast: &'static str,
    /// Where there is no such cast, the template for `$2` as a version of the value `$1`. If their types do not go
    /// together, the compiler has to say so at that version. In one long choice it might blame another, or only one.
    pub type_check: &'static str,
    /// The template that makes a boolean of the condition `$1`, for the same reason.
    pub truth: &'static str,
    /// Code that cannot stay as it is in a schema, such as a call that would end the harness, with its replacement.
    pub replaced: &'static [(&'static str, &'static str)],
}

/// The text that surrounds and separates the versions of slot `$1`. The first version is the source's own.
pub struct Fork {
    pub open: &'static str,
    /// The text before version `$1`, unless that is the last version.
    pub next: &'static str,
    pub last: &'static str,
    pub close: &'static str,
}

pub fn filled(template: &str, pieces: &[&str]) -> String {
    let mut parts = template.split('$');
    let mut text = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        text += pieces[usize::from(part.as_bytes()[0] - b'1')];
        text += &part[1..];
    }
    text
}
