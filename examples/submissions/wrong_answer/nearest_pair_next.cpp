// Wrong: only the cards nearest the cursor are tried as the start of the next pair.
#include <algorithm>
#include <queue>
#include <vector>
using namespace std;

typedef vector<vector<int>> Grid;
const int dr[] = {0, 0, 1, -1};
const int dc[] = {1, -1, 0, 0};

bool outside(int r, int c) { return r < 0 || r >= 4 || c < 0 || c >= 4; }

Grid spread(const Grid& board, int sr, int sc) {
    Grid dist(4, vector<int>(4, -1));
    queue<pair<int, int>> q;
    auto reach = [&](int r, int c, int n) {
        if (dist[r][c] != -1) return;
        dist[r][c] = n;
        q.push({r, c});
    };
    reach(sr, sc, 0);
    while (!q.empty()) {
        auto [r, c] = q.front();
        q.pop();
        for (int d = 0; d < 4; d++) {
            int nr = r + dr[d], nc = c + dc[d];
            if (outside(nr, nc)) continue;
            reach(nr, nc, dist[r][c] + 1);
            while (board[nr][nc] == 0 && !outside(nr + dr[d], nc + dc[d])) {
                nr += dr[d];
                nc += dc[d];
            }
            reach(nr, nc, dist[r][c] + 1);
        }
    }
    return dist;
}

int solution(vector<vector<int>> board, int r, int c) {
    Grid dist = spread(board, r, c);
    int nearest = 99;
    for (int i = 0; i < 16; i++)
        if (board[i / 4][i % 4]) nearest = min(nearest, dist[i / 4][i % 4]);
    if (nearest == 99) return 0;

    int answer = 999;
    for (int i = 0; i < 16; i++) {
        int ar = i / 4, ac = i % 4;
        if (board[ar][ac] == 0 || dist[ar][ac] != nearest) continue;
        for (int j = 0; j < 16; j++) {
            int br = j / 4, bc = j % 4;
            if (j == i || board[br][bc] != board[ar][ac]) continue;
            Grid next = board;
            next[ar][ac] = next[br][bc] = 0;
            int cost = nearest + spread(board, ar, ac)[br][bc] + 2;
            answer = min(answer, cost + solution(next, br, bc));
        }
    }
    return answer;
}
