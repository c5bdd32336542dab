package meanfield.core.kernel;

import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.LockSupport;

/**
 * Has the busiest kernels compiled before a job needs them. Until then they are a hundred times slower, and a job that
 * runs them so on every core also starves the compiler. It changes no result.
 */
public final class WarmUp {
    /** Enough calls for the compiler to take a kernel up, in bursts that leave it the core in between. */
    private static final int BURSTS = 20;

    private static final int CALLS_PER_BURST = 20;
    private static final long PAUSE_NANOS = 5_000_000;

    private static final AtomicBoolean STARTED = new AtomicBoolean();

    private WarmUp() {}

    /** Starts once, on a thread of its own, which ends within about a second and does not keep the JVM alive. */
    public static void start() {
        if (STARTED.getAndSet(true)) {
            return;
        }
        Thread thread = new Thread(WarmUp::run, "meanfield-warm-up");
        thread.setDaemon(true);
        thread.start();
    }

    private static void run() {
        Kernels kernels = Kernels.get();
        int depth = 8, rows = 5, columns = 4 * kernels.lanes();
        double[] in = new double[depth * Tile.SIZE];
        double[] out = new double[in.length];
        Panel a = Panel.of(in, 0, Tile.SIZE);
        Panel b = kernels.prepared(depth, columns, a);
        Panel c = Panel.of(out, 0, Tile.SIZE);

        for (int burst = 0; burst < BURSTS; burst++) {
            for (int call = 0; call < CALLS_PER_BURST; call++) {
                // A branch that is first taken after compiling sends its kernel back to the interpreter.
                boolean add = call % 2 == 0;
                kernels.multiply(rows, columns, depth, a, b, c, add);
                kernels.multiply(rows, columns, depth, a.transpose(), b, c, add);
                kernels.multiply(rows, columns, depth, a, a, c, add);
                kernels.multiplyRows(rows, columns, a, a, c, add);
                kernels.tanh(1, in, out, add ? out : null, 4 * columns);
            }
            LockSupport.parkNanos(PAUSE_NANOS);
        }
    }
}
