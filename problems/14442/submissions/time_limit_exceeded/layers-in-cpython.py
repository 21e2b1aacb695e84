# Mistake: the textbook search is right, but its eleven million states are too
# many for CPython. Written for gridjudge.
from collections import deque

DR = [-1, 1, 0, 0]
DC = [0, 0, -1, 1]


def inside(r: int, c: int, n: int, m: int) -> bool:
    return 0 <= r < n and 0 <= c < m


def walls_at(r: int, c: int, grid: list[str]) -> int:
    return 1 if grid[r][c] == "1" else 0


def shortest(n: int, m: int, k: int, grid: list[str]) -> int:
    visited = [[[0] * m for _ in range(n)] for _ in range(k + 1)]
    visited[0][0][0] = 1
    queue = deque([(0, 0, 0, 1)])
    while queue:
        r, c, broken, length = queue.popleft()
        if r == n - 1 and c == m - 1:
            return length
        for i in range(4):
            nr, nc = r + DR[i], c + DC[i]
            if inside(nr, nc, n, m):
                now_broken = broken + walls_at(nr, nc, grid)
                if now_broken <= k and not visited[now_broken][nr][nc]:
                    visited[now_broken][nr][nc] = 1
                    queue.append((nr, nc, now_broken, length + 1))
    return -1


n, m, k = map(int, input().split())
print(shortest(n, m, k, [input() for _ in range(n)]))
