# The fastest of the CPython solutions: best-budget.py with two more ideas, a try
# at going only right and down, and squeezing out repeated rows and columns.
# The editorial explains each step. Written for gridjudge.
import sys
from collections import defaultdict
from itertools import groupby

FENCE = 99  # more than any budget, so no step ever improves on it


def fewest_breaks_going_straight(rows: list[bytes]) -> int:
    """The fewest breaks on a route that only goes right and down."""
    unreachable = len(rows) + len(rows[0])
    above = [0] + [unreachable] * (len(rows[0]) - 1)
    for row in rows:
        left = unreachable
        above = [left := (up if up < left else left) + wall for up, wall in zip(above, row)]
    return above[-1]


def squeeze(lines: list[bytes]) -> tuple[list[bytes], list[int]]:
    """Merges the inside of each run of equal lines, and says how many lines each
    kept one stands for. That number is odd, so the chessboard colours hold."""
    kept: list[bytes] = []
    spans: list[int] = []
    for line, run in groupby(lines):
        count = len(list(run))
        parts = [1] * count if count < 5 else [1, count - 2, 1] if count % 2 else [1, count - 3, 1, 1]
        kept += [line] * len(parts)
        spans += parts
    return kept, spans


def transpose(lines: list[bytes]) -> list[bytes]:
    text, width = b"".join(lines), len(lines[0])
    return [text[i::width] for i in range(width)]


def search(rows: list[bytes], k: int) -> int:
    rows, heights = squeeze(rows)
    columns, widths = squeeze(transpose(rows))
    width = len(widths) + 1  # one column of fence serves both sides
    span, cost = [1] * width, [FENCE] * width  # the steps and breaks that a cell takes
    for row, height in zip(transpose(columns), heights):
        spans = [height * across for across in widths]
        span += spans + [1]
        cost += [wall * steps for wall, steps in zip(row, spans)] + [FENCE]
    start, goal = width, len(cost) - 2
    cost += [FENCE] * width

    best = cost[:]  # as in best-budget.py
    best[start] = k + 1
    frontier = [start]
    crossing: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)  # by length on leaving
    length = 1
    while (frontier or crossing) and not best[goal]:
        reached: list[int] = []
        for cell in frontier:
            budget = best[cell] - cost[cell]
            if span[cell] > 1:
                crossing[length + span[cell] - 1].append((cell, budget))
                continue
            if best[to := cell + 1] < budget:
                best[to] = budget
                reached.append(to)
            if best[to := cell + width] < budget:
                best[to] = budget
                reached.append(to)
            if best[to := cell - 1] < budget:
                best[to] = budget
                reached.append(to)
            if best[to := cell - width] < budget:
                best[to] = budget
                reached.append(to)
        for cell, budget in crossing.pop(length, ()):
            for to in (cell + 1, cell + width, cell - 1, cell - width):
                if best[to] < budget:
                    best[to] = budget
                    reached.append(to)
        frontier = reached
        length = length + 1 if frontier or not crossing else min(crossing)
    return length if best[goal] else -1


words = sys.stdin.buffer.read().split()
n, m, k = map(int, words[:3])
grid = [row.translate(bytes.maketrans(b"01", bytes([0, 1]))) for row in words[3:]]
print(n + m - 1 if fewest_breaks_going_straight(grid) <= k else search(grid, k))
