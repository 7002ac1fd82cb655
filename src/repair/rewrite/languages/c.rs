//! Describes C and C++ to the code that generates candidate repairs: what their syntax nodes mean, how to write
//! operators and statements, which library idioms to try, which calls make a solver unsafe to edit, and how to switch
//! between edits at run time.

use super::description::Role::*;
use super::description::{Fork, Habits, Harness, Hazards, Language, Library, Role, Spelling, Switch};
use regex_lite::Regex;

const ROLES: &[(Role, &str)] = &[
    (Function, "function_definition"),
    (Lambda, "lambda_expression"),
    (Record, "field_declaration_list"),
    (Block, "compound_statement"),
    (Case, "case_statement"),
    (If, "if_statement"),
    (Else, "else_clause"),
    (Loop, "for_statement for_range_loop while_statement do_statement"),
    (Switch, "switch_statement"),
    (Return, "return_statement goto_statement"),
    (Break, "break_statement"),
    (Continue, "continue_statement"),
    (Simple, "expression_statement"),
    (Declaration, "declaration field_declaration type_definition alias_declaration"),
    (Define, "preproc_def"),
    (Binary, "binary_expression"),
    (Unary, "unary_expression"),
    (Assignment, "assignment_expression"),
    (Update, "update_expression"),
    (Call, "call_expression"),
    (Arguments, "argument_list"),
    (Index, "subscript_expression"),
    (Field, "field_expression"),
    (Name, "identifier"),
    (Member, "field_identifier"),
    (Number, "number_literal"),
    (Letter, "char_literal"),
    (Text, "string_literal raw_string_literal"),
    (Truth, "true false"),
    (Parens, "parenthesized_expression condition_clause"),
    (Choice, "conditional_expression"),
    (List, "initializer_list"),
    (Cast, "cast_expression"),
    (Type, "primitive_type sized_type_specifier"),
    (Comment, "comment"),
    (Closed, "preproc_include preproc_call preproc_function_def using_declaration static_assert_declaration"),
];

pub static C: Language = Language {
    grammar: || tree_sitter_c::LANGUAGE.into(),
    spelling: Spelling { yes: "1", no: "0", smaller: "($1 < $2 ? $1 : $2)", lengths: &[], ..SPELLING },
    library: Library { resets: &[ZEROS, WALLS, MINUS_ONES, INFINITIES], ..LIBRARY },
    harness: Harness::C,
    ..FAMILY
};

pub static CPP: Language = FAMILY;

const FAMILY: Language = Language {
    grammar: || tree_sitter_cpp::LANGUAGE.into(),
    roles: ROLES,
    binders: &[
        ("declaration", "declarator"),
        ("field_declaration", "declarator"),
        ("parameter_declaration", "declarator"),
        ("optional_parameter_declaration", "declarator"),
        ("for_range_loop", "declarator"),
        ("enumerator", "name"),
        ("preproc_def", "name"),
    ],
    disguise: |source| macro_bodies_as_values(&loop_macros_as_ifs(source)),
    habits: Habits {
        is_indented: false,
        checks_assignment: false,
        blocks_have_values: false,
        compares_before_bits: true,
        chains_comparisons: false,
    },
    spelling: SPELLING,
    library: LIBRARY,
    hazards: Hazards {
        runs_commands: r"\b(?<name>_?w?system|_?w?popen|_?exec[lv]p?e?|v?fork|posix_spawnp?|_?spawn[lv]p?e?|syscall|dlopen|WinExec|ShellExecute\w*|CreateProcess\w*)\s*\(",
        // A `remove` with several arguments is the C++ algorithm, and one after a dot is a list's method.
        removes_files: r"(?:^|[^.>\w])(?:(?<name>_?unlink(?:at)?|_?rmdir|rename|remove_all|truncate|DeleteFile\w*)\s*\(|(?<other>remove)\s*\((?:[^(),]|\([^()]*\))*\))",
        signals: r"(?:^|[^.>\w])(?<name>kill|killpg|tgkill|sigqueue|TerminateProcess)\s*\(",
        writes: r"\b(?:w?of?stream|fstream|creat|O_WRONLY|O_RDWR|CreateFile\w*)\b",
    },
    harness: Harness::Cpp,
    switch: Some(Switch {
        prologue: "#ifdef __cplusplus\nextern \"C\" {\n#endif\nextern int gj_now; int gj_at(int);\n#ifdef __cplusplus\n}\n#endif\n",
        epilogue: "",
        step: "gj_at($1);",
        statement: Fork {
            open: "{if(!gj_at($1)){",
            next: "}else if(gj_now==$1){",
            last: "}else{",
            close: "}}",
        },
        value: Fork { open: "(!gj_at($1)?(", next: "):gj_now==$1?(", last: "):(", close: "))" },
        cast: "($1)($2)",
        type_check: "0?($1):($2)",
        truth: "!!($1)",
        // These pragmas are disabled: a schema is too large to optimise, and its loops no longer follow them directly.
        replaced: &[
            ("#pragma GCC optimize", "//"),
            ("#pragma GCC unroll", "//"),
            ("#pragma GCC ivdep", "//"),
        ],
    }),
};

const SPELLING: Spelling = Spelling {
    and: "&&",
    or: "||",
    not: "!",
    yes: "true",
    no: "false",
    end: ";",
    else_if: "else if",
    guard: "if ($1) $2",
    choice: "$1 ? $2 : $3",
    smaller: "min($1, $2)",
    distance: "abs($1)",
    lengths: &["(int)$1.size()"],
    long: "LL",
    lacks: &["//", ">>>"],
};

const ZEROS: (&str, &str) = (r"^[^<]*\[\]$", "memset($0, 0, sizeof($0));");
const WALLS: (&str, &str) = (r"^char(?:\[\])+$", "memset($0, '#', sizeof($0));");
const MINUS_ONES: (&str, &str) = (r"^[^<]*\[\]$", "memset($0, -1, sizeof($0));");
const INFINITIES: (&str, &str) = (r"^[^<]*\[\]$", "memset($0, 0x3f, sizeof($0));");

const LIBRARY: Library = Library {
    alike: &[
        "min max",
        "push_back push_front",
        "emplace_back emplace_front",
        "pop_front pop_back",
        "front back",
        "begin end",
        "first second",
        "lower_bound upper_bound",
        "__builtin_popcount __builtin_popcountll",
        "__builtin_ctz __builtin_ctzll",
        "__builtin_clz __builtin_clzll",
    ],
    resets: &[
        ZEROS,
        WALLS,
        MINUS_ONES,
        INFINITIES,
        (r"^(?:std::)?(?:\w*queue|stack)<.*>$", "while (!$0.empty()) $0.pop();"),
        (r"^(?:std::)?(?:(?:vector|deque|list|\w*map|\w*set)<.*>|string)$", "$0.clear();"),
        (r"^(?:std::)?bitset<.*>$", "$0.reset();"),
        (r"^(?:std::)?(?:vector|deque|list|\w*map|\w*set)<.*>\[\]$", "for (auto &each : $0) each.clear();"),
        (r"^\w+\[\]$", "for (auto &each : $0) each = 0;"),
        (r"^\w+\[\]\[\]$", "for (auto &line : $0) for (auto &each : line) each = 0;"),
        (
            r"^\w+\[\]\[\]\[\]$",
            "for (auto &plane : $0) for (auto &line : plane) for (auto &each : line) each = 0;",
        ),
    ],
    emptying: &["memset", "fill", "clear", "assign"],
    idioms: &[
        (r"^memset\((\w+), ?[^,]+, ?(.+)\)$", "memset($1, 0x3f, $2)"),
        (r"^(\w+\[[\w.]+\]\[[\w.]+\])\[\d\]$", "min(min($1[0], $1[1]), min($1[2], $1[3]))"),
        (r"^memset\((\w+), ?([^,]+), ?.+\)$", "memset($1, $2, sizeof($1))"),
        (r"^memcpy\((\w+), ?(\w+), ?.+\)$", "memcpy($1, $2, sizeof($1))"),
        (r"^(\w+)\.resize\((.+,.+)\)$", "$1.assign($2)"),
        (r"^(scanf\(.*\))(?: *!= *0)?$", "$1 != EOF"),
        (r"^(cout *<<.*?)(?: *<< *[\x22'] [\x22'])?;$", "$1 << endl;"),
        (r"^([\w.]+)\.(front|top)\(\);$", "$1.$2(); $1.pop();"),
        (r"^static (.*;)$", "$1"),
        (
            r"^(.*)\bpriority_queue<(\w+|pair<[^<>]*>)>(.*;)$",
            "${1}priority_queue<$2, vector<$2>, greater<$2>>$3",
        ),
        (r"^(.*)\bless<(.*;)$", "${1}greater<$2"),
        (r"^([\w:<>]+) ?& ?(\w+ ?=.*;)$", "$1 $2"),
        (r"^([\w:<>]+) (\w+ ?= ?\w+[\[.].*;)$", "$1 &$2"),
    ],
    tests: &[
        (r"^(\w+)\.insert\((.+)\);$", "$1.count($2)"),
        (r"^(\w+)\[([^\[\]]+)\] ?= ?.+;$", "$1.count($2)"),
    ],
    marks: &[
        (r"^(\w+)\.(?:count|find|contains)\((.+)\)$", "$1.insert($2);"),
        (r"^(\w+)\.(?:count|find|contains)\((.+)\)$", "$1[$2] = 1;"),
        (r"^(\w+)\.(?:front|top)\(\)$", "$1.pop();"),
    ],
    preludes: &[
        (r"^scanf\(\x22%c|^[\w.\[\] ]+= ?getchar\(|^f?gets\(", "scanf(\" \");"),
        (r"^((?:std::)?)getline\(([\w:]+),", "$2 >> ${1}ws;"),
    ],
    copies: &[],
    inferred: &[],
    wider: &[
        ("char", "int"),
        ("signed char", "int"),
        ("unsigned char", "int"),
        ("int8_t", "int"),
        ("uint8_t", "int"),
        ("short", "int"),
        ("unsigned short", "int"),
        ("int16_t", "int"),
        ("uint16_t", "int"),
        ("bool", "int"),
        ("int", "long long"),
        ("unsigned", "unsigned long long"),
        ("unsigned int", "unsigned long long"),
        ("uint32_t", "uint64_t"),
    ],
    prints: &[
        (r"^printf\b", "printf(\"%d\\n\", $0);"),
        (r"^cout\b", "cout << $0 << endl;"),
        (r"^std::cout\b", "std::cout << $0 << std::endl;"),
    ],
};

/// Disguises loop macros for the parser. Contest code often has `rep(i, n) body`, which is not valid C until the macro
/// is expanded, but `if (i, n) body` is.
fn loop_macros_as_ifs(source: &str) -> String {
    let definition = r"(?m)^[ \t]*#[ \t]*define[ \t]+(\w+)\(.*?\)[ \t]*(\w+)\b.*\)[ \t]*(?://.*)?$";
    let (mut text, mut loops) = (source.to_owned(), vec!["for", "while"]);
    for found in Regex::new(definition).expect("it is valid").captures_iter(source) {
        let [whole, name, start] = [0, 1, 2].map(|group| found.get(group).expect("it is not optional"));
        // One such macro is often written with another.
        if !loops.contains(&start.as_str()) {
            continue;
        }
        loops.push(name.as_str());
        let uses = Regex::new(&format!(r"\b{} *\(", name.as_str())).expect("a name is a valid pattern");
        for at in uses.find_iter(source).map(|used| used.start()).filter(|at| !whole.range().contains(at)) {
            match name.len() {
                // `if` is longer than a name of one letter, so it also takes the space before the name.
                1 if source[..at].ends_with([' ', '\t']) => text.replace_range(at - 1..=at, "if"),
                1 => {}
                width => text.replace_range(at..at + width, &format!("{:width$}", "if")),
            }
        }
    }
    text
}

/// Disguises a macro so that the parser looks into its body. If the body is one expression in parentheses, the
/// definition becomes the assignment `_ = name(arguments) = (body);`, whose semicolon replaces the line end.
fn macro_bodies_as_values(source: &str) -> String {
    let definition = Regex::new(r#"(?m)^(#define)[ \t]+\w+\([\w, ]*\)( )[ \t]*\([^{};#"\\\n]*\)[ \t]*(\n)"#);
    let mut text = source.to_owned();
    for found in definition.expect("it is valid").captures_iter(source) {
        let is_balanced = found[0].matches('(').count() == found[0].matches(')').count();
        let has_a_comment = found[0].contains("//") || found[0].contains("/*");
        for (part, other) in found.iter().skip(1).flatten().zip(["_     =", "=", ";"]) {
            if is_balanced && !has_a_comment {
                text.replace_range(part.range(), other);
            }
        }
    }
    text
}
