// Input validator for I, Robot. Reads stdin; exits 42 if it is valid, or 43 with a reason.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>

const int MAX_CASES = 15, MAX_SIDE = 100;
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

int parseNumber(const std::string &text, const std::string &name, int limit) {
    if (text.empty() || text.find_first_not_of("0123456789") != std::string::npos)
        reject(name + " must be digits alone, with no sign or stray space");
    if (text.size() > 1 && text[0] == '0') reject(name + " has a leading zero");
    // The length test keeps stoi from overflowing.
    if (text.size() > 9 || std::stoi(text) < 1 || std::stoi(text) > limit)
        reject(name + " must be from 1 to " + std::to_string(limit));
    return std::stoi(text);
}

void checkMaze() {
    std::string header = readLine();
    size_t space = header.find(' ');
    if (space == std::string::npos) reject("expected N and M with one space between them");
    int rows = parseNumber(header.substr(0, space), "N", MAX_SIDE);
    int columns = parseNumber(header.substr(space + 1), "M", MAX_SIDE);

    std::string cells;
    for (int r = 0; r < rows; r++) cells += readRow(columns, ".#ST");
    for (char mark : {'S', 'T'})
        if (std::count(cells.begin(), cells.end(), mark) != 1)
            reject(std::string("the maze that ends here must have exactly one ") + mark);
}

int main() {
    int cases = parseNumber(readLine(), "the number of cases", MAX_CASES);
    while (cases--) checkMaze();
    lineNumber++;
    if (!atEnd()) reject("extra input after the last case");
    return VALID;
}
