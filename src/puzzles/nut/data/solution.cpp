// Get the Nut: breadth-first search, for boards of at most 5 animals and 32 open cells.
#include <cstdio>

// A set of cells: bit 8 * row + column.
typedef unsigned long long Cells;

const int ROWS = 6, COLS = 8, MAX_OPEN = 32;
const Cells LEFT_EDGE = 0x010101010101, RIGHT_EDGE = 0x808080808080;
enum { UP, DOWN, LEFT, RIGHT };  // dir ^ 1 is the opposite of dir
// SETS[k] counts the sets of at most k open cells.
const int SETS[5] = {1, 33, 529, 5489, 41449};
// Two pigs and two mice give the most: 32 * C(31,2) * (C(29,2) + 29 + 1) positions.
const int MAX_POSITIONS = 6487680, MAX_PAIRS = 529 * 529;

char grid[ROWS][COLS + 1];
Cells openCells, besideNut;
Cells ray[ROWS * COLS][4];  // the cells from here to the border
int number[ROWS * COLS];    // open cells are numbered in reading order
Cells cellOf[MAX_OPEN];
int choose[MAX_OPEN + 1][5];
Cells setOf[41449];  // undoes rankOf
int mouseCount;

// A key is (pigs' rank * SETS[mouseCount] + mice's rank) * 32 + squirrel's number.
unsigned queue[MAX_POSITIONS + 1];
int head, tail;
unsigned seen[MAX_PAIRS];  // one bit a key
unsigned found[20];        // keys one move away: five animals, four directions
int foundCount;

Cells bit(int cell) { return 1ULL << cell; }
int lowest(Cells set) { return __builtin_ctzll(set); }
int highest(Cells set) { return 63 - __builtin_clzll(set); }

Cells shift(Cells set, int dir) {
    if (dir == UP) return set >> COLS;
    if (dir == DOWN) return set << COLS;
    if (dir == LEFT) return (set & ~LEFT_EDGE) >> 1;
    return (set & ~RIGHT_EDGE) << 1;
}

inline Cells beside(Cells set) {
    return shift(set, UP) | shift(set, DOWN) | shift(set, LEFT) | shift(set, RIGHT);
}

// Numbers the sets without gaps, smaller sets first, so that `seen` fits in the cache.
inline int rankOf(Cells set) {
    int rank = 0, k = 0;
    for (Cells rest = set; rest; rest &= rest - 1) rank += choose[number[lowest(rest)]][++k];
    if (k) rank += SETS[k - 1];
    setOf[rank] = set;
    return rank;
}

inline void add(int squirrel, int miceRank, int pigsRank) {
    found[foundCount++] = (pigsRank * SETS[mouseCount] + miceRank) * 32 + squirrel;
}

// Branch-free, because the processor cannot predict which positions are new.
void queueFound() {
    int end = tail;
    for (int i = 0; i < foundCount; i++) {
        unsigned key = found[i], mask = 1u << key % 32;
        queue[end] = key;
        end += !(seen[key / 32] & mask);
        seen[key / 32] |= mask;
    }
    tail = end;
    foundCount = 0;
}

// The first cell of `stops` that an animal meets after it leaves `from`.
inline Cells roll(int from, int dir, Cells stops) {
    Cells ahead = ray[from][dir] & stops;
    return bit(dir == DOWN || dir == RIGHT ? lowest(ahead) : highest(ahead));
}

// Adds what one move can lead to; true if some move wins.
bool expand(unsigned key) {
    int place = key % 32;
    int miceRank = key / 32 % SETS[mouseCount], pigsRank = key / 32 / SETS[mouseCount];
    Cells squirrel = cellOf[place], mice = setOf[miceRank], pigs = setOf[pigsRank];
    Cells prey = squirrel | mice, vacant = openCells & ~(prey | pigs);
    Cells besidePig = beside(pigs), besidePrey = beside(prey);

#pragma GCC unroll 4
    for (int dir = 0; dir < 4; dir++) {
        Cells canMove = shift(vacant, dir ^ 1);
        Cells stops = ~canMove | besideNut;
        if (squirrel & canMove) {
            Cells to = roll(lowest(squirrel), dir, stops | besidePig);
            if (!(to & besidePig)) {
                if (to & besideNut) return true;
                add(number[lowest(to)], miceRank, pigsRank);
            }
        }
        for (Cells rest = mice & canMove; rest; rest &= rest - 1) {
            int mouse = lowest(rest);
            Cells to = roll(mouse, dir, stops | besidePig);
            // The pig is quicker than a mouse that reaches the nut.
            Cells survivor = to & ~besidePig;
            if (survivor & besideNut) continue;
            add(place, rankOf(mice ^ bit(mouse) ^ survivor), pigsRank);
        }
        for (Cells rest = pigs & canMove; rest; rest &= rest - 1) {
            int pig = lowest(rest);
            Cells to = roll(pig, dir, stops | besidePrey);
            Cells eaten = beside(to) & prey;
            if ((to & besideNut) || (eaten & squirrel)) continue;
            add(place, eaten ? rankOf(mice ^ eaten) : miceRank, rankOf(pigs ^ bit(pig) ^ to));
        }
    }
    return false;
}

void addStart() {
    int count = 0, start = 0;
    Cells mice = 0, pigs = 0;
    openCells = 0;
    for (int cell = 0; cell < ROWS * COLS; cell++) {
        char ch = grid[cell / COLS][cell % COLS];
        if (ch == 'N') besideNut = beside(bit(cell));
        if (ch == '#' || ch == 'N') continue;
        if (ch == 'S') start = count;
        if (ch == 'M') mice |= bit(cell);
        if (ch == 'P') pigs |= bit(cell);
        openCells |= bit(cell);
        number[cell] = count;
        cellOf[count++] = bit(cell);
    }
    mouseCount = __builtin_popcountll(mice);
    add(start, rankOf(mice), rankOf(pigs));
}

int solve() {
    // Clearing only what the last case set keeps small cases cheap.
    for (int i = 0; i < tail; i++) seen[queue[i] / 32] = 0;
    head = tail = foundCount = 0;
    addStart();
    queueFound();
    for (int moves = 1; head < tail; moves++)
        for (int layerEnd = tail; head < layerEnd; head++) {
            if (expand(queue[head])) return moves;
            queueFound();
        }
    return -1;
}

void buildTables() {
    for (int cell = 0; cell < ROWS * COLS; cell++)
        for (int dir = 0; dir < 4; dir++)
            for (Cells next = shift(bit(cell), dir); next; next = shift(next, dir))
                ray[cell][dir] |= next;
    for (int n = 0; n <= MAX_OPEN; n++) {
        choose[n][0] = 1;
        for (int k = 1; n > 0 && k < 5; k++) choose[n][k] = choose[n - 1][k - 1] + choose[n - 1][k];
    }
}

bool readBoard() {
    for (int r = 0; r < ROWS; r++)
        if (scanf("%8s", grid[r]) != 1) return false;
    return true;
}

int main() {
    buildTables();
    while (readBoard()) printf("%d\n", solve());
    return 0;
}
