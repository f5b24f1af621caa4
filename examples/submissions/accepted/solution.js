// Right: tries every next pair both ways round, memoised on the board and the cursor.
const DIRECTIONS = [[-1, 0], [1, 0], [0, -1], [0, 1]];

function press(cells, at, [dr, dc], ctrl) {
  for (;;) {
    const r = (at >> 2) + dr;
    const c = (at & 3) + dc;
    if (r < 0 || r > 3 || c < 0 || c > 3) return at;
    at = r * 4 + c;
    if (!ctrl || cells[at]) return at;
  }
}

function keys(cells, from, to) {
  const dist = new Map([[from, 0]]);
  for (const [at, n] of dist) {
    if (at === to) return n;
    for (const direction of DIRECTIONS) {
      for (const ctrl of [false, true]) {
        const next = press(cells, at, direction, ctrl);
        if (!dist.has(next)) dist.set(next, n + 1);
      }
    }
  }
}

function solution(board, r, c) {
  const memo = new Map();

  function fewest(cells, cursor) {
    const state = `${cells.join("")}@${cursor}`;
    if (!memo.has(state)) {
      const totals = cells.flatMap((label, a) => {
        if (!label) return [];
        const b = cells.findIndex((x, i) => x === label && i !== a);
        const rest = cells.map((x) => (x === label ? 0 : x));
        return keys(cells, cursor, a) + keys(cells, a, b) + 2 + fewest(rest, b);
      });
      memo.set(state, totals.length ? Math.min(...totals) : 0);
    }
    return memo.get(state);
  }

  return fewest(board.flat(), r * 4 + c);
}
