//! Generates small random programs in C, Java, Python and Rust, for testing the code of `judge --repair` that
//! edits source files.
//!
//! Each program reads a number, mixes it through loops, branches, a table and a function, and prints the result.
//! The layout varies widely, because braces, dangling `else`s and shared lines are what such editing gets wrong.

use crate::base::Dice;

/// How a language writes each construct. `$c` is a condition, `$e` an expression, `$v` a variable, `$n` a fresh name,
/// `$b` a body and `$l` the body of a loop.
struct Syntax {
    whole: &'static str,
    simple: &'static [&'static str],
    compound: &'static [&'static str],
    conditions: &'static [&'static str],
    table_entry: &'static str,
    end: &'static str,
}

const WITH_SYMBOLS: &[&str] = &["$e < $e", "$v >= $e && $v != 3", "!($v == $e) || $v > K"];
const LIKE_C: &[&str] =
    &["$v = $e;", "$v = ($v + $e) % 97;", "$v++;", "t[$v * $v % 4] = $e;", "int $n = $e; $v = $n % 7;"];

const C: Syntax = Syntax {
    whole: "#include <stdio.h>\n#define K 5\n#define REP(i, n) for (int i = 0; i < (n); i++)\n\
        const int d[4] = {-1, 0, 1, 2}, M = 11;\nint t[4];\n\nint f(int a, int b) {\n    int c = 1;\n$s    return (a + b + c) % M;\n}\n\n\
        int main() {\n    int a = 0, b = 2, c = 3;\n    if (scanf(\"%d\", &a) != 1) return 1;\n$s    \
        printf(\"%d %d\\n\", f(a, b) + t[1], f(c, a));\n    return 0;\n}\n",
    simple: LIKE_C,
    compound: &[
        "if ($c)$b",
        "if ($c)$b else$b",
        "for (int $n = 0; $n < 3; $n++)$l",
        "REP($n, 2)$l",
        "switch ($v % 3) { case 0: $v++; case 1: $v = $e; break; default: $v = 1; }",
    ],
    conditions: WITH_SYMBOLS,
    table_entry: "d[$v * $v % 4]",
    end: ";",
};

const JAVA: Syntax = Syntax {
    whole: "import java.util.*;\npublic class Main {\nstatic final int K = 5, M = 11;\nstatic final int[] d = {-1, 0, 1, 2};\n\
        static int[] t = new int[4];\n\nstatic int f(int a, int b) {\n    int c = 1;\n$s    return (a + b + c) % M;\n}\n\n\
        public static void main(String[] words) {\n    int a = new Scanner(System.in).nextInt(), b = 2, c = 3;\n$s    \
        System.out.println((f(a, b) + t[1]) + \" \" + f(c, a));\n    System.exit(0);\n}\n}\n",
    compound: &["if ($c)$b", "if ($c)$b else$b", "for (int $n = 0; $n < 3; $n++)$l", "for (int $n : d)$l"],
    ..C
};

const RUST: Syntax = Syntax {
    whole: "const K: i64 = 5;\nconst D: [i64; 4] = [-1, 0, 1, 2];\n\nfn f(mut a: i64, mut b: i64) -> i64 {\n    let mut c = 1;\n$s    \
        if a > b { (a + c) % 11 } else { b }\n}\n\nfn main() {\n    let text = std::io::read_to_string(std::io::stdin()).unwrap();\n    \
        let (mut a, mut b, mut c): (i64, i64, i64) = (text.trim().parse().unwrap(), 2, 3);\n$s    println!(\"{} {}\", f(a, b), f(c, a));\n}\n",
    simple: &["$v = $e;", "$v = ($v + $e) % 97;", "$v += 1;", "let $n = vec![$e; 2]; $v = $n[1] % 7;"],
    compound: &[
        "if $c$b",
        "if $c$b else$b",
        "for $n in 0..3$l",
        "match $v % 3 { 0 if $c => $v += 1, 1 => { $v = $e } _ => {} }",
    ],
    table_entry: "D[($v * $v % 4) as usize]",
    ..C
};

const PYTHON: Syntax = Syntax {
    whole: "K = 5\nd = [-1, 0, 1, 2]\nt = [0] * 4\n\ndef f(a, b):\n    c = 1\n$s    return (a + b + c) % 11\n\n\
        def main():\n    a, b, c = int(input()), 2, 3\n$s    print(f(a, b) + t[1], f(c, a))\n\nmain()\n",
    simple: &["$v = $e", "$v = ($v + $e) % 97", "$v += 1; $v %= 50", "t[$v % 4] = $e"],
    compound: &["if $c:$b", "if $c:$b elif $c:$b else:$b", "for $n in range(3):$l"],
    conditions: &["$e < $e", "0 <= $v < $e and $v != 3", "not $v == $e or $v > K"],
    table_entry: "d[$v % 4]",
    end: "",
};

struct Author<'a> {
    syntax: &'static Syntax,
    may_omit_braces: bool,
    dice: &'a mut dyn Dice,
    names: usize,
}

pub fn random_program(language: &str, dice: &mut dyn Dice) -> String {
    let syntax = match language {
        "Java" => &JAVA,
        "Python" => &PYTHON,
        "Rust" => &RUST,
        _ => &C,
    };
    Author { syntax, may_omit_braces: language != "Rust", dice, names: 0 }.filled(syntax.whole, 0, false)
}

impl Author<'_> {
    fn filled(&mut self, template: &str, depth: usize, is_in_a_loop: bool) -> String {
        self.names += 1;
        let (name, mut parts) = (format!("n{}", self.names), template.split('$'));
        let mut text = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let (letter, rest) = part.split_at(1);
            let choices: &[&str] = match letter {
                "v" => &["a", "b", "c"],
                "e" => &["$v", "2", "$v + 1", "($v - $v) % K", self.syntax.table_entry],
                "c" => self.syntax.conditions,
                _ => &[""],
            };
            let choice = *self.dice.pick(choices);
            text += &match letter {
                "n" => name.clone(),
                "s" => self.statements(1, false),
                "b" | "l" => self.body(depth, is_in_a_loop || letter == "l"),
                _ => self.filled(choice, depth, is_in_a_loop),
            };
            // Text that follows a body, such as an `else`, starts a new line.
            text += &if letter == "b" && !rest.is_empty() {
                format!("\n{}{}", "    ".repeat(depth), rest.trim_start())
            } else {
                rest.into()
            };
        }
        text
    }

    fn statements(&mut self, depth: usize, is_in_a_loop: bool) -> String {
        let count = 1 + self.dice.below(if depth == 1 { 4 } else { 2 });
        let line = |_| format!("{}{}\n", "    ".repeat(depth), self.statement(depth, is_in_a_loop));
        (0..count).map(line).collect()
    }

    fn statement(&mut self, depth: usize, is_in_a_loop: bool) -> String {
        let Syntax { simple, compound, end, .. } = self.syntax;
        if is_in_a_loop && self.dice.below(4) == 1 {
            let jump = self.dice.pick(&["break", "continue"]);
            let template = compound[0].replace(
                "$b",
                &if self.may_omit_braces { format!(" {jump}{end}") } else { format!(" {{ {jump} }}") },
            );
            return self.filled(&template, depth, true);
        }
        let templates = if depth < 4 && self.dice.below(2) == 1 { compound } else { simple };
        let template = *self.dice.pick(templates);
        self.filled(template, depth, is_in_a_loop)
    }

    fn body(&mut self, depth: usize, is_in_a_loop: bool) -> String {
        let (indent, is_indented) = ("    ".repeat(depth), self.syntax.end.is_empty());
        match self.dice.below(4) {
            1 if self.may_omit_braces => {
                format!(" {}", self.filled(self.syntax.simple[1], depth, is_in_a_loop))
            }
            2 if self.may_omit_braces && !is_indented => {
                let template = *self.dice.pick(&self.syntax.compound[..3]);
                format!(
                    " // {depth}\n{indent}    {}",
                    self.filled(if depth < 3 { template } else { "$v++;" }, depth + 1, is_in_a_loop)
                )
            }
            _ if is_indented => format!("\n{}", self.statements(depth + 1, is_in_a_loop).trim_end()),
            _ => format!(" {{\n{}{indent}}}", self.statements(depth + 1, is_in_a_loop)),
        }
    }
}
