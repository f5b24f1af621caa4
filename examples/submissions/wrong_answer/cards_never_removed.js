// Wrong: measures every route once, on the starting board, so matched cards still stop Ctrl.
function solution(board, r, c) {
  var dirs = [[0, 1], [0, -1], [1, 0], [-1, 0]];

  function onBoard(y, x) {
    return y >= 0 && y < 4 && x >= 0 && x < 4;
  }

  function distancesFrom(start) {
    var dist = new Array(16).fill(-1);
    var queue = [start];
    dist[start] = 0;
    while (queue.length > 0) {
      var cur = queue.shift();
      for (var [dy, dx] of dirs) {
        var y = Math.floor(cur / 4) + dy;
        var x = (cur % 4) + dx;
        if (!onBoard(y, x)) continue;
        var arrow = y * 4 + x;
        while (board[y][x] === 0 && onBoard(y + dy, x + dx)) {
          y += dy;
          x += dx;
        }
        for (var next of [arrow, y * 4 + x]) {
          if (dist[next] !== -1) continue;
          dist[next] = dist[cur] + 1;
          queue.push(next);
        }
      }
    }
    return dist;
  }

  var cells = board.flat();
  var table = cells.map((_, i) => distancesFrom(i));
  var memo = {};

  function go(done, cur) {
    var key = done * 16 + cur;
    if (memo[key] !== undefined) return memo[key];
    var best = Infinity;
    for (var n = 1; n <= 6; n++) {
      if (!cells.includes(n) || done & (1 << n)) continue;
      var a = cells.indexOf(n);
      var b = cells.lastIndexOf(n);
      best = Math.min(
        best,
        table[cur][a] + table[a][b] + 2 + go(done | (1 << n), b),
        table[cur][b] + table[b][a] + 2 + go(done | (1 << n), a)
      );
    }
    return (memo[key] = best === Infinity ? 0 : best);
  }

  return go(0, r * 4 + c);
}
