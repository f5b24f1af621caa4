# Right: reads the case from standard input and runs one breadth-first search over
# (cards left, cursor, face-up card), a key at a time.
from collections import deque
from functools import lru_cache


@lru_cache(maxsize=None)
def moves(cards, cell):
    reached = set()
    for dr, dc in ((-1, 0), (1, 0), (0, -1), (0, 1)):
        r, c = divmod(cell, 4)
        line = []
        while 0 <= r + dr < 4 and 0 <= c + dc < 4:
            r, c = r + dr, c + dc
            line.append(r * 4 + c)
            if line[-1] in cards:
                break
        reached.update(line[:1], line[-1:])  # arrow, Ctrl+arrow
    return reached


def main():
    label = [int(word) for _ in range(4) for word in input().split()]
    r, c = map(int, input().split())
    start = (frozenset(i for i in range(16) if label[i]), r * 4 + c, None)
    keys = {start: 0}
    queue = deque([start])
    while True:
        cards, cursor, face_up = state = queue.popleft()
        if not cards:
            print(keys[state])
            return
        following = [(cards, to, face_up) for to in moves(cards, cursor)]
        if cursor in cards and cursor != face_up:
            if face_up is None:
                following.append((cards, cursor, cursor))
            elif label[face_up] == label[cursor]:
                following.append((cards - {face_up, cursor}, cursor, None))
        for after in following:
            if after not in keys:
                keys[after] = keys[state] + 1
                queue.append(after)


main()
