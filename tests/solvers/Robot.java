import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Arrays;
import java.util.StringTokenizer;

/** I, Robot: breadth-first search over states numbered (row * columns + column) * 4 + heading. */
public class Robot {
    static final int MAX_STATES = 100 * 100 * 4;
    // Clockwise from north, so that a turn is one step round the table.
    static final int[] DR = {-1, 0, 1, 0};
    static final int[] DC = {0, 1, 0, -1};

    // Shared by all cases, so that the heap stays small.
    static final int[] steps = new int[MAX_STATES];
    static final int[] queue = new int[MAX_STATES];
    static int tail;

    static final BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    static StringTokenizer words = new StringTokenizer("");

    static String next() throws IOException {
        while (!words.hasMoreTokens()) words = new StringTokenizer(in.readLine());
        return words.nextToken();
    }

    static void push(int state, int cost) {
        if (steps[state] >= 0) return;
        steps[state] = cost;
        queue[tail++] = state;
    }

    static int solve(String[] maze, int n, int m) {
        Arrays.fill(steps, 0, n * m * 4, -1);
        tail = 0;
        for (int r = 0; r < n; r++) {
            int c = maze[r].indexOf('S');
            if (c >= 0) push((r * m + c) * 4, 0);
        }
        for (int head = 0; head < tail; head++) {
            int state = queue[head], cell = state / 4, dir = state % 4;
            int r = cell / m, c = cell % m, cost = steps[state];
            if (maze[r].charAt(c) == 'T') return cost;
            int nr = r + DR[dir], nc = c + DC[dir];
            if (nr >= 0 && nr < n && nc >= 0 && nc < m && maze[nr].charAt(nc) != '#') {
                push((nr * m + nc) * 4 + dir, cost + 1);
            }
            push(cell * 4 + (dir + 1) % 4, cost + 1);
            push(cell * 4 + (dir + 3) % 4, cost + 1);
        }
        return -1;
    }

    public static void main(String[] args) throws IOException {
        StringBuilder out = new StringBuilder();
        for (int cases = Integer.parseInt(next()); cases > 0; cases--) {
            int n = Integer.parseInt(next()), m = Integer.parseInt(next());
            String[] maze = new String[n];
            for (int r = 0; r < n; r++) maze[r] = next();
            out.append(solve(maze, n, m)).append('\n');
        }
        System.out.print(out);
    }
}
