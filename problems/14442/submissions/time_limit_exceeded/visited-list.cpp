// Mistake: the states seen so far are kept in a list, which is searched from the
// start at every step. Written for gridjudge.
#include <cstdio>
#include <vector>

struct State { int row, col, broken, length; };

const int DR[] = {1, 0, -1, 0}, DC[] = {0, 1, 0, -1};
char grid[1000][1001];
std::vector<State> states;

bool visited(int row, int col, int broken) {
    for (State s : states)
        if (s.row == row && s.col == col && s.broken == broken) return true;
    return false;
}

int main() {
    int n, m, k;
    scanf("%d %d %d", &n, &m, &k);
    for (int r = 0; r < n; r++) scanf("%s", grid[r]);

    states.push_back({0, 0, 0, 1});
    for (size_t head = 0; head < states.size(); head++) {
        State at = states[head];
        if (at.row == n - 1 && at.col == m - 1) {
            printf("%d\n", at.length);
            return 0;
        }
        for (int d = 0; d < 4; d++) {
            int r = at.row + DR[d], c = at.col + DC[d];
            if (r < 0 || r >= n || c < 0 || c >= m) continue;
            int broken = at.broken + (grid[r][c] == '1');
            if (broken <= k && !visited(r, c, broken)) states.push_back({r, c, broken, at.length + 1});
        }
    }
    puts("-1");
}
