package meanfield.propagator.dense;

import java.util.List;
import java.util.function.DoubleFunction;
import java.util.stream.IntStream;
import meanfield.core.function.Chebyshev;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.WideMatrix;
import meanfield.core.ode.Accuracy;
import meanfield.core.ode.Method;
import meanfield.core.ode.Stepper;
import meanfield.propagator.system.Piece;

/** Solves M′ = A_t M from the identity, over a piece in which A changes smoothly. */
final class SmoothPiece {
    /** Below this ‖A‖ · length, explicit steps are the cheaper ones at any size. */
    private static final double MILD = 200;

    /** The ∫‖A‖ after which the solution is set aside as a factor, before its directions drift far apart in size. */
    private static final double FACTOR_GROWTH = 3;

    private static final Chebyshev PROBES = new Chebyshev(4);

    private final DoubleFunction<Matrix> generator;
    private final int size;
    private double latestNorm;

    private SmoothPiece(DoubleFunction<Matrix> generator, int size) {
        this.generator = generator;
        this.size = size;
    }

    /** Takes implicit steps if ‖A‖ passes the stiff rate. */
    static WideMatrix transition(DoubleFunction<Matrix> generator, Piece piece, double tolerance, double stiffRate) {
        List<Matrix> probes = IntStream.rangeClosed(0, PROBES.degree())
                .mapToObj(k -> generator.apply(PROBES.point(k, piece.start(), piece.end())))
                .toList();
        if (probes.stream().anyMatch(probe -> probe.rowSumNorm() > Math.max(stiffRate, MILD / piece.length()))) {
            return StiffPiece.transition(generator, probes, piece, tolerance);
        }
        return new SmoothPiece(generator, probes.get(0).rows()).explicitly(piece, tolerance);
    }

    private WideMatrix explicitly(Piece piece, double tolerance) {
        double[] identity = Matrix.identity(size).data();
        Accuracy accuracy = Accuracy.relative(tolerance, size);
        Stepper stepper = new Stepper(Method.DORMAND_PRINCE, this::slope, piece.start(), identity, accuracy);
        WideMatrix product = WideMatrix.identity(size);
        double growth = 0;
        while (stepper.time() < piece.end()) {
            double before = stepper.time();
            stepper.step(piece.end());
            growth += latestNorm * (stepper.time() - before);
            if (growth > FACTOR_GROWTH || stepper.time() >= piece.end()) {
                product =
                        WideMatrix.of(Matrix.wrap(size, size, stepper.state())).times(product);
                System.arraycopy(identity, 0, stepper.state(), 0, identity.length);
                stepper.restart();
                growth = 0;
            }
        }
        return product;
    }

    private void slope(double time, double[] state, double[] slope) {
        Matrix matrix = generator.apply(time);
        latestNorm = matrix.rowSumNorm();
        System.arraycopy(matrix.times(Matrix.wrap(size, size, state)).data(), 0, slope, 0, slope.length);
    }
}
