// Right: tries every next pair both ways round, memoised on the board and the cursor.
use std::collections::{HashMap, VecDeque};

type Cells = [i32; 16];

fn press(cells: &Cells, mut at: usize, (dr, dc): (i32, i32), ctrl: bool) -> usize {
    loop {
        let (r, c) = (at as i32 / 4 + dr, at as i32 % 4 + dc);
        if !(0..4).contains(&r) || !(0..4).contains(&c) {
            return at;
        }
        at = (r * 4 + c) as usize;
        if !ctrl || cells[at] != 0 {
            return at;
        }
    }
}

fn keys(cells: &Cells, from: usize, to: usize) -> i32 {
    let mut dist = [-1; 16];
    dist[from] = 0;
    let mut queue = VecDeque::from([from]);
    while let Some(at) = queue.pop_front() {
        for direction in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
            for ctrl in [false, true] {
                let next = press(cells, at, direction, ctrl);
                if dist[next] < 0 {
                    dist[next] = dist[at] + 1;
                    queue.push_back(next);
                }
            }
        }
    }
    dist[to]
}

fn fewest(cells: Cells, cursor: usize, memo: &mut HashMap<(Cells, usize), i32>) -> i32 {
    if let Some(&known) = memo.get(&(cells, cursor)) {
        return known;
    }
    let best = (0..16)
        .filter(|&a| cells[a] != 0)
        .map(|a| {
            let b = (0..16).find(|&b| b != a && cells[b] == cells[a]).unwrap();
            let rest = cells.map(|label| if label == cells[a] { 0 } else { label });
            keys(&cells, cursor, a) + keys(&cells, a, b) + 2 + fewest(rest, b, memo)
        })
        .min()
        .unwrap_or(0);
    memo.insert((cells, cursor), best);
    best
}

fn solution(board: Vec<Vec<i32>>, r: i32, c: i32) -> i32 {
    let cells = std::array::from_fn(|i| board[i / 4][i % 4]);
    fewest(cells, (r * 4 + c) as usize, &mut HashMap::new())
}
