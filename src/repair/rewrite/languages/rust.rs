//! Describes Rust to the code that generates candidate repairs: what its syntax nodes mean, how to write operators and
//! statements, which library idioms to try, which calls make a solver unsafe to edit, and how to switch between edits
//! at run time.

use super::description::Role::*;
use super::description::{Fork, Habits, Harness, Hazards, Language, Library, Spelling, Switch};
use regex_lite::Regex;

pub static RUST: Language = Language {
    grammar: || tree_sitter_rust::LANGUAGE.into(),
    roles: &[
        (Function, "function_item"),
        (Lambda, "closure_expression"),
        (Record, "field_declaration_list"),
        (Block, "block"),
        (If, "if_expression"),
        (Else, "else_clause"),
        (Loop, "for_expression while_expression loop_expression"),
        (Switch, "match_expression"),
        (Arm, "match_arm"),
        (Return, "return_expression"),
        (Break, "break_expression"),
        (Continue, "continue_expression"),
        (Simple, "expression_statement"),
        (Declaration, "let_declaration const_item static_item type_item"),
        (Binary, "binary_expression"),
        (Unary, "unary_expression"),
        (Assignment, "assignment_expression compound_assignment_expr"),
        (Call, "call_expression"),
        (Arguments, "arguments"),
        (Index, "index_expression"),
        (Field, "field_expression"),
        (Name, "identifier"),
        (Member, "field_identifier"),
        (Number, "integer_literal"),
        (Letter, "char_literal"),
        (Text, "string_literal raw_string_literal"),
        (Truth, "boolean_literal"),
        (Parens, "parenthesized_expression"),
        (List, "array_expression tuple_expression tuple_pattern"),
        (Cast, "type_cast_expression"),
        (Range, "range_expression"),
        (Type, "primitive_type"),
        (Comment, "line_comment block_comment"),
        (Closed, "use_declaration attribute_item inner_attribute_item macro_definition token_tree"),
        (Closed, "scoped_identifier label empty_statement"),
    ],
    binders: &[
        ("let_declaration", "pattern"),
        ("let_condition", "pattern"),
        ("parameter", "pattern"),
        ("for_expression", "pattern"),
        ("match_arm", "pattern"),
        ("closure_parameters", ""),
        ("const_item", "name"),
        ("static_item", "name"),
        ("field_declaration", "name"),
    ],
    disguise: macros_as_calls,
    habits: Habits {
        is_indented: false,
        checks_assignment: true,
        blocks_have_values: true,
        compares_before_bits: false,
        chains_comparisons: false,
    },
    spelling: Spelling {
        and: "&&",
        or: "||",
        not: "!",
        yes: "true",
        no: "false",
        end: ";",
        else_if: "else if",
        guard: "if $1 {\n\t$2\n}",
        choice: "if $1 { $2 } else { $3 }",
        smaller: "$1.min($2)",
        distance: "($1).abs()",
        lengths: &["$1.len()"],
        long: "u64",
        lacks: &["//", ">>>"],
    },
    library: Library {
        alike: &[
            "min max next",
            "any all",
            "push_back push_front",
            "pop_front pop_back",
            "front back",
            "first last",
            "is_some is_none",
            "print! println!",
            "write! writeln!",
            "position rposition",
            "trailing_zeros leading_zeros",
            "saturating_sub wrapping_sub",
        ],
        resets: &[
            (r"^collection$|^(?:Vec|String|Hash|BTree|Binary)", "$0.clear();"),
            (r"^collection$", "$0.fill(Default::default());"),
        ],
        emptying: &["fill", "clear"],
        idioms: &[
            (r"^(.+\])\.iter\(\).*\.(?:min|max)\(\)$", "$1[0]"),
            (r"^\*?(.+\])\.iter\(\).*\.(?:min|max)\(\)\.unwrap\(\)$", "$1[0]"),
            (r"^(.+\])\[\w+\]$", "*$1.iter().min().unwrap()"),
            (r"^(\(.+\)) % (\w+)$", "$1.rem_euclid($2)"),
            (r"^(.+)\.lines\(\)$", "$1.split_whitespace()"),
            (r"^(.+)\.unwrap(?:_or\(.*)?\(?\)$", "$1.unwrap_or(-1)"),
        ],
        tests: &[(r"^(\w+)\.insert\((.+)\);$", "$1.contains(&$2)")],
        marks: &[
            (r"^(\w+)\.contains\(&(.+)\)$", "$1.insert($2);"),
            (r"^(\w+)\.contains\(&(.+)\)$", "$1.insert($2.clone());"),
        ],
        preludes: &[],
        copies: &[],
        inferred: &[".parse()", ".collect()", ".into()", ".sum()"],
        wider: &[
            ("u8", "u32"),
            ("i8", "i32"),
            ("u16", "u32"),
            ("i16", "i32"),
            ("u32", "u64"),
            ("i32", "i64"),
        ],
        prints: &[(r"^print(?:ln)?!", "println!(\"{}\", $0);")],
    },
    hazards: Hazards {
        runs_commands: r"\bprocess\s*::\s*(?:\{[^}]*)?(?:Command\b|\*)|\bCommand\s*::\s*new\b|\bextern\s*\x22|\basm!",
        removes_files: r"\b(?<name>remove_file|remove_dir|remove_dir_all|rename)\b",
        signals: r"\blibc\s*::",
        writes: r"\bFile\s*::\s*(?:create|options)|\bOpenOptions\b|\bfs\s*::\s*(?:write|copy)\b",
    },
    harness: Harness::Rust,
    switch: Some(Switch {
        prologue: "",
        // The helper function comes last, since a crate's own attributes have to come first.
        epilogue: "\n#[allow(unsafe_code)] fn gj_at(slot: i32) -> i32 {\n\
            unsafe extern \"C\" { fn gj_at(slot: i32) -> i32; }\n\
            unsafe { gj_at(slot) } }\n",
        step: "crate::gj_at($1);",
        statement: Fork { open: "match crate::gj_at($1){0=>{", next: "}$1=>{", last: "}_=>{", close: "}}" },
        value: Fork { open: "(match crate::gj_at($1){0=>(", next: "),$1=>(", last: "),_=>(", close: ")})" },
        cast: "$2",
        type_check: "$2",
        truth: "$1",
        replaced: &[],
    }),
};

/// Disguises common macros as function calls, since the grammar does not look into a macro's arguments.
fn macros_as_calls(source: &str) -> String {
    let calls = Regex::new(r"\b(print|println|write|writeln|format)!\(").expect("it is valid");
    // A reference stands in for `vec!`, so that the whole is still one expression.
    let vectors = Regex::new(r"\bvec!\[").expect("it is valid");
    vectors.replace_all(&calls.replace_all(source, "${1}_("), "&   [").into_owned()
}
