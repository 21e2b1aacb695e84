// Mistake: the length starts at 0, so it counts the moves and not the cells.
// Written for gridjudge.
#include <stdio.h>
#include <string.h>

#define SIDE 1000
#define STATES (SIDE * SIDE * 11)

typedef struct { short y, x; char breaks; } Step;

static char map[SIDE][SIDE + 1];
static char fewest[SIDE][SIDE];
static Step queue[STATES];

static int solve(int height, int width, int limit) {
    static const int dy[] = {-1, 0, 1, 0}, dx[] = {0, 1, 0, -1};
    memset(fewest, limit + 1, sizeof fewest);
    fewest[0][0] = 0;
    int head = 0, tail = 0;
    queue[tail++] = (Step){0, 0, 0};
    for (int moves = 0; head < tail; moves++) {
        for (int end = tail; head < end; head++) {
            Step now = queue[head];
            if (now.y == height - 1 && now.x == width - 1) return moves;
            for (int d = 0; d < 4; d++) {
                int y = now.y + dy[d], x = now.x + dx[d];
                if (y < 0 || y >= height || x < 0 || x >= width) continue;
                int breaks = now.breaks + map[y][x] - '0';
                if (breaks >= fewest[y][x]) continue;
                fewest[y][x] = breaks;
                queue[tail++] = (Step){y, x, breaks};
            }
        }
    }
    return -1;
}

int main(void) {
    int height, width, limit;
    scanf("%d %d %d", &height, &width, &limit);
    for (int y = 0; y < height; y++) scanf("%s", map[y]);
    printf("%d\n", solve(height, width, limit));
    return 0;
}
