// Input validator for Get the Nut. Reads stdin; exits 42 if it is valid, or 43 with a reason.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

const int ROWS = 6, COLS = 8, MAX_ANIMALS = 5, MAX_OPEN = 32, MAX_MOVES = 30;
const int VALID = 42, INVALID = 43;

int lineNumber = 0;

[[noreturn]] void reject(const std::string &reason) {
    std::fprintf(stderr, "line %d: %s\n", lineNumber, reason.c_str());
    std::exit(INVALID);
}

bool atEnd() { return std::ungetc(std::getchar(), stdin) == EOF; }

std::string readLine() {
    lineNumber++;
    std::string line;
    for (int ch; (ch = std::getchar()) != '\n'; line += char(ch)) {
        if (ch == EOF) reject(line.empty() ? "the input ends too early" : "no final newline");
        if (ch == '\r') reject("carriage return; lines must end with LF alone");
        if (line.size() > 1000) reject("the line is too long");
    }
    return line;
}

std::string readRow(int width, const std::string &alphabet) {
    std::string row = readLine();
    size_t bad = row.find_first_not_of(alphabet);
    if (bad != std::string::npos)
        reject("column " + std::to_string(bad + 1) + " is not one of " + alphabet);
    if (int(row.size()) != width)
        reject("the row has " + std::to_string(row.size()) + " cells, expected " +
               std::to_string(width));
    return row;
}

// A set of cells: bit 8 * row + column.
using Cells = std::uint64_t;
const Cells BOARD = 0xffffffffffff, LEFT_EDGE = 0x010101010101, RIGHT_EDGE = LEFT_EDGE << 7;

int countOf(Cells set) { return __builtin_popcountll(set); }
Cells firstOf(Cells set) { return set & -set; }

// Moves every cell up, down, left or right; cells that leave the board are dropped.
Cells shift(Cells set, int direction) {
    switch (direction) {
        case 0: return set >> COLS;
        case 1: return (set << COLS) & BOARD;
        case 2: return (set & ~LEFT_EDGE) >> 1;
        default: return (set & ~RIGHT_EDGE) << 1;
    }
}

Cells beside(Cells set) { return shift(set, 0) | shift(set, 1) | shift(set, 2) | shift(set, 3); }

struct Position {
    Cells squirrel, mice, pigs;
};

// Breadth-first search, for boards already known to be within the size limits.
class Search {
public:
    bool solvable(Position start, Cells openCells, Cells nut) {
        open = openCells;
        besideNut = beside(nut);
        for (int cell = 0, next = 0; cell < ROWS * COLS; cell++)
            if (open >> cell & 1) number[cell] = next++;
        // Clearing only what the last board set keeps small boards cheap.
        for (std::uint32_t key : keys) seen[key] = false;
        keys.clear();
        frontier.clear();

        visit(start);
        for (int moves = 1; moves <= MAX_MOVES; moves++) {
            std::vector<Position> layer;
            layer.swap(frontier);
            for (const Position &p : layer)
                if (expand(p)) return true;
        }
        return false;
    }

private:
    Cells open = 0, besideNut = 0;
    std::uint32_t number[ROWS * COLS] = {};  // open cells are numbered from 0 to 31
    std::vector<bool> seen = std::vector<bool>(1 << (5 * MAX_ANIMALS));
    std::vector<std::uint32_t> keys;
    std::vector<Position> frontier;

    // The key has five bits an animal. XOR with the squirrel's number makes the others
    // nonzero, and pigs never die, so the key's length tells how many mice are left.
    void visit(const Position &p) {
        std::uint32_t squirrel = number[__builtin_ctzll(p.squirrel)], key = 0;
        for (Cells group : {p.mice, p.pigs})
            for (; group; group &= group - 1)
                key = key << 5 | (number[__builtin_ctzll(group)] ^ squirrel);
        key = key << 5 | squirrel;
        if (seen[key]) return;
        seen[key] = true;
        keys.push_back(key);
        frontier.push_back(p);
    }

    // Visits what one move can lead to; true if some move wins.
    bool expand(const Position &p) {
        Cells animals = p.squirrel | p.mice | p.pigs, vacant = open & ~animals;
        Cells besidePig = beside(p.pigs), besidePrey = beside(p.squirrel | p.mice);
        for (Cells rest = animals; rest; rest &= rest - 1) {
            Cells from = firstOf(rest);
            Cells stops = besideNut | (from & p.pigs ? besidePrey : besidePig);
            for (int direction = 0; direction < 4; direction++) {
                // Only arriving sets off eating, so the starting cell is never a stop.
                Cells to = from;
                while (shift(to, direction) & vacant) {
                    to = shift(to, direction);
                    if (to & stops) break;
                }
                if (to == from) continue;

                if (from & p.pigs) {
                    if ((to & besideNut) || (beside(to) & p.squirrel)) continue;
                    visit({p.squirrel, p.mice & ~beside(to), p.pigs ^ from ^ to});
                } else if (to & besidePig) {
                    // Prey is eaten before it can eat the nut.
                    if (from & p.mice) visit({p.squirrel, p.mice ^ from, p.pigs});
                } else if (to & besideNut) {
                    if (from == p.squirrel) return true;
                } else if (from == p.squirrel) {
                    visit({to, p.mice, p.pigs});
                } else {
                    visit({p.squirrel, p.mice ^ from ^ to, p.pigs});
                }
            }
        }
        return false;
    }
};

Cells cellsOf(const std::string &board, char kind) {
    Cells set = 0;
    for (int cell = 0; cell < ROWS * COLS; cell++)
        if (board[cell] == kind) set |= Cells(1) << cell;
    return set;
}

void require(bool holds, const std::string &fault) {
    if (!holds) reject("the board that ends here " + fault);
}

void checkBoard(Search &search) {
    if (!readLine().empty()) reject("expected an empty line before the board");
    std::string board;
    for (int r = 0; r < ROWS; r++) board += readRow(COLS, ".#SMPN");

    Position start = {cellsOf(board, 'S'), cellsOf(board, 'M'), cellsOf(board, 'P')};
    Cells nut = cellsOf(board, 'N'), animals = start.squirrel | start.mice | start.pigs;
    Cells open = animals | cellsOf(board, '.');
    require(countOf(nut) == 1, "must have exactly one N");
    require(countOf(start.squirrel) == 1, "must have exactly one S");
    require(countOf(animals) <= MAX_ANIMALS,
            "has more than " + std::to_string(MAX_ANIMALS) + " animals");
    require(countOf(open) <= MAX_OPEN,
            "has more than " + std::to_string(MAX_OPEN) + " cells that are neither tree nor nut");
    require(!(animals & beside(nut)), "starts with an animal beside the nut");
    require(!(start.pigs & beside(start.squirrel)), "starts with a pig beside the squirrel");
    require(search.solvable(start, open, nut),
            "cannot be solved in at most " + std::to_string(MAX_MOVES) + " moves");
}

int main() {
    Search search;
    do {
        checkBoard(search);
    } while (!atEnd());
    return VALID;
}
