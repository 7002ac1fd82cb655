package gridjudge;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Scanner;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Tries many candidate repairs of a Java solver in one process. The solver has been compiled as a schema, which
 * holds all of the edits, and each run switches one on. Each run loads the solver's classes afresh, which resets
 * its static fields. protocol.rs describes the requests and the replies.
 */
public final class Harness {
    private static final int FINISHED = 0, CRASHED = 1, STOPPED = 2;
    private static final int MOST_SLOTS = 1 << 20;
    private static final Error END = new Error();

    /** The version to run at the slot that was last passed to `at`. */
    public static int now;
    private static final int[] versions = new int[MOST_SLOTS];
    private static final byte[] reached = new byte[MOST_SLOTS];
    private static final Map<String, byte[]> classes = new HashMap<>();
    private static final ThreadMXBean CLOCK = ManagementFactory.getThreadMXBean();
    /** The CPU time of the latest run's main thread. */
    private static final AtomicLong nanos = new AtomicLong();
    private static long steps, mostSteps;
    private static int slots;
    private static volatile int ending;
    private static volatile boolean isOver;

    public static int at(int slot) {
        if (++steps > mostSteps) end(STOPPED);
        reached[slot] = '1';
        if (slot >= slots) slots = slot + 1;
        return now = versions[slot];
    }

    /** The schema calls this instead of System.exit, which would end the harness. */
    public static void exit(int status) {
        end(status == 0 ? FINISHED : CRASHED);
    }

    /** Ends the run by throwing an error. Every later step throws it again, in case the solver catches it. */
    private static void end(int how) {
        if (!isOver) ending = how;
        isOver = true;
        mostSteps = 0;
        throw END;
    }

    private static final class Loader extends ClassLoader {
        Loader() {
            super(Harness.class.getClassLoader());
        }

        @Override
        protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] code = classes.get(name);
            if (code == null) return super.loadClass(name, resolve);
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, code, 0, code.length);
        }
    }

    /** The solver's threads. The death of any is a crash. */
    private static final ThreadGroup THREADS = new ThreadGroup("solver") {
        @Override
        public void uncaughtException(Thread thread, Throwable error) {
            if (!isOver) ending = CRASHED;
        }
    };

    /** Runs the solver once. Returns false if it is still running, as when it is stuck where no steps are counted. */
    private static boolean run(String main, long micros) throws InterruptedException {
        Runnable solver = () -> {
            try {
                Method method = Class.forName(main, true, new Loader()).getDeclaredMethod("main", String[].class);
                method.setAccessible(true);
                method.invoke(null, (Object) new String[0]);
            } catch (InvocationTargetException | ClassNotFoundException | NoSuchMethodException | IllegalAccessException error) {
                throw new Error(error);
            } finally {
                nanos.set(CLOCK.getCurrentThreadCpuTime());
            }
        };
        new Thread(THREADS, solver, "main", 64 << 20).start();
        // This is wall time, so it has to allow for a busy machine.
        long deadline = System.nanoTime() + 3000 * micros + 1_000_000_000L;
        for (Thread[] alive = new Thread[1]; THREADS.enumerate(alive) > 0; alive[0].join(20)) {
            if (System.nanoTime() > deadline) return false;
        }
        return true;
    }

    /** The arguments are the folder of the solver's classes, and its main class. */
    public static void main(String[] arguments) throws Exception {
        Path folder = Paths.get(arguments[0]);
        for (Object found : Files.walk(folder).filter(Files::isRegularFile).toArray()) {
            String name = folder.relativize((Path) found).toString().replace('/', '.').replaceAll("\\.class$", "");
            if (!name.startsWith("gridjudge.Harness")) classes.put(name, Files.readAllBytes((Path) found));
        }
        // Loading Scanner's classes takes as long as fifty runs, so it is done before any run is timed.
        new Scanner("1").nextInt();
        PrintStream replies = System.out;
        OutputStream nowhere = new OutputStream() {
            @Override
            public void write(int ignored) {}
        };
        for (String line : Files.readAllLines(Paths.get(System.getenv("GRIDJUDGE_RUNS")))) {
            String[] words = line.split(" ");
            for (int i = 5; i < words.length; i += 2) versions[Integer.parseInt(words[i])] = Integer.parseInt(words[i + 1]);
            ByteArrayOutputStream output = new ByteArrayOutputStream();
            System.setIn(new ByteArrayInputStream(Files.readAllBytes(Paths.get(System.getenv("GRIDJUDGE_INPUTS"), words[0]))));
            System.setOut(new PrintStream(output));
            System.setErr(new PrintStream(nowhere));
            mostSteps = Long.parseLong(words[1]);
            steps = slots = ending = 0;
            nanos.set(0);
            isOver = false;
            boolean hasEnded = run(arguments[1], Long.parseLong(words[2]));
            long micros = hasEnded ? nanos.get() / 1000 : Long.parseLong(words[2]);
            int how = !hasEnded || output.size() > Long.parseLong(words[3]) ? STOPPED : ending;
            byte[] printed = how == FINISHED ? output.toByteArray() : new byte[0];
            int shown = words[4].equals("1") ? slots : 0;
            replies.print(how + " " + steps + " " + micros + " " + printed.length + " " + shown + "\n");
            replies.write(printed);
            replies.write(reached, 0, shown);
            replies.flush();
            // A running thread cannot be stopped, so the remaining runs get a new process.
            if (!hasEnded) break;
            Arrays.fill(reached, 0, slots, (byte) 0);
            for (int i = 5; i < words.length; i += 2) versions[Integer.parseInt(words[i])] = 0;
        }
        Runtime.getRuntime().halt(0);
    }
}
