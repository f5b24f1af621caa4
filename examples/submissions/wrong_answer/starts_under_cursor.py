# Wrong: if the cursor starts on a card, it always turns that card first.
from functools import lru_cache


def slide(cells, at, dr, dc, limit):
    r, c = divmod(at, 4)
    for _ in range(limit):
        if not (0 <= r + dr < 4 and 0 <= c + dc < 4):
            break
        r += dr
        c += dc
        if cells[r * 4 + c]:
            break
    return r * 4 + c


@lru_cache(maxsize=None)
def neighbours(cells, at):
    directions = [(1, 0), (-1, 0), (0, 1), (0, -1)]
    return {slide(cells, at, dr, dc, limit) for dr, dc in directions for limit in (1, 3)}


def steps(cells, start, goal):
    reached, count = {start}, 0
    while goal not in reached:
        reached = reached.union(*(neighbours(cells, at) for at in reached))
        count += 1
    return count


@lru_cache(maxsize=None)
def clear(cells, at):
    if not any(cells):
        return 0
    firsts = [at] if cells[at] else [i for i in range(16) if cells[i]]
    costs = []
    for first in firsts:
        second = next(i for i in range(16) if i != first and cells[i] == cells[first])
        after = tuple(0 if v == cells[first] else v for v in cells)
        walk = steps(cells, at, first) + steps(cells, first, second)
        costs.append(walk + 2 + clear(after, second))
    return min(costs)


def solution(board, r, c):
    return clear(tuple(v for row in board for v in row), r * 4 + c)
