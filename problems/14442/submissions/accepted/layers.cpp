// The textbook search: breadth-first over (row, column, walls broken), with a
// layer of distances for each number of breaks. Written for gridjudge.
#include <bits/stdc++.h>
using namespace std;

const int DR[] = {1, 0, -1, 0}, DC[] = {0, 1, 0, -1};
int length[1000][1000][11];  // 0 until reached

int main() {
    ios::sync_with_stdio(false);
    int n, m, k;
    cin >> n >> m >> k;
    vector<string> grid(n);
    for (string& line : grid) cin >> line;

    queue<tuple<int, int, int>> pending;
    pending.push({0, 0, 0});
    length[0][0][0] = 1;
    for (; !pending.empty(); pending.pop()) {
        auto [r, c, broken] = pending.front();
        if (r == n - 1 && c == m - 1) {
            cout << length[r][c][broken] << '\n';
            return 0;
        }
        for (int d = 0; d < 4; d++) {
            int nr = r + DR[d], nc = c + DC[d];
            if (nr < 0 || nr >= n || nc < 0 || nc >= m) continue;
            int nb = broken + (grid[nr][nc] == '1');
            if (nb > k || length[nr][nc][nb]) continue;
            length[nr][nc][nb] = length[r][c][broken] + 1;
            pending.push({nr, nc, nb});
        }
    }
    cout << -1 << '\n';
}
