//! Helper methods that classify the nodes of a source file's syntax tree, in any language. They answer the questions
//! that generating candidate repairs often asks: is this a statement or a condition, can the code after it run, does it
//! need parentheses?

use super::languages::Role::{self, *};
use super::tree::{Node, Tree};

/// The precedence of a few kinds of expression, on the scale of [`Node::binding`].
pub const OR: u8 = 2;
pub const AND: u8 = 3;
pub const SUM: u8 = 11;
pub const PRODUCT: u8 = 12;
pub const TIGHTEST: u8 = 15;

impl Tree {
    /// The nodes that may be edited. A function with a syntax error in it is left as it is.
    pub fn sound_nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.root().walk().filter(|node| node.is_sound())
    }

    /// An operator's precedence. A higher number binds more tightly.
    pub fn binding_of(&self, operator: &str) -> u8 {
        match operator {
            "||" | "or" => OR,
            "&&" | "and" => AND,
            "|" => 6,
            "^" => 7,
            "&" => 8,
            "<<" | ">>" | ">>>" => 10,
            "+" | "-" => SUM,
            "*" | "/" | "//" | "%" => PRODUCT,
            "**" => 14,
            _ if self.language.habits.compares_before_bits => 9,
            _ => 5,
        }
    }
}

impl<'a> Node<'a> {
    pub fn is_any(self, roles: &[Role]) -> bool {
        roles.contains(&self.role())
    }

    pub fn is_sound(self) -> bool {
        let is_broken = |it: Node<'_>| it.is_any(&[Function, Declaration, Define, Simple]) && it.has_error();
        !self.has_error() && self.outwards().all(|it| it.kind() != "ERROR" && !is_broken(it))
    }

    /// The function that contains this node, or the root if there is none.
    pub fn function(self) -> Node<'a> {
        self.outwards().find(|it| it.is(Function)).unwrap_or(self.tree.root())
    }

    /// What a function is declared to return.
    pub fn result_type(self) -> Option<&'a str> {
        self.field("type").or(self.field("return_type")).map(Node::text)
    }

    pub fn is_constructor(self) -> bool {
        self.kind() == "constructor_declaration"
    }

    /// Whether it runs as part of some function's body, or of a script.
    pub fn is_in_code(self) -> bool {
        self.ancestors().any(|it| it.is(Block))
    }

    /// Whether it is the definition of a macro, even one that was disguised as a statement.
    pub fn is_macro(self) -> bool {
        self.id > 0 && self.text().starts_with("#define")
    }

    /// Whether it is the head of a loop that a macro writes, such as `rep(i, n)`.
    pub fn is_macro_loop(self) -> bool {
        self.is(Loop) && self.field("consequence").is_some()
    }

    /// The arguments of a loop macro such as `rep(i, n)`. The list is empty for any other node.
    pub fn macro_arguments(self) -> Vec<Node<'a>> {
        let mut rest = self.field("condition").filter(|_| self.is_macro_loop()).map(Node::bare);
        let mut arguments = Vec::new();
        while let Some(node) = rest {
            let is_pair = node.kind() == "comma_expression";
            arguments.extend(if is_pair { node.field("left") } else { Some(node) });
            rest = node.field("right").filter(|_| is_pair);
        }
        arguments
    }

    /// What a loop or an `if` runs.
    pub fn body(self) -> Option<Node<'a>> {
        self.field("consequence").or(self.field("body"))
    }

    /// The statements of a block.
    pub fn statements(self) -> Vec<Node<'a>> {
        self.parts().into_iter().filter(|part| part.is_statement()).collect()
    }

    /// The statements that an `if` or a loop runs.
    pub fn inner_statements(self) -> Vec<Node<'a>> {
        self.body().map_or(Vec::new(), |body| if body.is(Block) { body.parts() } else { vec![body] })
    }

    pub fn is_statement(self) -> bool {
        let Some(parent) = self.parent().filter(|_| self.is_named()) else { return false };
        let habits = self.tree.language.habits;
        match parent.role() {
            _ if self.is_any(&[Case, Closed, Function, Record, Define]) || self.is_macro() => false,
            // A definition, a label or a directive cannot be wrapped or copied.
            _ if ["_item", "_definition", "_specifier", "label"]
                .iter()
                .any(|it| self.kind().ends_with(it)) =>
            {
                self.is(Declaration) && parent.is(Block)
            }
            _ if self.kind().starts_with("preproc") || self.kind().ends_with("class_declaration") => false,
            Block => self.is_in_code() && !parent.parent_is(Record),
            Case => self.field_name() != "value",
            _ if habits.is_indented || habits.blocks_have_values || self.is(Block) => false,
            If | Loop => {
                ["consequence", "alternative", "body"].contains(&self.field_name()) && !self.is(Else)
            }
            Else => true,
            _ => false,
        }
    }

    /// Whether it is the body of an `if` or a loop, with no braces round it.
    pub fn is_braceless(self) -> bool {
        self.is_statement() && !self.parent_is(Block) && !self.parent_is(Case)
    }

    /// The expression of an expression statement, or else the node itself.
    pub fn core(self) -> Node<'a> {
        match self.parts()[..] {
            [only] if self.is(Simple) => only,
            _ => self,
        }
    }

    pub fn is_jump(self) -> bool {
        self.core().is_any(&[Return, Break, Continue])
    }

    /// Whether the statement gives its function's or its block's value, so that the code does not compile without it.
    pub fn gives_the_result(self) -> bool {
        let habits = self.tree.language.habits;
        for node in self.outwards().filter(|_| !habits.is_indented) {
            let Some(parent) = node.parent() else { break };
            match parent.role() {
                Block | Case if parent.parts().last() != Some(&node) => return false,
                If if parent.field("alternative").is_none() => return false,
                Loop => return false,
                Function => return parent.result_type().is_some_and(|it| it != "void"),
                Lambda | Declaration | Assignment | Arguments | Return => return true,
                _ => {}
            }
        }
        false
    }

    /// Whether control can pass from this statement to the one that follows it.
    pub fn falls_through(self) -> bool {
        let core = self.core();
        match core.role() {
            Return | Break | Continue => false,
            Block | Else => core.parts().last().is_none_or(|last| last.falls_through()),
            If => {
                let branches = Vec::from_iter(core.children().filter(|it| it.field_name() == "alternative"));
                let is_complete = branches.last().is_some_and(|it| it.kind() != "elif_clause");
                !is_complete || branches.into_iter().chain(core.body()).any(Node::falls_through)
            }
            Loop if core.is_endless() => core.walk().any(|it| it.is(Break) && it.breaks_from() == Some(core)),
            _ => true,
        }
    }

    /// Whether it is a loop whose head never ends it.
    pub fn is_endless(self) -> bool {
        match self.field("condition") {
            Some(condition) => !self.is_macro_loop() && condition.bare().is_any(&[Truth, Number]),
            None => ["right", "value"].iter().all(|it| self.field(it).is_none()),
        }
    }

    /// The loop or the switch case that a `break` here would leave.
    pub fn breaks_from(self) -> Option<Node<'a>> {
        let mut around = self.ancestors().take_while(|it| !it.is_any(&[Function, Lambda]));
        around.find(|it| it.is_any(&[Loop, Case]))
    }

    /// The loop that a `continue` here would go on with.
    pub fn enclosing_loop(self) -> Option<Node<'a>> {
        self.ancestors().take_while(|it| !it.is_any(&[Function, Lambda])).find(|it| it.is(Loop))
    }

    /// The expression without the parentheses round it.
    pub fn bare(self) -> Node<'a> {
        match self.parts()[..] {
            [only] if self.is(Parens) => only.bare(),
            _ => self,
        }
    }

    /// What the expression is a part of, looking past any parentheses round it.
    pub fn outer(self) -> Option<Node<'a>> {
        self.ancestors().find(|it| !it.is(Parens))
    }

    /// The text of a field up to the field's own name, such as `animal.` in `animal.row`.
    pub fn owner(self) -> Option<&'a str> {
        Some(&self.tree.text[self.start()..self.parts().last()?.start()])
    }

    /// The first operator of an operation.
    pub fn operator(self) -> &'a str {
        self.tokens()
            .next()
            .filter(|_| self.is_any(&[Binary, Unary, Assignment, Update]))
            .map_or("", Node::text)
    }

    pub fn is_logical(self) -> bool {
        self.is(Binary) && self.binding() <= AND
    }

    pub fn is_comparison(self) -> bool {
        self.is(Binary) && self.binding() == self.tree.binding_of("==")
    }

    /// Whether it is a test such as `cell in seen`.
    pub fn is_membership(self) -> bool {
        self.is(Binary) && ["in", "not in"].contains(&self.operator())
    }

    pub fn is_negation(self) -> bool {
        self.is(Unary) && ["!", "not"].contains(&self.operator())
    }

    /// The condition of an `if`, a loop, a choice or an arm of a `match`, unless it also declares something.
    pub fn condition(self) -> Option<Node<'a>> {
        let condition = match self.role() {
            Loop if self.is_endless() || self.is_macro_loop() => None,
            If | Loop => self.field("condition"),
            Arm => self.field("pattern").and_then(|pattern| pattern.field("condition")),
            Choice => self.field("condition").or(self.parts().get(1).copied()),
            _ => self.parts().pop().filter(|_| self.kind() == "if_clause"),
        }?;
        let inner = if condition.is(Parens) && !self.is_any(&[Choice, Arm]) {
            condition.parts()
        } else {
            vec![condition]
        };
        match inner[..] {
            [only] if !only.is(Declaration) && !only.kind().starts_with("let_") => Some(only),
            _ => None,
        }
    }

    /// The precedence of the node's outermost operator.
    pub fn binding(self) -> u8 {
        match self.role() {
            Assignment | Lambda | Range => 0,
            Choice | If => 1,
            Binary => self.tree.binding_of(self.operator()),
            Unary if self.operator() == "not" => 4,
            Unary | Cast => 13,
            _ => TIGHTEST,
        }
    }

    /// The node's text, in parentheses if it needs them as an operand of an operator with this precedence.
    pub fn operand(self, binding: u8) -> String {
        if self.binding() < binding { format!("({})", self.text()) } else { self.text().into() }
    }

    /// `text`, an expression with the precedence `binding`, in parentheses if it needs them to replace this node.
    pub fn fitted(self, text: String, binding: u8) -> String {
        let needed = match self.parent() {
            Some(parent) if parent.is_any(&[Binary, Unary, Cast]) => {
                parent.binding() + u8::from(parent.start() != self.start() && !parent.is_logical())
            }
            Some(parent) if parent.is_any(&[Field, Index, Call]) && parent.start() == self.start() => {
                TIGHTEST
            }
            Some(parent) if parent.is(Choice) => 2,
            _ => 0,
        };
        if binding < needed { format!("({text})") } else { text }
    }

    /// The expression between the brackets of an index.
    pub fn subscript(self) -> Option<Node<'a>> {
        let last = *self.parts().get(1).filter(|_| self.is(Index))?;
        if last.kind() == "subscript_argument_list" { last.parts().pop() } else { Some(last) }
    }

    /// The name of what a call calls, without its object.
    pub fn callee(self) -> Option<Node<'a>> {
        let called = self.field("name").or(self.field("function")).filter(|_| self.is(Call))?;
        called.walk().filter(|it| it.is_any(&[Name, Member]) && it.end() == called.end()).last()
    }

    pub fn is_callee(self) -> bool {
        self.ancestors()
            .take(3)
            .any(|call| call.callee().is_some_and(|name| self.contains(name) && self != call))
    }

    /// Whether it is part of a line such as `cin >> n`, whose operators are no shifts.
    pub fn is_streaming(self) -> bool {
        let first = self.text().trim_start_matches("std::");
        self.is(Binary)
            && ["<<", ">>"].contains(&self.operator())
            && ["cin", "cout", "cerr"].iter().any(|it| first.starts_with(it))
    }

    /// Whether it is an expression whose value is read.
    pub fn is_read(self) -> bool {
        let Some(parent) = self.parent() else { return false };
        let is_a_pattern = |it: Node<'_>| ["left", "pattern"].contains(&it.field_name());
        let is_used = || match parent.role() {
            Binary if parent.is_streaming() => parent.operator() == "<<" && parent.start() != self.start(),
            Binary | Arguments | Return | Range | Choice => true,
            List => !parent.outwards().take_while(|it| it.is(List)).any(is_a_pattern),
            Index => parent.start() != self.start(),
            Assignment => self.field_name() == "right",
            Block => self.gives_the_result(),
            _ if ["subscript_argument_list", "slice", "yield"].contains(&parent.kind()) => true,
            _ if self
                .ancestors()
                .take(4)
                .any(|it| it.macro_arguments().iter().skip(1).any(|it| *it == self)) =>
            {
                true
            }
            _ => self.field_name() == "value" && !parent.is_any(&[Field, Cast, Case, Parens]),
        };
        self.is_any(&[Name, Field, Index, Call, Binary, Cast, Parens, Unary, Number, Choice]) && is_used()
    }

    /// Whether it is what an assignment or `++` changes.
    pub fn is_target(self) -> bool {
        self.parent_is(Update) || self.parent_is(Assignment) && self.field_name() == "left"
    }

    /// The white space at the start of its first line.
    pub fn indent(self) -> &'a str {
        let line = &self.tree.text[self.tree.line_around(self.start())];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }
}
