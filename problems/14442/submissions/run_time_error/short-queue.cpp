// Mistake: the queue has a place for each cell, but a cell can enter it once for
// each number of breaks. Written for gridjudge.
#include <array>
#include <cstdio>

struct State { int row, col, broken, length; };

const int DR[] = {1, 0, -1, 0}, DC[] = {0, 1, 0, -1};
int n, m, k;
char grid[1000][1001];
bool visited[1000][1000][11];
std::array<State, 1000 * 1000> pending;

int shortest() {
    int head = 0, tail = 0;
    pending.at(tail++) = {0, 0, 0, 1};
    visited[0][0][0] = true;
    while (head < tail) {
        State at = pending.at(head++);
        if (at.row == n - 1 && at.col == m - 1) return at.length;
        for (int d = 0; d < 4; d++) {
            int r = at.row + DR[d], c = at.col + DC[d];
            if (r < 0 || r >= n || c < 0 || c >= m) continue;
            int broken = at.broken + (grid[r][c] == '1');
            if (broken > k || visited[r][c][broken]) continue;
            visited[r][c][broken] = true;
            pending.at(tail++) = {r, c, broken, at.length + 1};
        }
    }
    return -1;
}

int main() {
    scanf("%d %d %d", &n, &m, &k);
    for (int r = 0; r < n; r++) scanf("%s", grid[r]);
    printf("%d\n", shortest());
}
