// Wrong: Ctrl does nothing when no card lies that way, instead of going to the last cell.
import java.util.*;

class Solution {
    static final int[] dr = {-1, 0, 1, 0};
    static final int[] dc = {0, 1, 0, -1};

    int[][] map;
    int[][] dp = new int[1 << 7][16];

    public int solution(int[][] board, int r, int c) {
        map = board;
        return dfs(0, r * 4 + c);
    }

    int dfs(int used, int pos) {
        if (dp[used][pos] > 0) return dp[used][pos];
        int min = Integer.MAX_VALUE;
        for (int a = 0; a < 16; a++) {
            int num = map[a / 4][a % 4];
            if (num == 0) continue;
            for (int b = 0; b < 16; b++) {
                if (a == b || map[b / 4][b % 4] != num) continue;
                int cost = bfs(pos, a) + bfs(a, b) + 2;
                map[a / 4][a % 4] = map[b / 4][b % 4] = 0;
                min = Math.min(min, cost + dfs(used | 1 << num, b));
                map[a / 4][a % 4] = map[b / 4][b % 4] = num;
            }
        }
        return dp[used][pos] = min == Integer.MAX_VALUE ? 0 : min;
    }

    int bfs(int start, int end) {
        int[] dist = new int[16];
        Arrays.fill(dist, -1);
        dist[start] = 0;
        Queue<Integer> q = new LinkedList<>();
        q.offer(start);
        while (dist[end] < 0) {
            int cur = q.poll();
            for (int d = 0; d < 4; d++) {
                for (int k = 1; k < 4; k++) {
                    int nr = cur / 4 + dr[d] * k;
                    int nc = cur % 4 + dc[d] * k;
                    if (nr < 0 || nr > 3 || nc < 0 || nc > 3) break;
                    boolean card = map[nr][nc] != 0;
                    if ((k == 1 || card) && dist[nr * 4 + nc] < 0) {
                        dist[nr * 4 + nc] = dist[cur] + 1;
                        q.offer(nr * 4 + nc);
                    }
                    if (card) break;
                }
            }
        }
        return dist[end];
    }
}
