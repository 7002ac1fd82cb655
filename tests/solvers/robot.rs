//! I, Robot: a breadth-first search over cells and headings.

use std::collections::VecDeque;

const STEPS: [(isize, isize); 4] = [(-1, 0), (0, 1), (1, 0), (0, -1)];

fn shortest(maze: &[&[u8]]) -> Option<i32> {
    let row = maze.iter().position(|row| row.contains(&b'S'))?;
    let column = maze[row].iter().position(|&cell| cell == b'S')?;
    let mut seen = vec![vec![[false; 4]; maze[0].len()]; maze.len()];
    let mut queue = VecDeque::from([(row, column, 0, 0)]);
    while let Some((row, column, heading, distance)) = queue.pop_front() {
        match maze.get(row).and_then(|cells| cells.get(column)) {
            Some(b'T') => return Some(distance),
            None | Some(b'#') => continue,
            _ if std::mem::replace(&mut seen[row][column][heading], true) => continue,
            _ => {}
        }
        let (down, right) = STEPS[heading];
        queue.extend([
            (row.wrapping_add_signed(down), column.wrapping_add_signed(right), heading, distance + 1),
            (row, column, (heading + 1) % 4, distance + 1),
            (row, column, (heading + 3) % 4, distance + 1),
        ]);
    }
    None
}

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut words = input.split_whitespace().skip(1);
    while let Some(rows) = words.next() {
        let maze: Vec<_> = words.by_ref().skip(1).take(rows.parse().unwrap()).map(str::as_bytes).collect();
        println!("{}", shortest(&maze).unwrap_or(-1));
    }
}
