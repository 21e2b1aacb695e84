// Mistake: backtracking unmarks each position on the way out, so it walks every
// route instead of every position. Written for gridjudge.
#include <cstdio>

int n, goalRow, goalCol, goalUpright, best = 1 << 30;
char grid[50][51];
bool onRoute[50][50][2];

void locate(char mark, int& row, int& col, int& upright) {
    int found = 0;
    for (int r = 0; r < n; r++)
        for (int c = 0; c < n; c++)
            if (grid[r][c] == mark && ++found == 2) row = r, col = c;
    upright = row > 0 && grid[row - 1][col] == mark;
}

bool isClear(int row, int col, int down, int across) {
    for (int r = row - down; r <= row + down; r++)
        for (int c = col - across; c <= col + across; c++)
            if (r < 0 || r >= n || c < 0 || c >= n || grid[r][c] == '1') return false;
    return true;
}

void walk(int r, int c, int upright, int moves) {
    if (moves >= best || !isClear(r, c, upright, !upright) || onRoute[r][c][upright]) return;
    if (r == goalRow && c == goalCol && upright == goalUpright) {
        best = moves;
        return;
    }
    onRoute[r][c][upright] = true;
    walk(r - 1, c, upright, moves + 1);
    walk(r + 1, c, upright, moves + 1);
    walk(r, c - 1, upright, moves + 1);
    walk(r, c + 1, upright, moves + 1);
    if (isClear(r, c, 1, 1)) walk(r, c, !upright, moves + 1);
    onRoute[r][c][upright] = false;
}

int main() {
    scanf("%d", &n);
    for (int r = 0; r < n; r++) scanf("%s", grid[r]);
    int row = 0, col = 0, upright = 0;
    locate('B', row, col, upright);
    locate('E', goalRow, goalCol, goalUpright);
    walk(row, col, upright, 0);
    printf("%d\n", best == 1 << 30 ? 0 : best);
}
