# The textbook search, with a visited layer for each number of breaks.
# PyPy runs it in time; CPython does not. Written for gridjudge.
DR = [1, 0, -1, 0]
DC = [0, 1, 0, -1]


def shortest(n: int, m: int, k: int, grid: str) -> int:
    visited = bytearray(n * m * (k + 1))  # by cell, then by walls broken
    visited[0] = 1
    level = [0, 0, 0]  # row, column and walls broken; PyPy is quicker without tuples
    length = 1
    while level:
        reached: list[int] = []
        for i in range(0, len(level), 3):
            r, c, broken = level[i], level[i + 1], level[i + 2]
            if r == n - 1 and c == m - 1:
                return length
            for d in range(4):
                nr, nc = r + DR[d], c + DC[d]
                if 0 <= nr < n and 0 <= nc < m:
                    now_broken = broken + (grid[nr * m + nc] == "1")
                    state = (nr * m + nc) * (k + 1) + now_broken
                    if now_broken <= k and not visited[state]:
                        visited[state] = 1
                        reached.append(nr)
                        reached.append(nc)
                        reached.append(now_broken)
        level = reached
        length += 1
    return -1


n, m, k = map(int, input().split())
print(shortest(n, m, k, "".join(input() for _ in range(n))))
