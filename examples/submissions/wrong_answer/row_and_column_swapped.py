# Wrong: works in (x, y) but takes the cursor as (r, c), so its row and column are swapped.
from functools import lru_cache


@lru_cache(maxsize=None)
def one_key(pairs, x, y):
    occupied = {card for pair in pairs for card in pair}
    targets = set()
    for dx, dy in [(1, 0), (0, 1), (-1, 0), (0, -1)]:
        nx, ny = x + dx, y + dy
        if 0 <= nx <= 3 and 0 <= ny <= 3:
            targets.add((nx, ny))
            while (nx, ny) not in occupied and 0 <= nx + dx <= 3 and 0 <= ny + dy <= 3:
                nx, ny = nx + dx, ny + dy
            targets.add((nx, ny))
    return targets


@lru_cache(maxsize=None)
def costs_from(pairs, start):
    cost = {}
    frontier, n = {start}, 0
    while frontier:
        cost.update(dict.fromkeys(frontier, n))
        frontier = {p for x, y in frontier for p in one_key(pairs, x, y) if p not in cost}
        n += 1
    return cost


@lru_cache(maxsize=None)
def best(pairs, cursor):
    options = [
        costs_from(pairs, cursor)[a] + costs_from(pairs, a)[b] + 2 + best(pairs - {pair}, b)
        for pair in pairs
        for a, b in (pair, pair[::-1])
    ]
    return min(options, default=0)


def solution(board, r, c):
    found = {}
    for y, row in enumerate(board):
        for x, value in enumerate(row):
            if value:
                found[value] = found.get(value, ()) + ((x, y),)
    return best(frozenset(found.values()), (r, c))
