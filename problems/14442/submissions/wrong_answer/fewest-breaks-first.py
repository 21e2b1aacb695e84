# Mistake: it answers from the first layer that reached the goal, which has the
# fewest breaks and not the shortest route. Written for gridjudge.
from collections import deque


def shortest(n: int, m: int, k: int, grid: list[str]) -> int:
    visited = [[[False] * m for _ in range(n)] for _ in range(k + 1)]
    visited[0][0][0] = True
    queue = deque([(0, 0, 0, 1)])
    arrivals: dict[int, int] = {}
    while queue:
        r, c, broken, length = queue.popleft()
        if (r, c) == (n - 1, m - 1):
            arrivals[broken] = length
        for nr, nc in ((r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)):
            if 0 <= nr < n and 0 <= nc < m:
                now_broken = broken + int(grid[nr][nc])
                if now_broken <= k and not visited[now_broken][nr][nc]:
                    visited[now_broken][nr][nc] = True
                    queue.append((nr, nc, now_broken, length + 1))
    return arrivals[min(arrivals)] if arrivals else -1


n, m, k = map(int, input().split())
print(shortest(n, m, k, [input() for _ in range(n)]))
