// Breadth-first search over (middle cell, orientation), with one table of moves.
// Written for gridjudge.
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

struct Log { int row, col, upright; };

const Log MOVES[] = {{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, 1}};
int n;
vector<string> grid;
int moves[50][50][2];  // One more than the fewest moves; 0 until reached.

// The second of the three marks in reading order is the middle.
Log locate(char mark) {
    vector<pair<int, int>> cells;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++)
            if (grid[r][c] == mark) cells.push_back({r, c});
    return {cells[1].first, cells[1].second, cells[0].second == cells[1].second};
}

// Whether the box reaching `down` rows and `across` columns each way is free.
bool isClear(int row, int col, int down, int across) {
    for (int r = row - down; r <= row + down; r++)
        for (int c = col - across; c <= col + across; c++)
            if (r < 0 || r >= n || c < 0 || c >= n || grid[r][c] == '1') return false;
    return true;
}

int main() {
    cin >> n;
    grid.resize(n);
    for (string& line : grid) cin >> line;
    Log start = locate('B'), goal = locate('E');

    queue<Log> pending;
    pending.push(start);
    moves[start.row][start.col][start.upright] = 1;
    for (; !pending.empty(); pending.pop()) {
        Log at = pending.front();
        for (Log move : MOVES) {
            Log to = {at.row + move.row, at.col + move.col, at.upright ^ move.upright};
            bool allowed = move.upright ? isClear(to.row, to.col, 1, 1)
                                        : isClear(to.row, to.col, to.upright, !to.upright);
            if (!allowed || moves[to.row][to.col][to.upright]) continue;
            moves[to.row][to.col][to.upright] = moves[at.row][at.col][at.upright] + 1;
            pending.push(to);
        }
    }
    int found = moves[goal.row][goal.col][goal.upright];
    cout << (found ? found - 1 : 0) << '\n';
}
