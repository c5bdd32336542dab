package meanfield.propagator.volterra;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import meanfield.core.Checks;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.propagator.system.Piece;

/**
 * The equation X_t = a_t − ∫ C(t, s) X_s ds, with the integral from the start to t. C is any square matrix, and a and X
 * have as many rows and any number of columns. C must be bounded, and may have a short memory. C and a may have roots,
 * such as √t or √(t − s). The functions must be safe to call from several threads.
 */
public final class VolterraEquation {
    private final Kernel kernel;
    private final DoubleFunction<Matrix> forcing;
    private final double[] jumps;

    /** A matrix function of two times. It is only asked for s ≤ t. */
    @FunctionalInterface
    public interface Kernel {
        Matrix at(double t, double s);
    }

    private VolterraEquation(Kernel kernel, DoubleFunction<Matrix> forcing, double[] jumps) {
        Checks.requireFinite("a jump", jumps);
        this.kernel = kernel;
        this.forcing = forcing;
        this.jumps = Arrays.stream(jumps).sorted().toArray();
    }

    public static VolterraEquation of(Kernel kernel, DoubleFunction<Matrix> forcing) {
        return new VolterraEquation(kernel, forcing, new double[0]);
    }

    /** Returns the same equation, known to be smooth except where t or s is one of these times. */
    public VolterraEquation withJumps(double... times) {
        return new VolterraEquation(kernel, forcing, times);
    }

    /**
     * Solves the equation until the estimated error at each time is within the tolerance, relative to the largest
     * entry of X up to then.
     *
     * @throws IllegalArgumentException if the kernel is unbounded, as 1/√(t − s) is
     * @throws meanfield.core.NumericalException if the tolerance takes too many steps
     */
    public VolterraSolution solve(double start, double end, double tolerance) {
        Checks.require(
                tolerance >= 1e-13 && tolerance <= 1e-2, "tolerance must be between 1e-13 and 1e-2, not " + tolerance);
        return Collocation.solve(this, pieces(start, end), tolerance);
    }

    Matrix kernel(double t, double s) {
        Matrix value = kernel.at(t, Math.min(s, t));
        Checks.requireSize("each row of the kernel", value.columns(), value.rows());
        if (Double.isInfinite(Vectors.largest(value.data()))) {
            throw unbounded(t, s);
        }
        Checks.requireFinite("an entry of the kernel", value.data());
        return value;
    }

    /**
     * Refuses a kernel that grows without limit along a path (t, s) as a gap closes. Each time the gap shrinks by a
     * fixed ratio, a bounded root gains less than the time before, a logarithm as much, and a negative power more.
     */
    void requireBounded(Piece ofS, double leastGap, DoubleUnaryOperator t, DoubleUnaryOperator s) {
        double[] sizes = DoubleStream.of(16 * leastGap, 256 * leastGap, 4096 * leastGap)
                .map(gap -> Vectors.largest(kernel(t.applyAsDouble(gap), ofS.inside(s.applyAsDouble(gap)))
                        .data()))
                .toArray();
        double gain = sizes[0] - sizes[1];
        double gainBefore = sizes[1] - sizes[2];
        if (gainBefore > 1e-9 * sizes[0] && gain > 0.97 * gainBefore) {
            throw unbounded(t.applyAsDouble(0), s.applyAsDouble(0));
        }
    }

    private void requireBounded(Piece piece) {
        double least = Math.ulp(Math.max(Math.abs(piece.start()), Math.abs(piece.end())));
        if (piece.length() > 16384 * least) {
            requireBounded(piece, least, gap -> piece.middle(), gap -> piece.middle() - gap);
            requireBounded(piece, least, gap -> piece.middle(), gap -> piece.start() + gap);
            requireBounded(piece, least, gap -> piece.start() + 2 * gap, gap -> piece.start() + gap);
        }
    }

    private static IllegalArgumentException unbounded(double t, double s) {
        return new IllegalArgumentException(
                "the kernel is unbounded near t = " + (float) t + ", s = " + (float) s
                        + ", and only bounded kernels are solved; remove the singularity by a change of variables, or smooth it");
    }

    Matrix forcing(double time) {
        Matrix value = forcing.apply(time);
        Checks.requireFinite("an entry of the forcing", value.data());
        return value;
    }

    List<Piece> pieces(double start, double end) {
        Checks.requireFinite("start", start);
        Checks.requireFinite("end", end);
        Checks.require(end > start, "end must be after the start, " + start + ", not " + end);
        Checks.requireSize(
                "each column of the forcing",
                forcing(end).rows(),
                kernel(end, end).rows());
        List<Piece> pieces = new ArrayList<>();
        double from = start;
        for (double to :
                DoubleStream.concat(Arrays.stream(jumps), DoubleStream.of(end)).toArray()) {
            if (to > from && to <= end) {
                pieces.add(new Piece(from, to));
                from = to;
            }
        }
        pieces.forEach(this::requireBounded);
        return pieces;
    }
}
