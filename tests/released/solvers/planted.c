/* A maze solver that is right, unless its argument names one of the bugs below or -DOVERRUN is given. */
#include <stdio.h>
#include <string.h>

static const int DOWN[] = {-1, 0, 1, 0}, RIGHT[] = {0, 1, 0, -1};
static const char *bug = "";
static char maze[102][102];
static int cost[102 * 102 * 4], queue[102 * 102 * 4];

static int has(const char *name) { return strcmp(bug, name) == 0; }

static int solve(int rows, int columns) {
    int head = 0, tail = 0, slips = has("move"), forgets = has("search");
    memset(cost, -1, (size_t)rows * columns * 4 * sizeof *cost);
    for (int cell = 0; cell < rows * columns; cell++)
        if (maze[cell / columns][cell % columns] == 'S') cost[queue[tail++] = cell * 4] = 0;
    if (has("place") && queue[0] / 4 % columns == columns - 1) return -1;
    while (head < tail) {
        int now = forgets && tail - head > 4 ? queue[--tail] : queue[head++];
        int cell = now / 4, heading = now % 4, row = cell / columns, column = cell % columns;
        if (maze[row][column] == 'T') return cost[now];
        int next[] = {cell * 4 + (heading + 1) % 4, cell * 4 + (heading + 3) % 4, now};
        if (slips && heading == 1) next[0] = now;
        row += DOWN[heading], column += RIGHT[heading];
        if (row >= 0 && row < rows && column >= 0 && column < columns && maze[row][column] != '#')
            next[2] = (row * columns + column) * 4 + heading;
        for (int i = 0; i < 3; i++)
            if (cost[next[i]] < 0) cost[queue[tail++] = next[i]] = cost[now] + 1;
    }
    return -1;
}

int main(int count, char **arguments) {
    int cases, rows, columns, before = 0;
    if (count > 1) bug = arguments[1];
    if (scanf("%d", &cases) != 1) return 1;
    while (cases-- && scanf("%d %d", &rows, &columns) == 2) {
        for (int row = 0; row < rows; row++)
            if (scanf("%101s", maze[row]) != 1) return 1;
        int answer = solve(rows, columns);
        if (has("limit") && rows > 20) answer++;
        if (has("earlier-case") && answer > 0 && answer < before) answer = before;
        before = answer;
#ifdef OVERRUN
        /* Only a sanitizer notices this read past the end. */
        before = ((volatile int *)queue)[sizeof queue / sizeof *queue + cases % 2];
#endif
        printf(has("output") ? "%d moves\n" : "%d\n", answer);
    }
    return 0;
}
