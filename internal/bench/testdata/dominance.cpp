// The baseline for the 14442 solver: a BFS with one byte per cell for the most
// breaks that any visit has had to spare.
#include <cstdio>
#include <cstring>
#include <queue>

struct State {
    short row, column;
    int spare, length;
};

static char cells[1000][1002];
static signed char best[1000][1000];

int main() {
    int rows, columns, budget;
    if (scanf("%d %d %d", &rows, &columns, &budget) != 3) return 1;
    for (int row = 0; row < rows; row++)
        if (scanf("%1000s", cells[row]) != 1) return 1;
    memset(best, -1, sizeof best);
    best[0][0] = budget;
    const int down[] = {-1, 1, 0, 0}, across[] = {0, 0, -1, 1};
    std::queue<State> queue;
    for (queue.push({0, 0, budget, 1}); !queue.empty(); queue.pop()) {
        State at = queue.front();
        if (at.row == rows - 1 && at.column == columns - 1) {
            printf("%d\n", at.length);
            return 0;
        }
        for (int move = 0; move < 4; move++) {
            short row = at.row + down[move], column = at.column + across[move];
            if (row < 0 || row >= rows || column < 0 || column >= columns) continue;
            int spare = at.spare - (cells[row][column] - '0');
            if (spare <= best[row][column]) continue;
            best[row][column] = spare;
            queue.push({row, column, spare, at.length + 1});
        }
    }
    puts("-1");
}
