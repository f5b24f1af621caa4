from collections import Counter


def solution(heights, gap):
    stretch_of = [STUDENT]
    for before, after in zip(heights, heights[1:]):
        stretch_of.append(stretch_of[-1] + (0 if abs(after - before) <= gap else 1))
    return max(Counter(stretch_of).values())
# As a program


n, gap = map(int, input().split())
print(solution(list(map(int, input().split())), gap))
