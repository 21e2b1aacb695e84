// Mistake: it removes every set of up to K walls in turn, and searches the grid
// once for each. Written for gridjudge.
#include <algorithm>
#include <cstdio>
#include <vector>

const int NONE = 1 << 30;
int n, m, k;
char grid[1000 * 1000 + 1];

int withoutBreaking() {
    std::vector<int> length(n * m, NONE), pending = {0};
    length[0] = 1;
    for (size_t head = 0; head < pending.size(); head++) {
        int at = pending[head], col = at % m;
        for (int to : {at - m, at + m, col > 0 ? at - 1 : -1, col < m - 1 ? at + 1 : -1}) {
            if (to < 0 || to >= n * m || grid[to] == '1' || length[to] != NONE) continue;
            length[to] = length[at] + 1;
            pending.push_back(to);
        }
    }
    return length.back();
}

int removing(int from, int left) {
    int best = withoutBreaking();
    for (int cell = from; left > 0 && cell < n * m; cell++) {
        if (grid[cell] != '1') continue;
        grid[cell] = '0';
        best = std::min(best, removing(cell + 1, left - 1));
        grid[cell] = '1';
    }
    return best;
}

int main() {
    scanf("%d %d %d", &n, &m, &k);
    for (int r = 0; r < n; r++) scanf("%s", grid + r * m);
    int best = removing(0, k);
    printf("%d\n", best == NONE ? -1 : best);
}
