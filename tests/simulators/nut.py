"""One move of Get the Nut. Model-written; it shares no code with the engines."""

DIRECTIONS = {"U": (-1, 0), "D": (1, 0), "L": (0, -1), "R": (0, 1)}


def step(before, move):
    """The status after a move such as `3,4:U`, and the rows if the game goes on."""
    grid = {
        (r, c): letter for r, row in enumerate(before) for c, letter in enumerate(row)
    }
    place, direction = move.split(":")
    r, c = (int(number) - 1 for number in place.split(","))
    dr, dc = DIRECTIONS[direction]
    roller = grid[r, c]

    def is_free(cell):
        return grid.get(cell) == "."

    def beside(letter):
        return [
            (r + y, c + x)
            for y, x in DIRECTIONS.values()
            if grid.get((r + y, c + x)) == letter
        ]

    if roller not in "SMP" or not is_free((r + dr, c + dc)):
        return "illegal", None
    while is_free((r + dr, c + dc)):
        grid[r, c] = "."
        r, c = r + dr, c + dc
        grid[r, c] = roller
        if roller == "S" and beside("P"):
            return "lost", None
        if roller == "S" and beside("N"):
            return "won", None
        if roller == "M" and beside("P"):
            grid[r, c] = "."
            break
        if roller == "M" and beside("N"):
            return "lost", None
        if roller == "P" and (beside("S") or beside("N")):
            return "lost", None
        if roller == "P" and beside("M"):
            for mouse in beside("M"):
                grid[mouse] = "."
            break
    return "playing", ["".join(grid[y, x] for x in range(8)) for y in range(6)]
