// Right: tries every next pair both ways round, memoised on the cards left and the cursor.
class Solution {
    private val directions = listOf(-1 to 0, 1 to 0, 0 to -1, 0 to 1)

    // Cells are numbered 0..15; `cards` has a bit for each cell that holds a card.
    private fun has(cards: Int, cell: Int) = (cards shr cell) and 1 == 1

    private fun press(cards: Int, cell: Int, dr: Int, dc: Int, ctrl: Boolean): Int {
        val r = cell / 4 + dr
        val c = cell % 4 + dc
        if (r !in 0..3 || c !in 0..3) return cell
        val next = r * 4 + c
        return if (ctrl && !has(cards, next)) press(cards, next, dr, dc, true) else next
    }

    private fun keys(cards: Int, from: Int, to: Int): Int {
        var reached = 1 shl from
        var count = 0
        while (!has(reached, to)) {
            val before = reached
            for (cell in 0..15) {
                if (!has(before, cell)) continue
                for ((dr, dc) in directions) {
                    reached = reached or (1 shl press(cards, cell, dr, dc, false))
                    reached = reached or (1 shl press(cards, cell, dr, dc, true))
                }
            }
            count++
        }
        return count
    }

    fun solution(board: Array<IntArray>, r: Int, c: Int): Int {
        val label = IntArray(16) { board[it / 4][it % 4] }
        val memo = HashMap<Int, Int>()

        fun fewest(cards: Int, cursor: Int): Int {
            if (cards == 0) return 0
            return memo.getOrPut(cards * 16 + cursor) {
                (0..15).filter { has(cards, it) }.minOf { a ->
                    val b = (0..15).first { it != a && label[it] == label[a] }
                    val rest = fewest(cards - (1 shl a) - (1 shl b), b)
                    keys(cards, cursor, a) + keys(cards, a, b) + 2 + rest
                }
            }
        }

        return fewest((0..15).filter { label[it] != 0 }.sumOf { 1 shl it }, r * 4 + c)
    }
}
