//! What the rewriter has to be told about a language. The kinds of edit know nothing else of it.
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
    /// The nodes that declare variables, each with its field that holds their names. An empty field means all of it.
    pub binders: &'static [(&'static str, &'static str)],
    /// Replaces what the grammar cannot read with something of the same length that it can.
    pub disguise: fn(&str) -> String,
    pub habits: Habits,
    pub spelling: Spelling,
    pub library: Library,
    pub hazards: Hazards,
    /// `None` for a language that compiles so quickly that its harness patches the text for each run.
    pub switch: Option<Switch>,
    pub harness: Harness,
}

/// Which harness runs its schemas, and so how they are built.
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
    /// Does `$2` if `$1` holds.
    pub guard: &'static str,
    /// Gives `$2` if `$1` holds, and otherwise `$3`.
    pub choice: &'static str,
    /// The smaller of `$1` and `$2`, and `$1` without its sign.
    pub smaller: &'static str,
    pub distance: &'static str,
    /// The suffix of a 64-bit number.
    pub long: &'static str,
    /// Operators that another of the languages has, and this one does not.
    pub lacks: &'static [&'static str],
}

/// A regular expression, and a template whose `$1` and so on are its groups.
pub type Rule = (&'static str, &'static str);

/// What the standard library is called, for the kinds of edit that have to name a part of it.
pub struct Library {
    /// Groups of calls that are easily mistaken for one another, with spaces between the names.
    pub alike: &'static [&'static str],
    /// From a variable's type to a statement that empties the variable, which is `$0`.
    pub resets: &'static [Rule],
    /// From an expression or a statement to the idiom that was probably meant.
    pub idioms: &'static [Rule],
    /// From a statement that puts something into a set to the test for it, and from such a test to the statement.
    pub tests: &'static [Rule],
    pub marks: &'static [Rule],
    /// Templates that copy a value which would otherwise be shared.
    pub copies: &'static [&'static str],
    /// Calls whose type is inferred from their place. They cannot become part of a larger expression.
    pub inferred: &'static [&'static str],
    /// From a type to a wider one.
    pub wider: &'static [(&'static str, &'static str)],
    /// From a statement that prints to one that prints just the number `$0` on a line.
    pub prints: &'static [Rule],
}

/// Regular expressions for the code that makes a source unsafe to edit. A group named `name` is a
/// function of the library, and does not count if the source has something of its own by that name.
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
    /// Gives the expression `$2` the type `$1`, so that the versions of a value cannot change each other's type.
    pub cast: &'static str,
    /// The same for a condition `$1`.
    pub truth: &'static str,
    /// Code that cannot stay as it is in a schema, such as a call that would end the harness, and what takes its place.
    pub replaced: &'static [(&'static str, &'static str)],
}

/// The text around the versions of slot `$1`. The first version is the source's own.
pub struct Fork {
    pub open: &'static str,
    /// Before version `$1`, unless it is the last.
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
