package meanfield.flow.lipschitz;

import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import meanfield.core.NumericalException;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.Spectrum;
import meanfield.flow.field.ExactField;
import meanfield.flow.law.Posterior;

/**
 * A path followed back from its end along a border between modes, by the three-stage Radau IIA method.
 *
 * <p>Backward, a border attracts at the rate at which it stretches forward, so an explicit method needs about as many
 * steps as log ‖J‖. This needs a few hundred. Each step multiplies Jᵀ by the exponential of its integral of ∇v, which
 * is exact while the border keeps its direction.
 */
final class StiffOrbit {
    private static final int STAGES = 3;

    /** The start of a step, and then its stages. */
    private static final double[] NODES = {0, (4 - Math.sqrt(6)) / 10, (4 + Math.sqrt(6)) / 10, 1};

    /** Row i integrates quadratics from 0 to stage i. */
    private static final Matrix WEIGHTS = Matrix.from(STAGES, STAGES, (k, j) -> Math.pow(NODES[j + 1], k))
            .solve(Matrix.from(STAGES, STAGES, (k, i) -> Math.pow(NODES[i + 1], k + 1) / (k + 1)))
            .transpose();

    // Both are held against estimates of order 4, while a smooth step errs at order 6.
    private static final double PATH_TOLERANCE = 1e-6;
    static final double GROWTH_TOLERANCE = 1e-5;

    private static final int NEWTON_ITERATIONS = 7;

    private final ExactField field;
    private final AtomicLong budget;
    private final int size;

    /** The path and ∇v at the nodes of a step from {@code time} back to {@code time − length}. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Step(double time, double length, double[][] points, Matrix[] jacobians) {
        /** Extends the cubic through the nodes to an earlier time. */
        double[] predict(double earlier) {
            double[] point = points[STAGES].clone();
            for (int node = 0; node < STAGES; node++) {
                double weight = lagrange(0, node, (time - earlier) / length);
                for (int axis = 0; axis < point.length; axis++) {
                    point[axis] += weight * (points[node][axis] - points[STAGES][axis]);
                }
            }
            return point;
        }

        Matrix integralOfJacobian() {
            Matrix sum = jacobians[0].times(0);
            for (int stage = 0; stage < STAGES; stage++) {
                sum = sum.plusTimes(length * WEIGHTS.get(STAGES - 1, stage), jacobians[stage + 1]);
            }
            return sum;
        }

        /** Returns the length times how far the quadratic through the stages misses ∇v at the step's start. */
        double errorOfIntegral() {
            Matrix miss = jacobians[0];
            for (int node = 1; node <= STAGES; node++) {
                miss = miss.plusTimes(-lagrange(1, node, 0), jacobians[node]);
            }
            return length * miss.rowSumNorm();
        }
    }

    /** Takes the evaluations of the field that are left, which it counts down. */
    StiffOrbit(ExactField field, AtomicLong budget) {
        this.field = field;
        this.budget = budget;
        size = field.dimension();
    }

    /** Throws {@link NumericalException} if the budget runs out, as on a border thinner than a double resolves. */
    Orbit.Survey survey(double[] end) {
        Matrix atEnd = field.jacobian(1, end);
        // A step at rest before the first gives that one its start and its prediction.
        Step last = new Step(2, 1, new double[][] {end, end, end, end}, new Matrix[] {atEnd, atEnd, atEnd, atEnd});
        Matrix shape = Matrix.identity(size);
        double logScale = 0;
        double time = 1;
        double length = Math.max(Math.ulp(1.0), 1e-3 / (1 + atEnd.rowSumNorm()));
        while (time > 0) {
            // The length is made the exact difference of two times.
            length = time - Math.max(0, time - length);
            if (length == 0) {
                throw new NumericalException("the path is too stiff to follow");
            }
            Optional<Step> attempt = step(last, time, length);
            double ratio = attempt.isPresent() ? errorRatio(last, attempt.get(), logScale) : Double.POSITIVE_INFINITY;
            if (ratio <= 1) {
                last = attempt.orElseThrow();
                time -= length;
                Spectrum growth = Spectrum.of(last.integralOfJacobian());
                double top = growth.value(0);
                // The floor keeps the product from vanishing where the border turns by a right angle.
                shape = growth.map(value -> Math.exp(Math.max(value - top, -300)))
                        .times(shape);
                double largest = Vectors.largest(shape.data());
                shape = shape.times(1 / largest);
                logScale += top + Math.log(largest);
            }
            length *= Math.max(0.25, Math.min(3, 0.8 * Math.pow(ratio, -0.25)));
        }
        return new Orbit.Survey(last.points[STAGES], end, logScale + shape.logNorm());
    }

    private double errorRatio(Step last, Step step, double logScale) {
        double[] reached = step.points[STAGES];
        double path = Box.distance(reached, last.predict(step.time - step.length)) / (1 + Vectors.norm(reached));
        double growth = step.errorOfIntegral() / (1 + Math.abs(logScale));
        return Math.max(path / Math.max(PATH_TOLERANCE, 100 * field.target().accuracy()), growth / GROWTH_TOLERANCE);
    }

    /** Solves X_i = x − h Σ_j w_ij v(X_j) by Newton's method. Returns nothing if that does not converge. */
    private Optional<Step> step(Step last, double time, double length) {
        double[][] points = new double[STAGES + 1][];
        Arrays.setAll(points, node -> node == 0 ? last.points[STAGES] : last.predict(time - NODES[node] * length));
        Matrix[] jacobians = last.jacobians.clone();
        jacobians[0] = last.jacobians[STAGES];
        double[][] velocities = new double[STAGES][];
        for (int iteration = 0; iteration < NEWTON_ITERATIONS; iteration++) {
            for (int node = 1; node <= STAGES; node++) {
                Orbit.spend(budget);
                double at = time - NODES[node] * length;
                Posterior posterior = field.posterior(at, points[node]);
                velocities[node - 1] = field.velocity(at, posterior);
                jacobians[node] = field.jacobian(at, posterior.covariance(), posterior.curvature());
            }
            double[] correction = correction(length, points, velocities, jacobians);
            double change = Vectors.largest(correction);
            if (!Double.isFinite(change)) {
                break;
            }
            for (int node = 1; node <= STAGES; node++) {
                Vectors.addScaled(-1, correction, (node - 1) * size, points[node], 0, size);
            }
            if (change <= field.target().accuracy() * (1 + Vectors.largest(points[0]))) {
                return Optional.of(new Step(time, length, points, jacobians));
            }
        }
        return Optional.empty();
    }

    private double[] correction(double length, double[][] points, double[][] velocities, Matrix[] jacobians) {
        Matrix residual = Matrix.from(STAGES * size, 1, (row, column) -> {
            double sum = points[row / size + 1][row % size] - points[0][row % size];
            for (int stage = 0; stage < STAGES; stage++) {
                sum += length * WEIGHTS.get(row / size, stage) * velocities[stage][row % size];
            }
            return sum;
        });
        return Matrix.from(
                        STAGES * size,
                        STAGES * size,
                        (i, j) -> length
                                * WEIGHTS.get(i / size, j / size)
                                * jacobians[j / size + 1].get(i % size, j % size))
                .plusIdentity(1)
                .solve(residual)
                .data();
    }

    /** Returns at x the polynomial that is 1 at this node and 0 at the others from the first on. */
    private static double lagrange(int first, int node, double x) {
        double product = 1;
        for (int other = first; other <= STAGES; other++) {
            product *= other == node ? 1 : (x - NODES[other]) / (NODES[node] - NODES[other]);
        }
        return product;
    }
}
