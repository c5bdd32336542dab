package meanfield.flow.lipschitz;

import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleFunction;
import java.util.stream.DoubleStream;
import meanfield.core.NumericalException;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.core.linear.SmallNorms;
import meanfield.core.ode.Accuracy;
import meanfield.core.ode.Field;
import meanfield.core.ode.Method;
import meanfield.core.ode.Stepper;
import meanfield.core.ode.Trajectory;
import meanfield.flow.field.ExactField;
import meanfield.flow.field.ProbabilityPath;
import meanfield.flow.law.Posterior;
import meanfield.propagator.Propagators;
import meanfield.propagator.system.FunctionSystem;

/**
 * One path t ↦ ψ_t(x) of a flow. Its derivative ∂ψ_1/∂x is the propagator J of the system D_t = ∇v_t(ψ_t(x)).
 *
 * <p>One posterior gives both v and ∇v, so a rough J rides along with the path, as e^ℓ M for an M of constant length:
 * M′ = (D − ℓ′) M. Since D is symmetric, the same equation gives Jᵀ on a path that is followed from its end.
 */
final class Orbit {
    private static final double PATH_TOLERANCE = 1e-9;

    /** A path along a border is stiff, so between its steps it is a thousand times further off than at them. */
    private static final double INTERPOLATED_PATH_TOLERANCE = 1e-12;

    // Of J, in a survey and for the path that wins.
    private static final double ROUGH_TOLERANCE = 1e-4;
    static final double FINE_TOLERANCE = 1e-6;

    private final ExactField field;
    private final double[] point;
    private final boolean isEnd;
    private final AtomicLong budget;
    private final int size;

    /** The two ends of a path, and its log ‖J‖ to enough digits to rank it. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Survey(double[] start, double[] end, double logNorm) {}

    /**
     * Names the path through a point. Following it throws {@link NumericalException} if the budget runs out.
     *
     * @param isEnd whether the point is at t = 1 rather than t = 0
     * @param budget evaluations of the field that are left, which this counts down
     */
    Orbit(ExactField field, double[] point, boolean isEnd, AtomicLong budget) {
        this.field = field;
        this.point = point;
        this.isEnd = isEnd;
        this.budget = budget;
        size = point.length;
    }

    Survey survey() {
        Stepper stepper = stepper(PATH_TOLERANCE);
        stepper.advanceTo(1);
        double[] state = stepper.state();
        double unit = unit(PATH_TOLERANCE);
        double[] reached = Arrays.copyOf(state, size);
        double logNorm = state[state.length - 1] / unit + Math.log(new SmallNorms().of(state, size, size, size) / unit);
        return isEnd ? new Survey(reached, point, logNorm) : new Survey(point, reached, logNorm);
    }

    /**
     * Returns log ‖J‖ from a solver that checks its own rounding. From a start it takes the very steps of the
     * {@link #survey}, since others could leave a border sooner. From an end, paths are drawn onto the border.
     */
    double logNorm() {
        Stepper stepper = stepper(isEnd ? INTERPOLATED_PATH_TOLERANCE : PATH_TOLERANCE);
        Trajectory path = Trajectory.record(stepper, 1, time -> {});
        DoubleFunction<Matrix> jacobian = time -> {
            spend(budget);
            return field.jacobian(time, path.stateAt(clock(time), 0, size));
        };
        Matrix none = Matrix.diagonal(new double[size]);
        FunctionSystem system = FunctionSystem.of(size, jacobian, time -> none).withJumps(breaks(field.path()));
        return Propagators.of(system, reachable(FINE_TOLERANCE)).j(1, 0).logNorm();
    }

    private double reachable(double tolerance) {
        return Math.max(tolerance, field.target().accuracy());
    }

    /** The state holds M and ℓ in this small unit, so that the tolerance of the path asks less of them. */
    private double unit(double tolerance) {
        return Math.min(1, reachable(tolerance) / ROUGH_TOLERANCE);
    }

    private Stepper stepper(double tolerance) {
        double unit = unit(tolerance);
        double[] state = Arrays.copyOf(point, size + size * size + 1);
        for (int i = 0; i < size; i++) {
            state[size + i * size + i] = unit;
        }
        Field slopes = (elapsed, at, slope) -> slope(elapsed, at, unit, slope);
        return new Stepper(Method.DORMAND_PRINCE, slopes, 0, state, new Accuracy(reachable(tolerance), size, 1));
    }

    private void slope(double elapsed, double[] state, double unit, double[] slope) {
        spend(budget);
        double time = clock(elapsed);
        Posterior posterior = field.posterior(time, Arrays.copyOf(state, size));
        System.arraycopy(field.velocity(time, posterior), 0, slope, 0, size);
        Vectors.scale(isEnd ? -1 : 1, slope, 0, size);
        double[] shape = Arrays.copyOfRange(state, size, size + size * size);
        double[] change = new double[shape.length];
        Matrix jacobian = field.jacobian(time, posterior.covariance(), posterior.curvature());
        SmallNorms.transposeTimes(jacobian.data(), shape, size, size, size, change);
        double rate = Vectors.dot(shape, change) / Vectors.dot(shape, shape);
        Vectors.addScaled(-rate, shape, change);
        System.arraycopy(change, 0, slope, size, change.length);
        slope[slope.length - 1] = unit * rate;
    }

    /** Turns the time into that since the path's known point, or back. */
    private double clock(double time) {
        return isEnd ? 1 - time : time;
    }

    /** Cuts the approach to t = 1, where a single step could otherwise shrink J by more digits than it carries. */
    private static double[] breaks(ProbabilityPath path) {
        return DoubleStream.iterate(
                        1e-2,
                        left -> path.at(1 - left).noise() > 10 * path.at(1).noise(),
                        left -> left / 100)
                .map(left -> 1 - left)
                .toArray();
    }

    static void spend(AtomicLong budget) {
        if (budget.decrementAndGet() < 0) {
            throw new NumericalException("the path is too stiff to follow");
        }
    }
}
