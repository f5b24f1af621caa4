// Right: tries every next pair both ways round, memoised on the cards left and the cursor.
#include <algorithm>
#include <map>
#include <queue>
#include <vector>
using namespace std;

const int DR[] = {-1, 1, 0, 0}, DC[] = {0, 0, -1, 1};
int twin[16];
map<pair<int, int>, int> memo;

// Cells are numbered 0..15; `cards` has a bit for each cell that holds a card.
int press(int cards, int cell, int d, bool ctrl) {
    while (true) {
        int r = cell / 4 + DR[d], c = cell % 4 + DC[d];
        if (r < 0 || r > 3 || c < 0 || c > 3) return cell;
        cell = r * 4 + c;
        if (!ctrl || (cards >> cell & 1)) return cell;
    }
}

int keys(int cards, int from, int to) {
    vector<int> dist(16, -1);
    queue<int> q;
    dist[from] = 0;
    for (q.push(from); dist[to] < 0; q.pop())
        for (int d = 0; d < 4; d++)
            for (bool ctrl : {false, true}) {
                int next = press(cards, q.front(), d, ctrl);
                if (dist[next] >= 0) continue;
                dist[next] = dist[q.front()] + 1;
                q.push(next);
            }
    return dist[to];
}

int fewest(int cards, int cursor) {
    if (cards == 0) return 0;
    if (memo.count({cards, cursor})) return memo[{cards, cursor}];
    int best = 1000;
    for (int a = 0; a < 16; a++) {
        if (!(cards >> a & 1)) continue;
        int b = twin[a];
        int rest = fewest(cards ^ (1 << a) ^ (1 << b), b);
        best = min(best, keys(cards, cursor, a) + keys(cards, a, b) + 2 + rest);
    }
    return memo[{cards, cursor}] = best;
}

int solution(vector<vector<int>> board, int r, int c) {
    memo.clear();
    int cards = 0;
    for (int a = 0; a < 16; a++) {
        if (board[a / 4][a % 4] == 0) continue;
        cards |= 1 << a;
        for (int b = 0; b < 16; b++)
            if (a != b && board[a / 4][a % 4] == board[b / 4][b % 4]) twin[a] = b;
    }
    return fewest(cards, r * 4 + c);
}
