# Fast enough for CPython: one number per cell, a flat grid with a fence, and a
# frontier of bare integers. The editorial explains each step.
# Written for gridjudge.
import sys

FENCE = 99  # more than any budget, so no step ever improves on it


def shortest(n: int, m: int, k: int, rows: list[bytes]) -> int:
    width = m + 1  # one column of fence serves both sides
    digits = bytes.maketrans(b"01", bytes([0, 1]))
    cost = [FENCE] * width
    for row in rows:
        cost += row.translate(digits)
        cost.append(FENCE)
    cost += [FENCE] * width

    # A budget is the breaks left plus one. best[cell] is the largest budget that
    # has stepped into the cell, before paying for it. Starting it at the cost
    # lets one comparison test for the edge, for a wall and for an earlier visit.
    best = cost[:]
    start, goal = width, n * width + m - 1
    best[start] = k + 1
    frontier = [start]
    length = 1
    while frontier and not best[goal]:
        reached: list[int] = []
        for cell in frontier:
            # On a chessboard the whole frontier has one colour and its
            # neighbours the other, so this round cannot have changed best[cell].
            budget = best[cell] - cost[cell]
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
        frontier = reached
        length += 1
    return length if best[goal] else -1


words = sys.stdin.buffer.read().split()
print(shortest(int(words[0]), int(words[1]), int(words[2]), words[3:]))
