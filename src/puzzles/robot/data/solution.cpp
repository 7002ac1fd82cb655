// I, Robot: breadth-first search over (row, column, heading).
#include <cstdio>

const int MAX_SIDE = 100;
const int MAX_STATES = MAX_SIDE * MAX_SIDE * 4;
// Clockwise from north, so that a turn is one step round the table.
const int DR[4] = {-1, 0, 1, 0}, DC[4] = {0, 1, 0, -1};

struct State {
    int r, c, dir;
    int steps;
};

int n, m;
char maze[MAX_SIDE][MAX_SIDE + 1];
bool seen[MAX_SIDE][MAX_SIDE][4];
State queue[MAX_STATES];
int head, tail;

bool isOpen(int r, int c) {
    return r >= 0 && r < n && c >= 0 && c < m && maze[r][c] != '#';
}

void push(int r, int c, int dir, int steps) {
    if (seen[r][c][dir]) return;
    seen[r][c][dir] = true;
    State &added = queue[tail++];
    added.r = r;
    added.c = c;
    added.dir = dir;
    added.steps = steps;
}

int solve() {
    for (int r = 0; r < n; r++)
        for (int c = 0; c < m; c++)
            for (int dir = 0; dir < 4; dir++) seen[r][c][dir] = false;
    head = tail = 0;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < m; j++)
            if (maze[i][j] == 'S') push(i, j, 0, 0);

    while (head < tail) {
        State s = queue[head++];
        if (maze[s.r][s.c] == 'T') return s.steps;
        int nr = s.r + DR[s.dir], nc = s.c + DC[s.dir];
        if (isOpen(nr, nc)) push(nr, nc, s.dir, s.steps + 1);
        push(s.r, s.c, (s.dir + 1) % 4, s.steps + 1);
        push(s.r, s.c, (s.dir + 3) % 4, s.steps + 1);
    }
    return -1;
}

int main() {
    int cases;
    if (scanf("%d", &cases) != 1) return 1;
    while (cases--) {
        if (scanf("%d %d", &n, &m) != 2) return 1;
        for (int row = 0; row < n; row++)
            if (scanf("%100s", maze[row]) != 1) return 1;
        printf("%d\n", solve());
    }
    return 0;
}
