package meanfield.particles.activation;

import java.util.Arrays;
import java.util.stream.IntStream;
import meanfield.core.kernel.Kernels;
import meanfield.core.kernel.Panel;
import meanfield.core.kernel.Vectors;
import meanfield.core.linear.Matrix;

/**
 * Hermite coefficients by the trapezoid rule, which for an analytic integrand converges geometrically. The spacing
 * resolves h_k, which oscillates at frequency √k, together with σ(rx), taken to be as smooth as tanh: its spectrum falls
 * to 1e-16 at frequency 26r.
 */
final class GaussianQuadrature {
    /** The Gaussian density times any h_k is below e^(−x²/4), which here is rounding. */
    private static final double REACH = 12.5;

    private static final int DEGREES_PER_PRODUCT = 120;

    private GaussianQuadrature() {}

    static Matrix expansion(Activation activation, double[] lengths, int terms) {
        double spacing = 2 * Math.PI / (Math.sqrt(terms) + 8 + 26 * Vectors.largest(lengths));
        int half = (int) Math.ceil(REACH / spacing);
        double[] nodes =
                IntStream.rangeClosed(-half, half).mapToDouble(i -> i * spacing).toArray();
        double[] weights = Arrays.stream(nodes)
                .map(x -> spacing * StrictMath.exp(-x * x / 2) / Math.sqrt(2 * Math.PI))
                .toArray();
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
        double[] current = weights;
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
