// Wrong: presses Ctrl only in a direction that points toward the target card.
#include <algorithm>
#include <cstring>
#include <deque>
#include <vector>
using namespace std;

struct Point { int r, c; };
const Point STEP[4] = {{-1, 0}, {0, 1}, {1, 0}, {0, -1}};

vector<vector<int>> grid;
vector<Point> cards[7];
int cache[128][4][4];

bool valid(Point p) { return p.r >= 0 && p.r < 4 && p.c >= 0 && p.c < 4; }
Point operator+(Point a, Point b) { return {a.r + b.r, a.c + b.c}; }

int travel(int left, Point from, Point to) {
    bool seen[4][4] = {};
    deque<pair<Point, int>> todo = {{from, 0}};
    for (;; todo.pop_front()) {
        auto [p, n] = todo.front();
        if (p.r == to.r && p.c == to.c) return n;
        if (seen[p.r][p.c]) continue;
        seen[p.r][p.c] = true;
        for (Point s : STEP) {
            Point q = p + s;
            if (!valid(q)) continue;
            todo.push_back({q, n + 1});
            if ((to.r - p.r) * s.r + (to.c - p.c) * s.c <= 0) continue;
            while (!(left >> grid[q.r][q.c] & 1) && valid(q + s)) q = q + s;
            todo.push_back({q, n + 1});
        }
    }
}

int play(int left, Point p) {
    if (left == 0) return 0;
    int& ret = cache[left][p.r][p.c];
    if (ret != -1) return ret;
    ret = 1 << 20;
    for (int k = 1; k <= 6; k++) {
        if (!(left >> k & 1)) continue;
        for (int i = 0; i < 2; i++) {
            Point a = cards[k][i], b = cards[k][1 - i];
            ret = min(ret, travel(left, p, a) + travel(left, a, b) + 2 + play(left ^ (1 << k), b));
        }
    }
    return ret;
}

int solution(vector<vector<int>> board, int r, int c) {
    grid = board;
    memset(cache, -1, sizeof cache);
    int left = 0;
    for (int i = 0; i < 4; i++)
        for (int j = 0; j < 4; j++)
            if (int k = board[i][j]) {
                cards[k].push_back({i, j});
                left |= 1 << k;
            }
    return play(left, {r, c});
}
