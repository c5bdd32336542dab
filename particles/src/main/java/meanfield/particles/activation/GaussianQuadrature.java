package meanfield.particles.activation;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;
import meanfield.core.NumericalException;
import meanfield.core.kernel.Kernels;
import meanfield.core.kernel.Panel;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;

/**
 * Hermite coefficients by the trapezoid rule, which for an analytic integrand converges geometrically. The spacing
 * resolves h_k, which oscillates at frequency √k, together with the last h_n that σ(rx) needs.
 */
final class GaussianQuadrature {
    /** The Gaussian density times any h_k is below e^(−x²/4), which here is rounding. */
    private static final double LEAST_REACH = 12.5;

    /** Beyond this the density leaves the range of a double. */
    private static final double MOST_REACH = 37;

    private static final int DEGREES_PER_PRODUCT = 120;

    final double[] nodes;

    /** They include the Gaussian density. */
    final double[] weights;

    /** Makes the rule for σ(rx), at lengths r up to this one, in an integrand of this frequency. */
    GaussianQuadrature(Activation activation, double length, double frequency) {
        double spacing = 2 * Math.PI / (frequency + 8);
        int half = (int) Math.ceil(reach(activation, length) / spacing);
        nodes = IntStream.rangeClosed(-half, half).mapToDouble(i -> i * spacing).toArray();
        weights = Arrays.stream(nodes)
                .map(x -> spacing * StrictMath.exp(-x * x / 2) / Math.sqrt(2 * Math.PI))
                .toArray();
    }

    static Matrix expansion(Activation activation, double[] lengths, int terms) {
        double longest = Vectors.largest(lengths);
        double own = activation.terms(longest, Activation.ROUNDING);
        if (Double.isInfinite(own)) {
            throw refusal(activation, longest, "is too sharp");
        }
        return new GaussianQuadrature(activation, longest, Math.sqrt(terms) + 1.06 * Math.sqrt(own))
                .integrate(activation, lengths, terms);
    }

    /** Returns how far out the Gaussian has overcome the growth of σ. */
    private static double reach(Activation activation, double length) {
        for (double reach = LEAST_REACH; reach < MOST_REACH; reach += 2) {
            int half = (int) (2 * reach);
            double[] arguments = IntStream.rangeClosed(-half, half)
                    .mapToDouble(i -> length * i / 2)
                    .toArray();
            double[] damped = new double[arguments.length];
            activation.evaluate(0, arguments, damped, damped.length);
            Arrays.setAll(damped, i -> Math.abs(damped[i]) * StrictMath.exp(-(i - half) * (i - half) / 16.0));
            double size = Vectors.largest(damped);
            if (Double.isFinite(size) && damped[0] + damped[2 * half] <= 1e-15 * size) {
                return reach;
            }
        }
        throw refusal(activation, length, "overflows or grows too fast");
    }

    private static NumericalException refusal(Activation activation, double length, String fault) {
        return new NumericalException(String.format(
                Locale.ROOT,
                "%s %s for Gaussian inputs and a neuron or teacher of length %.3g; train on samples",
                activation,
                fault,
                length));
    }

    private Matrix integrate(Activation activation, double[] lengths, int terms) {
        int count = lengths.length;
        double[] arguments = Matrix.from(nodes.length, count, (i, j) -> nodes[i] * lengths[j])
                .data();
        double[] values = new double[arguments.length];
        Panel valuesPanel = Panel.of(values, 0, count);
        double[] result = new double[(terms + 2) * count];
        Panel out = Panel.of(result, 0, count);
        for (int order = 0; order < 2; order++) {
            activation.evaluate(order, arguments, values, values.length);
            Kernels.get()
                    .multiply(
                            1,
                            count,
                            nodes.length,
                            Panel.of(weights, 0, nodes.length),
                            valuesPanel,
                            out.from(order, 0),
                            false);
        }
        activation.evaluate(2, arguments, values, values.length);
        double[] basis = new double[DEGREES_PER_PRODUCT * nodes.length];
        double[] previous = new double[nodes.length];
        double[] current = weights.clone();
        for (int first = 0; first < terms; first += DEGREES_PER_PRODUCT) {
            int degrees = Math.min(DEGREES_PER_PRODUCT, terms - first);
            for (int k = 0; k < degrees; k++) {
                System.arraycopy(current, 0, basis, k * nodes.length, nodes.length);
                double[] next = HermiteSeries.nextDegree(first + k, nodes, previous, current);
                previous = current;
                current = next;
            }
            Panel left = Panel.of(basis, 0, nodes.length);
            Kernels.get().multiply(degrees, count, nodes.length, left, valuesPanel, out.from(first + 2, 0), false);
        }
        return Matrix.wrap(terms + 2, count, result);
    }
}
