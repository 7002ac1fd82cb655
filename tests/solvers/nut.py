"""Get the Nut: breadth-first search. With --plan, the moves follow each answer."""

import sys
from collections import deque

ROWS, COLS = 6, 8
DIRECTIONS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}
WON = "won"


def find(grid, kinds):
    return tuple(
        (r, c) for r in range(ROWS) for c in range(COLS) if grid[r][c] in kinds
    )


def neighbours(cell):
    return {(cell[0] + dr, cell[1] + dc) for dr, dc in DIRECTIONS.values()}


def roll(cell, direction, free, stops):
    dr, dc = DIRECTIONS[direction]
    while (cell[0] + dr, cell[1] + dc) in free:
        cell = (cell[0] + dr, cell[1] + dc)
        if cell in stops:
            break
    return cell


def moved(group, start, end):
    # Sorted, because animals of one kind are interchangeable.
    return tuple(sorted(end if cell == start else cell for cell in group))


def successors(position, floor, beside_nut):
    """Yield (cell, direction, next position or WON) for each move that does not lose."""
    squirrel, mice, pigs = position
    animals = (squirrel, *mice, *pigs)
    free = floor.difference(animals)
    beside_pig = {cell for pig in pigs for cell in neighbours(pig)}
    beside_prey = {cell for prey in (squirrel, *mice) for cell in neighbours(prey)}
    for start in animals:
        stops = beside_nut | (beside_prey if start in pigs else beside_pig)
        for direction in DIRECTIONS:
            end = roll(start, direction, free, stops)
            if end == start:
                continue
            if start == squirrel:
                if end in beside_pig:
                    continue
                after = WON if end in beside_nut else (end, mice, pigs)
            elif start in pigs:
                reach = neighbours(end)
                if end in beside_nut or squirrel in reach:
                    continue
                alive = tuple(mouse for mouse in mice if mouse not in reach)
                after = (squirrel, alive, moved(pigs, start, end))
            elif end in beside_pig:
                # The pig is quicker than a mouse that reaches the nut.
                after = (squirrel, tuple(m for m in mice if m != start), pigs)
            elif end in beside_nut:
                continue
            else:
                after = (squirrel, moved(mice, start, end), pigs)
            yield start, direction, after


def solve(grid):
    """Return a shortest list of moves, or None."""
    floor = set(find(grid, ".SMP"))
    beside_nut = neighbours(find(grid, "N")[0])
    first = (find(grid, "S")[0], find(grid, "M"), find(grid, "P"))
    came_from = {first: None}
    queue = deque([first])
    while queue:
        position = queue.popleft()
        for cell, direction, after in successors(position, floor, beside_nut):
            if after in came_from:
                continue
            came_from[after] = (position, cell, direction)
            if after == WON:
                return trace(came_from)
            queue.append(after)
    return None


def trace(came_from):
    plan = []
    position = WON
    while came_from[position]:
        position, (r, c), direction = came_from[position]
        plan.append(f"{r + 1},{c + 1}:{direction}")
    return plan[::-1]


def main():
    rows = sys.stdin.read().split()
    for top in range(0, len(rows), ROWS):
        plan = solve(rows[top : top + ROWS])
        if plan is None:
            print(-1)
        elif "--plan" in sys.argv[1:]:
            print(len(plan), *plan)
        else:
            print(len(plan))


if __name__ == "__main__":
    main()
