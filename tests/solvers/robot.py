"""I, Robot: breadth-first search. With --plan, the instructions follow each answer."""

import sys
from collections import deque

# Clockwise from north, so that a turn is one step round the table.
HEADINGS = ((-1, 0), (0, 1), (1, 0), (0, -1))


def successors(maze, state):
    r, c, heading = state
    dr, dc = HEADINGS[heading]
    nr, nc = r + dr, c + dc
    if 0 <= nr < len(maze) and 0 <= nc < len(maze[0]) and maze[nr][nc] != "#":
        yield "G", (nr, nc, heading)
    yield "L", (r, c, (heading - 1) % 4)
    yield "R", (r, c, (heading + 1) % 4)


def solve(maze):
    """Return a shortest list of instructions, or None."""
    first = next((r, row.index("S"), 0) for r, row in enumerate(maze) if "S" in row)
    came_from = {first: None}
    queue = deque([first])
    while queue:
        state = queue.popleft()
        if maze[state[0]][state[1]] == "T":
            return trace(came_from, state)
        for instruction, after in successors(maze, state):
            if after not in came_from:
                came_from[after] = (state, instruction)
                queue.append(after)
    return None


def trace(came_from, state):
    plan = []
    while came_from[state]:
        state, instruction = came_from[state]
        plan.append(instruction)
    return plan[::-1]


def main():
    words = iter(sys.stdin.read().split())
    for _ in range(int(next(words))):
        rows, _columns = int(next(words)), int(next(words))
        plan = solve([next(words) for _ in range(rows)])
        if plan is None:
            print(-1)
        elif "--plan" in sys.argv[1:]:
            print(len(plan), *plan)
        else:
            print(len(plan))


if __name__ == "__main__":
    main()
