// I, Robot: a breadth-first search over cells and headings.
package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
)

type state struct{ row, column, heading, steps int }

var down, right = [4]int{-1, 0, 1, 0}, [4]int{0, 1, 0, -1}

func shortest(maze []string, start state) int {
	var seen [100][100][4]bool
	queue := []state{start}
	for ; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		if at.row < 0 || at.row >= len(maze) || at.column < 0 || at.column >= len(maze[0]) {
			continue
		}
		if maze[at.row][at.column] == '#' || seen[at.row][at.column][at.heading] {
			continue
		}
		if maze[at.row][at.column] == 'T' {
			return at.steps
		}
		seen[at.row][at.column][at.heading] = true
		queue = append(queue,
			state{at.row + down[at.heading], at.column + right[at.heading], at.heading, at.steps + 1},
			state{at.row, at.column, (at.heading + 1) % 4, at.steps + 1},
			state{at.row, at.column, (at.heading + 3) % 4, at.steps + 1})
	}
	return -1
}

func main() {
	input := bufio.NewReader(os.Stdin)
	var cases, rows, columns int
	for fmt.Fscan(input, &cases); cases > 0; cases-- {
		fmt.Fscan(input, &rows, &columns)
		maze, start := make([]string, rows), state{}
		for row := range maze {
			fmt.Fscan(input, &maze[row])
			if column := strings.IndexByte(maze[row], 'S'); column >= 0 {
				start = state{row: row, column: column}
			}
		}
		fmt.Println(shortest(maze, start))
	}
}
