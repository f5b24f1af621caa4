// Wrong: considers only L-shaped routes, along a row and then a column or the other way round.
#include <algorithm>
#include <cstdlib>
#include <vector>
using namespace std;

// Keys to get from `from` to `to` within one row or column.
int straight(const int line[4], int from, int to) {
    if (from == to) return 0;
    int step = to > from ? 1 : -1;
    int stop = from + step;
    while (line[stop] == 0 && stop > 0 && stop < 3) stop += step;
    return min(abs(to - from), 1 + abs(to - stop));
}

int along_row(const vector<vector<int>>& b, int r, int from, int to) {
    return straight(b[r].data(), from, to);
}

int along_column(const vector<vector<int>>& b, int c, int from, int to) {
    int line[4] = {b[0][c], b[1][c], b[2][c], b[3][c]};
    return straight(line, from, to);
}

int route(const vector<vector<int>>& b, int r1, int c1, int r2, int c2) {
    return min(along_row(b, r1, c1, c2) + along_column(b, c2, r1, r2),
               along_column(b, c1, r1, r2) + along_row(b, r2, c1, c2));
}

int search(vector<vector<int>>& b, int r, int c) {
    int best = 0;
    for (int p = 0; p < 16; p++) {
        int r1 = p / 4, c1 = p % 4, card = b[r1][c1];
        if (card == 0) continue;
        int q = 0;
        while (q == p || b[q / 4][q % 4] != card) q++;
        int r2 = q / 4, c2 = q % 4;
        int total = route(b, r, c, r1, c1) + route(b, r1, c1, r2, c2) + 2;
        b[r1][c1] = b[r2][c2] = 0;
        total += search(b, r2, c2);
        b[r1][c1] = b[r2][c2] = card;
        if (best == 0 || total < best) best = total;
    }
    return best;
}

int solution(vector<vector<int>> board, int r, int c) {
    return search(board, r, c);
}
