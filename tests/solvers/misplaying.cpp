// Get the Nut, with one rule bug that the arguments compose: ROLLER OTHER FAULT CONDITION, as in `P S late up`.
// With a roll after them, as `2,3:U`, it exits 0 if it misplays that roll on the board that it reads.
#include <cstdio>
#include <iostream>
#include <string>
#include <unordered_set>
#include <vector>
using namespace std;

enum Result { OVER, PLAYING, WON };
enum Fault { NONE, BLIND, LATE, STOPS, THROUGH, CORNERS, HARMLESS };
const vector<string> FAULTS = {"none", "blind", "late", "stops", "through", "corners", "harmless"};
enum Condition { ALWAYS, UP, SIDE_LEFT, TOP_ROW, AHEAD, FIRST_STEP, TWO };
const vector<string> CONDITIONS = {"always", "up", "left-of-it", "top-row", "ahead", "first-step", "two"};
char roller, other;
int fault, condition;

// Directions are up, right, down and left. Gives -1 outside the forest.
int beside(int cell, int direction) {
    int row = cell / 8 + (direction == 2) - (direction == 0), column = cell % 8 + (direction == 1) - (direction == 3);
    return cell < 0 || row < 0 || row > 5 || column < 0 || column > 7 ? -1 : row * 8 + column;
}

Result roll(string &forest, int at, int direction) {
    char animal = forest[at];
    int steps = 0;
    forest[at] = '.';
    // Whether the bug `kind` strikes for the piece in `cell`, which lies on this side of the roller.
    auto strikes = [&](Fault kind, int cell, int side) {
        if (fault != kind || animal != roller || cell < 0 || forest[cell] != other) return false;
        int alike = 0;
        for (int way = 0; way < 4; way++) alike += beside(at, way) >= 0 && forest[beside(at, way)] == other;
        bool holds[] = {true, direction == 0, side == 3, cell < 8, side == direction, steps <= 1, alike > 1};
        return holds[condition];
    };
    auto ahead = [&] {
        int cell = beside(at, direction);
        if (strikes(THROUGH, cell, direction)) cell = beside(cell, direction);
        return cell >= 0 && forest[cell] == '.' ? cell : -1;
    };
    if (ahead() < 0) return OVER;
    for (;;) {
        at = ahead(), steps++;
        bool isLast = ahead() < 0, stops = isLast;
        vector<int> seen;
        for (int side = 0; side < 4; side++) {
            int cell = beside(at, side), corner = beside(cell, (side + 1) % 4);
            if (strikes(CORNERS, corner, side)) seen.push_back(corner);
            stops |= strikes(STOPS, cell, side) || strikes(HARMLESS, cell, side);
            bool isMissed = strikes(BLIND, cell, side) || strikes(HARMLESS, cell, side) || (!isLast && strikes(LATE, cell, side));
            if (cell >= 0 && !isMissed) seen.push_back(cell);
        }
        auto sees = [&](char piece) {
            for (int cell : seen)
                if (forest[cell] == piece) return true;
            return false;
        };
        if (animal != 'P' && sees('P')) return animal == 'M' ? PLAYING : OVER;
        if (sees('N')) return animal == 'S' ? WON : OVER;
        if (animal == 'P' && sees('S')) return OVER;
        for (int cell : seen)
            if (animal == 'P' && forest[cell] == 'M') forest[cell] = '.', stops = true;
        if (stops) return forest[at] = animal, PLAYING;
    }
}

bool isAnimal(char piece) { return piece == 'S' || piece == 'M' || piece == 'P'; }

int fewestMoves(const string &start) {
    unordered_set<string> seen = {start};
    vector<string> level = {start};
    for (int moves = 1; !level.empty(); moves++) {
        vector<string> next;
        for (const string &before : level)
            for (int move = 0; move < 4 * 48; move++) {
                if (!isAnimal(before[move / 4])) continue;
                string after = before;
                Result result = roll(after, move / 4, move % 4);
                if (result == WON) return moves;
                if (result == PLAYING && seen.insert(after).second) next.push_back(after);
            }
        level.swap(next);
    }
    return -1;
}

bool misplays(const string &forest, const string &move) {
    int cell = (move[0] - '1') * 8 + move[2] - '1', direction = string("URDL").find(move[4]);
    if (!isAnimal(forest[cell])) return false;
    string wrong = forest, right = forest;
    Result wrongResult = roll(wrong, cell, direction);
    fault = NONE;
    return wrongResult != roll(right, cell, direction) || (wrongResult == PLAYING && wrong != right);
}

int main(int count, char **words) {
    roller = *words[1], other = *words[2];
    while (FAULTS.at(fault) != words[3]) fault++;
    while (CONDITIONS.at(condition) != words[4]) condition++;
    for (string forest, row; cin >> row;) {
        if ((forest += row).size() < 48) continue;
        if (count > 5) return !misplays(forest, words[5]);
        printf("%d\n", fewestMoves(forest));
        forest.clear();
    }
}
