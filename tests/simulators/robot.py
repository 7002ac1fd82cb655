"""One instruction of I, Robot. Model-written; it shares no code with the engines."""

CLOCKWISE = "^>v<"
AHEAD = {"^": (-1, 0), ">": (0, 1), "v": (1, 0), "<": (0, -1)}


def step(before, move):
    """The status after `G`, `L` or `R`, and the rows if the game goes on."""
    grid = [list(row) for row in before]
    r, c = next(
        (y, x)
        for y, row in enumerate(before)
        for x, letter in enumerate(row)
        if letter in CLOCKWISE
    )
    robot = grid[r][c]
    if move == "G":
        y, x = r + AHEAD[robot][0], c + AHEAD[robot][1]
        is_inside = 0 <= y < len(grid) and 0 <= x < len(grid[0])
        if is_inside and grid[y][x] == "T":
            return "won", None
        if is_inside and grid[y][x] != "#":
            grid[r][c], grid[y][x] = ".", robot
    else:
        quarter_turns = 1 if move == "R" else 3
        grid[r][c] = CLOCKWISE[(CLOCKWISE.index(robot) + quarter_turns) % 4]
    return "playing", ["".join(row) for row in grid]
