// Mistake: the guard for looking at the row above is off by one, so a log or
// target that stands upright from the top row is read as lying flat.
// Written for gridjudge.
#include <cstdio>
#include <queue>

struct Log { int row, col, upright; long long moves; };

const Log MOVES[] = {{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, 1}};
int n;
char grid[50][51];
bool visited[50][50][2];

Log locate(char mark) {
    int found = 0, row = 0, col = 0;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++)
            if (grid[r][c] == mark && ++found == 2) row = r, col = c;
    return {row, col, row > 1 && grid[row - 1][col] == mark, 0};
}

bool isClear(int row, int col, int down, int across) {
    for (int r = row - down; r <= row + down; r++)
        for (int c = col - across; c <= col + across; c++)
            if (r < 0 || r >= n || c < 0 || c >= n || grid[r][c] == '1') return false;
    return true;
}

long long fewestMoves(Log start, Log goal) {
    std::queue<Log> pending;
    pending.push(start);
    visited[start.row][start.col][start.upright] = true;
    for (; !pending.empty(); pending.pop()) {
        Log at = pending.front();
        if (at.row == goal.row && at.col == goal.col && at.upright == goal.upright) return at.moves;
        for (Log move : MOVES) {
            Log to = {at.row + move.row, at.col + move.col, at.upright ^ move.upright, at.moves + 1};
            if (!isClear(to.row, to.col, to.upright, !to.upright)) continue;
            if (move.upright && !isClear(to.row, to.col, 1, 1)) continue;
            if (visited[to.row][to.col][to.upright]) continue;
            visited[to.row][to.col][to.upright] = true;
            pending.push(to);
        }
    }
    return 0;
}

int main() {
    scanf("%d", &n);
    for (int r = 0; r < n; r++) scanf("%s", grid[r]);
    printf("%lld\n", fewestMoves(locate('B'), locate('E')));
}
