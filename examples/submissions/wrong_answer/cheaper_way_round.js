// Wrong: keeps only the cheaper way round each pair, whatever cell that leaves the cursor on.
const solution = (board, r, c) => {
  const dy = [-1, 0, 1, 0];
  const dx = [0, 1, 0, -1];
  const inRange = (y, x) => y >= 0 && y < 4 && x >= 0 && x < 4;

  const cards = {};
  board.forEach((row, y) =>
    row.forEach((v, x) => {
      if (v) cards[v] = [...(cards[v] || []), [y, x]];
    })
  );

  const bfs = ([sy, sx], [ey, ex]) => {
    const visited = new Set();
    const queue = [[sy, sx, 0]];
    for (const [y, x, count] of queue) {
      if (y === ey && x === ex) return count;
      if (visited.has(y * 4 + x)) continue;
      visited.add(y * 4 + x);
      for (let d = 0; d < 4; d++) {
        let ny = y + dy[d];
        let nx = x + dx[d];
        if (!inRange(ny, nx)) continue;
        queue.push([ny, nx, count + 1]);
        while (!board[ny][nx] && inRange(ny + dy[d], nx + dx[d])) {
          ny += dy[d];
          nx += dx[d];
        }
        queue.push([ny, nx, count + 1]);
      }
    }
  };

  const cache = {};
  const dfs = (left, cursor) => {
    if (left.length === 0) return 0;
    const key = `${left}/${cursor}`;
    if (key in cache) return cache[key];
    let answer = Infinity;
    for (const v of left) {
      const [a, b] = cards[v];
      const forward = bfs(cursor, a) + bfs(a, b);
      const backward = bfs(cursor, b) + bfs(b, a);
      board[a[0]][a[1]] = board[b[0]][b[1]] = 0;
      const rest = dfs(left.filter((w) => w !== v), forward <= backward ? b : a);
      board[a[0]][a[1]] = board[b[0]][b[1]] = Number(v);
      answer = Math.min(answer, Math.min(forward, backward) + 2 + rest);
    }
    return (cache[key] = answer);
  };

  return dfs(Object.keys(cards), [r, c]);
};
