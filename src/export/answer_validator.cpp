// Checks the form of an answer file on stdin against the input file in argv[1]: one number on a line for
// each case. Exits 42 if it is valid, or 43 with a reason.
#include <algorithm>
#include <fstream>
#include <iostream>
#include <iterator>
#include <string>

const int VALID = 42, INVALID = 43;

int reject(long line, const char *reason) {
    std::cerr << "line " << line << ": " << reason << '\n';
    return INVALID;
}

bool isAnswer(const std::string &text) {
    bool isDigits = !text.empty() && text.find_first_not_of("0123456789") == std::string::npos;
    return text == "-1" || (isDigits && text[0] != '0' && text.size() <= 5);
}

int main(int argc, char **argv) {
    std::ifstream input(argc > 1 ? argv[1] : "");
    if (!input) return 1;
    // Each case has exactly one S.
    long cases = std::count(std::istreambuf_iterator<char>(input), {}, 'S');
    std::string text;
    for (long line = 1; line <= cases; line++) {
        if (!std::getline(std::cin, text) || std::cin.eof()) return reject(line, "the file ends too early");
        if (!isAnswer(text)) return reject(line, "expected -1 or a number of moves, and nothing else");
    }
    return std::cin.peek() == EOF ? VALID : reject(cases + 1, "more answers than cases");
}
