fun solution(heights: IntArray, gap: Long): Int {
    val sizes = HashMap<Int, Int>()
    var stretch = STUDENT
    for (place in heights.indices) {
        if (place > 0 && !(Math.abs(heights[place].toLong() - heights[place - 1]) <= gap)) stretch++
        sizes[stretch] = (sizes[stretch] ?: 0) + 1
    }
    return sizes.values.maxOf { it }
}
// As a program

fun main() {
    val gap = readln().split(" ")[1].toLong()
    println(solution(readln().split(" ").map { it.toInt() }.toIntArray(), gap))
}
