# A search that lists the legal positions first, then moves a whole set of them
# at a time. Written for gridjudge.
Log = tuple[int, int, bool]  # row and column of the middle; whether upright

n = int(input())
cells = {(r, c): mark for r in range(n) for c, mark in enumerate(input())}
ground = {cell for cell, mark in cells.items() if mark != "1"}
legal = {(r, c, True) for r, c in ground if {(r - 1, c), (r + 1, c)} <= ground}
legal |= {(r, c, False) for r, c in ground if {(r, c - 1), (r, c + 1)} <= ground}
roomy = {(r, c) for r, c in ground if all((r + d, c, False) in legal for d in (-1, 0, 1))}


def locate(wanted: str) -> Log:
    first, middle, _ = [cell for cell, mark in cells.items() if mark == wanted]
    return middle[0], middle[1], first[1] == middle[1]


level, goal = {locate("B")}, locate("E")
moves = 0
while level and goal not in level:
    legal -= level
    slid = {(r + dr, c + dc, up) for r, c, up in level for dr, dc in ((-1, 0), (1, 0), (0, -1), (0, 1))}
    turned = {(r, c, not up) for r, c, up in level if (r, c) in roomy}
    level = (slid | turned) & legal
    moves += 1
print(moves if level else 0)
