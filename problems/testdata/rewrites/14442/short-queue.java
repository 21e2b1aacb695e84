// Mistake: the queue has a place for each cell, but a cell can enter it once for
// each number of breaks. Written for gridjudge.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.StringTokenizer;

public class Main {
    static final int[] DY = {0, 0, 1, -1};
    static final int[] DX = {1, -1, 0, 0};

    static class Walker {
        final int y, x, used, cells;

        Walker(int y, int x, int used, int cells) {
            this.y = y;
            this.x = x;
            this.used = used;
            this.cells = cells;
        }
    }

    static int search(char[][] map, int height, int width, int limit) {
        boolean[][][] seen = new boolean[limit + 1][height][width];
        Walker[] queue = new Walker[1000 * 1000];
        int front = 0, back = 0;
        seen[0][0][0] = true;
        queue[back++] = new Walker(0, 0, 0, 1);
        while (front < back) {
            Walker now = queue[front++];
            if (now.y == height - 1 && now.x == width - 1) return now.cells;
            for (int d = 0; d < 4; d++) {
                int y = now.y + DY[d], x = now.x + DX[d];
                if (y < 0 || x < 0 || y >= height || x >= width) continue;
                int used = map[y][x] == '1' ? now.used + 1 : now.used;
                if (used > limit || seen[used][y][x]) continue;
                seen[used][y][x] = true;
                queue[back++] = new Walker(y, x, used, now.cells + 1);
            }
        }
        return -1;
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer header = new StringTokenizer(in.readLine());
        int height = Integer.parseInt(header.nextToken());
        int width = Integer.parseInt(header.nextToken());
        int limit = Integer.parseInt(header.nextToken());
        char[][] map = new char[height][];
        for (int y = 0; y < height; y++) map[y] = in.readLine().toCharArray();
        System.out.println(search(map, height, width, limit));
    }
}
