// Mistake: a depth-first search finds long routes first, and walks everything
// again each time it finds a shorter one. Written for gridjudge.
#include <cstdio>

int n, m, k, best = -1;
char grid[1000][1001];
int shortest[1000][1000][11];  // 0 until reached

void walk(int r, int c, int broken, int length) {
    if (r < 0 || r >= n || c < 0 || c >= m) return;
    broken += grid[r][c] == '1';
    if (broken > k || (shortest[r][c][broken] && shortest[r][c][broken] <= length)) return;
    shortest[r][c][broken] = length;
    if (r == n - 1 && c == m - 1 && (best < 0 || length < best)) best = length;
    walk(r - 1, c, broken, length + 1);
    walk(r + 1, c, broken, length + 1);
    walk(r, c - 1, broken, length + 1);
    walk(r, c + 1, broken, length + 1);
}

int main() {
    scanf("%d %d %d", &n, &m, &k);
    for (int r = 0; r < n; r++) scanf("%s", grid[r]);
    walk(0, 0, 0, 1);
    printf("%d\n", best);
}
