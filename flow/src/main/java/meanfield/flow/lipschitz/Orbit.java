package meanfield.flow.lipschitz;

import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleFunction;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import meanfield.core.NumericalException;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.core.ode.Accuracy;
import meanfield.core.ode.Field;
import meanfield.core.ode.Method;
import meanfield.core.ode.Stepper;
import meanfield.core.ode.Trajectory;
import meanfield.flow.field.ExactField;
import meanfield.flow.field.ProbabilityPath;
import meanfield.propagator.Propagators;
import meanfield.propagator.system.FunctionSystem;

/** One path t ↦ ψ_t(x) of a flow. Its derivative ∂ψ_1/∂x is the propagator J of the system D_t = ∇v_t(ψ_t(x)). */
final class Orbit {
    private static final double PATH_TOLERANCE = 1e-9;
    private static final int ROUGH_PARTS = 16;

    final double[] start;
    final double[] end;

    private final FunctionSystem system;
    private final double noise;

    /**
     * Follows the path through a point.
     *
     * @param isEnd whether the point is at t = 1 rather than t = 0
     * @param budget evaluations of the field that are left, which this counts down
     * @throws NumericalException if the budget runs out or the path cannot be followed
     */
    Orbit(ExactField field, double[] point, boolean isEnd, AtomicLong budget) {
        int size = point.length;
        noise = field.target().accuracy();
        DoubleUnaryOperator clock = isEnd ? time -> 1 - time : time -> time;
        Field slope = (time, x, out) -> {
            spend(budget);
            System.arraycopy(field.velocity(clock.applyAsDouble(time), x), 0, out, 0, size);
            Vectors.scale(isEnd ? -1 : 1, out);
        };
        Stepper stepper = new Stepper(
                Method.DORMAND_PRINCE, slope, 0, point, new Accuracy(Math.max(PATH_TOLERANCE, noise), size, 1));
        Trajectory path = Trajectory.record(stepper, 1, time -> {});
        start = path.stateAt(clock.applyAsDouble(0));
        end = path.stateAt(clock.applyAsDouble(1));

        DoubleFunction<Matrix> jacobian = time -> {
            spend(budget);
            return field.jacobian(time, path.stateAt(clock.applyAsDouble(time)));
        };
        Matrix none = Matrix.diagonal(new double[size]);
        system = FunctionSystem.of(size, jacobian, time -> none).withJumps(breaks(field.path()));
    }

    /** Returns log ‖∂ψ_1/∂x‖, which costs several times what the path did, from the same budget. */
    double logNorm(double tolerance) {
        return logNorm(system, tolerance);
    }

    /** Returns the same for ranking paths. A path is smooth, so this spares the many short steps that look for pulses. */
    double roughLogNorm(double tolerance) {
        return logNorm(system.withLeastParts(ROUGH_PARTS), tolerance);
    }

    private double logNorm(FunctionSystem sampled, double tolerance) {
        return Propagators.of(sampled, Math.max(tolerance, noise)).j(1, 0).logNorm();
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

    private static void spend(AtomicLong budget) {
        if (budget.decrementAndGet() < 0) {
            throw new NumericalException("the path is too stiff to follow");
        }
    }
}
