// I, Robot by Dijkstra's algorithm, with one bug: a turn between north and west costs 3.
#include <cstdlib>
#include <iostream>
#include <queue>
#include <string>
#include <tuple>
#include <vector>
using namespace std;

const int DOWN[4] = {-1, 0, 1, 0}, RIGHT[4] = {0, 1, 0, -1};

int solve(const vector<string> &maze) {
    int rows = maze.size(), columns = maze[0].size();
    using State = tuple<int, int, int, int>;
    priority_queue<State, vector<State>, greater<State>> open;
    vector<bool> done(rows * columns * 4);
    for (int row = 0; row < rows; row++)
        if (maze[row].find('S') != string::npos) open.emplace(0, row, maze[row].find('S'), 0);
    while (!open.empty()) {
        auto [cost, row, column, heading] = open.top();
        open.pop();
        if (maze[row][column] == 'T') return cost;
        if (done[(row * columns + column) * 4 + heading]) continue;
        done[(row * columns + column) * 4 + heading] = true;
        for (int way = 0; way < 4; way++) {
            int r = row + DOWN[way], c = column + RIGHT[way];
            if (r >= 0 && r < rows && c >= 0 && c < columns && maze[r][c] != '#')
                open.emplace(cost + abs(way - heading) + 1, r, c, way);
        }
    }
    return -1;
}

int main() {
    int cases, rows, columns;
    for (cin >> cases; cases > 0; cases--) {
        cin >> rows >> columns;
        vector<string> maze(rows);
        for (string &row : maze) cin >> row;
        cout << solve(maze) << '\n';
    }
}
