// Right: tries every next pair both ways round, memoised on the cards left and the cursor.

// Cells are numbered 0...15; `cards` has a bit for each cell that holds a card.
func has(_ cards: Int, _ cell: Int) -> Bool {
    return (cards >> cell) & 1 == 1
}

func press(_ cards: Int, _ cell: Int, _ dr: Int, _ dc: Int, ctrl: Bool) -> Int {
    let r = cell / 4 + dr
    let c = cell % 4 + dc
    if r < 0 || r > 3 || c < 0 || c > 3 { return cell }
    let next = r * 4 + c
    if ctrl && !has(cards, next) { return press(cards, next, dr, dc, ctrl: true) }
    return next
}

func keys(_ cards: Int, from start: Int, to goal: Int) -> Int {
    let directions: [(Int, Int)] = [(-1, 0), (1, 0), (0, -1), (0, 1)]
    var dist = [Int](repeating: -1, count: 16)
    var queue = [start]
    dist[start] = 0
    while dist[goal] < 0 {
        let cell = queue.removeFirst()
        for (dr, dc) in directions {
            for ctrl in [false, true] {
                let next = press(cards, cell, dr, dc, ctrl: ctrl)
                if dist[next] < 0 {
                    dist[next] = dist[cell] + 1
                    queue.append(next)
                }
            }
        }
    }
    return dist[goal]
}

func solution(_ board: [[Int]], _ r: Int, _ c: Int) -> Int {
    let label: [Int] = board.flatMap { $0 }
    var memo: [Int: Int] = [:]

    func fewest(_ cards: Int, _ cursor: Int) -> Int {
        if cards == 0 { return 0 }
        let state = cards * 16 + cursor
        if let known = memo[state] { return known }
        var best = Int.max
        for a in 0..<16 where has(cards, a) {
            for b in 0..<16 where b != a && label[b] == label[a] {
                let both: Int = (1 << a) | (1 << b)
                let moves = keys(cards, from: cursor, to: a) + keys(cards, from: a, to: b)
                best = min(best, moves + 2 + fewest(cards ^ both, b))
            }
        }
        memo[state] = best
        return best
    }

    var all = 0
    for cell in 0..<16 where label[cell] != 0 {
        all |= 1 << cell
    }
    return fewest(all, r * 4 + c)
}
