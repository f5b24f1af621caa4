# Wrong: Ctrl slides over a card that the search has already visited.
from collections import defaultdict, deque

DX = [-1, 1, 0, 0]
DY = [0, 0, -1, 1]


def bfs(board, sx, sy):
    visited = [[-1] * 4 for _ in range(4)]
    visited[sx][sy] = 0
    queue = deque([(sx, sy)])
    while queue:
        x, y = queue.popleft()
        for dx, dy in zip(DX, DY):
            for k in range(1, 4):
                nx, ny = x + dx * k, y + dy * k
                if not (0 <= nx < 4 and 0 <= ny < 4):
                    break
                if visited[nx][ny] >= 0:
                    continue
                at_wall = not (0 <= nx + dx < 4 and 0 <= ny + dy < 4)
                if k == 1 or at_wall or board[nx][ny]:
                    visited[nx][ny] = visited[x][y] + 1
                    queue.append((nx, ny))
                if board[nx][ny]:
                    break
    return visited


def solution(board, r, c):
    cards = defaultdict(list)
    for i in range(4):
        for j in range(4):
            if board[i][j]:
                cards[board[i][j]].append((i, j))
    routes, memo = {}, {}

    def route(left, x, y):
        if (left, x, y) not in routes:
            now = [[v if v in left else 0 for v in row] for row in board]
            routes[left, x, y] = bfs(now, x, y)
        return routes[left, x, y]

    def dfs(left, x, y):
        if not left:
            return 0
        if (left, x, y) not in memo:
            results = []
            for num in left:
                for (ax, ay), (bx, by) in (cards[num], cards[num][::-1]):
                    cost = route(left, x, y)[ax][ay] + route(left, ax, ay)[bx][by] + 2
                    results.append(cost + dfs(left - {num}, bx, by))
            memo[left, x, y] = min(results)
        return memo[left, x, y]

    return dfs(frozenset(cards), r, c)
