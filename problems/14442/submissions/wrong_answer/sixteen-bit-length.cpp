// Mistake: to save memory the length is kept in 16 bits, but a route can have
// half a million cells. Written for gridjudge.
#include <cstdio>
#include <queue>

struct State { unsigned short row, col, broken, length; };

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
            unsigned short r = at.row + DR[d], c = at.col + DC[d], length = at.length + 1;
            if (r >= n || c >= m) continue;
            unsigned short broken = at.broken + (grid[r][c] == '1');
            if (broken > k || visited[r][c][broken]) continue;
            visited[r][c][broken] = true;
            pending.push({r, c, broken, length});
        }
    }
    return -1;
}

int main() {
    scanf("%d %d %d", &n, &m, &k);
    for (int r = 0; r < n; r++) scanf("%s", grid[r]);
    printf("%d\n", shortest());
}
