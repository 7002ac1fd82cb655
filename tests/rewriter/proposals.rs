//! Tests that the edits which undo common mistakes are among the candidates of `judge --repair`, and that they come
//! before the roundabout edits which would also make the solver pass. Nothing is built or run.

use gridjudge::properties::rewriter::edited_sources;

/// How many candidates come before the one that turns `wrong` into `right`. There has to be such a candidate.
fn rank(language: &str, source: &str, wrong: &str, right: &str) -> usize {
    let edited = source.replace(wrong, right);
    let place = edited_sources(language, source).iter().position(|it| *it == edited);
    place.unwrap_or_else(|| panic!("no edit gives:\n{edited}"))
}

#[test]
fn the_edit_that_undoes_a_common_slip_is_proposed() {
    let free = "def free(maze, r, c):\n    if r < 0:\n        return False\n    return maze[r][c] != '#'\n";
    let (first, second) = ("0 if a > 0 => 1,", "1 if b > 0 => 2,");
    let arms = format!("{first}\n{second}");
    let rules =
        &format!("fn rule(k: i32, a: i32, b: i32) -> i32 {{\nmatch k {{\n{arms}\n2 => 3,\n_ => 0,\n}}\n}}\n");
    let slips = [
        ("Rust", &**rules, &*arms, &*format!("{second}\n{first}")),
        ("Rust", rules, second, &format!("{second}\n1 if a > 0 => 2,")),
        ("Rust", rules, "2 => 3", "2 if b > 0 => 3"),
        ("Rust", "fn best(costs: &[u32]) -> Option<&u32> { costs.iter().next() }", "next", "min"),
        ("Python", "def rows(n):\n    return [[0]] * (n + 2)\n", "] * (n + 2)", " for _ in range(n + 2)]"),
        ("Python", "def rows(n):\n    return [[0]] * n\n", "] * n", " for _ in range(n)]"),
        ("C", "void start(int r) { push(r, 0); }", "r, 0", "r, 3"),
        (
            "C++",
            "struct S { int at[5]; bool alive[5]; }; bool is_at(S s, int i) { return s.at[i] == 7; }",
            "== 7",
            "== 7 && s.alive[i]",
        ),
        ("C", "int cell(int key, int i) { return key >> 6 * i & 31; }", "31", "63"),
        ("Python", "def stops(a, b):\n    c = a\n    return c, a | b\n", "c = a", "c = a | b"),
        (
            "C",
            "int turns(int a, int b) { if (a % 2 == b % 2) return 2; return 1; }",
            "a % 2 == b % 2",
            "a / 2 == b / 2",
        ),
        ("Python", "def taken(own, mice):\n    return {*mice}\n", "{*mice}", "{*mice, own}"),
        ("Python", free, "r < 0", "r >= len(maze) or r < 0"),
        ("Python", free, "maze[r][c] !=", "c < len(maze[0]) and maze[r][c] !="),
        ("Python", "def turns(a, b):\n    return (-a, b), (b, a)\n", "(b, a)", "(b, -a)"),
        (
            "Python",
            "def stops(p, free):\n    taken = set()\n    return p not in free\n",
            "in free\n",
            "in free or p in taken\n",
        ),
        (
            "C",
            "char maze[9][9]; void read() { get(maze); }",
            "{ get",
            "{ memset(maze, '#', sizeof(maze)); get",
        ),
        (
            "C",
            "void turn(int k, int w) { while (go()) { if (k) continue; else w = 2; } }",
            "continue;",
            "w = 3;",
        ),
        ("Python", "def taken(own, mice, pigs):\n    return {own, *mice}\n", "*mice}", "*mice, *pigs}"),
        ("C++", "struct P { int a, b; bool same(P o) { return a == o.a && b == b; } };", "== b", "== o.b"),
        (
            "Rust",
            "fn roll(from: &B) -> B { let mut b = *from; b.go(); next(*from) }",
            "next(*from)",
            "next(b)",
        ),
        (
            "Rust",
            "fn best(d: &[[i32; 4]]) -> i32 { *d[1].iter().min().unwrap() }",
            "*d[1].iter().min().unwrap()",
            "d[1][0]",
        ),
        (
            "C",
            "int turns(int a, int b) { int t = a > b ? a - b : b - a; return t; }",
            "return t",
            "return (t < 4 - t ? t : 4 - t)",
        ),
        (
            "Rust",
            "fn start() { for d in 0..4usize { push(d); } }",
            "for d in 0..4usize { push(d); }",
            "push(0);",
        ),
        ("Java", "class A { boolean free(char c) { return c == '.'; } }", "== '.'", "!= '#'"),
        ("C", "void read(char *c) { scanf(\"%c\", c); }", "{ scanf", "{ scanf(\" \"); scanf"),
        ("C++", "void read(string &s) { getline(cin, s); }", "{ getline", "{ cin >> ws; getline"),
        (
            "C",
            "int turns(int a, int b) { if (a == b) return 0; return 1; }",
            "return 1",
            "return (a + 2) % 4 == b ? 2 : 1",
        ),
        ("C", "int cost(int a, int b) { return 1 + (a != b); }", "a != b", "(a + 2) % 4 == b ? 2 : a != b"),
        ("C", "int cost(int a, int b) { return 1 + (a != b); }", "a != b", "(a ^ 1) == b ? 2 : a != b"),
        (
            "Python",
            "def wins(pose, goal):\n    return pose == goal\n",
            "pose == goal",
            "pose[:2] == goal[:2]",
        ),
        ("Python", "def inside(r, c):\n    return r < 6 and 0 <= c < 8\n", "r < 6", "0 <= r < 6"),
        (
            "C",
            "int roll(char a, char b) { if (a == 'P' && b == 'M') eat(); if (b == 'S') return -1; return 0; }",
            "{ if",
            "{ if (a == 'P' && b == 'S') return -1; if",
        ),
    ];
    for (language, source, wrong, right) in slips {
        rank(language, source, wrong, right);
    }
}

#[test]
fn a_test_of_the_goal_is_moved_to_where_its_position_leaves_the_queue() {
    let early = "        if maze[row] == 'T':\n            return further\n";
    let (head, rest) =
        ("    for step in (1, -1):\n", "        row, _ = at + step, 0\n        further = cost + 1\n");
    let source = format!("def expand(maze, at, cost):\n{head}{rest}{early}");
    let in_time = format!("    if maze[at] == 'T':\n        return cost\n{head}{rest}");
    rank("Python", &source, &format!("{head}{rest}{early}"), &in_time);
}

/// GCC reports such a name once for each scope, so these edits would cost a schema many builds.
#[test]
fn a_flag_of_a_struct_is_not_used_without_its_object() {
    let source = "struct S { bool alive[5]; }; int at[5]; bool is_at(S s, int i) { return at[i] == 7; }";
    assert!(!edited_sources("C++", source).iter().any(|edited| edited.contains(" alive[i]")));
}

#[test]
fn a_stack_is_turned_into_the_usual_queue() {
    let source = "def search(todo):\n    todo.appendleft(todo.popleft())\n";
    assert!(rank("Python", source, "appendleft", "append") < rank("Python", source, "popleft", "pop"));
    let source = "def search(todo):\n    todo.append(todo.pop())\n";
    assert!(rank("Python", source, "pop(", "popleft(") < rank("Python", source, "append", "appendleft"));
}

#[test]
fn a_call_that_blurs_a_key_is_dropped_sooner_than_another() {
    let source = "def key(own, mice):\n    show(len(own))\n    return (own, len(mice))\n";
    assert!(rank("Python", source, "len(mice)", "mice") < rank("Python", source, "len(own)", "own"));
}

#[test]
fn the_plain_repair_comes_before_a_roundabout_one() {
    let all_ways = "for (int f = 0; f < 4; f++) push(r, f, 0);";
    let start = format!("void start(int r) {{ {all_ways} }}");
    let turns = "void turn(int f) { push((f + 1) % 4); push((f + 2) % 4); }";
    let eaten = "int eaten(char who) { if (who == 'S') stop(); return who == 'M' ? -1 : 0; }";
    let packing = "for (int i = 0; i < 5; i++) key = key * 48 + at[i];";
    let pack = format!("long pack(int *at) {{ long key = 0; {packing} return key; }}");
    let rule = "if (pig) { lost = 1; break; }";
    let roll = format!(
        "void roll(int pig, int nut) {{ int lost = 0; while (go()) {{ {rule} if (nut) {{ stop(); }} }} }}"
    );
    let stale = "int seen; void see(int a) { seen |= a; } void solve(int a) { start(a); see(a); }";
    let enqueue = "if (!in[r]) { in[r] = 1; }";
    let search = format!(
        "int in[9], far[9]; void relax(int r) {{ {enqueue} }} void go() {{ while (more()) {{ int x = pop(); relax(far[x]); }} }}"
    );
    let tidy = "int b[9], end; void solve() { memset(b, 0, sizeof b); get(); push(end); }";
    let queued = "int in[9], far[9]; void relax(int r, int v) { if (in[r]) return; far[r] = v; in[r] = 1; }";
    let halves = "int step[2][2] = {{1, 0}, {0, 1}}; int back(int a, int b) { return a % 2 == b % 2; }";
    let inside = "int inside(int r, int c) { return c >= 0 && c < 8 && r < 6; }";
    let outside = "int outside(int r, int c) { return c < 0 || c >= 8 || r >= 6; }";
    let pigs = "int pigs() { int n = 0; while (go()) if (pig()) { n++; } return n; } int eaten() { return pigs() == 1; }";
    let choices = [
        (inside, ("r < 6", "r >= 0 && r < 6"), ("c >= 0", "r >= 0 && c >= 0")),
        (outside, ("r >= 6", "r < 0 || r >= 6"), ("c < 0", "r < 0 || c < 0")),
        (pigs, ("== 1", ">= 1"), ("n++;", "n++; break;")),
        (&*start, (all_ways, "push(r, 0, 0);"), ("f, 0)", "0, f)")),
        (turns, ("push((f + 2) % 4); ", ""), ("(f + 2)", "(f)")),
        (turns, ("push((f + 2) % 4); ", ""), ("(f + 2)", "(f + 1)")),
        ("int back(int a, int b) { return a + 2 == b; }", ("a + 2", "(a + 2) % 4"), ("a + 2", "a - 2")),
        (queued, ("if (in[r]) return; far[r] = v;", "far[r] = v; if (in[r]) return;"), ("= 1", "= 0")),
        ("int step[4]; void go(int r, int d) { push(r + step[d], 1); }", (", 1)", ", 3)"), ("r +", "r -")),
        (halves, ("% 2", "/ 2"), ("{1, 0}, {0, 1}", "{0, 1}, {1, 0}")),
        (&search, ("relax(far[x]", "in[x] = 0; relax(far[x]"), (enqueue, "in[r] = 1;")),
        (tidy, ("b); get", "b); end = 0; get"), ("(); push", "(); end = 0; push")),
        (stale, ("; see(", "; seen = 0; see("), ("{ start", "{ seen = 0; start")),
        (eaten, ("'M'", "'S'"), ("-1 :", "0 :")),
        (&format!("char empty = '.'; {eaten}"), ("'M'", "'S'"), ("'M'", "'.'")),
        (&pack, ("48", "64"), (packing, &format!("{packing} {}", packing.replace("48", "49")))),
        (
            &roll,
            ("stop();", "stop(); lost = 1;\nbreak;"),
            ("stop();", &format!("stop(); {}", rule.replace("pig", "nut"))),
        ),
    ];
    for (source, plain, roundabout) in choices {
        let [first, second] = [plain, roundabout].map(|(wrong, right)| rank("C", source, wrong, right));
        assert!(first < second, "{roundabout:?} comes before {plain:?}");
    }
}
