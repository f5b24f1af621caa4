// Wrong: loops with while (next_permutation) instead of do-while, so it never tries the
// labels in ascending order.
#include <algorithm>
#include <map>
#include <vector>
using namespace std;

int mr[] = {-1, 1, 0, 0};
int mc[] = {0, 0, -1, 1};
map<int, vector<int>> pos;

int getDist(vector<vector<int>>& board, int s, int e) {
    vector<int> dist(16, -1), q = {s};
    dist[s] = 0;
    for (int i = 0; dist[e] == -1; i++) {
        for (int d = 0; d < 8; d++) {
            int r = q[i] / 4, c = q[i] % 4;
            do {
                int nr = r + mr[d % 4], nc = c + mc[d % 4];
                if (nr < 0 || nr > 3 || nc < 0 || nc > 3) break;
                r = nr, c = nc;
            } while (d >= 4 && board[r][c] == 0);
            if (dist[r * 4 + c] != -1) continue;
            dist[r * 4 + c] = dist[q[i]] + 1;
            q.push_back(r * 4 + c);
        }
    }
    return dist[e];
}

int simulate(vector<vector<int>> board, const vector<int>& order, int start) {
    int at[2] = {start, start}, cost[2] = {0, 0};
    for (int card : order) {
        int a = pos[card][0], b = pos[card][1];
        auto reach = [&](int p) {
            return min(cost[0] + getDist(board, at[0], p), cost[1] + getDist(board, at[1], p));
        };
        int endA = reach(b) + getDist(board, b, a) + 2;
        int endB = reach(a) + getDist(board, a, b) + 2;
        at[0] = a, cost[0] = endA;
        at[1] = b, cost[1] = endB;
        board[a / 4][a % 4] = board[b / 4][b % 4] = 0;
    }
    return min(cost[0], cost[1]);
}

int solution(vector<vector<int>> board, int r, int c) {
    for (int i = 0; i < 16; i++)
        if (board[i / 4][i % 4]) pos[board[i / 4][i % 4]].push_back(i);
    vector<int> order;
    for (auto& p : pos) order.push_back(p.first);
    if (order.size() == 1) return simulate(board, order, r * 4 + c);

    int answer = 1e9;
    while (next_permutation(order.begin(), order.end()))
        answer = min(answer, simulate(board, order, r * 4 + c));
    return answer;
}
