package meanfield.core.kernel;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/**
 * Keeps a short vector loop from being inlined. Inside a large caller the compiler can reach its limit on inlining
 * halfway through the loop, in one run of a program and not the next, and then puts every vector on the heap.
 */
final class Apart {
    /** The compiler cannot see through a handle that is no constant, as an array's element never is. */
    private static final MethodHandle[] RUN = {handle()};

    private Apart() {}

    static void run(Runnable loop) {
        try {
            RUN[0].invokeExact(loop);
        } catch (RuntimeException | Error failure) {
            throw failure;
        } catch (Throwable checked) {
            throw new IllegalStateException(checked);
        }
    }

    private static MethodHandle handle() {
        try {
            return MethodHandles.lookup().findVirtual(Runnable.class, "run", MethodType.methodType(void.class));
        } catch (ReflectiveOperationException missing) {
            throw new LinkageError("Runnable has no method run", missing);
        }
    }
}
