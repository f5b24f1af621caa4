# Right: tries every next pair both ways round, memoised on the cards left and the cursor.
from functools import lru_cache


@lru_cache(maxsize=None)
def moves(cards, cell):
    reached = set()
    for dr, dc in ((-1, 0), (1, 0), (0, -1), (0, 1)):
        r, c = cell
        line = []
        while 0 <= r + dr < 4 and 0 <= c + dc < 4:
            r, c = r + dr, c + dc
            line.append((r, c))
            if (r, c) in cards:
                break
        reached.update(line[:1], line[-1:])  # arrow, Ctrl+arrow
    return reached


@lru_cache(maxsize=None)
def distances(cards, start):
    dist = {start: 0}
    queue = [start]
    for cell in queue:
        for to in moves(cards, cell):
            if to not in dist:
                dist[to] = dist[cell] + 1
                queue.append(to)
    return dist


def solution(board, r, c):
    label = {(i, j): board[i][j] for i in range(4) for j in range(4) if board[i][j]}
    twin = {a: b for a in label for b in label if a != b and label[a] == label[b]}

    @lru_cache(maxsize=None)
    def fewest(cards, cursor):
        if not cards:
            return 0
        return 2 + min(
            distances(cards, cursor)[a]
            + distances(cards, a)[twin[a]]
            + fewest(cards - {a, twin[a]}, twin[a])
            for a in cards
        )

    return fewest(frozenset(label), (r, c))
