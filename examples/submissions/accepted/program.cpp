// Right: reads the case from standard input and fills a table over subsets of pairs,
// with Floyd-Warshall for the cursor's routes.
#include <algorithm>
#include <array>
#include <iostream>
#include <map>
#include <vector>
using namespace std;

using Row = array<int, 16>;
const int DR[] = {-1, 1, 0, 0}, DC[] = {0, 0, -1, 1}, INF = 1000;

array<Row, 16> routes(const array<bool, 16>& card) {
    array<Row, 16> dist;
    for (int from = 0; from < 16; from++) {
        dist[from].fill(INF);
        for (int d = 0; d < 4; d++) {
            int at = from;
            do {
                int r = at / 4 + DR[d], c = at % 4 + DC[d];
                if (r < 0 || r > 3 || c < 0 || c > 3) break;
                if (at == from) dist[from][r * 4 + c] = 1;  // arrow
                at = r * 4 + c;
            } while (!card[at]);
            dist[from][at] = 1;  // Ctrl+arrow
        }
        dist[from][from] = 0;
    }
    for (int k = 0; k < 16; k++)
        for (Row& row : dist)
            for (int j = 0; j < 16; j++) row[j] = min(row[j], row[k] + dist[k][j]);
    return dist;
}

int main() {
    map<int, vector<int>> cells;
    for (int i = 0, label; i < 16 && cin >> label; i++)
        if (label) cells[label].push_back(i);
    int r, c;
    cin >> r >> c;

    vector<pair<int, int>> pairs;
    for (auto& [label, at] : cells) pairs.push_back({at[0], at[1]});
    int n = pairs.size();

    vector<Row> fewest(1 << n);  // by pairs left, then by cursor
    for (int left = 1; left < 1 << n; left++) {
        array<bool, 16> card{};
        for (int p = 0; p < n; p++)
            card[pairs[p].first] = card[pairs[p].second] = left >> p & 1;
        auto dist = routes(card);
        fewest[left].fill(INF);
        for (int p = 0; p < n; p++) {
            if (!(left >> p & 1)) continue;
            auto [a, b] = pairs[p];
            const Row& rest = fewest[left ^ (1 << p)];
            for (int at = 0; at < 16; at++)
                fewest[left][at] = min({fewest[left][at],
                                        dist[at][a] + dist[a][b] + 2 + rest[b],
                                        dist[at][b] + dist[b][a] + 2 + rest[a]});
        }
    }
    cout << fewest.back()[r * 4 + c] << '\n';
}
