# Wrong: keeps only the cheaper way round each pair, whatever cell that leaves the cursor on.
# Reads the case from standard input.
import sys
from collections import deque
from functools import lru_cache
from itertools import permutations

data = list(map(int, sys.stdin.read().split()))
where = {}
for i, num in enumerate(data[:16]):
    if num:
        where.setdefault(num, []).append(divmod(i, 4))


@lru_cache(maxsize=None)
def moves(left, x, y):
    cards = {p for num in left for p in where[num]}
    result = []
    for dx, dy in (0, 1), (0, -1), (1, 0), (-1, 0):
        ray = [(x + dx * k, y + dy * k) for k in (1, 2, 3)]
        ray = [(i, j) for i, j in ray if 0 <= i < 4 and 0 <= j < 4]
        if ray:
            result += [ray[0], next((p for p in ray if p in cards), ray[-1])]
    return result


@lru_cache(maxsize=None)
def bfs(left, start):
    dist = {start: 0}
    q = deque([start])
    while q:
        x, y = q.popleft()
        for p in moves(left, x, y):
            if p not in dist:
                dist[p] = dist[x, y] + 1
                q.append(p)
    return dist


def play(order):
    cur, total = (data[16], data[17]), 0
    for i, num in enumerate(order):
        left = frozenset(order[i:])
        a, b = where[num]
        ab = bfs(left, cur)[a] + bfs(left, a)[b]
        ba = bfs(left, cur)[b] + bfs(left, b)[a]
        total += min(ab, ba) + 2
        cur = b if ab < ba else a
    return total


print(min(map(play, permutations(where))))
