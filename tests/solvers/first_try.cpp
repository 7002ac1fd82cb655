// I, Robot, with one slip and too much memory: the example of the README and the tutorial.
#include <iostream>
#include <string>
#include <vector>
using namespace std;

struct State { int row, col, heading; string plan; };
const int DOWN[4] = {-1, 0, 1, 0}, RIGHT[4] = {0, 1, 0, -1};
int rows, cols;
string maze[100];
vector<bool> seen;
vector<State> todo;

void reach(int row, int col, int heading, const string &plan) {
    if (row < 0 || row >= rows || col <= 0 || col >= cols) return;
    int key = (row * cols + col) * 4 + heading;
    if (maze[row][col] == '#' || seen[key]) return;
    seen[key] = true;
    todo.push_back({row, col, heading, plan});
}

int solve() {
    seen.assign(rows * cols * 4, false);
    todo.clear();
    for (int row = 0; row < rows; row++)
        for (int col = 0; col < cols; col++)
            if (maze[row][col] == 'S') reach(row, col, 0, "");
    for (size_t head = 0; head < todo.size(); head++) {
        auto [row, col, heading, plan] = todo[head];
        if (maze[row][col] == 'T') return plan.size();
        reach(row, col, (heading + 1) % 4, plan + 'R');
        reach(row, col, (heading + 3) % 4, plan + 'L');
        reach(row + DOWN[heading], col + RIGHT[heading], heading, plan + 'G');
    }
    return -1;
}

int main() {
    int cases;
    for (cin >> cases; cases > 0; cases--) {
        cin >> rows >> cols;
        for (int row = 0; row < rows; row++) cin >> maze[row];
        cout << solve() << '\n';
    }
}
