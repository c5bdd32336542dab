package meanfield.particles.exact;

import java.util.Arrays;
import java.util.stream.IntStream;
import meanfield.core.kernel.Points;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;
import meanfield.particles.pair.Potential;

/** A potential of reduced neurons, as a function on the whole sphere: w ↦ U(a, s). */
public record LiftedPotential(Span span, Potential reduced) implements Potential {
    /** ∂_s U / s is even in s, so taking it here and not nearer 0 errs by s² and keeps rounding small. */
    private static final double LEAST_DISTANCE = 3e-6;

    @Override
    public void addGradients(Points targets, Points gradients) {
        Points turned = span.turn(targets);
        Points own = new Points(targets.count(), span.reducedDimension());
        reduced.addGradients(span.reduce(turned), own);
        Vectors.addScaled(
                1, span.turnBack(span.lift(own, span.directions(turned))).data(), gradients.data());
    }

    /** The Hessian is the reduced one within the span of the teacher and u, and ∂_s U / s across it. */
    @Override
    public void addHessians(Points targets, Points hessians) {
        int size = span.reducedDimension();
        Points turned = span.turn(targets);
        Points neurons = span.reduce(turned);
        Points own = new Points(targets.count(), size * (size + 1) / 2);
        reduced.addHessians(neurons, own);
        double[] across = span.rest() < 2 ? new double[targets.count()] : across(neurons, reduced);
        for (int i = 0; i < targets.count(); i++) {
            int at = own.offset(i);
            double shift = across[i];
            Matrix core = Matrix.from(
                    size, size, (k, l) -> own.data()[at + Math.max(k, l) * (Math.max(k, l) + 1) / 2 + Math.min(k, l)]);
            Matrix axes = axes(turned.slice(i, i + 1));
            Matrix whole = axes.transpose()
                    .times(core.plusIdentity(-shift))
                    .times(axes)
                    .plusIdentity(shift);
            for (int k = 0, to = hessians.offset(i); k < whole.rows(); to += ++k) {
                Vectors.addScaled(1, whole.data(), k * whole.rows(), hessians.data(), to, k + 1);
            }
        }
    }

    /** Returns ∂_s U / s at each reduced neuron: the curvature of U in any direction that turns u. */
    public static double[] across(Points neurons, Potential reduced) {
        int last = neurons.dimension() - 1;
        Points off = neurons.slice(0, neurons.count());
        for (int i = 0; i < off.count(); i++) {
            if (Math.abs(off.data()[off.offset(i) + last]) < LEAST_DISTANCE) {
                off.data()[off.offset(i) + last] = LEAST_DISTANCE;
                Vectors.scale(1 / off.length(i), off.data(), off.offset(i), last + 1);
            }
        }
        Points gradients = new Points(off.count(), last + 1);
        reduced.addGradients(off, gradients);
        return IntStream.range(0, off.count())
                .mapToDouble(i -> gradients.data()[off.offset(i) + last] / off.data()[off.offset(i) + last])
                .toArray();
    }

    /** Returns the reduced axes of one neuron as rows of R^d. */
    private Matrix axes(Points turned) {
        int size = span.reducedDimension();
        Points direction = span.directions(turned);
        return Matrix.of(IntStream.range(0, size)
                .mapToObj(k -> Points.copyOf(Matrix.identity(size).row(k), 0, 1, size))
                .map(axis ->
                        Arrays.copyOf(span.turnBack(span.lift(axis, direction)).data(), turned.dimension()))
                .toArray(double[][]::new));
    }
}
