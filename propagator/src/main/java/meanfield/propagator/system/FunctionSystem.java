package meanfield.propagator.system;

import java.util.Arrays;
import java.util.function.DoubleFunction;
import meanfield.core.Checks;
import meanfield.core.linear.BlockDiagonal;
import meanfield.core.linear.Matrix;

/**
 * A system given as Java functions of time, which must be safe to call from several threads. They are sampled at
 * over a thousand times in any interval, and more where they change. Name the times at which they jump or have a pulse
 * shorter than that, which could otherwise pass unseen.
 */
public final class FunctionSystem implements LinearSystem {
    private static final int LEAST_PARTS = 128;

    private final int size;
    private final DoubleFunction<Matrix> d;
    private final DoubleFunction<Matrix> h;
    private final double[] jumps;

    private FunctionSystem(int size, DoubleFunction<Matrix> d, DoubleFunction<Matrix> h, double[] jumps) {
        Checks.requireAtLeast("size", size, 1);
        Checks.requireFinite("a jump", jumps);
        this.size = size;
        this.d = d;
        this.h = h;
        this.jumps =
                Arrays.stream(jumps).map(jump -> jump + 0.0).sorted().distinct().toArray();
    }

    /** Returns the system of size × size matrices D_t and H_t. Each H_t is checked when it is used. */
    public static FunctionSystem of(int size, DoubleFunction<Matrix> d, DoubleFunction<Matrix> h) {
        return new FunctionSystem(size, d, h, new double[0]);
    }

    /** Returns the same system, known to be smooth except at these times. */
    public FunctionSystem withJumps(double... times) {
        return new FunctionSystem(size, d, h, times);
    }

    /** Mending makes each value of D cost a decomposition of H, so it is done only if a sample of H needs it. */
    FunctionSystem in(SemidefiniteForm form, double start, double end) {
        if (Piece.between(this, start, end).stream()
                .flatMap(piece -> piece.cut((end - start) / LEAST_PARTS).stream())
                .allMatch(part ->
                        form.addition(h(part.start() + part.length() / Math.E)).isEmpty())) {
            return this;
        }
        return new FunctionSystem(
                size,
                time -> mended(form, Coefficients.checkedSquare("D", d.apply(time), size, time), time),
                time -> mended(form, h(time), time),
                jumps);
    }

    private Matrix mended(SemidefiniteForm form, Matrix matrix, double time) {
        return form.addition(h(time)).map(matrix::plus).orElse(matrix);
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public int blockSize() {
        return size;
    }

    @Override
    public BlockDiagonal d(double time) {
        return BlockDiagonal.of(Coefficients.checkedSquare("D", d.apply(time), size, time), size);
    }

    @Override
    public Matrix h(double time) {
        return Coefficients.checkedInteraction(h.apply(time), size, time);
    }

    @Override
    public boolean isStored() {
        return true;
    }

    @Override
    public SolverHints hints() {
        return SolverHints.of(this).withLeastParts(LEAST_PARTS);
    }

    @Override
    public double nextBreak(double time) {
        int next = Math.abs(Arrays.binarySearch(jumps, time + 0.0) + 1);
        return next < jumps.length ? jumps[next] : Double.POSITIVE_INFINITY;
    }
}
