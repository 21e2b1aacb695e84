// A search that keeps the log as its three cells. Written for gridjudge.
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Scanner;

public class ThreeCells {
    static final int[][] SLIDES = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
    static int size;
    static String[] field;

    // A log is {y0, x0, y1, x1, y2, x2}, its cells in reading order.
    static List<Integer> find(char letter) {
        List<Integer> log = new ArrayList<>();
        for (int y = 0; y < size; y++)
            for (int x = 0; x < size; x++)
                if (field[y].charAt(x) == letter) log.addAll(List.of(y, x));
        return log;
    }

    static boolean open(int y, int x) {
        return y >= 0 && x >= 0 && y < size && x < size && field[y].charAt(x) != '1';
    }

    static List<Integer> slide(List<Integer> log, int[] by) {
        List<Integer> moved = new ArrayList<>();
        for (int i = 0; i < 6; i += 2) {
            int y = log.get(i) + by[0], x = log.get(i + 1) + by[1];
            if (!open(y, x)) return null;
            moved.addAll(List.of(y, x));
        }
        return moved;
    }

    static List<Integer> turn(List<Integer> log) {
        int y = log.get(2), x = log.get(3);
        for (int i = 0; i < 9; i++)
            if (!open(y - 1 + i / 3, x - 1 + i % 3)) return null;
        return log.get(0) == y ? List.of(y - 1, x, y, x, y + 1, x) : List.of(y, x - 1, y, x, y, x + 1);
    }

    static int search(List<Integer> start, List<Integer> target) {
        Map<List<Integer>, Integer> count = new HashMap<>(Map.of(start, 0));
        ArrayDeque<List<Integer>> queue = new ArrayDeque<>(List.of(start));
        while (!queue.isEmpty()) {
            List<Integer> log = queue.poll();
            for (int move = 0; move < 5; move++) {
                List<Integer> next = move < 4 ? slide(log, SLIDES[move]) : turn(log);
                if (next == null || count.containsKey(next)) continue;
                count.put(next, count.get(log) + 1);
                if (next.equals(target)) return count.get(next);
                queue.add(next);
            }
        }
        return 0;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        size = in.nextInt();
        field = new String[size];
        for (int y = 0; y < size; y++) field[y] = in.next();
        System.out.println(search(find('B'), find('E')));
    }
}
