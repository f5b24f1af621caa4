// Wrong twice: always takes the nearer card of a pair first, and Ctrl does nothing when no
// card lies that way.
#include <algorithm>
#include <array>
#include <vector>
using namespace std;

using Cells = array<int, 16>;

Cells flood(const Cells& cells, int start) {
    static const int dirs[4][2] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    Cells dist;
    dist.fill(99);
    dist[start] = 0;
    vector<int> open{start};
    for (size_t i = 0; i < open.size(); ++i) {
        int cur = open[i];
        for (auto [dy, dx] : dirs) {
            int y = cur / 4 + dy, x = cur % 4 + dx;
            for (bool first = true; y >= 0 && y < 4 && x >= 0 && x < 4; first = false) {
                int next = y * 4 + x;
                if ((first || cells[next]) && dist[next] == 99) {
                    dist[next] = dist[cur] + 1;
                    open.push_back(next);
                }
                if (cells[next]) break;
                y += dy;
                x += dx;
            }
        }
    }
    return dist;
}

int solve(const Cells& cells, int cursor) {
    Cells dist = flood(cells, cursor);
    vector<int> totals;
    for (int i = 0; i < 16; ++i) {
        for (int j = i + 1; j < 16; ++j) {
            if (!cells[i] || cells[i] != cells[j]) continue;
            int first = dist[i] < dist[j] ? i : j;
            int second = i + j - first;
            Cells rest = cells;
            rest[i] = rest[j] = 0;
            totals.push_back(dist[first] + flood(cells, first)[second] + 2 + solve(rest, second));
        }
    }
    return totals.empty() ? 0 : *min_element(totals.begin(), totals.end());
}

int solution(vector<vector<int>> board, int r, int c) {
    Cells cells;
    for (int i = 0; i < 16; ++i) cells[i] = board[i / 4][i % 4];
    return solve(cells, r * 4 + c);
}
