# Wrong: assumes that k pairs carry the labels 1..k, and leaves any higher label on the board.
from functools import lru_cache
from itertools import permutations


def solution(board, r, c):
    flat = sum(board, [])
    k = (16 - flat.count(0)) // 2
    spots = [[i for i in range(16) if flat[i] == n] for n in range(k + 1)]

    @lru_cache(None)
    def jumps(gone, p):
        col = p % 4
        result = []
        for line in (
            range(p - 4, -1, -4),
            range(p + 4, 16, 4),
            range(p - 1, p - col - 1, -1),
            range(p + 1, p - col + 4),
        ):
            stops = [q for q in line if flat[q] and not gone >> flat[q] & 1]
            result += [*line[:1], *(stops[:1] or line[-1:])]
        return result

    @lru_cache(None)
    def table(gone, start):
        dist = {start: 0}
        todo = [start]
        for p in todo:
            for q in jumps(gone, p):
                if q not in dist:
                    dist[q] = dist[p] + 1
                    todo.append(q)
        return dist

    @lru_cache(None)
    def go(gone, p):
        totals = []
        for n in range(1, k + 1):
            if gone >> n & 1:
                continue
            for a, b in permutations(spots[n], 2):
                totals.append(table(gone, p)[a] + table(gone, a)[b] + 2 + go(gone | 1 << n, b))
        return min(totals) if totals else 0

    return go(0, r * 4 + c)
