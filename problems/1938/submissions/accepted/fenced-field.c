// A search on a field fenced with trees, so that no move needs a bounds check.
// Written for gridjudge.
#include <stdio.h>
#include <string.h>

#define WIDTH 52
#define CELLS (WIDTH * WIDTH)

// A state is 2 * (the middle cell) + (1 if the log is upright).
static char field[CELLS];
static int queue[2 * CELLS], steps[2 * CELLS];

static int find(char letter) {
    int first = (char *)memchr(field, letter, CELLS) - field;
    return field[first + 1] == letter ? 2 * (first + 1) : 2 * (first + WIDTH) + 1;
}

static int fits(int state) {
    int middle = state / 2, along = state % 2 ? WIDTH : 1;
    return field[middle] != '1' && field[middle - along] != '1' && field[middle + along] != '1';
}

static int can_turn(int state) {
    int flat = state & ~1;
    return fits(flat - 2 * WIDTH) && fits(flat) && fits(flat + 2 * WIDTH);
}

static int search(int start, int target) {
    memset(steps, -1, sizeof steps);
    int head = 0, tail = 0;
    queue[tail++] = start;
    steps[start] = 0;
    while (head < tail) {
        int now = queue[head++];
        if (now == target) return steps[now];
        int next[] = {now ^ 1, now + 2, now - 2, now + 2 * WIDTH, now - 2 * WIDTH};
        for (int i = 0; i < 5; i++) {
            if (steps[next[i]] >= 0 || !(i == 0 ? can_turn(now) : fits(next[i]))) continue;
            steps[next[i]] = steps[now] + 1;
            queue[tail++] = next[i];
        }
    }
    return 0;
}

int main(void) {
    int size;
    scanf("%d", &size);
    memset(field, '1', CELLS);
    for (int y = 1; y <= size; y++)
        for (int x = 1; x <= size; x++) scanf(" %c", &field[y * WIDTH + x]);
    printf("%d\n", search(find('B'), find('E')));
    return 0;
}
