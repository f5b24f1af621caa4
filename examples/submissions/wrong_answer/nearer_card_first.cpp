// Wrong: tries every order of pairs, but walks to whichever card of a pair its search
// meets first. Reads the case from standard input.
#include <algorithm>
#include <cstdio>
#include <queue>
#include <vector>
using namespace std;

struct Node { int y, x, cnt; };
int dy[4] = {1, -1, 0, 0}, dx[4] = {0, 0, 1, -1};

bool in(int y, int x) { return 0 <= y && y < 4 && 0 <= x && x < 4; }

// Walks to the nearest card labelled `num`, presses Enter and takes the card.
Node take(vector<vector<int>>& a, Node start, int num) {
    bool visited[4][4] = {};
    queue<Node> q;
    q.push(start);
    while (true) {
        auto [y, x, cnt] = q.front();
        q.pop();
        if (a[y][x] == num) {
            a[y][x] = 0;
            return {y, x, cnt + 1};
        }
        if (visited[y][x]) continue;
        visited[y][x] = true;
        for (int d = 0; d < 4; d++) {
            int ny = y + dy[d], nx = x + dx[d];
            if (!in(ny, nx)) continue;
            q.push({ny, nx, cnt + 1});
            while (!a[ny][nx] && in(ny + dy[d], nx + dx[d])) ny += dy[d], nx += dx[d];
            q.push({ny, nx, cnt + 1});
        }
    }
}

int main() {
    vector<vector<int>> board(4, vector<int>(4));
    vector<int> order;
    for (auto& row : board)
        for (int& v : row) {
            if (scanf("%d", &v) != 1) return 1;
            if (v && !count(order.begin(), order.end(), v)) order.push_back(v);
        }
    int r, c;
    if (scanf("%d %d", &r, &c) != 2) return 1;

    sort(order.begin(), order.end());
    int ans = 987654321;
    do {
        auto a = board;
        Node cur = {r, c, 0};
        for (int num : order) cur = take(a, take(a, cur, num), num);
        ans = min(ans, cur.cnt);
    } while (next_permutation(order.begin(), order.end()));
    printf("%d\n", ans);
}
