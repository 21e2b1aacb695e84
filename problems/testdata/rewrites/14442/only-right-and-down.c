// Mistake: it moves only right and down, but a route may have to go back up or
// left. Written for gridjudge.
#include <stdio.h>

static int walls[1001][1001];  // the fewest walls on the way to each cell

int main(void) {
    int height, width, limit;
    scanf("%d %d %d", &height, &width, &limit);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            int wall, before = 0;
            scanf("%1d", &wall);
            if (y > 0) before = walls[y - 1][x];
            if (x > 0 && (y == 0 || walls[y][x - 1] < before)) before = walls[y][x - 1];
            walls[y][x] = before + wall;
        }
    }
    printf("%d\n", walls[height - 1][width - 1] <= limit ? height + width - 1 : -1);
    return 0;
}
