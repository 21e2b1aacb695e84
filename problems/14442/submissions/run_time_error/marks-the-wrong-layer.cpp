// Mistake: on breaking a wall it tests the present layer but marks the next one.
// Walls then enter the queue again and again, until memory runs out.
// Written for gridjudge.
#include <cstdio>
#include <queue>

struct State { int row, col, broken, length; };

const int DR[] = {1, 0, -1, 0}, DC[] = {0, 1, 0, -1};
int n, m, k;
char grid[1000][1001];
bool visited[1000][1000][11];

int shortest() {
    std::queue<State> pending;
    pending.push({0, 0, 0, 1});
    visited[0][0][0] = true;
    for (; !pending.empty(); pending.pop()) {
        State at = pending.front();
        if (at.row == n - 1 && at.col == m - 1) return at.length;
        for (int d = 0; d < 4; d++) {
            int r = at.row + DR[d], c = at.col + DC[d];
            if (r < 0 || r >= n || c < 0 || c >= m) continue;
            int broken = at.broken + (grid[r][c] == '1');
            if (broken > k || visited[r][c][at.broken]) continue;
            visited[r][c][broken] = true;
            pending.push({r, c, broken, at.length + 1});
        }
    }
    return -1;
}

int main() {
    scanf("%d %d %d", &n, &m, &k);
    for (int r = 0; r < n; r++) scanf("%s", grid[r]);
    printf("%d\n", shortest());
}
