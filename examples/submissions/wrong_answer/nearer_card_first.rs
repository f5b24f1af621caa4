// Wrong: tries every order of pairs, but always takes the nearer card of a pair first
// (on a tie, the earlier one in reading order).
use std::collections::VecDeque;

type Pos = (i32, i32);

fn inside((r, c): Pos) -> bool {
    (0..4).contains(&r) && (0..4).contains(&c)
}

fn bfs(pairs: &[[Pos; 2]], from: Pos, to: Pos) -> i32 {
    let mut seen = [[false; 4]; 4];
    let mut queue = VecDeque::from([(from, 0)]);
    while let Some(((r, c), n)) = queue.pop_front() {
        if (r, c) == to {
            return n;
        }
        if std::mem::replace(&mut seen[r as usize][c as usize], true) {
            continue;
        }
        for (dr, dc) in [(0, 1), (1, 0), (0, -1), (-1, 0)] {
            let mut p = (r + dr, c + dc);
            if !inside(p) {
                continue;
            }
            queue.push_back((p, n + 1));
            while !pairs.iter().any(|pair| pair.contains(&p)) && inside((p.0 + dr, p.1 + dc)) {
                p = (p.0 + dr, p.1 + dc);
            }
            queue.push_back((p, n + 1));
        }
    }
    unreachable!()
}

fn search(pairs: &[[Pos; 2]], cursor: Pos) -> i32 {
    let totals = pairs.iter().enumerate().map(|(i, &[a, b])| {
        let (to_a, to_b) = (bfs(pairs, cursor, a), bfs(pairs, cursor, b));
        let (near, far) = if to_a <= to_b { (a, b) } else { (b, a) };
        let mut rest = pairs.to_vec();
        rest.remove(i);
        to_a.min(to_b) + bfs(pairs, near, far) + 2 + search(&rest, far)
    });
    totals.min().unwrap_or(0)
}

fn solution(board: Vec<Vec<i32>>, r: i32, c: i32) -> i32 {
    let mut pairs = Vec::new();
    for label in 1..=6 {
        let cells: Vec<Pos> = (0..16)
            .map(|i| (i / 4, i % 4))
            .filter(|&(y, x)| board[y as usize][x as usize] == label)
            .collect();
        if let [a, b] = cells[..] {
            pairs.push([a, b]);
        }
    }
    search(&pairs, (r, c))
}
