/* Right: reads the case from standard input and tries every next pair both ways round,
   memoised on the labels removed and the cursor. */
#include <stdio.h>

static const int DR[] = {-1, 1, 0, 0}, DC[] = {0, 0, -1, 1};
static int label[16], memo[128][16];

static int has_card(int removed, int cell) {
    return label[cell] && !(removed >> label[cell] & 1);
}

static int press(int removed, int cell, int d, int ctrl) {
    for (;;) {
        int r = cell / 4 + DR[d], c = cell % 4 + DC[d];
        if (r < 0 || r > 3 || c < 0 || c > 3) return cell;
        cell = r * 4 + c;
        if (!ctrl || has_card(removed, cell)) return cell;
    }
}

static int keys(int removed, int from, int to) {
    int dist[16], queue[16], tail = 0;
    for (int i = 0; i < 16; i++) dist[i] = -1;
    dist[from] = 0;
    queue[tail++] = from;
    for (int head = 0; head < tail; head++)
        for (int key = 0; key < 8; key++) {
            int next = press(removed, queue[head], key % 4, key / 4);
            if (dist[next] >= 0) continue;
            dist[next] = dist[queue[head]] + 1;
            queue[tail++] = next;
        }
    return dist[to];
}

static int fewest(int removed, int cursor) {
    int *best = &memo[removed][cursor];
    if (*best) return *best;
    for (int a = 0; a < 16; a++)
        for (int b = 0; b < 16; b++) {
            if (a == b || label[a] != label[b] || !has_card(removed, a)) continue;
            int total = keys(removed, cursor, a) + keys(removed, a, b) + 2 +
                        fewest(removed | 1 << label[a], b);
            if (!*best || total < *best) *best = total;
        }
    return *best;
}

int main(void) {
    int r, c;
    for (int i = 0; i < 16; i++)
        if (scanf("%d", &label[i]) != 1) return 1;
    if (scanf("%d %d", &r, &c) != 2) return 1;
    printf("%d\n", fewest(0, r * 4 + c));
    return 0;
}
