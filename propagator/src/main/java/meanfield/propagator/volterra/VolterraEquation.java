package meanfield.propagator.volterra;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import meanfield.core.Checks;
import meanfield.core.linear.Matrix;
import meanfield.propagator.system.Piece;

/**
 * The equation X_t = a_t − ∫ C(t, s) X_s ds, with the integral from the start to t. C is any square matrix, and a and X
 * have as many rows and any number of columns. The functions must be safe to call from several threads.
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
     * @throws meanfield.core.NumericalException if that takes too many steps, as near a singularity or an unnamed jump
     */
    public VolterraSolution solve(double start, double end, double tolerance) {
        Checks.require(
                tolerance >= 1e-13 && tolerance <= 1e-2, "tolerance must be between 1e-13 and 1e-2, not " + tolerance);
        return Collocation.solve(this, pieces(start, end), tolerance);
    }

    Matrix kernel(double t, double s) {
        Matrix value = kernel.at(t, Math.min(s, t));
        Checks.requireSize("each row of the kernel", value.columns(), value.rows());
        Checks.requireFinite("an entry of the kernel", value.data());
        return value;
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
        return pieces;
    }
}
