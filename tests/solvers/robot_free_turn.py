"""I, Robot, wrong on purpose: turning round costs one instruction instead of two."""

import sys
from collections import deque

HEADINGS = ((-1, 0), (0, 1), (1, 0), (0, -1))


def solve(maze):
    first = next((r, row.index("S"), 0) for r, row in enumerate(maze) if "S" in row)
    steps = {first: 0}
    queue = deque([first])
    while queue:
        r, c, heading = state = queue.popleft()
        if maze[r][c] == "T":
            return steps[state]
        # The bug: the opposite heading is among these.
        options = [(r, c, other) for other in range(4)]
        nr, nc = r + HEADINGS[heading][0], c + HEADINGS[heading][1]
        if 0 <= nr < len(maze) and 0 <= nc < len(maze[0]) and maze[nr][nc] != "#":
            options.append((nr, nc, heading))
        for after in options:
            if after not in steps:
                steps[after] = steps[state] + 1
                queue.append(after)
    return -1


def main():
    words = iter(sys.stdin.read().split())
    for _ in range(int(next(words))):
        rows, _columns = int(next(words)), int(next(words))
        print(solve([next(words) for _ in range(rows)]))


if __name__ == "__main__":
    main()
