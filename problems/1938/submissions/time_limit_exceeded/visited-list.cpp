// Mistake: each position that leaves the queue is added to a list, copies and
// all, and the list is searched at every move. Written for gridjudge.
#include <cstdio>
#include <queue>
#include <vector>

struct Log { int row, col, upright; long long moves; };

const Log MOVES[] = {{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, 1}};
int n;
char grid[50][51];
std::vector<Log> visited;

Log locate(char mark) {
    int found = 0, row = 0, col = 0;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++)
            if (grid[r][c] == mark && ++found == 2) row = r, col = c;
    return {row, col, row > 0 && grid[row - 1][col] == mark, 0};
}

bool isClear(int row, int col, int down, int across) {
    for (int r = row - down; r <= row + down; r++)
        for (int c = col - across; c <= col + across; c++)
            if (r < 0 || r >= n || c < 0 || c >= n || grid[r][c] == '1') return false;
    return true;
}

bool wasVisited(Log log) {
    for (Log old : visited)
        if (old.row == log.row && old.col == log.col && old.upright == log.upright) return true;
    return false;
}

long long fewestMoves(Log start, Log goal) {
    std::queue<Log> pending;
    pending.push(start);
    for (; !pending.empty(); pending.pop()) {
        Log at = pending.front();
        visited.push_back(at);
        if (at.row == goal.row && at.col == goal.col && at.upright == goal.upright) return at.moves;
        for (Log move : MOVES) {
            Log to = {at.row + move.row, at.col + move.col, at.upright ^ move.upright, at.moves + 1};
            if (!isClear(to.row, to.col, to.upright, !to.upright)) continue;
            if (move.upright && !isClear(to.row, to.col, 1, 1)) continue;
            if (!wasVisited(to)) pending.push(to);
        }
    }
    return 0;
}

int main() {
    scanf("%d", &n);
    for (int r = 0; r < n; r++) scanf("%s", grid[r]);
    printf("%lld\n", fewestMoves(locate('B'), locate('E')));
}
