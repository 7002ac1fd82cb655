//! Tests that the build with sanitizers, under both GCC and Clang, does not fail a solver for harmless idioms of
//! contest code, such as `&v[v.size()]` or its own allocator. Real bad accesses that look like them must still fail.

use crate::sandbox::{ON_SAMPLE, Ran, Sandbox, needs};

/// The numbers are read at run time, so that no compiler sees the indexes.
const HEAD: &str = "#include <algorithm>
#include <array>
#include <cstdio>
#include <cstring>
#include <string>
#include <vector>
#define END(rows) &rows[n][0]
#define CELL(row, column) cube[row][column][0]
int grid[4][4], cube[4][4][4]; struct { int rows[4][4], after[9]; } both; volatile int four = 4, sink;
int &at(int row) { return grid[row][0]; }
";
/// The line on which the statements of a test start.
const FIRST_LINE: usize = 13;

fn judged(compiler: &str, definitions: &str, statements: &str) -> Ran {
    let source = format!(
        "{HEAD}{}\nint main() {{ int n = four; std::vector<int> cells(n); cells.reserve(9);\n{statements}\nputs(\"8 -1\"); }}",
        definitions.replace('\n', " ")
    );
    Sandbox::with_sample().write("sol.cpp", source).run(&format!("CXX={compiler} {ON_SAMPLE} --json sol.cpp"))
}

#[test]
#[ignore = "slow"]
fn an_address_that_is_never_used_is_a_warning() {
    needs!("g++", "clang++");
    let statements = "std::fill(&grid[0][0], &grid[n][0], 1);
        std::fill(grid[0], grid[n], 1);
        std::fill(grid[0], grid[0] + n * n, cube[1][1][1]);
        std::fill(&grid[0][0], &grid[0][n * n], 1);
        std::fill(cube[1][0], cube[1][n], 1);
        std::fill(&both.rows[0][0], END(both.rows), 1);
        std::fill(&at(0), &at(n), 1);
        std::fill(&cells[0], &cells[n], 0);
        std::array<int, 4> few; std::fill(&few[0], &few[n], 0);
        std::vector<int> none; std::sort(&none[0], &none[0]);
        int *from_one = &cells[n - 5]; from_one[1] = 2;";
    for compiler in ["g++", "clang++"] {
        let warnings = judged(compiler, "", statements).exits(0).json()["warnings"].to_string();
        for line in [FIRST_LINE + 7, FIRST_LINE + 10] {
            assert!(
                warnings.contains(&format!("sol.cpp:{line}: an address outside")),
                "{compiler}: {warnings}"
            );
        }
    }
}

#[test]
#[ignore = "slow"]
fn a_solvers_own_allocator_is_no_fault() {
    needs!("g++", "clang++");
    let pool = "static char pool[1 << 20]; static size_t used;
        void *operator new(size_t size) { return pool + (used += size + 15 & ~15) - (size + 15 & ~15); }
        void *operator new[](size_t size) { return operator new(size); }
        void operator delete(void *) noexcept {}";
    let statements =
        "int *volatile some = new int[n]; delete[] some; std::stable_sort(cells.begin(), cells.end());
        std::string text(99, 'x'); text += text; sink = grid[0][n];";
    for compiler in ["g++", "clang++"] {
        judged(compiler, pool, &statements.replace("sink = grid[0][n];", "")).exits(0);
        // The checks go on to the end.
        judged(compiler, pool, statements).exits(1).says(&format!("sol.cpp:{} | ", FIRST_LINE + 1));
    }
}

#[test]
#[ignore = "slow"]
fn clang_is_kept_from_breaking_a_solver_with_its_own_allocator() {
    needs!("clang++");
    let source = "#include <cstdio>\n#include <queue>\n#include <vector>
        alignas(16) static char pool[1 << 20]; static size_t used;
        void *operator new(size_t size) { void *block = pool + used; used += size + 15 & ~15; return block; }
        void operator delete(void *) noexcept {}
        int main() { int cases; scanf(\"%d\", &cases);
            while (cases--) { std::vector<int> moves(99 + cases, -1); std::queue<int> due; due.push(0);
                for (moves[0] = 0; due.front() < 8; due.pop()) moves[due.front() + 1] = moves[due.front()] + 1, due.push(due.front() + 1);
                printf(\"%d \", moves[9 - cases]); } }";
    Sandbox::with_sample()
        .write("sol.cpp", source)
        .run(&format!("CXX=clang++ {ON_SAMPLE} --no-sanitize sol.cpp"))
        .exits(0);
}

#[test]
#[ignore = "slow"]
fn a_read_or_a_write_is_a_crash_even_beside_an_end_address() {
    needs!("g++", "clang++");
    for (compiler, before, access) in [
        ("g++", "", "std::fill(&grid[0][0], &grid[1][0], 1); sink = cube[1][n][0];"),
        ("clang++", "", "sink = CELL(1, n);"),
        ("g++", "", "both.rows[n][0] = 1;"),
        ("clang++", "", "std::array<std::array<int, 4>, 4> rows{}; sink = n & rows[0][n];"),
        ("g++", "", "sscanf(\"1\", \"%d\", &cells[n]);"),
        ("g++", "std::fill(&cells[0], &cells[n], 0);", "std::string text = \"ab\"; sink = text[n];"),
    ] {
        let report = judged(compiler, "", &format!("{before}\n{access}")).exits(1).json();
        assert_eq!(report["counterexample"]["place"], format!("sol.cpp:{}", FIRST_LINE + 1), "{access}");
    }
}

#[test]
#[ignore = "slow"]
fn a_bad_access_with_no_place_is_still_a_crash() {
    needs!("clang");
    let source = "#include <stdio.h>\n#include <stdlib.h>\n\
        int main(void) { volatile int one = 1; volatile char *cells = malloc(one); cells[one] = 0; puts(\"8 -1\"); }";
    // An empty path turns the symbolizer off.
    Sandbox::with_sample()
        .write("sol.c", source)
        .run(&format!("ASAN_SYMBOLIZER_PATH= CC=clang {ON_SAMPLE} sol.c"))
        .exits(1)
        .says("heap-buffer-overflow")
        .says("could not name the line");
}

#[test]
#[ignore = "slow"]
fn a_width_in_scanf_that_no_word_fills_is_a_warning_and_the_other_checks_go_on() {
    needs!("g++", "clang++");
    let scan = r#"char row[8]; scanf("%100s", row); scanf(" %100[0-9]", row);"#;
    for compiler in ["g++", "clang++"] {
        judged(compiler, "", scan).exits(0).says("the width in a format of scanf");
        judged(compiler, "", &format!("{scan} sink = grid[1][n];")).exits(1).says("out of bounds");
        judged(compiler, "", r#"char row[1]; scanf("%s", row);"#).exits(1).says("WRITE of size 2");
    }
}
