# Crashes: Ctrl looks at the next cell before checking that it is on the board (IndexError).
from functools import lru_cache


def inside(r, c):
    return 0 <= r < 4 and 0 <= c < 4


def ctrl(board, r, c, dr, dc):
    while board[r + dr][c + dc] == 0 and inside(r + dr, c + dc):
        r, c = r + dr, c + dc
    return (r + dr, c + dc) if inside(r + dr, c + dc) else (r, c)


@lru_cache(maxsize=None)
def distances(board, start):
    dist = {start: 0}
    queue = [start]
    for r, c in queue:
        for dr, dc in ((-1, 0), (1, 0), (0, -1), (0, 1)):
            for to in ((r + dr, c + dc), ctrl(board, r, c, dr, dc)):
                if inside(*to) and to not in dist:
                    dist[to] = dist[r, c] + 1
                    queue.append(to)
    return dist


@lru_cache(maxsize=None)
def fewest(board, cursor):
    cards = {(r, c): board[r][c] for r in range(4) for c in range(4) if board[r][c]}
    totals = []
    for a, label in cards.items():
        b = next(p for p in cards if p != a and cards[p] == label)
        rest = tuple(tuple(0 if v == label else v for v in row) for row in board)
        totals.append(distances(board, cursor)[a] + distances(board, a)[b] + 2 + fewest(rest, b))
    return min(totals, default=0)


def solution(board, r, c):
    return fewest(tuple(map(tuple, board)), (r, c))
