//! Generates large square mazes for the benchmarks, with the start and the target in opposite corners. A maze is
//! produced line by line, so it never has to be held in memory.

/// The lines of an input file. A `winding` maze has a wall on every other row, with a gap at one end and then at
/// the other. Any other kind is open. `side` is odd.
pub fn lines(kind: &str, side: usize) -> impl Iterator<Item = String> {
    let row = move |row: usize| match row % 4 {
        _ if row == 0 => "S".to_string() + &".".repeat(side - 1) + "\n",
        _ if row == side - 1 => ".".repeat(side - 1) + "T\n",
        1 if kind == "winding" => "#".repeat(side - 1) + ".\n",
        3 if kind == "winding" => ".".to_string() + &"#".repeat(side - 1) + "\n",
        _ => ".".repeat(side) + "\n",
    };
    [format!("1\n{side} {side}\n")].into_iter().chain((0..side).map(row))
}
