/* I, Robot: a breadth-first search over cells and headings. */
#include <stdio.h>
#include <string.h>

#define SIDE 100

static char maze[SIDE][SIDE + 2];
static int distance[SIDE * SIDE * 4], queue[SIDE * SIDE * 4];
static const int down[4] = {-1, 0, 1, 0}, right[4] = {0, 1, 0, -1};

static int shortest(int rows, int columns, int start) {
    int head = 0, tail = 0, choice;
    memset(distance, -1, sizeof distance);
    distance[queue[tail++] = start * 4] = 0;
    while (head < tail) {
        int state = queue[head++], heading = state % 4, row = state / 4 / SIDE, column = state / 4 % SIDE;
        int next_row = row + down[heading], next_column = column + right[heading], next[3];
        int inside = next_row >= 0 && next_row < rows && next_column >= 0 && next_column < columns;
        if (maze[row][column] == 'T') return distance[state];
        next[0] = state - heading + (heading + 1) % 4;
        next[1] = state - heading + (heading + 3) % 4;
        next[2] = inside && maze[next_row][next_column] != '#' ? (next_row * SIDE + next_column) * 4 + heading : state;
        for (choice = 0; choice < 3; choice++)
            if (distance[next[choice]] < 0) distance[queue[tail++] = next[choice]] = distance[state] + 1;
    }
    return -1;
}

int main(void) {
    int cases, rows, columns, row, start = 0;
    for (scanf("%d", &cases); cases > 0; cases--) {
        scanf("%d %d", &rows, &columns);
        for (row = 0; row < rows; row++) {
            scanf("%s", maze[row]);
            if (strchr(maze[row], 'S')) start = row * SIDE + (int)(strchr(maze[row], 'S') - maze[row]);
        }
        printf("%d\n", shortest(rows, columns, start));
    }
    return 0;
}
